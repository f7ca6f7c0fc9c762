package condition

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/java/syntax"
)

// An operand is what is known of the value in a register.
type operand struct {
	// name is what a test's name calls it, such as Amount or 900, or "".
	name string
	// desc is its type, if that is known.
	desc                       string
	isConstant, isThis, isNull bool
	// isLookedUp says that it is the result of a method such as findById.
	isLookedUp bool

	// For the result of a call, these are the method and its arguments, of which a receiver is the first.
	method   string
	args     []operand
	isStatic bool
}

// A reader follows the operands through one method.
type reader struct {
	class  *classfile.Class
	method *classfile.Method
	fn     *ir.Func
	pc     int

	registers map[int32]operand
	// stores counts the assignments to each local.
	stores map[int32]int
}

// join is for where paths join: a value on the stack, or in a local that is assigned twice, may have come by either.
func (r *reader) join() {
	maps.DeleteFunc(r.registers, func(register int32, _ operand) bool { return int(register) >= r.fn.Locals || r.stores[register] > 1 })
}

// read returns the operand in a register. The type's letter says how to read a constant.
func (r *reader) read(register int32, typ byte) operand {
	if i := int(register) - (r.fn.Registers - len(r.fn.Constants)); i >= 0 {
		return constant(r.fn.Constants[i], typ)
	}
	o := r.registers[register]
	if int(register) >= r.fn.Locals {
		return o
	}
	if register == 0 && !r.method.Flags.Has(classfile.Static) {
		return operand{isThis: true}
	}
	if r.stores[register] > 1 {
		o = operand{isLookedUp: o.isLookedUp}
	}
	name, desc := r.method.Local(int(register), r.pc)
	parameter, _ := r.method.Local(int(register), 0)
	switch {
	case parameter != "" && r.stores[register] > 0:
		return operand{} // A reader would take the name for the argument.
	case parameter != "" && desc == "Ljava/lang/Object;" && (len(name) <= 3 || name == "object"):
		o.name = "Argument"
	case len(name) == 1 && strings.HasPrefix(desc, "L"):
		o.name, o.desc = identifier(classfile.SimpleName(desc[1:len(desc)-1])), desc // String says more than s.
	case strings.HasPrefix(o.method, "get") && len(o.args) == 1 && o.name != "" && strings.HasSuffix(name, o.name):
		o.name = o.args[0].name + o.name // PetName says more than compName.
	case parameter == "" && r.stores[register] > 1 && (len(name) < len("total") || strings.ContainsAny(name, "0123456789")):
		// Such as pos or x2, which mean nothing outside the method.
	case parameter != "" || len(name) > 2:
		o.name, o.desc, o.isConstant = identifier(name), desc, false
	}
	return o
}

func identifier(name string) string {
	if strings.Contains(name, "$") || !classfile.IsIdentifier(name) {
		return ""
	}
	return syntax.UpperCamel(name)
}

func constant(bits uint64, typ byte) operand {
	x := float64(int64(bits))
	switch typ {
	case 'L', '[':
		return operand{name: "Null", isConstant: true, isNull: true}
	case 'F':
		x = float64(math.Float32frombits(uint32(bits)))
	case 'D':
		x = math.Float64frombits(bits)
	}
	return operand{name: syntax.NumberWords(x), isConstant: true}
}

// follow notes the result of an instruction, and returns it.
func (r *reader) follow(in ir.Instr) (result operand) {
	switch op := in.Op; {
	case op >= ir.IfEq && op <= ir.Throw, op >= ir.Store && op <= ir.StoreRef, op == ir.CheckCast, op == ir.CheckNull, op == ir.PutField, op == ir.PutStatic:
		return operand{}
	case op == ir.Move || op == ir.Convert:
		// A move has no type, so its constant could be a number or null.
		if result = r.read(in.B, 'I'); result.isConstant && int(in.B) >= r.fn.Registers-len(r.fn.Constants) {
			result = operand{}
		}
	case op == ir.Length:
		result = called("length", "I", false, r.read(in.B, 'L'))
	case op == ir.InstanceOf:
		result = operand{method: "instanceof", desc: "Z", args: []operand{r.read(in.B, 'L'), {name: identifier(classfile.SimpleName(r.fn.Refs[in.C].Class))}}}
	case op == ir.GetField || op == ir.GetStatic:
		field := r.fn.Refs[in.C]
		result = operand{name: identifier(field.Name), desc: field.Desc, isConstant: op == ir.GetStatic && field.Name == strings.ToUpper(field.Name)}
		if op == ir.GetField {
			result.args = []operand{r.read(in.B, 'L')}
		}
	case op == ir.Constant:
		c, _ := r.class.Pool.Constant(r.fn.Refs[in.C].Pool)
		text := string(utf16.Decode(c.Text))
		if words := syntax.Words(text); c.Kind == classfile.ConstString && len(words) <= 3 && syntax.IsWordy(text) {
			result = operand{name: strings.Join(words, ""), isConstant: true}
		}
	case op >= ir.CallStatic && op <= ir.CallVirtual:
		result = r.call(in)
	}
	r.registers[in.A] = result
	return result
}

func (r *reader) call(in ir.Instr) operand {
	callee := r.fn.Refs[in.B]
	params, result, _ := classfile.ParseDescriptor(callee.Desc)
	if in.Op != ir.CallStatic {
		params = slices.Insert(params, 0, "L")
	}
	var args []operand
	slot := in.C
	for _, param := range params {
		args = append(args, r.read(r.fn.Args[slot], param[0]))
		slot++
		if param == "J" || param == "D" {
			slot++
		}
	}
	return called(callee.Name, result, in.Op == ir.CallStatic, args...)
}

// sameValue lists the methods whose result goes by the name of what they are given.
const sameValue = " valueOf intValue longValue doubleValue booleanValue iterator stream trim strip toLowerCase toUpperCase toString " +
	"toMillis toNanos toSeconds toMinutes toHours toDays entrySet keySet values requireNonNull ofNullable "

// called returns the result of a call.
func called(method, desc string, isStatic bool, args ...operand) operand {
	o := operand{method: method, desc: desc, args: args, isStatic: isStatic}
	verb, rest := syntax.FirstWord(method)
	switch {
	case len(args) > 0 && (strings.Contains(sameValue, " "+method+" ") || method == "get" && len(args) == 1):
		o.name, o.isConstant, o.isLookedUp = args[0].name, args[0].isConstant, args[0].isLookedUp
	case len(args) == 1 && (method == "size" || method == "length"):
		if args[0].name != "" {
			o.name = args[0].name + syntax.Capitalize(method)
		}
	case method == "now":
		o.name = "Now"
	case len(args) > 1 && slices.Contains([]string{"find", "get", "load", "lookup", "fetch", "remove"}, verb):
		o.isLookedUp = true
		if o.name, _, _ = strings.Cut(rest, "By"); o.name == "" && !strings.HasPrefix(desc, "Ljava/") && strings.HasPrefix(desc, "L") {
			o.name = identifier(classfile.SimpleName(desc[1 : len(desc)-1]))
		}
	case len(args) == 1 && (verb == "get" || verb == "find"):
		o.name = identifier(strings.TrimPrefix(rest, either(verb == "find", "All", "")))
	case len(args) == 1 && !isStatic && method != "next" && desc != "V":
		o.name = identifier(method)
	}
	return o
}
