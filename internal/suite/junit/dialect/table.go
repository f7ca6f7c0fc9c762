package dialect

import (
	"regexp"
	"strings"
	"time"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
)

// ParameterizedTest is the annotation that a project must have for its tests to be tables.
const ParameterizedTest = "org/junit/jupiter/params/ParameterizedTest"

// Tables is a [Framework] that can run one test for each row of a table.
type Tables interface {
	// Table is like Test. The rows have Java's literals and enum constants, for parameters of the types. A string is printable
	// ASCII with no quote or backslash, and no space at either end.
	Table(t *code.Types, types []string, rows [][]string, body string, limit time.Duration) (annotations, limited string)
}

func (j junit5) Table(t *code.Types, types []string, rows [][]string, body string, limit time.Duration) (annotations, limited string) {
	const providers = "org/junit/jupiter/params/provider/"
	annotations, limited = j.Test(t, body, limit)
	_, others, _ := strings.Cut(annotations, "\n")
	annotations = "@" + t.Library(ParameterizedTest) + "\n@"
	lines := make([]string, len(rows))
	// The other attributes came with later versions.
	if attribute := map[string]string{"int": "ints", "long": "longs", "double": "doubles", "String": "strings"}[types[0]]; len(types) == 1 && attribute != "" {
		for i, row := range rows {
			lines[i] = row[0]
		}
		return annotations + t.Library(providers+"ValueSource") + "(" + attribute + " = " + list(lines, 72) + ")\n" + others, limited
	}
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, literal := range row {
			cells[j] = cell(literal, types[j])
		}
		lines[i] = `"` + strings.Join(cells, ", ") + `"`
	}
	return annotations + t.Library(providers+"CsvSource") + "(" + list(lines, 40) + ")\n" + others, limited
}

// list puts items between braces, on one line if they take no more than some room.
func list(items []string, room int) string {
	if flat := strings.Join(items, ", "); len(flat) <= room {
		return "{" + flat + "}"
	}
	return "{\n" + syntax.Indent + strings.Join(items, ",\n"+syntax.Indent) + "\n}"
}

// plainCell matches the strings that need no quotes. Without them an empty cell is null, and # may start a comment.
var plainCell = regexp.MustCompile(`^[\w.@/:-]+$`)

func cell(literal, typ string) string {
	text := strings.Trim(literal, `"'`)
	switch typ {
	case "String":
		return either(plainCell.MatchString(text), text, "'"+text+"'")
	case "long", "float":
		return text[:len(text)-1]
	case "double":
		return text
	}
	return text[strings.LastIndex(text, ".")+1:]
}
