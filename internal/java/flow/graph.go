// Package flow builds the high-level control-flow graphs of a subject, and the paths in them that tests should cover.
//
// The nodes are those of MAZE's graphs: a method's entry, its branches, its exits, its handlers, and the
// code that each side of a branch leads to. A mere join is no node, so two blocks may share their last instructions.
// Exceptions have no edges.
//
// The interpreter tells a [Graph] of each block that a call passes, and gets a new [Position]: the block, and
// how much of which target paths lies behind it (paths.go). A [Progress] holds what one search has covered.
package flow

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/search"
)

// A Graph holds the graphs of a group of classes. Once its paths are set it does not change, so goroutines may share it.
type Graph struct {
	Bodies []*Body
	Blocks []*search.Block
	// Paths are the target paths, in the order of their bodies. FirstProbe is the coverage probe of the first.
	Paths      []Path
	FirstProbe int

	byFile map[*classfile.Method]*Body
	nodes  []node
	// before lists, by block, the blocks that lead to it or call it.
	before [][]int32
}

// A Body is the graph of one method.
type Body struct {
	*search.Method
	ClassFile *classfile.Class
	File      *classfile.Method
	// Starts maps a bytecode instruction to the block that starts there. The entry is under -1.
	Starts map[int]int
	// Its target paths are Graph.Paths[FirstPath:EndPath]. TooManyPaths says that these are not all.
	FirstPath, EndPath int
	TooManyPaths       bool

	instrs []classfile.Instr
}

// New builds the graphs. It leaves out static initializers, which no test runs by choice, and code that cannot be read.
func New(classes []*classfile.Class) *Graph {
	g := &Graph{byFile: map[*classfile.Method]*Body{}}
	byName := map[string][]*Body{}
	for _, class := range classes {
		for _, method := range class.Methods {
			if method.Code == nil || method.Name == "<clinit>" || g.byFile[method] != nil {
				continue
			}
			if instrs, err := method.Code.Decode(); err == nil && len(instrs) > 0 {
				b := &Body{
					Method:    &search.Method{Class: classfile.JavaName(class.Name), Name: method.Name, Descriptor: method.Desc},
					ClassFile: class, File: method, Starts: map[int]int{}, instrs: instrs,
				}
				g.Bodies, g.byFile[method], byName[method.Name] = append(g.Bodies, b), b, append(byName[method.Name], b)
				g.placeBlocks(b)
			}
		}
	}
	g.before = make([][]int32, len(g.Blocks))
	for _, b := range g.Bodies {
		for start, id := range b.Starts {
			g.link(b, start, g.Blocks[id], byName)
		}
	}
	for _, block := range g.Blocks {
		g.nodes = append(g.nodes, node{block: int32(block.ID), shorter: none, path: none})
		for _, next := range block.Successors {
			g.before[next.ID] = append(g.before[next.ID], int32(block.ID))
		}
		for _, callee := range block.Calls {
			g.before[callee.Blocks[0].ID] = append(g.before[callee.Blocks[0].ID], int32(block.ID))
		}
	}
	return g
}

// Body returns a method's graph, or nil.
func (g *Graph) Body(method *classfile.Method) *Body { return g.byFile[method] }

// Methods returns the graphs as strategies see them.
func (g *Graph) Methods() []*search.Method {
	methods := make([]*search.Method, len(g.Bodies))
	for i, b := range g.Bodies {
		methods[i] = b.Method
	}
	return methods
}

// ways returns the instructions that a branch leads to, in the order of its edges. It is nil for any other instruction.
func (b *Body) ways(i int) []int {
	switch in := &b.instrs[i]; {
	case in.Op == classfile.OpSwitch:
		return in.Switch.Distinct()
	case in.Op.IsConditional():
		return []int{min(i+1, len(b.instrs)-1), in.Target} // Only unverifiable code ends in a jump.
	}
	return nil
}

func (g *Graph) placeBlocks(b *Body) {
	kinds := map[int]search.BlockKind{-1: search.Entry}
	joins := map[int]bool{}
	var sides []int
	for i, in := range b.instrs {
		switch ways := b.ways(i); {
		case ways != nil:
			kinds[i], sides = search.Branch, append(sides, ways...)
		case in.Op.IsReturn() || in.Op == classfile.OpAthrow || in.Op == classfile.OpRet:
			kinds[i] = search.Exit
		case in.Op == classfile.OpGoto:
			joins[in.Target] = true
		}
	}
	for _, side := range sides {
		joins[side] = true
	}
	place := func(i int, kind search.BlockKind) {
		if _, taken := kinds[i]; !taken && i < len(b.instrs) {
			kinds[i] = kind
		}
	}
	for _, h := range b.File.Code.Handlers {
		place(classfile.IndexOf(b.instrs, h.Target), search.Handler)
	}
	for _, side := range sides {
		// A side that only fetches the operands of a branch or an exit is that branch or exit.
		i := side
		for i+1 < len(b.instrs) && isOperand(b.instrs[i].Op) && !joins[i+1] {
			i++
		}
		if kind := kinds[i]; kind != search.Branch && kind != search.Exit {
			place(side, search.Plain)
		}
	}
	for i := -1; i < len(b.instrs); i++ {
		if kind, ok := kinds[i]; ok {
			pc := b.instrs[max(i, 0)].PC
			block := &search.Block{ID: len(g.Blocks), Kind: kind, Method: b.Method, Offset: pc, Line: b.File.Code.LineAt(pc)}
			b.Starts[i], b.Blocks, g.Blocks = block.ID, append(b.Blocks, block), append(g.Blocks, block)
		}
	}
}

// isOperand reports whether an instruction would be part of the next statement in three-address code.
func isOperand(op classfile.Opcode) bool {
	return op <= classfile.OpAload || op >= classfile.OpLcmp && op <= classfile.OpDcmpg
}

// link finds a block's successors and calls.
func (g *Graph) link(b *Body, start int, block *search.Block, byName map[string][]*Body) {
	// follow goes on to the next block. Only a loop without a branch takes as many steps as there are instructions.
	follow := func(i int) {
		for steps := 0; i < len(b.instrs) && steps <= len(b.instrs); steps++ {
			if id, ok := b.Starts[i]; ok && (i != start || steps > 0 || block.Kind == search.Branch) {
				block.Successors = append(block.Successors, g.Blocks[id])
				return
			}
			in := &b.instrs[i]
			i++
			if in.Op == classfile.OpGoto {
				i = in.Target
			}
			if block.Kind != search.Branch {
				block.Instructions++
			}
			for _, callee := range b.callees(in, byName) {
				if !slices.Contains(block.Calls, callee) {
					block.Calls = append(block.Calls, callee)
				}
			}
		}
	}
	switch block.Kind {
	case search.Exit:
		block.Instructions = 1
	case search.Branch:
		block.Instructions = 1
		for _, side := range b.ways(start) {
			follow(side)
		}
	case search.Entry, search.Plain, search.Handler:
		follow(max(start, 0))
	}
}

// callees returns the methods that an instruction may call. To make a lambda counts as calling it.
func (b *Body) callees(in *classfile.Instr, byName map[string][]*Body) (methods []*search.Method) {
	add := func(member classfile.Member) {
		for _, callee := range byName[member.Name] {
			overrides := callee.File.Flags&(classfile.Private|classfile.Static) == 0 && member.Name != "<init>" &&
				in.Op != classfile.OpInvokespecial && in.Op != classfile.OpInvokestatic
			if callee.Descriptor == member.Desc && (overrides || callee.ClassFile.Name == member.Class) {
				methods = append(methods, callee.Method)
			}
		}
	}
	pool := &b.ClassFile.Pool
	if in.Op == classfile.OpInvokedynamic {
		if site, err := pool.Dynamic(int(in.A)); err == nil && site.Bootstrap < len(b.ClassFile.Bootstraps) {
			for _, arg := range b.ClassFile.Bootstraps[site.Bootstrap].Args {
				if c, _ := pool.Constant(arg); c.Kind == classfile.ConstMethodHandle {
					add(c.Handle.Member)
				}
			}
		}
	} else if in.Op.IsInvoke() {
		member, _ := pool.Member(int(in.A)) // A malformed entry names nothing.
		add(member)
	}
	return methods
}

// Called returns the methods that calls of roots may run, roots included.
func Called(roots []*search.Method) map[*search.Method]bool {
	called := map[*search.Method]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; pending = pending[1:] {
		if method := pending[0]; !called[method] {
			called[method] = true
			for _, block := range method.Blocks {
				pending = append(pending, block.Calls...)
			}
		}
	}
	return called
}
