package cover

import (
	"iter"
	"math/bits"
	"slices"
)

// A Set is a bit set of probes, edges or goals. It does not grow: [NewSet] gives it its room. To the methods that only
// read it, a nil Set is empty.
type Set []uint64

// NewSet returns an empty set with room for the ids from 0 to n-1.
func NewSet(n int) Set { return make(Set, (n+63)/64) }

// Add adds id.
func (s Set) Add(id int) { s[id>>6] |= 1 << (id & 63) }

// Has reports whether id is in s.
func (s Set) Has(id int) bool { return s.word(id>>6)&(1<<(id&63)) != 0 }

func (s Set) word(i int) uint64 {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// Count returns the number of ids in s.
func (s Set) Count() int { return Set(nil).CountNew(s) }

// Clear empties s.
func (s Set) Clear() { clear(s) }

// Clone returns a copy of s.
func (s Set) Clone() Set { return slices.Clone(s) }

// Union adds the ids of other, which must have no more room than s, and reports whether any was new.
func (s Set) Union(other Set) (grew bool) {
	var added uint64
	for i, w := range other {
		added |= w &^ s[i]
		s[i] |= w
	}
	return added != 0
}

// Intersect removes the ids that other lacks.
func (s Set) Intersect(other Set) {
	for i := range s {
		s[i] &= other.word(i)
	}
}

// Contains reports whether every id of other is in s.
func (s Set) Contains(other Set) bool {
	for i, w := range other {
		if w&^s.word(i) != 0 {
			return false
		}
	}
	return true
}

// CountNew returns the number of ids of other that are not in s.
func (s Set) CountNew(other Set) int {
	n := 0
	for i, w := range other {
		n += bits.OnesCount64(w &^ s.word(i))
	}
	return n
}

// All yields the ids in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, w := range s {
			for ; w != 0; w &= w - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}
