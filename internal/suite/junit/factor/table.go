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

func (p part) isCell() bool {
	return (p.kind == literal || p.kind == constant && p.passed.IsEnum) && len(p.text) <= 48 && cellSyntax.MatchString(p.text)
}

// Tabulate merges the tests that differ only in literals. Each group of them becomes its first test, with Params and Rows.
// It returns the groups, as indexes.
func Tabulate(tests []*Method, mayJoin func(i int) bool) (groups [][]int) {
	cells, byShape := make([][]part, len(tests)), map[string][]int{}
	var shapes []string
	for i, t := range tests {
		var shape strings.Builder
		for _, s := range t.statements {
			for _, p := range s.parts {
				if p.isCell() {
					cells[i], p.text = append(cells[i], p), "\x00"+p.typeName()
				}
				shape.WriteString(strings.TrimSpace(p.text))
			}
		}
		// A string from a table is not interned.
		if key := shape.String(); mayJoin(i) && !strings.Contains(key, "Same") {
			if byShape[key] == nil {
				shapes = append(shapes, key)
			}
			byShape[key] = append(byShape[key], i)
		}
	}
	for _, shape := range shapes {
		group := byShape[shape]
		var rows [][]part
		for _, i := range group {
			rows = append(rows, cells[i])
		}
		if varying := columns(rows, func(int) bool { return false }); len(group) >= minRows && len(varying) > 0 && len(varying) <= maxColumns {
			tests[group[0]].becomeTable(rows, varying)
			groups = append(groups, group)
		}
	}
	return groups
}

func (m *Method) becomeTable(rows [][]part, varying [][]int) {
	suggested := m.cellNames()
	// What a test expects comes last, though assertEquals has it first.
	isExpected := func(column []int) int {
		if slices.ContainsFunc(column, func(place int) bool { return !strings.HasPrefix(suggested[place], expected) }) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(varying, func(a, b []int) int { return isExpected(a) - isExpected(b) })
	names, replacements := m.names(), map[int]part{}
	m.Rows = make([][]string, len(rows))
	for _, column := range varying {
		place := slices.MinFunc(column, func(a, b int) int { return isExpected([]int{a}) - isExpected([]int{b}) })
		param := Param{rows[0][place].typeName(), claim(names, suggested[place])}
		m.Params = append(m.Params, param)
		for _, place := range column {
			replacements[place] = part{text: param.Name, kind: variable, typ: param.Type, role: rows[0][place].role}
		}
		for i, row := range rows {
			m.Rows[i] = append(m.Rows[i], row[place].text)
		}
	}
	place := -1
	m.statements = mapParts(m.statements, func(p part) part {
		if p.isCell() {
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
func (m *Method) cellNames() (names []string) {
	for _, s := range m.statements {
		text := s.String()
		for _, p := range s.parts {
			if !p.isCell() {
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
