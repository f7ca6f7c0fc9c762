// Package boilerplate recognizes the methods that hold no logic of their author's, and so deserve no tests of their own.
package boilerplate

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

// A Kind is a kind of boilerplate.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	// Getter returns a field.
	Getter
	// Setter stores its argument in a field, and may return its receiver.
	Setter
	// Generated is any other method that a tool such as Lombok has written.
	Generated
)

// Of classifies a method of a class.
func Of(class *classfile.Class, m *classfile.Method) Kind {
	const longestAccessor = 7
	if m.Code == nil || m.Name == "<init>" {
		return None
	}
	if len(m.Code.Bytes) <= longestAccessor && !m.Flags.Has(classfile.Static) {
		instrs, _ := m.Code.Decode() // Code that cannot be read is no accessor.
		params, _, _ := classfile.ParseDescriptor(m.Desc)
		switch {
		case len(params) == 0 && len(instrs) == 3 && instrs[1].Op == classfile.OpGetfield:
			return Getter
		case len(params) == 1 && len(instrs) >= 4 && instrs[1].A == 1 && isLoad(instrs[1].Op) && instrs[2].Op == classfile.OpPutfield &&
			(instrs[3].Op == classfile.OpReturn || instrs[3].Op == classfile.OpAload && instrs[3].A == 0):
			return Setter
		}
	}
	if cover.IsMarkedGenerated(m.Annotations) || isUnmarkedLombok(class, m) {
		return Generated
	}
	return None
}

func isLoad(op classfile.Opcode) bool { return op >= classfile.OpIload && op <= classfile.OpAload }

// isUnmarkedLombok knows the methods of @Data and @EqualsAndHashCode where Lombok has not annotated them, as it does not
// before 1.18.34. It gives them all the line of the class's annotation, and so the same line as canEqual.
func isUnmarkedLombok(class *classfile.Class, m *classfile.Method) bool {
	canEqual := class.Method("canEqual", "(Ljava/lang/Object;)Z")
	if canEqual == nil || canEqual.Code == nil || !slices.Contains([]string{"equals", "hashCode", "toString", "canEqual"}, m.Name) {
		return false
	}
	line, equals := canEqual.Code.LineAt(0), class.Method("equals", canEqual.Desc)
	isOnLine := func(m *classfile.Method) bool {
		return m != nil && m.Code != nil && m.Code.LineAt(0) == line && m.Code.LineAt(len(m.Code.Bytes)-1) == line
	}
	return line > 0 && isOnLine(equals) && isOnLine(m)
}
