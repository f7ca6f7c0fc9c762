package input

import "clew/internal/testcase"

// Test returns the statements that build the input and call its target.
func (in *Input) Test() testcase.Test {
	var s statements
	if setUp := in.Target.setUp; setUp != nil {
		s.add(setUp, testcase.Value{}, nil)
	}
	s.perform(in.root)
	return testcase.Test{Steps: s}
}

func (in *Input) String() string { return in.Test().String() }

type statements []testcase.Step

func (s *statements) add(a *Action, receiver testcase.Value, args []testcase.Value) testcase.Value {
	*s = append(*s, testcase.Step{Kind: a.kind, Member: a.member, Receiver: receiver, Args: args, Signature: a.signature, Role: a.role})
	return testcase.ResultOf(len(*s) - 1)
}

// bind gives an array a name, so that it can be used twice.
func (s *statements) bind(v testcase.Value) testcase.Value {
	if v.Kind != testcase.Array {
		return v
	}
	return s.add(&Action{kind: testcase.Let}, testcase.Value{}, []testcase.Value{v})
}

// perform adds the statements of a maker or a target, and returns its value.
func (s *statements) perform(n *node) testcase.Value {
	a := n.action
	if a.kind == testcase.Stub || a.kind == testcase.Mock {
		return s.stub(n)
	}
	args := make([]testcase.Value, len(n.kids))
	for i, kid := range n.kids {
		if kid.alias == 0 {
			args[i] = s.value(kid)
			continue
		}
		j := a.aliases[i][kid.alias-1]
		args[j] = s.bind(args[j])
		args[i] = args[j]
	}
	switch {
	case a.isSubtype() && len(args) == 0:
		return testcase.Value{}
	case a.isSubtype():
		return args[0]
	case a.receiver:
		return s.add(a, args[0], args[1:])
	}
	return s.construct(a, args)
}

func (s *statements) stub(n *node) testcase.Value {
	first := n.action.firstAnswer()
	args := s.values(n.kids[:first])
	var journal testcase.Value
	if n.action.journaled {
		if journal, args = args[first-1], args[:first-1]; journal.Kind == testcase.Null {
			journal = testcase.Value{}
		}
	}
	var answers []testcase.Answer
	for i, method := range n.action.abstract {
		answer := testcase.Answer{Name: method.Name, Desc: method.Desc, Heeded: n.action.heeds(method)}
		if isVoid(method.Desc) && !journal.IsZero() {
			answer.Journal, answer.LogsArgument = journal, n.action.logsArgument(method)
		}
		if first+i < len(n.kids) {
			for _, r := range n.kids[first+i].kids {
				answer.Replies = append(answer.Replies, testcase.Reply{Value: s.bind(s.value(r)), Throws: r.action.throws, Echoes: r.action.echoes})
			}
		}
		if answer.Replies != nil || !answer.Journal.IsZero() || n.action.overrides || answer.Heeded {
			answers = append(answers, answer)
		}
	}
	v := s.add(n.action, testcase.Value{}, args)
	(*s)[v.Step].Answers = answers
	return v
}

func (s *statements) values(nodes []*node) []testcase.Value {
	values := make([]testcase.Value, len(nodes))
	for i, n := range nodes {
		values[i] = s.value(n)
	}
	return values
}

func (s *statements) value(n *node) testcase.Value {
	v := testcase.Value{Type: n.typ.desc}
	switch {
	case n.null:
		v.Kind = testcase.Null
	case n.typ.kind == primitive:
		v.Kind, v.Bits = testcase.Primitive, n.bits
	case n.typ.kind == box:
		v.Kind, v.Bits = testcase.Boxed, n.bits
	case n.typ.kind == text:
		v.Kind, v.Text = testcase.String, make([]uint16, len(n.values))
		for i, c := range n.values {
			v.Text[i] = uint16(c)
		}
	case n.typ.kind == numbers:
		v.Kind, v.Elems = testcase.Array, make([]testcase.Value, len(n.values))
		for i, bits := range n.values {
			v.Elems[i] = testcase.Value{Kind: testcase.Primitive, Type: v.Type[1:], Bits: bits}
		}
	case n.typ.kind == elements:
		v.Kind, v.Elems = testcase.Array, s.values(n.kids)
	case n.action.enum:
		v.Kind, v.Text = testcase.Enum, testcase.Text(n.action.member.Name).Text
	default:
		v = s.perform(n)
		for _, call := range n.calls {
			s.add(call.action, v, s.values(call.kids))
		}
	}
	return v
}
