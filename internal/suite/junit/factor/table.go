package factor

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// A table needs so many rows to be worth its annotations, and has so many columns at most.
const (
	minRows    = 3
	maxColumns = 5
)

// cellSyntax matches the literals and the enum constants that every version of JUnit reads back from a row of text as they were.
var cellSyntax = regexp.MustCompile(`^(-?\d[\d.e-]*[Lf]?|true|false|'[A-Za-z\d]'|""|"[!#-&(-\[\]-~]([ !#-&(-\[\]-~]*[!#-&(-\[\]-~])?"|[A-Z][\w.]*)$`)

// isCell reports whether a part could be a parameter of a table.
func (p part) isCell() bool { return p.kind == literal || p.kind == constant && p.passed.IsEnum }

// isPlain reports whether a row of text can hold a cell.
func (p part) isPlain() bool {
	return p.isCell() && len(p.text) <= 48 && cellSyntax.MatchString(p.text) && syntax.NamedNumber(p.text) == ""
}

// Tabulate merges the tests that differ only in literals which a row of text can hold. Each group of them becomes its
// first test, with Params and Rows. It returns the groups, as indexes.
func Tabulate(tests []*Method, mayJoin func(i int) bool) (groups [][]int) {
	mayBeText := func(i int) bool { return mayJoin(i) && !tests[i].comparesIdentity() }
	for _, group := range alike(tests, part.isPlain, mayBeText) {
		if len(group) >= minRows && tabulate(tests, group, part.isPlain, maxColumns) {
			groups = append(groups, group)
		}
	}
	return groups
}

// comparesIdentity reports whether a test could tell a string from a row of text, which is not interned, from a literal.
func (m *Method) comparesIdentity() bool {
	return slices.ContainsFunc(m.statements, func(s statement) bool { return strings.Contains(s.String(), "Same") })
}

// alike groups the tests that differ only in their cells.
func alike(tests []*Method, isCell func(part) bool, mayJoin func(i int) bool) (groups [][]int) {
	byShape := map[string]int{}
	for i, t := range tests {
		if !mayJoin(i) {
			continue
		}
		var shape strings.Builder
		for _, s := range t.statements {
			for _, p := range s.parts {
				if isCell(p) {
					p.text = "\x00" + p.typeName()
				}
				shape.WriteString(strings.TrimSpace(p.text))
			}
		}
		if _, known := byShape[shape.String()]; !known {
			byShape[shape.String()], groups = len(groups), append(groups, nil)
		}
		at := byShape[shape.String()]
		groups[at] = append(groups[at], i)
	}
	return groups
}

// tabulate makes a table of the first test of a group, unless that would have no column or too many.
func tabulate(tests []*Method, group []int, isCell func(part) bool, mostColumns int) bool {
	rows := make([][]part, len(group))
	for row, i := range group {
		for _, s := range tests[i].statements {
			rows[row] = append(rows[row], slices.DeleteFunc(slices.Clone(s.parts), func(p part) bool { return !isCell(p) })...)
		}
	}
	varying := columns(rows, func(int) bool { return false })
	if len(varying) == 0 || len(varying) > mostColumns {
		return false
	}
	tests[group[0]].becomeTable(rows, varying, isCell)
	return true
}

func (m *Method) becomeTable(rows [][]part, varying [][]int, isCell func(part) bool) {
	suggested := m.cellNames(isCell)
	// What a test expects comes last, though assertEquals has it first.
	isExpected := func(column []int) int {
		if slices.ContainsFunc(column, func(place int) bool { return !strings.HasPrefix(suggested[place], expected) }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(varying, func(a, b []int) int { return isExpected(a) - isExpected(b) })
	names, replacements := m.names(), map[int]part{}
	m.Rows, m.IsPlain = make([][]string, len(rows)), !m.comparesIdentity()
	for _, column := range varying {
		place := slices.MinFunc(column, func(a, b int) int { return isExpected([]int{a}) - isExpected([]int{b}) })
		param := Param{rows[0][place].typeName(), claim(names, suggested[place])}
		m.Params = append(m.Params, param)
		for _, place := range column {
			replacements[place] = part{text: param.Name, kind: variable, typ: param.Type, role: rows[0][place].role}
		}
		for i, row := range rows {
			m.Rows[i], m.IsPlain = append(m.Rows[i], row[place].text), m.IsPlain && row[place].fitsText()
		}
	}
	place := -1
	m.statements = mapParts(m.statements, func(p part) part {
		if isCell(p) {
			place++
			if replacement, ok := replacements[place]; ok {
				return replacement
			}
		}
		return p
	})
}

// expected starts the name of each column that an assertion expects.
const expected = "expected"

// lastCall matches the last call without arguments, and stubbedCall the method that a stubbing is for.
var lastCall, stubbedCall = regexp.MustCompile(`.*\.(?:get)?(\w+)\(\)`), regexp.MustCompile(`^when\(\w+\.(\w+)`)

// cellNames suggests a name for each cell of a test.
func (m *Method) cellNames(isCell func(part) bool) (names []string) {
	for _, s := range m.statements {
		text := s.String()
		for _, p := range s.parts {
			if !isCell(p) {
				continue
			}
			name := p.parameter()
			if stubbed := stubbedCall.FindStringSubmatch(text); p.role == "" && stubbed != nil {
				name = stubbed[1] + "Result"
			} else if p.role == "" && strings.HasPrefix(text, "assert") && !p.isInput {
				name = expected
				if observer := lastCall.FindStringSubmatch(text); observer != nil {
					name += syntax.Capitalize(observer[1])
				}
			}
			names = append(names, name)
		}
	}
	return names
}

// Inputs returns the names of a table's columns, but for those that its assertions expect.
func (m *Method) Inputs() (names []string) {
	for _, p := range m.Params {
		if !strings.HasPrefix(p.Name, expected) {
			names = append(names, p.Name)
		}
	}
	return names
}
