package factor

import (
	"regexp"
	"slices"
	"strings"
)

// arrayType matches that of an array of literals.
var arrayType = regexp.MustCompile(`^(?:byte|short|char|int|long|float|double|boolean|String)(?:\[\])+$`)

func (p part) isArray() bool { return p.kind == literal && strings.HasSuffix(p.typ, "]") }

// withWholeArrays returns a copy of a test in which each short array of literals is one part.
func (m *Method) withWholeArrays() *Method {
	wider := *m
	wider.statements = slices.Clone(m.statements)
	for i := range wider.statements {
		s := &wider.statements[i]
		var parts []part
		for at := 0; at < len(s.parts); at++ {
			p := s.parts[at]
			if array, length := s.arrayAt(at); length > 0 {
				p, at = array, at+length-1
			}
			parts = append(parts, p)
		}
		s.parts = parts
	}
	return &wider
}

// arrayAt returns the array of literals that starts at a part, and how many parts it has. That is 0 if there is none.
func (s statement) arrayAt(at int) (array part, length int) {
	const longest = 72
	rest := s.parts[at:]
	open := slices.IndexFunc(rest, func(p part) bool { return p.text == "{" })
	switch {
	case open == 0 && at == s.value:
		array.typ, array.role = s.typ, s.declares
	case open > 0 && rest[0].text == "new":
		array.typ, array.role = strings.TrimSpace(join(rest[1:open])), rest[0].role
	}
	if !arrayType.MatchString(array.typ) {
		return array, 0
	}
	for depth := 1; depth > 0 && open+length+1 < len(rest); {
		length++
		depth += nesting(rest[open+length].text)
	}
	elements := rest[open : open+length+1]
	array.kind, array.text = literal, "new "+array.typ+" "+join(elements)
	if len(array.text) > longest || slices.ContainsFunc(elements, func(p part) bool { return p.kind == variable || p.text == "\n" }) {
		return array, 0
	}
	return array, open + length + 1
}

// Unroll makes an ordinary test of a table, with a statement for each row. If the table has several statements, those
// become a helper of the given name, which it returns.
func (m *Method) Unroll(helperName func() string) (helper *Method) {
	each := m.statements[0]
	if len(m.statements) > 1 {
		helper = &Method{Name: helperName(), Params: m.Params, statements: m.statements}
		each = statement{parts: []part{{text: helper.Name + "("}}}
		for i, p := range m.Params {
			each.parts = append(each.parts, part{text: strings.Repeat(", ", min(i, 1))}, part{text: p.Name, kind: variable})
		}
		each.parts = append(each.parts, part{text: ");"})
	}
	each.startsParagraph, m.statements = false, nil
	for _, row := range m.Rows {
		m.statements = append(m.statements, mapParts([]statement{each}, func(p part) part {
			if column := slices.IndexFunc(m.Params, func(param Param) bool { return param.Name == p.text }); p.kind == variable && column >= 0 {
				return part{text: row[column]}
			}
			return p
		})...)
	}
	m.Params, m.Rows = nil, nil
	return helper
}
