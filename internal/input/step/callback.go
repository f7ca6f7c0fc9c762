package step

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A callsBack is a reply that calls methods of the arguments which the mock was passed. Its step's parameters are the
// arguments of all those calls, and then the value that the mock returns, if it returns one of the test's.
type callsBack struct {
	// calls have as many Args as their methods take, with no values.
	calls []testcase.Callback
	gives testcase.Gives
}

// CallBack returns a reply that makes some calls, each with its share of the parameters.
func CallBack(calls []testcase.Callback, gives testcase.Gives, params []*input.Type) *input.Step {
	return &input.Step{Kind: &callsBack{calls, gives}, Member: calls[len(calls)-1].Member, Params: params, Traits: input.Traits{Size: 1, Typical: true}}
}

func (*callsBack) Name() string { return "callback" }

// Perform keeps the arguments as the replies of a script, until the mock is called.
func (*callsBack) Perform(e *execute.Executor, _ *input.Step, args []vm.Value) vm.Value {
	kept := make([]input.Reply[vm.Value], len(args))
	for i, arg := range args {
		kept[i].Value = arg
	}
	return e.NewScript(kept...)
}

func (*callsBack) Write(_ *input.Writer, _ *input.Step, args []testcase.Value) testcase.Value {
	return testcase.Value{Kind: testcase.List, Elems: args}
}

func (k *callsBack) answer(e *execute.Executor, handle vm.Value, args []vm.Value) (result vm.Value) {
	m, kept := e.Machine, e.Script(handle.Bits).Replies
	args = slices.Clone(args) // The calls reuse the machine's registers.
	log := &e.Result().Mocks
	log.Calls[len(log.Calls)-1].CalledBack = true
	for _, call := range k.calls {
		operands := []vm.Value{args[1+call.Argument]}
		for _, arg := range kept[:len(call.Args)] {
			operands = append(operands, arg.Value)
		}
		kept = kept[len(call.Args):]
		if operands[0].Bits == 0 || call.Each != 0 && args[call.Each].Bits == 0 {
			m.Cut("a mock that would call back null")
		}
		// The subject's code may cast what it is passed to another class than the test has guessed.
		log.GaveObject = log.GaveObject || strings.Contains(call.Member.Desc[:strings.IndexByte(call.Member.Desc, ')')], javatype.ObjectDesc)
		if call.Each == 0 {
			result = m.CallNamed(call.Member.Class, call.Member.Name, call.Member.Desc, operands...)
		} else {
			forEach(m, args[call.Each], func(element vm.Value) {
				m.CallNamed(call.Member.Class, call.Member.Name, call.Member.Desc, input.Spliced(operands, 1+call.Element, 1+call.Element, element)...)
			})
		}
		if m.Thrown() != nil {
			return vm.Value{}
		}
	}
	switch {
	case k.gives == testcase.GivesResult:
		return result
	case k.gives == testcase.GivesList:
		return m.CallNamed("java/util/Collections", "singletonList", "(Ljava/lang/Object;)Ljava/util/List;", result)
	case len(kept) > 0:
		return kept[0].Value
	}
	return vm.Value{}
}

// forEach goes through an Iterable until an exception is pending.
func forEach(m *vm.Machine, iterable vm.Value, visit func(vm.Value)) {
	const class = "java/util/Iterator"
	iterator := m.CallNamed("java/lang/Iterable", "iterator", "()L"+class+";", iterable)
	for m.Thrown() == nil && m.Pin(m.CallNamed(class, "hasNext", "()Z", iterator)) != 0 && m.Thrown() == nil {
		if element := m.CallNamed(class, "next", "()"+javatype.ObjectDesc, iterator); m.Thrown() == nil {
			visit(element)
		}
	}
}

func (k *callsBack) describe(value testcase.Value) testcase.Reply {
	r, args := testcase.Reply{Callbacks: slices.Clone(k.calls), Gives: k.gives}, value.Elems
	for i, call := range k.calls {
		r.Callbacks[i].Args, args = args[:len(call.Args)], args[len(call.Args):]
	}
	if len(args) > 0 {
		r.Value = args[0]
	}
	return r
}
