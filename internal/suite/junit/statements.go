package junit

import (
	"slices"
	"strings"

	"clew/internal/testcase"
)

// Statements returns the lines of Java that run a case whose exception is let through, with no comment and no blank.
func Statements(suite Suite, opts Options, c testcase.Case) ([]string, error) {
	opts.PropagateUnexpected = true
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	f.imports = chooseImports(f.hierarchy, f.print(c).uses, suite.Subject)
	m := f.print(c)
	return slices.DeleteFunc(m.lines, func(line string) bool { return line == "" || strings.HasPrefix(line, "//") }), m.err
}
