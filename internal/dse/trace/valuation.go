package trace

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"clew/internal/input/program"
	"clew/internal/logic/smt"
	"clew/internal/logic/term"
)

// An Assignment gives a variable its value.
type Assignment struct {
	Name string
	smt.Value
}

// A Valuation is the input of a run. A variable that it lacks is 0, false or "".
type Valuation []Assignment

// Sort puts __int_2 before __int_10.
func (v Valuation) Sort() {
	slices.SortFunc(v, func(a, b Assignment) int {
		stem := func(name string) string { return strings.TrimRight(name, "0123456789") }
		return cmp.Or(cmp.Compare(stem(a.Name), stem(b.Name)), cmp.Compare(len(a.Name), len(b.Name)), cmp.Compare(a.Name, b.Name))
	})
}

// String returns the valuation as DSE prints it.
func (v Valuation) String() string {
	parts := make([]string, len(v))
	for i, a := range v {
		parts[i] = a.Name + ":=" + a.text()
	}
	return strings.Join(parts, ",")
}

// text returns the value as an executor gets it.
func (a Assignment) text() string {
	switch {
	case a.Sort.Kind == smt.String:
		return encodeText(a.Text)
	case a.Sort.Kind == smt.BitVec && strings.HasPrefix(a.Name, "__char_"):
		return a.Number.String()
	}
	return a.Java()
}

// encodeText writes UTF-8, but half a surrogate pair as three bytes of its own, so that any Java string survives.
func encodeText(text []rune) string {
	var b []byte
	for i := 0; i < len(text); i++ {
		r := text[i]
		if i+1 < len(text) && utf16.DecodeRune(r, text[i+1]) != utf8.RuneError {
			r, i = utf16.DecodeRune(r, text[i+1]), i+1
		}
		if utf16.IsSurrogate(r) {
			b = append(b, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		} else {
			b = utf8.AppendRune(b, r)
		}
	}
	return string(b)
}

func decodeText(s string) (chars []uint16) {
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 {
			chars, size = append(chars, 0xd000|uint16(s[1]&0x3f)<<6|uint16(s[2]&0x3f)), 3
		} else {
			chars = utf16.AppendRune(chars, r)
		}
		s = s[size:]
	}
	return chars
}

var sorts = [program.Kinds]smt.Sort{
	{Kind: smt.Bool}, smt.Bits(8), smt.Bits(16), smt.Bits(16), smt.Bits(32), smt.Bits(64), smt.Float32, smt.Float64, {Kind: smt.String},
}

func variableOf(d program.Draw) smt.Variable {
	return smt.Variable{Name: "__" + d.Kind.String() + "_" + strconv.Itoa(d.Index), Sort: sorts[d.Kind]}
}

// drawOf reads a name such as __int_0. A variable of any other name is never passed to the executor.
func drawOf(name string) (program.Draw, bool) {
	rest, prefixed := strings.CutPrefix(name, "__")
	kind, digits, _ := strings.Cut(rest, "_")
	index, err := strconv.ParseUint(digits, 10, 31)
	for k := range program.Kinds {
		if k.String() == kind && prefixed && err == nil {
			return program.Draw{Kind: k, Index: int(index)}, true
		}
	}
	return program.Draw{}, false
}

// maxSeeds bounds the list of one kind. No system would take a longer argument.
const maxSeeds = 1 << 16

func checkSeedable(v smt.Variable) error {
	if d, ok := drawOf(v.Name); ok && d.Index >= maxSeeds {
		return fmt.Errorf("the number of %s is above %d", v.Name, maxSeeds-1)
	}
	return nil
}

// Model returns the values of an [Interpreter]'s variables, as its terms name them.
func (v Valuation) Model() term.Model {
	values := make([]program.Value, 0, len(v))
	for _, a := range v {
		d, _ := drawOf(a.Name)
		value := program.Value{Draw: d, Text: decodeText(encodeText(a.Text))}
		if d.Kind != program.String {
			value.Bits = d.Kind.Sort().Canonical(a.Number.Uint64())
		}
		values = append(values, value)
	}
	return program.Model(values)
}

// ValuationOf is the inverse of [Valuation.Model], for those of the variables that a program draws.
func ValuationOf(model term.Model, variables []smt.Variable) (v Valuation) {
	for _, variable := range variables {
		d, ok := drawOf(variable.Name)
		if !ok {
			continue
		}
		value, bits := smt.Value{Sort: sorts[d.Kind]}, model[d.Var()]
		if d.Kind != program.String {
			unused := 64 - d.Kind.Sort().Width()
			value.Number = new(big.Int).SetUint64(bits << unused >> unused)
		} else {
			for i := range min(int(int32(bits)), maxStringLength) {
				value.Text = append(value.Text, rune(uint16(model[d.CharVar(i)])))
			}
		}
		v = append(v, Assignment{variable.Name, value})
	}
	v.Sort()
	return v
}

// IntVariable returns the term of one of an [Interpreter]'s variables, or nil if it is not an int.
func IntVariable(b *term.Builder, name string) *term.Term {
	if d, ok := drawOf(name); ok && d.Kind == program.Int {
		return b.Var(d.Var(), term.Int)
	}
	return nil
}

// Hint is Model for a solver that is to assign the variables. The chars past the end of a string are letters, so that a
// longer one can be read.
func (v Valuation) Hint(variables []smt.Variable) term.Model {
	model := v.Model()
	for _, variable := range variables {
		if d, ok := drawOf(variable.Name); ok && d.Kind == program.String {
			for i := int(model[d.Var()]); i < defaultStringLength; i++ {
				model[d.CharVar(i)] = 'a'
			}
		}
	}
	return model
}

// NoLongerThan returns the condition that limits the length of each string in one of an [Interpreter]'s terms.
func NoLongerThan(b *term.Builder, t *term.Term, longest int32) *term.Term {
	all := b.Bool(true)
	for _, v := range term.Vars(t) {
		if d, position := program.DrawOf(v.VarID()); d.Kind == program.String && position < 0 {
			all = b.Binary(term.And, all, b.Le(v, b.Int(longest)))
		}
	}
	return all
}
