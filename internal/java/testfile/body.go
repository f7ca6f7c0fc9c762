package testfile

import (
	"slices"
	"strings"
)

// Body returns the lines between the braces of one of the file's tests, less the indentation of the first.
func (f *File) Body(test *Member) string {
	from := test.tokens[test.body].end()
	text := strings.TrimLeft(f.Text[from:max(from, test.tokens[len(test.tokens)-1].start)], "\r\n")
	indentation := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	var body strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \t")) {
		body.WriteString(strings.TrimPrefix(line, indentation))
	}
	return body.String()
}

// Canonical spells all that bears on what the file's tests do, in a form that neither a stamp nor a formatter changes.
func (f *File) Canonical() string {
	var imports []string
	for _, m := range f.imports {
		imports = append(imports, m.Source())
	}
	slices.Sort(imports)
	return f.Package + ";" + strings.Join(imports, "") + canonical(joinStrings(f.tokens[f.code:]))
}
