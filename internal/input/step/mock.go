package step

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A mock is one of Mockito's. Its step's parameters are the replies of its first methods.
type mock struct {
	methods []Method
	// verifiable lists some of them, in the order of their class.
	verifiable []Method
	role       string
}

// Mock returns a step that makes a mock of a class, which overrides the given methods.
// The role names the field or the parameter through which the subject gets it, or is "".
func Mock(class, role string, methods []Method) *input.Step {
	ordered, replies := scriptedFirst(methods)
	verifiable := slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return !m.Verifiable })
	s := newStep(&mock{ordered, verifiable, role}, testcase.Member{Class: class, Name: "<init>", Desc: "()V"}, replies...)
	s.Size, s.Effort, s.Fake = 10, 2, true
	return s
}

// Verifiable lists the methods of a step's result whose calls a test may verify. Only a mock has any.
func Verifiable(s *input.Step) []Method {
	if k, ok := s.Kind.(*mock); ok {
		return k.verifiable
	}
	return nil
}

func (*mock) Name() string { return "mock" }

func (k *mock) Labels(s *input.Step) []string { return methodLabels(s, k.methods) }

func (k *mock) Perform(e *execute.Executor, s *input.Step, handles []vm.Value) vm.Value {
	if s.Member.Static {
		return k.performStatic(e, s, handles)
	}
	m := e.Machine
	class := e.ClassFor(s, func() *vm.Class {
		class := m.Subclass(m.Class(s.Member.Class), len(handles))
		for i, method := range k.methods {
			m.Override(class, method.Name, method.Desc, mockBody(e, s, method, len(handles)-i))
		}
		// Mockito's text has an identity hash in it.
		m.Override(class, "toString", "()"+testcase.StringType, func(m *vm.Machine, _ []vm.Value) vm.Value {
			return m.VaryingText("mock")
		})
		return class
	})
	return newDouble(m, class, handles)
}

// mockBody returns the code of a mock's method, whose script is this far from the end of the mock's fields.
func mockBody(e *execute.Executor, s *input.Step, member Method, fromEnd int) vm.Intrinsic {
	params, result, _ := classfile.ParseDescriptor(member.Desc) // It has been read once already.
	method := &execute.MockMethod{Step: s, Varargs: member.Varargs, Key: lookup.OverrideKey(member.Name, member.Desc), Params: params}
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		script := -1
		if fields := m.Object(args[0].Bits).Data; fromEnd > 0 {
			script = int(fields[len(fields)-fromEnd])
		}
		e.LogMockCall(method, script, args)
		if member.Ends && script >= 0 && e.Script(uint64(script)).IsUsedUp() {
			return vm.Value{}
		}
		v, answered := answer(e, fromEnd, args)
		if !answered {
			v = MockDefault(m, result)
		}
		log := &e.Result().Mocks
		if !answered && member.ResultUsed && len(result) > 1 && v.Bits == 0 {
			log.Nulls++
		}
		log.GaveNull = log.GaveNull || len(result) > 1 && v.Bits == 0 && m.Thrown() == nil
		log.GaveObject = log.GaveObject || result == javatype.ObjectDesc && v.Bits != 0
		return v
	}
}

func (k *mock) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	out := statement(testcase.Mock, s, args[:0:0])
	out.Role = k.role
	for i, method := range k.methods {
		answer := testcase.Answer{Name: method.Name, Desc: method.Desc, ResultUsed: method.ResultUsed}
		if i < len(args) {
			answer.Replies = describeReplies(w, args[i])
			if method.Ends && answer.Replies != nil {
				answer.Replies = append(answer.Replies, testcase.Reply{Value: testcase.Value{Kind: testcase.Primitive, Type: "Z"}})
			}
		}
		if answer.Replies != nil || answer.ResultUsed {
			out.Answers = append(out.Answers, answer)
		}
	}
	return w.Add(out)
}

// emptyValues has, by type, the constructor or the factory of the empty value that Mockito returns by default.
var emptyValues = map[string]testcase.Member{
	"Ljava/lang/Iterable;":      {Class: "java/util/ArrayList", Name: "<init>"},
	"Ljava/util/Collection;":    {Class: "java/util/LinkedList", Name: "<init>"},
	"Ljava/util/List;":          {Class: "java/util/LinkedList", Name: "<init>"},
	"Ljava/util/Set;":           {Class: "java/util/HashSet", Name: "<init>"},
	"Ljava/util/Map;":           {Class: "java/util/HashMap", Name: "<init>"},
	"Ljava/util/Optional;":      {Class: "java/util/Optional", Name: "empty"},
	"Ljava/util/stream/Stream;": {Class: "java/util/stream/Stream", Name: "empty"},
}

// HasEmptyDefault reports whether a mock's default for a type is an empty collection or the like, and not null.
func HasEmptyDefault(desc string) bool {
	_, ok := emptyValues[desc]
	return ok
}

// MockDefault returns what a mock's method with this result gives if it has no reply.
func MockDefault(m *vm.Machine, desc string) vm.Value {
	switch empty, ok := emptyValues[desc]; {
	case testcase.Unbox(desc) != 0:
		return m.Call(m.ValueOf(testcase.Unbox(desc)), vm.Value{})
	case !ok:
		return vm.Value{}
	case empty.Name == "<init>":
		return m.Construct(m.Method(m.Class(empty.Class), empty.Name, "()V"))
	default:
		return m.Call(m.Method(m.Class(empty.Class), empty.Name, "()"+desc))
	}
}
