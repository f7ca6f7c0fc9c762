package steer

import (
	"fmt"
	"strings"
	"unicode"
)

// lookAlikes are what word processors, web pages and input methods put in place of plain characters. The first that matches counts.
var lookAlikes = []struct {
	matches      func(rune) bool
	name, remedy string
}{
	{oneOf("\u00a0\u2007\u202f"), "a no-break space", "type a plain space in its place, or delete it"},
	{func(r rune) bool { return r > unicode.MaxASCII && unicode.IsSpace(r) }, "a typographic space", "type a plain space in its place, or delete it"},
	{func(r rune) bool { return unicode.Is(unicode.Cf, r) }, "an invisible character", "delete it"},
	{oneOf("“”„‟«»″‘’‚‛′´"), "a curly quote", `type a straight " in its place`},
	{oneOf("‐‑‒–—―−"), "a typographic dash", "type a plain - in its place"},
	{func(r rune) bool { return '！' <= r && r <= '～' }, "a full-width character", "type the ASCII one in its place"},
}

func oneOf(chars string) func(rune) bool {
	return func(r rune) bool { return strings.ContainsRune(chars, r) }
}

// lookAlikeIn describes the first such character in a text, with a remedy on a second line. It returns "" if there is none.
func lookAlikeIn(text string) string {
	for _, r := range text {
		for _, kind := range lookAlikes {
			if kind.matches(r) {
				return fmt.Sprintf("%s (%U)\n  %s", kind.name, r, kind.remedy)
			}
		}
	}
	return ""
}
