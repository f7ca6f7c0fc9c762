package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// reserved holds the words that cannot be identifiers (JLS 3.8).
var reserved = strings.Fields(`
	_ abstract assert boolean break byte case catch char class const continue default do double else enum
	extends false final finally float for goto if implements import instanceof int interface long native new
	null package private protected public return short static strictfp super switch synchronized this throw
	throws transient true try void volatile while`)

func isIdentifier(word string) bool {
	for i, r := range word {
		start := unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
		if !start && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc)) {
			return false
		}
	}
	return word != "" && !slices.Contains(reserved, word)
}

// isQualifiedName reports whether Java source can spell the dotted name. A class
// file can hold names that it cannot, and those must not reach a source file or
// a file path.
func isQualifiedName(name string) bool {
	return !slices.ContainsFunc(strings.Split(name, "."), func(word string) bool { return !isIdentifier(word) })
}

// CheckPackage reports why tests cannot be in the dotted package name, if so.
// The default package is "".
func CheckPackage(name string) error {
	if name == "" {
		return nil
	}
	words := strings.Split(name, ".")
	for _, word := range words {
		if slices.Contains(reserved, word) {
			return fmt.Errorf("%q is a Java keyword, so it cannot be part of a package name", word)
		}
	}
	if !isQualifiedName(name) {
		return errors.New("use a Java package name, such as com.example.tests")
	}
	if words[0] == "java" {
		return errors.New(`the JVM loads only its own classes from packages under "java"`)
	}
	return nil
}
