package document

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

var jsonFormat = &format{names: "json", read: readJSON, write: writeJSON, create: createJSON, child: jsonChild, nests: true}

// readJSON takes only an object or an array. Any number or quoted word is JSON too, but has no structure to go by.
func readJSON(_ *Language, text string) *node {
	if !json.Valid([]byte(text)) {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if root := readJSONValue(decoder); !root.isLeaf() {
		return root
	}
	return nil
}

// readJSONValue reads from a text that is known to be valid.
func readJSONValue(decoder *json.Decoder) *node {
	token, _ := decoder.Token()
	switch token := token.(type) {
	case nil:
		return &node{kind: literal, text: "null"}
	case string:
		return &node{kind: value, text: token}
	case json.Delim:
		n := &node{kind: map[json.Delim]kind{'{': group, '[': list}[token]}
		for decoder.More() {
			name := ""
			if n.kind == group {
				name = readJSONValue(decoder).text
			}
			child := readJSONValue(decoder)
			child.name, n.children = name, append(n.children, child)
		}
		_, _ = decoder.Token()
		return n
	}
	return &node{kind: literal, text: fmt.Sprint(token)}
}

func writeJSON(_ *Language, root *node) string {
	var out strings.Builder
	writeJSONValue(&out, root)
	return out.String()
}

func writeJSONValue(out *strings.Builder, n *node) {
	if n.kind == literal {
		out.WriteString(n.text)
		return
	}
	if n.kind == value {
		out.WriteString(quoteJSON(n.text))
		return
	}
	brackets := map[kind]string{group: "{}", list: "[]"}[n.kind]
	out.WriteByte(brackets[0])
	for i, child := range n.children {
		if i > 0 {
			out.WriteByte(',')
		}
		if n.kind == group {
			out.WriteString(quoteJSON(cmp.Or(child.name, "item")) + ":")
		}
		writeJSONValue(out, child)
	}
	out.WriteByte(brackets[1])
}

func quoteJSON(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always has an encoding.
	return strings.TrimSuffix(out.String(), "\n")
}

func createJSON(w *writer) *node { return w.filled(&node{kind: pick(w, group, group, group, list)}) }

// jsonChild gives an element of an array the name of the array. It is not written, but says which words suit the element.
func jsonChild(w *writer, parent *node) *node {
	name := parent.name
	if parent.kind == group {
		name = w.nameIn(name).Text
	}
	switch n := w.rand.IntN(100); {
	case n < 25, parent.kind == list && n < 45:
		return w.filled(&node{kind: group, name: name})
	case n < 40:
		return w.filled(&node{kind: list, name: name})
	case n < 70:
		return &node{kind: value, name: name, text: w.text(name)}
	case n < 86:
		return &node{kind: literal, name: name, text: w.number(name)}
	}
	return &node{kind: literal, name: name, text: pick(w, "true", "true", "false", "null")}
}
