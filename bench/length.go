package main

import (
	"regexp"
	"slices"
	"strings"
)

// testMethod matches a test as formatters lay it out, from its signature to the brace that has the same indentation.
var testMethod = regexp.MustCompile(`(?ms)^    @(?:org\.junit\.\S*)?Test\b.*?\n(    (?:public )?void .*?\n    \})$`)

// testLengths returns the number of lines of each test in a source file, blank ones and the signature included.
func testLengths(source string) (lengths []int) {
	for _, m := range testMethod.FindAllStringSubmatch(source, -1) {
		lengths = append(lengths, 1+strings.Count(m[1], "\n"))
	}
	return lengths
}

func median(values []int) int { return slices.Sorted(slices.Values(values))[len(values)/2] }
