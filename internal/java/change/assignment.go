package change

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// split returns a method in parts: one for each statement that only assigns a field, and one for the rest.
// So an edit of one line of a constructor or a static initializer need not reach the readers of all its fields.
func (g *graph) split(m *method) (rest *method, assignments []*method) {
	whole := g.read(m)
	part := func() *method { return &method{class: m.class, key: m.key, files: m.files, body: &body{}} }
	rest = part()
	rest.parameters = whole.parameters
	for side, file := range m.files {
		if side == before && whole.edit == nil {
			continue
		}
		for _, statement := range statements(m.class.files[side], decode(file)) {
			p := rest
			if isAssignment(statement, parameterSlots(file)) {
				p = part()
				assignments = append(assignments, p)
			}
			g.scan(p, side, statement)
			if whole.edit != nil && overlaps([2][]Span{whole.edit.Old, whole.edit.New}[side], statement) {
				p.edit = whole.edit
			}
		}
	}
	return rest, assignments
}

func overlaps(spans []Span, instrs []classfile.Instr) bool {
	return slices.ContainsFunc(spans, func(s Span) bool { return s.From <= instrs[len(instrs)-1].PC && s.To > instrs[0].PC })
}

func isPut(op classfile.Opcode) bool {
	return op == classfile.OpPutfield || op == classfile.OpPutstatic
}

// statements cuts code after each instruction that jumps, or is there for its effect.
func statements(c *classfile.Class, instrs []classfile.Instr) (list [][]classfile.Instr) {
	start, unmade := 0, 0 // unmade counts the new objects whose constructors are yet to be called
	for i, in := range instrs {
		ends := isPut(in.Op) || in.Op.IsJump() || in.Op.IsReturn() || in.Op >= classfile.OpIstore && in.Op <= classfile.OpAstore ||
			slices.Contains([]classfile.Opcode{classfile.OpIinc, classfile.OpSwitch, classfile.OpPop, classfile.OpPop2, classfile.OpAthrow}, in.Op)
		switch {
		case in.Op == classfile.OpNew:
			unmade++
		case in.Op.IsInvoke():
			callee, _ := c.Pool.Member(int(in.A))
			if callee.Name == "<init>" && unmade > 0 {
				unmade--
			} else {
				ends = strings.HasSuffix(callee.Desc, ")V")
			}
		case in.Op >= classfile.OpIastore && in.Op <= classfile.OpSastore:
			// An array's initializer goes on.
			ends = i+1 == len(instrs) || instrs[i+1].Op != classfile.OpDup && !isPut(instrs[i+1].Op)
		}
		if ends || i+1 == len(instrs) {
			list, start = append(list, instrs[start:i+1]), i+1
		}
	}
	return list
}

// isAssignment reports whether a statement ends in a field, and shares no variable or value with another.
func isAssignment(statement []classfile.Instr, parameters int32) bool {
	last := len(statement) - 1
	if last == 0 || !isPut(statement[last].Op) || statement[last-1].Op >= classfile.OpDup && statement[last-1].Op <= classfile.OpSwap {
		return false
	}
	return !slices.ContainsFunc(statement, func(in classfile.Instr) bool { return in.Op == classfile.OpAload && in.A >= parameters })
}
