package factor

import (
	"slices"
	"strings"
)

// A SetUp makes an instance of the subject for each test.
type SetUp struct {
	// Field is the name of that instance, or "" if the tests make their own.
	Field string
	// Fields has it too, and those of its parts that the tests use.
	Fields []Param
	// Statements are whole lines, and Throws is a throws clause or "".
	Statements, Throws string
}

// An Earlier is the file that tests will join.
type Earlier interface {
	Names() (fields, methods []string)
	// Helpers returns the source of each.
	Helpers() []string
	// SetsUp reports whether the file runs some statements before each test.
	SetsUp(statements string) bool
}

// A making is the statements by which a test makes the subject, as a run in a copy of the test that starts with them.
type making struct {
	run
	test *Method
}

// Hoist takes the making of the subject out of the tests, if most of them make it alike. That may use the fields with mocks.
// Tests that join a file get only the set-up that it has.
func (c *Class) Hoist(subject string, mocks []string) SetUp {
	var shapes []string
	groups, makers := map[string][]making{}, 0
	for _, t := range c.Tests {
		at := slices.IndexFunc(t.statements, func(s statement) bool { return strings.HasPrefix(s.typ+"<", subject+"<") })
		if at < 0 || t.statements[at].declares == "result" {
			continue
		}
		makers++
		if m, ok := t.making(at, mocks); ok {
			if groups[m.shape] == nil {
				shapes = append(shapes, m.shape)
			}
			groups[m.shape] = append(groups[m.shape], m)
		}
	}
	for _, shape := range shapes {
		group := groups[shape]
		setUp, names := c.setUpOf(group)
		suits := len(group) >= 2 && 3*len(group) >= 2*makers && 2*len(group) >= len(c.Tests)
		if c.Earlier != nil {
			suits = c.Earlier.SetsUp(setUp.Statements)
		}
		if !suits || slices.ContainsFunc(setUp.Fields, func(f Param) bool { return c.isEarlierField(f.Name) != (c.Earlier != nil) }) {
			continue
		}
		for _, m := range group {
			m.test.statements = mapParts(m.method.statements[m.end:], func(p part) part {
				if i := m.local(p); i >= 0 {
					return part{text: names[i]}
				}
				return p
			})
		}
		for _, field := range setUp.Fields {
			c.Names[field.Name] = 0
		}
		return setUp
	}
	return SetUp{}
}

func (c *Class) isEarlierField(name string) bool {
	if c.Earlier == nil {
		return false
	}
	fields, _ := c.Earlier.Names()
	return slices.Contains(fields, name)
}

// making finds what the declaration at a position depends on. It fails unless that could as well come first, and has
// nothing of the test's own.
func (m *Method) making(at int, mocks []string) (_ making, ok bool) {
	subject, end := m.statements[at].declares, at+1
	// Statements that hand it mocks, or its settings, go with it.
	for end < len(m.statements) && m.statements[end].receiver() == subject && fillsIn.MatchString(m.statements[end].String()) &&
		m.statements[end].arranges && (len(fields(m.statements[end:end+1])) > 0 || m.statements[end].has("setField")) {
		end++
	}
	needed := []string{subject}
	var own, others []statement
	for _, s := range slices.Backward(m.statements[:end]) {
		switch {
		case slices.Contains(needed, s.declares), s.declares == "" && slices.Contains(needed, s.receiver()) && fillsIn.MatchString(s.String()):
			own = slices.Insert(own, 0, s)
			for _, p := range s.parts {
				if p.kind == variable {
					needed = append(needed, p.text)
				}
			}
		case s.has("Files") || s.has("System") || s.has("mockStatic") || slices.ContainsFunc(needed, s.uses):
			return making{}, false // The constructor might see what this does.
		default:
			others = slices.Insert(others, 0, s)
		}
	}
	reordered := *m
	reordered.statements = slices.Concat(own, others, m.statements[end:])
	r := run{method: &reordered, end: len(own), result: m.statements[at]}.withShape()
	// Makings with other values are of no use here.
	r.shape += join(r.values)
	isForeign := func(name string) bool { return !slices.Contains(mocks, name) }
	isChangedMeanwhile := slices.ContainsFunc(others, func(s statement) bool { return slices.ContainsFunc(needed, s.uses) })
	return making{r, m}, m.mayShare(own...) && !isChangedMeanwhile && !slices.Contains(r.visible, true) && !slices.ContainsFunc(fields(own), isForeign)
}

// setUpOf returns the set-up for makings that are alike, and the name that it gives the variable of each statement.
func (c *Class) setUpOf(group []making) (setUp SetUp, names []string) {
	first := group[0]
	m := &Method{statements: first.statements(), reserved: first.method.reserved}
	m.Rename()
	for i := range m.statements {
		s := &m.statements[i]
		names = append(names, s.declares)
		isUsed := slices.ContainsFunc(group, func(g making) bool {
			return slices.ContainsFunc(g.method.statements[g.end:], func(later statement) bool { return later.uses(g.statements()[i].declares) })
		})
		if i == first.local(first.result.parts[1]) {
			setUp.Field, isUsed = s.declares, true
		}
		if isUsed || c.isEarlierField(s.declares) {
			setUp.Fields, s.parts = append(setUp.Fields, Param{s.typ, s.declares}), s.parts[1:]
			s.parts[1].text = " = "
		}
	}
	setUp.Statements, setUp.Throws = strings.ReplaceAll(m.Text(), "\n\n", "\n"), first.throwsClause()
	return setUp, names
}
