package input

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A mockCall is one call that a run made on a mock.
type mockCall struct {
	mock   uint64
	method *mockedMethod
	// args is where its arguments start in the executor's list, and made how many steps had ended by then.
	args, made int
}

type mockedMethod struct {
	signature string
	params    []string
}

// emptyResults has what makes the result of a mock's method that has no reply, as Mockito's default answer does.
var emptyResults = map[string]testcase.Member{
	"Ljava/lang/Iterable;":      {Class: "java/util/ArrayList", Name: "<init>"},
	"Ljava/util/Collection;":    {Class: "java/util/LinkedList", Name: "<init>"},
	"Ljava/util/List;":          {Class: "java/util/LinkedList", Name: "<init>"},
	"Ljava/util/Set;":           {Class: "java/util/HashSet", Name: "<init>"},
	"Ljava/util/Map;":           {Class: "java/util/HashMap", Name: "<init>"},
	"Ljava/util/Optional;":      {Class: "java/util/Optional", Name: "empty"},
	"Ljava/util/stream/Stream;": {Class: "java/util/stream/Stream", Name: "empty"},
}

// MockDefault returns what a mock's method with this result gives if it has no reply.
func MockDefault(m *vm.Machine, desc string) vm.Value {
	switch maker, ok := emptyResults[desc]; {
	case testcase.Unbox(desc) != 0:
		return m.Call(m.ValueOf(testcase.Unbox(desc)), vm.Value{})
	case !ok:
		return vm.Value{}
	case maker.Name == "<init>":
		return m.Construct(m.Method(m.Class(maker.Class), maker.Name, "()V"))
	default:
		return m.Call(m.Method(m.Class(maker.Class), maker.Name, "()"+desc))
	}
}

// newMock makes an instance with no constructor. Its last fields hold the indexes of its methods' replies.
func (e *Executor) newMock(a *Action, answers []vm.Value) vm.Value {
	m := e.Machine
	class := e.stubClass[a]
	if class == nil {
		class = m.Subclass(m.Class(a.member.Class), len(answers))
		for i, method := range a.abstract {
			m.Override(class, method.Name, method.Desc, e.mocked(method, len(answers)-i))
		}
		m.Override(class, "toString", "()"+testcase.StringType, func(m *vm.Machine, _ []vm.Value) vm.Value {
			m.Vary()
			return vm.Value{Bits: m.NewLiteral(vm.TextOf("mock"))}
		})
		e.stubClass[a] = class
	}
	self := vm.Value{Bits: m.New(class)}
	fields := m.Object(self.Bits).Data
	for i, index := range answers {
		fields[len(fields)-len(answers)+i] = index.Bits
	}
	return self
}

// mocked returns the method whose replies are in the field that is this far from the end, if that is positive.
func (e *Executor) mocked(member testcase.Member, fromEnd int) vm.Intrinsic {
	params, result, _ := classfile.ParseDescriptor(member.Desc) // It has been read once already.
	method, answer := &mockedMethod{signatureOf(member.Name, member.Desc), params}, e.answer(fromEnd)
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if len(e.calls) == testcase.MaxMockCalls {
			m.Cut("more calls of mocks than a test should make")
		}
		e.calls = append(e.calls, mockCall{args[0].Bits, method, len(e.passed), len(e.made)})
		for _, arg := range args[1:] {
			e.passed = append(e.passed, arg.Bits)
		}
		var v vm.Value
		if fields := m.Object(args[0].Bits).Data; fromEnd > 0 && len(e.stubs[fields[len(fields)-fromEnd]].replies) > 0 {
			v = answer(m, args)
		} else {
			v = MockDefault(m, result)
		}
		e.result.mockGaveNull = e.result.mockGaveNull || len(result) > 1 && v.Bits == 0 && m.Thrown() == nil
		e.result.mockGaveAny = e.result.mockGaveAny || result == objectDesc && v.Bits != 0
		return v
	}
}

// BlamesMock reports whether the run ended in a NullPointerException after a mock had returned null, or in a
// ClassCastException after one had returned a type variable. That shows a mock which was badly told what to say.
func (r *Result) BlamesMock() bool {
	return r.Thrown != nil && (r.mockGaveNull && r.Thrown.Name == "java/lang/NullPointerException" || r.mockGaveAny && r.Thrown.Name == "java/lang/ClassCastException")
}

func (e *Executor) callsOf(mock uint64, method testcase.Member) (calls []mockCall) {
	signature := signatureOf(method.Name, method.Desc)
	for _, call := range e.calls {
		if call.mock == mock && call.method.signature == signature {
			calls = append(calls, call)
		}
	}
	return calls
}

// observeCalls gives the value of an [testcase.OfCalls] check.
func (e *Executor) observeCalls(mock uint64, method testcase.Member) testcase.Value {
	all := testcase.Value{Kind: testcase.List}
	for _, call := range e.callsOf(mock, method) {
		args := testcase.Value{Kind: testcase.List}
		for i := range call.method.params {
			args.Elems = append(args.Elems, e.observeArgument(call, i))
		}
		all.Elems = append(all.Elems, args)
	}
	return all
}

func (e *Executor) observeArgument(call mockCall, i int) testcase.Value {
	bits := e.passed[call.args+i]
	v := e.Machine.Observe(call.method.params[i], bits)
	if v.Kind != testcase.Array && v.Kind != testcase.Object {
		return v
	}
	made := slices.IndexFunc(e.made[:call.made], func(p product) bool { return p.Bits == bits && p.isReference() })
	if made < 0 || e.Machine.Object(bits).Class.Elem != nil {
		return testcase.Value{Kind: testcase.Object, Type: call.method.params[i]}
	}
	return testcase.ResultOf(productSteps(e.result.Input.Test())[made])
}

func (p product) isReference() bool {
	desc := p.action.member.Desc
	return p.typ != nil || len(desc)-strings.IndexByte(desc, ')') > 2
}

// argument returns what the only call of a mock's method was passed.
func (e *Executor) argument(mock vm.Value, a testcase.Access) (vm.Value, bool) {
	calls := e.callsOf(mock.Bits, a.Member)
	if len(calls) != 1 {
		return vm.Value{}, false
	}
	return vm.Value{Bits: e.passed[calls[0].args+int(a.Args[0].Bits)]}, true
}

// digestCalls adds the calls on mocks to what a test could see of a run.
func (e *Executor) digestCalls(roots []vm.Value) (_ []vm.Value, hash uint64) {
	for _, call := range e.calls {
		hash = hash*31 + uint64(len(call.method.signature))
		for i, param := range call.method.params {
			if bits := e.passed[call.args+i]; len(param) == 1 {
				hash = hash*31 + bits
			} else {
				roots = append(roots, vm.Value{Bits: bits})
			}
		}
	}
	return roots, hash
}

var commandVerbs = strings.Fields("save insert update delete remove send publish post put add create persist merge execute")

// mock reads what a mock was asked to do. A question to it matters less: its answer shows in the outcome.
func (s *survey) mock(root int, p product) {
	for _, w := range p.action.watched {
		method := w.Member
		at := Reading{check: testcase.Check{Kind: testcase.OfCalls, Root: root, Path: []testcase.Access{{Member: method}}}, Rank: rankField}
		if verb, _ := splitVerb(method.Name); w.heeded && !slices.Contains(commandVerbs, verb) {
			at.Rank = rankOther
		}
		calls := s.observeCalls(p.Bits, method)
		s.role = OfMock
		if s.add(at, calls); len(calls.Elems) != 1 {
			continue
		}
		s.role = OfArgument
		for i, arg := range calls.Elems[0].Elems {
			access := testcase.Access{Kind: testcase.ByArgument, Member: method, Args: []testcase.Value{testcase.Int(int32(i))}}
			if v, _ := s.argument(p.Value, access); arg.Kind == testcase.Object && s.Machine.Object(v.Bits).Class.Elem == nil && access.Type() != "Ljava/lang/Class;" {
				s.object(Reading{check: testcase.Check{Root: root, Path: []testcase.Access{access}}, Rank: at.Rank - rankField}, v, access.Type())
			}
		}
	}
}
