package code

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// NeedsReflection reports whether a step calls an instance method that its class declares, and hides from the test.
// A container for dependency injection calls such methods.
func (c Calls) NeedsReflection(step testcase.Step) bool {
	owner := c.Scope.Class(step.Member.Class)
	if step.Kind != testcase.Call || step.Member.Static || owner == nil {
		return false
	}
	m := owner.Method(step.Member.Name, step.Member.Desc)
	return m != nil && !c.Scope.CanAccess(owner.Name, m.Flags)
}

// ByReflection adds the statement for such a step. The result is dropped.
func (c Calls) ByReflection(step testcase.Step) {
	member := step.Member
	params, _, err := classfile.ParseDescriptor(member.Desc)
	if err != nil || len(params) != len(step.Args) {
		c.Fail("the step %s is malformed", step)
		return
	}
	args := []string{c.Values.Exact(step.Receiver).Text, c.Values.Class(member.Class), c.Values.Quote(member.Name)}
	for i, desc := range params {
		switch {
		case c.Scope.CanNameErased(desc):
			args = append(args, c.Types.Raw(desc)+".class")
		case javatype.IsArray(desc):
			args = append(args, c.Types.Class("java/lang/Class")+".forName("+c.Values.Quote(strings.ReplaceAll(desc, "/", "."))+")")
		default:
			args = append(args, c.Values.Class(javatype.ClassOf(desc)))
		}
		args = append(args, c.Values.Operand(step.Args[i], "", false).Text)
	}
	c.Types.Uses.MethodCaller = true
	c.Throws = append(c.Throws, "java/lang/ReflectiveOperationException")
	c.Line("callMethod(" + strings.Join(args, ", ") + ");")
}

// MethodCaller returns the declaration of the method with which tests call another by reflection.
func MethodCaller(t *Types) string {
	object, class := t.Library(javatype.Object), t.Library("java/lang/Class")+"<?>"
	header := "private static void callMethod(" + object + " target, " + class + " owner, " + t.Library("java/lang/String") + " name, " +
		object + "... typesAndValues)" + Continuation + "throws " + t.Library("java/lang/ReflectiveOperationException")
	return syntax.Block(header, class+"[] types = new "+class+"[typesAndValues.length / 2];\n"+
		object+"[] values = new "+object+"[types.length];\n"+
		syntax.Block("for (int i = 0; i < types.length; i++)", "types[i] = ("+class+") typesAndValues[2 * i];\nvalues[i] = typesAndValues[2 * i + 1];\n")+
		t.Library("java/lang/reflect/Method")+" method = owner.getDeclaredMethod(name, types);\n"+
		"method.setAccessible(true);\nmethod.invoke(target, values);\n")
}
