package solve

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/javatest"
	"clew/internal/logic/term"
	"clew/internal/logic/term/termtest"
)

// beyondSearch has no model, which only the external solver can show.
const beyondSearch = `y <= w; min(max(x, y), w) < y`

// queryOf takes the last conjunct for the goal.
func queryOf(text string, hint map[string]int64) Query {
	path := termtest.NewScope().Parse(text)
	return Query{Path: path[:len(path)-1], Goal: path[len(path)-1], Hint: modelOf(hint)}
}

func modelOf(values map[string]int64) term.Model {
	model := term.Model{}
	for name, value := range values {
		model[termtest.VarID(name)] = uint64(value)
	}
	return model
}

func TestModelsStayNearTheHint(t *testing.T) {
	type values = map[string]int64
	for _, test := range []struct {
		text       string
		hint, want values
	}{
		{`y == 5; x > 100`, values{"y": 5}, values{"x": 101}},
		{`y == 5; x < y; x == 4`, values{"y": 5}, values{"x": 4}},
		{`x == y+1; x == 50`, values{"x": 1}, values{"x": 50, "y": 49}},
		{`n > 3`, nil, values{"n": 4}},
		{`b&255 == 200`, nil, values{"b": -56}},
		{`!z`, values{"z": 1}, values{"z": 0}},
		{`d > 0.5`, nil, values{"d": int64(term.Double.Encode(1))}},
		{`x > 3`, values{"x": 9}, nil},
		{`x > 3; true`, values{"x": 9}, nil},
		{`x > 10; x < 12`, values{"x": 0}, values{"x": 11}}, // the hint breaks the path
		{`n > 3`, values{"n": 99}, values{"n": 16}},         // the hint is out of the domain
	} {
		q := queryOf(test.text, test.hint)
		result := mustSolve(t, New(Options{}), q)
		if diff := cmp.Diff(Result{Status: Sat, Model: modelOf(test.want)}, result); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.text, diff)
		}
		if !maps.Equal(q.Hint, modelOf(test.hint)) {
			t.Errorf("%s: the hint was changed", test.text)
		}
	}
}

func TestSliceFollowsSharedVariables(t *testing.T) {
	s := termtest.NewScope()
	var slicer slicer
	for range 2 {
		got, _ := slicer.slice(s.Parse(`y < w; u > 0 && x < y; v == u; y < w`), s.Term(`x > 5`))
		if want := s.Parse(`x > 5; y < w; x < y`); !slices.EqualFunc(got, want, term.Same) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestMalformedQueriesAreErrors(t *testing.T) {
	s := termtest.NewScope()
	for _, q := range []Query{{}, {Goal: s.Term("x")}, {Goal: s.Term("z"), Path: []*term.Term{nil}}, {Goal: s.Term("z"), Effort: 9}} {
		if _, err := New(Options{}).Solve(t.Context(), q); err == nil {
			t.Errorf("no error for %v", q)
		}
	}
}

func TestUndecidedQueriesSayWhy(t *testing.T) {
	c, q := New(Options{}), queryOf(beyondSearch, nil)
	mustSolve(t, c, q)
	mustSolve(t, c, q)
	q.Effort = Quick
	mustSolve(t, c, q)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Solve(cancelled, q); err != nil {
		t.Fatal(err)
	}
	total := c.Stats()
	total.Add(c.Stats())
	want := map[string]int{ReasonNoExternal: 4, ReasonQuick: 2, ReasonCancelled: 2}
	if diff := cmp.Diff(want, total.Unknowns); diff != "" || total.Queries != 8 || c.Stats().Queries != 4 {
		t.Errorf("%d queries; unknowns (-want +got):\n%s", total.Queries, diff)
	}
}

// countdown is a context that ends after a number of looks at it.
type countdown struct {
	context.Context
	looks int
}

func (c *countdown) Err() error {
	c.looks--
	if c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationIsNeverTakenForUnsat(t *testing.T) {
	s := termtest.NewScope()
	goal := conjunction(s.Builder, s.Parse(guards()["reversed digits"]))
	for looks := 0; looks < 3000; looks += 7 {
		c := New(Options{})
		result, err := c.Solve(&countdown{t.Context(), looks}, Query{Goal: goal, Effort: Thorough})
		if err != nil || result.Status != Sat && result.Reason != ReasonCancelled {
			t.Fatalf("after %d looks: %v, %v", looks, result, err)
		}
		if c.program.work > normalWork {
			t.Fatalf("after %d looks: the work went on to %d", looks, c.program.work)
		}
	}
}

func TestCachesSpareTheExternalSolver(t *testing.T) {
	z3 := NewProcess(javatest.Z3(t), 0)
	defer z3.Close()
	c := New(Options{External: z3, Repeatable: true})
	for _, text := range []string{beyondSearch, beyondSearch, `x != w*3;` + beyondSearch} {
		if result := mustSolve(t, c, queryOf(text, nil)); result.Status != Unsat {
			t.Errorf("%s: %v", text, result)
		}
	}
	// The same subterms, but the conflict's other half is not asserted.
	if result := mustSolve(t, c, queryOf(`!(y <= w); min(max(x, y), w) < y`, nil)); result.Status != Sat {
		t.Errorf("got %v", result)
	}
	if stages := c.Stats().Stages; stages[StageExternal].Answered != 1 || stages[StageCache].Answered != 2 {
		t.Errorf("got %+v", stages)
	}
}

func TestCostlyModelsAreReused(t *testing.T) {
	c := New(Options{})
	const hard = `x > 0; x%97 == 13; x%89 == 55; x%83 == 7; x%79 == 70`
	for _, text := range []string{hard, hard, `x != w*3;` + hard} {
		if result := mustSolve(t, c, queryOf(text, nil)); result.Status != Sat {
			t.Errorf("%s: %v", text, result)
		}
	}
	if stages := c.Stats().Stages; stages[StageCache].Answered != 1 || stages[StageRecent].Answered != 1 {
		t.Errorf("got %+v", stages)
	}
}

func TestRepeatableChainsAgree(t *testing.T) {
	run := func() (results []Result) {
		z3 := NewProcess(javatest.Z3(t), 0)
		defer z3.Close()
		c, all := New(Options{External: z3, Seed: 7, Repeatable: true}), guards()
		for _, name := range []string{"Grids.chase", "circle", "masks", "not associative", "xor and sum"} {
			results = append(results, mustSolve(t, c, queryOf(all[name], nil)))
		}
		return append(results, z3.check(t.Context(), term.SMTLIB(termtest.NewScope().Parse(all["masks"])...), c.external.limit(Normal)))
	}
	if diff := cmp.Diff(run(), run()); diff != "" {
		t.Error(diff)
	}
}

// sortedPath says that n values rise, and gives a hint with no room between them.
func sortedPath(n int) (string, map[string]int64) {
	hint := make(map[string]int64)
	for k := range n + 1 {
		hint[fmt.Sprint("v", k)] = int64(k)
	}
	return repeat(n, `v# < v@;`), hint
}

func TestLongPaths(t *testing.T) {
	path, hint := sortedPath(2000)
	for goal, want := range map[string]Status{`v2000 > 5000`: Sat, `v1000 == v999+3`: Sat, `v1500 < v20`: Unsat} {
		if result := mustSolve(t, New(Options{}), queryOf(path+goal, hint)); result.Status != want {
			t.Errorf("%s: got %v, want %v", goal, result.Status, want)
		}
	}
}

func BenchmarkQuery(b *testing.B) {
	sorted, hint := sortedPath(20)
	for name, q := range map[string]Query{
		"small":           queryOf(`x > 0; y > x; x+y == 1234`, map[string]int64{"x": 1, "y": 2}),
		"300 independent": queryOf(repeat(300, `v# >= 0;`)+`v7 > 55`, nil),
		"20 connected":    queryOf(sorted+`v10 > v9+4`, hint),
		"order cycle":     queryOf(sorted+`v15 < v3`, hint),
	} {
		b.Run(name, func(b *testing.B) {
			c := New(Options{})
			for b.Loop() {
				clear(c.cache.exact)
				clear(c.cache.conflicts)
				if result, err := c.Solve(b.Context(), q); err != nil || result.Status == Unknown {
					b.Fatal(result, err)
				}
			}
		})
	}
}
