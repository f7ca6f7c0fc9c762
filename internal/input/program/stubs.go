package program

import (
	_ "embed"
	"strings"
)

var (
	//go:embed java/Verifier.java
	verifierSource string
	//go:embed java/ObjectFactory.java
	factorySource string
)

// factoryOverload is the method that only SV-COMP's Verifier has.
const factoryOverload = `    public static <T> T nondetObject(Class<T> type, ObjectFactory<T> factory) {
        return factory.createObject();
    }

`

// Stubs returns the source of both Verifier classes and of SV-COMP's ObjectFactory, by slash-separated path.
// On a plain JVM they replay DSE's -Dconcolic.* properties.
func Stubs() map[string]string {
	const plainOverload = "    public static Object nondetObject()"
	forSVComp := strings.NewReplacer("package tools.aqua.concolic;", "package org.sosy_lab.sv_benchmarks;", plainOverload, factoryOverload+plainOverload)
	return map[string]string{
		ConcolicVerifier + ".java": verifierSource,
		SVCompVerifier + ".java":   forSVComp.Replace(verifierSource),
		objectFactory + ".java":    factorySource,
	}
}
