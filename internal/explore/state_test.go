package explore

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/explore/budget"
	"clew/internal/explore/strategy"
	"clew/internal/java/classfile"
	"clew/internal/java/flow"
	"clew/internal/logic/solve"
	"clew/search"
)

// follow gives a search the graphs of its class.
func follow(t testing.TB, opts *Options) {
	class, err := opts.Machine.Classes.Load("A")
	if err != nil {
		t.Fatal(err)
	}
	opts.Machine.Flow = flow.New([]*classfile.Class{class})
	opts.Flow = flow.NewProgress(opts.Machine.Flow)
}

// An observedStrategy shows each target to a function as it is added.
type observedStrategy struct {
	search.Strategy
	see    func(search.Target)
	resets int
}

func (w *observedStrategy) Add(t search.Target) {
	w.see(t)
	w.Strategy.Add(t)
}

func (w *observedStrategy) Reset() {
	w.resets++
	w.Strategy.Reset()
}

const nested = `public class A {
	public static int outer(int x, int y) {
		if (x > 0)
			return inner(y) + 1;
		return 0;
	}
	private static int inner(int y) {
		if (y * y == 49)
			return 1;
		return 2;
	}
}`

func TestWhatATargetShows(t *testing.T) {
	for concrete, want := range map[bool][]string{
		false: {
			"depth 0, 0 calls, after none, in [outer:3], new at [], cost 0, unexplored, untested",
			"depth 1, 1 calls, after outer:3, in [outer:4], new at [0], cost 1, unexplored, untested",
			"depth 1, 1 calls, after outer:3, in [outer:5], new at [0], cost 1, unexplored, tested",
			"depth 2, 2 calls, after inner:8, in [outer:4 inner:9], new at [0 1], cost 6, unexplored, untested",
			"depth 2, 2 calls, after inner:8, in [outer:4 inner:10], new at [0 1], cost 6, unexplored, tested",
		},
		true: {
			"depth 0, 0 calls, after none, in [outer:3], new at [], cost 0, unexplored, untested",
			"depth 1, 1 calls, after outer:3, in [outer:4], new at [0], cost 1, unexplored, untested",
			"depth 2, 2 calls, after inner:8, in [outer:4 inner:9], new at [0 1], cost 6, unexplored, untested",
		},
	} {
		opts := options(t, nested, "outer")
		follow(t, &opts)
		name := func(b *search.Block) string {
			if b == nil {
				return "none"
			}
			return fmt.Sprintf("%s:%d", b.Method.Name, b.Line)
		}
		not := map[bool]string{false: "un"}
		var got []string
		histories := map[string]bool{}
		opts.Concrete, opts.Strategy = concrete, &observedStrategy{Strategy: strategy.NewBFS(), see: func(s search.Target) {
			var stack []string
			for _, b := range s.CallStack() {
				stack = append(stack, name(b))
			}
			got = append(got, fmt.Sprintf("depth %d, %d calls, after %s, in %v, new at %v, cost %v, %sexplored, %stested", s.Depth(), s.CallDepth(),
				name(s.Previous()), stack, s.NewCoverageDepths(), s.QueryCost(), not[opts.Flow.Explored(s.Block())], not[opts.Flow.Tested(s.Block())]))
			history, cost := search.BranchHistory(s), 0.0
			for _, c := range s.Constraints() {
				cost += c.Cost()
			}
			if len(history) != s.Depth() || histories[fmt.Sprint(history)] || cost != s.QueryCost() || s.WaitingTime() != 0 {
				t.Errorf("%s has the history %v, constraints %v and waiting time %d", got[len(got)-1], history, s.Constraints(), s.WaitingTime())
			}
			histories[fmt.Sprint(history)] = true
		}}
		Explore(t.Context(), NewWorkers(opts), opts)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("concrete %v (-want +got):\n%s", concrete, diff)
		}
		for _, b := range opts.Flow.Blocks {
			if b.Method.Name != "<init>" && !(opts.Flow.Explored(b) && opts.Flow.Tested(b)) {
				t.Errorf("concrete %v: at the end, %s is not both explored and tested", concrete, name(b))
			}
		}
	}
}

func TestBothModesCompleteTheSamePaths(t *testing.T) {
	for _, method := range []string{"bits", "cases", "rows", "divides", "impossible", "counts"} {
		want, _ := explore(t, method, strategy.NewBFS(), 1)
		for variant := range 8 {
			opts := options(t, source, method)
			opts.Strategy, opts.Concrete, opts.RandomSeeding = strategy.NewDFS(), variant&1 != 0, true
			opts.Solvers = make([]*solve.Process, 1+variant&2)
			if variant&4 != 0 {
				follow(t, &opts)
			}
			if got := Explore(t.Context(), NewWorkers(opts), opts); got.Paths != want.Paths || got.Stop != want.Stop {
				t.Errorf("%s, variant %d: %d paths, and %s; want %d, and %s", method, variant, got.Paths, got.Stop, want.Paths, want.Stop)
			}
		}
	}
}

func TestKeepingTrackCostsNoSteps(t *testing.T) {
	var steps [2]int64
	for i := range steps {
		opts := options(t, source, "slow")
		opts.Strategy, opts.EveryPath = strategy.NewBFS(), true
		if i == 1 {
			follow(t, &opts)
		}
		steps[i] = Explore(t.Context(), NewWorkers(opts), opts).Steps
	}
	if steps[0] != steps[1] {
		t.Errorf("%d steps without graphs, and %d with them", steps[0], steps[1])
	}
}

const wide = `public class A {
	public static int endless(int[] a) {
		int count = 0;
		for (int x : a) if (x > count) count++;
		return count;
	}
	public static int small(int x) { return x == 5 ? 1 : 0; }
}`

func TestConcreteModeSharesItsStepsAmongMethods(t *testing.T) {
	opts := options(t, wide, "")
	follow(t, &opts)
	var turns []string
	w := &observedStrategy{Strategy: strategy.NewBFS()}
	w.see = func(s search.Target) {
		if turn := fmt.Sprint(w.resets, s.Block().Method.Name); !slices.Contains(turns, turn) {
			turns = append(turns, turn)
		}
	}
	opts.Strategy, opts.Concrete, opts.Limits.Steps = w, true, 20_000
	result := Explore(t.Context(), NewWorkers(opts), opts)
	// What the small method leaves goes back to the endless one.
	if got := strings.Join(turns, " "); got != "1endless 2small 3endless" || result.Stop != budget.ErrSteps.Error() {
		t.Errorf("the turns were %s, and then %s", got, result.Stop)
	}
}

// pruner drops the targets below a depth.
type pruner struct{ search.Strategy }

func (p pruner) Add(t search.Target) {
	if t.Depth() < 4 {
		p.Strategy.Add(t)
	}
}

func TestAStrategyThatDropsStatesHasNotSeenEveryPath(t *testing.T) {
	result, _ := explore(t, "bits", pruner{strategy.NewBFS()}, 2)
	if dropped := result.Gaps[Gap{Bound, "a path that the strategy dropped", result.Findings[0].Input.Target}]; dropped != 16 || result.Stop != errAbandoned.Error() {
		t.Errorf("%d states dropped, and %s", dropped, result.Stop)
	}
}

// BenchmarkMillionStates runs breadth-first search until a million states are pending, and reports the live heap then.
func BenchmarkMillionStates(b *testing.B) {
	for _, name := range []string{"symbolic", "symbolic-with-graphs", "concrete"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				opts := options(b, wide, "endless")
				if strings.HasSuffix(name, "graphs") {
					follow(b, &opts)
				}
				ctx, stop := context.WithCancel(b.Context())
				opts.Concrete, opts.MaxDepth, opts.Limits.Steps, opts.EveryPath = name == "concrete", 200, 0, false
				opts.Strategy = &observedStrategy{Strategy: strategy.NewBFS(), see: func(s search.Target) {
					if len(s.(*state).frontier.pending) == 1_000_000 && ctx.Err() == nil {
						var memory runtime.MemStats
						runtime.GC()
						runtime.ReadMemStats(&memory)
						b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
						stop()
					}
				}}
				if result := Explore(ctx, NewWorkers(opts), opts); ctx.Err() == nil {
					b.Fatalf("the frontier stayed smaller: %s", result.Stop)
				}
				stop()
			}
		})
	}
}
