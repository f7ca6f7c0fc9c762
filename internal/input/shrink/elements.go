package shrink

import (
	"slices"

	"clew/internal/input"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// elementValues are in no order, so that a test can tell which element was used.
var elementValues = []float64{4.5, 7, 2.5, 9, 5.5, 3, 8.5, 6}

// elements gives an array of numbers others for its zeros and ones, which hide most faults in a sum or a product.
func (s *stylist) elements(p input.Part) {
	const longest = 12
	sort := vm.SortOf(p.Type.Primitive)
	bitsOf := func(x float64) uint64 {
		return term.Apply(term.Convert, sort, term.Double, term.Double.Encode(x), 0)
	}
	for i := 0; i < len(p.Values) && len(p.Values) <= longest; i++ {
		if p.Values[i] != 0 && p.Values[i] != bitsOf(1) {
			continue
		}
		// Some code needs small ones, as for probabilities.
		for _, x := range []float64{elementValues[s.numbers%len(elementValues)], 0.25} {
			if bitsOf(x) != 0 && s.putElement(p, i, bitsOf(x)) {
				s.numbers++
				break
			}
		}
		p = s.parts[p.Index]
	}
}

// putElement tries an element of an array, and in a square matrix also together with its mirror image.
func (s *stylist) putElement(p input.Part, i int, bits uint64) bool {
	with := func(row *input.Node, i int) *input.Node {
		n := row.Clone()
		n.Values = input.Replaced(row.Values, i, bits)
		return n
	}
	if s.put(p, with(p.Node, i)) {
		return true
	}
	matrix := s.parts[p.Parent]
	row := p.Index - matrix.Index - 1
	isRagged := func(n *input.Node) bool { return len(n.Values) != len(matrix.Children) }
	if matrix.Step != nil || row == i || slices.ContainsFunc(matrix.Children, isRagged) {
		return false
	}
	return s.take(s.best.With(map[int]*input.Node{p.Index: with(p.Node, i), matrix.Index + 1 + i: with(matrix.Children[i], row)}))
}
