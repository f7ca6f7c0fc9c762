package observe

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/execute"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// commandVerbs start the names of methods that are called for their effect, even where their result is used.
var commandVerbs = strings.Fields("save insert update delete remove send publish post put add create persist merge execute")

// mockMethod reads the calls of one method of the mock that is a run's product. If there was just one, it also reads
// the objects that it was passed. A query ranks below a command, since its answer shows in the outcome.
func (s *survey) mockMethod(product int, method step.Method) {
	mock := s.product(product)
	at := Reading{check: testcase.Check{Kind: testcase.OfCalls, Root: product, Path: []testcase.Access{{Member: method.Member}}}, Rank: rankField}
	if verb, _ := splitVerb(method.Name); method.ResultUsed && !slices.Contains(commandVerbs, verb) {
		at.Rank = rankOther
	}
	calls := s.mockCalls(mock, method.Member)
	s.role = OfMock
	s.add(at, calls)
	if len(calls.Elems) != 1 {
		return
	}
	s.role = OfArgument
	for i, arg := range calls.Elems[0].Elems {
		access := testcase.Access{Kind: testcase.ByArgument, Member: method.Member, Args: []testcase.Value{testcase.Int(int32(i))}}
		v, _ := s.mockArgument(mock, access)
		if arg.Kind == testcase.Object && s.Machine.Object(v.Bits).Class.Elem == nil && access.Type() != "Ljava/lang/Class;" {
			s.object(Reading{check: testcase.Check{Root: product, Path: []testcase.Access{access}}, Rank: at.Rank - rankField}, v, access.Type())
		}
	}
}

func (r reader) callsOf(mock vm.Value, method testcase.Member) (calls []execute.MockCall) {
	key := lookup.OverrideKey(method.Name, method.Desc)
	for _, call := range r.Result().Mocks.Calls {
		if call.Mock == mock.Bits && call.Method.Key == key {
			calls = append(calls, call)
		}
	}
	return calls
}

// mockCalls gives the value of a [testcase.OfCalls] check: a list of the lists of arguments.
func (r reader) mockCalls(mock vm.Value, method testcase.Member) testcase.Value {
	all := testcase.Value{Kind: testcase.List}
	for _, call := range r.callsOf(mock, method) {
		args := testcase.Value{Kind: testcase.List}
		for i := range call.Method.Params {
			args.Elems = append(args.Elems, r.describeArgument(call, i))
		}
		all.Elems = append(all.Elems, args)
	}
	return all
}

// describeArgument returns an argument of a call as [testcase.MockCall] has it.
func (r reader) describeArgument(call execute.MockCall, i int) testcase.Value {
	return r.describe(call, call.Args[i], call.Method.Params[i], call.Method.Varargs && i == len(call.Args)-1)
}

func (r reader) describe(call execute.MockCall, bits uint64, desc string, isVarargs bool) testcase.Value {
	m := r.Machine
	v := m.Observe(desc, bits)
	if v.Kind != testcase.Array && v.Kind != testcase.Object {
		return v
	}
	o := m.Object(bits)
	if isVarargs && len(o.Data) <= testcase.MaxContents {
		v = testcase.Value{Kind: testcase.Array, Type: desc}
		for i := range o.Data {
			v.Elems = append(v.Elems, r.describe(call, m.Get(o, i).Bits, desc[1:], false))
		}
		return v
	}
	product := slices.IndexFunc(r.Result().Products[:call.Products], func(p execute.Product) bool { return p.Bits == bits && isReference(p) })
	if product >= 0 && o.Class.Elem == nil {
		return testcase.ResultOf(execute.ProductStatements(r.Result().Input.Test())[product])
	}
	if slices.Contains(parsedTypes, v.Type) {
		return r.digestOf(bits, v.Type)
	}
	return testcase.Value{Kind: testcase.Object, Type: desc}
}

// digestOf returns what stands for an object's text or contents, since no code can run once the run is over.
func (r reader) digestOf(object uint64, desc string) testcase.Value {
	digest := testcase.Text(strconv.FormatUint(r.Machine.Digest(maxDigested, vm.Value{Bits: object}), 16))
	digest.Type = desc
	return digest
}

var parsedTypes = testcase.ParsedTypes()

// isReference reports whether a product is an object of the test's, or a reference that a modifier returned.
func isReference(p execute.Product) bool {
	desc := p.Step.Member.Desc
	return p.Type != nil || !javatype.IsPrimitive(desc[strings.IndexByte(desc, ')')+1:])
}

// mockArgument follows a [testcase.ByArgument] access. It fails if there is no such call.
func (r reader) mockArgument(mock vm.Value, a testcase.Access) (vm.Value, bool) {
	calls, n := r.callsOf(mock, a.Member), a.Call()
	if n >= len(calls) || len(a.Args) == 1 && len(calls) != 1 {
		return vm.Value{}, false
	}
	return vm.Value{Bits: calls[n].Args[a.Args[0].Bits]}, true
}
