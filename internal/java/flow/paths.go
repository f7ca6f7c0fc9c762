package flow

import (
	"slices"

	"clew/search"
)

// A Path is a target: blocks that one call of a method should pass in a row.
type Path []*search.Block

// Prime is the length that asks for prime paths.
const Prime = -1

// A method can have exponentially many paths. These bound how many it gets, and the work to find them.
const (
	MaxPaths    = 5000
	maxPathWork = 2_000_000
)

// SetPaths makes targets of the bodies' maximal elementary paths of up to length edges, or of any length for [Prime].
// A path is elementary if no block is on it twice, except that it may end where it starts.
func (g *Graph) SetPaths(bodies []*Body, length int) {
	for _, b := range bodies {
		f := finder{Graph: g, length: length, onPath: map[*search.Block]bool{}}
		b.FirstPath = len(g.Paths)
		for _, block := range b.Blocks {
			f.extend(block)
		}
		b.EndPath, b.TooManyPaths = len(g.Paths), f.gaveUp
	}
	g.index()
}

type finder struct {
	*Graph
	length, found, work int
	path                Path
	onPath              map[*search.Block]bool
	gaveUp              bool
}

// extend finds the targets that start with the path so far and then the block.
func (f *finder) extend(block *search.Block) {
	f.work++
	if f.work > maxPathWork || f.gaveUp {
		f.gaveUp = true
		return
	}
	f.path = append(f.path, block)
	defer func() { f.path = f.path[:len(f.path)-1] }()
	if f.onPath[block] || len(f.path)-1 == f.length {
		f.keep()
		return
	}
	f.onPath[block] = true
	defer delete(f.onPath, block)
	grew := false
	for i, next := range block.Successors {
		if (!f.onPath[next] || next == f.path[0]) && slices.Index(block.Successors, next) == i {
			grew = true
			f.extend(next)
		}
	}
	if !grew && len(f.path) > 1 && !f.growsBackwards() {
		f.keep()
	}
}

func (f *finder) growsBackwards() bool {
	first := f.path[0]
	return first.Kind != search.Entry && slices.ContainsFunc(f.before[first.ID], func(id int32) bool { return !f.onPath[f.Blocks[id]] })
}

func (f *finder) keep() {
	f.found++
	if f.found > MaxPaths {
		f.gaveUp = true
	} else {
		f.Paths = append(f.Paths, slices.Clone(f.path))
	}
}

// A Position is where a call stands: a block, with the longest start of a target path that leads up to it.
// It is a state of an Aho-Corasick automaton. The first positions are the blocks on their own.
type Position int32

const none = -1

type node struct {
	block int32
	// length counts the edges behind it, and shorter is the position without the first few of them.
	length  int32
	shorter Position
	// path is the target that ends here. Targets are maximal, so none ends inside another.
	path int32
	next []Position
	// through lists the targets that start so, the shortest first.
	through []int32
}

func (g *Graph) index() {
	for i, path := range g.Paths {
		at := Position(path[0].ID)
		for _, block := range path[1:] {
			g.nodes[at].through = append(g.nodes[at].through, int32(i))
			next := g.child(at, int32(block.ID))
			if next == none {
				next = Position(len(g.nodes))
				g.nodes = append(g.nodes, node{block: int32(block.ID), length: g.nodes[at].length + 1, path: none})
				g.nodes[at].next = append(g.nodes[at].next, next)
			}
			at = next
		}
		g.nodes[at].path, g.nodes[at].through = int32(i), []int32{int32(i)}
	}
	// Breadth first, because a position's link needs those of the shorter ones.
	var pending []Position
	for _, block := range g.Blocks {
		pending = append(pending, Position(block.ID))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		n := &g.nodes[pending[0]]
		slices.SortStableFunc(n.through, func(a, b int32) int { return len(g.Paths[a]) - len(g.Paths[b]) })
		for _, next := range n.next {
			g.nodes[next].shorter = g.Step(n.shorter, g.nodes[next].block)
		}
		pending = append(pending, n.next...)
	}
}

func (g *Graph) child(at Position, block int32) Position {
	for _, next := range g.nodes[at].next {
		if g.nodes[next].block == block {
			return next
		}
	}
	return none
}

// Step returns the position of a call that goes on to a block. At a method's entry, any position will do to start from.
func (g *Graph) Step(from Position, block int32) Position {
	for ; from != none; from = g.nodes[from].shorter {
		if next := g.child(from, block); next != none {
			return next
		}
	}
	return Position(block)
}

// Block returns the block at a position.
func (g *Graph) Block(at Position) *search.Block { return g.Blocks[g.nodes[at].block] }

// Completes returns the index of the target path that ends at a position, if one does.
func (g *Graph) Completes(at Position) (path int, ok bool) {
	return int(g.nodes[at].path), g.nodes[at].path != none
}
