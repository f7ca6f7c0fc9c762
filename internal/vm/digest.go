package vm

import (
	"slices"

	"clew/internal/classfile"
)

// maxDigested bounds the objects that a digest looks at.
const maxDigested = 64

// Digest hashes the state of an object and of those near it that the run made or changed.
func (m *Machine) Digest(ref uint64) uint64 {
	var hash uint64
	pending := append(make([]uint64, 0, maxDigested), ref)
	follow := func(ref uint64) {
		if ref != 0 && len(pending) < maxDigested && !m.objects[ref].frozen && !slices.Contains(pending, ref) {
			pending = append(pending, ref)
		}
	}
	for i := 0; i < len(pending) && ref != 0; i++ {
		o := m.objects[pending[i]]
		for _, cell := range o.Data {
			if hash = (hash ^ cell) * 0x100000001b3; o.Class.Elem != nil && o.Class.Elem.Primitive == 0 {
				follow(cell)
			}
		}
		for c := o.Class; c != nil; c = c.Super {
			for _, f := range c.fields {
				if len(f.Desc) > 1 && !f.Flags.Has(classfile.Static) {
					follow(o.Data[f.Slot])
				}
			}
		}
	}
	return hash
}
