package cover

import "clew/internal/java/classfile"

const none = -1

// A way is one transfer of control out of an instruction. It passes a probe, or else goes on to the instruction next. The other field is none.
type way struct{ probe, next int }

// placeProbes fills in b's plan, with ids from b.firstProbe on. It returns each instruction's ways, in the order of
// its edges.
func (b *body) placeProbes() [][]way {
	b.plan = Plan{Exit: map[int]int{}, Fall: map[int]int{}, Jump: map[[2]int]int{}, Site: map[int]int{}}
	b.endProbe = b.firstProbe
	probe := func() int {
		b.endProbe++
		return b.endProbe - 1
	}
	arrivals, calling := b.arrivals(), b.callingLines()
	ways := make([][]way, len(b.instrs))
	for i := range b.instrs {
		in := &b.instrs[i]
		if exits(in.Op) {
			b.plan.Exit[i] = probe()
			ways[i] = []way{{b.plan.Exit[i], none}}
		}
		for _, target := range jumpTargets(in) {
			jump := way{none, target}
			if arrivals[target] > 1 {
				jump = way{probe(), none}
				b.plan.Jump[[2]int{i, target}] = jump.probe
			}
			ways[i] = append(ways[i], jump)
		}
		if fallsThrough(in.Op) && i+1 < len(b.instrs) {
			fall := way{none, i + 1}
			if arrivals[i+1] > 1 || calling.Has(i+1) {
				fall = way{probe(), none}
				b.plan.Fall[i] = fall.probe
			}
			ways[i] = append([]way{fall}, ways[i]...)
		} else if in.Op.IsConditional() {
			ways[i] = append([]way{{none, none}}, ways[i]...) // unverifiable code, but the site keeps its two edges
		}
	}
	return ways
}

// arrivals counts the ways into each instruction. The start of a try block counts as one more, which earns it a probe:
// what ran before the block stays covered when the block throws.
func (b *body) arrivals() []int {
	arrivals := make([]int, len(b.instrs)+1)
	arrivals[0]++
	for _, h := range b.handlers {
		arrivals[h.Start]++
		arrivals[h.Target]++
	}
	for i := range b.instrs {
		for _, target := range jumpTargets(&b.instrs[i]) {
			arrivals[target]++
		}
		if fallsThrough(b.op(i)) {
			arrivals[i+1]++
		}
	}
	return arrivals
}

// callingLines returns the first instructions of the lines that make a call.
func (b *body) callingLines() Set {
	calling := NewSet(len(b.instrs))
	start := none
	for i := range b.instrs {
		if b.lineStarts[i] != 0 {
			start = i
		}
		if start != none && b.op(i).IsInvoke() {
			calling.Add(start)
		}
	}
	return calling
}

func isSite(op classfile.Opcode) bool { return op.IsConditional() || op == classfile.OpSwitch }
