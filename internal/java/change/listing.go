package change

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A listing is a method's code, spelled so that two versions can be compared.
type listing struct {
	code   *classfile.Code
	instrs []classfile.Instr
	// words has each instruction without its local variable and its targets, which an edit elsewhere shifts.
	words []string
	// targets has where each instruction may go: by a jump, and then by an exception.
	targets [][]int
}

// decode returns nothing for a method without code, or with damaged code.
func decode(m *classfile.Method) []classfile.Instr {
	if m == nil || m.Code == nil {
		return nil
	}
	instrs, _ := m.Code.Decode()
	return instrs
}

func (v *version) list(c *classfile.Class, m *classfile.Method) listing {
	instrs := decode(m)
	if len(instrs) == 0 {
		return listing{}
	}
	l := listing{m.Code, instrs, make([]string, len(instrs)), make([][]int, len(instrs))}
	var tables []classfile.Member // of the switches on enums whose selectors are being computed
	for i, in := range instrs {
		switch table, isTable := switchTable(c, in); {
		case isTable:
			tables, l.words[i] = append(tables, table), table.Name
		case in.Switch != nil && len(tables) > 0 && instrs[i-1].Op == classfile.OpIaload:
			l.words[i], l.targets[i] = spellSwitch(in.Switch, v.cases(tables[len(tables)-1]))
			tables = tables[:len(tables)-1]
		case in.Switch != nil:
			l.words[i], l.targets[i] = spellSwitch(in.Switch, nil)
		case in.Op.IsJump():
			l.words[i], l.targets[i] = in.Op.String(), []int{in.Target}
		default:
			l.words[i] = v.spell(c, in)
		}
	}
	for _, h := range m.Code.Handlers {
		for i := classfile.IndexOf(instrs, h.Start); i < len(instrs) && instrs[i].PC < h.End; i++ {
			l.words[i] += " catch " + h.Type
			l.targets[i] = append(l.targets[i], classfile.IndexOf(instrs, h.Target))
		}
	}
	return l
}

func usesLocal(op classfile.Opcode) bool {
	return op >= classfile.OpIload && op <= classfile.OpAload || op >= classfile.OpIstore && op <= classfile.OpAstore ||
		op == classfile.OpIinc || op == classfile.OpRet
}

func usesMember(op classfile.Opcode) bool {
	return op >= classfile.OpGetstatic && op <= classfile.OpInvokeinterface
}

func (v *version) spell(c *classfile.Class, in classfile.Instr) string {
	op, operand := in.Op, ""
	switch op {
	case classfile.OpLdc, classfile.OpNew, classfile.OpAnewarray, classfile.OpMultianewarray, classfile.OpCheckcast, classfile.OpInstanceof:
		operand = v.constant(c, int(in.A), 0)
	case classfile.OpInvokedynamic:
		site, _ := c.Pool.Dynamic(int(in.A))
		operand = v.dynamic(c, site, 0)
	default:
		if usesMember(op) {
			m, _ := c.Pool.Member(int(in.A))
			return op.String() + " " + v.member(m)
		}
		if !usesLocal(op) {
			operand = fmt.Sprint(in.A)
		}
	}
	return fmt.Sprint(op, " ", operand, " ", in.B)
}

func (v *version) member(m classfile.Member) string {
	k := v.memberKey(m.Class, m.Name, m.Desc)
	return v.className(m.Class) + "." + k.name + k.desc
}

// maxNesting ends the spelling of a dynamic constant that a damaged file makes its own argument.
const maxNesting = 4

func (v *version) constant(c *classfile.Class, index, depth int) string {
	k, _ := c.Pool.Constant(index)
	switch k.Kind {
	case classfile.ConstClass, classfile.ConstMethodType:
		return v.descriptor(v.className(k.Name))
	case classfile.ConstMethodHandle:
		return fmt.Sprint(k.Handle.Kind, v.member(k.Handle.Member))
	case classfile.ConstDynamic:
		return v.dynamic(c, k.Dynamic, depth+1)
	default:
		return fmt.Sprint(k.Kind, k.Bits, k.Text)
	}
}

func (v *version) dynamic(c *classfile.Class, d classfile.Dynamic, depth int) string {
	words := []string{d.Name, v.descriptor(d.Desc)}
	if d.Bootstrap < len(c.Bootstraps) && depth < maxNesting {
		b := c.Bootstraps[d.Bootstrap]
		words = append(words, v.member(b.Method.Member))
		for _, arg := range b.Args {
			words = append(words, v.constant(c, arg, depth))
		}
	}
	return strings.Join(words, " ")
}

// handles returns the members that a dynamic call site is made from: the body of a lambda, or the fields of a record.
func handles(c *classfile.Class, in classfile.Instr) (list []classfile.Handle) {
	if in.Op != classfile.OpInvokedynamic {
		return nil
	}
	if site, err := c.Pool.Dynamic(int(in.A)); err == nil && site.Bootstrap < len(c.Bootstraps) {
		for _, arg := range c.Bootstraps[site.Bootstrap].Args {
			if k, _ := c.Pool.Constant(arg); k.Kind == classfile.ConstMethodHandle {
				list = append(list, k.Handle)
			}
		}
	}
	return list
}

// switchTable recognizes a read of the array in which javac numbers the cases of all a file's switches on one enum.
func switchTable(c *classfile.Class, in classfile.Instr) (field classfile.Member, ok bool) {
	if in.Op == classfile.OpGetstatic {
		field, _ = c.Pool.Member(int(in.A))
	}
	return field, strings.HasPrefix(field.Name, "$SwitchMap$")
}

// cases returns the enum constant for each number of a table. It is filled by: table[CONSTANT.ordinal()] = number.
func (v *version) cases(table classfile.Member) map[int32]string {
	names := map[int32]string{}
	if c := v.load(table.Class); c != nil {
		instrs := decode(c.Method("<clinit>", "()V"))
		for i := range len(instrs) - 3 {
			if field, _ := switchTable(c, instrs[i]); field == table {
				constant, _ := c.Pool.Member(int(instrs[i+1].A))
				names[instrs[i+3].A] = constant.Name
			}
		}
	}
	return names
}

func spellSwitch(s *classfile.Switch, names map[int32]string) (word string, targets []int) {
	cases := map[string]int{}
	for i, number := range s.Keys {
		if s.Targets[i] == s.Default {
			continue
		}
		name, ok := names[number]
		if !ok {
			name = fmt.Sprint(number)
		}
		cases[name] = s.Targets[i]
	}
	labels := slices.Sorted(maps.Keys(cases))
	for _, label := range labels {
		targets = append(targets, cases[label])
	}
	return fmt.Sprint("switch", labels), append(targets, s.Default)
}
