package syntax

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"clew/internal/java/classfile"
)

// Capitalize turns account into Account.
func Capitalize(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return name
	}
	return string(unicode.ToUpper(first)) + name[size:]
}

// LowerCamel turns Account into account, URLParser into urlParser and EX0 into ex0.
func LowerCamel(name string) string {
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

// UpperCamel turns NOT_FOUND into NotFound.
func UpperCamel(constant string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(constant, "_") {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		out.WriteString(Capitalize(word))
	}
	return out.String()
}

// A Namespace hands out names that differ from one another. It maps each name to the last number put after it.
type Namespace map[string]int

// Claim returns the stem itself if that is free, and otherwise numbers it from 2.
func (n Namespace) Claim(stem string) string {
	if _, taken := n[stem]; !taken && classfile.IsIdentifier(stem) {
		n[stem] = 1
		return stem
	}
	if last, _ := utf8.DecodeLastRuneInString(stem); unicode.IsDigit(last) {
		stem += "_"
	}
	n[stem] = max(n[stem], 1)
	return n.Number(stem)
}

// Number returns the stem with its next free number.
func (n Namespace) Number(stem string) string {
	for {
		n[stem]++
		name := stem + strconv.Itoa(n[stem])
		if _, taken := n[name]; !taken {
			n[name] = 0
			return name
		}
	}
}
