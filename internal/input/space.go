package input

import (
	"clew/internal/input/lookup"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Space is the set of inputs for a class. Package catalog makes it. It does not change, so goroutines may share it.
type Space struct {
	Bounds
	Targets []*Target
	// Laws are the contracts that the subject should keep. Only a realistic Space has any.
	Laws []*Law
	// Untestable lists the methods for whose receiver or arguments there is no value.
	Untestable []Untestable
	// Skipped lists the methods that Java, or the user, rules out.
	Skipped []Untestable

	// Steps counts the steps of all its targets and types.
	Steps      int
	Dictionary Dictionary
	Scope      *lookup.Scope
	// HasGrammars says that some step has a [Step.Grammar], and ReadsXML that one of those has XML.
	HasGrammars, ReadsXML bool
	// MayMock reports whether a mock or a stub could stand in for a class, if the user asked for one.
	MayMock func(class string) bool

	// FixesDefaults says that its tests may rely on [testcase.FixedDefaults].
	FixesDefaults bool

	// byMember may have several targets for one method of a generic type, which differ in their type arguments.
	byMember map[testcase.Member][]*Target
}

// AddTarget adds a target to a Space that is being made, and gives it its Index.
func (s *Space) AddTarget(t *Target) {
	if s.byMember == nil {
		s.byMember = map[testcase.Member][]*Target{}
	}
	t.Index, t.Realistic, s.Targets = len(s.Targets), s.Realistic, append(s.Targets, t)
	s.byMember[t.Step.Member] = append(s.byMember[t.Step.Member], t)
}

// KeepTargets removes the other targets from a Space that no search has used.
func (s *Space) KeepTargets(keep func(*Target) bool) {
	all := s.Targets
	s.Targets, s.byMember = nil, nil
	for _, t := range all {
		if keep(t) {
			s.AddTarget(t)
		}
	}
}

// An Untestable is a method and the reason that it is no target.
type Untestable struct {
	Method, Reason string
	Target         *Target
}

// A Dictionary holds the constants in the subject's code, which are what its conditions compare with.
type Dictionary struct {
	Integers []int64
	Floats   []float64
	Chars    []uint64
	// Words are the subject's strings, and DistantWords those of the classes that it extends or calls.
	Words, DistantWords [][]uint64
}

// Bounds limit the inputs of a Space.
type Bounds struct {
	MaxArraySize, MaxStringLength int
	// LongArrays lets the arrays and containers of a realistic Space be longer where they have to, as its strings may be.
	LongArrays bool
	// MaxNesting bounds objects within objects, and MaxCalls the calls that set one up.
	// With no such calls, every choice in an input's shape is a decision for the solver.
	MaxNesting, MaxCalls int
	// NormalFloats keeps zero, subnormals, infinities and NaN out of inputs.
	NormalFloats bool
	// Exact marks a Space for a proof, which runs on an auditing machine. A model may give its strings and arrays
	// any length, and its targets say which arguments are only samples of their types. MaxCalls must be 0.
	Exact bool
	// Realistic marks a Space for tests that a team is to keep. Its inputs are those that a user of the class would
	// build, and so not all that Java allows.
	Realistic bool
}

// MaxLength bounds a string, an array, a container or a list of replies that is made without a solver.
func (b *Bounds) MaxLength(t *Type) int {
	const maxReplies, maxKeyedReplies = 4, 24
	switch t.Shape {
	case String:
		return b.MaxStringLength
	case Replies:
		if t.IsKeyed {
			return maxKeyedReplies
		}
		return maxReplies
	case PrimitiveArray, ReferenceArray, Object, Primitive, Box:
	}
	return b.MaxArraySize
}

// MaxSolvedLength is the greatest length that a model may ask for.
func (b *Bounds) MaxSolvedLength(t *Type) int {
	switch {
	case !b.Exact || t.Shape == Replies:
		return b.MaxLength(t)
	case t.Shape == String:
		return vm.MaxLength / 2
	}
	return vm.MaxLength
}

// MaxCallsOn bounds the calls that set up an object of a type.
func (b *Bounds) MaxCallsOn(t *Type) int {
	switch {
	case len(t.Modifiers) == 0:
		return 0
	case t.IsContainer:
		return b.MaxArraySize
	case t.SetsFields:
		return len(t.Modifiers)
	}
	return b.MaxCalls
}

// GeneratorsAt returns the generators that an object may use at a depth of nesting: none if it must be null.
func (b *Bounds) GeneratorsAt(t *Type, depth int) []*Step {
	switch {
	case depth < b.MaxNesting:
		return t.Generators
	case t.NonNull:
		return t.Generators[:t.Simplest]
	}
	return nil
}

// MustBeNull reports whether a type has no other value at a depth of nesting.
func (b *Bounds) MustBeNull(t *Type, depth int) bool {
	return t.Shape == Object && len(b.GeneratorsAt(t, depth)) == 0
}

// Null returns null as a value of a type.
func (b *Bounds) Null(t *Type) *Node { return &Node{Type: t, Null: true, Bits: b.Zero(t.Primitive)} }
