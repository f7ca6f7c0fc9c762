package learn

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A frame holds the registers of a method that is being read.
type frame struct {
	*ir.Func
	class     *classfile.Class
	registers []*variable
}

// evaluate reads a method's instructions once each, in order, and returns the first known object that it returns.
// It takes no jump, so it sees both sides of a condition, and a loop's body once.
func (r *reader) evaluate(m method, args []*variable) (result *variable) {
	const maxDepth = 6
	fn := r.lowered(m)
	if fn == nil || len(r.stack) == maxDepth || slices.Contains(r.stack, m.Method) || r.fuel <= 0 {
		return nil
	}
	r.stack, r.fuel = append(r.stack, m.Method), r.fuel-len(fn.Code)
	r.spent += len(fn.Code)
	f := frame{fn, m.owner, make([]*variable, fn.Registers)}
	copy(f.registers[:fn.Locals], args)
	for i, bits := range fn.Constants {
		f.registers[fn.Registers-len(fn.Constants)+i] = holding(Value{Kind: Number, Bits: bits})
	}
	for _, in := range fn.Code {
		if in.Op != ir.Return {
			r.step(&f, in)
		} else if in.Type != 'V' && (result.get() == nil || result.get().Kind == Number) {
			result = f.registers[in.A]
		}
	}
	r.stack = r.stack[:len(r.stack)-1]
	return result
}

func (r *reader) step(f *frame, in ir.Instr) {
	reg := f.registers
	switch op := in.Op; {
	case op == ir.Move, op == ir.Convert && in.Type == 'I' && in.Arg == 'J':
		reg[in.A] = reg[in.B]
	case op == ir.Constant:
		reg[in.A] = nil
		if c, err := f.class.Pool.Constant(f.Refs[in.C].Pool); err == nil && c.Kind == classfile.ConstString {
			reg[in.A] = &variable{value: r.text(c.Text)}
		}
	case op == ir.New:
		reg[in.A] = new(variable)
	case op == ir.NewArray:
		reg[in.A] = newArray(reg[in.B].get())
	case op == ir.Store, op == ir.StoreSmall, op == ir.StoreRef:
		store(reg[in.B], reg[in.C].get(), reg[in.A].get())
	case op == ir.GetField && reg[in.B] != nil:
		reg[in.A] = reg[in.B].fields[f.Refs[in.C].Name]
	case op == ir.PutField:
		r.putField(reg[in.B], r.member(f.Refs[in.C], false), reg[in.A])
	case op == ir.GetStatic:
		reg[in.A] = r.getStatic(r.member(f.Refs[in.C], true))
	case op == ir.PutStatic:
		field := r.member(f.Refs[in.C], true)
		r.statics[field] = unlessSecret(reg[in.A].get(), field.Name)
	case op == ir.CallStatic, op == ir.CallSpecial, op == ir.CallVirtual:
		result := r.call(f, in)
		if in.Type != 'V' {
			reg[in.A] = result
		}
	case op <= ir.Compare, op == ir.NewArrays, op == ir.Length, op == ir.Load, op == ir.InstanceOf, op == ir.GetField, op == ir.CallDynamic && in.Type != 'V':
		reg[in.A] = nil
	}
}

func newArray(length *Value) *variable {
	const longest = 32
	if length == nil || length.Kind != Number || length.Bits > longest {
		return nil
	}
	return holding(Value{Kind: Array, Args: make([]*Value, length.Bits)})
}

func store(array *variable, index, element *Value) {
	if v := array.get(); v != nil && v.Kind == Array && index != nil && index.Kind == Number && index.Bits < uint64(len(v.Args)) {
		elements := slices.Clone(v.Args)
		elements[index.Bits] = element.asPart()
		array.value = sealed(Value{Kind: Array, Args: elements})
	}
}

func (r *reader) putField(object *variable, field testcase.Member, x *variable) {
	v := unlessSecret(x.get(), field.Name)
	if v != x.get() {
		x = &variable{value: v}
	}
	r.addObject(v)
	if object != nil && object.fields != nil {
		object.fields[field.Name] = x
	} else {
		object.apply(field, v.asPart())
	}
}

// getStatic returns a constant, with the expression that its class gives it.
func (r *reader) getStatic(field testcase.Member) *variable {
	r.initialize(field.Class)
	body := r.statics[field]
	if body != nil && body.Kind != Made {
		return &variable{value: body}
	}
	x := holding(Value{Kind: Made, Class: javatype.ClassOf(field.Desc), Member: field, Body: body})
	r.addMaker(x.value)
	return x
}

// initialize reads the static initializer of one of the project's classes, once.
func (r *reader) initialize(name string) {
	if r.initialized[name] || r.roles[name] == foreign {
		return
	}
	r.initialized[name] = true
	stack, fuel, inTest := r.stack, r.fuel, r.inTest
	r.stack, r.fuel, r.inTest = nil, fuelPerMethod, true
	if m := r.resolve(name, "<clinit>", "()V"); m.Method != nil && m.owner.Name == name && !m.owner.Flags.Has(classfile.Enum) {
		r.evaluate(m, nil)
	}
	r.stack, r.fuel, r.inTest = stack, fuel, inTest
}

// call notes a call, and returns its result.
func (r *reader) call(f *frame, in ir.Instr) *variable {
	member := r.member(f.Refs[in.B], in.Op == ir.CallStatic)
	params, returns, _ := classfile.ParseDescriptor(member.Desc) // Lowering has checked it.
	callee, class := r.resolve(member.Class, member.Name, member.Desc), javatype.ClassOf(returns)
	receiver, slots, args := operands(f, in, params, callee.names())
	if len(args) == 1 {
		args[0] = unlessSecret(args[0], member.Name)
	}
	if receiver != nil && receiver.fields != nil {
		return r.evaluate(callee, slots) // a helper of the class that is being read
	}
	r.addCall(member, callee, receiver.get(), args)
	for i, arg := range args {
		args[i] = arg.asPart()
	}
	if member.Name == "<init>" {
		class = member.Class
	}
	result, isModelled := callJDK(member, class, receiver, args)
	if t := callTime(member, class, receiver.get(), args); t != nil {
		result = &variable{value: t}
	} else if !isModelled {
		result = r.result(Value{Kind: Made, Class: class, Member: member, Args: args}, callee, receiver, slots)
	}
	if member.Name == "<init>" && receiver != nil {
		receiver.value = result.get()
	}
	return result
}

// operands returns a call's receiver, the variable in each of its slots, and the value of each of its parameters.
func operands(f *frame, in ir.Instr, params, names []string) (receiver *variable, slots []*variable, args []*Value) {
	next := func() *variable {
		slots = append(slots, f.registers[f.Args[int(in.C)+len(slots)]])
		return slots[len(slots)-1]
	}
	if in.Op != ir.CallStatic {
		receiver = next()
	}
	for i, p := range params {
		arg := next().get()
		// A string before it may be its name, as in put("password", ...).
		isKeyed := i > 0 && args[i-1] != nil && unlessSecret(arg, args[i-1].text()) != arg
		if isKeyed || names != nil && unlessSecret(arg, names[i]) != arg {
			arg = secret()
			slots[len(slots)-1] = &variable{value: arg}
		}
		args = append(args, arg)
		if p == "J" || p == "D" {
			next()
		}
	}
	return receiver, slots, args
}

// result returns what a call gives, and notes the call on its receiver if it may change that.
func (r *reader) result(call Value, callee method, receiver *variable, slots []*variable) *variable {
	switch member := call.Member; {
	case member.Static:
		// The main code's other static methods are its checks and calculations, and are read once on their own.
		var body *variable
		if r.roles[member.Class] == testCode || r.roles[call.Class] != foreign || r.inTest && call.Class != "" {
			body = r.evaluate(callee, slots)
		}
		if v := body.get(); v != nil && (v.Kind != Made || !r.mayName(callee.owner, callee.Flags)) {
			return body
		}
		call.Body, call.needsLibrary = body.get(), r.roles[member.Class] == foreign && !strings.HasPrefix(member.Class, "java/")
	case member.Name == "<init>":
	case receiver.get() == nil:
		return nil
	case callee.returnsThis():
		receiver.apply(member, call.Args...)
		return receiver
	default:
		args := call.Args
		call.Args = slices.Concat([]*Value{receiver.value}, args)
		if len(args) > 0 || strings.HasSuffix(member.Desc, ")V") {
			receiver.apply(member, args...)
		}
	}
	if call.Class == "" {
		return nil
	}
	x := holding(call)
	r.addMaker(x.value)
	return x
}
