package vm

import (
	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

var binaryOps = [...]term.Op{
	ir.IAdd: term.Add, ir.LAdd: term.Add, ir.FAdd: term.Add, ir.DAdd: term.Add,
	ir.ISub: term.Sub, ir.LSub: term.Sub, ir.FSub: term.Sub, ir.DSub: term.Sub,
	ir.IMul: term.Mul, ir.LMul: term.Mul, ir.FMul: term.Mul, ir.DMul: term.Mul,
	ir.IDiv: term.Div, ir.LDiv: term.Div, ir.FDiv: term.Div, ir.DDiv: term.Div,
	ir.IRem: term.Rem, ir.LRem: term.Rem, ir.FRem: term.Rem, ir.DRem: term.Rem,
	ir.IShl: term.Shl, ir.LShl: term.Shl, ir.IShr: term.Shr, ir.LShr: term.Shr, ir.IUShr: term.UShr, ir.LUShr: term.UShr,
	ir.And: term.And, ir.Or: term.Or, ir.Xor: term.Xor,
}

// shadowStep does the symbolic half of an instruction, just before the concrete
// half. If the instruction is about to throw, it leaves the result's term alone.
// Instructions that allocate or call see to their own terms.
func (m *Machine) shadowStep(f *frame, in *ir.Instr) {
	if m.config.Audit && m.caveat == "" {
		m.auditStep(f, in)
	}
	terms := m.shadows[f.base:f.end]
	switch op := in.Op; {
	case op == ir.Move:
		terms[in.A] = terms[in.B]
	case op <= ir.Compare:
		if terms[in.B] != nil || op != ir.Neg && op != ir.Convert && terms[in.C] != nil {
			m.shadowArithmetic(f, in)
		} else if !m.dividesByZero(f, in) {
			terms[in.A] = nil
		}
	case op <= ir.IfSame:
		m.shadowBranch(f, in)
	case op == ir.Switch:
		m.shadowSwitch(f, in)
	case op == ir.Watch:
		if m.lost != "" {
			m.run.Concretized = m.lost
		}
	case op == ir.Throw:
		m.shadowObject(f, in.A)
	case op == ir.CheckNull:
		m.shadowObject(f, in.B)
	case op == ir.CallVirtual || op == ir.CallSpecial:
		m.shadowObject(f, f.method.Args[in.C])
	case op >= ir.Length && op <= ir.StoreRef:
		m.shadowArray(f, in)
	case op >= ir.GetSlot && op <= ir.PutGlobal:
		m.shadowField(f, in)
	}
}

func isIntegerDivision(op ir.Op) bool {
	return op == ir.IDiv || op == ir.IRem || op == ir.LDiv || op == ir.LRem
}

func (m *Machine) dividesByZero(f *frame, in *ir.Instr) bool {
	return isIntegerDivision(in.Op) && m.regs[f.base+in.C] == 0
}

func (m *Machine) shadowArithmetic(f *frame, in *ir.Instr) {
	b, sort := m.Terms, SortOf(in.Type)
	x := m.Lift(m.register(f, in.B), sort)
	var result *term.Term
	switch in.Op {
	case ir.Neg:
		result = b.Unary(term.Neg, x)
	case ir.Convert:
		result = b.Convert(RegisterSort(in.Arg), b.Convert(SortOf(in.Arg), x))
	case ir.Compare:
		y := m.Lift(m.register(f, in.C), sort)
		result = b.Ite(b.Lt(y, x), b.Int(1), b.Int(int32(int8(in.Arg))))
		result = b.Ite(b.Lt(x, y), b.Int(-1), b.Ite(b.Eq(x, y), b.Int(0), result))
	default:
		op := binaryOps[in.Op]
		if op == term.Shl || op == term.Shr || op == term.UShr {
			sort = term.Int
		}
		right := m.register(f, in.C)
		y := m.Lift(right, sort)
		if isIntegerDivision(in.Op) && !m.CheckDivisor(right) {
			return
		}
		result = b.Binary(op, x, y)
	}
	m.shadows[f.base+in.A] = m.Keep(result)
}

// CheckDivisor reports whether an int or long is not zero. In a traced run that is a decision.
func (m *Machine) CheckDivisor(v Value) bool {
	if v.Term != nil {
		nonzero := m.Terms.Not(m.Terms.Eq(v.Term, m.Terms.Const(v.Term.Sort(), 0)))
		if m.config.SeekZeroDivisors {
			m.Check(nonzero, v.Bits != 0)
		} else {
			m.assume(nonzero, v.Bits != 0)
		}
	}
	return v.Bits != 0
}

// firstEdge returns the first edge of the branch that is about to run, or -1 if it is not watched.
func (f *frame) firstEdge() int32 {
	if f.ip >= 2 && f.method.Code[f.ip-2].Op == ir.Watch {
		return f.method.Code[f.ip-2].C
	}
	return -1
}

func (m *Machine) shadowBranch(f *frame, in *ir.Instr) {
	x, y := m.register(f, in.A), m.register(f, in.B)
	var condition *term.Term
	switch {
	case in.Op == ir.IfSame:
		condition = m.sameTerm(x, y)
	case in.Type == 'L':
		condition = nullTerm(x)
	case x.Term != nil || y.Term != nil:
		sort := SortOf(in.Type)
		condition = m.relationTerm(in.Arg, m.Lift(x, sort), m.Lift(y, sort))
	}
	if condition == nil {
		return
	}
	if in.Type == 'L' && in.Arg != ir.Equal {
		condition = m.Terms.Not(condition)
	}
	m.decide(Decision{Edge: f.firstEdge()}, condition, m.jumps(in, x.Bits, y.Bits))
}

// relationTerm returns the condition that x and y stand in one of the relations.
func (m *Machine) relationTerm(r ir.Relation, x, y *term.Term) *term.Term {
	b := m.Terms
	if r&ir.Unordered != 0 {
		return b.Not(m.relationTerm(^r&(ir.Unordered-1), x, y))
	}
	switch r {
	case ir.Less:
		return b.Lt(x, y)
	case ir.Less | ir.Equal:
		return b.Le(x, y)
	case ir.Greater:
		return b.Lt(y, x)
	case ir.Greater | ir.Equal:
		return b.Le(y, x)
	case ir.Equal:
		return b.Eq(x, y)
	}
	// A floating-point != always includes Unordered, so this is an integer's.
	return b.Not(b.Eq(x, y))
}

// sameTerm returns the condition that two references are identical, or nil if no input changes that.
func (m *Machine) sameTerm(x, y Value) *term.Term {
	xNull, yNull := m.IsNull(x), m.IsNull(y)
	if xNull || yNull || m.comparesKeys(m.top().method) {
		return nil
	}
	p, q := m.objects[x.Bits], m.objects[y.Bits]
	// In the JDK, == on strings is only a short cut for equals.
	if (p.derived || q.derived) && m.top().method.subject && !m.config.Audit {
		m.Concretize("== on a computed string")
		m.run.Concretized = m.lost
	}
	if p.Literal && q.Literal {
		if condition, _ := m.EqualStrings(x.Bits, y.Bits); condition != nil {
			return condition
		}
	}
	if p.Class == q.Class && (boxTerm(x) != nil || boxTerm(y) != nil) {
		return m.sameBoxTerm(x, y)
	}
	return nil
}

func (m *Machine) shadowSwitch(f *frame, in *ir.Instr) {
	key := m.register(f, in.A)
	if key.Term == nil {
		return
	}
	c := &cases{key.Term, &f.method.Tables[in.B]}
	way := c.table.Ways[c.table.Find(int32(key.Bits))]
	m.record(Decision{Condition: c.condition(m.Terms, way), Edge: f.firstEdge(), Way: way, cases: c})
}

// shadowObject decides whether a register is null, and returns its object.
func (m *Machine) shadowObject(f *frame, r int32) *Object {
	v := m.register(f, r)
	if nullTerm(v) != nil {
		m.checkNull(v)
		m.shadows[f.base+r] = nil // It is settled for the rest of the path.
	}
	return m.objects[v.Bits]
}

func (m *Machine) shadowField(f *frame, in *ir.Instr) {
	var o *Object
	if in.Op == ir.GetGlobal || in.Op == ir.PutGlobal {
		o = m.objects[in.B]
	} else {
		o = m.shadowObject(f, in.B)
	}
	if o == nil {
		return
	}
	switch {
	case in.Op == ir.PutSlot || in.Op == ir.PutGlobal:
		m.setTerm(o, int(in.C), m.register(f, in.A))
	case in.Op == ir.GetSlot && m.shadows[f.base+in.B] != nil:
		m.shadows[f.base+in.A] = m.shadows[f.base+in.B] // A box's only field.
	default:
		m.shadows[f.base+in.A] = m.Get(o, int(in.C)).Term
	}
}

func (m *Machine) shadowArray(f *frame, in *ir.Instr) {
	o := m.shadowObject(f, in.B)
	if o == nil {
		return
	}
	if in.Op == ir.Length {
		m.shadows[f.base+in.A] = m.Length(o).Term
		return
	}
	index := m.register(f, in.C)
	if !m.InBounds(index, m.Length(o)) {
		return
	}
	if in.Op == ir.Load {
		m.shadows[f.base+in.A] = m.loadTerm(o, index)
		return
	}
	v := m.register(f, in.A)
	switch element := o.Class.Elem.Primitive; {
	case in.Op == ir.StoreRef && !m.Admits(o, v):
		return
	case in.Op == ir.StoreSmall:
		v = m.Narrow(element, v)
	}
	m.storeTerm(o, index, v)
}

// Narrow truncates an int to a boolean, byte, short or char.
func (m *Machine) Narrow(to byte, v Value) Value {
	v.Bits = narrow(to, v.Bits)
	switch b := m.Terms; {
	case v.Term == nil:
	case to != 'Z':
		v.Term = m.Keep(b.Convert(term.Int, b.Convert(SortOf(to), v.Term)))
	default:
		if low, high := v.Term.Range(); low < 0 || high > 1 {
			v.Term = m.Keep(b.Binary(term.And, v.Term, b.Int(1)))
		}
	}
	return v
}
