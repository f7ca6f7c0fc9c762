package strategy

import (
	"math/rand/v2"
	"slices"

	"clew/search"
)

// A deque is a list of targets that are taken from its ends. A target that another strategy takes is only marked, and
// removed later.
type deque struct {
	targets []search.Target
	removed map[search.Target]bool
}

func (l *deque) Add(t search.Target) { l.targets = append(l.targets, t) }

func (l *deque) Reset() { *l = deque{} }

func (l *deque) Remove(t search.Target) {
	if l.removed == nil {
		l.removed = map[search.Target]bool{}
	}
	l.removed[t] = true
	if 2*len(l.removed) > len(l.targets) {
		l.targets = slices.DeleteFunc(l.targets, func(t search.Target) bool { return l.removed[t] })
		l.removed = nil
	}
}

// take returns the newest or the oldest target, or nil.
func (l *deque) take(newest bool) search.Target {
	for len(l.targets) > 0 {
		var t search.Target
		if last := len(l.targets) - 1; newest {
			t, l.targets[last], l.targets = l.targets[last], nil, l.targets[:last]
		} else {
			t, l.targets[0], l.targets = l.targets[0], nil, l.targets[1:] // append drops the spent front when it next grows.
		}
		if len(l.removed) == 0 || !l.removed[t] {
			return t
		}
		delete(l.removed, t)
	}
	return nil
}

// A bag is a list of targets in no order, from which any can be taken in constant time.
type bag struct {
	targets []search.Target
	// index is made only once another strategy takes a target, since it costs more than all the rest.
	index map[search.Target]int
}

func (b *bag) Add(t search.Target) {
	b.targets = append(b.targets, t)
	if b.index != nil {
		b.index[t] = len(b.targets) - 1
	}
}

func (b *bag) Remove(t search.Target) {
	if b.index == nil {
		b.index = make(map[search.Target]int, len(b.targets))
		for i, t := range b.targets {
			b.index[t] = i
		}
	}
	if i, ok := b.index[t]; ok {
		b.take(i)
	}
}

func (b *bag) take(i int) search.Target {
	t, last := b.targets[i], len(b.targets)-1
	if b.index != nil {
		b.index[b.targets[last]] = i
		delete(b.index, t)
	}
	b.targets[i], b.targets[last] = b.targets[last], nil
	b.targets = b.targets[:last]
	return t
}

func (b *bag) takeAny(random *rand.Rand) search.Target { return b.take(random.IntN(len(b.targets))) }

// A rank orders groups of targets: the lowest score first, and then the lowest tie-breaker.
type rank struct {
	score int
	tie   uint64
	// slot is the group's place in its ranking, plus 1, or 0 if it is in none.
	slot int
}

func (r *rank) ranked() *rank { return r }

// A ranking is a heap of groups.
type ranking[G interface{ ranked() *rank }] []G

func (h ranking[G]) Len() int { return len(h) }

func (h ranking[G]) Less(i, j int) bool {
	a, b := h[i].ranked(), h[j].ranked()
	return a.score < b.score || a.score == b.score && a.tie < b.tie
}

func (h ranking[G]) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].ranked().slot, h[j].ranked().slot = i+1, j+1
}

func (h *ranking[G]) Push(group any) {
	*h = append(*h, group.(G))
	group.(G).ranked().slot = len(*h)
}

func (h *ranking[G]) Pop() any {
	group := (*h)[len(*h)-1]
	*h, group.ranked().slot = (*h)[:len(*h)-1], 0
	return group
}
