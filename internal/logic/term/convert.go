package term

// Convert returns the Java cast (to) x. From floating point it saturates. A
// Bool counts as 0 or 1, and a number as true unless it is zero.
func (b *Builder) Convert(to Sort, x *Term) *Term {
	if x.sort == to {
		return x
	}
	return b.unary(Convert, to, x)
}

func (b *Builder) convert(to Sort, x *Term) *Term {
	switch {
	case to == Bool:
		return b.Not(b.Eq(x, b.Const(x.sort, 0)))
	case x.sort == Bool:
		return b.Convert(to, b.Ite(x, b.Int(1), b.Int(0)))
	case x.op == Const:
		return b.Const(to, Apply(Convert, to, x.sort, x.bits, 0))
	case x.choices > 0:
		return b.Ite(x.args[0], b.Convert(to, x.args[1]), b.Convert(to, x.args[2]))
	case x.sort.IsFloat() && to.Width() < Int.Width():
		// Java saturates to int, then truncates (JLS 5.1.3).
		return b.Convert(to, b.Convert(Int, x))
	case x.op == Convert && isIdleCast(x, to):
		return b.Convert(to, x.args[0])
	}
	return b.node(Convert, to, x)
}

// isIdleCast reports whether cast makes no difference to a further cast to the given sort.
func isIdleCast(cast *Term, to Sort) bool {
	source := cast.args[0]
	switch {
	case source.sort == Float && cast.sort == Double:
		return true
	case !source.sort.IsInteger():
		return false
	case cast.sort.IsInteger():
		return cast.sort.Bounds().Includes(source.bounds) || to.IsInteger() && to.Width() <= cast.sort.Width()
	}
	return cast.sort == Double && Int.Bounds().Includes(source.bounds)
}

// ToBits returns Float.floatToIntBits(x) or Double.doubleToLongBits(x).
func (b *Builder) ToBits(x *Term) *Term {
	if x.sort == Float {
		return b.unary(ToBits, Int, x)
	}
	return b.unary(ToBits, Long, x)
}

// FromBits returns Float.intBitsToFloat(x) or Double.longBitsToDouble(x).
func (b *Builder) FromBits(x *Term) *Term {
	if x.sort == Int {
		return b.unary(FromBits, Float, x)
	}
	return b.unary(FromBits, Double, x)
}

// ByteOf returns the low (n = 0) or high (n = 1) byte of the char that the Int
// c holds, sign-extended to an Int.
func (b *Builder) ByteOf(c *Term, n int) *Term {
	if n == 0 {
		return b.unary(lowByte, Int, c)
	}
	return b.unary(highByte, Int, c)
}

func (b *Builder) byteOf(op Op, c *Term) *Term {
	switch {
	case op == highByte:
		return b.Convert(Int, b.Convert(Byte, b.by(Shr, c, 8)))
	case c.op == Const:
		return b.Convert(Int, b.Convert(Byte, c))
	}
	// Left unsimplified, so that charOf finds c inside.
	return compose(Convert, Int, compose(Convert, Byte, c))
}

// CharOf returns, as an Int, the char made of the low bytes of the Ints lo and hi.
func (b *Builder) CharOf(lo, hi *Term) *Term { return b.Binary(charOf, lo, hi) }

func (b *Builder) charOf(lo, hi *Term) *Term {
	if lo.op == Convert && lo.args[0].op == Convert && lo.args[0].sort == Byte {
		if c := lo.args[0].args[0]; c.sort == Int && Same(hi, b.ByteOf(c, 1)) {
			return b.by(And, c, 0xffff)
		}
	}
	return b.Binary(Or, b.by(And, lo, 0xff), b.by(Shl, b.by(And, hi, 0xff), 8))
}
