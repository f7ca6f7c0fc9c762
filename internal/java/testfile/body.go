package testfile

import "strings"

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
