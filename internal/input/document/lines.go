package document

import (
	"encoding/csv"
	"strings"
)

// Properties are a group of values.
var propertiesFormat = &format{
	names: "properties ini", read: readProperties, write: writeProperties,
	create: func(w *writer) *node { return w.filled(&node{}) },
	child: func(w *writer, _ *node) *node {
		name := w.nameIn("").Text
		return &node{kind: value, name: name, text: w.text(name)}
	},
}

func readProperties(_ *Language, text string) *node {
	root := &node{}
	for line := range strings.Lines(text) {
		name, text, ok := strings.Cut(strings.TrimSpace(line), "=")
		switch {
		case ok && nameSyntax.MatchString(strings.TrimSpace(name)):
			root.children = append(root.children, &node{kind: value, name: strings.TrimSpace(name), text: strings.TrimSpace(text)})
		case name != "" && name[0] != '#':
			return nil
		}
	}
	if len(root.children) == 0 {
		return nil
	}
	return root
}

func writeProperties(_ *Language, root *node) string {
	var out strings.Builder
	for _, n := range root.children {
		out.WriteString(n.name + "=" + strings.ReplaceAll(n.text, "\n", `\n`) + "\n")
	}
	return out.String()
}

// A table is a group of rows, and each row a list. The language's pattern is the delimiter.
var csvFormat = &format{names: "csv", read: readCSV, write: writeCSV, create: createCSV, child: csvChild}

func readCSV(l *Language, text string) *node {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(l.pattern[0]), -1
	rows, err := reader.ReadAll()
	if err != nil || !strings.Contains(text, l.pattern) {
		return nil
	}
	root := &node{}
	for _, fields := range rows {
		root.children = append(root.children, rowOf(fields))
	}
	return root
}

func rowOf(fields []string) *node {
	row := &node{kind: list}
	for _, field := range fields {
		row.children = append(row.children, &node{kind: value, text: field})
	}
	return row
}

func writeCSV(l *Language, root *node) string {
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma = rune(l.pattern[0])
	for _, row := range root.children {
		var fields []string
		for _, field := range row.children {
			fields = append(fields, field.text)
		}
		_ = writer.Write(fields) // Nothing fails in memory.
	}
	writer.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}

// createCSV often starts with a constant of the code that looks like a header.
func createCSV(w *writer) *node {
	root := &node{}
	if header, ok := w.near("", func(word Word) bool { return len(word.Text) > 2 && strings.Contains(word.Text, w.pattern) }); ok && w.chance(80) {
		root.children = []*node{rowOf(strings.Split(header.Text, w.pattern))}
	}
	w.room = pick(w, 1, 1, 3)
	return w.filled(root)
}

// csvChild makes a row as wide as the first.
func csvChild(w *writer, parent *node) *node {
	if parent.kind == list {
		return &node{kind: value, text: w.text("")}
	}
	fields := make([]string, 2+w.rand.IntN(5))
	if len(parent.children) > 0 {
		fields = make([]string, len(parent.children[0].children))
	}
	for i := range fields {
		fields[i] = pick(w, w.text(""), w.number(""))
	}
	return rowOf(fields)
}
