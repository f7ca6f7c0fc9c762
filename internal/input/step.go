package input

import (
	"clew/internal/input/document"
	"clew/internal/input/plausible"
	"clew/internal/testcase"
)

// A Step is something that a test can do: call a constructor or a method, read or set a field, make a stub, and so on.
// It holds what all kinds of step have in common. All that a search may choose about a step is among its parameters.
type Step struct {
	Kind Kind
	Traits
	// ID numbers the steps of one Space, from 0.
	ID int
	// Member is what the step uses. With the kind's name, it identifies the step in any build of the subject.
	Member testcase.Member
	// Signature is the generic type of the result, or "" if that has no type arguments.
	Signature string

	// Params leaves out the receiver of a modifier, which is the object that is being set up.
	Params []*Type
	// HasReceiver says that Params starts with the receiver.
	HasReceiver bool
	// Names are those of the last Params, if the class file has them.
	Names []string
	// Rules holds [Step.RuleOf] for each parameter after the receiver. It may be nil.
	Rules []*plausible.Rule
	// Aliases lists, for each parameter, the earlier ones whose object it could share. It may be nil.
	Aliases [][]int
	// IsUserValue marks a step that makes one of the values that the user has supplied.
	IsUserValue bool
	// Literals holds [Step.Seen] for each parameter. It may be nil.
	Literals [][]*Node
	// Grammar, if not nil, has the languages that the step may parse the texts in its arguments as.
	Grammar *document.Grammar
}

// A Kind holds the data and the code that belong to one kind of step. Package step has the implementations.
type Kind interface {
	// Name identifies the kind in the JSON form of an input.
	Name() string
	// Write adds the step's statements to a test, and returns its result. A receiver is the first of args.
	Write(w *Writer, s *Step, args []testcase.Value) testcase.Value
}

// Traits tell the code that works on all kinds of step how to treat one. The constructor of each kind sets them.
type Traits struct {
	// Size is what the step adds to [Input.Size], apart from its arguments.
	Size int
	// Effort ranks the generators of a type by how much a test must write for them. It is 1 for a call.
	Effort int
	// HasProduct says that the step is a statement with a result, even a void one, that checks can refer to.
	HasProduct bool
	// Transparent says that the step only stands for its argument, if it has one. It adds no level of nesting.
	Transparent bool
	// Constant says that the step reads as easily as null does, so that shrinking prefers it to null.
	Constant bool
	// Unusual marks a constant that a test should use only where no ordinary object would do.
	Unusual bool
	// Shared says that the result may be an object that other tests get too.
	Shared bool
	// Rare makes the fuzzer seldom choose the step. Rare steps must come last among a type's generators.
	Rare bool
	// Typical marks a reply that a person would give by habit. It is added to a shrunk input where it does no harm.
	Typical bool
	// RepliesNull says that the result's methods may return null, though the input holds no null.
	RepliesNull bool
	// Fake says that the result's methods do not show its state, so that a test should assert nothing through them.
	Fake bool
}

// AliasesOf lists the earlier parameters whose object a parameter could share.
func (s *Step) AliasesOf(param int) []int {
	if param < len(s.Aliases) {
		return s.Aliases[param]
	}
	return nil
}

// ParamName returns the name of a parameter, or "" if the class file has none.
func (s *Step) ParamName(param int) string {
	if i := param - (len(s.Params) - len(s.Names)); i >= 0 && i < len(s.Names) {
		return s.Names[i]
	}
	return ""
}

// ArgumentDepth returns how deeply the step's arguments are nested in an input, given the step's own depth.
func (s *Step) ArgumentDepth(depth int) int {
	if s.Transparent {
		return depth
	}
	return depth + 1
}
