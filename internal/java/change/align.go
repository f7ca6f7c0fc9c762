package change

import "slices"

// maxTable bounds the table that aligns two listings. Beyond it, all between their common ends counts as changed.
const maxTable = 4 << 20

// A pair is an instruction of each version.
type pair [2]int

// common returns a longest common subsequence.
func common(a, b []string) (pairs []pair) {
	start, end := 0, 0
	for ; start < min(len(a), len(b)) && a[start] == b[start]; start++ {
		pairs = append(pairs, pair{start, start})
	}
	for start+end < min(len(a), len(b)) && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	if x, y := a[start:len(a)-end], b[start:len(b)-end]; len(x)*len(y) <= maxTable {
		width := len(y) + 1
		longest := make([]uint16, (len(x)+1)*width) // for x[i:] and y[j:]
		for i := range slices.Backward(x) {
			for j := range slices.Backward(y) {
				if at := i*width + j; x[i] == y[j] {
					longest[at] = longest[at+width+1] + 1
				} else {
					longest[at] = max(longest[at+width], longest[at+1])
				}
			}
		}
		for i, j := 0, 0; i < len(x) && j < len(y); {
			switch at := i*width + j; {
			case x[i] == y[j]:
				pairs, i, j = append(pairs, pair{start + i, start + j}), i+1, j+1
			case longest[at+width] >= longest[at+1]:
				i++
			default:
				j++
			}
		}
	}
	for ; end > 0; end-- {
		pairs = append(pairs, pair{len(a) - end, len(b) - end})
	}
	return pairs
}

// align returns the instructions that stay as they are: they have the same word, go to the same places, and use the same
// variable. The first slots hold the parameters, so their numbers matter.
func align(a, b listing, parameters int32) []pair {
	pairs := common(a.words, b.words)
	// A target is known by the number of pairs before it, so that a jump into changed code is not itself a change.
	place := func(side, target int) int {
		n, _ := slices.BinarySearchFunc(pairs, target, func(p pair, target int) int { return p[side] - target })
		return n
	}
	renamed := [2]map[int32]int32{{}, {}}
	for slot := range parameters {
		renamed[before][slot], renamed[after][slot] = slot, slot
	}
	return slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool {
		if x, y := a.instrs[p[before]], b.instrs[p[after]]; usesLocal(x.Op) {
			to, hasTo := renamed[before][x.A]
			if _, hasFrom := renamed[after][y.A]; !hasTo && !hasFrom {
				renamed[before][x.A], renamed[after][y.A] = y.A, x.A
			} else if !hasTo || to != y.A {
				return true
			}
		}
		return !slices.EqualFunc(a.targets[p[before]], b.targets[p[after]], func(x, y int) bool { return place(before, x) == place(after, y) })
	})
}

// changedSpans returns the code between the instructions that stay.
func changedSpans(a, b listing, parameters int32) (spans [2][]Span) {
	var from pair
	for _, p := range append(align(a, b, parameters), pair{len(a.instrs), len(b.instrs)}) {
		if p != from {
			spans[before], spans[after] = a.extend(spans[before], from[before], p[before]), b.extend(spans[after], from[after], p[after])
		}
		from = pair{p[before] + 1, p[after] + 1}
	}
	return spans
}

// extend adds a range of instructions to spans. For an empty one it adds the instruction that follows.
func (l listing) extend(spans []Span, from, to int) []Span {
	if len(l.instrs) == 0 {
		return nil
	}
	from = min(from, len(l.instrs)-1)
	span := Span{l.instrs[from].PC, len(l.code.Bytes)}
	if to = max(to, from+1); to < len(l.instrs) {
		span.To = l.instrs[to].PC
	}
	if last := len(spans) - 1; last >= 0 && spans[last].To >= span.From {
		spans[last].To = span.To
		return spans
	}
	return append(spans, span)
}
