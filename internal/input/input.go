// Package input holds the inputs of a subject as data.
//
// A [Space] lists a class's targets, the methods and constructors that a test can call. Each parameter has a [Type],
// which lists the steps that make a value of it. A [Step] is one thing that a test can do, such as to call a
// constructor, and has parameters in turn. An [Input] is one point in that space: an immutable tree of literals and
// steps. Every stage works on that one form, and an input has three translations:
//
//   - [Input.Test] gives its statements, for the JVM and the printer.
//   - [Input.Model] gives it as variables, and [Space.Apply] reads a solver's model back. Each number is a variable,
//     and so is each length, null and choice of step. So a model can change an input's shape as well as its values.
//   - [Input.MarshalJSON] gives it by the names of its members, and [Space.Decode] reads that for any build of the subject.
//
// The packages below do the work. Each imports only those before it, and this package comes after lookup.
//
//	plausible  suggests values that suit a parameter's name and constraints
//	document makes well-formed XML, JSON, dates and the like, and changes them by their structure
//	lookup   which classes and members the tests of a subject can use
//	execute  runs an input in the interpreter
//	step     the kinds of step, one in each file
//	learn    reads how the project's own code builds its objects
//	catalog  works out the Space of a subject
//	fuzz     makes random inputs and mutates others
//	shrink   simplifies an input
//	observe  finds what a test could assert after a run
//	steer    reads the user's values, factories and mocks, for the catalog
//
// Only catalog chooses among kinds of step. Execution, mutation, shrinking and the translations go by a step's
// parameters, its [Traits] and the methods of its [Kind].
package input

import "clew/internal/input/document"

// An Input is a call of a target with all that it needs.
type Input struct {
	Target *Target
	// Root is the target's step, with its arguments.
	Root *Node
}

// Size is a measure of how much there is to read in the input's test.
func (in *Input) Size() int { return in.Root.Size() }

// HasNull reports whether the input passes null to anything, or has an object whose methods may return it.
func (in *Input) HasNull() (found bool) {
	in.Root.Visit(func(n *Node) { found = found || n.Null || n.Step != nil && n.Step.RepliesNull })
	return found
}

// A Node is a value, or a step with its arguments. Inputs share nodes, so one never changes once it is in a tree.
type Node struct {
	// Type is nil for a step that gives no argument: the target's, and those in Calls.
	Type *Type
	Null bool
	// Alias, if not 0, makes the value the same object as an earlier argument: the parent step's AliasesOf(i)[Alias-1].
	// It may also be [Elsewhere], and then Label and Original say which object it is.
	Alias    int
	Label    uint32
	Original *Node
	// Bits holds a primitive or a box, and Values the characters of a string or the elements of an array of primitives.
	Bits   uint64
	Values []uint64
	// Language, if set, is the one in which the Values were made as a well-formed text.
	Language *document.Language
	// Children are the arguments of Step or, if that is nil, the elements of an array of references or of a list of replies.
	Children []*Node
	Step     *Step
	// Calls set an object up after Step has made it. Their steps are among the Type's modifiers.
	Calls []*Node
}

// IsAlias reports whether the node stands for an earlier argument.
func (n *Node) IsAlias() bool { return n.Alias != 0 }

// Size is the node's share of [Input.Size].
func (n *Node) Size() int {
	size := 1 + len(n.Values)
	if n.Step != nil {
		size += n.Step.Size
	}
	for _, child := range n.Children {
		size += child.Size()
	}
	for _, call := range n.Calls {
		size += call.Size()
	}
	return size
}

// Visit calls f on n and on every node below it.
func (n *Node) Visit(f func(*Node)) {
	f(n)
	for _, child := range n.Children {
		child.Visit(f)
	}
	for _, call := range n.Calls {
		call.Visit(f)
	}
}

// Clone returns a shallow copy, whose fields may be assigned until it is put in a tree. Its lists are still shared.
func (n *Node) Clone() *Node {
	c := *n
	return &c
}

// WithChild returns a copy of the node with one child replaced.
func (n *Node) WithChild(i int, child *Node) *Node {
	c := n.Clone()
	c.Children = Replaced(n.Children, i, child)
	return c
}

// Replaced returns a copy of a node's list with one element changed.
func Replaced[T any](list []T, i int, v T) []T {
	list = append([]T(nil), list...)
	list[i] = v
	return list
}

// Spliced returns a copy of a node's list with list[from:to] replaced by the given elements.
func Spliced[T any](list []T, from, to int, with ...T) []T {
	out := make([]T, 0, len(list)-(to-from)+len(with))
	return append(append(append(out, list[:from]...), with...), list[to:]...)
}
