package strategy

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/flow"
	"clew/internal/java/javatest"
	"clew/search"
)

// The blocks of chain are its entry, then a branch and an exit for each line, and a last exit.
const source = `public class A {
	static int chain(int x) {
		if (x == 1) return 1;
		if (x == 2) return 2;
		if (x == 3) return 3;
		return 4;
	}
	static int caller(int x) {
		return chain(x) + 1;
	}
}`

func graph(t *testing.T) (g *flow.Graph, chain, caller *flow.Body) {
	data, err := os.ReadFile(filepath.Join(javatest.Default(t).Compile(t, map[string]string{"A.java": source}), "A.class"))
	if err != nil {
		t.Fatal(err)
	}
	class, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	g = flow.New([]*classfile.Class{class})
	return g, g.Bodies[1], g.Bodies[2]
}

func TestDistanceToUncovered(t *testing.T) {
	g, chain, caller := graph(t)
	with := setting(t)
	with.Progress = flow.NewProgress(g)
	s := build(t, with, "PS", "DistanceToUncovered")
	in := func(blocks ...*search.Block) *fake { return &fake{stack: blocks} }
	frontier := []*fake{in(chain.Blocks[7]), in(chain.Blocks[1]), in(caller.Blocks[0]), in(chain.Blocks[2]), in(caller.Blocks[0], chain.Blocks[2])}
	expect := func(name string, distances ...float64) {
		for i := range distances {
			distances[i] = math.Exp(-0.1 * distances[i])
		}
		expectChances(t, name, s, frontier, distances...)
	}
	expect("at the start", 0, 0, 0, 0, 0)
	for _, b := range g.Blocks {
		if b != chain.Blocks[7] && b != caller.Blocks[1] {
			with.Progress.Explore(b)
		}
	}
	expect("with two blocks left", 0, 3, 4, farAway, 5)
	with.Progress.Explore(caller.Blocks[1])
	expect("with one left", 0, 3, 6, farAway, 7)
}

func TestPathCoverTakesTheNearest(t *testing.T) {
	g, chain, _ := graph(t)
	g.SetPaths([]*flow.Body{chain}, flow.Prime)
	with := setting(t)
	with.Progress, with.SeeksPaths = flow.NewProgress(g), true
	after := func(blocks ...int) (at flow.Position) {
		for _, i := range blocks {
			at = g.Step(at, int32(chain.Blocks[i].ID))
		}
		return at
	}
	// Only the two longest paths are open.
	with.Progress.Test(after(0, 1, 2))
	with.Progress.Test(after(0, 1, 3, 4))

	s := build(t, with, "PathCover", "")
	for id, at := range []flow.Position{-1, after(0), after(0, 1, 3), after(0, 1, 3, 5), after(0, 1, 3, 5), after(0, 1, 3, 5), after(0, 1, 3, 5), -1} {
		s.Add(&fake{id: id, at: at})
	}
	var got []int
	for next := s.Next(); next != nil; next = s.Next() {
		got = append(got, next.(*fake).id)
	}
	// Those one edge away yield, as they use up their turns, to those two and four away.
	if want := []int{3, 2, 4, 5, 1, 6, 0, 7}; !slices.Equal(got, want) {
		t.Errorf("took %v, want %v", got, want)
	}
}
