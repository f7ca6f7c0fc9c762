package term

import "fmt"

// A Builder makes simplified terms. It is not safe for concurrent use, but its
// terms are.
//
// It remembers recent requests in a table of fixed size, so that a repeated
// request neither simplifies nor allocates. A result depends only on the
// request, never on what the table holds.
//
// Operands of the wrong sort are a fault in the caller, and cause a panic.
type Builder struct {
	table *[tableSets][2]entry
}

const tableSets = 1 << 15

type entry struct {
	request ID
	result  *Term
}

// NewBuilder returns a Builder. Its table takes 1.5 MB.
func NewBuilder() *Builder { return &Builder{table: new([tableSets][2]entry)} }

func (b *Builder) recall(request ID) *Term {
	set := &b.table[request.a%tableSets]
	if set[0].request == request {
		return set[0].result
	}
	if set[1].request == request {
		return set[1].result
	}
	return nil
}

func (b *Builder) remember(request ID, result *Term) *Term {
	set := &b.table[request.a%tableSets]
	set[0], set[1] = entry{request, result}, set[0]
	return result
}

// node returns an inner node, or a constant if its interval leaves one value.
func (b *Builder) node(op Op, sort Sort, args ...*Term) *Term {
	t := compose(op, sort, args...)
	if t.bounds.Lo == t.bounds.Hi {
		return b.number(sort, t.bounds.Lo)
	}
	return t
}

// Const returns a constant. Bits beyond the sort's width are ignored.
func (b *Builder) Const(sort Sort, bits uint64) *Term {
	bits = sort.Canonical(bits)
	id := leafID(Const, sort, bits, 0)
	if t := b.recall(id); t != nil {
		return t
	}
	t := &Term{id: id, op: Const, sort: sort, bits: bits, size: 1, depth: 1, choices: 1}
	t.bounds = Interval{int64(bits), int64(bits)}
	if sort.IsFloat() {
		t.bounds = sort.Bounds()
	}
	return b.remember(id, t)
}

func (b *Builder) number(sort Sort, v int64) *Term { return b.Const(sort, uint64(v)) }

// Int returns an Int constant.
func (b *Builder) Int(v int32) *Term { return b.Const(Int, uint64(v)) }

// Long returns a Long constant.
func (b *Builder) Long(v int64) *Term { return b.Const(Long, uint64(v)) }

// Bool returns a Bool constant.
func (b *Builder) Bool(v bool) *Term { return b.Const(Bool, truth(v)) }

// Var returns a variable that takes any value of the sort.
func (b *Builder) Var(id VarID, sort Sort) *Term {
	return b.variable(id, sort, sort.Bounds(), 0)
}

// Bounded returns an Int variable that takes the values 0 to limit. A model's
// value outside that domain counts as the nearer end.
func (b *Builder) Bounded(id VarID, limit int32) *Term {
	limit = max(limit, 0)
	return b.variable(id, Int, Interval{0, int64(limit)}, uint32(limit)+1)
}

func (b *Builder) variable(name VarID, sort Sort, bounds Interval, domain uint32) *Term {
	id := leafID(Var, sort, uint64(name), domain)
	if t := b.recall(id); t != nil {
		return t
	}
	return b.remember(id, &Term{id: id, op: Var, sort: sort, bits: uint64(name), bounds: bounds, size: 1, depth: 1})
}

// Binary returns x op y. Add to Max apply to Int and Long, with an Int distance
// for shifts. Add to Rem, Min and Max apply to Float and Double. And, Or and
// Xor apply to Bool.
func (b *Builder) Binary(op Op, x, y *Term) *Term {
	request := seed(op, x.sort).Mix(x.id).Mix(y.id)
	if t := b.recall(request); t != nil {
		return t
	}
	return b.remember(request, b.binary(op, x, y))
}

func (b *Builder) binary(op Op, x, y *Term) *Term {
	if !accepts(op, x.sort, y.sort) {
		panic(fmt.Sprintf("term: %v applied to %v and %v", op, x.sort, y.sort))
	}
	switch op {
	case unsignedLt:
		return b.unsignedLt(x, y)
	case charOf:
		return b.charOf(x, y)
	case Eq, Lt, Le:
		return b.compare(op, x, y)
	}
	switch {
	case x.op == Const && y.op == Const:
		return b.Const(x.sort, Apply(op, x.sort, x.sort, x.bits, y.bits))
	case commutes(op) && outOfOrder(x, y):
		return b.Binary(op, y, x)
	case x.sort == Bool:
		return b.connective(op, x, y)
	case x.sort.IsFloat():
		return b.node(op, x.sort, x, y)
	}
	if t := b.arithmetic(op, x, y); t != nil {
		return t
	}
	return b.node(op, x.sort, x, y)
}

func accepts(op Op, x, y Sort) bool {
	wide := x == Int || x == Long
	switch op {
	case Add, Sub, Mul, Div, Rem, Min, Max:
		return x == y && (wide || x.IsFloat())
	case And, Or, Xor:
		return x == y && (wide || x == Bool)
	case Shl, Shr, UShr:
		return wide && y == Int
	case Eq:
		return x == y
	case Lt, Le:
		return x == y && x != Bool
	case unsignedLt, charOf:
		return x == y && wide
	}
	return false
}

func commutes(op Op) bool {
	return op == Add || op == Mul || op == And || op == Or || op == Xor || op == Min || op == Max || op == Eq
}

// outOfOrder reports whether the operands of a commutative operator must swap.
func outOfOrder(x, y *Term) bool {
	return y.op != Const && (x.op == Const || y.id.less(x.id))
}

// Unary returns op x. Neg and Abs apply to Int, Long, Float and Double; Sqrt,
// Floor, Ceil, Rint and IsNaN to Float and Double.
func (b *Builder) Unary(op Op, x *Term) *Term {
	if op == IsNaN {
		return b.unary(op, Bool, x)
	}
	return b.unary(op, x.sort, x)
}

// unary answers any request with one operand and a result of the given sort.
func (b *Builder) unary(op Op, sort Sort, x *Term) *Term {
	request := seed(op, sort).Mix(x.id)
	if t := b.recall(request); t != nil {
		return t
	}
	return b.remember(request, b.simplifyUnary(op, sort, x))
}

func (b *Builder) simplifyUnary(op Op, sort Sort, x *Term) *Term {
	switch {
	case !acceptsOne(op, x.sort):
		panic(fmt.Sprintf("term: %v applied to %v", op, x.sort))
	case op == lowByte || op == highByte:
		return b.byteOf(op, x)
	case op == Convert:
		return b.convert(sort, x)
	case x.op == Const:
		return b.Const(sort, Apply(op, sort, x.sort, x.bits, 0))
	case (op == Not || op == Neg) && x.op == op, op == FromBits && x.op == ToBits:
		return x.args[0]
	case op == Abs && (x.op == Abs || sort.IsInteger() && x.bounds.Lo >= 0):
		return x
	case op == IsNaN && x.op == Convert && x.args[0].sort.IsInteger():
		return b.Bool(false)
	}
	return b.node(op, sort, x)
}

func acceptsOne(op Op, x Sort) bool {
	switch op {
	case Neg, Abs:
		return x == Int || x == Long || x.IsFloat()
	case Sqrt, Floor, Ceil, Rint, IsNaN, ToBits:
		return x.IsFloat()
	case FromBits:
		return x == Int || x == Long
	case lowByte, highByte:
		return x == Int
	case Not:
		return x == Bool
	}
	return op == Convert
}
