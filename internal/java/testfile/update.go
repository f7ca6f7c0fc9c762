package testfile

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"clew/internal/testcase"
)

// Updated returns the file in which a test's assertion expects another result, given as Java's toString spells it,
// and the test's new name. It returns nil unless both results are plain literals.
// resultName gives the part of a test's name that stands for a result.
func (f *File) Updated(id string, a Assertion, actual string, resultName func(testcase.Value) string) (*File, string) {
	i := f.indexOf(id)
	if i < 0 || a.Method != "assertEquals" && a.Method != "assertTrue" && a.Method != "assertFalse" {
		return nil, ""
	}
	literal := actual
	switch {
	case a.Method != "assertEquals":
		literal = strconv.FormatBool(a.Expected == "false")
	case strings.HasPrefix(a.Expected, `"`):
		literal = `"` + escape(quoter.Replace(actual)) + `"`
	case strings.HasSuffix(a.Expected, "L") || strings.HasSuffix(a.Expected, "f"):
		literal += a.Expected[len(a.Expected)-1:]
	}
	before, after := valueOfLiteral(a.Expected), valueOfLiteral(literal)
	if before.IsZero() || after.IsZero() {
		return nil, ""
	}
	if a.Method != "assertEquals" {
		literal = "assert" + strings.ToUpper(literal[:1]) + literal[1:]
	}

	test := f.Tests[i]
	name := test.Name
	if a.isOfResult {
		name = strings.Replace(name, resultName(before), resultName(after), 1)
	}
	if name != test.Name {
		name += f.freeSuffix(name, nil)
	}
	// The assertion may have been read from another version of the file, where the test stood elsewhere.
	shift, old := test.start()-a.testStart, test.tokens[test.name]
	return f.apply([]edit{
		{old.start, old.end(), escape(name)},
		{a.oracle[0].start + shift, a.oracle[len(a.oracle)-1].end() + shift, literal},
	}), name
}

func (f *File) indexOf(id string) int {
	for i, t := range f.Tests {
		if t.ID() == id {
			return i
		}
	}
	return -1
}

var (
	quoter        = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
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
