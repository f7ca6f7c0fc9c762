package contract

import (
	"slices"

	"clew/internal/explore/budget"
	"clew/internal/input"
	"clew/internal/input/shrink"
)

// shrink returns the simplest input that it can find for which the last trial ends in the same way.
func (s *search) shrink(in *input.Input, opts *Options) *input.Input {
	thrown, allowance := s.thrown, budget.StartShrinking(opts.Clock, opts.Time/4)
	breaks := func(in *input.Input) bool {
		start := s.w.Meter.Work()
		defer func() { allowance.Charge(s.w.Meter.Work() - start) }()
		return allowance.TakeRun() && s.judge(in) == broken && s.thrown == thrown
	}
	// The parts that twins have in common can only go from all of them at once.
	if alike := s.twins(in, 0); rules[s.Rule].compares > 0 && breaks(alike) {
		in = s.twins(shrink.Minimize(s.w.Space, alike, opts.Spares, func(in *input.Input) bool { return breaks(s.twins(in, 0)) }), 0)
	}
	for range 2 {
		for simpler := in; simpler != nil; simpler = simplerInAll(in, breaks) {
			in = simpler
		}
		in = shrink.Minimize(s.w.Space, in, opts.Spares, breaks)
	}
	return in
}

// simplerInAll returns a smaller input that still breaks its law, or nil. It drops a call wherever that occurs, or a
// stretch from all the texts and arrays of one length.
func simplerInAll(in *input.Input, breaks func(*input.Input) bool) *input.Input {
	for _, part := range in.Parts(nil) {
		var edits []func(*input.Node)
		for _, call := range part.Calls {
			edits = append(edits,
				func(n *input.Node) {
					n.Calls = slices.DeleteFunc(n.Calls, func(c *input.Node) bool { return c.Step == call.Step })
				},
				func(n *input.Node) {
					n.Calls = slices.DeleteFunc(n.Calls, func(c *input.Node) bool { return isAlike(c, call) })
				})
		}
		for length, size := len(part.Values), len(part.Values); size > 0; size /= 2 {
			for from := 0; from+size <= length; from += size {
				edits = append(edits, func(n *input.Node) {
					if len(n.Values) == length && !n.Type.IsConfined() {
						n.Values = input.Spliced(n.Values, from, from+size)
					}
				})
			}
		}
		for _, edit := range edits {
			if simpler := (&input.Input{Target: in.Target, Root: edited(in.Root, edit)}).Mended(); simpler.Size() < in.Size() && breaks(simpler) {
				return simpler
			}
		}
	}
	return nil
}

// edited returns a copy of a tree in which each node has had an edit.
func edited(n *input.Node, edit func(*input.Node)) *input.Node {
	n = n.Clone()
	n.Children, n.Calls = slices.Clone(n.Children), slices.Clone(n.Calls)
	edit(n)
	for _, list := range [][]*input.Node{n.Children, n.Calls} {
		for i, part := range list {
			list[i] = edited(part, edit)
		}
	}
	return n
}

func isAlike(x, y *input.Node) bool {
	return x.Step == y.Step && x.Null == y.Null && x.Bits == y.Bits && slices.Equal(x.Values, y.Values) &&
		slices.EqualFunc(x.Children, y.Children, isAlike) && slices.EqualFunc(x.Calls, y.Calls, isAlike)
}
