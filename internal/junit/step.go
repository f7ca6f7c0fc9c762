package junit

import (
	"slices"

	"clew/internal/classfile"
	"clew/internal/testcase"
)

// A call is the expression for a New or Call step.
type call struct {
	expr
	target callee
	// operands holds an expression for each of the step's arguments.
	operands []expr
}

// arrange prints a step before the last, and returns the expression for its result.
func (m *method) arrange(step testcase.Step, later []testcase.Step) expr {
	name, used := m.firstUse(len(m.results), later)
	switch {
	case step.Kind == testcase.New || step.Kind == testcase.Call:
		c := m.call(step, nil)
		m.throws = append(m.throws, c.target.throws...)
		if !used || c.typ == "V" {
			m.line(c.text + ";")
			return expr{}
		}
		if !isArray(c.typ) && !isPrimitive(c.typ) {
			name = ""
		}
		return m.declare(m.widen(c.typ), name, c.text)
	case step.Kind == testcase.GetField:
		return m.getField(step.Member, used)
	case step.Kind == testcase.SetField:
		m.setField(step)
	case step.Kind == testcase.Let && len(step.Args) == 1:
		v := step.Args[0]
		if v.Kind == testcase.Result {
			return m.value(v)
		}
		if v.Kind == testcase.String {
			v.Type = testcase.StringType
		}
		return m.declare(m.widen(v.Type), name, m.initializer(v))
	default:
		m.fail("the step %s is malformed", step)
	}
	return expr{}
}

// firstUse reports whether later steps use a result, and the name of the first parameter that it is passed for.
func (m *method) firstUse(result int, later []testcase.Step) (name string, used bool) {
	var mentions func(testcase.Value) bool
	mentions = func(v testcase.Value) bool {
		return v.Kind == testcase.Result && v.Step == result || slices.ContainsFunc(v.Elems, mentions)
	}
	for _, step := range later {
		i := slices.IndexFunc(step.Args, mentions)
		if i >= 0 && step.Args[i].Kind == testcase.Result {
			target, _, _ := m.resolve(step.Member.Class, step.Member)
			if i -= len(step.Args) - len(target.params); i >= 0 {
				name = target.paramName(i)
			}
			return name, true
		}
		used = used || i >= 0 || mentions(step.Receiver)
	}
	return "", used
}

func (m *method) call(step testcase.Step, after []testcase.Value) call {
	if step.Kind == testcase.New {
		return m.construct(step, after)
	}
	member := step.Member
	class, qualifier := member.Class, ""
	if member.Static {
		qualifier = m.className(class)
	} else {
		receiver := m.receiver(step)
		class, qualifier = classOf(receiver.typ), receiver.primary()
	}
	target, rivals, ok := m.resolve(class, member)
	if !ok || !isIdentifier(member.Name) {
		m.fail("the test cannot call %s.%s", classfile.JavaName(member.Class), member.Name)
		return call{}
	}
	list, operands := m.arguments(target, rivals, step.Args, after)
	return call{expr{text: qualifier + "." + member.Name + "(" + list + ")", typ: target.result}, target, operands}
}

// receiver returns the object to call, with a static type on which the call compiles.
func (m *method) receiver(step testcase.Step) expr {
	receiver := m.value(step.Receiver)
	named := typeOf(step.Member.Class)
	target, _, ok := m.resolve(classOf(receiver.typ), step.Member)
	// On a supertype, a method of the same name is the same method only if it can be overridden.
	if !ok || receiver.typ == nullType || !m.subtype(receiver.typ, named) && !target.flags.Has(classfile.Public) {
		target, _, ok = m.resolve(step.Member.Class, step.Member)
		if ok && m.needsRawOwner(target, step.Args) {
			named = typeOf(target.owner.Name)
		}
		return m.cast(receiver, named)
	}
	if m.needsRawOwner(target, step.Args) {
		return m.cast(receiver, typeOf(target.owner.Name))
	}
	return receiver
}

// needsRawOwner reports whether the receiver's class narrows a parameter too far for an argument that was chosen by its
// erasure, as a class that extends Box<Integer> does put(T) for a String.
func (m *method) needsRawOwner(target callee, args []testcase.Value) bool {
	for i, v := range args[:min(len(args), len(target.erased))] {
		if target.erased[i] != target.declared[i] && !m.subtype(boxOf(m.value(v).typ), target.erased[i]) {
			return true
		}
	}
	return target.overridden
}

func (m *method) construct(step testcase.Step, after []testcase.Value) call {
	member := testcase.Member{Class: step.Member.Class, Name: "<init>", Desc: step.Member.Desc}
	target, rivals, ok := m.resolve(member.Class, member)
	if !ok || target.owner.Flags.Has(classfile.Abstract) || !m.nameable(typeOf(member.Class)) {
		m.fail("the test cannot construct %s", classfile.JavaName(member.Class))
		return call{}
	}
	args, prefix := step.Args, ""
	var outer []expr
	if class := outerOf(target.owner); class == "" {
		prefix = "new " + m.typeName(typeOf(member.Class))
	} else {
		if len(args) == 0 || args[0].Kind == testcase.Null {
			m.fail("%s needs an enclosing instance", classfile.JavaName(member.Class))
			return call{}
		}
		instance := m.value(args[0])
		// A subclass may hide the inner class, or give type arguments to only half of its name.
		if instance.typ != typeOf(class) {
			instance = m.cast(instance, typeOf(class))
		}
		m.noteRaw(member.Class)
		prefix = instance.primary() + ".new " + m.simpleName(member.Class)
		outer, args, after = []expr{instance}, args[1:], after[min(1, len(after)):]
	}
	list, operands := m.arguments(target, rivals, args, after)
	return call{expr{text: prefix + "(" + list + ")", typ: typeOf(member.Class)}, target, append(outer, operands...)}
}

func (m *method) getField(member testcase.Member, used bool) expr {
	field, _, ok := m.field(member.Class, member.Name)
	if !ok || !field.Flags.Has(classfile.Static) {
		m.fail("the test cannot read %s.%s", classfile.JavaName(member.Class), member.Name)
		return expr{}
	}
	text := m.className(member.Class) + "." + member.Name
	// A variable keeps the value that the field had at this step, and erases its type.
	if used && field.Flags.Has(classfile.Final) && field.Signature == "" && m.nameable(field.Desc) {
		return expr{text: text, typ: field.Desc}
	}
	return m.declare(m.widen(field.Desc), "", text)
}

func (m *method) setField(step testcase.Step) {
	member := step.Member
	field, target, ok := m.field(member.Class, member.Name)
	if !ok || field.Flags.Has(classfile.Final) {
		m.fail("the test cannot set %s.%s", classfile.JavaName(member.Class), member.Name)
		return
	}
	receiver := m.value(step.Receiver)
	if seen, view, _ := m.field(classOf(receiver.typ), member.Name); seen == field && !m.needsRawOwner(view, step.Args) {
		target = view
	} else {
		receiver = m.cast(receiver, typeOf(target.owner.Name))
		_, target, _ = m.field(target.owner.Name, member.Name)
	}
	value, _ := m.arguments(target, nil, step.Args, nil)
	m.line(receiver.primary() + "." + member.Name + " = " + value + ";")
}
