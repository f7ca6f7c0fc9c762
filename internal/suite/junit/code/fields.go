package code

import (
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// Fields spells the reads and writes of fields in a body.
type Fields struct{ *Body }

// Constant spells a step of the kind GetField. It declares a variable, unless later steps use the field and can as well name it.
func (f Fields) Constant(member testcase.Member, used bool) Expr {
	if member.Name == testcase.ClassLiteral {
		return f.classLiteral(member.Class)
	}
	field, ok := f.Scope.Field(javatype.ClassType(member.Class), member.Name)
	if !ok || !field.Flags.Has(classfile.Static) {
		f.Fail("the test cannot read %s.%s", classfile.JavaName(member.Class), member.Name)
		return Expr{}
	}
	f.Types.Uses.Declaration(field.Annotations)
	e := Expr{Text: f.Types.Class(member.Class) + "." + member.Name, Erased: field.Desc}
	if f.Typed && f.Scope.CanWrite(field.Type) {
		e.Generic = &field.Type
	}
	exact := e.Generic != nil || !f.Typed && field.Signature == "" && f.Scope.CanNameErased(field.Desc)
	// A variable keeps the value that the field had at this step, and has a type that we know.
	if used && exact && field.Flags.Has(classfile.Final) {
		return e
	}
	return f.Declare(e, "", e.Text)
}

func (f Fields) classLiteral(desc string) Expr {
	const class = "java/lang/Class"
	e := Expr{Text: f.Types.Raw(desc) + ".class", Erased: javatype.Descriptor(class)}
	if !f.Typed {
		return f.Cast(e, e.Erased)
	}
	if desc == "V" {
		desc = "Ljava/lang/Void;"
	}
	e.Generic = new(javatype.ClassType(class, javatype.Parse(javatype.Box(desc))))
	return e
}

// Read spells a field of an object, or a static one, for an assertion.
func (f Fields) Read(object Expr, member testcase.Member, seen Seen) Expr {
	field, ok := f.Scope.Field(javatype.ClassType(member.Class), member.Name)
	if !ok {
		f.Fail("the test cannot read the field %s", member.Name)
		return Expr{}
	}
	f.Types.Uses.Declaration(field.Annotations)
	if member.Static {
		return Expr{Text: f.Types.Class(member.Class) + "." + member.Name, Erased: field.Desc}
	}
	if found, _ := f.Scope.Field(f.MembersOf(object), member.Name); found.Field != field.Field {
		object = f.Cast(object, javatype.Descriptor(member.Class))
	}
	e := Expr{Text: object.Primary() + "." + member.Name, Erased: field.Desc}
	if element, _ := javatype.FieldType(field.Field).Element(); !element.IsVariable() || !f.Typed && classfile.IsIdentifier(object.Text) {
		return e
	}
	// javac gives the field the type that its owner's type arguments call for, and chooses among the assertions' overloads by that.
	field, _ = f.Scope.Field(f.MembersOf(object), member.Name)
	if desc := field.Type.Erasure(); f.Typed && !field.Raw && f.Scope.CanWrite(field.Type) && (seen.Null || f.Scope.ErasedSubtype(seen.Erased, desc)) {
		return Expr{Text: e.Text, Erased: desc, Generic: &field.Type}
	}
	return f.castText(e.Text, f.Scope.NearestNameable(e.Erased))
}

// Set adds the statement for a step of the kind SetField: an assignment if Java allows one, and otherwise reflection.
func (f Fields) Set(step testcase.Step) {
	member := step.Member
	field, ok := f.Scope.Field(javatype.ClassType(member.Class), member.Name)
	if field.Field == nil || len(step.Args) != 1 {
		f.Fail("the test cannot set %s.%s", classfile.JavaName(member.Class), member.Name)
		return
	}
	object, calls := f.Values.Exact(step.Receiver), Calls(f)
	found, inherited := f.Scope.Field(f.MembersOf(object), member.Name)
	direct := found.Field == field.Field && inherited && !calls.narrows(found.Setter(), step.Args)
	if !ok || field.Flags.Has(classfile.Final) || !direct && !f.Scope.CanName(field.Owner.Name) {
		f.setByReflection(object, field, step.Args[0])
		return
	}
	if !direct {
		object = f.Cast(object, javatype.Descriptor(field.Owner.Name))
		found, _ = f.Scope.Field(f.MembersOf(object), member.Name)
	}
	value := calls.Arguments(javatype.Target{Method: found.Setter()}, step.Args, Context{})
	f.Line(object.Primary() + "." + member.Name + " = " + value.Text + ";")
}

func (f Fields) setByReflection(object Expr, field javatype.Field, v testcase.Value) {
	value := f.Values.Operand(v, "", false)
	if v.Kind == testcase.Boxed {
		value = f.Values.Loose(v)
	}
	// javac would not notice a value of the wrong type, but the casts that it adds to typed code would.
	if f.Typed && field.Signature != "" {
		if found, _ := f.Scope.Field(f.MembersOf(object), field.Name); found.Field != field.Field || !f.Fits(value, found.Type) {
			f.Fail("the value of %s has other type arguments", field.Name)
		}
	}
	if f.springCanSet(object, field) {
		f.Line(f.Types.Class(springFields) + ".setField(" + object.Text + ", " + f.Values.Quote(field.Name) + ", " + value.Text + ");")
		return
	}
	f.Types.Uses.FieldSetter = true
	f.Throws = append(f.Throws, "java/lang/ReflectiveOperationException")
	f.Line("setField(" + object.Text + ", " + f.Values.Class(field.Owner.Name) + ", " + f.Values.Quote(field.Name) + ", " + value.Text + ");")
}

// springFields is Spring's class for setting fields by reflection.
const springFields = "org/springframework/test/util/ReflectionTestUtils"

// springCanSet reports whether the tests have Spring's helper, and it would find a field. It takes the nearest of that name.
func (f Fields) springCanSet(object Expr, field javatype.Field) bool {
	if !f.Idiomatic || !f.Scope.CanName(springFields) || f.Scope.Class("org/springframework/util/ReflectionUtils") == nil {
		return false
	}
	for _, name := range f.Scope.Ancestry(javatype.ClassOf(object.Erased)) {
		if class := f.Scope.Class(name); class != nil && class.Field(field.Name) != nil {
			return name == field.Owner.Name
		}
	}
	return false
}

// FieldSetter returns the declaration of the method with which tests set a field by reflection.
func FieldSetter(t *Types) string {
	object := t.Library(javatype.Object)
	header := "private static void setField(" + object + " target, " + t.Library("java/lang/Class") + "<?> owner, " +
		t.Library("java/lang/String") + " name, " + object + " value)" + Continuation + "throws " + t.Library("java/lang/ReflectiveOperationException")
	return syntax.Block(header, t.Library("java/lang/reflect/Field")+" field = owner.getDeclaredField(name);\n"+
		"field.setAccessible(true);\nfield.set(target, value);\n")
}
