package term

import "math/bits"

// arithmetic simplifies x op y on Int or Long. It returns nil if no rule applies.
func (b *Builder) arithmetic(op Op, x, y *Term) *Term {
	switch op {
	case Add:
		return b.add(x, y)
	case Sub:
		return b.sub(x, y)
	case Mul:
		return b.mul(x, y)
	case Div, Rem:
		return b.divide(op, x, y)
	case And, Or, Xor:
		return b.bitwise(op, x, y)
	case Shl, Shr, UShr:
		return b.shift(op, x, y)
	}
	lesser, greater := x, y
	switch {
	case y.bounds.Hi <= x.bounds.Lo:
		lesser, greater = y, x
	case x.bounds.Hi > y.bounds.Lo && !Same(x, y):
		return nil
	}
	if op == Min {
		return lesser
	}
	return greater
}

// by returns x op c for a constant c.
func (b *Builder) by(op Op, x *Term, c int64) *Term {
	if op == Shl || op == Shr || op == UShr {
		return b.Binary(op, x, b.number(Int, c))
	}
	return b.Binary(op, x, b.number(x.sort, c))
}

func (b *Builder) add(x, y *Term) *Term {
	if c, ok := y.integer(); ok {
		if c == 0 {
			return x
		}
		if inner, d, ok := x.withConst(Add); ok {
			return b.by(Add, inner, c+d)
		}
		return nil
	}
	switch {
	case x.op == Sub && Same(x.args[1], y):
		return x.args[0]
	case y.op == Sub && Same(y.args[1], x):
		return y.args[0]
	}
	return b.hoist(Add, x, y)
}

func (b *Builder) sub(x, y *Term) *Term {
	switch {
	case y.op == Const:
		return b.by(Add, x, -int64(y.bits))
	case x.op == Const && x.bits == 0:
		return b.Unary(Neg, y)
	case Same(x, y):
		return b.number(x.sort, 0)
	case x.op == Add && Same(x.args[0], y):
		return x.args[1]
	case x.op == Add && Same(x.args[1], y):
		return x.args[0]
	case y.op == Sub && Same(y.args[0], x):
		return y.args[1]
	}
	return b.hoist(Sub, x, y)
}

// hoist moves constant offsets and common shifts out of a sum or a difference,
// where they can meet other constants. Lengths of concatenations need both.
func (b *Builder) hoist(op Op, x, y *Term) *Term {
	if inner, c, ok := x.withConst(Add); ok {
		return b.by(Add, b.Binary(op, inner, y), c)
	}
	if inner, c, ok := y.withConst(Add); ok {
		if op == Sub {
			c = -c
		}
		return b.by(Add, b.Binary(op, x, inner), c)
	}
	if left, n, ok := x.withConst(Shl); ok {
		if right, m, ok := y.withConst(Shl); ok && n == m {
			return b.by(Shl, b.Binary(op, left, right), n)
		}
	}
	return nil
}

func (b *Builder) mul(x, y *Term) *Term {
	c, ok := y.integer()
	switch {
	case !ok:
		return nil
	case c == 0:
		return y
	case c == -1:
		return b.Unary(Neg, x)
	case isPowerOfTwo(c):
		return b.by(Shl, x, log2(c))
	}
	if inner, d, ok := x.withConst(Mul); ok {
		return b.by(Mul, inner, c*d)
	}
	return nil
}

func (b *Builder) divide(op Op, x, y *Term) *Term {
	if op == Rem && x.bounds.Lo >= 0 && x.bounds.Hi < y.bounds.Lo {
		return x
	}
	c, ok := y.integer()
	switch {
	case !ok:
		return nil
	case op == Div && (c == 1 || c == -1):
		return b.by(Mul, x, c)
	case x.bounds.Lo < 0 || !isPowerOfTwo(c):
		return nil
	case op == Div:
		return b.by(Shr, x, log2(c))
	}
	return b.by(And, x, c-1)
}

func (b *Builder) bitwise(op Op, x, y *Term) *Term {
	if Same(x, y) {
		if op == Xor {
			return b.number(x.sort, 0)
		}
		return x
	}
	c, ok := y.integer()
	switch {
	case !ok:
		return nil
	case op == And && c == 0, op == Or && c == -1:
		return y
	case op == And && x.bounds.possibleBits()&^c == 0, op != And && c == 0:
		return x
	}
	if inner, d, ok := x.withConst(op); ok {
		return b.by(op, inner, int64(Apply(op, x.sort, x.sort, uint64(c), uint64(d))))
	}
	if op != And {
		return nil
	}
	if _, n, ok := x.withConst(Shl); ok && c>>n == 0 {
		return b.number(x.sort, 0)
	}
	// A mask that keeps only bits which a narrowing cast keeps makes the cast idle.
	if x.op == Convert && x.args[0].op == Convert {
		narrow := x.args[0]
		if source := narrow.args[0]; source.sort == x.sort && narrow.sort.IsInteger() && uint64(c)>>narrow.sort.Width() == 0 {
			return b.Binary(And, source, y)
		}
	}
	return nil
}

func (b *Builder) shift(op Op, x, y *Term) *Term {
	width := int64(x.sort.Width())
	if y.bounds.Lo < 0 || y.bounds.Hi >= width {
		// Java masks the distance (JLS 15.19); SMT-LIB would shift everything out.
		return b.Binary(op, x, b.by(And, y, width-1))
	}
	if op == UShr && x.bounds.Lo >= 0 {
		return b.Binary(Shr, x, y)
	}
	n, ok := y.integer()
	if !ok {
		return nil
	}
	if n == 0 {
		return x
	}
	if inner, m, ok := x.withConst(op); ok && n+m < width {
		return b.by(op, inner, n+m)
	}
	inner, m, undoes := x.withConst(Shl)
	switch {
	case op == UShr && undoes && m == n && inner.bounds.Lo >= 0 && inner.bounds.Hi>>(width-n) == 0:
		return inner
	case op == Shr && undoes && m == n && x.exact():
		return inner
	case op == Shr:
		if sum, c, ok := x.withConst(Add); ok && x.exact() {
			if inner, m, ok := sum.withConst(Shl); ok && m == n && sum.exact() {
				return b.by(Add, inner, c>>n)
			}
		}
	}
	return nil
}

// exact reports whether the term, an Add or a Shl, never overflows.
func (t *Term) exact() bool {
	return Exact(t.op, t.sort, t.args[0].bounds, t.args[1].bounds)
}

func isPowerOfTwo(c int64) bool { return c > 0 && c&(c-1) == 0 }

func log2(c int64) int64 { return int64(bits.TrailingZeros64(uint64(c))) }
