package junit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"clew/internal/java/classfile"
)

func isIdentifier(name string) bool { return classfile.IsIdentifier(name) }

func isQualifiedName(name, separator string) bool {
	return !slices.ContainsFunc(strings.Split(name, separator), func(part string) bool { return !isIdentifier(part) })
}

// ascii replaces every other character by its Unicode escape, so that the file reads the same in any encoding.
func ascii(source string) []byte {
	out := make([]byte, 0, len(source))
	for _, r := range source {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}

func capitalize(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}

// lowerCamel turns Account into account, URLParser into urlParser and EX0 into ex0.
func lowerCamel(name string) string {
	runes := []rune(name)
	for i, r := range runes {
		startsWord := i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1])
		if !unicode.IsUpper(r) || startsWord {
			break
		}
		runes[i] = unicode.ToLower(r)
	}
	return string(runes)
}

// upperCamel turns NOT_FOUND into NotFound.
func upperCamel(constant string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(constant, "_") {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		out.WriteString(capitalize(word))
	}
	return out.String()
}

// A namespace hands out names that differ from one another. It maps each name to the last number put after it.
type namespace map[string]int

// claim returns the stem itself if that is free, and otherwise numbers it from 2.
func (n namespace) claim(stem string) string {
	if _, taken := n[stem]; !taken && isIdentifier(stem) {
		n[stem] = 1
		return stem
	}
	if last, _ := utf8.DecodeLastRuneInString(stem); unicode.IsDigit(last) {
		stem += "_"
	}
	n[stem] = max(n[stem], 1)
	return n.number(stem)
}

// number returns the stem with its next free number.
func (n namespace) number(stem string) string {
	for {
		n[stem]++
		name := stem + strconv.Itoa(n[stem])
		if _, taken := n[name]; !taken {
			n[name] = 0
			return name
		}
	}
}
