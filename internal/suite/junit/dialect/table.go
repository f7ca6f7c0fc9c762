package dialect

import (
	"regexp"
	"strings"
	"time"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
)

const parameterizedTest = "org/junit/jupiter/params/ParameterizedTest"

// Tables is a [Framework] that can run one test for each row of a table.
type Tables interface {
	// HasTables reports whether the classpath has what a table needs.
	HasTables(classes *javatype.Hierarchy) bool
	// Table is like Test, for the test of that name. The rows have Java's literals and enum constants, for parameters of the types.
	// A string has no quote, backslash or control character, and no space at either end.
	Table(t *code.Types, name string, types []string, rows [][]string, body string, limit time.Duration) (annotations, limited string)
}

// HasTables reports whether the tests can be tables.
func (d Dialect) HasTables(classes *javatype.Hierarchy) bool {
	tables, ok := d.Framework.(Tables)
	return ok && tables.HasTables(classes)
}

func (testNG) HasTables(*javatype.Hierarchy) bool { return true }

// Table starts with the test's data provider.
func (testNG) Table(t *code.Types, name string, _ []string, rows [][]string, body string, limit time.Duration) (annotations, limited string) {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = "{" + strings.Join(row, ", ") + "}"
	}
	provider, array := name+"Cases", t.Library(javatype.Object)+"[][] "
	annotations = "@" + t.Library(testNGAnnotations+"DataProvider") + "\n" + syntax.Block("public "+array+provider+"()", "return new "+array+list(lines, 40)+";\n")
	annotations += "\n@" + t.Library(TestNGClass) + `(dataProvider = "` + provider + `"`
	if limit > 0 {
		annotations += ", timeOut = " + milliseconds(limit)
	}
	return annotations + ")\n", body
}

func (junit5) HasTables(classes *javatype.Hierarchy) bool {
	return classes.Class(parameterizedTest) != nil
}

func (j junit5) Table(t *code.Types, _ string, types []string, rows [][]string, body string, limit time.Duration) (annotations, limited string) {
	const providers = "org/junit/jupiter/params/provider/"
	annotations, limited = j.Test(t, body, Marking{Limit: limit})
	_, others, _ := strings.Cut(annotations, "\n")
	annotations = "@" + t.Library(parameterizedTest) + "\n@"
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
	if number := syntax.NamedNumber(literal); number != "" {
		return number
	}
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
