package pipeline

import (
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/explore/strategy"
	"clew/internal/java/javatest"
	"clew/internal/report"
	"clew/search"
)

// faulty is a breadth-first strategy, or a heuristic, that does something wrong in its third call.
type faulty struct {
	search.Strategy
	env   search.Env
	fault string
	calls int
	last  search.Target
}

type impostor struct{ search.Target }

func (f *faulty) Next() search.Target {
	f.calls++
	if f.calls == 3 {
		switch f.fault {
		case "panics":
			panic("out of ideas")
		case "fails":
			f.env.Fail(errors.New("out of ideas"))
		case "forges":
			return impostor{f.Strategy.Next()}
		case "repeats":
			return f.last
		case "dawdles":
			f.env.Options.Int("late", 0)
		}
	}
	f.last = f.Strategy.Next()
	return f.last
}

func (f *faulty) Weight(search.Target) float64 {
	f.calls++
	if f.calls == 3 {
		return map[string]float64{"negative": -1, "nan": math.NaN(), "infinite": math.Inf(1)}[f.fault]
	}
	return 1
}

func (f *faulty) Close() error {
	if f.fault == "leaks" {
		return errors.New("out of handles")
	}
	return nil
}

func faults() (e search.Extensions) {
	for _, fault := range strings.Fields("works panics fails forges repeats dawdles leaks negative nan infinite") {
		e.Strategies = append(e.Strategies, search.Registration[search.Strategy]{Name: fault, New: func(env search.Env) (search.Strategy, error) {
			return &faulty{Strategy: strategy.NewBFS(), env: env, fault: fault}, nil
		}})
		e.Heuristics = append(e.Heuristics, search.Registration[search.Heuristic]{Name: fault, New: func(search.Env) (search.Heuristic, error) {
			return &faulty{fault: fault}, nil
		}})
	}
	e.Heuristics = append(e.Heuristics, search.Registration[search.Heuristic]{Name: "concrete", Modes: []search.Mode{search.Concrete}})
	e.Strategies = append(e.Strategies, search.Registration[search.Strategy]{Name: "Mine", Aliases: []string{"RPS"}})
	return e
}

func TestAFailedSearchKeepsItsTestsButNoSummary(t *testing.T) {
	java := javatest.Default(t)
	t.Setenv("JAVA_HOME", java.Home)
	classes := java.Compile(t, map[string]string{"A.java": `public class A {
		public static int bits(int a, int b, int c) { return (a > 7 ? 1 : 0) + (b > 7 ? 2 : 0) + (c > 7 ? 4 : 0); }
	}`})
	for _, c := range []struct {
		strategy, heuristic, want string
		refused                   bool
	}{
		{strategy: "works"},
		{strategy: "panics", want: "the strategy panics ($.strategies[0]) failed: panic: out of ideas\nclew/internal/pipeline.(*faulty).Next"},
		{strategy: "fails,DFS", want: "the strategy fails ($.strategies[0]) failed: out of ideas"},
		{strategy: "forges", want: "a foreign target, of type pipeline.impostor"},
		{strategy: "repeats", want: "a target that is not pending"},
		{strategy: "dawdles", want: `the option "late" is read too late`},
		{strategy: "DFS,leaks", want: "the strategy leaks ($.strategies[1]) failed: out of handles"},
		{strategy: "PS", heuristic: "negative", want: "the heuristic negative ($.strategies[0].options.heuristics[0]) failed: it gave the weight -1"},
		{strategy: "PS", heuristic: "nan", want: "it gave the weight NaN"},
		{strategy: "PS", heuristic: "infinite", want: "it gave the weight +Inf"},
		{strategy: "PS", heuristic: "concrete", want: "the heuristic concrete does not support symbolic-driven mode", refused: true},
		{strategy: "rps", want: `"rps" names both the strategy RPS and the strategy Mine`, refused: true},
	} {
		out := t.TempDir()
		csv := filepath.Join(out, "A-test-summary.csv")
		if err := os.WriteFile(csv, []byte("stale"), 0o666); err != nil {
			t.Fatal(err)
		}
		err := Run(t.Context(), Options{
			Classpath: classes, Targets: []string{"A"}, Output: out, JUnit: 5, Conventions: Conventions{Replace: true, FlatOutput: true},
			Workers: 1, MaxMemory: 1 << 30, Solver: "none",
			Strategy: c.strategy, SearchOptions: SearchOptions{Heuristics: strings.Fields(c.heuristic), Extensions: faults()},
			Exports: Exports{Summary: true}, Log: slog.New(slog.DiscardHandler), Report: func(report.Class) {},
		})
		var record report.Record
		text, _ := os.ReadFile(filepath.Join(out, "A-run-status.json"))
		if err := json.Unmarshal(text, &record); err != nil {
			t.Fatal(err)
		}
		summary, noSummary := os.ReadFile(csv)
		tests, _ := os.ReadFile(filepath.Join(out, "ATest.java"))
		switch {
		case c.want == "":
			if err != nil || record.Outcome != "completed" || !strings.Contains(string(summary), "\nA,15,") {
				t.Errorf("%s: %v, %s, with the summary %q", c.strategy, err, record.Outcome, summary)
			}
		case err == nil || !strings.Contains(err.Error(), c.want) || record.Outcome != "failed" || record.Error != err.Error():
			t.Errorf("%+v: the run gave %v, and its record is %s with %q", c, err, record.Outcome, record.Error)
		case noSummary == nil || strings.Contains(string(tests), "@Test") == c.refused:
			t.Errorf("%+v: left the summary %q and the tests %q", c, summary, tests)
		}
	}
}
