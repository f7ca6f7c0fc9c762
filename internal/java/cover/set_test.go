package cover

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetAgreesWithSortedSlices(t *testing.T) {
	const room = 200
	random := rand.New(rand.NewPCG(3, 4))
	draw := func() []int { return slices.Sorted(slices.Values(random.Perm(room)[:random.IntN(4)*random.IntN(50)])) }
	for range 500 {
		a, b := draw(), draw()
		union := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
		fresh := len(union) - len(a)
		s, other := setOf(room, a...), setOf(room, b...)
		if s.Count() != len(a) || s.CountNew(other) != fresh || s.Contains(other) != (fresh == 0) {
			t.Fatalf("%v and %v: Count %d, CountNew %d, Contains %v", a, b, s.Count(), s.CountNew(other), s.Contains(other))
		}
		joined := s.Clone()
		if grew := joined.Union(other); grew != (fresh > 0) || !slices.Equal(slices.Collect(joined.All()), union) {
			t.Fatalf("%v and %v: Union grew %v to %v", a, b, grew, slices.Collect(joined.All()))
		}
		joined.Clear()
		for id := -1; id < 2*room; id++ {
			if s.Has(id) != slices.Contains(a, id) || joined.Has(id) {
				t.Fatalf("%v: Has(%d) = %v, and %v when cleared", a, id, s.Has(id), joined.Has(id))
			}
		}
	}
}
