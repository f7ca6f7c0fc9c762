package input

import (
	"cmp"
	"math"

	"clew/internal/logic/term"
	"clew/internal/vm"
)

// Zero is the value of a primitive that nothing has set. It is 1.0 where NormalFloats rules 0.0 out.
func (b *Bounds) Zero(primitive byte) uint64 {
	if sort := vm.SortOf(primitive); sort.IsFloat() && b.NormalFloats {
		return sort.Encode(1)
	}
	return 0
}

// Allows reports whether a primitive is within the bounds.
func (b *Bounds) Allows(primitive byte, bits uint64) bool {
	sort := vm.SortOf(primitive)
	if !sort.IsFloat() || !b.NormalFloats {
		return true
	}
	least, greatest := NormalRange(sort)
	size := math.Abs(sort.Decode(bits))
	return size >= least && size <= greatest
}

// Domain returns the conditions that the bounds put on the variables of some terms.
// It makes the model satisfy them, for the variables that the model lacks.
func (b *Bounds) Domain(builder *term.Builder, model term.Model, terms []*term.Term) []*term.Term {
	if !b.NormalFloats {
		return nil
	}
	var conditions []*term.Term
	for _, v := range term.Vars(terms...) {
		if sort := v.Sort(); sort.IsFloat() {
			least, greatest := NormalRange(sort)
			size := builder.Unary(term.Abs, v)
			conditions = append(conditions,
				builder.Le(builder.Const(sort, sort.Encode(least)), size), builder.Le(size, builder.Const(sort, sort.Encode(greatest))))
			if _, ok := model[v.VarID()]; !ok {
				model[v.VarID()] = sort.Encode(1)
			}
		}
	}
	return conditions
}

// NormalRange returns the magnitudes of the normal numbers of a floating-point sort.
func NormalRange(sort term.Sort) (least, greatest float64) {
	if sort == term.Float {
		return 0x1p-126, math.MaxFloat32
	}
	return 0x1p-1022, math.MaxFloat64
}

// Compare orders two primitives of a sort by their values.
func Compare(sort term.Sort, a, b uint64) int {
	if sort.IsFloat() {
		return cmp.Compare(sort.Decode(a), sort.Decode(b))
	}
	return cmp.Compare(int64(a), int64(b))
}

// Chars returns UTF-16 text as the Values of a string.
func Chars(text []uint16) (values []uint64) {
	for _, c := range text {
		values = append(values, uint64(c))
	}
	return values
}

// Text returns the UTF-16 text of a node that is a string.
func (n *Node) Text() []uint16 {
	text := make([]uint16, len(n.Values))
	for i, c := range n.Values {
		text[i] = uint16(c)
	}
	return text
}
