package ir

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf16"

	"clew/internal/java/classfile"
)

const opNames = "move iadd isub imul idiv irem ishl ishr iushr ladd lsub lmul ldiv lrem lshl lshr lushr and or xor " +
	"fadd fsub fmul fdiv frem dadd dsub dmul ddiv drem neg convert compare " +
	"ifeq ifne iflt ifge ifgt ifle iffloat ifsame goto switch return throw " +
	"newarray newarrays length load store storesmall storeref " +
	"constant new checkcast instanceof checknull getfield putfield getstatic putstatic " +
	"callstatic callspecial callvirtual calldynamic getslot putslot getglobal putglobal probe watch visit spy"

func (op Op) String() string { return strings.Fields(opNames)[op] }

// operands says what A, B and C are: a register, a jump, a reference (s), a number, or unused.
func (in Instr) operands() string {
	switch op := in.Op; {
	case op == Move || op == Neg || op == Convert || op == Length:
		return "rr-"
	case op <= Compare || op >= Load && op <= StoreRef:
		return "rrr"
	case op <= IfSame:
		return "rrj"
	case op == Return && in.Type == 'V':
		return "---"
	case op >= CallStatic && op <= CallDynamic || op == NewArrays:
		return "rs-"
	}
	return map[Op]string{
		Goto: "--j", Switch: "rn-", Return: "r--", Throw: "r--", NewArray: "rrs", Constant: "r-s", New: "r-s",
		CheckCast: "-rs", InstanceOf: "rrs", CheckNull: "-r-", GetField: "rrs", PutField: "rrs",
		GetStatic: "r-s", PutStatic: "r-s", GetSlot: "rrn", PutSlot: "rrn", GetGlobal: "rnn", PutGlobal: "rnn",
		Probe: "--n", Watch: "r-n", Visit: "--n", Spy: "-nn",
	}[in.Op]
}

// String lists the code, one instruction to a line.
func (f *Func) String() string { return f.list(func(Instr) string { return "" }) }

// Listing is String for people: it adds what an instruction takes from the tables of its function and its class.
func (f *Func) Listing(class *classfile.Class) string {
	text := f.list(func(in Instr) string { return f.detail(in, class) })
	for _, h := range f.Handlers {
		text += fmt.Sprintf("catch %s from offset %d to %d @%d\n", cmp.Or(h.Class, "any"), h.Start, h.End, h.Target)
	}
	return text
}

func (f *Func) detail(in Instr, class *classfile.Class) string {
	var details []string
	switch in.Op {
	case Switch:
		table := &f.Tables[in.B]
		for i, key := range table.Keys {
			details = append(details, fmt.Sprintf("%d: @%d", key, table.Targets[i]))
		}
		details = append(details, fmt.Sprintf("default: @%d", table.Targets[len(table.Keys)]))
	case CallStatic, CallSpecial, CallVirtual, CallDynamic:
		params, _, _ := classfile.ParseDescriptor(f.Refs[in.B].Desc) // Lowering has checked it.
		if in.Op == CallSpecial || in.Op == CallVirtual {
			params = append([]string{"this"}, params...)
		}
		args := f.Args[in.C:]
		for _, param := range params {
			details, args = append(details, f.register(args[0])), args[1:]
			if param == "J" || param == "D" {
				args = args[1:]
			}
		}
	case IfFloat, IfSame:
		for i, name := range [...]string{"less", "equal", "greater", "unordered"} {
			if in.Arg&(1<<i) != 0 {
				details = append(details, name)
			}
		}
	case Convert:
		return fmt.Sprintf(" (%c to %c)", in.Type, in.Arg)
	case Constant:
		if k, _ := class.Pool.Constant(f.Refs[in.C].Pool); k.Kind == classfile.ConstString {
			return fmt.Sprintf(" (%q)", string(utf16.Decode(k.Text)))
		}
		return ""
	default:
		return ""
	}
	return " (" + strings.Join(details, ", ") + ")"
}

func (f *Func) list(detail func(Instr) string) string {
	var b strings.Builder
	for i, in := range f.Code {
		fmt.Fprintf(&b, "%d: %v", i, in.Op)
		for j, operand := range [...]int32{in.A, in.B, in.C} {
			switch in.operands()[j] {
			case 'r':
				b.WriteString(" " + f.register(operand))
			case 'j':
				fmt.Fprintf(&b, " @%d", operand)
			case 'n':
				fmt.Fprintf(&b, " %d", operand)
			case 's':
				b.WriteString(" " + f.Refs[operand].String())
			}
		}
		b.WriteString(detail(in) + "\n")
	}
	return b.String()
}

func (f *Func) register(r int32) string {
	if i := int(r) - (f.Registers - len(f.Constants)); i >= 0 {
		return fmt.Sprintf("#%d", int64(f.Constants[i]))
	}
	return fmt.Sprintf("r%d", r)
}

func (r Ref) String() string {
	switch {
	case r.Name != "":
		return r.Class + "." + r.Name + ":" + r.Desc
	case r.Class != "":
		return r.Class
	}
	return fmt.Sprintf("pool[%d]", r.Pool)
}
