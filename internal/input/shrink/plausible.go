package shrink

import (
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/plausible"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A stylist makes a minimized input of a realistic Space look like one that a person wrote. It works on the input's
// list of parts, since many of its changes are to several places at once.
type stylist struct {
	*distinguisher
	parts []input.Part
	// given holds the texts and numbers that have been given out.
	given     map[any]bool
	unsetKeys []unsetKey
}

func (d *distinguisher) style() {
	s := stylist{distinguisher: d, given: map[any]bool{}}
	s.parts = d.best.Parts(nil)
	s.addSecondElement()
	s.each(s.complete)
	s.completeKeys()
	clear(s.given)
	s.each(s.value)
	s.each(s.merge)
}

func (s *stylist) each(pass func(input.Part)) {
	for i := 1; i < len(s.parts); i++ { // The list changes, from i on.
		if p := s.parts[i]; s.isSettled(p.Node) {
			i = p.End - 1
		} else if p.Type != nil && !p.Null {
			pass(p)
		}
	}
}

// freeNumber returns the smallest number above 1 that has not been given out.
func (s *stylist) freeNumber() int64 {
	next := int64(2)
	for s.given[next] {
		next++
	}
	return next
}

// take makes an input the best, if it passes.
func (s *stylist) take(in *input.Input) bool {
	ok := s.try(in.Root)
	if ok {
		s.parts = s.best.Parts(nil)
	}
	return ok
}

// put tries a node in the place of a part.
func (s *stylist) put(p input.Part, n *input.Node) bool {
	return s.take(s.best.With(map[int]*input.Node{p.Index: n}))
}

func (s *stylist) value(p input.Part) {
	switch t := p.Type; {
	case len(t.UserValues) > 0 || p.IsAlias() && !p.IsReference():
	case t.Shape == input.Object:
		s.separate(p)
	case t.Words != nil:
		s.otherWord(p)
	case t.Shape == input.String:
		s.text(p)
	case t.Shape == input.PrimitiveArray && strings.ContainsRune("SIJFD", rune(t.Primitive)):
		s.elements(p)
	case p.Argument >= 0 && s.parts[p.Parent].Step.Kind.Name() == "moment":
		s.moment(p)
	case !t.Shape.IsScalar() || t.Primitive == 'Z' || t.Primitive == 'C':
	case !t.IsConfined() || p.Bits == 0 && slices.Contains([]string{"hour", "minute"}, s.slotOf(p).Name):
		s.number(p)
	}
}

// slotOf says what a part is for. An element, or an argument of the JDK's, is for what its holder is.
func (s *stylist) slotOf(p input.Part) plausible.Slot {
	for p.Parent >= 0 {
		parent := s.parts[p.Parent]
		if step := parent.Step; p.Argument >= 0 && !step.Transparent {
			switch class := step.Member.Class; {
			case class == "java/time/Duration":
				return plausible.Slot{Name: step.Member.Name}
			case !s.space.Scope.InJDK(class) || p.Type.Shape == input.Replies:
				return step.Slot(p.Argument)
			case p.Argument > 0 || !strings.HasPrefix(class, "java/util/") && !strings.HasPrefix(class, "java/math/"):
				return plausible.Slot{Name: step.ParamName(p.Argument)}
			}
		}
		p = parent
	}
	return plausible.Slot{}
}

// unused returns the first value that has not been given out, or else the first.
func unused[V comparable](s *stylist, values []V) V {
	return values[max(slices.IndexFunc(values, func(v V) bool { return !s.given[v] }), 0)]
}

func textOf(n *input.Node) string { return string(utf16.Decode(n.Text())) }

func textNode(t *input.Type, text string) *input.Node {
	return &input.Node{Type: t, Values: input.Chars(testcase.Text(text).Text)}
}

func (s *stylist) text(p input.Part) {
	old, slot := textOf(p.Node), s.slotOf(p)
	isOld := func(word []uint64) bool { return slices.Equal(word, p.Values) }
	if len(old) > 1 && slices.ContainsFunc(s.space.Dictionary.Words, isOld) {
		return
	}
	var seen, texts []string
	for _, n := range s.seen(p) {
		if text := textOf(n); text != "" && !plausible.IsForFailure(text) {
			seen = append(seen, text)
		}
	}
	groups := plausible.Texts(slot)
	if slices.ContainsFunc(seen, func(text string) bool { return !s.given[text] }) || len(seen) > 0 && len(groups) == 0 {
		groups = slices.Insert(groups, 0, seen)
	}
	for _, group := range groups {
		texts = append(texts, unused(s, group))
		if slices.Contains(group, old) && !s.given[old] {
			// The first of a group is still worth a try, since tests with equal values can share their set-up.
			if !slices.ContainsFunc(texts, func(text string) bool { return text != old && s.giveText(p, text) }) {
				s.given[old] = true
			}
			return
		}
	}
	isTrivial := len(old) == 0 || len(old) == 1 && old[0] >= 'a' && old[0] <= 'c'
	switch _, err := time.Parse(time.RFC3339, old); {
	case err == nil && old < "1900":
		texts = append(texts, "2020-03-15T12:00:00Z")
	case isTrivial && len(texts) > 0 && (slot.Rule != nil || strings.ContainsAny(texts[0], "@/")):
		texts = append(texts, "invalid")
	case isTrivial || s.given[old] && len(texts) == 0:
		texts = append(texts, unused(s, wordsFor(withoutGet(slot.Name))))
	}
	if old != strings.ToLower(old) || strings.Contains(old, " ") {
		// The capitals and the spaces may be all that matters.
		if len(groups) == 0 {
			groups = [][]string{wordsFor(withoutGet(slot.Name))}
		}
		texts = append(texts, s.shapesOf(groups[0])...)
	}
	for _, text := range append(texts, spelledOut(old)) {
		if text != old && s.giveText(p, text) {
			return
		}
	}
	if grammar, _ := input.GrammarOf(s.parts, p); grammar != nil && strings.ContainsAny(old, "<{[:/") {
		grammar.Tidy(old, func(text string) bool { return s.put(p, p.WithText(text)) })
	}
}

// shapesOf returns a word of a group with a capital, between spaces, and before another word.
func (s *stylist) shapesOf(words []string) []string {
	word := unused(s, words)
	next := words[(slices.Index(words, word)+1)%len(words)]
	capital := strings.ToUpper(word[:1]) + word[1:]
	return []string{word, capital, " " + word + " ", " " + capital + " ", word + " " + next, capital + " " + next}
}

// withoutGet names what a getter gives: text for getText.
func withoutGet(name string) string {
	if rest, ok := strings.CutPrefix(name, "get"); ok && rest != "" && rest[0] >= 'A' && rest[0] <= 'Z' {
		return strings.ToLower(rest[:1]) + rest[1:]
	}
	return name
}

func (s *stylist) giveText(p input.Part, text string) bool {
	ok := len(text) <= s.space.MaxLength(p.Type) && s.putTogether(p, textNode(p.Type, text))
	s.given[text] = s.given[text] || ok
	return ok
}

// spelledOut replaces the runs of one character that shrinking leaves where only a length matters, as in "abcd-1234" for "aaaa-0000".
func spelledOut(text string) string {
	out := []rune(text)
	for _, alphabet := range []string{"abcdefghijklmnopqrstuvwxyz", "0123456789"} {
		for i, r := range out {
			if r == rune(alphabet[0]) && strings.Contains(text, strings.Repeat(alphabet[:1], 3)) {
				out[i] = rune(alphabet[i%len(alphabet)])
			}
		}
	}
	return string(out)
}

// otherWord tells a string that has only a few values from the earlier ones of its type. UUIDs are given out in order.
func (s *stylist) otherWord(p input.Part) {
	var words []string
	for _, word := range p.Type.Words {
		words = append(words, textOf(&input.Node{Values: word}))
	}
	if old, other := textOf(p.Node), unused(s, words); other != old && (s.given[old] || strings.Join(words, "|") == plausible.UUIDs) {
		s.putTogether(p, textNode(p.Type, other))
	}
	s.given[textOf(s.parts[p.Index].Node)] = true
}

func (s *stylist) number(p input.Part) {
	sort, slot := vm.SortOf(p.Type.Primitive), s.slotOf(p)
	old := int64(term.Apply(term.Convert, term.Long, sort, p.Bits, 0))
	isOne := p.Bits == term.Apply(term.Convert, sort, term.Long, 1, 0)
	var numbers, named []int64
	for _, n := range s.seen(p) {
		if seen := int64(n.Bits); seen > 1 && !sort.IsFloat() && !IsExtreme(n) {
			named = append(named, seen)
		}
	}
	if named = append(named, plausible.Numbers(slot)...); len(named) > 0 && (old == 0 || old == 1 || s.given[old] || !slot.Rule.Allows(old)) {
		if n := unused(s, named); !s.given[n] || slot.Rule != nil {
			numbers = append(numbers, n)
		}
	}
	if p.Bits == 0 || old < 0 || (s.given[old] || isOne) && len(numbers) == 0 {
		numbers = append(numbers, s.freeNumber())
	}
	give := func(n int64) bool {
		bits := term.Apply(term.Convert, sort, term.Long, uint64(n), 0)
		return bits != p.Bits && p.Type.InRange(bits) && s.putTogether(p, &input.Node{Type: p.Type, Bits: bits})
	}
	// 1 comes last, since it shows as little in a product as 0 does in a sum.
	if !slices.ContainsFunc(numbers, give) && !((old == 0 || old == 1) && s.raiseTogether(p)) && p.Bits == 0 {
		give(1)
	}
	now := int64(term.Apply(term.Convert, term.Long, sort, s.parts[p.Index].Bits, 0))
	s.given[now] = now > 1
}

// raiseTogether adds as much to a whole number as to one other. At the edge of a comparison, neither can change alone.
func (s *stylist) raiseTogether(p input.Part) bool {
	const amount, mostTries = 2, 6
	isWhole := func(n *input.Node) bool {
		return (holds(n, 'I') || holds(n, 'J')) && n.Type.Shape.IsScalar() && !n.IsAlias() && !IsExtreme(n)
	}
	raised := func(n *input.Node) *input.Node { return &input.Node{Type: n.Type, Bits: n.Bits + amount} }
	others := slices.DeleteFunc(slices.Clone(s.parts), func(other input.Part) bool { return other.Index == p.Index || !isWhole(other.Node) })
	return isWhole(p.Node) && slices.ContainsFunc(others[:min(len(others), mostTries)], func(other input.Part) bool {
		return s.take(s.best.With(map[int]*input.Node{p.Index: raised(p.Node), other.Index: raised(other.Node)}))
	})
}

// moment puts a point in time on a day of its own, or failing that some weeks to either side. The day goes by the class and
// the parameter that it is for, so that a like object has the same in every test, and a start comes before an end.
func (s *stylist) moment(p input.Part) {
	const week, secondsPerDay = 7, 24 * 60 * 60
	unit, holder := int64(1), s.parts[p.Parent]
	if p.Type.Primitive == 'I' {
		unit = secondsPerDay
	}
	day := int64(max(holder.Argument, 0))
	if step := s.parts[holder.Parent].Step; step != nil {
		day += week * int64(len(step.Member.Class)%3)
	}
	if isDeadline(s.slotOf(holder).Name) {
		day += 8 * week
	}
	for s.given[dayGiven(day)] {
		day += 3 * week
	}
	if old := int64(p.Bits); old != 0 && old%unit == 0 && unit > 1 && !s.given[dayGiven(old/unit)] {
		s.given[dayGiven(old/unit)] = true // It has changed with an equal one, or is the project's own.
		return
	}
	isEqual := func(other *input.Node) bool { return other.Type == p.Type && other.Bits == p.Bits }
	for _, day := range []int64{day, day + 12*week, day - 12*week} {
		n := &input.Node{Type: p.Type, Bits: uint64(day * unit)}
		if n.Bits == p.Bits || s.tryGroups(p, n, isEqual, func(input.Part) *input.Node { return n }) {
			s.given[dayGiven(day)] = true
			return
		}
	}
}

// isDeadline reports whether a name is that of a time which the others come before, as a rule.
func isDeadline(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"deadline", "expir", "due", "until"}, func(word string) bool { return strings.Contains(name, word) })
}

type dayGiven int64

// putTogether tries a literal in the place of a part. If that fails, the part may have to stay equal to later ones, as a
// key does to the one that is looked up.
func (s *stylist) putTogether(p input.Part, n *input.Node) bool {
	isEqual := func(other *input.Node) bool { return sameLiteral(p.Node, other) || differOnlyInCase(p.Node, other) }
	return s.tryGroups(p, n, isEqual, func(other input.Part) *input.Node {
		if sameLiteral(p.Node, other.Node) {
			return &input.Node{Type: other.Type, Bits: n.Bits, Values: n.Values}
		}
		return textNode(other.Type, strings.ToUpper(strings.TrimSpace(textOf(n))))
	})
}

// differOnlyInCase reports whether two nodes are texts that are equal but for capitals and outer spaces.
func differOnlyInCase(a, b *input.Node) bool {
	isText := func(n *input.Node) bool {
		return n.Type != nil && n.Type.Shape == input.String && len(n.Values) > 0 && !n.Type.IsConfined()
	}
	return isText(a) && isText(b) && strings.EqualFold(strings.TrimSpace(textOf(a)), strings.TrimSpace(textOf(b)))
}

// tryGroups tries a node in the place of a part: alone, with a match for all the later ones that are equal, and for each of the last few.
func (s *stylist) tryGroups(p input.Part, n *input.Node, isEqual func(*input.Node) bool, match func(input.Part) *input.Node) bool {
	const mostPairs = 3
	equal := slices.DeleteFunc(slices.Clone(s.parts[p.End:]), func(other input.Part) bool { return !isEqual(other.Node) })
	groups := [][]input.Part{nil}
	if len(equal) > 1 {
		groups = append(groups, equal)
	}
	for i := len(equal) - 1; i >= max(len(equal)-mostPairs, 0); i-- {
		groups = append(groups, equal[i:i+1])
	}
	return slices.ContainsFunc(groups, func(group []input.Part) bool {
		nodes := map[int]*input.Node{p.Index: n}
		for _, other := range group {
			nodes[other.Index] = match(other)
		}
		return s.take(s.best.With(nodes))
	})
}

// sameLiteral reports whether two nodes have one value, and could both have any other that the first could.
func sameLiteral(a, b *input.Node) bool {
	if a.Type == nil || b.Type == nil || a.Null || b.Null || !a.Type.Shape.IsLiteral() || !b.Type.Shape.IsLiteral() {
		return false
	}
	return a.Type.Primitive == b.Type.Primitive && a.Type.Shape.IsScalar() == b.Type.Shape.IsScalar() &&
		(a.Type == b.Type || !a.Type.IsConfined() && !b.Type.IsConfined()) && a.Bits == b.Bits && slices.Equal(a.Values, b.Values)
}
