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
	if f.chance(25) {
		pooled := f.pool(in)
		return pooled.Mended(), pooled != in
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

// pool makes most objects of a realistic input the same as one of the first two or three of their type. A rule that
// compares several pairs at once, as a route's ends with a plan's, holds often in so small a world.
func (f *Fuzzer) pool(in *input.Input) *input.Input {
	size := pick(f, []int{1, 2, 2, 2, 3})
	pools := map[*input.Type][]int{}
	// A call mostly wants different arguments, so used has the objects that each call has got, by the indexes of both.
	used := map[[2]int]bool{}
	f.positions = in.Parts(f.positions)
	for i := 1; i < len(f.positions); i++ { // The list changes, from i on.
		p := f.positions[i]
		if p.Type == nil || p.Type.Shape != input.Object || p.Null || p.Step != nil && (p.Step.Transparent || !p.Step.HasProduct) ||
			f.space.Scope.InJDK(p.Type.Java.ClassName()) {
			continue
		}
		pool := pools[p.Type.Base]
		free := slices.DeleteFunc(slices.Clone(pool), func(j int) bool { return used[[2]int{p.Parent, j}] || !p.MayTake(f.positions[j]) })
		if len(free) == 0 || len(pool) < size && f.chance(30) || f.chance(8) {
			pools[p.Type.Base], used[[2]int{p.Parent, i}] = append(pool, i), true
			continue
		}
		giver := pick(f, free)
		in, used[[2]int{p.Parent, giver}] = in.Sharing(p, f.positions[giver], f.rand.Uint32()|1), true
		f.positions = in.Parts(f.positions)
	}
	return in
}
