package jdk

import (
	"math"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// The intrinsics for case and for formats work as in English. A proof must hold in any default
// locale, so an audited run chooses among the ways in which one can change their results.

const localeReason = "the default locale"

// localizeCase comes before the letters of a range change case. It changes their I if the locale has two of those.
// That is the only letter of ASCII whose case depends on the locale.
func localizeCase(m *vm.Machine, t *vm.Text, letters string) (changed bool) {
	l, letter, turkish := logic{m}, vm.Int(int32('i')), vm.Int(int32('İ'))
	if letters[0] == 'A' {
		letter, turkish = vm.Int(int32('I')), vm.Int(int32('ı'))
	}
	if l.decide(1<<4, l.every(*t, func(_ int, c vm.Value) vm.Value { return l.not(l.eq(c, letter)) })) {
		return false
	}
	chosen, ok := m.Choose(vm.TurkishCase, 1, localeReason)
	if !ok {
		m.DoubtText(t, localeReason)
	}
	if chosen.Bits != 0 {
		mapChars(m, t, func(c vm.Value) vm.Value { return l.choose(term.Int, l.eq(c, letter), turkish, c) })
	}
	return chosen.Bits != 0
}

// localizeDigits moves the digits of a formatted number to those of the locale, which may start at any char beyond ASCII.
func localizeDigits(m *vm.Machine, t *vm.Text) {
	const lastASCII, lastZero = 127, math.MaxUint16 - 9
	chosen, ok := m.Choose(vm.ZeroDigit, lastZero-lastASCII, localeReason)
	if !ok {
		m.DoubtText(t, localeReason)
	}
	if chosen.Bits == 0 {
		return
	}
	l := logic{m}
	distance := l.plus(chosen, lastASCII-'0')
	mapChars(m, t, func(c vm.Value) vm.Value {
		if c.Bits < '0' || c.Bits > '9' {
			return c // The position of the text's sign is fixed by a deferred pin.
		}
		return combine(m, term.Add, term.Int, c, distance)
	})
}

func mapChars(m *vm.Machine, t *vm.Text, f func(c vm.Value) vm.Value) {
	terms := make([]*term.Term, t.Span())
	for i := range terms {
		c := f(t.At(i))
		terms[i] = m.Lift(c, term.Int)
		if i < len(t.Chars) {
			t.Chars[i] = uint16(c.Bits)
		}
	}
	t.Terms = terms
}
