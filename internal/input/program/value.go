package program

import "clew/internal/logic/term"

// A Kind is a type of value that a program can draw. Those before String equal their [term.Sort].
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
	String
	// Kinds is how many there are.
	Kinds
)

var kinds = [Kinds]struct{ name, method, desc string }{
	{"bool", "nondetBoolean", "Z"}, {"byte", "nondetByte", "B"}, {"short", "nondetShort", "S"}, {"char", "nondetChar", "C"},
	{"int", "nondetInt", "I"}, {"long", "nondetLong", "J"}, {"float", "nondetFloat", "F"}, {"double", "nondetDouble", "D"},
	{"string", "nondetString", "Ljava/lang/String;"},
}

// String returns the kind as DSE's variables spell it, such as "bool".
func (k Kind) String() string { return kinds[k].name }

// Method returns the name of the Verifier's method that draws the kind.
func (k Kind) Method() string { return kinds[k].method }

// Descriptor returns the kind's type.
func (k Kind) Descriptor() string { return kinds[k].desc }

// Sort returns the sort of a kind other than String.
func (k Kind) Sort() term.Sort { return term.Sort(k) }

// A Draw names one call of a nondet method: the one with this index, from 0, among those of its kind.
type Draw struct {
	Kind  Kind
	Index int
}

// A variable's id holds its kind, its index, and for a char of a string its position plus one.
const kindShift, indexShift = 56, 24

// Var returns the variable of the value or, for a string, of its length.
func (d Draw) Var() term.VarID {
	return term.VarID(d.Kind)<<kindShift | term.VarID(d.Index)<<indexShift
}

// CharVar returns the variable of a string's char.
func (d Draw) CharVar(position int) term.VarID { return d.Var() + term.VarID(position) + 1 }

// DrawOf is the inverse of [Draw.Var], for which position is -1, and of [Draw.CharVar].
func DrawOf(id term.VarID) (d Draw, position int) {
	return Draw{Kind(id >> kindShift), int(uint32(id >> indexShift))}, int(id&(1<<indexShift-1)) - 1
}

// A Value is what a draw returned.
type Value struct {
	Draw
	// Bits is a primitive in the form that [term.Sort] describes, and Text a string.
	Bits uint64
	Text []uint16
}

// Model returns the model under which the draws return these values.
func Model(values []Value) term.Model {
	model := make(term.Model, len(values))
	for _, v := range values {
		model[v.Var()] = v.Bits
		if v.Kind == String {
			model[v.Var()] = uint64(len(v.Text))
		}
		for i, c := range v.Text {
			model[v.CharVar(i)] = uint64(c)
		}
	}
	return model
}
