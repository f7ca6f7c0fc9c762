package term

// Eq returns x == y. On floating point it is IEEE equality: NaN equals nothing,
// and the two zeros are equal.
func (b *Builder) Eq(x, y *Term) *Term { return b.Binary(Eq, x, y) }

// Lt returns x < y, signed or IEEE.
func (b *Builder) Lt(x, y *Term) *Term { return b.Binary(Lt, x, y) }

// Le returns x <= y, signed or IEEE.
func (b *Builder) Le(x, y *Term) *Term { return b.Binary(Le, x, y) }

// ULt returns x < y on unsigned Int or Long.
func (b *Builder) ULt(x, y *Term) *Term { return b.Binary(unsignedLt, x, y) }

func (b *Builder) unsignedLt(x, y *Term) *Term {
	if y.bounds.Lo >= 0 {
		return b.Binary(And, b.Le(b.number(x.sort, 0), x), b.Lt(x, y))
	}
	sign := x.sort.Bounds().Lo
	return b.Lt(b.by(Xor, x, sign), b.by(Xor, y, sign))
}

func (b *Builder) compare(op Op, x, y *Term) *Term {
	switch {
	case x.op == Const && y.op == Const:
		return b.Const(Bool, Apply(op, Bool, x.sort, x.bits, y.bits))
	case x.sort == Bool:
		return b.Not(b.Binary(Xor, x, y))
	case op == Eq && outOfOrder(x, y):
		return b.Eq(y, x)
	case y.op == Const && x.choices > 0:
		return b.Ite(x.args[0], b.Binary(op, x.args[1], y), b.Binary(op, x.args[2], y))
	case x.op == Const && y.choices > 0:
		return b.Ite(y.args[0], b.Binary(op, x, y.args[1]), b.Binary(op, x, y.args[2]))
	case x.sort.IsFloat():
		return b.compareFloats(op, x, y)
	case op == Le:
		return b.Not(b.Lt(y, x))
	case Same(x, y):
		return b.Bool(op == Eq)
	case x.bounds.Hi < y.bounds.Lo:
		return b.Bool(op == Lt)
	case x.bounds.Lo > y.bounds.Hi, op == Lt && x.bounds.Lo == y.bounds.Hi:
		return b.Bool(false)
	}
	if t := b.cancel(op, x, y); t != nil {
		return t
	}
	return b.node(op, Bool, x, y)
}

func (b *Builder) compareFloats(op Op, x, y *Term) *Term {
	isNaN := func(t *Term) bool { return t.op == Const && Apply(IsNaN, Bool, t.sort, t.bits, 0) != 0 }
	switch {
	case isNaN(x), isNaN(y), op == Lt && Same(x, y):
		return b.Bool(false)
	case Same(x, y):
		return b.Not(b.Unary(IsNaN, x))
	}
	return b.node(op, Bool, x, y)
}

// cancel undoes an operation on both sides of an integer Eq or Lt that the
// operands' intervals do not decide. It returns nil if it cannot.
func (b *Builder) cancel(op Op, x, y *Term) *Term {
	switch {
	case y.op == Const && op == Eq:
		return b.equalsConst(x, int64(y.bits))
	case y.op == Const:
		if inner, c, ok := x.withConst(Add); ok && x.exact() {
			return b.Lt(inner, b.by(Sub, y, c))
		}
		if inner, n, ok := x.withConst(Shl); ok && x.exact() {
			return b.Lt(inner, b.number(x.sort, (int64(y.bits)-1)>>n+1))
		}
	case x.op == Const:
		if inner, c, ok := y.withConst(Add); ok && y.exact() {
			return b.Lt(b.by(Sub, x, c), inner)
		}
		if inner, n, ok := y.withConst(Shl); ok && y.exact() {
			return b.Lt(b.by(Shr, x, n), inner)
		}
	case x.op != y.op:
	case x.op == Convert:
		if from := x.args[0].sort; from == Int && y.args[0].sort == Int && x.sort == Long {
			return b.Binary(op, x.args[0], y.args[0])
		}
	case (x.op == Add || x.op == Shl) && Same(x.args[1], y.args[1]):
		if op == Eq && x.op == Add || x.exact() && y.exact() {
			return b.Binary(op, x.args[0], y.args[0])
		}
	}
	return nil
}

func (b *Builder) equalsConst(x *Term, k int64) *Term {
	if inner, c, ok := x.withConst(Add); ok {
		return b.by(Eq, inner, k-c)
	}
	if inner, c, ok := x.withConst(Xor); ok {
		return b.by(Eq, inner, k^c)
	}
	if _, c, ok := x.withConst(And); ok && k&^c != 0 {
		return b.Bool(false)
	}
	if inner, n, ok := x.withConst(Shl); ok {
		if k>>n<<n != k {
			return b.Bool(false)
		}
		if x.exact() {
			return b.by(Eq, inner, k>>n)
		}
	}
	switch {
	case x.op == Neg:
		return b.by(Eq, x.args[0], -k)
	case (x.op == Sub || x.op == Xor) && k == 0:
		return b.Eq(x.args[0], x.args[1])
	}
	return nil
}
