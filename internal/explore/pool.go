package explore

import (
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/solve"
	"clew/internal/term"
	"clew/internal/vm"
)

// A flip is an untaken side of a decision in an input's trace. It holds no
// terms: tracing the input again is cheap, and memory is not.
type flip struct {
	input  *input.Input
	steps  int64
	index  int32
	effort solve.Effort
	// prefix identifies the path before the decision.
	prefix pathID
}

// A pathID is a hash of a target and the ways that a path has taken.
type pathID uint64

func (p pathID) then(x uint64) pathID {
	h := (uint64(p) ^ x) * 0x9e3779b97f4a7c15
	return pathID(h ^ h>>32 + 1)
}

func (p pathID) via(s side) pathID { return p.then(uint64(s.site)<<32 | uint64(s.way)) }

func (p pathID) along(d *vm.Decision, way int32) pathID {
	p = p.via(side{d.Site, way})
	if d.Kind == vm.Pin {
		p = p.then(d.Condition.ID().Hash())
	}
	return p
}

func rootPath(t *input.Target) pathID { return pathID(0).then(uint64(t.Index) + 1) }

// A side is one way out of an instruction.
type side struct {
	site uint32
	way  int32
}

// Flips are grouped in buckets, and buckets take turns, so that a loop's many decisions do not starve a single one.
type bucketKey struct {
	side
	target int32
	// visit counts the path's earlier decisions at the site, up to maxVisit.
	visit int16
	// seeded says that the flips come from inputs in the corpus.
	seeded bool
}

type bucket struct {
	bucketKey
	flips  []flip
	turns  float64
	active bool
	// edge is the subject's edge that the side is, or -1.
	edge int32
	// sideState is shared by the buckets of one side.
	*sideState
}

type sideState struct {
	taken bool
	// tries counts attempts to take it. A side that may throw, or that is the subject's own, gets a few
	// even when it leads to no goal.
	tries     int
	worthATry bool
}

const (
	maxVisit    = 24
	maxFlips    = 60_000
	maxPaths    = 1 << 20
	sideTries   = 4
	urgentShare = 12
	seededShare = 3
)

// A queue holds the flips for one level of effort.
type queue struct {
	buckets map[bucketKey]*bucket
	// active lists the buckets that have flips.
	active []*bucket
	// turns is those of the last bucket picked, for a new bucket to start from.
	turns float64
}

type pool struct {
	quick, hard queue
	size        int
	sides       map[side]*sideState
	// paths maps each prefix that is known to whether a run has taken it. If not, a flip aims at it.
	paths map[pathID]bool
	// pins lists the values that runs have pinned at the end of a prefix.
	pins   map[pathID][]*term.Term
	visits map[uint32]int16
}

func newPool() pool {
	return pool{
		quick: queue{buckets: map[bucketKey]*bucket{}}, hard: queue{buckets: map[bucketKey]*bucket{}},
		sides: map[side]*sideState{}, paths: map[pathID]bool{}, pins: map[pathID][]*term.Term{}, visits: map[uint32]int16{},
	}
}

func (p *pool) side(s side) *sideState {
	state := p.sides[s]
	if state == nil {
		state = &sideState{}
		p.sides[s] = state
	}
	return state
}

// register adds the untaken sides of a trace, from the given decision on, that are not yet known.
func (a *auto) register(r *input.Result, from int, seeded bool, random *rand.Rand) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	p, t := &a.pool, a.targets[r.Input.Target.Index]
	if len(p.paths) > maxPaths {
		clear(p.paths)
		clear(p.pins)
		for _, t := range a.targets {
			t.incomplete = true
		}
	}
	clear(p.visits)
	prefix := rootPath(t.Target)
	for i := range r.Decisions {
		d := &r.Decisions[i]
		visit, next := p.visits[d.Site], prefix.along(d, d.Way)
		p.visits[d.Site] = min(visit+1, maxVisit)
		if i >= from && !p.paths[next] {
			p.paths[next] = true
			p.side(side{d.Site, d.Way}).taken = true
			for way := range d.Ways() {
				if way != d.Way && p.isNew(prefix, d, way) {
					key := bucketKey{side{d.Site, way}, int32(t.Index), visit, seeded}
					a.push(&p.quick, key, d, flip{r.Input, r.Steps, int32(i), solve.Quick, prefix}, random)
				}
			}
		}
		prefix = next
	}
}

// isNew reports whether no run and no flip has gone this way from the prefix, and notes that one now will.
func (p *pool) isNew(prefix pathID, d *vm.Decision, way int32) bool {
	if d.Kind == vm.Pin {
		p.pins[prefix] = append(p.pins[prefix], d.Condition)
		return true
	}
	_, known := p.paths[prefix.along(d, way)]
	if !known {
		p.paths[prefix.along(d, way)] = false
	}
	return !known
}

func (a *auto) push(q *queue, key bucketKey, d *vm.Decision, f flip, random *rand.Rand) {
	b, t := q.buckets[key], a.targets[key.target]
	if b == nil {
		b = &bucket{bucketKey: key, edge: -1, sideState: a.pool.side(key.side)}
		if d.Edge >= 0 {
			b.edge = d.Edge + key.way
		}
		b.worthATry = d.Edge >= 0 || d.Kind == vm.Check
		q.buckets[key] = b
	}
	if !b.active {
		b.active, q.active = true, append(q.active, b)
		b.turns = max(b.turns, q.turns) // A bucket that was empty has saved up no turns.
	}
	if len(b.flips) > 0 && a.pool.size >= maxFlips {
		b.flips[random.IntN(len(b.flips))], t.incomplete = f, true
		return
	}
	b.flips = append(b.flips, f)
	a.pool.size++
	t.pending++
}

// weight is a bucket's share of turns. It is zero if its flips can be of no more use.
func (a *auto) weight(b *bucket) float64 {
	var weight float64
	isOpen := a.targets[b.target].isOpen
	switch {
	case b.worthATry && !b.taken && b.tries < sideTries, isOpen && b.edge >= 0 && a.wanted.Has(int(b.edge)):
		weight = urgentShare
	case isOpen:
		weight = 1
	}
	if b.seeded {
		weight *= seededShare
	}
	return weight
}

// pop takes the next flip from a queue, with the values to avoid if it is of a pin. The bucket is nil if there is none.
func (a *auto) pop(q *queue, random *rand.Rand) (b *bucket, f flip, avoid []*term.Term) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for {
		if b = a.nextBucket(q); b == nil {
			return nil, flip{}, nil
		}
		last := len(b.flips) - 1
		if i := random.IntN(2 * len(b.flips)); i < last { // Otherwise the newest.
			b.flips[i], b.flips[last] = b.flips[last], b.flips[i]
		}
		f, b.flips[last] = b.flips[last], flip{}
		b.flips = b.flips[:last]
		a.pool.size--
		if a.pool.paths[f.prefix.via(b.side)] {
			t := a.targets[b.target] // Another run has gone that way meanwhile.
			if t.pending--; t.pending == 0 {
				a.updateOpen()
			}
			continue
		}
		q.turns = b.turns
		b.turns += 1 / a.weight(b)
		a.inFlight++
		return b, f, a.pool.pins[f.prefix]
	}
}

// nextBucket returns the bucket whose turn it is, and drops those that are empty or useless.
func (a *auto) nextBucket(q *queue) (best *bucket) {
	var earliest float64
	kept := q.active[:0]
	for _, b := range q.active {
		weight := a.weight(b)
		if weight == 0 {
			a.pool.size -= len(b.flips)
			a.targets[b.target].pending -= len(b.flips)
			b.flips = nil
		}
		if b.active = len(b.flips) > 0; !b.active {
			continue
		}
		if due := b.turns + 1/weight; best == nil || due < earliest {
			best, earliest = b, due
		}
		kept = append(kept, b)
	}
	q.active = kept
	return best
}
