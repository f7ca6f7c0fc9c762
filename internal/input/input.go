// Package input describes what a caller can build and pass to a subject.
//
// A [Space] lists a class's targets, the methods and constructors that a test can
// call, and for each parameter the ways to make a value of its type. An [Input]
// is one point in that space: an immutable tree of values, constructor calls and
// method calls. Every stage works on that one form. The fuzzer mutates it, an
// [Executor] runs it, the shrinker simplifies it, and [Input.Test] turns it into
// statements.
//
// For the solver, each number in the tree is a variable named by its position,
// and so is each length, each null, and each choice of constructor. So a model
// can change an input's shape as well as its values.
package input

import (
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

type kind uint8

const (
	primitive kind = iota
	box
	text     // a String
	numbers  // an array of primitives
	elements // an array of references
	replies  // what one method of a stub returns or throws, call by call
	object
)

// A Type is the static type of a parameter, with the ways to make a value of it.
type Type struct {
	*generic
	desc string
	kind kind
	// primitive is the descriptor of the primitive, or of what the box, string or array holds.
	primitive byte
	element   *Type
	// makers give a new object; mutators may then be called on it. The first
	// few makers are grounded: they need no more nesting than the type must have.
	makers, mutators []*Action
	grounded, height int
	// container says that the mutators add elements, and preset that each sets a field, and is always called.
	container, preset bool
	// required rules out null, as for a receiver. Such a type is a copy of its base.
	required bool
	base     *Type
	// lenient allows null after all, if there is no way to make anything else.
	lenient bool
	// samples are the user's values of a type that is no object.
	samples []*node

	// A JDK factory's int may be confined to low..high, and its string to some words.
	low, high int32
	words     [][]uint64
}

// An Action is a step that a test can take: a constructor, a method, a field or a stub.
// One with no member stands for its only parameter, a value of a subtype.
type Action struct {
	id     int
	kind   testcase.StepKind
	member testcase.Member
	params []*Type
	// receiver says that params starts with the receiver. A mutator's is left out.
	receiver bool
	// aliases lists, for each parameter, the earlier ones whose value it could share.
	aliases [][]int
	// names are those of the last params, if the class file has them.
	names []string
	// signature is the generic type of the result, if it has type arguments.
	signature string
	// enum marks a field that is a constant of an enum, and throws a stub's reply that is thrown.
	enum, throws bool
	// echoes marks a mock's reply that is the call's own argument.
	echoes bool
	// abstract lists a stub's abstract methods. The last of its params are the replies of the first of these.
	abstract []testcase.Member
	// casts has, for each of those, the types of its parameters under the stub's type arguments.
	casts map[testcase.Member][]string
	// journaled says that the param before the replies is a list, or null, to which the stub's void methods add.
	journaled bool
	// overrides says that the stub is of a concrete class, so that abstract lists what it overrides by choice.
	overrides bool
	// role names the subject's field or parameter for a mock, and watched lists the methods that a test may verify.
	role    string
	watched []watch
	// wiring lists the steps that a container takes after a constructor. Their params follow its own.
	wiring []*Action
	// isSample marks a maker of one of the user's values.
	isSample bool
}

func (a *Action) isSubtype() bool { return a.member.Name == "" && a.kind != testcase.Stub }

// isLiteral reports whether the action is a class literal.
func (a *Action) isLiteral() bool {
	return a.kind == testcase.GetField && a.member.Name == testcase.ClassLiteral
}

// A Target is a method or constructor to write tests for.
type Target struct {
	// Index is the target's position in its Space.
	Index int
	// Method is the one that a test names, and Bodies are the subject's methods that such a call may run.
	Method *classfile.Method
	Bodies []*classfile.Method
	// Omits names, in an exact Space, a kind of argument that it has none of. It is "" if there is no such kind.
	Omits  string
	action *Action
	// setUp, if not nil, comes before all else in a test.
	setUp *Action
	// samples says, for each argument in an exact Space, why it does not stand for all of its type, or is "".
	samples []string
}

// IsConstructor reports whether the target is a constructor.
func (t *Target) IsConstructor() bool { return t.action.kind == testcase.New }

// Class is the internal name of the class that a test calls the target on.
func (t *Target) Class() string { return t.action.member.Class }

func (t *Target) String() string { return methodName(t.action.member.Class, t.Method) }

// A node is a value, or a call with its arguments. It never changes once it is in a tree.
type node struct {
	typ  *Type // nil for a call that is not a value
	null bool
	// alias, if not 0, makes the value that of an earlier argument: the action's aliases[i][alias-1].
	alias int
	// bits holds a primitive or a box, and values a string or an array of primitives.
	bits   uint64
	values []uint64
	// kids are an array's elements, or the arguments of action.
	kids   []*node
	action *Action
	// calls are made on an object after it is built.
	calls []*node
}

func (n *node) clone() *node {
	c := *n
	return &c
}

// An Input is a call of a target with all that it needs.
type Input struct {
	Target *Target
	root   *node
}

// Size is a measure of how much there is to read in the input's test.
func (in *Input) Size() int { return in.root.size() }

func (n *node) size() int {
	size := 1 + len(n.values)
	if n.action != nil && n.action.kind == testcase.Mock {
		size += 10
	} else if n.action != nil {
		size += 3 + 4*len(n.action.abstract)
	}
	for _, kid := range n.kids {
		size += kid.size()
	}
	for _, call := range n.calls {
		size += call.size()
	}
	return size
}

// HasNull reports whether the input passes null to anything, or has a stub, whose methods may return it.
func (in *Input) HasNull() (found bool) {
	in.root.visit(func(n *node) { found = found || n.null || n.action != nil && n.action.kind == testcase.Stub })
	return found
}

// visit calls f on n and on every node below it.
func (n *node) visit(f func(*node)) {
	f(n)
	for _, kid := range n.kids {
		kid.visit(f)
	}
	for _, call := range n.calls {
		call.visit(f)
	}
}

// replaced returns a copy of a slice with one element changed.
func replaced[T any](list []T, i int, v T) []T {
	list = append([]T(nil), list...)
	list[i] = v
	return list
}

// spliced returns a copy of a slice with list[from:to] replaced by the given elements.
func spliced[T any](list []T, from, to int, with ...T) []T {
	out := make([]T, 0, len(list)-(to-from)+len(with))
	return append(append(append(out, list[:from]...), with...), list[to:]...)
}
