package input

import "clew/internal/testcase"

// Test returns the statements that build the input and call its target.
func (in *Input) Test() testcase.Test {
	var s statements
	action := in.root.action
	args := s.values(in.root.kids)
	if action.hasReceiver() {
		s.add(action, args[0], args[1:])
	} else {
		s.add(action, testcase.Value{}, args)
	}
	return testcase.Test{Steps: s}
}

func (in *Input) String() string { return in.Test().String() }

type statements []testcase.Step

func (s *statements) add(a *Action, receiver testcase.Value, args []testcase.Value) testcase.Value {
	*s = append(*s, testcase.Step{Kind: a.kind, Member: a.member, Receiver: receiver, Args: args})
	return testcase.ResultOf(len(*s) - 1)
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
		if args := s.values(n.kids); n.action.isSubtype() {
			v = args[0]
		} else {
			v = s.add(n.action, testcase.Value{}, args)
		}
		for _, call := range n.calls {
			s.add(call.action, v, s.values(call.kids))
		}
	}
	return v
}
