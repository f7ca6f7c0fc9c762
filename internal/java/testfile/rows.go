package testfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A row is the arguments of one run of a parameterized test.
type row struct {
	// cells are plain text: a string has no quotes, and a number no suffix.
	cells []string
	// tokens are those of a row in an annotation, and literals those of each cell of a row from a data provider.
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
	if literal == "true" || literal == "false" {
		return literal, true
	}
	text, err := strconv.Unquote(literal)
	return text, err == nil
}

var (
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
	arguments, columns := map[string]string{}, map[string]int{}
	for i, p := range m.parameters() {
		name, cell := p[len(p)-1].text, rows[n].cells[i]
		if p[len(p)-2].text == "String" {
			cell = strconv.Quote(cell)
		}
		arguments[name], columns[name] = cell, i
	}
	for _, part := range []*Assertion{&a, a.Message} {
		if part == nil {
			continue
		}
		if column, isCell := columns[part.Expected]; isCell && count(m.tokens[m.body:], part.Expected) == 1 {
			part.cell = &cell{n, column}
		}
		part.Call, part.Expected = substitute(part.Call, arguments), substitute(part.Expected, arguments)
	}
	return a
}

// A cell is the place of one argument among the rows.
type cell struct{ row, column int }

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

// withCell returns the file with other text in a cell of a test's rows, or nil if the cell cannot hold that.
func (f *File) withCell(test *Member, at cell, text string) *File {
	rows := test.rows()
	if at.row >= len(rows) || slices.Contains(test.annotations, "ValueSource") || text == "null" || text == rows[at.row].cells[at.column] {
		return nil
	}
	r := rows[at.row]
	if r.literals != nil {
		old := r.literals[at.column]
		literal := literalLike(oneLine(old), text)
		if valueOfLiteral(literal).IsZero() {
			return nil
		}
		return f.apply([]edit{{old[0].start, old[len(old)-1].end(), literal}})
	}
	r.cells[at.column] = text
	for i, c := range r.cells {
		if !writableCell.MatchString(c) {
			return nil
		}
		if !bareCell.MatchString(c) {
			r.cells[i] = "'" + c + "'"
		}
	}
	return f.apply([]edit{{r.tokens[0].start, r.tokens[len(r.tokens)-1].end(), `"` + strings.Join(r.cells, ", ") + `"`}})
}
