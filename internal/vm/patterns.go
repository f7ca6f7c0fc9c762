package vm

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/testcase"
)

// linkPatternSwitch implements typeSwitch and enumSwitch: given a value and a
// place to resume, they return the first label that matches, or -1 for null.
func (m *Machine) linkPatternSwitch(site callSite) Intrinsic {
	if len(site.Params[0]) == 1 {
		m.Unsupported("a switch with primitive patterns")
	}
	return func(m *Machine, args []Value) Value {
		if m.IsNull(args[0]) {
			return Int(-1)
		}
		if m.config.Audit && m.IsConsole(args[0].Bits) {
			m.Doubt(ConsoleState)
		}
		i := m.Pin(args[1])
		for i < len(site.constants) && !m.matches(site, i, args[0]) {
			i++
		}
		return Int(i)
	}
}

func (m *Machine) matches(site callSite, i int, v Value) bool {
	label, o := site.constants[i], m.objects[v.Bits]
	var condition *term.Term
	var holds bool
	switch {
	case label.Kind == classfile.ConstClass:
		return o.Class.Extends(m.Class(label.Name))
	case label.Kind == classfile.ConstDynamic:
		// A qualified enum constant: EnumDesc.of(ClassDesc.of(class), name).
		_, parts := m.bootstrap(site.Class, label.Dynamic)
		_, class := m.bootstrap(site.Class, parts[1].Dynamic)
		enum := enumClass(o.Class)
		return enum != nil && enum.JavaName() == Text{Chars: class[1].Text}.String() && slices.Equal(m.enumName(v.Bits), parts[2].Text)
	case label.Kind == classfile.ConstString && site.Name == "enumSwitch":
		return slices.Equal(m.enumName(v.Bits), label.Text)
	case label.Kind == classfile.ConstString && m.IsString(o):
		condition, holds = m.EqualTexts(m.Text(v.Bits), Text{Chars: label.Text})
	case label.Kind == classfile.ConstInt:
		if box := testcase.Unbox(o.Class.Descriptor()); box != 0 && RegisterSort(box) == term.Int {
			n := m.Unbox(v)
			condition, holds = m.Terms.Eq(m.Lift(n, term.Int), m.Terms.Int(int32(label.Bits))), n.Bits == label.Bits
		}
	}
	if condition != nil {
		m.Decide(uint32(i), condition, holds)
	}
	return holds
}

// enumClass returns the enum that a constant's class is or extends, or nil.
func enumClass(c *Class) *Class {
	for ; c.Super != nil; c = c.Super {
		if c.Super.Name == "java/lang/Enum" {
			return c
		}
	}
	return nil
}

func (m *Machine) enumName(ref uint64) []uint16 {
	return m.Text(m.objects[ref].Data[m.Field(m.Class("java/lang/Enum"), "name", "").Slot]).Chars
}
