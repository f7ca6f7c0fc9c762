package searchconfig

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"clew/internal/platform/usertext"

	"golang.org/x/text/encoding"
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

func parseJSON(file string, saved []byte) (*value, error) {
	text := []byte(usertext.DecodeAs(saved, encoding.Nop))
	p := &parser{Decoder: json.NewDecoder(bytes.NewReader(text)), file: file, text: text, line: 1, column: 1}
	p.UseNumber()
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 || r == 0 {
			return nil, errorAt(p.where(i), "this is not UTF-8 text\n  save the file as UTF-8")
		}
		i += size
	}
	// Tokens have places, but only Decode checks the syntax fully and says where it fails.
	checker := json.NewDecoder(bytes.NewReader(text))
	err := checker.Decode(new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at := max(int(syntax.Offset)-1, 0)
		return nil, p.unexpected(at, remedyAt(text, at))
	}
	if err != nil {
		return nil, errorAt(p.where(len(text)), "the file ends too soon\n  %s", example)
	}
	if rest := bytes.TrimLeft(text[checker.InputOffset():], whiteSpace); len(rest) > 0 {
		return nil, p.unexpected(len(text)-len(rest), "the file must hold one object and nothing after it")
	}
	return p.value()
}

const whiteSpace = " \t\r\n"

func (p *parser) unexpected(offset int, remedy string) error {
	r, _ := utf8.DecodeRune(p.text[offset:])
	if r == '/' || r == '#' {
		remedy = "JSON has no comments"
	}
	return errorAt(p.where(offset), "not valid JSON: unexpected %q\n  %s", r, remedy)
}

// remedyAt names the likeliest slip behind a syntax error, by the text around it.
func remedyAt(text []byte, offset int) string {
	r, _ := utf8.DecodeRune(text[offset:])
	last, _ := utf8.DecodeLastRune(bytes.TrimSpace(text[:offset]))
	switch {
	case (r == '}' || r == ']') && last == ',':
		return "remove the comma before it"
	case strings.ContainsRune("'“”‘’", r), unicode.IsLetter(r) && strings.ContainsRune("{[,:", last):
		return `put keys and strings in plain double quotes: "name"`
	}
	return "look for a missing comma, colon, quote or bracket before it"
}

func (p *parser) token() (token json.Token, where string, err error) {
	rest := bytes.TrimLeft(p.text[p.InputOffset():], whiteSpace+",:")
	where = p.where(len(p.text) - len(rest))
	token, err = p.Token()
	if err != nil {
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
		f.value, err = p.value()
		if err != nil {
			return nil, err
		}
		fields, seen[f.key] = append(fields, f), true
	}
	return fields, nil
}
