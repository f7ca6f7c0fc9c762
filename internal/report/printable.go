package report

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

// Message formats an error for a terminal. An error's first line gives the
// cause and the later ones the remedy; these are indented, so that no text
// inside an error can pass for a message of its own.
func Message(err error) string {
	lines := strings.Split(strings.TrimRight(err.Error(), "\n"), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n  ")
}
