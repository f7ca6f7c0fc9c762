package testfile

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// Updated returns the file in which a test's assertion expects another result, given as Java's toString spells it,
// and the test's new name. It returns nil unless both results are plain literals.
// resultName gives the part of a test's name that stands for a result.
func (f *File) Updated(id string, a Assertion, actual string, resultName func(testcase.Value) string) (*File, string) {
	i := slices.IndexFunc(f.Tests, func(t *Member) bool { return t.ID() == id })
	if i < 0 || len(a.expectation) == 0 || a.Method != "assertEquals" && a.Method != "assertTrue" && a.Method != "assertFalse" {
		return nil, ""
	}
	test := f.Tests[i]
	if a.cell != nil {
		return f.withCell(test, *a.cell, actual), test.Name
	}
	// Several rows may fail at one literal, and only the first finds it as it was.
	if test.Source() != a.test.Source() {
		return nil, ""
	}
	literal := literalLike(a.Expected, actual)
	if a.Method != "assertEquals" {
		literal = strconv.FormatBool(a.Expected == "false")
	}
	before, after := valueOfLiteral(a.Expected), valueOfLiteral(literal)
	if before.IsZero() || after.IsZero() || literal == a.Expected || a.Method == "assertEquals" && oneLine(joinStrings(a.expectation)) != a.Expected {
		return nil, ""
	}
	old := a.expectation[0].text
	if a.Method != "assertEquals" {
		literal = strings.TrimSuffix(old, syntax.Capitalize(a.Expected)) + syntax.Capitalize(literal)
	}

	name := test.Name
	if a.isFirst {
		name = strings.Replace(name, resultName(before), resultName(after), 1)
	}
	if name != test.Name {
		name = f.names().Claim(name)
	}
	// The assertion may have been read from another version of the file, where the test stood elsewhere.
	shift, oldName := test.start()-a.test.start(), test.tokens[test.name]
	edits := []edit{
		{oldName.start, oldName.end(), syntax.ASCII(name)},
		{a.expectation[0].start + shift, a.expectation[len(a.expectation)-1].end() + shift, literal},
	}
	// An assertFalse in place of an assertTrue needs its own import.
	if i := slices.IndexFunc(f.imports, func(m *Member) bool { return m.Name == old }); i >= 0 && a.Method != "assertEquals" {
		more, _ := f.addImports(Parse(strings.Replace(f.imports[i].Source(), "."+old, "."+literal, 1)))
		edits = append(edits, more...)
	}
	return f.apply(edits).withoutImportsFor(f), name
}

// literalLike spells a value, given as Java's toString spells it, as a literal of the same type as another.
func literalLike(old, value string) string {
	switch {
	case strings.HasPrefix(old, `"`):
		return syntax.StringLiteral(testcase.Text(value).Text)
	case strings.HasSuffix(old, "L") || strings.HasSuffix(old, "f"):
		return value + old[len(old)-1:]
	}
	return value
}

var (
	stringLiteral = regexp.MustCompile(`^"([^"\\\x00-\x1f]|\\.)*"$`)
	numberLiteral = regexp.MustCompile(`^(-?[0-9][0-9_.eE-]*)[Lf]?$`)
)

// valueOfLiteral returns as much of a literal's value as a test's name shows, or the zero Value if the text is no literal.
func valueOfLiteral(text string) testcase.Value {
	if text == "true" || text == "false" {
		return testcase.Value{Kind: testcase.Primitive, Type: "Z", Bits: map[string]uint64{"true": 1}[text]}
	}
	if stringLiteral.MatchString(text) {
		return testcase.Text(text[1 : len(text)-1])
	}
	if parts := numberLiteral.FindStringSubmatch(text); parts != nil {
		if x, err := strconv.ParseFloat(strings.ReplaceAll(parts[1], "_", ""), 64); err == nil {
			return testcase.Value{Kind: testcase.Primitive, Type: "D", Bits: math.Float64bits(x)}
		}
	}
	return testcase.Value{}
}
