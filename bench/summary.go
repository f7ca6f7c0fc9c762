package main

import (
	"regexp"
	"strconv"
	"strings"
)

// A claim is what Clew's summary says of a class: the few things that cannot be seen from outside.
type claim struct {
	file          string // of the tests, or ""
	failure       string // the line that says why the class failed, or ""
	disagreements int
	rejections    string // the lines on the tests that the last check rejected
}

// The lines of internal/report that the benchmark reads. A test holds them to what that package prints.
var (
	headline     = regexp.MustCompile(`^(\S+): (?:(failed: )|skipped: |\d+ tests?, .*?(?: -> (.+))?$)`)
	keptLine     = regexp.MustCompile(`^  kept \d+ tests? in (.+)`)
	disagreeLine = regexp.MustCompile(`^  (\d+) disagreements? between the interpreter and the JVM`)
)

// readSummary returns the claims in a tool's output by class. A tool other than Clew makes none.
func readSummary(output string) map[string]*claim {
	claims := map[string]*claim{}
	current := &claim{}
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		if m := headline.FindStringSubmatch(line); m != nil {
			current = &claim{file: m[3]}
			if m[2] != "" {
				current.failure = line
			}
			claims[m[1]] = current
		} else if strings.HasPrefix(line, "  rejected by the last check: ") {
			current.rejections += line + "\n"
		} else if m := keptLine.FindStringSubmatch(line); m != nil {
			current.file = m[1]
		} else if m := disagreeLine.FindStringSubmatch(line); m != nil {
			current.disagreements, _ = strconv.Atoi(m[1]) // the pattern admits only digits
		}
	}
	return claims
}

// heedRejections makes a problem of any test that Clew's last check rejected, since each has a cause to mend.
func (t *trial) heedRejections() {
	if t.claim != nil && t.claim.rejections != "" {
		t.problems, t.log = append(t.problems, "tests rejected"), t.log+t.claim.rejections
	}
}
