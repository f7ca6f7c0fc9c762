package program

import (
	_ "embed"
	"strings"
)

//go:embed java/Verifier.java
var verifierSource string

// Stubs returns the source of both Verifier classes, by slash-separated path. On a plain JVM they replay DSE's
// -Dconcolic.* properties.
func Stubs() map[string]string {
	return map[string]string{
		ConcolicVerifier + ".java": verifierSource,
		SVCompVerifier + ".java":   strings.Replace(verifierSource, "package tools.aqua.concolic;", "package org.sosy_lab.sv_benchmarks;", 1),
	}
}
