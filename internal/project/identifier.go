package project

import (
	"errors"
	"fmt"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// isQualifiedName reports whether Java source can spell the dotted name. A class
// file can hold names that it cannot, and those must not reach a source file or
// a file path.
func isQualifiedName(name string) bool { return javatype.IsQualifiedName(name, ".") }

// CheckPackage reports why tests cannot be in the dotted package name, if so.
// The default package is "".
func CheckPackage(name string) error {
	if name == "" {
		return nil
	}
	words := strings.Split(name, ".")
	for _, word := range words {
		if classfile.IsKeyword(word) {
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
