package document

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/plausible"
)

// A Word is a constant of the code that reads a document.
type Word struct {
	Text string
	Role Role
}

// A Role is what the code does with a [Word].
type Role uint8

// The roles.
const (
	// Compared is for a string that may be a name or a value.
	Compared Role = iota
	// Name is for one that the code looks up, and Attribute for one that it looks up among an element's attributes.
	Name
	Attribute
	Number
)

var (
	nameSyntax   = regexp.MustCompile(`^[A-Za-z_][\w.:-]*$`)
	numberSyntax = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	pathStep     = regexp.MustCompile(`@?[A-Za-z_][\w-]*`)
)

func (w Word) isName() bool { return w.Role != Number && nameSyntax.MatchString(w.Text) }

// char returns the character that a number may stand for, or "".
func (w Word) char() string {
	if n, _ := strconv.Atoi(w.Text); w.Role == Number && (n >= ' ' && n <= '~' || n == '\n') {
		return string(rune(n))
	}
	return ""
}

// withSteps puts after each path, such as an XPath, a JSON pointer or "/api/", the names that it consists of.
func withSteps(words []Word) (all []Word) {
	for _, word := range words {
		all = append(all, word)
		if word.isName() || !strings.ContainsAny(word.Text, "/$=@") || strings.Contains(word.Text, "://") {
			continue
		}
		for _, step := range pathStep.FindAllString(word.Text, -1) {
			if name, ok := strings.CutPrefix(step, "@"); ok {
				all = append(all, Word{name, Attribute})
			} else {
				all = append(all, Word{step, Compared})
			}
		}
	}
	return all
}

// near returns a word that suits, most often one that the code has soon after a name or just before it.
func (w *writer) near(name string, suits func(Word) bool) (_ Word, ok bool) {
	const tries = 12
	var at []int
	for i, word := range w.words {
		if word.Text == name {
			at = append(at, i)
		}
	}
	for try := 0; try < tries && len(w.words) > 0; try++ {
		i := w.rand.IntN(len(w.words))
		if len(at) > 0 && try < tries/2 && w.chance(85) {
			i = pick(w, at...) + pick(w, 1, 1, 1, 1, 2, 2, 3, 4, -1, -1)
		}
		if i >= 0 && i < len(w.words) && suits(w.words[i]) {
			return w.words[i], true
		}
	}
	return Word{}, false
}

// nameIn returns a name for a child of a node with some name.
func (w *writer) nameIn(parent string) Word {
	if word, ok := w.near(parent, Word.isName); ok && w.chance(95) {
		return word
	}
	return Word{pick(w, "item", "name", "id"), Compared}
}

var (
	edgeNumbers = strings.Fields("0 0 1 1 2 -1 42 1.5 -0.25 255 256 65536 2147483647 2147483648 -2147483649 9223372036854775808 1e3 1e400")
	edgeTexts   = []string{"", "", " ", "true", "false", "null", "two words", "a&b<c", `"quoted"`, "line\nbreak", `a\b`, "é", "😀"}
)

// number returns one for a field with some name: at or beside a constant of the code, or at an edge.
func (w *writer) number(name string) string {
	word, ok := w.near(name, func(word Word) bool { return word.Role == Number })
	if !ok || w.chance(35) {
		return pick(w, edgeNumbers...)
	}
	n, _ := strconv.ParseInt(word.Text, 10, 64) // A Number is one.
	return strconv.FormatInt(n+pick[int64](w, 0, 1, 1, -1), 10)
}

// text returns a value for a field with some name.
func (w *writer) text(name string) string {
	switch word, ok := w.near(name, func(word Word) bool { return word.Role == Compared || word.Role == Number }); {
	case ok && word.Role == Compared && w.chance(70):
		return word.Text
	case ok && word.Role == Number && w.chance(70), w.chance(15):
		return w.number(name)
	case w.chance(25):
		return pick(w, edgeTexts...)
	}
	if fields := filter(w.Languages, func(l *Language) bool { return l.isFlat }); len(fields) > 0 && !w.isFlat && w.chance(60) {
		return pick(w, fields...).New(w.rand, nil)
	}
	return Plausible(name)
}

// Plausible returns an ordinary string for a field with some name.
func Plausible(name string) string {
	if groups := plausible.Texts(plausible.Slot{Name: name}); len(groups) > 0 {
		return groups[0][0]
	}
	return "abc"
}

// mentions reports whether the code has a constant with some text in it.
func (g *Grammar) mentions(text string) bool {
	return slices.ContainsFunc(g.words, func(word Word) bool { return strings.Contains(strings.ReplaceAll(word.Text, `\`, ""), text) })
}
