package factor

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
)

// A part is a token, or an argument that a parameter could stand for.
type part struct {
	text string
	kind kind
	// typ is the type of a literal or a variable. That of another value is in passed.
	typ    string
	passed *code.Passed
	// role is what the callee calls an argument, or "".
	role string
	// isInput says that the test passes it to the user's code or the JDK, and not to an assertion.
	isInput bool
}

type kind uint8

const (
	fixed kind = iota
	literal
	// constant is an enum constant or a static field, or a value of the JDK's such as a date.
	constant
	variable
)

// A statement is one of a method's own, with any nested in it, or a comment.
type statement struct {
	parts []part
	// declares is the name of its variable, if it has one, typ the type, and value the index of the initializer's first part.
	declares, typ string
	value         int
	// arranges says that it comes before the call under test.
	arranges, startsParagraph bool
	// throws says that it may need the throws clause of those statements.
	throws bool
}

func (s statement) String() string { return join(s.parts) }

func join(parts []part) string {
	var text strings.Builder
	for _, p := range parts {
		text.WriteString(p.text)
	}
	return text.String()
}

func (s statement) has(text string) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.text == text })
}

// uses reports whether the statement mentions a variable that it does not declare.
func (s statement) uses(name string) bool {
	return slices.ContainsFunc(s.parts[s.value:], func(p part) bool { return p.kind == variable && p.text == name })
}

var tokenSyntax = regexp.MustCompile(`(?s)\s+|//[^\n]*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|->|::|-?\d[\w.]*(?:-\d+f?)?|[\p{L}_$][\p{L}\p{N}_$]*|.`)

// scan splits text into tokens and the white space between them.
func scan(text string) []string { return tokenSyntax.FindAllString(text, -1) }

func isSpace(token string) bool { return strings.TrimSpace(token) == "" }

func nesting(token string) int {
	switch token {
	case "(", "{", "[":
		return 1
	case ")", "}", "]":
		return -1
	}
	return 0
}

var literalSyntax = regexp.MustCompile(`^(?:(?P<int>-?\d+)|(?P<long>-?\d+L)|(?P<float>-?\d[\d.e-]*f)|(?P<double>-?\d[\d.e-]*)|(?P<boolean>true|false)|(?P<char>'.+')|(?P<String>"(?:[^"\\]|\\.)*"))$`)

// typeOfLiteral returns "" for any other text.
func typeOfLiteral(text string) string {
	if box, _, _ := strings.Cut(text, "."); syntax.NamedNumber(text) != "" {
		return strings.TrimSuffix(strings.ToLower(box), "eger")
	}
	if groups := literalSyntax.FindStringSubmatch(text); groups != nil {
		return literalSyntax.SubexpNames()[1+slices.Index(groups[1:], text)]
	}
	return ""
}

// parse reads the lines of a body, of which so many arrange the test.
func parse(lines []string, arranged int, b *code.Body) (statements []statement) {
	p := parser{body: b, variables: map[string]string{}}
	var tokens []string
	depth, blank := 0, false
	for i, line := range lines {
		if line == "" && len(tokens) == 0 {
			blank = true
			continue
		}
		more := scan(line)
		for _, token := range more {
			depth += nesting(token)
		}
		tokens = append(tokens, more...)
		isWhole := strings.HasSuffix(line, ";") || strings.HasSuffix(line, "}") || len(tokens) == 1 && strings.HasPrefix(line, "//")
		if i < len(lines)-1 && (depth > 0 || !isWhole) {
			tokens = append(tokens, "\n")
			continue
		}
		s := p.statement(tokens)
		s.arranges, s.startsParagraph = i < arranged, blank
		s.throws = slices.ContainsFunc(b.Arranged.Throwers, func(name string) bool { return name == "" || slices.Contains(tokens, name) })
		statements, tokens, blank = append(statements, s), nil, false
	}
	return statements
}

// A parser finds the parts of one body's statements.
type parser struct {
	body *code.Body
	// variables has the type of each that has been declared.
	variables map[string]string
}

func (p parser) statement(tokens []string) (s statement) {
	if i := slices.Index(tokens, "="); i >= 4 && isSpace(tokens[i-3]) && classfile.IsIdentifier(tokens[i-2]) && !slices.Contains(tokens[:i], "(") {
		s.declares, s.typ = tokens[i-2], strings.Join(tokens[:i-3], "")
		p.variables[s.declares] = s.typ
		s.parts, s.value = declaration(s.typ, s.declares), 3
		s.parts[2].text, tokens = " ="+tokens[i+1], tokens[i+2:]
	}
	s.parts = append(s.parts, p.parts(tokens, "")...)
	return s
}

func declaration(typ, name string) []part {
	return []part{{text: typ + " "}, {text: name, kind: variable, typ: typ}, {text: " = "}}
}

// parts reads an expression or more. If they are in an argument, role is its name.
func (p parser) parts(tokens []string, role string) (parts []part) {
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		isMember := i > 0 && (tokens[i-1] == "." || tokens[i-1] == "::") || i+1 < len(tokens) && tokens[i+1] == "("
		if typ, ok := p.variables[token]; ok && !isMember {
			parts = append(parts, part{text: token, kind: variable, typ: typ})
			continue
		}
		parts = append(parts, part{text: token})
		if token != "(" {
			continue
		}
		callee := ""
		for j := i - 1; j >= max(0, i-3) && callee == ""; j-- {
			if classfile.IsIdentifier(tokens[j]) {
				callee = tokens[j]
			}
		}
		for position, start, depth := 0, i+1, 1; depth > 0 && i+1 < len(tokens); {
			i++
			depth += nesting(tokens[i])
			if depth == 0 || depth == 1 && tokens[i] == "," {
				parts = append(append(parts, p.argument(tokens[start:i], callee, position, role)...), part{text: tokens[i]})
				position, start = position+1, i+1
			} else if i+1 == len(tokens) {
				parts = append(parts, part{text: strings.Join(tokens[start:], "")})
			}
		}
	}
	return parts
}

func (p parser) argument(tokens []string, callee string, position int, outer string) (parts []part) {
	for len(tokens) > 0 && isSpace(tokens[0]) {
		parts, tokens = append(parts, part{text: tokens[0]}), tokens[1:]
	}
	text, role := strings.Join(tokens, ""), outer
	passed := p.body.Passed(callee, position, text)
	if verb, rest := syntax.FirstWord(callee); passed != nil && verb == "set" && position == 0 && classfile.IsIdentifier(syntax.LowerCamel(rest)) {
		role = syntax.LowerCamel(rest)
	} else if passed != nil {
		role = cmp.Or(passed.Name, outer)
	}
	inner := p.parts(tokens, role)
	switch typ := typeOfLiteral(text); {
	case typ != "":
		return append(parts, part{text: text, kind: literal, typ: typ, role: role, isInput: passed != nil})
	case len(inner) == 1 && inner[0].kind == variable:
		inner[0].role = role
	case slices.ContainsFunc(inner, func(p part) bool { return p.kind == variable }):
	case passed != nil && passed.IsConstant:
		return append(parts, part{text: text, kind: constant, passed: passed, role: role, isInput: true})
	case p.body.Enum(text) != nil:
		return append(parts, part{text: text, kind: constant, passed: p.body.Enum(text), role: role})
	}
	if len(inner) > 0 && inner[0].text == "new" {
		inner[0].role = role // It may start an array.
	}
	return append(parts, inner...)
}

// typeName spells the type of a part that is not fixed.
func (p part) typeName() string {
	if p.passed != nil {
		return p.passed.Type()
	}
	return p.typ
}

// parameter suggests a name for a parameter that stands for the part.
func (p part) parameter() string {
	name := p.role
	switch typ, _, _ := strings.Cut(p.typeName(), "<"); {
	case name != "":
	case p.kind == variable:
		name = stemOf(p.text)
	case typ == "String":
		name = "text"
	default:
		name = syntax.LowerCamel(typ[strings.LastIndex(typ, ".")+1:])
	}
	if !classfile.IsIdentifier(name) {
		return "value"
	}
	return name
}

// columns groups the places at which some rows of parts differ, or that must be parameters anyway. Places that have the
// same text in each row share a column, unless they must be two arrays.
func columns(rows [][]part, must func(place int) bool) (columns [][]int) {
	for place := range rows[0] {
		if !must(place) && !slices.ContainsFunc(rows, func(row []part) bool { return row[place].text != rows[0][place].text }) {
			continue
		}
		i := slices.IndexFunc(columns, func(column []int) bool {
			return !slices.ContainsFunc(rows, func(row []part) bool { return row[place].text != row[column[0]].text || row[place].isArray() })
		})
		if i < 0 {
			i, columns = len(columns), append(columns, nil)
		}
		columns[i] = append(columns[i], place)
	}
	return columns
}

// mapParts returns a copy of the statements with each part passed through a function.
func mapParts(statements []statement, f func(part) part) []statement {
	statements = slices.Clone(statements)
	for i := range statements {
		s := &statements[i]
		s.parts = slices.Clone(s.parts)
		for j, p := range s.parts {
			s.parts[j] = f(p)
		}
		if s.declares != "" {
			s.declares = s.parts[1].text
		}
	}
	return statements
}
