package plausible

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

var (
	// Go's syntax has other names for Java's POSIX classes, and neither possessive quantifiers nor look-arounds.
	posixClasses = strings.NewReplacer(`\p{Alpha}`, `\p{L}`, `\p{Upper}`, `\p{Lu}`, `\p{Lower}`, `\p{Ll}`, `\p{Digit}`, `\d`, `\p{Alnum}`, `\w`, `\p{XDigit}`, `\d`)
	possessive   = regexp.MustCompile(`([^\\][*+?}])\+`)
	lookAround   = regexp.MustCompile(`\(\?<?[=!][^()]*\)`)
)

// translated returns a regular expression of Go's that accepts about what one of Java's does.
func translated(pattern string) string {
	return possessive.ReplaceAllString(lookAround.ReplaceAllString(posixClasses.Replace(pattern), ""), "$1")
}

// ParsePattern reads a regular expression of Java's, as nearly as Go can.
func ParsePattern(pattern string) (*syntax.Regexp, error) {
	return syntax.Parse(translated(pattern), syntax.Perl)
}

// matching returns the texts that match a pattern as a whole.
func matching(pattern string, texts []string) []string {
	if len(texts) == 0 {
		return nil
	}
	whole, err := regexp.Compile(`^(?:` + translated(pattern) + `)$`)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return !whole.MatchString(text) })
}

// instances returns a few readable strings that match a pattern. Made-up ones could name a real host, so an
// address or a link comes from the table.
func instances(pattern string) (all []string) {
	const variants = 4
	tree, err := ParsePattern(pattern)
	if err != nil {
		return nil
	}
	for variant := range variants {
		s := speller{variant: variant, next: 3 * variant}
		s.spell(tree, false)
		if text := string(s.text); text != "" && len(s.text) < maxSpelled && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	for _, form := range []struct{ mark, key string }{{"@", "email"}, {"://", "url"}, {".", "host"}} {
		if len(all) == 0 || !strings.Contains(all[0], form.mark) {
			continue
		}
		if known := matching(pattern, texts(form.key)); len(known) > 0 {
			return known
		}
	}
	return all
}

const maxSpelled = 200

// A speller writes one string for a pattern.
type speller struct {
	text []rune
	// variant chooses among alternatives, and next among the characters of a class.
	variant, next int
}

// spell adds the text for a part of a pattern. A part that is repeated an exact number of times is taken for a code, in capitals.
func (s *speller) spell(re *syntax.Regexp, isCode bool) {
	repeat := func(times int, isCode bool) {
		for i := 0; i < times && len(s.text) < maxSpelled; i++ {
			s.spell(re.Sub[0], isCode)
		}
	}
	isChar := len(re.Sub) == 1 && len(re.Sub[0].Sub) == 0 && re.Sub[0].Op != syntax.OpLiteral
	switch op := re.Op; {
	case op == syntax.OpLiteral:
		s.text = append(s.text, re.Rune...)
	case op == syntax.OpCharClass:
		s.char(re.Rune, isCode)
	case op == syntax.OpAnyChar || op == syntax.OpAnyCharNotNL:
		s.char([]rune{'a', 'z'}, false)
	case op == syntax.OpAlternate:
		s.spell(re.Sub[s.variant%len(re.Sub)], isCode)
	case op == syntax.OpConcat || op == syntax.OpCapture:
		for _, sub := range re.Sub {
			s.spell(sub, isCode)
		}
	case op == syntax.OpRepeat && (re.Min == re.Max || !isChar):
		repeat(re.Min, true)
	case op == syntax.OpRepeat && re.Max >= 0:
		repeat(min(max(re.Min, 3), re.Max), false)
	case op == syntax.OpRepeat:
		repeat(max(re.Min, 3), false)
	case (op == syntax.OpPlus || op == syntax.OpStar) && isChar && len(firstAlphabet(re.Sub[0].Rune, false)) > 0:
		repeat(3, false)
	case op == syntax.OpPlus:
		repeat(1, false)
	}
}

// char adds the next letter or digit of a class, which is a list of ranges, or else its first printable character.
func (s *speller) char(class []rune, isCode bool) {
	if alphabet := firstAlphabet(class, isCode); len(alphabet) > 0 {
		s.text = append(s.text, alphabet[s.next%len(alphabet)])
		s.next++
	} else if printable := Within(class, " -_./:,"); len(printable) > 0 {
		s.text = append(s.text, printable[0])
	} else if len(class) > 0 {
		s.text = append(s.text, class[0])
	}
}

// firstAlphabet returns a class's small letters, or else its capitals, or else its digits.
func firstAlphabet(class []rune, capitalsFirst bool) []rune {
	alphabets := []string{"abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "1234567890"}
	if capitalsFirst {
		alphabets[0], alphabets[1] = alphabets[1], alphabets[0]
	}
	for _, alphabet := range alphabets {
		if chars := Within(class, alphabet); len(chars) > 0 {
			return chars
		}
	}
	return nil
}

// Within returns those of some characters that are in a class, which is a list of ranges.
func Within(class []rune, chars string) []rune {
	return slices.DeleteFunc([]rune(chars), func(r rune) bool {
		for bounds := range slices.Chunk(class, 2) {
			if r >= bounds[0] && r <= bounds[len(bounds)-1] {
				return false
			}
		}
		return true
	})
}
