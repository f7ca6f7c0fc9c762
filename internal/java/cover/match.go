package cover

import "clew/internal/java/classfile"

// A match steps through instructions that must fit a pattern. After the first that does not, ok stays false.
type match struct {
	*body
	at int // the next instruction
	ok bool
	// locals holds the slot of each variable that the pattern has named so far.
	locals map[string]int32
}

func (b *body) matchAt(i int) *match { return &match{body: b, at: i, ok: true} }

// require fails the match unless condition holds.
func (m *match) require(condition bool) *match {
	m.ok = m.ok && condition
	return m
}

// take consumes one instruction. It returns the zero instruction if the match has failed.
func (m *match) take() classfile.Instr {
	m.require(m.at >= 0 && m.at < len(m.instrs))
	if !m.ok {
		return classfile.Instr{}
	}
	m.at++
	return m.instrs[m.at-1]
}

func (m *match) ops(ops ...classfile.Opcode) *match {
	for _, op := range ops {
		m.require(m.take().Op == op)
	}
	return m
}

// attempt matches an optional part, and reports whether it is there. If not, the match goes on from where it was.
func (m *match) attempt(part func()) bool {
	if !m.ok {
		return false
	}
	before := m.at
	part()
	matched := m.ok
	if !matched {
		m.at, m.ok = before, true
	}
	return matched
}

func (m *match) jumpTo(op classfile.Opcode, target int) *match {
	in := m.take()
	return m.require(in.Op == op && in.Target == target)
}

// with matches an instruction and its operand: a constant, or a local's slot.
func (m *match) with(op classfile.Opcode, operand int32) *match {
	in := m.take()
	return m.require(in.Op == op && in.A == operand)
}

// local matches a load or a store. Every use of one name must be of the same slot.
func (m *match) local(op classfile.Opcode, name string) *match {
	in := m.take()
	m.require(in.Op == op)
	if !m.ok {
		return m
	}
	if slot, named := m.locals[name]; named {
		return m.require(slot == in.A)
	}
	if m.locals == nil {
		m.locals = map[string]int32{}
	}
	m.locals[name] = in.A
	return m
}

func (m *match) load(name string) *match { return m.local(classfile.OpAload, name) }

func (m *match) store(name string) *match { return m.local(classfile.OpAstore, name) }

func (m *match) rethrow(name string) *match { return m.load(name).ops(classfile.OpAthrow) }

// takeMember consumes a field access or a call, and returns what it refers to.
func (m *match) takeMember(op classfile.Opcode) classfile.Member {
	in := m.take()
	m.require(in.Op == op)
	if !m.ok {
		return classfile.Member{}
	}
	member, err := m.class.Pool.Member(int(in.A))
	m.require(err == nil)
	return member
}

func (m *match) member(op classfile.Opcode, class, name, desc string) *match {
	got := m.takeMember(op)
	return m.require(got.Class == class && got.Name == name && got.Desc == desc)
}

func (m *match) call(class, name, desc string) *match {
	return m.member(classfile.OpInvokevirtual, class, name, desc)
}

// allocate matches the new and the dup that start a constructor call.
func (m *match) allocate(class string) *match {
	in := m.take()
	m.require(in.Op == classfile.OpNew)
	if m.ok {
		name, _ := m.class.Pool.ClassName(int(in.A)) // a bad entry has no name, and so does not match
		m.require(name == class)
	}
	return m.ops(classfile.OpDup)
}

func (m *match) construct(class, desc string) *match {
	return m.member(classfile.OpInvokespecial, class, "<init>", desc)
}
