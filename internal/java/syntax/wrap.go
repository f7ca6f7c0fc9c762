package syntax

import (
	"regexp"
	"strings"
	"unicode/utf16"
)

// unbroken matches a word, or two in brackets.
var unbroken = regexp.MustCompile(`\[\S+ \S+\]\S*|\S+`)

// WrapEscaped escapes a text as for a string literal, which makes it safe in a line comment too, and breaks it at its
// spaces into lines of about a width.
func WrapEscaped(text string, width int) (lines []string) {
	for _, word := range unbroken.FindAllString(strings.Join(Escape(utf16.Encode([]rune(text)), '"'), ""), -1) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
