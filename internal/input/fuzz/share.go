package fuzz

import (
	"slices"

	"clew/internal/input"
)

// share, in percent of cases, makes a few objects of a realistic input the same as earlier ones, or equal to them.
// Two objects that are made at random hardly ever are. It reports whether it has changed any.
func (f *Fuzzer) share(in *input.Input, percent int) (_ *input.Input, changed bool) {
	if !f.space.Realistic || !f.chance(percent) {
		return in, false
	}
	for range pick(f, []int{1, 1, 2, 2, 3, 5}) {
		taker, giver, ok := f.pickPair(in)
		if !ok {
			break
		}
		if f.chance(75) || giver.End > taker.Index || giver.Size() > maxSize/8 {
			in = in.Sharing(taker, giver, f.rand.Uint32()|1)
		} else {
			equal := giver.Clone()
			equal.Label = 0
			in = in.With(map[int]*input.Node{taker.Index: taker.Type.Convert(equal)})
		}
		changed = true
	}
	return in, changed
}

// pickPair picks an argument, and an earlier object that could take its place.
func (f *Fuzzer) pickPair(in *input.Input) (taker, giver input.Part, ok bool) {
	const attempts = 6
	f.positions = in.Parts(f.positions)
	objects := slices.DeleteFunc(f.positions, func(p input.Part) bool { return p.Type == nil || p.Type.Shape != input.Object })
	for attempt := 0; attempt < attempts && len(objects) > 1; attempt++ {
		i, givers := 1+f.rand.IntN(len(objects)-1), 0
		taker = objects[i]
		for _, p := range objects[:i] {
			if taker.MayTake(p) {
				if givers++; f.rand.IntN(givers) == 0 {
					giver = p
				}
			}
		}
		// Rules compare the user's own types more often than the JDK's.
		if givers > 0 && (attempt >= attempts/2 || !f.space.Scope.InJDK(giver.Type.Java.ClassName())) {
			return taker, giver, true
		}
	}
	return taker, giver, false
}
