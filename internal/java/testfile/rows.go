package testfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// A row is the arguments of one run of a parameterized test.
type row struct {
	// cells are plain text: a string has no quotes, and a number no suffix.
	cells []string
	// tokens are those of the row, and literals those of each cell of a row from a data provider.
	tokens   []token
	literals [][]token
}

// Rows returns the arguments of each run of a parameterized test, as the text that JUnit converts. It returns nil unless
// they are literals in a ValueSource or a CsvSource that has no other attribute, or in the test's own data provider.
func (m *Member) Rows() (rows [][]string) {
	for _, r := range m.rows() {
		rows = append(rows, r.cells)
	}
	return rows
}

func (m *Member) rows() (rows []row) {
	if m.provider != nil {
		return m.providedRows()
	}
	head := m.tokens[:m.name]
	at := slices.IndexFunc(head, func(t token) bool { return t.text == "ValueSource" || t.text == "CsvSource" })
	if at < 0 || at+2 >= len(head) || head[at+1].text != "(" {
		return nil
	}
	attributes := split(head[at+2:max(at+2, closing(head, at+1))], ",")
	if len(attributes) != 1 {
		return nil
	}
	for _, element := range split(inner(valueOf(attributes[0])), ",") {
		cell, ok := plainText(oneLine(joinStrings(element)))
		cells := []string{cell}
		if head[at].text == "CsvSource" {
			cells = splitRow(cell)
		}
		if !ok || len(cells) != len(m.parameters()) {
			return nil
		}
		rows = append(rows, row{cells: cells, tokens: element})
	}
	return rows
}

// parameters returns the tokens of each, of which the last is its name.
func (m *Member) parameters() [][]token {
	open := m.name + 1
	if open >= m.body {
		return nil
	}
	return slices.DeleteFunc(split(m.tokens[open+1:max(open+1, closing(m.tokens, open))], ","), func(p []token) bool { return len(p) < 2 })
}

// plainText returns what a literal stands for.
func plainText(literal string) (text string, ok bool) {
	if parts := numberLiteral.FindStringSubmatch(literal); parts != nil {
		return strings.ReplaceAll(parts[1], "_", ""), true
	}
	if number := syntax.NamedNumber(literal); number != "" {
		return number, true
	}
	if literal == "true" || literal == "false" {
		return literal, true
	}
	text, err := strconv.Unquote(surrogatePair.ReplaceAllStringFunc(literal, func(pair string) (char string) {
		_ = json.Unmarshal([]byte(`"`+pair+`"`), &char) // JSON has Java's pairs, which Go refuses.
		return char
	}))
	return text, err == nil
}

var (
	surrogatePair = regexp.MustCompile(`\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}`)
	numberLiteral = regexp.MustCompile(`^(-?[0-9][0-9_.eE-]*)[Lf]?$`)
	// firstCell has a group for a cell in quotes and one for a cell without. An empty cell without them would be null.
	firstCell = regexp.MustCompile(`^\s*(?:'([^']*)'|([^',\s][^',]*?))\s*(?:,|$)`)
	bareCell  = regexp.MustCompile(`^[\w.@/:-]+$`)
	// writableCell is what needs no escape, in Java or in a row.
	writableCell = regexp.MustCompile(`^[ !#-&(-\[\]-~]*$`)
)

func splitRow(line string) (cells []string) {
	for line != "" {
		parts := firstCell.FindStringSubmatch(line)
		if parts == nil {
			return nil
		}
		cells, line = append(cells, parts[1]+parts[2]), line[len(parts[0]):]
	}
	return cells
}

// AssertionInRow is [Member.AssertionAt] for one run of a parameterized test, with its arguments in place of the parameters.
func (m *Member) AssertionInRow(line, n int) Assertion {
	a, rows := m.AssertionAt(line), m.rows()
	if n >= len(rows) {
		return a
	}
	arguments := map[string]string{}
	for i, p := range m.parameters() {
		name, cell := p[len(p)-1].text, rows[n].cells[i]
		if p[len(p)-2].text == "String" {
			cell = strconv.Quote(cell)
		}
		arguments[name] = cell
	}
	for _, part := range []*Assertion{&a, a.Message} {
		if part == nil {
			continue
		}
		part.Call, part.Expected = substitute(part.Call, arguments), substitute(part.Expected, arguments)
	}
	return a
}

func count(tokens []token, text string) int {
	return len(slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.text != text }))
}

// substitute replaces the variables in an expression.
func substitute(expression string, values map[string]string) string {
	var text strings.Builder
	done := 0
	for _, t := range scan(expression) {
		if value, ok := values[t.text]; ok && !strings.HasSuffix(expression[:t.start], ".") {
			text.WriteString(expression[done:t.start] + value)
			done = t.end()
		}
	}
	return text.String() + expression[done:]
}

// Parameters returns the names of the test's.
func (m *Member) Parameters() (names []string) {
	for _, p := range m.parameters() {
		names = append(names, p[len(p)-1].text)
	}
	return names
}

// IsOnlyUseOfParameter reports whether some code is just a parameter of a test with rows, and one that is used nowhere else.
func (m *Member) IsOnlyUseOfParameter(code string) bool {
	return slices.Contains(m.Parameters(), code) && count(m.tokens[m.body:], code) == 1 && len(m.rows()) > 0
}

// WithCell returns the file in which a row gives a parameter the value of a literal or an enum constant, or nil if its cell cannot hold that.
func (f *File) WithCell(test *Member, n int, parameter, literal string) *File {
	r, column := test.rows()[n], slices.Index(test.Parameters(), parameter)
	text, ok := plainText(literal)
	if dot := strings.LastIndexByte(literal, '.'); !ok && dot > 0 && strings.HasSuffix(literal[:dot], typeOf(test.parameters()[column])) {
		text, ok = literal[dot+1:], true
	}
	switch {
	case !ok || slices.Contains(test.annotations, "ValueSource"):
		return nil
	case r.literals != nil:
		return f.Rewritten("", Change{Code{r.literals[column]}, literal})
	}
	r.cells[column] = text
	for i, c := range r.cells {
		if !writableCell.MatchString(c) {
			return nil
		}
		if !bareCell.MatchString(c) {
			r.cells[i] = "'" + c + "'"
		}
	}
	return f.Rewritten("", Change{Code{r.tokens}, `"` + strings.Join(r.cells, ", ") + `"`})
}

func typeOf(parameter []token) string { return oneLine(parameter[:len(parameter)-1]) }

// literalOf spells a cell as a literal of a type.
func literalOf(cell, typ string) string {
	if name := syntax.NameOfNumber(cell, typ); name != "" {
		return name
	}
	switch typ {
	case "String":
		return syntax.StringLiteral(testcase.Text(cell).Text)
	case "char":
		return "'" + strings.Join(syntax.Escape(testcase.Text(cell).Text, '\''), "") + "'"
	case "int", "boolean":
		return cell
	case "long":
		return cell + "L"
	case "float":
		return cell + "f"
	case "double":
		return cell + map[bool]string{false: ".0"}[strings.ContainsAny(cell, ".eE")]
	case "byte", "short":
		return "(" + typ + ") " + cell
	}
	return typ + "." + cell
}

// Detached returns the file in which a row has left its test, and follows it as one of its own, which it returns too.
func (f *File) Detached(test *Member, n int, name string) (*File, *Member) {
	rows, arguments := test.rows(), map[string]string{}
	for i, p := range test.parameters() {
		arguments[p[len(p)-1].text] = literalOf(rows[n].cells[i], typeOf(p))
	}
	name = f.names().ClaimTest(name)
	head, imports := "void ", "import org.junit.jupiter.api.Test;"
	if test.isTestNG {
		head, imports = "public void ", ""
	}
	indent := f.indentOf(test)
	rest := f.Text[test.tokens[closing(test.tokens, test.name+1)].end():test.end()]
	edits, _ := f.addImports(Parse(imports)) // If the name is taken, the test will not compile, and is given up.
	edits = append(edits, edit{test.end(), test.end(), "\n\n" + indent + "@Test\n" + indent + head + syntax.ASCII(name) + "()" + syntax.ASCII(substitute(rest, arguments))})
	// The row goes with the comma on one side of it.
	if n+1 < len(rows) {
		edits = append(edits, edit{rows[n].tokens[0].start, rows[n+1].tokens[0].start, ""})
	} else if n > 0 {
		edits = append(edits, edit{Code{rows[n-1].tokens}.end(), Code{rows[n].tokens}.end(), ""})
	}
	next := f.apply(edits)
	if len(rows) == 1 {
		next = next.Without(next.Find(test.ID()))
	}
	return next, next.Find(test.Owner + "#" + name)
}
