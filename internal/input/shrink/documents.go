package shrink

import (
	"slices"

	"clew/internal/input"
)

// document simplifies a well-formed text by its structure, and reports whether it is still one. Otherwise its characters are free.
func document(c *cursor) bool {
	if c.Language == nil {
		return false
	}
	plain := &input.Node{Type: c.Type}
	for _, text := range []string{"", "a", "abc"} { // Nothing may parse it after all.
		if c.try(plain.WithText(text)) {
			return false
		}
	}
	return c.Language.Simplify(c.AsText(), func(text string) bool { return c.try(c.WithText(text)) }) ||
		!c.edit(func(n *input.Node) { n.Language = nil })
}

// isLong reports whether a value has too many parts to change one by one. That would also spoil the repetition by which a test writes it.
func (sh *shrinker) isLong(n *input.Node) bool {
	const longestText = 100
	return sh.space.IsLong(n) && (n.Type.Shape != input.String || n.Length() > longestText)
}

// isSettled reports whether only [shrinker.structure] may change a value.
func (sh *shrinker) isSettled(n *input.Node) bool { return n.Language != nil || sh.isLong(n) }

// hasLoop reports whether the input has a long run of calls, whose arguments must go on counting up.
func (sh *shrinker) hasLoop() (has bool) {
	sh.best.Root.Visit(func(n *input.Node) { has = has || n.Step != nil && sh.isLong(n) })
	return has
}

// long makes a long value as short and as regular as it can.
func (sh *shrinker) long(c *cursor) {
	tryValues := func(values []uint64) bool { return c.edit(func(n *input.Node) { n.Values = values }) }
	switch {
	case c.Step != nil:
		tryCalls := func(calls []*input.Node) bool { return c.edit(func(n *input.Node) { n.Calls = calls }) }
		cut(c.Calls, tryCalls)
		level(c.Calls, tryCalls)
		for i := len(c.Calls) - 1; i >= 0; i-- {
			if c.Calls[i].Step != c.Calls[len(c.Calls)/2].Step {
				tryCalls(input.Spliced(c.Calls, i, i+1))
			}
		}
		sh.loopArguments(c)
	case c.Children != nil:
		level(c.Children, c.tryChildren)
		cut(c.Children, c.tryChildren)
	default:
		level(c.Values, tryValues)
		cut(c.Values, tryValues)
	}
}

// loopArguments simplifies the literals that all of a long run of calls share, in all of them at once.
func (sh *shrinker) loopArguments(c *cursor) {
	if len(c.Calls) < 2 {
		return
	}
	middle := len(c.Calls) / 2
	for i, arg := range c.Calls[middle].Children {
		shares := func(call *input.Node) bool {
			return call.Step == c.Calls[middle].Step && call.Children[i] == c.Calls[middle].Children[i]
		}
		if !arg.Type.Shape.IsLiteral() || !shares(c.Calls[middle-1]) {
			continue
		}
		all := &cursor{arg, func(simpler *input.Node) bool {
			calls := slices.Clone(c.Calls)
			for j, call := range calls {
				if shares(call) {
					calls[j] = call.WithChild(i, simpler)
				}
			}
			return c.edit(func(n *input.Node) { n.Calls = calls })
		}}
		sh.structure(all)
		sh.values(all)
	}
}

// cut shortens a list by bisection: at its end, in its middle and at its start.
func cut[T any](list []T, try func([]T) bool) {
	for _, share := range []int{2, 1, 0} {
		for size := len(list); size > 0; size = min(size/2, len(list)) {
			at := (len(list) - size) * share / 2
			if shorter := input.Spliced(list, at, at+size); try(shorter) {
				list = shorter
			}
		}
	}
}

// level removes all but the commonest element of a list, or else replaces as much as it can by that.
func level[T comparable](list []T, try func([]T) bool) {
	const mostTries = 40
	var common T
	counts := map[T]int{}
	for _, v := range list {
		if counts[v]++; counts[v] > counts[common] {
			common = v
		}
	}
	if only := slices.Repeat([]T{common}, counts[common]); len(only) < len(list) && try(only) {
		return
	}
	stretches := [][2]int{{0, len(list)}}
	for tries := 0; len(stretches) > 0 && tries < mostTries; stretches = stretches[1:] {
		from, to := stretches[0][0], stretches[0][1]
		other := input.Spliced(list, from, to, slices.Repeat([]T{common}, to-from)...)
		if slices.Equal(other, list) {
			continue
		}
		if tries++; try(other) {
			list = other
		} else if to-from > 1 {
			stretches = append(stretches, [2]int{from, (from + to) / 2}, [2]int{(from + to) / 2, to})
		}
	}
}
