// Package factor takes the repetition out of a test class.
//
// It works on the tests as they are written, so it need not know what their statements are for. A statement is a row of
// parts (statement.go), some of which are values that a parameter could stand for. Statements with the same shape differ
// only in those. So tests of one shape become a table (table.go), the making of the subject moves to the set-up method
// (setup.go), and a run of statements that builds one object becomes a helper (helper.go, run.go). Variables then get names
// without numbers (rename.go).
//
// A parameter has the static type of the value that it replaces, so javac chooses the same overloads. Statements keep their
// order, but for those that move to the set-up method.
package factor

import (
	"maps"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
)

// A Method is a test or a helper.
type Method struct {
	Name string
	// Params are those of a helper, or the columns of a table.
	Params []Param
	// Rows has a literal for each column, for each of the tests that a table stands for.
	Rows [][]string
	// IsPlain says that a row of text can hold each of those. A framework can run no other table.
	IsPlain bool
	// Body is what the statements were written in. Its lines are out of date.
	Body *code.Body

	statements []statement
	// reserved holds the names that no variable may have.
	reserved syntax.Namespace
	// shared lists the fields that the set-up fills.
	shared []Param
}

// A Param is a parameter, with its type as the source spells it.
type Param struct{ Type, Name string }

// NewTest reads a test that has been written.
func NewTest(name string, b *code.Body) *Method {
	m := &Method{Name: name, Body: b, reserved: maps.Clone(b.Variables)}
	m.statements = parse(b.Lines, b.Arranged.Lines, b)
	for _, s := range m.statements {
		delete(m.reserved, s.declares)
	}
	return m
}

// Parameters returns what stands between the method's parentheses.
func (m *Method) Parameters() string {
	texts := make([]string, len(m.Params))
	for i, p := range m.Params {
		texts[i] = p.Type + " " + p.Name
	}
	return strings.Join(texts, ", ")
}

// Types returns those of the parameters.
func (m *Method) Types() (types []string) {
	for _, p := range m.Params {
		types = append(types, p.Type)
	}
	return types
}

// Text returns the method's statements as whole lines.
func (m *Method) Text() string {
	var text strings.Builder
	for i, s := range m.statements {
		if s.startsParagraph && i > 0 {
			text.WriteString("\n")
		}
		for line := range strings.Lines(s.String() + "\n") {
			text.WriteString(Wrap(line))
		}
	}
	return text.String()
}

// names returns all that a new variable must differ from.
func (m *Method) names() syntax.Namespace {
	names := maps.Clone(m.reserved)
	for _, s := range m.statements {
		names[s.declares] = 0
	}
	for _, p := range m.Params {
		names[p.Name] = 0
	}
	return names
}

// claim returns the name if it is free, and otherwise one like otherName or thirdName.
func claim(names syntax.Namespace, name string) string {
	for n, candidate := 2, name; ; n++ {
		if _, taken := names[candidate]; !taken {
			return names.Claim(candidate)
		}
		candidate = nth(n, name)
	}
}

func nth(n int, name string) string {
	if n == 2 {
		return "other" + syntax.Capitalize(name)
	}
	return syntax.Ordinal(n) + syntax.Capitalize(name)
}

// maxLine is the room for a statement in a line of 120 columns.
const maxLine = 120 - 2*len(syntax.Indent)

// Wrap breaks a long line after a comma or an assignment, as far outside all parentheses as it can.
func Wrap(line string) string {
	return wrap(line, line[:len(line)-len(strings.TrimLeft(line, " "))]+code.Continuation[1:])
}

func wrap(line, indent string) string {
	if len(line) <= maxLine+1 {
		return line
	}
	at, least, depth, offset := 0, 0, 0, 0
	for _, token := range scan(line) {
		offset += len(token)
		depth += nesting(token)
		fits := offset <= maxLine && offset > len(indent)+8
		isLast := token == "=" && len(indent)+len(line)-offset <= maxLine+2
		if (token == "," || isLast) && fits && (at == 0 || depth <= least) {
			at, least = offset, depth
		}
	}
	if at == 0 || strings.TrimSpace(line[at:]) == "" {
		return line
	}
	return line[:at] + "\n" + wrap(indent+strings.TrimLeft(line[at:], " "), indent)
}
