package verify

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"clew/internal/platform/usertext"
)

// A Property says which exceptions must not come out.
type Property uint8

// The properties.
const (
	// NoFailure rules out both failed assertions and unexpected exceptions.
	NoFailure Property = iota
	NoAssertionError
	NoUnexpectedException
	// ValidAssert and NoRuntimeException are SV-COMP's, for programs.
	ValidAssert
	NoRuntimeException
)

const assertionError = "java/lang/AssertionError"

// forbids reports whether an exception, given with its superclasses, breaks the property.
func (p Property) forbids(lineage []string, expected bool) bool {
	assertion := slices.Contains(lineage, assertionError)
	switch {
	case isResourceError(lineage):
		return false
	case p == NoRuntimeException:
		return slices.Contains(lineage, "java/lang/RuntimeException")
	case assertion:
		return p != NoUnexpectedException
	}
	return !expected && (p == NoFailure || p == NoUnexpectedException)
}

// isResourceError reports whether an exception, such as a stack overflow, tells of the JVM's settings and not of the code.
func isResourceError(lineage []string) bool {
	return slices.Contains(lineage, "java/lang/VirtualMachineError")
}

var propertySyntax = regexp.MustCompile(`^CHECK\(init\(([\pL\pN_$.]+)\.main\(\)\),LTL\((.*)\)\)$`)

// ParseProperty reads one of SV-COMP's property files. It returns the dotted name of the main class too.
func ParseProperty(data []byte) (p Property, main string, err error) {
	parts := propertySyntax.FindStringSubmatch(strings.Join(strings.Fields(usertext.Decode(data)), ""))
	switch {
	case parts == nil || strings.Contains(parts[2], "CHECK"):
		return 0, "", errors.New("it does not hold one property of a Java program\n  write one such as: CHECK( init(Main.main()), LTL(G assert) )")
	case parts[2] == "Gassert":
		return ValidAssert, parts[1], nil
	case parts[2] == "G!uncaught(java.lang.RuntimeException)":
		return NoRuntimeException, parts[1], nil
	}
	return 0, "", fmt.Errorf("its formula is not one that Clew can check\n  use %q or %q", "G assert", "G ! uncaught(java.lang.RuntimeException)")
}
