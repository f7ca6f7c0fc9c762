package blame

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/shrink"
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

// cures reports whether another input avoids the crash.
func (n neighbours) cures(other *input.Input) bool { return !n.crash.repeats(n.run(other)) }

// isAlike reports whether another run crashes in the same way, or on some other index.
func (n neighbours) isAlike(other *crash) bool {
	return n.crash.repeats(other) || other.is(outOfRange...) && !other.onPurpose
}

func (n neighbours) level() Level {
	switch {
	case n.crash.dividesByZero() && n.cures(n.withOnes(func(v int64) bool { return v == 0 })):
		return Doubtful // The divisor is a zero that the test passed.
	case n.crash.is(outOfRange...):
		level := n.ofNumbers()
		if level == None {
			return None
		}
		return min(level, n.ofLengths())
	case n.crash.is(noSuchElement, illegalFormat, dateTime):
		return n.ofNumbers()
	case n.crash.is(nullPointer) && n.cures(n.withOnes(func(v int64) bool { return v < 0 })):
		return None // A count or a size is negative.
	}
	return Likely
}

// withOnes returns the input with 1 for some of its whole numbers.
func (n neighbours) withOnes(replaces func(int64) bool) *input.Input {
	ones := map[int]*input.Node{}
	for _, p := range n.in.Parts(nil) {
		if isWhole(p.Node) && p.Type.Shape.IsScalar() && replaces(int64(p.Bits)) {
			ones[p.Index] = &input.Node{Type: p.Type, Bits: 1}
		}
	}
	return n.in.With(ones)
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
			with := func(v int64) *input.Input {
				other := p.Clone()
				if p.Type.Shape.IsScalar() {
					other.Bits = uint64(v)
				} else {
					other.Values = input.Replaced(values, i, uint64(v))
				}
				return n.in.With(map[int]*input.Node{p.Index: other})
			}
			level = min(level, n.ofNumber(int64(values[i]), nameOf(parts, p), with))
		}
	}
	return level
}

func (n neighbours) ofNumber(value int64, name string, with func(int64) *input.Input) Level {
	isCuredNearby := !n.isAlike(n.run(with(0))) || !n.isAlike(n.run(with(1)))
	for _, v := range []int64{far, -far} {
		if value != 0 && value > 0 != (v > 0) {
			continue
		}
		if -far < value && value < far {
			v += value
		}
		other := n.run(with(v))
		isOutOfRange := isCuredNearby && n.isAlike(other)
		if n.crash.repeats(other) && !isCuredNearby {
			// With nothing to index, no number would do. It is to blame if it shows in the message, or still crashes with more data.
			isOutOfRange = other.message != n.crash.message || n.cures(padded(n.in, isSized, n.longer())) && !n.cures(padded(with(v), isSized, n.longer()))
		}
		switch {
		case isOutOfRange && (value < 0 || isPosition(name)):
			return None
		case isOutOfRange:
			return Doubtful // A caller cannot tell that it serves as an index.
		}
	}
	if value < 0 && value > -shrink.Extreme && isCuredNearby {
		return None // Only an overflow makes a negative index or size worth a look.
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

// ofLengths looks for an array that is just too short. That may be a bug if it is all that the call gets, and is empty
// or holds bytes or text. Otherwise the caller knows how long it must be.
func (n neighbours) ofLengths() Level {
	arrays := slices.DeleteFunc(n.in.Parts(nil), func(p input.Part) bool { return !isArray(p.Node) })
	if len(arrays) == 0 || !n.cures(padded(n.in, isArray, n.longer())) || n.isOffByOne() {
		return Likely
	}
	a := arrays[0]
	isData := a.Type.Primitive == 'B' || a.Type.Primitive == 'C'
	isOnlyEmptiness := func() bool { return len(a.Values)+len(a.Children) == 0 && n.cures(padded(n.in, isArray, 1)) }
	if len(arrays) == 1 && len(n.in.Root.Children) == 1 && (isData || isOnlyEmptiness()) {
		return Doubtful
	}
	return None
}

// isOffByOne reports whether longer arrays crash too, once an argument stands at their new end.
func (n neighbours) isOffByOne() bool {
	longer := padded(n.in, isArray, n.longer())
	for i, arg := range longer.Root.Children {
		if isWhole(arg) && arg.Type.Shape.IsScalar() {
			end := &input.Node{Type: arg.Type, Bits: uint64(n.longer())}
			if !n.cures(&input.Input{Target: longer.Target, Root: longer.Root.WithChild(i, end)}) {
				return true
			}
		}
	}
	return false
}

func isSized(n *input.Node) bool {
	return isArray(n) || n.Type != nil && !n.Null && !n.IsAlias() && n.Type.Shape == input.String
}

func isArray(n *input.Node) bool {
	return n.Type != nil && !n.Null && !n.IsAlias() && (n.Type.Shape == input.PrimitiveArray || n.Type.Shape == input.ReferenceArray)
}

// padded returns an input in which some strings and arrays repeat their last element, up to a length that none has passed.
func padded(in *input.Input, grows func(*input.Node) bool, length int) *input.Input {
	var pad func(n *input.Node) *input.Node
	pad = func(n *input.Node) *input.Node {
		n = n.Clone()
		if grows(n) && n.Type.Shape == input.ReferenceArray {
			n.Children = repeatLast(n.Children, &input.Node{Type: n.Type.Element, Null: n.Type.Element.Shape == input.Object}, length)
		} else if grows(n) {
			n.Values = repeatLast(n.Values, 0, length)
		}
		n.Children, n.Calls = slices.Clone(n.Children), slices.Clone(n.Calls)
		for _, list := range [][]*input.Node{n.Children, n.Calls} {
			for i, part := range list {
				list[i] = pad(part)
			}
		}
		return n
	}
	return &input.Input{Target: in.Target, Root: pad(in.Root)}
}

// longer returns a length well beyond that of any string or array of the input.
func (n neighbours) longer() (length int) {
	const spare = 16
	n.in.Root.Visit(func(a *input.Node) { length = max(length, spare+len(a.Values), spare+len(a.Children)) })
	return length
}

func repeatLast[T any](list []T, last T, length int) []T {
	if len(list) > 0 {
		last = list[len(list)-1]
	}
	return slices.Concat(list, slices.Repeat([]T{last}, length-len(list)))
}
