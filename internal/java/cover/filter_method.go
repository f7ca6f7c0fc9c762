package cover

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// methodFilters recognize the methods that are not counted at all.
var methodFilters = []func(*body) bool{
	isSynthetic,
	isMarkedGenerated,
	isEnumBoilerplate,
	isPrivateEmptyConstructor,
	isRecordBoilerplate,
}

func isSynthetic(b *body) bool {
	// The body of a lambda is the user's code. The second name is scalac's.
	isLambda := strings.HasPrefix(b.method.Name, "lambda$") || strings.HasPrefix(b.method.Name, "$anonfun$")
	return b.class.Flags.Has(classfile.Synthetic) || b.method.Flags.Has(classfile.Bridge) || b.method.Flags.Has(classfile.Synthetic) && !isLambda
}

func isMarkedGenerated(b *body) bool {
	return IsMarkedGenerated(b.class.Annotations) || IsMarkedGenerated(b.method.Annotations)
}

// IsMarkedGenerated reports whether one of some annotations says that a tool wrote the code.
func IsMarkedGenerated(annotations []string) bool {
	return slices.ContainsFunc(annotations, func(annotation string) bool {
		return strings.Contains(annotation[strings.LastIndexAny(annotation, "/$")+1:], "Generated")
	})
}

func (b *body) matchThis() *match { return b.matchAt(0).with(classfile.OpAload, 0) }

func isEnumBoilerplate(b *body) bool {
	if b.class.Super != "java/lang/Enum" {
		return false
	}
	switch self := "L" + b.class.Name + ";"; b.method.Name + b.method.Desc {
	case "values()[" + self, "valueOf(Ljava/lang/String;)" + self:
		return true
	case "<init>(Ljava/lang/String;I)V":
		return b.matchThis().ops(classfile.OpAload, classfile.OpIload).construct(b.class.Super, b.method.Desc).
			ops(classfile.OpReturn).ok
	}
	return false
}

func isPrivateEmptyConstructor(b *body) bool {
	return b.method.Flags.Has(classfile.Private) && b.method.Name == "<init>" && b.method.Desc == "()V" &&
		b.matchThis().construct(b.class.Super, "()V").ops(classfile.OpReturn).ok
}

// IsRecordBoilerplate reports whether a method is an accessor, equals, hashCode or toString that javac wrote for a record.
func IsRecordBoilerplate(class *classfile.Class, method *classfile.Method) bool {
	if !class.IsRecord {
		return false
	}
	b, err := newBody(class, method)
	return err == nil && isRecordBoilerplate(b)
}

func isRecordBoilerplate(b *body) bool {
	if b.class.Super != "java/lang/Record" {
		return false
	}
	m := b.matchThis()
	switch b.method.Name + b.method.Desc {
	case "equals(Ljava/lang/Object;)Z":
		m.ops(classfile.OpAload).objectMethod()
	case "toString()Ljava/lang/String;", "hashCode()I":
		m.objectMethod()
	default:
		field := m.takeMember(classfile.OpGetfield)
		m.require(field.Name == b.method.Name && strings.HasPrefix(b.method.Desc, "()"))
	}
	return m.take().Op.IsReturn()
}

// objectMethod matches the call site to which a record leaves equals, hashCode or toString.
func (m *match) objectMethod() {
	in := m.take()
	site, err := m.class.Pool.Dynamic(int(in.A))
	m.require(in.Op == classfile.OpInvokedynamic && err == nil && site.Bootstrap < len(m.class.Bootstraps))
	if m.ok {
		bootstrap := m.class.Bootstraps[site.Bootstrap].Method.Member
		m.require(site.Name == m.method.Name && bootstrap.Class == "java/lang/runtime/ObjectMethods")
	}
}
