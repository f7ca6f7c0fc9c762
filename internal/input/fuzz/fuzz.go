// Package fuzz makes random inputs, and mutates others.
//
// It goes by the shapes of types and the traits of steps, and so serves every kind of step. Its draws lean toward what
// programs tell apart: small numbers, the subject's own constants, and values that the input already has elsewhere.
// With the statistics of an executor, it also avoids the steps that keep failing.
package fuzz

import (
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/logic/term"
)

const (
	// maxSeen bounds the primitives of each sort that are remembered for one input.
	maxSeen = 32
	// maxSize keeps random and mutated inputs small enough to run fast and to read.
	maxSize = 700
)

// A Fuzzer makes random inputs and mutates others. It belongs to one goroutine.
type Fuzzer struct {
	space *input.Space
	rand  *rand.Rand
	stats []execute.Stats // by step, or nil

	// What the input in hand has so far, for new parts to agree with: its primitives by sort, its strings, and its last length.
	seen   [term.Double + 1][]uint64
	words  [][]uint64
	length int
	// constants are those that it names, in a realistic Space.
	constants []*input.Node
	// room is how many more objects and array elements the input may get.
	room int
	// target is that of the input in hand.
	target *input.Target

	// positions keeps its memory from one input to the next, and texts caches what is plausible for a parameter.
	positions []input.Part
	texts     map[parameter][][]string
}

// New returns a fuzzer that draws from the given source.
func New(space *input.Space, source *rand.Rand) *Fuzzer { return &Fuzzer{space: space, rand: source} }

// begin forgets the last input.
func (f *Fuzzer) begin() {
	for i := range f.seen {
		f.seen[i] = f.seen[i][:0]
	}
	f.constants = f.constants[:0]
	f.words, f.length, f.room = f.words[:0], -1, pick(f, []int{30, 100, maxSize})
}

func pick[T any](f *Fuzzer, list []T) T { return list[f.rand.IntN(len(list))] }

// chance is true in percent of cases.
func (f *Fuzzer) chance(percent int) bool { return f.rand.IntN(100) < percent }

func (f *Fuzzer) between(low, high int) int64 { return int64(low + f.rand.IntN(high-low+1)) }
