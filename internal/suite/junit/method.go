package junit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

const indent = "    "

// softBreak marks where a chain of calls may go on in a new line. No literal or name holds this character.
const softBreak = "\x00"

// maxValues keeps a test below the JVM's 64 KB of code for a method, at a dozen bytes for each value.
const maxValues = 5000

// A method is one test while it is printed. After its first error the rest of its text is meaningless, so the caller
// checks err once, at the end.
type method struct {
	*hierarchy
	opts    Options
	imports imports
	uses    *uses
	*layout
	mocking
	// typed says that generic classes get type arguments, and that an unchecked use is an error. Otherwise they are raw.
	typed bool
	// again says that the layout has changed, so the text is meaningless.
	again    bool
	captures int
	// hidden holds the names that mean something else in the class body being printed.
	hidden map[string]bool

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

// mocking is what a test has done with mocks so far.
type mocking struct {
	// fields has the names of the class's fields that stand for steps, and "-" for a step that the class takes itself.
	fields   map[int]string
	isStrict bool
	// stubbedExactly and verified are by the mock's name and the method. The second holds the captors.
	stubbedExactly map[string]bool
	verified       map[string]map[int]expr
	// unchecks says that a typed test has an unchecked conversion all the same.
	unchecks bool
}

func (m *method) fail(format string, args ...any) {
	if m.err == nil {
		m.err = fmt.Errorf(format, args...)
	}
}

func (m *method) line(text string) {
	separator := ""
	if len(text) > wrapWidth {
		separator = "\n" + indent + indent
	}
	m.lines = append(m.lines, strings.Split(strings.ReplaceAll(text, softBreak, separator), "\n")...)
}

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
	for c := m.load(class); c != nil; {
		m.uses.declaration(c.Annotations)
		nesting, _ := c.Nesting()
		c = m.load(nesting.Outer)
	}
	name := classfile.JavaName(top)
	if !m.hidden[lastSegment(top)] {
		m.uses.classes[top], name = true, m.imports.name(top)
	} else if root, _, _ := strings.Cut(top, "/"); m.hidden[root] {
		m.fail("an inherited member hides the class %s", name)
	} else {
		m.uses.packages[root] = true
	}
	return strings.Join(append([]string{name}, nested...), ".")
}

// typeName spells an erased type: raw, or with wildcards in a typed test.
func (m *method) typeName(typ string) string {
	element := strings.TrimLeft(typ, "[")
	switch {
	case isPrimitive(element):
		return classfile.TypeName(typ)
	case m.typed && typ != nullType:
		return m.genericName(m.unknown(typ))
	}
	return m.className(classOf(element)) + strings.Repeat("[]", len(typ)-len(element))
}

func (m *method) variableType(e expr) string {
	if e.full != nil {
		return m.genericName(*e.full)
	}
	return m.typeName(e.typ)
}

// declare prints a variable that can hold the value. Without a name, the variable is named after its type.
func (m *method) declare(value expr, name, initializer string) expr {
	v := expr{typ: m.widen(value.typ), full: value.full}
	v.text = m.variables.claim(cmp.Or(name, m.variableFor(v.typ)))
	m.line(m.variableType(v) + " " + v.text + " = " + initializer + ";")
	return v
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
	steps, outcome := m.steps, c.Outcome
	last := len(steps) - 1
	switch {
	case last < 0 || steps[last].Kind != testcase.New && steps[last].Kind != testcase.Call:
		m.err = errors.New("the test does not end with a call")
	case outcome.Kind != testcase.Returned && (outcome.Kind != testcase.Threw || outcome.Step != last):
		m.err = fmt.Errorf("the test %s", outcome)
	}
	for _, step := range steps {
		if step.Kind == testcase.Stub {
			for name := range m.inheritedNames(step.Member.Class) {
				m.variables[name] = 0
			}
		}
	}
	for i := 0; i < last && m.err == nil; i++ {
		m.results = append(m.results, m.arrange(i))
	}
	if m.err != nil {
		return
	}
	if c.Unstable {
		outcome.After = nil
	}
	act := m.call(steps[last], outcome.After, generic{})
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
		if m.unchecked(typ) {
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
