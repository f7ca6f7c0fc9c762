package vm

import (
	"cmp"
	"hash/crc32"
	"slices"
)

// A walk numbers objects in the order that it meets them, so that a digest does not depend on where they were allocated.
type walk struct {
	pending []uint64
	// numbers holds, by id, the position in pending plus one.
	numbers []int32
}

// Digest hashes the state of at most so many objects that the run made or changed, nearest to the roots first.
// A root is a reference.
func (m *Machine) Digest(most int, roots ...Value) uint64 { return m.digest(&m.walk, most, roots) }

// digest looks into permanent objects too, unless the walk is the machine's own.
func (m *Machine) digest(w *walk, most int, roots []Value) uint64 {
	hash := uint64(len(roots))
	w.numbers = slices.Grow(w.numbers, max(0, len(m.objects)-len(w.numbers)))[:len(m.objects)]
	mix := func(word uint64) { hash = (hash ^ hash>>29 ^ word) * 0x9e3779b97f4a7c15 }
	follow := func(ref uint64) {
		if ref == 0 || m.objects[ref].frozen && w == &m.walk {
			mix(m.digestOfConstant(ref))
			return
		}
		if w.numbers[ref] == 0 && len(w.pending) < most {
			w.pending = append(w.pending, ref)
			w.numbers[ref] = int32(len(w.pending))
		}
		mix(uint64(w.numbers[ref]))
	}
	for _, root := range roots {
		follow(root.Bits)
	}
	for i := 0; i < len(w.pending); i++ {
		o := m.objects[w.pending[i]]
		mix(uint64(len(o.Data))<<16 + uint64(len(o.Class.Name)))
		if c := cmp.Or(o.Mirrors, o.Class); m.config.Compared && c.File != nil {
			mix(uint64(crc32.ChecksumIEEE([]byte(c.Name))))
		}
		for cell, word := range o.Data {
			if (o.Class.Elem != nil || cell < o.Class.slots) && o.Class.holdsReference(cell) {
				follow(word)
			} else {
				mix(word)
			}
		}
	}
	for _, ref := range w.pending {
		w.numbers[ref] = 0
	}
	w.pending = w.pending[:0]
	return hash
}

// digestOfConstant stands for null or a permanent object.
func (m *Machine) digestOfConstant(ref uint64) uint64 {
	if ref == 0 || !m.config.Compared {
		return ref << 32
	}
	const most = 200
	note := Note{ref, "digest"}
	digest, ok := m.facts[note].(uint64)
	if !ok {
		digest = m.digest(new(walk), most, []Value{{Bits: ref}})
		m.facts[note] = digest
	}
	return digest
}
