package flow

import (
	"sync"
	"sync/atomic"

	"clew/search"
)

// A Progress is what one search has covered of a graph. It is a [search.Coverage], and goroutines may share it.
//
// A target path is open until a kept input covers it, or it is dropped for its age.
type Progress struct {
	*Graph
	explored, tested []atomic.Bool
	version          atomic.Int64

	mutex           sync.Mutex
	closed, dropped []bool
	age             []int
	// cursor counts, by position, the targets at the start of its list that are known to be closed.
	cursor []int32
	// openFrom counts, by block, the open targets that start there. approach is nil when one has fallen to 0.
	openFrom []int
	approach []route
}

// A route leads from a block to the nearest one at which an open target starts.
type route struct{ head, length int32 }

// NewProgress returns the progress of a search that has not begun.
func NewProgress(g *Graph) *Progress {
	p := &Progress{
		Graph: g, explored: make([]atomic.Bool, len(g.Blocks)), tested: make([]atomic.Bool, len(g.Blocks)),
		closed: make([]bool, len(g.Paths)), dropped: make([]bool, len(g.Paths)), age: make([]int, len(g.Paths)),
		cursor: make([]int32, len(g.nodes)), openFrom: make([]int, len(g.Blocks)),
	}
	for _, path := range g.Paths {
		p.openFrom[path[0].ID]++
	}
	return p
}

// Explored implements [search.Coverage].
func (p *Progress) Explored(b *search.Block) bool { return p.explored[b.ID].Load() }

// Tested implements [search.Coverage].
func (p *Progress) Tested(b *search.Block) bool { return p.tested[b.ID].Load() }

// Version implements [search.Coverage].
func (p *Progress) Version() int { return int(p.version.Load()) }

func (p *Progress) set(flag *atomic.Bool) (isNew bool) {
	isNew = !flag.Load() && !flag.Swap(true)
	if isNew {
		p.version.Add(1)
	}
	return isNew
}

// Explore notes that a state has reached a block, and reports whether it is the first.
func (p *Progress) Explore(b *search.Block) bool { return p.set(&p.explored[b.ID]) }

// Test notes that a kept input passes a position.
func (p *Progress) Test(at Position) {
	p.set(&p.tested[p.nodes[at].block])
	if path, ok := p.Completes(at); ok {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.close(path)
	}
}

func (p *Progress) close(path int) {
	if p.closed[path] {
		return
	}
	p.closed[path] = true
	head := p.Paths[path][0].ID
	p.openFrom[head]--
	if p.openFrom[head] == 0 {
		p.approach = nil
	}
}

// Aim returns an open target for a call at a position, and the number of edges to that target's end: the
// nearest of those that the call has begun, or else the shortest at the nearest start.
func (p *Progress) Aim(at Position) (path, distance int, ok bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for from := at; from != none; from = p.nodes[from].shorter {
		if open := p.shortestOpen(from); open != none {
			if left := len(p.Paths[open]) - 1 - int(p.nodes[from].length); !ok || left < distance {
				path, distance, ok = open, left, true
			}
		}
	}
	if ok {
		return path, distance, true
	}
	if p.approach == nil {
		p.findApproaches()
	}
	r := p.approach[p.nodes[at].block]
	if r.head == none {
		return 0, 0, false
	}
	path = p.shortestOpen(Position(r.head))
	return path, int(r.length) + len(p.Paths[path]) - 1, true
}

func (p *Progress) shortestOpen(at Position) int {
	for through := p.nodes[at].through; int(p.cursor[at]) < len(through); p.cursor[at]++ {
		if path := through[p.cursor[at]]; !p.closed[path] {
			return int(path)
		}
	}
	return none
}

func (p *Progress) findApproaches() {
	p.approach = make([]route, len(p.Blocks))
	var pending []int32
	for id, open := range p.openFrom {
		p.approach[id].head = none
		if open > 0 {
			p.approach[id].head, pending = int32(id), append(pending, int32(id))
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		r := p.approach[pending[0]]
		for _, id := range p.before[pending[0]] {
			if p.approach[id].head == none {
				p.approach[id], pending = route{r.head, r.length + 1}, append(pending, id)
			}
		}
	}
}

// Age counts one more try at an open target, and drops it if it has already had limit tries.
func (p *Progress) Age(path, limit int) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.age[path]++
	if p.age[path] > limit && !p.closed[path] {
		p.dropped[path] = true
		p.close(path)
	}
}

// Dropped reports whether a target was dropped. A later input may have covered it all the same.
func (p *Progress) Dropped(path int) bool {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.dropped[path]
}
