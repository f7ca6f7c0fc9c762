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

var keys = []string{"version", "setup", "mock", "never-call", "jvm-args", "values", "factories"}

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
	data = []byte(strings.ReplaceAll(text, "\r\n", "\n"))
	// The file is read twice: the decoder checks all of TOML's rules and gives the values, and the parser gives each key's line.
	var decoded map[string]any
	if err := toml.Unmarshal(data, &decoded); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			file = fmt.Sprintf("%s:%d", file, line)
		}
		return Config{}, fmt.Errorf("%s: %s\n  check the TOML; text needs quotes, as in mock = [\"com.example.Gateway\"]", file, strings.TrimPrefix(err.Error(), "toml: "))
	}
	r := reader{file: file}
	r.parser.Reset(data)
	var table []string
	for r.err == nil && r.parser.NextExpression() {
		switch n := r.parser.Expression(); n.Kind {
		case unstable.KeyValue:
			r.pair(table, n, decoded)
		case unstable.Table:
			table = r.key(nil, n)
			r.checkKey(table[0])
			if r.tableOf(table[0]) == nil {
				r.fail("%s is not a table\n  write %[1]s = ... at the top of the file", table[0])
			}
		default:
			r.fail("[[%s]] is an array of tables, which this file has no use for\n  use single brackets", strings.Join(r.key(nil, n), "."))
		}
	}
	if _, stated := decoded["version"]; r.err == nil && !stated && len(decoded) > 0 {
		return Config{}, fmt.Errorf("%s:1: the format version is missing\n  start the file with: version = %d", file, FormatVersion)
	}
	return r.config, r.err
}

// A reader collects the entries of a file, and its first error.
type reader struct {
	file   string
	parser unstable.Parser
	config Config
	// origin is the file and the line of the last key that was read.
	origin string
	err    error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", r.origin, fmt.Sprintf(format, args...))
	}
}

// key returns the parts of a node's dotted key, after a prefix, and sets the origin to its line.
func (r *reader) key(prefix []string, n *unstable.Node) []string {
	path := slices.Clone(prefix)
	for parts := n.Key(); parts.Next(); {
		path = append(path, string(parts.Node().Data))
		r.origin = fmt.Sprintf("%s:%d", r.file, r.parser.Shape(parts.Node().Raw).Start.Line)
	}
	return path
}

// checkKey fails unless the file may have a key at its top.
func (r *reader) checkKey(key string) {
	remedy := spelling.DidYouMean(spelling.Nearest(key, keys))
	if remedy == "" {
		remedy = "\n  the keys are " + strings.Join(keys, ", ")
	}
	if !slices.Contains(keys, key) {
		r.fail("unknown key %q%s", key, remedy)
	}
}

// tableOf returns the entries of the table with a name, or nil if that key is no table.
func (r *reader) tableOf(name string) *[]Entry {
	return map[string]*[]Entry{"values": &r.config.Values, "factories": &r.config.Factories}[name]
}

// pair reads one key = value of a table. The value is looked up in the decoded file.
func (r *reader) pair(table []string, n *unstable.Node, decoded map[string]any) {
	path := r.key(table, n)
	r.checkKey(path[0])
	if r.err != nil {
		return
	}
	if n.Value().Kind == unstable.InlineTable && r.tableOf(path[0]) != nil {
		for pairs := n.Value().Children(); pairs.Next(); {
			r.pair(path, pairs.Node(), decoded)
		}
		return
	}
	value := decoded[path[0]]
	if entries := r.tableOf(path[0]); entries != nil {
		// A name with dots and no quotes is a chain of tables to TOML.
		for _, part := range path[1:] {
			inner, _ := value.(map[string]any)
			value = inner[part]
		}
		r.add(entries, path, value)
		return
	}
	lists := map[string]*[]Entry{"setup": &r.config.SetUp, "mock": &r.config.Mock, "never-call": &r.config.NeverCall, "jvm-args": &r.config.JVMArgs}
	switch version, isNumber := value.(int64); {
	case path[0] == "version" && (!isNumber || version < 1):
		r.fail("version must be a whole number\n  write version = %d", FormatVersion)
	case path[0] == "version" && version > FormatVersion:
		r.fail("the file has format %d, and this Clew reads up to %d\n  use a newer Clew", version, FormatVersion)
	case path[0] != "version":
		r.add(lists[path[0]], path[:1], value)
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
	for _, item := range items {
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
		*entries = append(*entries, Entry{Key: key, Text: text, IsBare: !isText, Origin: r.origin})
	}
}
