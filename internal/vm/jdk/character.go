package jdk

import (
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// The JDK classifies characters through tables. For a symbolic char we fork
// once, on whether it is ASCII. If so the answer is a few ranges; if not, the
// char goes on concretely.
func characterIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{}
	for name, ranges := range map[string]string{
		"isDigit": "09", "isLetter": "AZaz", "isAlphabetic": "AZaz", "isLetterOrDigit": "09AZaz",
		"isUpperCase": "AZ", "isLowerCase": "az", "isSpaceChar": "  ",
	} {
		table[name+"(I)Z"] = onASCII(func(b *term.Builder, c *term.Term, _ []vm.Value) *term.Term {
			return b.Ite(inRanges(b, c, ranges), b.Int(1), b.Int(0))
		})
	}
	table["toUpperCase(I)I"] = onASCII(func(b *term.Builder, c *term.Term, _ []vm.Value) *term.Term { return recase(b, c, "az") })
	table["toLowerCase(I)I"] = onASCII(func(b *term.Builder, c *term.Term, _ []vm.Value) *term.Term { return recase(b, c, "AZ") })
	table["getNumericValue(I)I"] = onASCII(func(b *term.Builder, c *term.Term, _ []vm.Value) *term.Term { return digit(b, c, 36) })
	ascii := onASCII(func(b *term.Builder, c *term.Term, a []vm.Value) *term.Term { return digit(b, c, int32(a[1].Bits)) })
	table["digit(II)I"] = func(m *vm.Machine, a []vm.Value) vm.Value {
		concretize(m, "a radix", a[1:])
		return ascii(m, a)
	}
	for name, ranges := range map[string][]int32{
		"isHighSurrogate": {0xd800, 0xdbff}, "isLowSurrogate": {0xdc00, 0xdfff}, "isSurrogate": {0xd800, 0xdfff},
		"isISOControl(I)Z": {0, 0x1f, 0x7f, 0x9f}, "isWhitespace(I)Z": whitespace,
	} {
		table[name] = func(m *vm.Machine, a []vm.Value) vm.Value {
			l := logic{m}
			return l.boolean(l.among(a[0], ranges...))
		}
	}
	return of("java/lang/Character", table)
}

func onASCII(f func(b *term.Builder, c *term.Term, args []vm.Value) *term.Term) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		c, b := args[0], m.Terms
		if c.Term == nil || !m.Decide(0, vm.Between(b, c.Term, 0, 127), c.Bits < 128) {
			concretize(m, "the class of a character beyond ASCII", args)
			return m.Decline()
		}
		bits, _ := f(b, b.Int(int32(c.Bits)), args).Const()
		return vm.Value{Bits: bits, Term: m.Keep(f(b, c.Term, args))}
	}
}

// inRanges takes its ranges as pairs of first and last characters.
func inRanges(b *term.Builder, c *term.Term, ranges string) *term.Term {
	in := b.Bool(false)
	for i := 0; i < len(ranges); i += 2 {
		in = b.Binary(term.Or, in, vm.Between(b, c, int32(ranges[i]), int32(ranges[i+1])))
	}
	return in
}

// recase changes the case of the letters in a range.
func recase(b *term.Builder, c *term.Term, letters string) *term.Term {
	return b.Ite(inRanges(b, c, letters), b.Binary(term.Xor, c, b.Int(0x20)), c)
}

func digit(b *term.Builder, c *term.Term, radix int32) *term.Term {
	value := b.Int(-1)
	if radix < 2 || radix > 36 {
		return value
	}
	for _, r := range []struct{ first, count, base int32 }{{'a', radix - 10, 10}, {'A', radix - 10, 10}, {'0', min(radix, 10), 0}} {
		if r.count > 0 {
			value = b.Ite(vm.Between(b, c, r.first, r.first+r.count-1), b.Binary(term.Add, c, b.Int(r.base-r.first)), value)
		}
	}
	return value
}
