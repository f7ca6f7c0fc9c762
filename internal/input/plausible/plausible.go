// Package plausible suggests the values that a person would write for a parameter, going by its name and its constraints.
//
// A suggestion is only a guess: callers run it, and keep it if it serves. Hosts, addresses and phone numbers are from the
// ranges that are reserved for examples.
package plausible

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// A Slot is a place for a value.
type Slot struct {
	// Owner is the simple name of a class, and Name that of its parameter or property. Either may be empty.
	Owner, Name string
	// Rule may be nil.
	Rule *Rule
}

// A Rule is what a class asks of a value.
type Rule struct {
	// Low and High bound a number, or the length of a string.
	Low, High int64
	Email     bool
	// Pattern is a regular expression that a string must match. Hints are those of the class that it may have to.
	Pattern string
	Hints   []string
}

// NewRule returns a rule that allows everything.
func NewRule() *Rule { return &Rule{Low: math.MinInt64, High: math.MaxInt64} }

// Allows reports whether a number is within the bounds. A nil rule has none.
func (r *Rule) Allows(n int64) bool { return r == nil || n >= r.Low && n <= r.High }

// Texts returns strings for a slot, in groups of the same form, the likeliest first. It has none if nothing is known of the slot.
func Texts(slot Slot) (groups [][]string) {
	named, rule := lookUp(texts, slot), slot.Rule
	if rule == nil {
		rule = NewRule()
	}
	if rule.Email {
		named = texts("email")
	}
	add := func(group []string) {
		if len(group) > 0 && !slices.ContainsFunc(groups, func(g []string) bool { return slices.Equal(g, group) }) {
			groups = append(groups, group)
		}
	}
	if rule.Pattern != "" {
		add(matching(rule.Pattern, named))
		add(rule.fitting(instances(rule.Pattern)))
	}
	for _, hint := range rule.Hints {
		add(matching(hint, named))
	}
	if len(named) == 0 && slot.Rule != nil && (rule.Low > 1 || rule.High < math.MaxInt64) {
		named = texts("title")
	}
	add(rule.fitting(named))
	for _, hint := range rule.Hints {
		add(instances(hint))
	}
	return groups
}

// fitting returns those of some texts that have a length within the bounds. If none has, it lengthens or cuts them.
func (r *Rule) fitting(all []string) []string {
	const longest = 256
	fit := slices.DeleteFunc(slices.Clone(all), func(text string) bool { return !r.Allows(int64(len(text))) })
	if len(fit) > 0 || r.Low > longest || r.High < max(r.Low, 1) {
		return fit
	}
	for _, text := range all {
		length := int(min(max(int64(len(text)), r.Low), r.High))
		fit = append(fit, strings.Repeat(text, length/len(text)+1)[:length])
	}
	return fit
}

// Numbers returns whole numbers for a slot, or none if nothing is known of it.
func Numbers(slot Slot) []int64 {
	r := slot.Rule
	named := slices.DeleteFunc(lookUp(numbers, slot), func(n int64) bool { return !r.Allows(n) })
	if len(named) > 0 || r.Allows(0) && r.Allows(9) {
		return named
	}
	for step := range int64(4) {
		if n := max(min(2, r.High-3), r.Low) + step; r.Allows(n) {
			named = append(named, n)
		}
	}
	return named
}

// IsForFailure reports whether a text says that it is wrong, as "non-existing-id" does. It is then no value for an ordinary case.
func IsForFailure(text string) bool {
	text = strings.Join(WordsOf(text), "")
	return slices.ContainsFunc([]string{"nonexist", "notexist", "invalid", "unknown", "missing", "wrong", "notfound", "unresolved", "xxx"}, func(word string) bool {
		return strings.Contains(text, word)
	})
}

// vague names say nothing of a value, so that its class's name has to.
var vague = []string{"", "value", "val", "s", "str", "string", "raw", "input", "v", "text"}

// lookUp finds a slot in a table: by the last two words of its name, then by the last. A name of one word follows that of its class.
func lookUp[V any](table func(key string) []V, slot Slot) []V {
	words := WordsOf(slot.Name)
	if slices.Contains(vague, slot.Name) {
		words = slices.Concat(words, WordsOf(slot.Owner))
	} else if len(words) == 1 {
		words = slices.Concat(WordsOf(slot.Owner), words)
	}
	var keys []string
	if n := len(words); n > 0 {
		keys = []string{strings.Join(words[max(n-2, 0):], ""), words[n-1], strings.TrimSuffix(words[n-1], "s")}
	}
	// A class that checks a format is named after it, whatever it calls its parameter.
	if owner := WordsOf(slot.Owner); slot.Rule != nil && len(slot.Rule.Hints) > 0 && len(owner) > 0 {
		keys = append(keys, owner[len(owner)-1])
	}
	for _, key := range keys {
		if values := table(key); len(values) > 0 {
			return values
		}
	}
	return nil
}

// WordsOf splits a name in camel or snake case into lower-case words, without its digits.
func WordsOf(name string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced = append(spaced, ' ')
		}
		spaced, previous = append(spaced, unicode.ToLower(r)), r
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}
