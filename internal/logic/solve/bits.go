package solve

import (
	"math/bits"
	"slices"

	"clew/internal/logic/term"
)

const (
	maxBitRoots    = 256
	maxBitUnknowns = 256
)

// solveBits applies Newton's method over GF(2). It flips each input bit, notes
// which bits of the equations flip with it, and solves for the flips that repair
// them all. One round is exact for CRCs, Gray codes and shuffles of bits; carries
// take more.
func solveBits(s *search) Status {
	mixesBits := slices.ContainsFunc(s.nodes, func(n node) bool {
		return n.sort.IsInteger() && (n.op == term.Xor || n.op == term.And || n.op == term.Or)
	})
	if !mixesBits || len(s.roots) > maxBitRoots {
		return Unknown
	}
	s.begin()
	const rounds = 40
	for range rounds {
		if s.solved() || s.spent() || !flipBits(s) {
			break
		}
	}
	if s.solved() {
		return Sat
	}
	return Unknown
}

// flipBits makes one round, and reports whether it changed anything.
func flipBits(s *search) bool {
	s.commit()
	words := len(s.roots)
	newRow := func() []uint64 {
		row := make([]uint64, words+maxBitUnknowns/64)
		for k, root := range s.roots {
			row[k] = s.values[root] ^ 1
			if n := &s.nodes[root]; n.op == term.Eq {
				row[k] = s.values[n.args[0]] ^ s.values[n.args[1]]
			}
		}
		s.work += 4 + words/2
		return row
	}
	misses, system := newRow(), xorSystem{words: words}
	var flips []change
	// Low bits come first, so that the solution changes the values little.
	for position := range 64 {
		for _, v := range s.vars {
			sort, bit := s.nodes[v].sort, uint64(1)<<position
			flipped := sort.Canonical(s.values[v] ^ bit)
			if sort.IsFloat() || position >= sort.Width() || !s.of[v].has(sort, flipped) || len(flips) == maxBitUnknowns || s.spent() {
				continue
			}
			s.assign(v, flipped)
			row := newRow()
			s.undo(0)
			xorInto(row, misses)
			row[words+len(flips)/64] = 1 << (len(flips) % 64)
			s.work += len(system.rows) * len(row) / 16
			if system.add(row) {
				flips = append(flips, change{v, bit})
			}
		}
	}
	system.reduce(misses)
	for k, flip := range flips {
		if misses[words+k/64]>>(k%64)&1 != 0 {
			s.write(flip.node, s.admit(flip.node, s.values[flip.node]^flip.value))
		}
	}
	s.settle()
	return len(s.trail) > 0
}

// An xorSystem is a set of bit vectors in echelon form. A row's first words are
// the vector; the rest record which of the vectors added were summed to make it.
type xorSystem struct {
	words  int
	rows   [][]uint64
	pivots []int
}

// reduce clears as much of the row's vector as the system can.
func (x *xorSystem) reduce(row []uint64) {
	for k, pivot := range x.pivots {
		if row[pivot/64]>>(pivot%64)&1 != 0 {
			xorInto(row, x.rows[k])
		}
	}
}

// add keeps the row, and reports true, if it is independent of those before.
func (x *xorSystem) add(row []uint64) bool {
	x.reduce(row)
	for w, word := range row[:x.words] {
		if word != 0 {
			x.rows, x.pivots = append(x.rows, row), append(x.pivots, w*64+bits.TrailingZeros64(word))
			return true
		}
	}
	return false
}

func xorInto(row, other []uint64) {
	for w, word := range other {
		row[w] ^= word
	}
}
