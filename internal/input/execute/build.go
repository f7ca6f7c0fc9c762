package execute

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/document"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// arguments builds a step's arguments on the stack, after the receiver if one is given. It fails if that throws.
func (e *Executor) arguments(n *input.Node, p input.Place, depth int, receiver ...vm.Value) (args []vm.Value, ok bool) {
	mark := len(e.stack)
	e.stack = append(e.stack, receiver...)
	forProof := e.FixSamples && p == input.RootPlace
	for i, child := range n.Children {
		at, aliases := p.Argument(n.Step, i), n.Step.AliasesOf(i)
		isSample := forProof && e.result.Input.Target.Samples[i] != ""
		if !isSample {
			e.decideAmong(at.Var(input.AliasPart), child.Alias, len(aliases)+1, aliasSite)
		}
		var v vm.Value
		switch {
		case isSample:
			v = e.buildSample(child, at)
		case child.IsReference():
			v = e.referent(child, at, depth)
		case child.IsAlias():
			v = e.stack[mark+aliases[child.Alias-1]]
		case forProof:
			v = e.buildComplete(child, at)
		default:
			v = e.build(child, at, depth)
		}
		if e.Machine.Thrown() != nil {
			return nil, false
		}
		e.stack = append(e.stack, v)
	}
	return e.stack[mark:], true
}

// referent returns the object that a reference stands for. The solver cannot change the reference.
func (e *Executor) referent(n *input.Node, p input.Place, depth int) vm.Value {
	e.result.Partial = true
	v, ok := e.labelled.Find(n)
	if !ok {
		e.Machine.Concretely(func() { v = e.build(n.Original, p, depth) })
	}
	return v
}

// build makes a value on the machine. It may leave an exception pending.
func (e *Executor) build(n *input.Node, p input.Place, depth int) vm.Value {
	m, t := e.Machine, n.Type
	if n.Null && e.Space.MustBeNull(t, depth) {
		return vm.Value{}
	}
	var v vm.Value
	if m.Tracing() && e.Space.IsFixed(n) {
		e.result.Partial = true
		m.Concretely(func() { v = e.build(n, p, depth) })
		return v
	}
	if e.Space.ReadsXML && n.HoldsText() && slices.Contains(n.Values, '!') && document.NamesExternalEntity(n.AsText()) {
		m.Cut("XML that names an external entity")
	}
	if t.Shape != input.Primitive && m.Tracing() && !t.NonNull {
		v.Term = m.Terms.Var(p.Var(input.NullPart), term.Bool)
		if runsCode(t) {
			m.Decide(nullSite, v.Term, n.Null)
			v.Term = nil
		}
	}
	if n.Null {
		return v
	}
	switch t.Shape {
	case input.Primitive:
		v = e.scalar(n, p)
	case input.Box:
		v = m.Call(m.ValueOf(t.Primitive), e.scalar(n, p))
	case input.String:
		v.Bits = e.text(n, p)
	case input.PrimitiveArray:
		v.Bits = m.NewArray(e.arrayClass(t), vm.Int(len(n.Values)))
		copy(m.Object(v.Bits).Data, n.Values)
		m.Bind(m.Object(v.Bits), e.lengthTerm(n, p), e.elementTerms(n, p))
	case input.ReferenceArray:
		v.Bits = e.array(n, p, depth)
	case input.Replies:
		v = e.replies(n, p, depth)
	case input.Object:
		v = e.object(n, p, depth)
	}
	return v
}

// runsCode reports whether Java code runs to make a value of a type. Whether such a value is null, and how many of
// them an array has, is then decided at once. For other values that waits until the subject looks.
func runsCode(t *input.Type) bool {
	return t.Shape == input.Box || t.Shape == input.Object || t.Shape == input.ReferenceArray && runsCode(t.Element)
}

func (e *Executor) text(n *input.Node, p input.Place) uint64 {
	e.chars = e.chars[:0]
	for _, c := range n.Values {
		e.chars = append(e.chars, uint16(c))
	}
	text := vm.Text{Chars: e.chars}
	if n.Type.Words == nil {
		text.Terms, text.Length = e.elementTerms(n, p), e.lengthTerm(n, p)
	}
	return e.Machine.NewLiteral(text)
}

func (e *Executor) array(n *input.Node, p input.Place, depth int) uint64 {
	m := e.Machine
	ref := m.NewArray(e.arrayClass(n.Type), vm.Int(len(n.Children)))
	array := m.Object(ref)
	if runsCode(n.Type.Element) {
		for i := 0; m.Thrown() == nil && e.hasPart(p, i, len(n.Children), e.Space.MaxSolvedLength(n.Type)); i++ {
			m.Set(array, i, e.build(n.Children[i], p.At(i), depth))
		}
		return ref
	}
	m.Bind(array, e.lengthTerm(n, p), nil)
	for i, child := range n.Children {
		m.Set(array, i, e.build(child, p.At(i), depth))
	}
	return ref
}

func (e *Executor) arrayClass(t *input.Type) *vm.Class {
	class := e.arrays[t]
	if class == nil {
		class = e.Machine.Class(t.Desc)
		e.arrays[t] = class
	}
	return class
}

// object makes an object with its generator, and then makes the calls that set it up.
func (e *Executor) object(n *input.Node, p input.Place, depth int) vm.Value {
	m, t := e.Machine, n.Type
	if m.Tracing() {
		generators := e.Space.GeneratorsAt(t, depth)
		e.decideAmong(p.Var(input.ChoicePart), slices.Index(generators, n.Step), len(generators), uint32(t.Generators[0].ID)<<12|generatorSite)
		e.result.Partial = e.result.Partial || len(t.Modifiers) > 0 && !t.IsContainer && !t.SetsFields
	}
	stats, varied := &e.stats[n.Step.ID], m.HasVaried()
	// It counts as failed until it is complete, since the run may be stopped.
	stats.Builds++
	stats.FailedBuilds++
	v, calls := e.call(n, p, depth), p.At(input.CallsPart)
	if e.Space.Realistic && n.Step.HasProduct && m.Thrown() == nil && m.IsNull(v) {
		// A factory that gives null has made no object, so the set-up fails as if it had thrown.
		m.Throw("java/lang/NullPointerException", "")
	}
	e.labelled.Note(n, v)
	for i := 0; m.Thrown() == nil; i++ {
		if t.IsContainer {
			e.hasPart(calls, i, len(n.Calls), e.Space.MaxCallsOn(t))
		}
		if i == len(n.Calls) {
			break
		}
		e.call(n.Calls[i], calls.At(i), depth, v)
		if e.Space.Realistic && m.Thrown() == nil {
			e.stats[n.Calls[i].Step.ID].returned(n.Calls[:i+1], depth)
		}
	}
	if m.Thrown() == nil && m.HasVaried() == varied {
		stats.built(n, depth)
	}
	return v
}

// call builds the arguments of a generator or, if a receiver is given, of a modifier. Then it takes the step.
func (e *Executor) call(n *input.Node, p input.Place, depth int, receiver ...vm.Value) (v vm.Value) {
	mark := len(e.stack)
	args, ok := e.arguments(n, p, n.Step.ArgumentDepth(depth), receiver...)
	if ok {
		first := len(e.result.Products)
		v = e.performCounted(n.Step, args, len(receiver) > 0)
		if products := e.result.Products; first < len(products) {
			products[first].Type = n.Type
		}
	}
	e.stack = e.stack[:mark]
	return v
}
