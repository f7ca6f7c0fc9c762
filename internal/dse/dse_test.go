package dse

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"clew/internal/dse/trace"
	"clew/internal/input/program"
	"clew/internal/java/javatest"
)

func classes(t testing.TB) string {
	sources, err := javatest.ReadSources("testdata")
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(sources, program.Stubs())
	return javatest.Default(t).Compile(t, sources)
}

func javaProgramConfig(t testing.TB, main string, settings ...string) *Config {
	return configure(t, append(settings, fmt.Sprintf("executor.args=-cp '%s' %s", classes(t), main))...)
}

// A printer is an executor that gives its trace as text.
type printer func(trace.Valuation) string

func (printer) CommandLine(values trace.Valuation) string { return "run " + values.String() }

func (p printer) Run(_ context.Context, values trace.Valuation) (*trace.Trace, error) {
	return trace.Parse(strings.NewReader(p(values)))
}

// exploreText returns what "clew dse" prints for an external executor.
func exploreText(t *testing.T, executor printer, settings ...string) string {
	t.Helper()
	c := configure(t, append([]string{"executor=x", "dp.incremental=true", "dp.timeout=0"}, settings...)...)
	path, err := c.findSolver()
	if err != nil {
		t.Fatal(err)
	}
	var workers []worker
	for range c.workers {
		workers = append(workers, worker{executor, newFlatSolver(newTextSolver(path, c))})
	}
	var out strings.Builder
	if err := explore(t.Context(), c, workers, &out, quiet); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func intOf(values trace.Valuation, index int) int64 {
	for _, a := range values {
		if a.Name == fmt.Sprint("__int_", index) {
			return a.Number.Int64()
		}
	}
	return 0
}

// choose prints a decision on whether an int is 0, 1, ... or none of those.
func choose(values trace.Valuation, index, ways int) (way int, text string) {
	name, n := fmt.Sprint("__int_", index), intOf(values, index)
	way, condition := int(n), fmt.Sprintf("(= %s %d)", name, n)
	if n < 0 || n >= int64(ways-1) {
		way, condition = ways-1, fmt.Sprintf("(not (<= 0 %s %d))", name, ways-2)
	}
	return way, fmt.Sprintf("[DECLARE] (declare-fun %s () Int)\n[DECISION] (assert %s) // branchCount=%d, branchId=%d\n", name, condition, ways, way)
}

// digits is a program of n decisions with the given ways each. It ends as ending says, given the ways taken.
func digits(n, ways int, ending func(path string) string) printer {
	return func(values trace.Valuation) (output string) {
		path := ""
		for i := range n {
			way, text := choose(values, i, ways)
			path, output = fmt.Sprint(path, way), output+text
		}
		return output + ending(path)
	}
}

func abortWithPath(path string) string { return "[ABORT] " + path + "\n[ENDOFTRACE]" }

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestOrders(t *testing.T) {
	for order, want := range map[string]string{
		"dfs":     "000 001 010 011 100 101 110 111",
		"bfs":     "000 100 010 110 001 101 011 111",
		"inorder": "000 100 010 001 110 101 011 111",
	} {
		output := exploreText(t, digits(3, 2, abortWithPath), "explore="+order)
		if got := strings.Join(matches(`^ABORT: (\d+)$`, output), " "); got != want {
			t.Errorf("%s runs %s, want %s", order, got, want)
		}
	}
}

func TestEndingEarly(t *testing.T) {
	endings := map[string]string{"001": "[ABORT] java/lang/AssertionError\n[ENDOFTRACE]", "010": "[ERROR] Other\n[ENDOFTRACE]", "100": "", "110": "[ERROR] java.lang.AssertionError: x\n[ENDOFTRACE]"}
	executor := digits(3, 2, func(path string) string {
		if ending, special := endings[path]; special {
			return ending
		}
		return "[ENDOFTRACE]"
	})
	for settings, want := range map[string]int{"terminate.on=error": 3, "terminate.on=bug": 5, "terminate.on=bug|error": 3, "max.runs=2": 2, "max.runs=0": 5} {
		if got := len(matches(`^(run )`, exploreText(t, executor, settings))); got != want {
			t.Errorf("%s makes %d runs, want %d", settings, got, want)
		}
	}
	delete(endings, "100")
	if got := len(matches(`^(run )`, exploreText(t, executor, "terminate.on=assertion"))); got != 7 {
		t.Errorf("terminate.on=assertion makes %d runs, want 7", got)
	}
}

func TestWorkersRunEachPathOnceAndAtTheSameTime(t *testing.T) {
	// The first two runs after the first wait for each other.
	var mutex sync.Mutex
	runs, met := 0, make(chan bool)
	output := exploreText(t, digits(3, 4, func(path string) string {
		mutex.Lock()
		runs++
		n := runs
		mutex.Unlock()
		switch n {
		case 2:
			<-met
		case 3:
			close(met)
		}
		return abortWithPath(path)
	}), "workers=3")
	paths := matches(`^ABORT: (\d+)$`, output)
	slices.Sort(paths)
	if len(paths) != 64 || len(slices.Compact(paths)) != 64 || len(matches(`^ *\+ (ABORT)`, output)) != 64 {
		t.Errorf("want each of 64 paths once:\n%s", output)
	}
}

func TestAFailureCostsOneWayOfMany(t *testing.T) {
	for failing := range 4 {
		output := exploreText(t, digits(1, 6, func(path string) string {
			if path == fmt.Sprint(failing+1) {
				return ""
			}
			return abortWithPath(path)
		}))
		if want := fmt.Sprintf(`^\+ %d : .*\n  \+ (BUGGY).* __int_0:=%[1]d$`, failing+1); len(matches(want, output)) != 1 || len(matches(`^  \+ (ABORT)`, output)) != 5 {
			t.Errorf("only way %d should be BUGGY:\n%s", failing+1, output)
		}
	}
}

func TestRunsThatContradictTheTree(t *testing.T) {
	for name, test := range map[string]struct{ second, want string }{
		"ends early":   {"", "DIVERGED"},
		"goes further": {"[DECISION] (assert true) // branchCount=2, branchId=0\n[DECISION] (assert true) // branchCount=2, branchId=0\n", "DIVERGED"},
		"more ways":    {"[DECISION] (assert true) // branchCount=3, branchId=2\n", "BUGGY"},
	} {
		output := exploreText(t, func(values trace.Valuation) string {
			if way, first := choose(values, 0, 2); way == 0 {
				return first + "[ENDOFTRACE]"
			}
			return test.second + "[ENDOFTRACE]"
		})
		if got := matches(`^  \+ ([A-Z]+)`, output); !slices.Equal(got, []string{"OK", test.want}) {
			t.Errorf("%s:\n%s", name, output)
		}
	}
}

func TestBoundsAreTriedInTurnAndThenDropped(t *testing.T) {
	// The only values that reach the other way are at the least that is given, or far out.
	for least, want := range map[int64]string{21: `^run __int_0:=(21)$`, 22: `^run __int_0:=(2[2-9]|[3-9]\d|\d{3,})$`} {
		output := exploreText(t, func(values trace.Valuation) string {
			if len(values) > 0 {
				return "[ENDOFTRACE]"
			}
			return fmt.Sprintf("[DECLARE] (declare-const __int_0 (_ BitVec 32))\n[DECISION] (assert (bvslt __int_0 #x%08x)) // branchCount=2, branchId=0\n[ENDOFTRACE]", least)
		}, "bounds=true", "bounds.type=fibonacci", "bounds.iter=7")
		if len(matches(want, output)) != 1 {
			t.Errorf("want %s:\n%s", want, output)
		}
	}
}

// shape returns a tree with only the ways and the kinds of the leaves, and the classes of the errors.
func shape(output string) []string {
	return append(matches(`^( *\+ (?:\d+|[A-Z_]+))`, output), matches(`^ *\+ ERROR.* \. (\S+)$`, output)...)
}

// The tree must be the same whether the interpreter's terms go to the chain, or its printed traces to a solver.
func TestPrintedTracesGiveTheSameTree(t *testing.T) {
	for main, want := range map[string]string{
		"Choices": "ArrayIndexOutOfBoundsException IllegalStateException NullPointerException",
		"Numbers": "ArithmeticException AssertionError",
		"Strings": "ArithmeticException AssertionError IllegalStateException",
	} {
		c := javaProgramConfig(t, main)
		var inProcess strings.Builder
		if err := Run(t.Context(), c, &inProcess, quiet); err != nil {
			t.Fatal(err)
		}
		errors := matches(`^ERROR: java/lang/(\w+)$`, inProcess.String())
		slices.Sort(errors)
		if strings.Join(errors, " ") != want || len(matches(`\+ (DIVERGED|DONT_KNOW|BUGGY|OPEN)`, inProcess.String())) > 0 {
			t.Errorf("%s should throw %s:\n%.5000s", main, want, &inProcess)
		}
		for _, settings := range [][]string{{"dp=z3", "dp.incremental=false"}, {"dp=cvc5", fmt.Sprint("dp.incremental=", main == "Choices")}} {
			printed := exploreText(t, func(values trace.Valuation) string {
				var out bytes.Buffer
				launch, err := trace.ParseLaunch(append(values.Arguments(false), c.args))
				if err == nil {
					err = Exec(t.Context(), launch, &out, quiet)
				}
				if err != nil {
					t.Error(err)
				}
				return out.String()
			}, settings...)
			if got, want := shape(printed), shape(inProcess.String()); !slices.Equal(got, want) {
				t.Errorf("%s with %v:\n%s\nin process:\n%s", main, settings, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	}
}

func TestTwelveBranchesHaveAllTheirPaths(t *testing.T) {
	var out strings.Builder
	if err := Run(t.Context(), javaProgramConfig(t, "Twelve", "workers=2", "bounds=true", "bounds.step=111"), &out, quiet); err != nil {
		t.Fatal(err)
	}
	if passed, failed := strings.Count(out.String(), "+ OK["), strings.Count(out.String(), "+ ERROR["); passed != 4095 || failed != 1 {
		t.Errorf("%d OK and %d ERROR, want 4095 and 1", passed, failed)
	}
	if large := matches(`:=-?(\d{4,})`, out.String()); len(large) > 0 {
		t.Errorf("%s is beyond the bound", large[0])
	}
}

func BenchmarkTwelveBranches(b *testing.B) {
	c := javaProgramConfig(b, "Twelve")
	for b.Loop() {
		if err := Run(b.Context(), c, io.Discard, quiet); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(4096*b.N)/b.Elapsed().Seconds(), "paths/s")
}
