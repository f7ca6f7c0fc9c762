package execute

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// In an exact Space, each argument of a target is either complete or a sample. A complete argument ranges over all
// that any caller could pass. A sample stands only for itself, so the machine's audit doubts a proof that depends on
// its state. This file tells the machine which argument is which.

// buildSample is build with no decision but whether there is an object.
func (e *Executor) buildSample(n *input.Node, p input.Place) (v vm.Value) {
	m := e.Machine
	if m.Tracing() && !n.Type.NonNull && !e.Space.MustBeNull(n.Type, 0) {
		m.Decide(nullSite, m.Terms.Var(p.Var(input.NullPart), term.Bool), n.Null)
	}
	m.Concretely(func() { v.Bits = m.Unshared(e.build(n, p, 0).Bits) })
	return v
}

// buildComplete is build for an argument of a complete type. If the audit doubts how it was made, a caller may have
// objects that the Space lacks. The argument is then only a sample, which does no harm unless the target looks into it.
func (e *Executor) buildComplete(n *input.Node, p input.Place) vm.Value {
	m := e.Machine
	before := m.TakeDoubt()
	v := e.build(n, p, 0)
	reason := m.TakeDoubt()
	m.Doubt(before)
	if reason != "" && m.Thrown() != nil {
		m.Catch()
		v, e.result.improvised = vm.Value{Bits: m.Blank(m.Type(n.Type.Desc))}, reason
	}
	switch {
	case reason == "":
	case n.Type.Shape == input.Box || v.Bits == 0 || m.Object(v.Bits).IsPermanent():
		m.Doubt(reason) // The target could come by such an object in other ways too.
	default:
		m.Sample(v.Bits, reason)
	}
	return v
}

// Improvised says why the last run had a blank object for an argument, which no test could pass. It is usually empty.
func (e *Executor) Improvised() string { return e.result.improvised }

// audit tells the machine which arguments of the target are samples, and which of the others a caller could have
// shared with other code.
func (e *Executor) audit(in *input.Input, args []vm.Value) {
	m, t := e.Machine, in.Target
	params := t.Step.Params
	nested := slices.ContainsFunc(params, func(p *input.Type) bool { return p.Shape == input.ReferenceArray && strings.HasPrefix(p.Desc, "[[") })
	for i, p := range params {
		switch {
		case p.Shape == input.Primitive || args[i].Bits == 0 || t.Samples[i] != "":
		case p.Shape == input.ReferenceArray && !nested:
			m.Pass(args[i].Bits)
			for _, element := range m.Object(args[i].Bits).Data {
				m.Share(element)
			}
		case p.Shape == input.PrimitiveArray && !nested: // The Space has every way in which such arguments can be aliases.
			m.Pass(args[i].Bits)
		default:
			m.Share(args[i].Bits)
		}
	}
	for i, reason := range t.Samples {
		if reason == "" {
			continue
		}
		m.Sample(args[i].Bits, reason)
		if args[i].Bits == 0 && in.Root.Children[i].Step != nil {
			m.Doubt(reason) // A factory gave null, so there may be no run with an object.
		}
	}
	if t.Step.HasReceiver && t.Samples[0] != "" && !m.Selects(args[0].Bits, e.Method(t.Step)) {
		m.Doubt(t.Samples[0])
	}
}

// Construct calls the constructor that is a step's member. If that makes an argument for a proof, the machine is told
// that a caller could have shared the constructor's arguments, as it could the target's.
func (e *Executor) Construct(s *input.Step, args []vm.Value) vm.Value {
	m := e.Machine
	if !e.FixSamples || !m.Tracing() || e.result.Called {
		return m.Construct(e.Method(s), args...)
	}
	for i, p := range s.Params {
		if p.Shape != input.Primitive {
			m.Share(args[i].Bits)
		}
	}
	return m.ConstructArgument(e.Method(e.result.Input.Target.Step), e.Method(s), args...)
}

// doubtSetUp follows a set-up that threw. That shows that no caller has such an input only if every argument is complete.
func (e *Executor) doubtSetUp(t *input.Target) {
	for _, reason := range t.Samples {
		e.Machine.Doubt(reason)
	}
}
