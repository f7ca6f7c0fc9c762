package term

import "math/bits"

// An ID is a 128-bit fingerprint of a term's structure. It is wide enough that
// equal IDs are taken to mean equal terms.
type ID struct{ a, b uint64 }

// Hash returns 64 well-mixed bits of the ID, for indexing a table.
func (id ID) Hash() uint64 { return id.a }

// Mix returns the fingerprint of the sequence id, next.
func (id ID) Mix(next ID) ID {
	// Three Feistel rounds: a permutation, so neither half's entropy is lost.
	a, b := id.a^next.a, id.b^next.b
	a += fold(b^0x2d358dccaa6c78a5, 0x9e3779b97f4a7c15)
	b += fold(a^0x8bb84b93962eacc9, 0xd6e8feb86659fd93)
	a += fold(b^0x4b33a62ed433d4a3, 0xbf58476d1ce4e5b9)
	return ID{a, b}
}

// Plus returns the fingerprint of a set: the order of the summands does not matter.
func (id ID) Plus(other ID) ID { return ID{id.a + other.a, id.b + other.b} }

func (id ID) less(other ID) bool {
	return id.a < other.a || id.a == other.a && id.b < other.b
}

func fold(x, y uint64) uint64 {
	hi, lo := bits.Mul64(x, y)
	return hi ^ lo
}

func tag(op Op, sort Sort) uint64 { return uint64(op)<<8 | uint64(sort) }

// seed starts the fingerprint of an inner node.
func seed(op Op, sort Sort) ID {
	return ID{tag(op, sort) * 0x94d049bb133111eb, tag(op, sort) * 0xda942042e4dd58b5}
}

// leafID returns the fingerprint of a constant or a variable.
func leafID(op Op, sort Sort, payload uint64, domain uint32) ID {
	return ID{}.Mix(ID{tag(op, sort)<<32 | uint64(domain), payload})
}
