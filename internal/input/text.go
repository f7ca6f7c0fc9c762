package input

import (
	"unicode/utf16"

	"clew/internal/input/document"
)

// GrammarOf returns that of the nearest step above a text that has one, with the name of the parameter that the text is in.
// It may be deep in the argument, as behind a Reader. The grammar is nil if there is none, or if the part is no text.
func GrammarOf(parts []Part, text Part) (_ *document.Grammar, parameter string) {
	for p := text; text.HoldsText() && p.Parent >= 0; p = parts[p.Parent] {
		if step := parts[p.Parent].Step; step != nil && step.Grammar != nil {
			return step.Grammar, step.ParamName(p.Argument)
		}
	}
	return nil, ""
}

// HoldsText reports whether a value is a string, or an array of characters or bytes, that may have any contents.
func (n *Node) HoldsText() bool {
	t := n.Type
	return t != nil && !n.Null && !n.IsAlias() && !t.Shape.IsScalar() && (t.Primitive == 'C' || t.Primitive == 'B') && !t.IsConfined()
}

// AsText returns what a node that [Node.HoldsText] holds. Bytes are in UTF-8.
func (n *Node) AsText() string {
	if n.Type.Primitive == 'C' {
		return string(utf16.Decode(n.Text()))
	}
	bytes := make([]byte, len(n.Values))
	for i, b := range n.Values {
		bytes[i] = byte(b)
	}
	return string(bytes)
}

// WithText is the inverse of [Node.AsText]. The new node has the language of the old.
func (n *Node) WithText(text string) *Node {
	out := &Node{Type: n.Type, Language: n.Language}
	if n.Type.Primitive == 'C' {
		out.Values = Chars(utf16.Encode([]rune(text)))
		return out
	}
	for _, b := range []byte(text) {
		out.Values = append(out.Values, uint64(int8(b)))
	}
	return out
}
