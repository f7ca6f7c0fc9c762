package junit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/classfile"
	"clew/internal/testcase"
)

const indent = "    "

// maxValues keeps a test below the JVM's 64 KB of code for a method, at a dozen bytes for each value.
const maxValues = 5000

// A method is one test while it is printed. After its first error the rest of its text is meaningless, so the caller
// checks err once, at the end.
type method struct {
	*hierarchy
	opts    Options
	imports imports
	uses    *uses

	lines     []string
	variables namespace
	// results holds an expression for the result of each step so far.
	results []expr
	// throws lists the exceptions that the body's calls declare.
	throws []string
	// size counts the values printed, and constants estimates the entries that they add to the class's constant pool.
	size, constants int
	err             error
}

func (m *method) fail(format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf(format, args...)
	}
}

func (m *method) line(text string) { m.lines = append(m.lines, strings.Split(text, "\n")...) }

// paragraph sets what follows apart from the lines so far.
func (m *method) paragraph() {
	if len(m.lines) > 0 && m.lines[len(m.lines)-1] != "" {
		m.line("")
	}
}

// className spells a class where it qualifies a static member.
func (m *method) className(class string) string {
	top, nested, ok := m.spell(class)
	if !ok {
		m.fail("the test cannot name %s", classfile.JavaName(class))
		return ""
	}
	m.uses.classes[top] = true
	return strings.Join(append([]string{m.imports.name(top)}, nested...), ".")
}

func (m *method) typeName(typ string) string {
	element := strings.TrimLeft(typ, "[")
	if isPrimitive(element) {
		return classfile.TypeName(typ)
	}
	m.noteRaw(classOf(element))
	return m.className(classOf(element)) + strings.Repeat("[]", len(typ)-len(element))
}

func (m *method) noteRaw(class string) {
	if self, ok := m.ancestor(class, class); ok && self.env == nil {
		m.uses.rawTypes = true
	}
}

// declare prints a variable's declaration. Without a name, the variable is named after its type.
func (m *method) declare(typ, name, initializer string) expr {
	if name == "" {
		name = m.variableFor(typ)
	}
	name = m.variables.claim(name)
	m.line(m.typeName(typ) + " " + name + " = " + initializer + ";")
	return expr{text: name, typ: typ}
}

func (m *method) variableFor(typ string) string {
	switch {
	case typ == testcase.StringType:
		return "text"
	case isArray(typ):
		return "values"
	case isPrimitive(typ) || testcase.Unbox(typ) != 0:
		return "value"
	}
	name := lowerCamel(m.simpleName(classOf(typ)))
	if !isIdentifier(name) {
		name += "Value"
	}
	return name
}

// body prints the statements of a test.
func (m *method) body(c testcase.Case) {
	steps, outcome := c.Test.Steps, c.Outcome
	last := len(steps) - 1
	switch {
	case last < 0 || steps[last].Kind != testcase.New && steps[last].Kind != testcase.Call:
		m.err = errors.New("the test does not end with a call")
	case outcome.Kind != testcase.Returned && (outcome.Kind != testcase.Threw || outcome.Step != last):
		m.err = fmt.Errorf("the test %s", outcome)
	}
	for i := 0; i < last && m.err == nil; i++ {
		m.results = append(m.results, m.arrange(steps[i], steps[i+1:]))
	}
	if m.err != nil {
		return
	}
	if c.Unstable {
		outcome.After = nil
	}
	act := m.call(steps[last], outcome.After)
	if m.err != nil {
		return
	}
	m.paragraph()
	if outcome.Kind == testcase.Threw {
		m.expectException(act, c)
	} else {
		m.expectValues(act, c)
	}
	if m.size > maxValues {
		m.fail("the test holds %d values, too many for one method", m.size)
	}
}

// throwsClause names the one checked exception that the body may throw, or a common superclass of several.
func (m *method) throwsClause() string {
	var common string
	for _, class := range m.throws {
		typ := typeOf(class)
		if m.subtype(typ, "Ljava/lang/RuntimeException;") || m.subtype(typ, "Ljava/lang/Error;") {
			continue
		}
		common = cmp.Or(common, typ)
		candidates := []string{common, typ, "Ljava/lang/Exception;"}
		i := slices.IndexFunc(candidates, func(super string) bool {
			return m.nameable(super) && m.subtype(common, super) && m.subtype(typ, super)
		})
		if common = "Ljava/lang/Throwable;"; i >= 0 {
			common = candidates[i]
		}
	}
	if common == "" {
		return ""
	}
	return " throws " + m.typeName(common)
}
