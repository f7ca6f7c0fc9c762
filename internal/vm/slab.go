package vm

import "clew/internal/logic/term"

// A slab hands out zeroed memory that lasts until the next run, which spares the collector most of a trace's garbage.
type slab[T any] struct{ used []T }

const maxSlab = 1 << 14

func (s *slab[T]) take(n int) []T {
	start := len(s.used)
	if start+n > cap(s.used) {
		if cap(s.used) == maxSlab || n > maxSlab {
			return make([]T, n)
		}
		s.used, start = make([]T, 0, min(maxSlab, max(2*cap(s.used), n, 64))), 0
	}
	s.used = s.used[:start+n]
	return s.used[start : start+n : start+n]
}

func (s *slab[T]) reset() {
	clear(s.used)
	s.used = s.used[:0]
}

// newShadow returns a shadow with this many terms, all nil.
func (h *heap) newShadow(terms int) *shadow {
	if h.permanent {
		return &shadow{terms: make([]*term.Term, terms)}
	}
	s := &h.shadowSlab.take(1)[0]
	s.terms = h.termSlab.take(terms)
	return s
}
