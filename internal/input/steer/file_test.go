package steer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const clean = `version = 1
mock = "a.Gateway"
jvm-args = ["-Dname=Zoë"]

[values]
"a.B.c#1" = [1, "日本"]
a.Iban = 2.5
`

func TestEditorsDoNotChangeTheMeaning(t *testing.T) {
	want := Config{
		Mock: []Entry{{Text: "a.Gateway", Origin: "f:2"}}, JVMArgs: []Entry{{Text: "-Dname=Zoë", Origin: "f:3"}},
		Values: []Entry{{"a.B.c#1", "1", true, "f:6"}, {"a.B.c#1", "日本", false, "f:6"}, {"a.Iban", "2.5", true, "f:7"}},
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.TrimSpace(clean)} {
		got, err := Parse("f", []byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestErrorsHaveTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"version = 1\nmocks = []":                 "f:2: unknown key \"mocks\"\n  did you mean mock?",
		"version = 1\n\n[factoris]":               "f:3: unknown key \"factoris\"\n  did you mean factories?",
		"version = 1\nmock = 3":                   "f:2: mock must be a string or a list of strings",
		"version = 1\nmock = [[\"a\"]]":           "f:2: mock must be a string or a list of strings",
		"version = 1\nmock.x = \"a\"":             "f:2: mock must be a string or a list of strings",
		"version = 1\n[mock]":                     "f:2: mock is not a table",
		"version = 1\n[[values]]":                 "f:2: [[values]] is an array of tables",
		"version = 1\nvalues = \"a\"":             "f:2: values must be a table",
		"version = 1\nsetup = [\"a\"]":            "f:2: setup must be one string",
		"version = 1\n[values]\nmock = [\"a\"]":   "f:3: mock comes after [values]",
		"version = 1\n[factories]\n\"a.B\" = 1":   "f:3: a.B must be a string",
		"version = 1\njvm-args = [\"Xmx1g\"]":     "f:2: \"Xmx1g\" cannot be passed to the JVM",
		"version = 1\nmock = a.B":                 "f:2: ",
		"version = 1\nmock = \"a\"\nmock = \"b\"": "f:3: ",
		"version = \"1\"":                         "f:1: version must be a whole number",
		"version = 2":                             "f:1: the file has format 2",
		"mock = \"a\"":                            "the format version is missing",
		"mock = \"Zo\xeb\"":                       "not UTF-8",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte("version = 1\nvalues = {a = {b = 1}}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Parse("f", data); err != nil && !strings.HasPrefix(err.Error(), "f") {
			t.Errorf("%v does not name the file", err)
		}
	})
}
