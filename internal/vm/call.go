package vm

import (
	"clew/internal/java/classfile"
	"clew/internal/java/flow"
	"clew/internal/java/ir"
)

// A frame is a call in progress. Its registers are m.regs[base:end].
type frame struct {
	method    *Method
	base, end int32
	// ip is the next instruction. The loop keeps it in a local variable, and stores it here before it calls code that reads
	// it.
	ip int32
	// position is kept only for the subject's methods, and only if the machine has a graph.
	position flow.Position
}

func (m *Machine) top() *frame { return &m.frames[len(m.frames)-1] }

func (m *Machine) register(f *frame, r int32) Value {
	if m.tracing {
		return Value{m.regs[f.base+r], m.shadows[f.base+r]}
	}
	return Value{Bits: m.regs[f.base+r]}
}

func (m *Machine) assign(f *frame, r int32, v Value) {
	m.regs[f.base+r] = v.Bits
	if m.tracing {
		m.shadows[f.base+r] = v.Term
	}
}

// push adds a frame, for the caller to fill with arguments.
func (m *Machine) push(callee *Method) *frame {
	if callee.Func == nil {
		m.lower(callee)
	}
	var base int32
	depth := len(m.frames)
	if depth > 0 {
		base = m.frames[depth-1].end
	}
	end := base + int32(callee.Registers)
	if depth == maxFrames || end > maxRegisters {
		m.Cut("the limit on the stack")
	}
	constants := m.regs[int(end)-len(callee.Constants) : end]
	for i, c := range callee.Constants { //nolint:staticcheck // A loop is faster than copy for the usual handful.
		constants[i] = c
	}
	if m.tracing {
		clear(m.shadows[base:end])
	}
	m.frames = m.frames[:depth+1]
	f := &m.frames[depth]
	f.method, f.base, f.end, f.ip = callee, base, end, 0
	return f
}

// call starts a call instruction, and reports whether it pushed a frame. If not, the call is over.
func (m *Machine) call(f *frame, in *ir.Instr) (pushed bool) {
	l := &f.method.links[in.B]
	if l.method == nil {
		l.method = m.linkMethod(f.method, in)
		if in.Op == ir.CallStatic && m.ofProgram(l.method.Class) {
			if m.thrown != 0 {
				l.method = nil
				return false
			}
			m.unlinks = append(m.unlinks, l.forgetMethod)
		}
	}
	callee := l.method
	args := f.method.Args[in.C:][:callee.slots]
	r := m.regs[f.base:]
	if in.Op == ir.CallVirtual || in.Op == ir.CallSpecial {
		receiver := m.nonNull(r[args[0]])
		if receiver == nil {
			return false
		}
		if in.Op == ir.CallVirtual {
			if receiver.Class != l.receiver {
				l.selected = m.Select(receiver.Class, callee)
				l.receiver = receiver.Class
			}
			callee = l.selected
		}
	}

	if callee.intrinsic != nil {
		mark := len(m.arguments)
		for _, slot := range callee.argSlots {
			m.arguments = append(m.arguments, m.register(f, args[slot]))
		}
		result, done := m.enter(callee, mark)
		if done && m.thrown == 0 && in.Type != 'V' {
			m.assign(f, in.A, result)
		}
		return !done
	}

	base := m.push(callee).base
	params := m.regs[base:][:len(args)]
	for i, a := range args {
		params[i] = r[a]
	}
	if m.tracing {
		for i, a := range args {
			m.shadows[int(base)+i] = m.shadows[f.base+a]
		}
	}
	return true
}

// enter pops the arguments above mark, and either gets the result from an intrinsic or pushes a frame.
func (m *Machine) enter(callee *Method, mark int) (result Value, done bool) {
	args := m.arguments[mark:]
	if callee.intrinsic != nil {
		m.natives = append(m.natives, nativeCall{callee, len(m.frames)})
		result = callee.intrinsic(m, args)
		m.natives = m.natives[:len(m.natives)-1]
		done, m.declined = !m.declined, false
	}
	if !done {
		m.pushWith(callee, args)
	}
	m.arguments = m.arguments[:mark]
	return result, done
}

func (m *Machine) pushWith(callee *Method, args []Value) {
	f := m.push(callee)
	for i, slot := range callee.argSlots {
		m.assign(f, slot, args[i])
	}
}

func (m *Machine) linkMethod(caller *Method, in *ir.Instr) *Method {
	ref := caller.Refs[in.B]
	if in.Op == ir.CallDynamic {
		return m.linkDynamic(caller.Class, ref)
	}
	if in.Op == ir.CallVirtual {
		if standIn := m.linkSite(caller, ref); standIn != nil {
			return standIn
		}
	}
	class := m.Class(ref.Class)
	if in.Op == ir.CallSpecial && ref.Name != "<init>" && class != caller.Class && !class.IsInterface() {
		class = caller.Class.Super
	}
	callee := m.Method(class, ref.Name, ref.Desc)
	if callee.Flags.Has(classfile.Static) != (in.Op == ir.CallStatic) {
		m.Unsupported("method %v, which has changed since its caller was compiled", callee)
	}
	if in.Op == ir.CallStatic {
		m.ready(callee.Class)
	}
	return callee
}

// Call runs exactly this method, with no virtual dispatch. Afterwards, look at Thrown.
func (m *Machine) Call(callee *Method, args ...Value) Value {
	if callee.Flags.Has(classfile.Static) {
		m.ready(callee.Class)
		if callee.Class.state == failed {
			return Value{}
		}
	}
	mark := len(m.arguments)
	m.arguments = append(m.arguments, args...)
	if result, done := m.enter(callee, mark); done {
		return result
	}
	return m.interpret()
}

// CallBytecode is Call for an intrinsic that wraps the method that it stands in for.
func (m *Machine) CallBytecode(callee *Method, args ...Value) Value {
	m.pushWith(callee, args)
	return m.interpret()
}

// CallVirtual calls the receiver's override of a method. The receiver is args[0].
func (m *Machine) CallVirtual(resolved *Method, args ...Value) Value {
	receiver := m.Deref(args[0])
	if receiver == nil {
		return Value{}
	}
	return m.Call(m.Select(receiver.Class, resolved), args...)
}

// CallNamed calls a static or virtual method by its name.
func (m *Machine) CallNamed(class, name, desc string, args ...Value) Value {
	callee := m.Method(m.Class(class), name, desc)
	if callee.Flags.Has(classfile.Static) {
		return m.Call(callee, args...)
	}
	return m.CallVirtual(callee, args...)
}

// Construct allocates an object and calls a constructor on it.
func (m *Machine) Construct(constructor *Method, args ...Value) Value {
	object := Value{Bits: m.New(constructor.Class)}
	if constructor.Class.state == failed {
		return Value{}
	}
	mark := len(m.arguments)
	m.arguments = append(append(m.arguments, object), args...)
	if _, done := m.enter(constructor, mark); !done {
		m.interpret()
	}
	return object
}
