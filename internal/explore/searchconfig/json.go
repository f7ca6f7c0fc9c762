package searchconfig

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A value is a JSON value that knows where it stands.
type value struct {
	// where is FILE:LINE:COLUMN, or the flag that the value came from.
	where string
	// data is nil, a bool, a json.Number, a string, a []*value or a []field.
	data any
}

type field struct {
	key, keyWhere string
	*value
}

func errorAt(where, format string, args ...any) error {
	return fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...))
}

// String describes a value for a message.
func (v *value) String() string {
	switch data := v.data.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("the string %q", data)
	case []*value:
		if len(data) == 0 {
			return "an empty list"
		}
		return "a list"
	case []field:
		return "an object"
	}
	return fmt.Sprint(v.data)
}

// plain returns a value as encoding/json would write it back.
func (v *value) plain() any {
	switch data := v.data.(type) {
	case []*value:
		list := make([]any, len(data))
		for i, element := range data {
			list[i] = element.plain()
		}
		return list
	case []field:
		object := map[string]any{}
		for _, f := range data {
			object[f.key] = f.plain()
		}
		return object
	}
	return v.data
}

// toUTF8 removes a byte order mark. Windows PowerShell writes UTF-16.
func toUTF8(text []byte) []byte {
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if rest, ok := bytes.CutPrefix(text, []byte(mark)); ok && len(rest)%2 == 0 {
			units := make([]uint16, len(rest)/2)
			for i := range units {
				units[i] = order.Uint16(rest[2*i:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(text, []byte("\ufeff"))
}

type parser struct {
	*json.Decoder
	file string
	text []byte
	// The offset, line and column of the last place asked for. Places are asked for in order.
	offset, line, column int
}

func (p *parser) where(offset int) string {
	for p.offset < offset {
		r, size := utf8.DecodeRune(p.text[p.offset:])
		p.offset, p.column = p.offset+size, p.column+1
		if r == '\n' || r == '\r' && !bytes.HasPrefix(p.text[p.offset:], []byte("\n")) {
			p.line, p.column = p.line+1, 1
		}
	}
	return fmt.Sprintf("%s:%d:%d", p.file, p.line, p.column)
}

func parseJSON(file string, text []byte) (*value, error) {
	text = toUTF8(text)
	p := &parser{Decoder: json.NewDecoder(bytes.NewReader(text)), file: file, text: text, line: 1, column: 1}
	p.UseNumber()
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 || r == 0 {
			return nil, errorAt(p.where(i), "this is not UTF-8 text\n  save the file as UTF-8")
		}
		i += size
	}
	// The decoder's tokens have places, but only Unmarshal checks the syntax fully and says where it fails.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, p.explain(syntax)
	}
	return p.value()
}

func (p *parser) explain(syntax *json.SyntaxError) error {
	if strings.HasPrefix(syntax.Error(), "unexpected end") {
		return errorAt(p.where(len(p.text)), "the file ends too soon\n  %s", example)
	}
	at := min(max(int(syntax.Offset)-1, 0), len(p.text)-1)
	r, _ := utf8.DecodeRune(p.text[at:])
	cause, remedy := fmt.Sprintf("unexpected %q", r), "look for a missing comma, colon, quote or bracket before it"
	if !utf8.RuneStart(p.text[at]) || syntax.Error() == "exceeded max depth" {
		cause = syntax.Error()
	}
	switch before := bytes.TrimSpace(p.text[:at]); {
	case r == '/' || r == '#':
		remedy = "JSON has no comments"
	case (r == '}' || r == ']') && bytes.HasSuffix(before, []byte(",")):
		remedy = "remove the comma before it"
	case strings.ContainsRune("'“”‘’", r) || strings.Contains(syntax.Error(), "object key string"):
		remedy = `put keys and strings in plain double quotes: "name"`
	case strings.Contains(syntax.Error(), "top-level"):
		remedy = "the file must hold one object and nothing after it"
	}
	return errorAt(p.where(at), "not valid JSON: %s\n  %s", cause, remedy)
}

func (p *parser) token() (token json.Token, where string, err error) {
	rest := bytes.TrimLeft(p.text[p.InputOffset():], " \t\r\n,:")
	where = p.where(len(p.text) - len(rest))
	if token, err = p.Token(); err != nil {
		err = errorAt(where, "not valid JSON: %v", err)
	}
	return token, where, err
}

func (p *parser) value() (*value, error) {
	token, where, err := p.token()
	if err != nil {
		return nil, err
	}
	v := &value{where, token}
	switch token {
	case json.Delim('['):
		v.data, err = p.list()
	case json.Delim('{'):
		v.data, err = p.object()
	default:
		return v, nil
	}
	if err == nil {
		_, _, err = p.token()
	}
	return v, err
}

func (p *parser) list() (list []*value, err error) {
	for p.More() {
		element, err := p.value()
		if err != nil {
			return nil, err
		}
		list = append(list, element)
	}
	return list, nil
}

func (p *parser) object() (fields []field, err error) {
	seen := map[string]bool{}
	for p.More() {
		token, where, err := p.token()
		if err != nil {
			return nil, err
		}
		f := field{key: token.(string), keyWhere: where}
		if seen[f.key] {
			return nil, errorAt(where, "the key %q is given twice\n  remove one of them", f.key)
		}
		if f.value, err = p.value(); err != nil {
			return nil, err
		}
		fields, seen[f.key] = append(fields, f), true
	}
	return fields, nil
}
