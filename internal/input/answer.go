package input

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A stub is the state of one stub in a run, or of one of its methods.
type stub struct {
	replies []reply
	calls   int
	journal vm.Value
}

type reply struct {
	value          vm.Value
	throws, echoes bool
}

// replies builds the replies of one method, and returns their index in e.stubs.
func (e *Executor) replies(n *node, p place, depth int) vm.Value {
	var list []reply
	for i := 0; e.Machine.Thrown() == nil && e.more(p, i, len(n.kids), e.space.maxLength(n.typ)); i++ {
		list = append(list, reply{e.build(n.kids[i], p.at(i), depth), n.kids[i].action.throws, n.kids[i].action.echoes})
	}
	e.stubs = append(e.stubs, stub{replies: list})
	return vm.Int(len(e.stubs) - 1)
}

// newStub makes an instance whose last fields hold the indexes of its methods' replies.
func (e *Executor) newStub(a *Action, args []vm.Value) vm.Value {
	m := e.Machine
	first := a.firstAnswer()
	answers := args[first:]
	if a.journaled {
		first--
		e.stubs = append(e.stubs, stub{journal: args[first]})
		answers = slices.Concat([]vm.Value{vm.Int(len(e.stubs) - 1)}, answers)
	}
	class := e.stubClass[a]
	if class == nil {
		class = m.Subclass(m.Class(a.member.Class), len(answers))
		for i, method := range a.abstract {
			answer := e.answer(len(args) - a.firstAnswer() - i)
			if a.journaled && isVoid(method.Desc) {
				answer = e.logged(answer, len(answers), method, a.logsArgument(method))
			}
			m.Override(class, method.Name, method.Desc, watchingCasts(answer, a.casts[method]))
		}
		e.stubClass[a] = class
	}
	self := vm.Value{Bits: m.New(class)}
	fields := m.Object(self.Bits).Data
	for i, index := range answers {
		fields[len(fields)-len(answers)+i] = index.Bits
	}
	m.Call(m.Method(class.Super, "<init>", a.member.Desc), append([]vm.Value{self}, args[:first]...)...)
	return self
}

// firstAnswer is the position of a stub's replies among its parameters.
func (a *Action) firstAnswer() int {
	first := len(a.params)
	for first > 0 && a.params[first-1].kind == replies {
		first--
	}
	return first
}

// answer returns the method whose replies are in the field that is this far from the end. It has none if that is not positive.
func (e *Executor) answer(fromEnd int) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if fromEnd <= 0 {
			return vm.Value{}
		}
		fields := m.Object(args[0].Bits).Data
		s := &e.stubs[fields[len(fields)-fromEnd]]
		if len(s.replies) == 0 {
			return vm.Value{}
		}
		r := s.replies[min(s.calls, len(s.replies)-1)]
		if s.calls++; r.throws {
			m.ThrowObject(r.value)
		} else if r.echoes {
			return args[1]
		}
		return r.value
	}
}

// logged returns a method that adds to the journal whose index is in the field that is this far from the end, and then answers.
func (e *Executor) logged(answer vm.Intrinsic, fromEnd int, method testcase.Member, logsArgument bool) vm.Intrinsic {
	params, _, _ := classfile.ParseDescriptor(method.Desc) // It has been read once already.
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		fields := m.Object(args[0].Bits).Data
		if journal := e.stubs[fields[len(fields)-fromEnd]].journal; journal.Bits != 0 {
			// The subject never reads the journal, so what is in it needs no terms.
			m.Concretely(func() {
				var entry vm.Value
				switch {
				case !logsArgument:
					entry.Bits = m.NewLiteral(vm.TextOf(method.Name))
				case len(params[0]) == 1:
					entry = m.Call(m.ValueOf(params[0][0]), vm.Value{Bits: args[1].Bits})
				default:
					entry.Bits = args[1].Bits
				}
				m.CallNamed("java/util/List", "add", "(Ljava/lang/Object;)Z", journal, entry)
			})
		}
		return answer(m, args)
	}
}
