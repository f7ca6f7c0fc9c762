package testfile

import (
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// A Change puts other text in place of some of a file's code, or with "" removes that.
type Change struct {
	Old Code
	New string
}

// Rewritten returns the file with changes, which must not overlap, and with the import declarations that they need.
// The tokens that a change leaves as they were keep their layout. It returns nil if an import would clash with a name in the file.
func (f *File) Rewritten(imports string, changes ...Change) *File {
	edits, ok := f.addImports(Parse(imports))
	if !ok {
		return nil
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Old.IsZero() })
	slices.SortFunc(changes, func(a, b Change) int { return a.Old.tokens[0].start - b.Old.tokens[0].start })
	for i := 0; i < len(changes); i++ {
		c := changes[i]
		start, end := c.Old.tokens[0].start, c.Old.end()
		for c.New == "" && i+1 < len(changes) && changes[i+1].New == "" && strings.Trim(f.Text[end:changes[i+1].Old.tokens[0].start], whiteSpace) == "" {
			i++
			end = changes[i].Old.end()
		}
		if c.New == "" {
			edits = append(edits, f.removal(start, end))
		} else {
			edits = append(edits, f.replacement(c))
		}
	}
	return f.apply(edits).withoutHelpersFor(f).withoutImportsFor(f)
}

func (c Code) end() int { return c.tokens[len(c.tokens)-1].end() }

// lineBreakAt returns one with the indentation of the line on which some code starts.
func (f *File) lineBreakAt(c Code) string {
	line := f.Text[strings.LastIndexByte(f.Text[:c.tokens[0].start], '\n')+1:]
	return "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Layout returns some of the file's code with its line breaks, as a [Change] takes it.
func (f *File) Layout(c Code) string {
	return strings.NewReplacer("\r", "", f.lineBreakAt(c), "\n").Replace(f.Text[c.tokens[0].start:c.end()])
}

// replacement leaves alone the tokens at either end that the old and the new text share.
func (f *File) replacement(c Change) edit {
	newLine := f.lineBreakAt(c.Old)
	text := syntax.ASCII(strings.NewReplacer("\n\n", "\n"+newLine, "\n", newLine).Replace(c.New))
	before, after := c.Old.tokens, scan(text)
	// One shared token stays at either end, so that the gap beside it is the new text's, unless the old one breaks the line there.
	for len(before) > 1 && len(after) > 1 && before[0].text == after[0].text && (before[1].text == after[1].text || before[1].line > before[0].line) {
		before, after = before[1:], after[1:]
	}
	for n, m := len(before)-1, len(after)-1; n > 0 && m > 0 && before[n].text == after[m].text &&
		(before[n-1].text == after[m-1].text || before[n-1].line < before[n].line); n, m = n-1, m-1 {
		before, after = before[:n], after[:m]
	}
	return edit{before[0].start, Code{before}.end(), text[after[0].start:Code{after}.end()]}
}

// WithName returns the file in which a test has another name, or a number after it if that is taken, and the test as it then is.
func (f *File) WithName(test *Member, name string) (*File, *Member) {
	if name == test.Name {
		return f, test
	}
	old := test.tokens[test.name]
	next := f.apply([]edit{{old.start, old.end(), syntax.ASCII(f.names().ClaimTest(name))}})
	return next, next.Tests[slices.Index(f.Tests, test)]
}

// Throwing returns the file in which a test may throw any exception.
func (f *File) Throwing(test *Member) *File {
	at := test.tokens[closing(test.tokens, test.name+1)].end()
	return f.apply([]edit{{at, test.tokens[test.body].start, " throws Exception "}})
}
