// Package syntax spells the small parts of Java source: escapes, literals, identifiers and blocks. It needs no classpath,
// and serves both the printer of new tests and the editor of earlier ones.
package syntax

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Indent is one level of indentation.
const Indent = "    "

// Block returns the header and then the body's lines, indented, between braces. It ends with a line break.
func Block(header, body string) string {
	var out strings.Builder
	out.WriteString(header + " {\n")
	for line := range strings.Lines(body) {
		if line != "\n" {
			out.WriteString(Indent)
		}
		out.WriteString(line)
	}
	return out.String() + "}\n"
}

// ASCII replaces every other character by its Unicode escape, so that the source reads the same in any encoding.
func ASCII(source string) string {
	out := make([]byte, 0, len(source))
	for _, r := range source {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = append(out, unicodeEscape(unit)...)
		}
	}
	return string(out)
}

func unicodeEscape(unit uint16) string { return fmt.Sprintf(`\u%04x`, unit) }

var unicodeEscapes = regexp.MustCompile(`(\\u[0-9a-fA-F]{4})+`)

// Unescape undoes [ASCII] for a name.
func Unescape(name string) string {
	if !strings.Contains(name, `\`) {
		return name
	}
	return unicodeEscapes.ReplaceAllStringFunc(name, func(escapes string) string {
		var units []uint16
		for digits := range strings.SplitSeq(escapes[2:], `\u`) {
			unit, _ := strconv.ParseUint(digits, 16, 16) // The pattern has checked them.
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}
