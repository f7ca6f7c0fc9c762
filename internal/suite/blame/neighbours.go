package blame

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/syntax"
)

// neighbours varies an input that crashes, to see which of its parts is to blame.
type neighbours struct {
	crash *crash
	in    *input.Input
	// run returns nil if the call under test does not throw.
	run func(*input.Input) *crash
}

// far is well beyond the end of any array or string of a small test.
const far = 1000

// mostNumbers bounds the runs for one input.
const mostNumbers = 24

func (n neighbours) level() Level {
	switch {
	case n.crash.dividesByZero():
		return n.ofZeros()
	case n.crash.is(outOfRange...):
		return min(n.ofNumbers(), n.ofLengths())
	case n.crash.is(noSuchElement, illegalFormat, dateTime):
		return n.ofNumbers()
	}
	return Likely
}

// ofZeros is Doubtful if the divisor is a zero that the test passed.
func (n neighbours) ofZeros() Level {
	ones := map[int]*input.Node{}
	for _, p := range n.in.Parts(nil) {
		if isWhole(p.Node) && p.Type.Shape.IsScalar() && p.Bits == 0 {
			ones[p.Index] = &input.Node{Type: p.Type, Bits: 1}
		}
	}
	if n.crash.repeats(n.run(n.in.With(ones))) {
		return Likely
	}
	return Doubtful
}

// ofNumbers looks for a number that is out of range. If the code crashes as well on one that is much further out, it has left that
// check to the JVM. If it handles that one, its own check has a hole.
func (n neighbours) ofNumbers() Level {
	level, tried, parts := Likely, 0, n.in.Parts(nil)
	for _, p := range slices.Backward(parts) { // The arguments of the call come last.
		if !isWhole(p.Node) {
			continue
		}
		values := p.Values
		if p.Type.Shape.IsScalar() {
			values = []uint64{p.Bits}
		}
		for i := 0; i < len(values) && tried < mostNumbers && level > None; i++ {
			tried++
			with := func(v int64) *crash {
				other := p.Clone()
				if p.Type.Shape.IsScalar() {
					other.Bits = uint64(v)
				} else {
					other.Values = input.Replaced(values, i, uint64(v))
				}
				return n.run(n.in.With(map[int]*input.Node{p.Index: other}))
			}
			level = min(level, n.ofNumber(int64(values[i]), nameOf(parts, p), with))
		}
	}
	return level
}

func (n neighbours) ofNumber(value int64, name string, with func(int64) *crash) Level {
	cures := func(v int64) bool { return v != value && !n.crash.repeats(with(v)) }
	isCuredNearby := cures(0) || cures(1)
	for _, v := range []int64{far, -far} {
		if value != 0 && value > 0 != (v > 0) {
			continue
		}
		if -far < value && value < far {
			v += value
		}
		other := with(v)
		stillCrashes := n.crash.repeats(other) || other.is(outOfRange...) && !other.onPurpose
		if stillCrashes && (isCuredNearby || n.crash.repeats(other) && other.message != n.crash.message) {
			if value < 0 || isPosition(name) {
				return None
			}
			return Doubtful // A caller cannot tell that it serves as an index.
		}
	}
	if value < 0 && isCuredNearby {
		return Doubtful
	}
	return Likely
}

var positionWord = regexp.MustCompile(`^(.{0,3}|index|indices|position|offset|start|begin|from|length|size|count|capacity|width|height|` +
	`lower|upper|low|high|left|right|first|last|limit|row|column|dimension|degree|order|field|ordinal|type|number|radix|base|level|depth|month|day|year|value)s?\d*$`)

// isPosition reports whether a parameter's name suggests an index or a size, or says nothing.
func isPosition(name string) bool {
	return name == "" || slices.ContainsFunc(syntax.Words(name), func(word string) bool { return positionWord.MatchString(strings.ToLower(word)) })
}

func nameOf(parts []input.Part, p input.Part) string {
	if p.Argument < 0 {
		return ""
	}
	return parts[p.Parent].Step.ParamName(p.Argument)
}

func isWhole(n *input.Node) bool {
	return n.Type != nil && !n.Null && !n.IsAlias() && !n.Type.IsConfined() && strings.IndexByte("IJS", n.Type.Primitive) >= 0
}

// ofLengths looks for an array that is just too short. That is the caller's fault if another says how long it must be.
func (n neighbours) ofLengths() Level {
	var arrays []*input.Node
	longest := 0
	n.in.Root.Visit(func(a *input.Node) {
		if isArray(a) {
			arrays, longest = append(arrays, a), max(longest, len(a.Values), len(a.Children))
		}
	})
	const spare = 16
	if len(arrays) == 0 || n.crash.repeats(n.run(&input.Input{Target: n.in.Target, Root: padded(n.in.Root, longest+spare)})) {
		return Likely
	}
	if isData := arrays[0].Type.Primitive == 'B' || arrays[0].Type.Primitive == 'C'; len(arrays) == 1 && len(n.in.Root.Children) == 1 && (longest == 0 || isData) {
		return Doubtful
	}
	return None
}

func isArray(n *input.Node) bool {
	return n.Type != nil && !n.Null && !n.IsAlias() && (n.Type.Shape == input.PrimitiveArray || n.Type.Shape == input.ReferenceArray)
}

// padded returns a tree in which each array repeats its last element up to a length.
func padded(n *input.Node, length int) *input.Node {
	out := n.Clone()
	switch {
	case !isArray(n):
	case n.Type.Shape == input.PrimitiveArray:
		out.Values = repeatLast(n.Values, 0, length)
	default:
		out.Children = repeatLast(n.Children, &input.Node{Type: n.Type.Element, Null: n.Type.Element.Shape == input.Object}, length)
	}
	out.Children, out.Calls = slices.Clone(out.Children), slices.Clone(out.Calls)
	for _, list := range [][]*input.Node{out.Children, out.Calls} {
		for i, part := range list {
			list[i] = padded(part, length)
		}
	}
	return out
}

func repeatLast[T any](list []T, last T, length int) []T {
	if len(list) > 0 {
		last = list[len(list)-1]
	}
	return slices.Concat(list, slices.Repeat([]T{last}, length-len(list)))
}
