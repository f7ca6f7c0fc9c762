package explore

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"clew/internal/explore/budget"
	"clew/internal/explore/strategy"
	"clew/internal/input/catalog"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/logic/solve"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
	"clew/search"
)

const source = `public class A {
	public static int bits(int a, int b, int c, int d) {
		return (a > 7 ? 1 : 0) + (b > 7 ? 2 : 0) + (c > 7 ? 4 : 0) + (d > 7 ? 8 : 0);
	}
	public static int cases(int k) {
		switch (k) { case 1: case 2: return 1; case 5: return 2; case 1 << 30: return 3; default: return 4; }
	}
	public static int rows(int i) {
		String[] names = {"a", "bb", "ccc"};
		return names[i].length();
	}
	public static int divides(int a, int b) {
		return a == 3 ? 1 / (a - 3) : a / b;
	}
	public static int impossible(int x) {
		return x > 10 && x < 5 ? 1 : 0;
	}
	public static int counts(int n) {
		int i = 0;
		while (i < n) i++;
		return i;
	}
	public static int slow(int x) {
		int sum = 0;
		for (int i = 0; i < 100_000; i++) sum += i;
		return x == sum ? 1 : 0;
	}
	public static int spins(int x) {
		while (x == 6) { }
		return 0;
	}
}`

// explore searches one method, with no external solver. It also returns the branches that the findings cover.
func explore(t *testing.T, method string, strategy search.Strategy, workers int) (*Result, int) {
	t.Helper()
	opts := options(t, source, method)
	opts.Strategy, opts.Solvers = strategy, make([]*solve.Process, workers)
	result, coverage := Explore(t.Context(), NewWorkers(opts), opts), opts.Machine.Coverage
	if result.Faults > 0 {
		t.Errorf("%d runs met a fault: %v", result.Faults, result.Gaps)
	}
	probes := cover.NewSet(coverage.Probes())
	for _, f := range result.Findings {
		if !f.Slow {
			probes.Union(f.Probes)
		}
	}
	return result, coverage.Count(probes).BranchesCovered
}

func TestFaultsAreCounted(t *testing.T) {
	opts := options(t, source, "rows")
	opts.Machine.Intrinsics["java/lang/String.length()I"] = func(_ *vm.Machine, args []vm.Value) vm.Value { return args[7] }
	opts.Limits.Steps = 10_000
	result, listed := Explore(t.Context(), NewWorkers(opts), opts), 0
	for gap, count := range result.Gaps {
		if strings.HasPrefix(gap.Reason, vm.InternalError) {
			listed += count
		}
	}
	if result.Faults == 0 || listed != result.Faults {
		t.Errorf("%d faults are counted, with the gaps %v", result.Faults, result.Gaps)
	}
}

// options describes a search of one method of the class A, by one worker.
func options(t testing.TB, source, method string) Options {
	t.Helper()
	java := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.Compile(t, map[string]string{"A.java": source}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	class, err := path.Load("A")
	if err != nil {
		t.Fatal(err)
	}
	subject := []*classfile.Class{class}
	coverage, err := cover.New(subject)
	if err != nil {
		t.Fatal(err)
	}
	return Options{
		Machine:  vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage},
		Space:    catalog.NewSpace(lookup.NewLibrary(path), subject, catalog.Options{Method: method, MaxArraySize: 40}),
		Solvers:  make([]*solve.Process, 1),
		MaxDepth: 30, Limits: budget.Limits{Steps: 100_000_000}, EveryPath: true, Log: slog.New(slog.DiscardHandler),
	}
}

func TestSymbolicSearchCompletesEachPathOnce(t *testing.T) {
	for method, want := range map[string]int64{
		"bits":       16,
		"cases":      4,
		"rows":       4, // each index, and out of bounds
		"divides":    2, // the division that must throw, and the one that need not
		"impossible": 2,
		"counts":     31, // up to the limit on depth, and one that is cut there
	} {
		for _, order := range []func() search.Strategy{strategy.NewDFS, strategy.NewBFS} {
			for workers := 1; workers <= 3; workers += 2 {
				result, _ := explore(t, method, order(), workers)
				if result.Paths != want || result.Stop != errExhausted.Error() {
					t.Errorf("%s with %T and %d workers: %d paths, and %s; want %d", method, order(), workers, result.Paths, result.Stop, want)
				}
			}
		}
	}
}

// recorder notes the depth of each target that a strategy gives out.
type recorder struct {
	search.Strategy
	depths []int
}

func (r *recorder) Next() search.Target {
	next := r.Strategy.Next()
	if next != nil {
		r.depths = append(r.depths, next.Depth())
	}
	return next
}

func TestStrategiesSeeEveryFork(t *testing.T) {
	bfs, dfs := &recorder{Strategy: strategy.NewBFS()}, &recorder{Strategy: strategy.NewDFS()}
	explore(t, "bits", bfs, 1)
	explore(t, "bits", dfs, 1)
	if len(bfs.depths) != 31 || !slices.IsSorted(bfs.depths) {
		t.Errorf("BFS visited the depths %v, want the 31 states of a full tree, level by level", bfs.depths)
	}
	if want := []int{0, 1, 2, 3, 4, 4, 3, 4, 4, 2}; len(dfs.depths) != 31 || !slices.Equal(dfs.depths[:len(want)], want) {
		t.Errorf("DFS visited the depths %v, want 31 that start with %v", dfs.depths, want)
	}
}

func TestAutoStopsWhenNothingIsLeft(t *testing.T) {
	for _, c := range []struct {
		method   string
		branches int
		stop     error
	}{
		{"cases", 4, ErrCovered},
		{"slow", 4, ErrCovered},
		{"impossible", 3, errExhausted},
		{"spins", 1, budget.ErrSteps}, // Its endless path is never shown to be endless.
	} {
		result, branches := explore(t, c.method, nil, 2)
		if branches != c.branches || result.Stop != c.stop.Error() {
			t.Errorf("%s: %d branches, and %s; want %d, and %v", c.method, branches, result.Stop, c.branches, c.stop)
		}
		if errors.Is(c.stop, budget.ErrSteps) && len(result.Gaps) == 0 {
			t.Errorf("%s: the path that was cut is not reported", c.method)
		}
	}
}
