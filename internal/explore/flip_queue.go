package explore

import (
	"cmp"
	"container/heap"
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A flip is an untaken side of a decision in an input's trace. It holds no
// terms: tracing the input again is cheap, and memory is not.
type flip struct {
	input *input.Input
	// steps is how long the input's run takes, and index the decision's position in its trace.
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

// A bucketKey groups flips. The groups take turns, so that the many decisions of a loop do not starve one that is made only once.
type bucketKey struct {
	side
	// visit counts the path's earlier decisions at the site, up to maxVisit.
	visit int16
	// seeded says that the flips come from inputs in the corpus.
	seeded bool
}

// A bucket holds the queued flips that have one key.
type bucket struct {
	bucketKey
	flips []flip
	// due is the time, in turns, of its next flip.
	due    float64
	active bool
	// edge is the subject's edge that the side is, or -1.
	edge int32
	// sideState is shared by the buckets of one side.
	*sideState
}

// A sideState says whether any run has taken a side, and how hard the search has tried.
type sideState struct {
	taken bool
	// tries counts attempts to take it. A side that may throw, or that is the subject's own, gets a few
	// even when it leads to no goal.
	tries     int
	worthATry bool
}

const (
	maxVisit = 24
	// maxFlips and maxPaths bound the memory. Past them, the search can no longer tell that it has run every path.
	maxFlips = 60_000
	maxPaths = 1 << 20
	// sideTries is how many attempts a side gets that leads to no goal.
	sideTries = 4
	// A bucket's share of turns is 1, or one of these if its side leads to a goal, or is untried.
	wantedShare, untakenShare = 16, 5
	// seededShare multiplies the share of flips from the corpus.
	seededShare = 3
	// stepsPerTurn makes the flips of slow inputs rarer.
	stepsPerTurn = 2_000
)

// A queue gives out flips, bucket by bucket, each bucket as often as its weight says.
type queue struct {
	buckets map[bucketKey]*bucket
	// active lists the buckets that have flips.
	active schedule
	now    float64
}

// flipQueues hold the flips that wait for the solver, and the paths that are known, so that no flip is queued twice.
type flipQueues struct {
	// quick is for the first attempt, in process, and hard for those with the external solver.
	quick, hard queue
	// size counts the flips in both.
	size  int
	sides map[side]*sideState
	// paths maps each prefix that is known to whether a run has taken it. If not, a flip aims at it.
	paths map[pathID]bool
	// pins lists the values that runs have pinned at the end of a prefix.
	pins map[pathID][]*term.Term
	// visits counts the decisions at each site, in the trace that is being registered.
	visits map[uint32]int16
}

func newFlipQueues() flipQueues {
	return flipQueues{
		quick: queue{buckets: map[bucketKey]*bucket{}}, hard: queue{buckets: map[bucketKey]*bucket{}},
		sides: map[side]*sideState{}, paths: map[pathID]bool{}, pins: map[pathID][]*term.Term{}, visits: map[uint32]int16{},
	}
}

func (p *flipQueues) side(s side) *sideState {
	state := p.sides[s]
	if state == nil {
		state = &sideState{}
		p.sides[s] = state
	}
	return state
}

// register adds the untaken sides of a trace, from the given decision on, that are not yet known.
func (a *auto) register(r *execute.Result, from int, seeded bool, random *rand.Rand) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	p, t := &a.flips, a.targets[r.Input.Target.Index]
	opaque := r.Concretized
	if opaque == "" && len(r.Foreign) > 0 {
		opaque = r.Foreign[0] + ", which ran on the JVM"
	} else if opaque == "" && (r.Varies || r.ReadsWorld) {
		opaque = "a value that differs from run to run"
	}
	t.opaque = cmp.Or(t.opaque, opaque)
	if opaque != "" {
		t.opaqueLead++
	} else {
		t.opaqueLead--
	}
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
				if way == d.Way {
					continue
				}
				isNew := p.reserve(prefix, d, way)
				if isNew {
					key := bucketKey{side{d.Site, way}, visit, seeded}
					a.push(&p.quick, key, d, flip{r.Input, r.Steps, int32(i), solve.Quick, prefix}, random)
				}
			}
		}
		prefix = next
	}
}

// reserve notes that a flip will go this way from the prefix, and reports whether no run or flip has done so before.
func (p *flipQueues) reserve(prefix pathID, d *vm.Decision, way int32) (isNew bool) {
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
	b, t := q.buckets[key], a.targets[f.input.Target.Index]
	if b == nil {
		b = &bucket{bucketKey: key, edge: -1, sideState: a.flips.side(key.side)}
		if d.Edge >= 0 {
			b.edge = d.Edge + key.way
		}
		b.worthATry = d.Edge >= 0 || d.Kind == vm.Check
		q.buckets[key] = b
	}
	if !b.active {
		b.active, b.due = true, max(b.due, q.now+1/a.weight(b)) // A bucket that was empty has saved up no turns.
		heap.Push(&q.active, b)
	}
	if len(b.flips) > 0 && a.flips.size >= maxFlips {
		b.flips[random.IntN(len(b.flips))], t.incomplete = f, true
		return
	}
	b.flips = append(b.flips, f)
	a.flips.size++
	t.pending++
}

// isUntried reports whether a bucket's side deserves a try even if it leads to no goal.
func (b *bucket) isUntried() bool { return !b.taken && b.tries < sideTries }

// weight is a bucket's share of turns.
func (a *auto) weight(b *bucket) float64 {
	weight := 1.0
	if b.edge >= 0 && a.wanted.Has(int(b.edge)) {
		weight = wantedShare
	} else if b.isUntried() {
		weight = untakenShare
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
	for len(q.active) > 0 {
		b = q.active[0]
		if len(b.flips) == 0 {
			heap.Pop(&q.active)
			b.active = false
			continue
		}
		f = b.take(random)
		a.flips.size--
		// Another run may have gone that way meanwhile, or the target may need no more.
		if t := a.targets[f.input.Target.Index]; a.flips.paths[f.prefix.via(b.side)] || !t.isOpen && (!b.worthATry || !b.isUntried()) {
			t.pending--
			if t.pending == 0 && t.isOpen {
				a.updateOpen()
			}
			continue
		}
		q.now = b.due
		b.due += (1 + float64(f.steps)/stepsPerTurn) / a.weight(b)
		heap.Fix(&q.active, 0)
		a.inFlight++
		return b, f, a.flips.pins[f.prefix]
	}
	return nil, flip{}, nil
}

// take removes a flip: the newest, which follows up the last success, or else a cheap one.
func (b *bucket) take(random *rand.Rand) flip {
	last := len(b.flips) - 1
	if random.IntN(3) > 0 {
		i := random.IntN(len(b.flips))
		for range 2 {
			j := random.IntN(len(b.flips))
			if b.flips[j].steps < b.flips[i].steps {
				i = j
			}
		}
		b.flips[i], b.flips[last] = b.flips[last], b.flips[i]
	}
	f := b.flips[last]
	b.flips[last], b.flips = flip{}, b.flips[:last]
	return f
}

// A schedule is a heap of buckets, the one that is due first on top.
type schedule []*bucket

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].due < s[j].due }
func (s schedule) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *schedule) Push(b any)        { *s = append(*s, b.(*bucket)) }

func (s *schedule) Pop() any {
	b := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return b
}
