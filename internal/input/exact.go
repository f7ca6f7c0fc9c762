package input

import (
	"math/bits"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Space for a proof ([Options.Exact]) differs in two ways. A string or an array may have any
// length: its variable has no bound, and an input has terms for as many elements as it needs.
// And the executor tells the machine which objects do not stand for all of their type.
//
// A type is complete if its values in the Space are all that any caller can pass: a primitive, a
// box, a String, an enum, a final and immutable class with no constructor hidden, or an array of those.

// lengthLimit is the greatest length that a model may ask for.
func (s *Space) lengthLimit(t *Type) int {
	switch {
	case !s.options.Exact || t.kind == replies:
		return s.maxLength(t)
	case t.kind == text:
		return vm.MaxLength / 2
	}
	return vm.MaxLength
}

// span is how many elements get terms.
func (s *Space) span(n *node) int {
	if span := s.maxLength(n.typ); !s.options.Exact || len(n.values) < span {
		return span
	}
	return 1 << bits.Len(uint(len(n.values)))
}

// isComplete reports whether a type, chosen for a declared one, gives every value of that. Nothing deeper may be an array.
func (c *catalog) isComplete(t *Type, declared string, depth int) bool {
	switch {
	case t.desc != declared || t.isConfined():
		return false
	case t.kind <= text:
		return true
	case t.kind == numbers:
		return depth == 0
	case t.kind == elements:
		return depth == 0 && c.isComplete(t.element, declared[1:], 0)
	}
	class, err := c.space.options.Actual(t.class())
	if err != nil || depth >= c.space.options.MaxNesting {
		return false
	}
	made := func(name, desc string) *Action {
		i := slices.IndexFunc(t.makers, func(a *Action) bool {
			return a.member.Class == class.Name && a.member.Name == name && a.member.Desc == desc
		})
		if i < 0 {
			return nil
		}
		return t.makers[i]
	}
	if class.Flags.Has(classfile.Enum) {
		return !slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool { return f.Flags.Has(classfile.Enum) && made(f.Name, f.Desc) == nil })
	}
	if !class.Flags.Has(classfile.Final) || class.Super != objectClass && !class.IsRecord || len(t.mutators) > 0 {
		return false
	}
	for _, f := range class.Fields {
		if !f.Flags.Has(classfile.Static) && (!f.Flags.Has(classfile.Final) || !c.isImmutable(f.Desc, t, depth)) {
			return false
		}
	}
	if class.Method("finalize", "()V") != nil {
		return false // It could hand on an object whose constructor has thrown.
	}
	return !slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		return m.Name == "<init>" && (made(m.Name, m.Desc) == nil || !c.takesComplete(made(m.Name, m.Desc), depth+1))
	})
}

// isImmutable reports whether a field of an owner holds a value that nothing changes.
func (c *catalog) isImmutable(desc string, owner *Type, depth int) bool {
	if len(desc) == 1 || desc == testcase.StringType || testcase.Unbox(desc) != 0 {
		return true
	}
	return slices.ContainsFunc(owner.makers, func(a *Action) bool {
		return slices.ContainsFunc(a.params, func(p *Type) bool { return c.isComplete(p, desc, depth+1) })
	})
}

func (c *catalog) takesComplete(a *Action, depth int) bool {
	for i, desc := range a.declaredParams() {
		if !c.isComplete(a.params[i], desc, depth) {
			return false
		}
	}
	return true
}

// declaredParams gives the descriptor of each of params, as the class file has it.
func (a *Action) declaredParams() []string {
	declared, _, _ := classfile.ParseDescriptor(a.member.Desc) // It has been read once already.
	if a.receiver {
		declared = append([]string{a.params[0].desc}, declared...)
	}
	// A generic signature leaves out the parameters that the compiler adds.
	return declared[max(0, len(declared)-len(a.params)):]
}

// markSamples works out which arguments of a target are only samples of their types.
func (c *catalog) markSamples(t *Target) {
	t.samples = make([]string, len(t.action.params))
	for i, desc := range t.action.declaredParams() {
		p := t.action.params[i]
		if c.isComplete(p, desc, 0) {
			continue
		}
		name := classfile.TypeName(desc)
		if t.samples[i] = "the states of " + name; c.load(p.class()) == nil || !c.load(p.class()).Flags.Has(classfile.Final) || p.desc != desc {
			t.samples[i] = "the states and subtypes of " + name
		}
		for p.kind == elements {
			p = p.element
		}
		if p.kind == object && len(p.makers) == 0 {
			t.Omits = "a " + name + " that Clew cannot make"
		}
	}
}

// HasSamples reports whether an argument of the target, in an exact Space, does not stand for all of its type.
func (t *Target) HasSamples() bool { return strings.Join(t.samples, "") != "" }

// buildSample is build with no decision but whether there is an object.
func (e *Executor) buildSample(n *node, p place) (v vm.Value) {
	m := e.Machine
	if m.Tracing() && !n.typ.required && !e.space.mustBeNull(n.typ, 0) {
		m.Decide(3, m.Terms.Var(p.id(nullPart), term.Bool), n.null)
	}
	m.Concretely(func() { v = e.build(n, p, 0) })
	return v
}

// buildComplete is build for an argument of a complete type. If the audit doubts how it was made, a caller may have
// objects that the Space lacks. The argument is then only a sample, which does no harm unless the target looks into it.
func (e *Executor) buildComplete(n *node, p place) vm.Value {
	m := e.Machine
	before := m.TakeDoubt()
	v := e.build(n, p, 0)
	reason := m.TakeDoubt()
	m.Doubt(before)
	if reason != "" && m.Thrown() != nil {
		m.Catch()
		v, e.result.improvised = vm.Value{Bits: m.Blank(m.Type(n.typ.desc))}, reason
	}
	switch {
	case reason == "":
	case n.typ.kind == box || v.Bits == 0 || m.Object(v.Bits).IsPermanent():
		m.Doubt(reason) // The target could come by such an object in other ways too.
	default:
		m.Sample(v.Bits, reason)
	}
	return v
}

// Improvised says why the last run had a blank object for an argument, which no test could pass. It is usually empty.
func (e *Executor) Improvised() string { return e.result.improvised }

// audit tells the machine what the arguments of a call stand for.
func (e *Executor) audit(in *Input, args []vm.Value) {
	m, t := e.Machine, in.Target
	params := t.action.params
	nested := slices.ContainsFunc(params, func(p *Type) bool { return p.kind == elements && strings.HasPrefix(p.desc, "[[") })
	for i, p := range params {
		switch {
		case p.kind == primitive || args[i].Bits == 0 || t.samples[i] != "":
		case p.kind == elements && !nested:
			m.Pass(args[i].Bits)
			for _, element := range m.Object(args[i].Bits).Data {
				m.Share(element)
			}
		case p.kind == numbers && !nested: // Arrays that are all arguments get every aliasing.
			m.Pass(args[i].Bits)
		default:
			m.Share(args[i].Bits)
		}
	}
	for i, reason := range t.samples {
		if reason == "" {
			continue
		}
		if m.Sample(args[i].Bits, reason); args[i].Bits == 0 && in.root.kids[i].action != nil {
			m.Doubt(reason) // A factory gave null, so there may be no run with an object.
		}
	}
	if t.action.receiver && t.samples[0] != "" && !m.Selects(args[0].Bits, e.method(t.action)) {
		m.Doubt(t.samples[0])
	}
}

// constructArgument calls a constructor for a proof, whose arguments a caller could have shared as it could the target's.
func (e *Executor) constructArgument(a *Action, args []vm.Value) vm.Value {
	for i, p := range a.params[:len(args)] {
		if p.kind != primitive {
			e.Machine.Share(args[i].Bits)
		}
	}
	return e.Machine.ConstructArgument(e.method(e.result.Input.Target.action), e.method(a), args...)
}

// doubtSetUp follows a set-up that threw. Only the constructors of a complete type show by that that there is no such input.
func (e *Executor) doubtSetUp(t *Target) {
	for _, reason := range t.samples {
		e.Machine.Doubt(reason)
	}
}
