package document

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// An element is a group. An attribute is a value with a name, and character data one without. A comment and the like is
// a literal, and the text of the root is the declaration. A DTD is never read or written.
var xmlFormat = &format{names: "xml", read: readXML, write: writeXML, create: createXML, child: xmlChild, nests: true}

func readXML(_ *Language, text string) *node {
	decoder, open, declaration := xml.NewDecoder(strings.NewReader(text)), []*node{{}}, ""
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	qualified := func(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }
	for {
		start, parent := decoder.InputOffset(), open[len(open)-1]
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(open) == 1 && len(parent.children) == 1 && !parent.children[0].isLeaf() {
			parent.children[0].text = declaration
			return parent.children[0]
		} else if err != nil {
			return nil
		}
		source := text[start:decoder.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			element := &node{name: qualified(token.Name)}
			for _, a := range token.Attr {
				element.children = append(element.children, &node{kind: value, name: qualified(a.Name), text: a.Value})
			}
			parent.children, open = append(parent.children, element), append(open, element)
		case xml.EndElement:
			if qualified(token.Name) != parent.name {
				return nil
			}
			open = open[:len(open)-1]
		case xml.Directive:
		default:
			if data, ok := token.(xml.CharData); ok && !strings.HasPrefix(source, "<") {
				if strings.TrimSpace(source) != "" || strings.Trim(source, " ") == "" && len(open) > 1 {
					parent.children = append(parent.children, &node{kind: value, text: string(data)})
				}
			} else if len(open) > 1 {
				parent.children = append(parent.children, &node{kind: literal, text: source})
			} else if strings.HasPrefix(source, "<?xml ") {
				declaration = xmlDeclaration
			}
		}
	}
}

const xmlDeclaration = `<?xml version="1.0"?>`

var xmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func writeXML(_ *Language, root *node) string {
	var out strings.Builder
	out.WriteString(root.text)
	writeElement(&out, root)
	return out.String()
}

func writeElement(out *strings.Builder, n *node) {
	var content []*node
	var attributes []string
	name := n.name
	if name == "" { // Character data has been nested.
		name = "item"
	}
	out.WriteString("<" + name)
	for _, child := range n.children {
		if !child.isLeaf() || child.name == "" {
			content = append(content, child)
		} else if !slices.Contains(attributes, child.name) {
			attributes = append(attributes, child.name)
			out.WriteString(" " + child.name + `="` + xmlEscapes.Replace(child.text) + `"`)
		}
	}
	if len(content) == 0 {
		out.WriteString("/>")
		return
	}
	out.WriteString(">")
	for _, child := range content {
		switch {
		case !child.isLeaf():
			writeElement(out, child)
		case child.kind == literal:
			out.WriteString(child.text)
		default:
			out.WriteString(xmlEscapes.Replace(child.text))
		}
	}
	out.WriteString("</" + name + ">")
}

var namespaceSyntax = regexp.MustCompile(`^(https?://|urn:)\S+$`)

func createXML(w *writer) *node {
	root := &node{name: "root"}
	if first := slices.IndexFunc(w.words, Word.isName); first >= 0 && w.chance(60) {
		root.name = pick(w, w.words[first], w.nameIn("")).Text
	}
	if namespace, ok := w.near("", func(word Word) bool { return namespaceSyntax.MatchString(word.Text) }); ok && w.chance(50) {
		root.children = []*node{{kind: value, name: "xmlns", text: namespace.Text}}
	}
	if w.chance(10) {
		root.text = xmlDeclaration
	}
	return w.filled(root)
}

func xmlChild(w *writer, parent *node) *node {
	switch word := w.nameIn(parent.name); {
	case w.chance(4):
		return &node{kind: literal, text: pick(w, "<!-- note -->", "<![CDATA[a<b]]>", "<?note a?>", "&#65;")}
	case w.chance(20):
		return &node{kind: value, text: w.text(parent.name)}
	case word.Role == Attribute && w.chance(95), w.chance(5):
		return &node{kind: value, name: word.Text, text: w.text(word.Text)}
	case w.chance(30):
		return &node{name: word.Text, children: []*node{{kind: value, text: w.text(word.Text)}}}
	default:
		return w.filled(&node{name: word.Text})
	}
}

var externalSyntax = regexp.MustCompile(`(?s)<!(DOCTYPE|ENTITY).*(SYSTEM|PUBLIC)`)

// NamesExternalEntity reports whether a text, if it were parsed as XML, could make the parser fetch a DTD or an entity.
func NamesExternalEntity(text string) bool { return externalSyntax.MatchString(text) }
