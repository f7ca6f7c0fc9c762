package search

import "slices"

// A Target is a pending state: a path from a method's entry up to and including one
// side of a fork. The solver sees it only once it is picked, so it may prove infeasible.
//
// Targets are comparable, so they can be map keys. Only WaitingTime ever changes. The
// methods take constant time, but for CallStack and Constraints, and any goroutine may
// call them. The caller must not change what they return.
type Target interface {
	// Parent is the path up to the fork before, or nil at a method's entry.
	// In concrete mode it may never have been on the frontier.
	Parent() Target
	// Depth is the number of symbolic decisions on the path.
	Depth() int
	// Branch identifies the last fork and the side taken. It is 0 at a method's entry.
	Branch() int32

	// Block is where the path goes on. While it is in a library, that is the block which
	// made the call. It is nil if no method of the subject is in progress or about to start.
	Block() *Block
	// Previous is the branch that the last fork was, or nil if that was no branch of the
	// subject: a check for null, say, or a branch in a library.
	Previous() *Block
	// CallDepth is the number of calls in progress, those of libraries included.
	CallDepth() int
	// CallStack has the present block of each of the subject's calls in progress. The last is Block.
	CallStack() []*Block

	// Constraints is the path condition, oldest first.
	Constraints() []Constraint
	// QueryCost is the sum of the costs of the constraints.
	QueryCost() float64
	// NewCoverageDepths lists, in rising order, the depths at which the path was the first to explore a block.
	NewCoverageDepths() []int
	// WaitingTime is the number of targets picked since this one was added.
	WaitingTime() int
}

// BranchHistory returns the Branch of each fork on a target's path, oldest first.
func BranchHistory(t Target) []int32 {
	var history []int32
	for ; t.Parent() != nil; t = t.Parent() {
		history = append(history, t.Branch())
	}
	slices.Reverse(history)
	return history
}

// A Constraint is one condition on the inputs.
type Constraint interface {
	// String is for people to read. Its form may change.
	String() string
	// Cost estimates the solver's work from the operators. A comparison of two ints costs 1.
	Cost() float64
}

// A Method is the high-level control-flow graph of one method of the subject.
type Method struct {
	// Class is a binary name, such as "com.example.Cart$Item", and Descriptor the JVM's, such as "(I)V".
	Class, Name, Descriptor string
	// Blocks starts with the entry.
	Blocks []*Block
}

// A Block is a node of a method's graph.
type Block struct {
	// ID numbers the blocks of all the methods of a search, from 0.
	ID     int
	Kind   BlockKind
	Method *Method
	// Line is in the source, or 0 if the class does not say. Offset is in the bytecode.
	Line, Offset int
	// Instructions counts the bytecode instructions from here to the next block.
	Instructions int
	// Successors leaves out the handlers of exceptions. A Branch has one for each way:
	// a jump not taken and then taken, or a switch's default and then its cases.
	Successors []*Block
	// Calls lists the subject's methods that the block may call.
	Calls []*Method
}

// A BlockKind says what a block is.
type BlockKind uint8

// The kinds of block.
const (
	// Entry is the start of a method, up to its first other block.
	Entry BlockKind = iota
	// Plain is the code from one side of a branch up to the next block.
	Plain
	// Branch is a conditional jump or a switch.
	Branch
	// Exit is a return or a throw.
	Exit
	// Handler is the start of a catch or finally.
	Handler
)

// Coverage says how far a search has come. Any goroutine may ask.
type Coverage interface {
	// Explored reports whether the path of a picked target has reached the block.
	Explored(*Block) bool
	// Tested reports whether an input that is kept for the tests reaches the block.
	// An input runs to its end, so a block is often tested before it is explored.
	Tested(*Block) bool
	// Version grows whenever one of these answers changes.
	Version() int
}
