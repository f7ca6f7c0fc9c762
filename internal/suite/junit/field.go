package junit

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

func (m *method) getField(member testcase.Member, used bool) expr {
	if member.Name == testcase.ClassLiteral {
		return m.classLiteral(member.Class)
	}
	field, view, ok := m.field(classType(member.Class), member.Name)
	if !ok || !field.Flags.Has(classfile.Static) {
		m.fail("the test cannot read %s.%s", classfile.JavaName(member.Class), member.Name)
		return expr{}
	}
	m.uses.declaration(field.Annotations)
	e := expr{text: m.className(member.Class) + "." + member.Name, typ: field.Desc}
	exact := field.Signature == "" && m.nameable(field.Desc)
	if m.typed {
		if exact = m.denotable(view.returns); exact {
			e.full = &view.returns
		}
	}
	// A variable keeps the value that the field had at this step, and has a type that we know.
	if used && exact && field.Flags.Has(classfile.Final) {
		return e
	}
	return m.declare(e, "", e.text)
}

func (m *method) classLiteral(typ string) expr {
	element := strings.TrimLeft(typ, "[")
	e := expr{text: classfile.TypeName(typ) + ".class", typ: "Ljava/lang/Class;"}
	if !isPrimitive(element) {
		e.text = m.className(classOf(element)) + strings.Repeat("[]", len(typ)-len(element)) + ".class"
	}
	if !m.typed {
		return m.cast(e, e.typ)
	}
	if typ == "V" {
		typ = "Ljava/lang/Void;"
	}
	full := classType(classOf(e.typ), plain(boxOf(typ)))
	e.full = &full
	return e
}

func (m *method) setField(step testcase.Step) {
	member := step.Member
	field, target, ok := m.field(classType(member.Class), member.Name)
	if field == nil || len(step.Args) != 1 {
		m.fail("the test cannot set %s.%s", classfile.JavaName(member.Class), member.Name)
		return
	}
	receiver, owner := m.value(step.Receiver), target.owner.Name
	seen, view, _ := m.field(m.viewType(receiver), member.Name)
	direct := seen == field && !m.needsRawOwner(view, step.Args)
	if !ok || field.Flags.Has(classfile.Final) || !direct && !m.nameable(typeOf(owner)) {
		m.setByReflection(receiver, owner, field, step.Args[0])
		return
	}
	if !direct {
		receiver = m.cast(receiver, typeOf(owner))
		_, view, _ = m.field(m.viewType(receiver), member.Name)
	}
	value := m.invoke(view, nil, step.Args, nil, generic{})
	m.line(receiver.primary() + "." + member.Name + " = " + value.text + ";")
}

func (m *method) setByReflection(receiver expr, owner string, field *classfile.Field, v testcase.Value) {
	value := m.operand(v, "", false)
	if v.Kind == testcase.Boxed {
		value = m.loosely(v)
	}
	// javac would not notice a value of the wrong type, but the casts that it adds to typed code would.
	if m.typed && field.Signature != "" {
		seen, view, _ := m.field(m.viewType(receiver), field.Name)
		if seen != field || !m.fits(m.fullType(expr{typ: boxOf(value.typ), full: value.full}), view.returns) {
			m.fail("the value of %s has other type arguments", field.Name)
		}
	}
	class := m.classObject(owner)
	m.uses.reflection = true
	m.throws = append(m.throws, "java/lang/ReflectiveOperationException")
	m.line("setField(" + receiver.text + ", " + class + ", " + m.value(testcase.Text(field.Name)).text + ", " + value.text + ");")
}

// classObject prints an expression for the java.lang.Class, even of a class that the test cannot name.
func (m *method) classObject(class string) string {
	if m.nameable(typeOf(class)) {
		return m.className(class) + ".class"
	}
	return m.className("java/lang/Class") + ".forName(" + m.value(testcase.Text(classfile.JavaName(class))).text + ")"
}

// fieldSetter prints the method that setByReflection calls.
func fieldSetter(name func(class string) string) string {
	object := name("java/lang/Object")
	header := "private static void setField(" + object + " target, " + name("java/lang/Class") + "<?> owner, " +
		name("java/lang/String") + " name, " + object + " value)\n" + indent + indent + "throws " + name("java/lang/ReflectiveOperationException")
	return block(header, name("java/lang/reflect/Field")+" field = owner.getDeclaredField(name);\n"+
		"field.setAccessible(true);\nfield.set(target, value);\n")
}
