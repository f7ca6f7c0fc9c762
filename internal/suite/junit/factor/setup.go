package factor

import (
	"slices"
	"strings"
)

// A SetUp makes an instance of the subject for each test, in a field.
type SetUp struct {
	// Field is "" if the tests make their own instances.
	Field string
	// Statements are whole lines, and Throws is a throws clause or "".
	Statements, Throws string
}

// Hoist takes the making of the subject out of the tests, if most of them make it alike. That may use the fields with mocks.
// If the tests will join a file, inEarlier reports whether that has such a set-up already; otherwise it is nil.
func (c *Class) Hoist(subject string, mocks []string, inEarlier func(SetUp) bool) SetUp {
	var candidates []run
	makers := 0
	for _, t := range c.Tests {
		at := slices.IndexFunc(t.statements, func(s statement) bool { return s.arranges && s.typ == subject })
		if at < 0 {
			continue
		}
		makers++
		// The constructor might see what these statements do.
		if slices.ContainsFunc(t.statements[:at], func(s statement) bool { return s.has("Files") || s.has("System") || s.has("mockStatic") }) {
			continue
		}
		for _, r := range t.runs() {
			if r.result.declares == t.statements[at].declares && r.onlyWires(at, mocks) {
				// Runs with other values are of no use here.
				r.shape += join(r.values)
				candidates = append(candidates, r)
			}
		}
	}
	var best []run
	for _, runs := range byShape(candidates) {
		isCommon := len(runs) >= 2 && 3*len(runs) >= 2*makers && 2*len(runs) >= len(c.Tests)
		if inEarlier != nil {
			isCommon = inEarlier(runs[0].setUp())
		}
		if isCommon && (len(runs) > len(best) || len(runs) == len(best) && len(runs[0].statements()) > len(best[0].statements())) {
			best = runs
		}
	}
	if best == nil {
		return SetUp{}
	}
	setUp := best[0].setUp()
	if _, taken := c.Names[setUp.Field]; taken && inEarlier == nil {
		return SetUp{}
	}
	for _, r := range best {
		r.replace()
		r.method.statements = mapParts(r.method.statements, toField(r.result.declares, setUp.Field))
	}
	c.Names[setUp.Field] = 0
	return setUp
}

// onlyWires reports whether a run makes the object of a statement from nothing of the test's own, and then gives it only mocks.
func (r run) onlyWires(at int, mocks []string) bool {
	isForeign := func(name string) bool { return !slices.Contains(mocks, name) }
	return !slices.Contains(r.visible, true) && !slices.ContainsFunc(fields(r.statements()), isForeign) &&
		!slices.ContainsFunc(r.method.statements[at+1:r.end], func(s statement) bool {
			return len(fields([]statement{s})) == 0 && !s.has("setField")
		})
}

func (r run) setUp() SetUp {
	field := stemOf(r.result.declares)
	m := &Method{statements: mapParts(r.statements(), toField(r.result.declares, field)), reserved: r.method.reserved}
	s := &m.statements[r.local(r.result.parts[1])]
	s.parts, s.declares = s.parts[1:], ""
	m.Rename()
	return SetUp{Field: field, Statements: strings.ReplaceAll(m.Text(), "\n\n", "\n"), Throws: r.method.Body.Arranged.Throws}
}

// toField returns a function that turns a variable into a field.
func toField(name, field string) func(part) part {
	return func(p part) part {
		if p.kind == variable && p.text == name {
			return part{text: field}
		}
		return p
	}
}
