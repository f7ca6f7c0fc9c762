package strategy

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"clew/internal/explore/searchconfig"
	"clew/internal/java/flow"
	"clew/search"
)

// A fake is a target with whatever a test gives it.
type fake struct {
	search.Target
	id, depth, calls, waited int
	parent                   *fake
	branch                   int32
	cost                     float64
	discoveries              []int
	stack                    []*search.Block
	at                       flow.Position
}

func (f *fake) Pending() bool              { return true }
func (f *fake) Depth() int                 { return f.depth }
func (f *fake) CallDepth() int             { return f.calls }
func (f *fake) WaitingTime() int           { return f.waited }
func (f *fake) Branch() int32              { return f.branch }
func (f *fake) QueryCost() float64         { return f.cost }
func (f *fake) NewCoverageDepths() []int   { return f.discoveries }
func (f *fake) CallStack() []*search.Block { return f.stack }
func (f *fake) Aim() (flow.Position, bool) { return f.at, f.at >= 0 }

func (f *fake) Parent() search.Target {
	if f.parent == nil {
		return nil
	}
	return f.parent
}

func setting(t testing.TB) Setting {
	return Setting{Progress: flow.NewProgress(flow.New(nil)), Repeatable: true, Fail: func(err error) { t.Error(err) }}
}

// build makes the search of "-s names -u heuristics -w weights".
func build(t testing.TB, s Setting, names, heuristics string, weights ...float64) *Search {
	t.Helper()
	built, err := Build(Catalog{}, searchconfig.FromFlags(strings.Split(names, ","), strings.Fields(heuristics), weights, TakesHeuristics), s)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

// walkTree explores a full binary tree whose nodes are numbered as in a heap.
func walkTree(s search.Strategy, size int) (order []int) {
	s.Add(&fake{id: 1, at: -1})
	for next := s.Next(); next != nil; next = s.Next() {
		n := next.(*fake)
		order = append(order, n.id)
		for id := 2 * n.id; id <= min(2*n.id+1, size); id++ {
			s.Add(&fake{id: id, parent: n, depth: n.depth + 1, branch: int32(id % 5), at: -1})
		}
	}
	return order
}

func TestOrderOnABinaryTree(t *testing.T) {
	for name, want := range map[string][]int{
		"depthfirst": {1, 3, 7, 6, 2, 5, 4}, "bfs": {1, 2, 3, 4, 5, 6, 7},
	} {
		if got := walkTree(build(t, setting(t), name, ""), 7); !slices.Equal(got, want) {
			t.Errorf("%s visited %v, want %v", name, got, want)
		}
	}
}

func TestInterleavedStrategiesTakeTurns(t *testing.T) {
	got := walkTree(build(t, setting(t), "BFS,DFS", ""), 63)
	want := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 33, 32, 31, 63, 62, 30, 61, 60, 29, 59, 58, 28, 57, 56, 27, 55, 17, 18}
	if !slices.Equal(got[:len(want)], want) {
		t.Errorf("visited %v, want it to start with %v", got, want)
	}
	for budget, slice := range map[time.Duration]time.Duration{0: time.Second, 30 * time.Second: 2 * time.Second} {
		if got := newInterleaved(make([]search.Strategy, 3), Setting{Budget: budget}).slice; got != int64(slice) {
			t.Errorf("with a budget of %v, three strategies get slices of %v, want %v", budget, time.Duration(got), slice)
		}
	}
}

func TestEveryStrategyGivesEachTargetOnce(t *testing.T) {
	const size = 2500 // More than a sample.
	all := strings.Join(Names(shippedStrategies()), ",")
	for _, names := range append(Names(shippedStrategies()), "DFS,DFS", all, all+","+all) {
		with := setting(t)
		with.SeeksPaths = true
		s := build(t, with, names, "")
		s.Add(&fake{at: -1})
		s.Reset()
		got := walkTree(s, size)
		slices.Sort(got)
		if len(got) != size || len(slices.Compact(got)) != size || got[0] != 1 {
			t.Errorf("%s gave %d targets, or one of them twice", names, len(got))
		}
	}
}

// expectChances checks how often each of a frontier's targets is picked first, against weights.
func expectChances(t *testing.T, name string, s search.Strategy, frontier []*fake, weights ...float64) {
	t.Helper()
	const trials = 4000
	counts := make([]float64, len(frontier))
	for range trials {
		s.Reset()
		for _, f := range frontier {
			s.Add(f)
		}
		counts[slices.Index(frontier, s.Next().(*fake))]++
	}
	var total float64
	for _, weight := range weights {
		total += weight
	}
	for i, weight := range weights {
		p := weight / total
		if math.Abs(counts[i]-trials*p) > 4*math.Sqrt(trials*p*(1-p)) {
			t.Errorf("%s picked target %d in %v of %d trials, want about %.0f", name, i, counts[i], trials, trials*p)
		}
	}
}

func TestRandomPathHalvesAtEachFork(t *testing.T) {
	root := &fake{}
	left := &fake{parent: root}
	leftLeft := &fake{parent: left}
	frontier := []*fake{{parent: root}, {parent: left}, {parent: leftLeft}, {parent: leftLeft}}
	expectChances(t, "RPS", build(t, setting(t), "RandomPath", ""), frontier, 4, 2, 1, 1)
}

func TestSubpathGuidedTakesTheLeastTravelled(t *testing.T) {
	s := build(t, setting(t), "SubpathGuidedSearch", "")
	ending := func(before, last int32) *fake {
		return &fake{parent: &fake{branch: before}, branch: last, id: int(10*before + last)}
	}
	for range 5 {
		s.Add(ending(1, 2))
	}
	for range 2 {
		s.Add(ending(3, 2))
	}
	taken := ending(1, 2)
	s.Add(taken)
	s.Next()
	s.Next()
	s.Remove(taken) // A peer's pick counts too.
	s.Add(ending(2, 1))
	s.Add(ending(2, 1))
	if first := s.Next().(*fake).id; first != 21 {
		t.Errorf("took %d before the new subpath", first)
	}
	if ids := []int{s.Next().(*fake).id, s.Next().(*fake).id}; slices.Contains(ids, 12) {
		t.Errorf("took %v before the subpaths that were picked less", ids)
	}
	expectChances(t, "SGS", s, []*fake{ending(1, 2), ending(1, 2), ending(2, 2)}, 1, 1, 2)
}

func TestHeuristicsGiveTheirDistributions(t *testing.T) {
	frontier := []*fake{
		{depth: 12, calls: 1, waited: 5006, cost: 9, discoveries: []int{0, 1, 9}},
		{depth: 14, calls: 7, waited: 5000, cost: 5, discoveries: []int{3, 4, 13, 14}},
		{depth: 17, calls: 4, waited: 5003, cost: 2},
	}
	exp := func(rate float64, measures ...float64) (weights []float64) {
		var total float64
		for _, m := range measures {
			total += math.Exp(rate * m)
		}
		for _, m := range measures {
			weights = append(weights, math.Exp(rate*m)/total)
		}
		return weights
	}
	chances := map[string][]float64{
		"UH": exp(0, 0, 0, 0), "DTUH": exp(0, 0, 0, 0), "RCDH": {0.25, 0.75, 0}, "RCPH": exp(-0.3, 3, 0, 117), "QCH": exp(-0.3, 9, 5, 2),
		"SDH": exp(-0.3, 12, 14, 17), "GDH": exp(0.3, 12, 14, 17), "SCDH": exp(-0.25, 1, 7, 4), "GCDH": exp(0.25, 1, 7, 4),
		"SWTH": exp(-0.3, 6, 0, 3), "LWTH": exp(0.3, 6, 0, 3),
	}
	for _, h := range shippedHeuristics() {
		expectChances(t, h.Name, build(t, setting(t), "PS", strings.ToLower(h.Aliases[0])), frontier, chances[h.Name]...)
	}
	mixture := func(shares map[string]float64) []float64 {
		weights := make([]float64, len(frontier))
		for name, share := range shares {
			for i := range weights {
				weights[i] += share * chances[name][i]
			}
		}
		return weights
	}
	for name, shares := range map[string]map[string]float64{
		"PS": {"UH": 1}, "URS": {"UH": 1}, "COS": {"DTUH": 0.6, "RCDH": 0.2, "RCPH": 0.2}, "FOS": {"QCH": 0.7, "SDH": 0.3},
	} {
		expectChances(t, name, build(t, setting(t), name, ""), frontier, mixture(shares)...)
	}
	expectChances(t, "-w 4", build(t, setting(t), "PS", "GDH SDH", 4), frontier, mixture(map[string]float64{"GDH": 4, "SDH": 1})...)
	expectChances(t, "huge weights", build(t, setting(t), "PS", "GDH SDH", math.MaxFloat64, math.MaxFloat64), frontier, mixture(map[string]float64{"GDH": 1, "SDH": 1})...)

	barren := []*fake{{depth: 1}, {depth: 4}}
	expectChances(t, "all 0", build(t, setting(t), "PS", "RCDH"), barren, 1, 1)
	expectChances(t, "all 0 in a mixture", build(t, setting(t), "PS", "RCDH GDH", 100), barren, exp(0.3, 1, 4)...)
}

// counter counts the targets that it weighs.
type counter struct{ seen map[search.Target]int }

func (c counter) Weight(t search.Target) float64 {
	c.seen[t]++
	return 1
}

func TestProbabilisticSearchWeighsASampleOfAll(t *testing.T) {
	const size, picks = 5500, 80
	c := counter{map[search.Target]int{}}
	s := mix(search.Env{Rand: rand.New(rand.NewPCG(1, 1))}, []search.Weighted{{Heuristic: batched(c), Share: 1}})
	for range size {
		s.Add(&fake{})
	}
	for range picks {
		s.Next()
	}
	weighed := 0
	for _, times := range c.seen {
		weighed += times
	}
	if weighed != picks*sampleSize || len(c.seen) != size {
		t.Errorf("%d picks weighed %d targets, %d of them distinct", picks, weighed, len(c.seen))
	}
}

// BenchmarkPick adds and picks one target on a frontier of a million.
func BenchmarkPick(b *testing.B) {
	for _, name := range []string{"DFS", "BFS", "RPS", "SGS", "URS", "FOS", "BFS,URS"} {
		b.Run(name, func(b *testing.B) {
			s := build(b, setting(b), name, "")
			tree := []*fake{nil}
			for id := 1; id < 2<<20; id++ {
				tree = append(tree, &fake{parent: tree[id/2], branch: int32(id % 100), depth: id % 20, cost: float64(id % 50)})
				if id >= 1<<20 {
					s.Add(tree[id])
				}
			}
			for b.Loop() {
				s.Add(new(*s.Next().(*fake)))
			}
		})
	}
}
