package factor

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
)

// arrayType matches that of an array of literals.
var arrayType = regexp.MustCompile(`^(?:byte|short|char|int|long|float|double|boolean|String)(?:\[\])+$`)

// unbreak puts the initializer of an array on one line.
var unbreak = strings.NewReplacer("{\n"+syntax.Indent, "{", ",\n"+syntax.Indent, ", ", ",\n}", "}")

func (p part) isArray() bool { return p.kind == literal && strings.HasSuffix(p.typ, "]") }

// TabulateSpecial is [Tabulate] for tests that were chosen to be rows. Their cells may be any literals, and arrays of those.
func TabulateSpecial(tests []*Method, mayJoin func(i int) bool) (groups [][]int) {
	const mostColumns = 12
	flat := make([]*Method, len(tests))
	for i, t := range tests {
		if mayJoin(i) {
			flat[i] = t.flattened()
		}
	}
	for _, group := range alike(flat, part.isCell, mayJoin) {
		if len(group) > 1 && tabulate(flat, group, part.isCell, mostColumns) {
			tests[group[0]], groups = flat[group[0]], append(groups, group)
		}
	}
	return groups
}

// foreignEscape matches a character beyond ASCII.
var foreignEscape = regexp.MustCompile(`\\u(00[a-f]|0[1-9a-f][\da-f]|[1-9a-f][\da-f]{2})[\da-f]`)

// fitsText is isPlain, but also for a number with a name, and for a string with such characters.
func (p part) fitsText() bool {
	if p.typ == "String" {
		p.text = foreignEscape.ReplaceAllString(p.text, "x")
	}
	return p.isPlain() || syntax.NamedNumber(p.text) != ""
}

// flattened returns a copy of a test whose shape does not depend on how long its values are. Each array of literals is one
// part, no line is broken, and no variable only serves to shorten one.
func (m *Method) flattened() *Method {
	flat := *m
	flat.statements = slices.Clone(m.statements)
	for i := range flat.statements {
		flat.statements[i].flatten()
	}
	for i := len(flat.statements) - 2; i >= 0; i-- {
		flat.inline(i)
	}
	return &flat
}

func (s *statement) flatten() {
	var parts []part
	for at := 0; at < len(s.parts); at++ {
		p := s.parts[at]
		if array, length := s.arrayAt(at); length > 0 {
			p, at = array, at+length-1
		}
		parts = append(parts, p.opened()...)
	}
	s.parts = parts
	for i := len(parts) - 2; i > 0 && !s.has("{"); i-- {
		if before := parts[i-1].text; strings.HasSuffix(before, "\n") && isSpace(parts[i].text) {
			parts[i-1].text, parts[i].text = strings.TrimSuffix(before, "\n"), " "
			if parts[i+1].text == "." {
				parts[i].text = ""
			}
		}
	}
}

// opened returns the tokens of a value such as Instant.parse("..."), whose literals can be cells. Any other part stays whole.
func (p part) opened() (parts []part) {
	if p.kind != constant || !strings.HasSuffix(p.text, ")") {
		return []part{p}
	}
	for _, token := range scan(p.text) {
		inner := part{text: token, typ: typeOfLiteral(token), role: p.role, isInput: true}
		if inner.typ != "" {
			inner.kind = literal
		}
		parts = append(parts, inner)
	}
	return parts
}

// inline puts the value of a statement's variable where that is used, if that is in one place, and the value is a literal
// or the plain result for the last statement to assert.
func (m *Method) inline(at int) {
	s, later := m.statements[at], m.statements[at+1:]
	value := slices.DeleteFunc(slices.Clone(s.parts[s.value:len(s.parts)-1]), func(p part) bool { return p.text == "" })
	for len(value) > 0 && isSpace(value[0].text) {
		value = value[1:]
	}
	isUse := func(p part) bool { return p.kind == variable && p.text == s.declares }
	i := slices.IndexFunc(later, func(l statement) bool { return slices.ContainsFunc(l.parts, isUse) })
	// A function would make a new array for each call.
	if i < 0 || later[i].has("->") || later[i].has("{") {
		return
	}
	user := &later[i]
	j := slices.IndexFunc(user.parts, isUse)
	isUsedAgain := slices.ContainsFunc(user.parts[j+1:], isUse) || slices.ContainsFunc(later[i+1:], func(l statement) bool { return l.uses(s.declares) })
	isLiteral := len(value) == 1 && value[0].kind == literal
	isResult := len(later) == 1 && !s.arranges && value[0].text != "{" && arrayType.MatchString(s.typ+"[]")
	if isUsedAgain || !isLiteral && !isResult {
		return
	}
	if isLiteral {
		value[0].role = user.parts[j].role
	}
	user.parts = slices.Concat(user.parts[:j], value, user.parts[j+1:])
	m.statements = slices.Delete(m.statements, at, at+1)
}

// arrayAt returns the array of literals that starts at a part, and how many parts it has. That is 0 if there is none.
func (s statement) arrayAt(at int) (array part, length int) {
	rest := s.parts[at:]
	open := slices.IndexFunc(rest, func(p part) bool { return p.text == "{" })
	switch {
	case open == 0 && at == s.value:
		array.typ = s.typ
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
	array.kind, array.text = literal, "new "+array.typ+" "+unbreak.Replace(join(elements))
	if slices.ContainsFunc(elements, func(p part) bool { return p.kind == variable }) {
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
