package flow

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
	"clew/search"
)

const source = `public class A {
	static int loop(int n) {
		int sum = 0;
		while (n > 0) {
			if (n % 2 == 0) sum++;
			n--;
		}
		return sum;
	}
	static int cases(int k) {
		switch (k) { case 1: case 2: return 1; case 5: k++; default: return k; }
	}
	static int guarded(int[] a) {
		try { return a[0]; } catch (RuntimeException e) { return a == null ? 1 : loop(2); }
	}
	static void forever() { for (;;) { } }
	static Runnable maker(long x) { return x > 0 ? () -> forever() : null; }
	static int tangle(int a, int b) {
		do {
			for (int i = 0; i < b && a != i; i++) {
				if (i == 3) continue;
				if (i == 7 || a < 0) break;
				a--;
			}
		} while (--a > 0);
		return a;
	}
}`

func load(t *testing.T, source string) *Graph {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(javatest.Default(t).Compile(t, map[string]string{"A.java": source}), "A.class"))
	if err != nil {
		t.Fatal(err)
	}
	class, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return New([]*classfile.Class{class})
}

func (g *Graph) named(name string) *Body {
	return g.Bodies[slices.IndexFunc(g.Bodies, func(b *Body) bool { return b.Name == name })]
}

func numbers(blocks []*search.Block) (text string) {
	for _, b := range blocks {
		text += fmt.Sprint(" ", number(b))
	}
	return text
}

func TestGraphs(t *testing.T) {
	g := load(t, source)
	for name, want := range map[string]string{
		"loop":    "entry 1, branch 2 6, block 3, branch 4 5, block 5, block 1, exit",
		"cases":   "entry 1, branch 4 2 3, exit, block 4, exit",
		"guarded": "entry 1, exit, handler 3, branch 4 5, block 6, block 6 calls loop, exit",
		"forever": "entry",
		"maker":   "entry 1, branch 2 3, block 4 calls lambda$maker$0, block 4, exit",
	} {
		var got []string
		for _, b := range g.named(name).Blocks {
			text := kindNames[b.Kind] + numbers(b.Successors)
			for _, callee := range b.Calls {
				text += " calls " + callee.Name
			}
			got = append(got, text)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

// byDefinition lists every elementary path within the length, and keeps those that are in no other.
func byDefinition(b *Body, length int) []string {
	var all []string
	var grow func(path Path)
	grow = func(path Path) {
		last := len(path) - 1
		if first := slices.Index(path, path[last]); first != last && first != 0 {
			return
		}
		if last > 0 {
			all = append(all, numbers(path)+" ")
		}
		for _, next := range path[last].Successors {
			if last != length && (last == 0 || path[0] != path[last]) {
				grow(append(slices.Clip(path), next))
			}
		}
	}
	for _, block := range b.Blocks {
		grow(Path{block})
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return slices.DeleteFunc(slices.Clone(all), func(path string) bool {
		return slices.ContainsFunc(all, func(other string) bool { return other != path && strings.Contains(other, path) })
	})
}

func TestTargetsAreTheMaximalElementaryPaths(t *testing.T) {
	for _, length := range []int{1, 2, 3, 5, 8, Prime} {
		g := load(t, source)
		g.SetPaths(g.Bodies, length)
		for _, b := range g.Bodies {
			var got []string
			for _, path := range g.Paths[b.FirstPath:b.EndPath] {
				got = append(got, numbers(path)+" ")
			}
			slices.Sort(got)
			if diff := cmp.Diff(byDefinition(b, length), got); diff != "" {
				t.Errorf("%s, length %d (-want +got):\n%s", b.Name, length, diff)
			}
		}
	}
}

func TestPositionsFindEveryTargetOnAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{1, 3, Prime} {
		g := load(t, source)
		g.SetPaths(g.Bodies, length)
		found := 0
		var at Position // Each walk starts from where the last one ended, as a reused frame does.
		for range 200 {
			var walk Path
			for next := g.named("tangle").Blocks[:1]; len(next) > 0; next = walk[len(walk)-1].Successors {
				walk = append(walk, next[random.IntN(len(next))])
				at = g.Step(at, int32(walk[len(walk)-1].ID))
				want := slices.IndexFunc(g.Paths, func(p Path) bool { return slices.Equal(p, walk[max(0, len(walk)-len(p)):]) })
				if got, ok := g.Completes(at); got != want || g.Block(at) != walk[len(walk)-1] {
					t.Fatalf("length %d: the walk%s completes path %d, want %d", length, numbers(walk), got, want)
				} else if ok {
					found++
				}
			}
		}
		if found < 200 {
			t.Errorf("length %d: the walks completed only %d paths", length, found)
		}
	}
}

func TestAimFollowsTheOpenPaths(t *testing.T) {
	g := load(t, source)
	loop := g.named("loop")
	g.SetPaths([]*Body{loop}, 2)
	p := NewProgress(g)
	walk := func(b *Body, blocks ...int) (at Position) {
		for _, i := range blocks {
			at = g.Step(at, int32(b.Blocks[i].ID))
		}
		return at
	}
	expect := func(at Position, want string) int {
		t.Helper()
		got := "nothing"
		path, distance, ok := p.Aim(at)
		if ok {
			got = fmt.Sprint(distance, " to", numbers(g.Paths[path]))
		}
		if got != want {
			t.Errorf("aims at %s, want %s", got, want)
		}
		return path
	}
	expect(walk(loop, 0, 1), "1 to 0 1 2")
	p.Test(walk(loop, 0, 1, 2))
	path := expect(walk(loop, 0, 1), "1 to 0 1 6")
	p.Age(path, 1)
	if p.Dropped(path) {
		t.Error("dropped within its limit")
	}
	p.Age(path, 1)
	if !p.Dropped(path) {
		t.Error("not dropped past its limit")
	}
	expect(walk(loop, 0, 1), "2 to 1 2 3")
	expect(walk(loop, 0), "3 to 1 2 3")
	expect(walk(g.named("guarded"), 2, 3, 5), "4 to 1 2 3")
	expect(walk(loop, 0, 1, 6), "nothing")
}

func TestAMethodWithTooManyPathsGetsSome(t *testing.T) {
	g := load(t, "public class A { static int f(int x) { "+strings.Repeat("if (x > 3) x--; ", 60)+"return x; } }")
	g.SetPaths(g.Bodies, Prime)
	if !g.named("f").TooManyPaths || g.named("f").EndPath-g.named("f").FirstPath != MaxPaths {
		t.Errorf("%d paths", len(g.Paths))
	}
}

func TestGraphvizShowsAnyNameAsText(t *testing.T) {
	b := load(t, source).named("cases")
	b.Class, b.Name = `a"]; x -> y [\`, "\\N&lt;\n\xff"
	dot := exec.Command("dot", "-Tsvg")
	dot.Stdin = strings.NewReader(b.DOT())
	svg, err := dot.CombinedOutput()
	if err != nil {
		t.Fatalf("%v; scripts/setup installs Graphviz\n%s", err, svg)
	}
	for _, want := range []string{`a&quot;]; x &#45;&gt; y [\.\N&amp;lt;`, "case 1, 2"} {
		if !strings.Contains(string(svg), want) || strings.Count(string(svg), `class="node"`) != len(b.Blocks) {
			t.Errorf("want %d nodes and the text %s in\n%s", len(b.Blocks), want, svg)
		}
	}
}
