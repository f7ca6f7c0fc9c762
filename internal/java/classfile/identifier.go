package classfile

import (
	"strings"
	"unicode"
)

const reservedWords = " _ abstract assert boolean break byte case catch char class const continue default do double else" +
	" enum extends false final finally float for goto if implements import instanceof int interface long native new null" +
	" package private protected public return short static strictfp super switch synchronized this throw throws transient" +
	" true try void volatile while "

// IsIdentifier reports whether Java source can hold the name. Other JVM languages allow more.
func IsIdentifier(name string) bool {
	for i, r := range name {
		starts := unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
		if !starts && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			return false
		}
	}
	return name != "" && !IsKeyword(name)
}

// IsKeyword reports whether a word cannot be an identifier (JLS 3.8).
func IsKeyword(word string) bool { return word != "" && strings.Contains(reservedWords, " "+word+" ") }
