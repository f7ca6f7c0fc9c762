package testcase

import (
	"regexp"
	"slices"
	"strings"
)

// MaxMockCalls bounds the calls that one test makes on its mocks.
const MaxMockCalls = 1000

// A MockCall is a call that a test made on a [Mock].
type MockCall struct {
	// Mock is the step that made the mock, and During the one that was running.
	Mock, During int
	Name, Desc   string
	// Args are literals, the Results of earlier steps, values of the [ParsedTypes], an Array of all those for varargs,
	// and an Object of the parameter's type for anything else. In a replay's outcome, a collection that stays as it was
	// passed is a List of those or a Set or Map of literals, and has the parameter's type too.
	Args []Value
}

// ParsedTypes lists the JDK's immutable classes whose text gives an equal object when it is parsed, and Class, whose
// text is a descriptor. Among the arguments of a [MockCall], such an object is a String that has the class for its Type.
func ParsedTypes() []string {
	return strings.Fields(`Ljava/math/BigDecimal; Ljava/math/BigInteger; Ljava/util/UUID; Ljava/net/URI; Ljava/time/Instant; Ljava/time/Duration;
		Ljava/time/Period; Ljava/time/LocalDate; Ljava/time/LocalTime; Ljava/time/LocalDateTime; Ljava/time/OffsetDateTime; Ljava/lang/Class;`)
}

// IsParsed reports whether an argument of a [MockCall] is of one of the [ParsedTypes].
func (v Value) IsParsed() bool { return v.Kind == String && v.Type != StringType }

// Confirms is [Value.Equal] for what the JVM and the interpreter have read. For a value of one of the [ParsedTypes],
// the interpreter has only a digest in place of the text.
func (v Value) Confirms(predicted Value) bool {
	if v.Kind != predicted.Kind || v.Type != predicted.Type || len(v.Elems) == 0 && !v.IsParsed() {
		return v.Equal(predicted)
	}
	return slices.EqualFunc(v.Elems, predicted.Elems, Value.Confirms)
}

// ExactArguments returns the arguments of an approximate run, with [Anything] for those whose last digits may differ between JVMs.
func ExactArguments(args []Value) []Value {
	args = slices.Clone(args)
	for i, v := range args {
		if t := v.PrimitiveType(); t == 'F' || t == 'D' || v.Kind == Array || v.Kind == String && !strings.HasPrefix(v.Type, "Ljava/time/") ||
			!slices.EqualFunc(v.Elems, ExactArguments(v.Elems), Value.Equal) {
			args[i] = Anything()
		}
	}
	return args
}

// A Callback is a call that a mock makes on one of its own arguments, such as a row mapper.
type Callback struct {
	// Argument is that one's position, and Signature its type, with Object for each type variable.
	Argument  int
	Signature string
	Member    Member
	Args      []Value
	// Each, if not 0, is one more than the position of a collection among the mock's arguments. There is then a call for
	// each element, which is inserted into Args at the position Element.
	Each, Element int
}

// Gives says what a [Reply] returns after its callbacks.
type Gives uint8

const (
	// GivesValue returns the reply's Value, or the default if that is zero.
	GivesValue Gives = iota
	// GivesResult returns the result of the last callback.
	GivesResult
	// GivesList returns a singleton list of that.
	GivesList
)

// Is reports whether the call is of a method. Overrides that differ in their results count as one.
func (c MockCall) Is(name, desc string) bool {
	params, _, _ := strings.Cut(desc, ")")
	return c.Name == name && strings.HasPrefix(c.Desc, params+")")
}

// Anything stands for an argument about which nothing is to be said.
func Anything() Value { return Value{Kind: Object, Type: "Ljava/lang/Object;"} }

// CommonArguments returns the arguments on which two calls of a method agree, with [Anything] for the others.
func CommonArguments(x, y []Value) []Value {
	common := slices.Clone(x)
	for i := range common {
		if i >= len(y) || !x[i].Equal(y[i]) {
			common[i] = Anything()
		}
	}
	return common
}

// Call returns the number of the call whose argument a [ByArgument] access reads.
func (a Access) Call() int {
	if len(a.Args) < 2 {
		return 0
	}
	return int(a.Args[1].Bits)
}

var parameterSyntax = regexp.MustCompile(`\[*(L[^;]*;|[A-Z])`)

// parameter returns the descriptor of a method's parameter, from 0.
func parameter(desc string, i int) string { return parameterSyntax.FindAllString(desc, i+1)[i] }

// PassesMockAsObject reports whether a step is given a mock for a parameter of type Object.
func (t Test) PassesMockAsObject() bool {
	for _, step := range t.Steps {
		for i, arg := range step.Args {
			isMock := arg.Kind == Result && t.Steps[arg.Step].Kind == Mock
			if isMock && (step.Kind == New || step.Kind == Call) && parameter(step.Member.Desc, i) == Anything().Type {
				return true
			}
		}
	}
	return false
}
