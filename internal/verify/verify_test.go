package verify_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/pipeline"
	"clew/internal/report"
)

// verdicts verifies classes as "clew verify --workers 1 --max-steps N" does.
func verdicts(t *testing.T, classes string, steps int64, change func(*pipeline.Options), targets ...string) (all []report.Verdict) {
	t.Helper()
	opts := pipeline.Options{
		Classpath: classes, Targets: targets, Output: t.TempDir(), JUnit: 5, Strategy: pipeline.StrategyAuto, MaxArraySize: 20,
		CheckDivisionByZero: true, Verification: pipeline.Verification{On: true, DeepenArrays: true},
		Workers: 1, MaxSteps: steps, MaxMemory: 1 << 30, Solver: javatest.Z3(t), Log: slog.New(slog.DiscardHandler),
		Report: func(c report.Class) {
			all = append(all, c.Verdicts...)
			if c.Err != nil {
				t.Error(c.Err)
			}
			for _, v := range c.Verdicts {
				if v.Faults > 0 {
					t.Errorf("%s met %d faults of the interpreter: %q", v.Method, v.Faults, v.Bounds)
				}
			}
		},
	}
	if change != nil {
		change(&opts)
	}
	if err := pipeline.Run(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	return all
}

// A prefix of a method's name in testdata/claims says what is true of it, and which verdicts a full search may give.
var prefixes = []struct {
	prefix  string
	canFail bool
	want    []string
}{
	{"fails", true, []string{report.Violated}},
	{"holds", false, []string{report.Verified}},
	// It cannot fail, but no search could show that.
	{"open", false, []string{report.Bounded}},
	// It can fail, but perhaps only with an input, a history or surroundings that no search would try.
	{"hides", true, []string{report.Bounded, report.Violated}},
}

func checkClaims(t *testing.T, all []report.Verdict, isFull bool) {
	t.Helper()
	checked := 0
	for _, v := range all {
		for _, p := range prefixes {
			if !strings.Contains(v.Method, "."+p.prefix) {
				continue
			}
			checked++
			wrong := v.Word() == report.Verified && p.canFail || v.Word() == report.Violated && !p.canFail
			if wrong || isFull && !slices.Contains(p.want, v.Word()) {
				t.Errorf("%s is %s %q", v.Method, v.Word(), v.Bounds)
			}
		}
	}
	if checked < 40 {
		t.Errorf("only %d claims got a verdict", checked)
	}
}

func TestClaims(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		t.Setenv("JAVA_HOME", java.Home)
		checkClaims(t, verdicts(t, java.CompileDir(t, "testdata/claims"), 4_000_000, nil, "claims"), true)
	}
}

func TestNoBoundMakesAVerdictWrong(t *testing.T) {
	java := javatest.Default(t)
	t.Setenv("JAVA_HOME", java.Home)
	classes := java.CompileDir(t, "testdata/claims")
	for name, change := range map[string]func(*pipeline.Options){
		"few steps":        func(o *pipeline.Options) { o.MaxSteps = 3000 },
		"shallow":          func(o *pipeline.Options) { o.MaxDepth = 1 },
		"empty arrays":     func(o *pipeline.Options) { o.MaxArraySize, o.Verification.DeepenArrays = 0, false },
		"no solver":        func(o *pipeline.Options) { o.Solver = "none" },
		"one violation":    func(o *pipeline.Options) { o.Verification.MaxViolations = 1 },
		"narrowed numbers": func(o *pipeline.Options) { o.NormalFloats, o.CheckDivisionByZero, o.Strategy = true, false, "BFS" },
	} {
		t.Run(name, func(t *testing.T) { checkClaims(t, verdicts(t, classes, 400_000, change, "claims.Values"), false) })
	}
}
