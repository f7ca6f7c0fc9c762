package vm

import (
	"slices"

	"clew/internal/logic/term"
)

// Image lists the state of the objects that some references lead to, in a form that does not depend on where they were
// allocated. It also reports whether any of that state depends on the input. An object from a static initializer is only named.
func (m *Machine) Image(roots []Value) (image []any, hasTerms bool) {
	numbers, pending := map[uint64]int{}, []*Object{}
	follow := func(ref uint64) {
		if _, seen := numbers[ref]; !seen && !m.isLasting(ref) {
			numbers[ref], pending = len(numbers), append(pending, m.objects[ref])
		}
		if m.isLasting(ref) {
			image = append(image, ref)
		} else {
			image = append(image, numbers[ref])
		}
	}
	for _, root := range roots {
		follow(root.Bits)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		o := pending[0]
		image = append(image, o.Class, len(o.Data))
		if s := o.shadow; s != nil {
			hasTerms = hasTerms || s.length != nil || len(s.writes)+len(s.deferred) > 0 || slices.ContainsFunc(s.terms, func(t *term.Term) bool { return t != nil })
		}
		for cell, word := range o.Data {
			if o.Class.pointsAt(cell) {
				follow(word)
			} else {
				image = append(image, word)
			}
		}
	}
	return image, hasTerms
}
