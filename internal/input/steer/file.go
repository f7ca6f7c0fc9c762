package steer

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"clew/internal/platform/spelling"
	"clew/internal/platform/usertext"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding"
)

const (
	// FileName is what a project's file is called.
	FileName = "clew.toml"
	// FormatVersion is the newest that [Read] knows.
	FormatVersion = 1
	maxMebibytes  = 1
)

var keys = []string{"version", "setup", "mock", "never-call", "jvm-args", "formatter", "header", "values", "factories", "accepted"}

// Read reads a file.
func Read(file string) (Config, error) {
	data, err := usertext.ReadFile(file, maxMebibytes)
	if err != nil {
		return Config{}, fmt.Errorf("cannot read %s: %w\n  name a TOML file with --config", file, err)
	}
	return Parse(file, data)
}

// Parse is Read for a file's contents.
func Parse(file string, data []byte) (Config, error) {
	text := usertext.DecodeAs(data, encoding.Nop)
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		return Config{}, fmt.Errorf("%s is not UTF-8 text\n  save it as UTF-8", file)
	}
	// The library's decoder takes time in the square of the number of keys. So its parser reads the file, and the decoder only single values.
	r := reader{file: file, text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), line: 1, defined: map[string]bool{}}
	r.parser.Reset([]byte(r.text))
	var table []string
	for r.err == nil && r.parser.NextExpression() {
		switch n := r.parser.Expression(); n.Kind {
		case unstable.KeyValue:
			r.pair(table, n)
		case unstable.Table:
			table = r.key(nil, n)
			if !r.isTable(table[0]) {
				r.fail("%s is not a table\n  write %[1]s = ... at the top of the file", table[0])
			}
		default:
			r.fail("[[%s]] is an array of tables, which this file has no use for\n  use single brackets", strings.Join(r.key(nil, n), "."))
		}
	}
	if err := r.parser.Error(); err != nil {
		r.failSyntax(err)
	}
	if r.err == nil && !r.defined["version"] && len(r.defined) > 0 {
		return Config{}, fmt.Errorf("%s:1: the format version is missing\n  start the file with: version = %d", file, FormatVersion)
	}
	return r.config, r.err
}

// A reader collects the entries of a file, and its first error.
type reader struct {
	file, text string
	parser     unstable.Parser
	config     Config
	// defined has the keys so far, with NUL between their parts.
	defined map[string]bool
	// offset and line are those of the last key that was read.
	offset, line int
	err          error
}

func (r *reader) origin() string { return fmt.Sprintf("%s:%d", r.file, r.line) }

// advance moves on to a later place in the file.
func (r *reader) advance(offset int) {
	offset = min(max(offset, r.offset), len(r.text))
	r.offset, r.line = offset, r.line+strings.Count(r.text[r.offset:offset], "\n")
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", r.origin(), fmt.Sprintf(format, args...))
	}
}

const syntaxRemedy = `check the TOML; text needs quotes, as in mock = ["com.example.Gateway"]`

// failSyntax reports an error of the parser, or the character that is likely to have caused it.
func (r *reader) failSyntax(err error) {
	if at, ok := errors.AsType[*unstable.ParserError](err); ok {
		r.advance(int(r.parser.Range(at.Highlight).Offset))
	}
	start := strings.LastIndexByte(r.text[:r.offset], '\n') + 1
	line, _, _ := strings.Cut(r.text[start:], "\n")
	here, _ := utf8.DecodeRuneInString(r.text[r.offset:])
	cause := lookAlikeIn(string(here))
	// A string that a curly quote was meant to close runs on, so the parser stops later.
	if quote := strings.IndexAny(line, "”“’"); cause == "" && quote >= 0 && (strings.Count(line, `"`)%2 == 1 || strings.Count(line, "'")%2 == 1) {
		cause = lookAlikeIn(line[quote:])
	}
	if cause != "" {
		r.fail("the line has %s", cause)
	} else if strings.HasPrefix(strings.TrimSpace(line), "```") {
		r.fail("the line is a Markdown code fence\n  delete it, and its partner")
	}
	r.fail("%v\n  %s", err, syntaxRemedy)
}

// The limits of a key are far more than the name of any method needs.
const maxKeyParts, maxKeyBytes = 64, 2000

// key returns the parts of a node's dotted key, after a prefix. It moves on to the key's line, and checks that the key is known and new.
func (r *reader) key(prefix []string, n *unstable.Node) []string {
	path := slices.Clone(prefix)
	for parts := n.Key(); len(path) <= maxKeyParts && parts.Next(); {
		path = append(path, string(parts.Node().Data))
		r.advance(int(parts.Node().Raw.Offset))
	}
	r.checkKey(path[0])
	id := strings.Join(path, "\x00")
	if len(path) > maxKeyParts || len(id) > maxKeyBytes {
		r.fail("the key is too long: the limits are %d parts and %d bytes\n  name one type or one parameter", maxKeyParts, maxKeyBytes)
	} else if r.defined[id] {
		r.fail("%s is already defined\n  give it once, with all its values", strings.Join(path, "."))
	}
	r.defined[id] = true
	return path
}

// checkKey fails unless the file may have a key at its top.
func (r *reader) checkKey(key string) {
	if slices.Contains(keys, key) {
		return
	}
	remedy := spelling.DidYouMean(spelling.Nearest(key, keys))
	if cause := lookAlikeIn(key); cause != "" {
		remedy = ", which has " + cause
	} else if remedy == "" {
		remedy = "\n  the keys are " + strings.Join(keys, ", ")
	}
	r.fail("unknown key %.100q%s", key, remedy)
}

func (r *reader) isTable(name string) bool { return r.tableOf(name) != nil || name == "accepted" }

// tableOf returns the entries of the table with a name, or nil if that key has none.
func (r *reader) tableOf(name string) *[]Entry {
	return map[string]*[]Entry{"values": &r.config.Values, "factories": &r.config.Factories}[name]
}

// pair reads one key = value of a table. A name with dots and no quotes is a chain of tables to TOML.
func (r *reader) pair(table []string, n *unstable.Node) {
	path := r.key(table, n)
	if r.err != nil {
		return
	}
	entries := r.tableOf(path[0])
	if n.Value().Kind == unstable.InlineTable && r.isTable(path[0]) {
		for pairs := n.Value().Children(); r.err == nil && pairs.Next(); {
			r.pair(path, pairs.Node())
		}
		return
	}
	var value any // A dotted key makes a table, which nil stands for.
	if r.isTable(path[0]) || len(path) == 1 {
		value = r.decode(n.Value())
	}
	lists := map[string]*[]Entry{"setup": &r.config.SetUp, "mock": &r.config.Mock, "never-call": &r.config.NeverCall, "jvm-args": &r.config.JVMArgs}
	switch {
	case entries != nil:
		r.add(entries, path, value)
	case path[0] == "accepted":
		r.readAccepted(path[1:], value)
	case path[0] == "version":
		r.checkVersion(value, n.Value())
	case path[0] == "formatter":
		r.readFormatter(value)
	case path[0] == "header":
		r.readHeader(value)
	default:
		r.add(lists[path[0]], path[:1], value)
	}
}

// decode returns a node's value, or nil for a table.
func (r *reader) decode(n *unstable.Node) any {
	switch n.Kind {
	case unstable.String:
		return string(n.Data)
	case unstable.InlineTable:
		return nil
	case unstable.Array:
		items := []any{}
		for children := n.Children(); r.err == nil && children.Next(); {
			items = append(items, r.decode(children.Node()))
		}
		return items
	default:
		var decoded struct{ Value any }
		if err := toml.Unmarshal(append([]byte("Value = "), n.Data...), &decoded); err != nil {
			r.fail("%s\n  %s", strings.TrimPrefix(err.Error(), "toml: "), syntaxRemedy)
		}
		return decoded.Value
	}
}

func (r *reader) checkVersion(value any, n *unstable.Node) {
	switch version, isNumber := value.(int64); {
	case n.Kind == unstable.String:
		r.fail("version must be a whole number, and the quotes make %.20q a string\n  write version = %d", n.Data, FormatVersion)
	case n.Kind == unstable.Float:
		r.fail("version must be a whole number, and %.20s is a decimal one\n  write version = %d, without a point", n.Data, FormatVersion)
	case !isNumber || version < 1:
		r.fail("version must be a whole number, from 1 up\n  write version = %d", FormatVersion)
	case version > FormatVersion:
		r.fail("the file has format %d, and this Clew reads up to %d\n  use a newer Clew", version, FormatVersion)
	}
}

// add takes one value, or a list of them.
func (r *reader) add(entries *[]Entry, path []string, value any) {
	key, isTable := strings.Join(path[1:], "."), r.tableOf(path[0]) != nil
	items, isList := value.([]any)
	switch {
	case isTable && key == "":
		r.fail("%s must be a table\n  write [%[1]s], and under it lines such as \"com.example.Iban\" = ...", path[0])
	case isTable && slices.Contains(keys, key):
		r.fail("%s comes after [%s], so it is a part of that table\n  move it to the top of the file", key, path[0])
	case isList && path[0] == "setup":
		r.fail("setup must be one string, not a list\n  name one static method, which may call others")
	case !isList:
		items = []any{value}
	}
	origin := r.origin()
	for _, item := range items {
		if r.err != nil {
			return
		}
		text, isText := item.(string)
		switch item.(type) {
		case int64, float64, bool, toml.LocalDate, toml.LocalTime, toml.LocalDateTime:
			text = fmt.Sprint(item)
			if path[0] == "values" {
				break
			}
			r.fail("%s must be a string or a list of strings, and %s is neither\n  put names in quotes", path[len(path)-1], text)
		case string:
		default:
			r.fail("%s must be a string or a list of strings\n  put each value in quotes", path[len(path)-1])
		}
		if err := CheckJVMArg(text); path[0] == "jvm-args" && err != nil {
			r.fail("%q cannot be passed to the JVM\n  %v", text, err)
		}
		*entries = append(*entries, Entry{Key: key, Text: text, IsBare: !isText, Origin: origin})
	}
}
