package usertext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes whatever a terminal would obey rather than show: control
// characters, line breaks, direction overrides and bytes that are not UTF-8.
func Printable(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			b.WriteString(text[:size])
		} else {
			quoted := strconv.Quote(text[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return b.String()
}

// Message formats an error or a warning for a terminal. Its first line gives the
// cause and the later ones the remedy; these are indented, so that no text
// inside it can pass for a message of its own.
func Message(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n  ")
}
