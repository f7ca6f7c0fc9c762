package steer

import (
	"os"
	"path/filepath"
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
	for _, text := range []string{clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.TrimSpace(clean)} {
		got, err := Parse("f", []byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestErrorsHaveTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"version = 1\nmocks = []":                                        "f:2: unknown key \"mocks\"\n  did you mean mock?",
		"version = 1\n\n[factoris]":                                      "f:3: unknown key \"factoris\"\n  did you mean factories?",
		"version = 1\nmock = 3":                                          "f:2: mock must be a string or a list of strings",
		"version = 1\nmock = [[\"a\"]]":                                  "f:2: mock must be a string or a list of strings",
		"version = 1\nmock.x = \"a\"":                                    "f:2: mock must be a string or a list of strings",
		"version = 1\n[mock]":                                            "f:2: mock is not a table",
		"version = 1\n[[values]]":                                        "f:2: [[values]] is an array of tables",
		"version = 1\nvalues = \"a\"":                                    "f:2: values must be a table",
		"version = 1\nsetup = [\"a\"]":                                   "f:2: setup must be one string",
		"version = 1\n[values]\nmock = [\"a\"]":                          "f:3: mock comes after [values]",
		"version = 1\n[factories]\n\"a.B\" = 1":                          "f:3: a.B must be a string",
		"version = 1\njvm-args = [\"Xmx1g\"]":                            "f:2: \"Xmx1g\" cannot be passed to the JVM",
		"version = 1\nmock = a.B":                                        "f:2: ",
		"version = 1\nmock = \"a\"\nmock = \"b\"":                        "f:3: ",
		"version = \"1\"":                                                "f:1: version must be a whole number",
		"version = 1.0":                                                  "1.0 is a decimal one",
		"version = '1'":                                                  `the quotes make "1" a string`,
		"version = 1\nmock\u00a0= \"a\"":                                 "f:2: the line has a no-break space (U+00A0)",
		"version =\u00a01":                                               "f:1: the line has a no-break space",
		"version = 1\u00a0":                                              "f:1: the line has a no-break space",
		"version = 1\nmock = [\n\u3000\"a\"]":                            "f:3: the line has a typographic space",
		"version = 1\n\u200bmock = \"a\"":                                "f:2: the line has an invisible character (U+200B)",
		"version = 1\nmock = [“a”]":                                      "f:2: the line has a curly quote",
		"version = 1\nmock = [\"a”]\n":                                   "f:2: the line has a curly quote",
		"version = 1\nnever–call = \"a\"":                                "f:2: the line has a typographic dash",
		"version = 1\njvm-args = \"–Da=b\"":                              "it has a typographic dash",
		"version = 1\n\"mock\u00a0\" = \"a\"":                            "which has a no-break space",
		"```toml\nversion = 1\n```":                                      "f:1: the line is a Markdown code fence",
		"version＝1":                                                      "a full-width character",
		"version = 1\n[values]\na = [\"“\" 1]":                           "check the TOML",
		"version = 1\n[values]\na = 99999999999999999999":                "f:3: ",
		"version = 1\n[values]\n[values]":                                "f:3: values is already defined",
		"version = 1\n" + strings.Repeat("a.", 400_000) + "b = 1":        `f:2: unknown key "a"`,
		"version = 1\nvalues." + strings.Repeat("a.", 400_000) + "b = 1": "f:2: the key is too long",
		"version = 1\nformatter = \"fmt -i\"":                            "f:2: there is no program \"fmt -i\", and no shell splits it",
		"version = 1\nformatter = \"\"":                                  "f:2: formatter names no program",
		"version = 1\nheader = [\"a\"]":                                  "f:2: header must be one string",
		"version = 1\nheader = \"absent.txt\"":                           "f:2: cannot read the header's file",
		"version = 1\nheader = \"/* open\"":                              "f:2: the header is not just Java comments",
		"version = 1\nheader = \"/* a */ class A {}\"":                   "f:2: the header is not just Java comments",
		"version = 1\n[accepted]\n\"a.B.c\" = \"\"":                      `f:3: "a.B.c" is not the key of a finding`,
		"version = 1\n[accepted]\n'a.B.c:E' = false":                     `f:3: the reason for "a.B.c:E" must be a string`,
		"version = 1\n[accepted]\nmock = 'a'":                            "f:3: mock comes after [accepted]",
		"version = 1\naccepted = ['a.B.c:equals–null']":                  "has a typographic dash",
		"version = 1\naccepted = [1]":                                    "is not the key of a finding",
		"version = 2":                                                    "f:1: the file has format 2",
		"mock = \"a\"":                                                   "the format version is missing",
		"mock = \"Zo\xeb\"":                                              "not UTF-8",
	} {
		if _, err := Parse("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.100q: got %v, want %q", text, err, want)
		}
	}
}

func TestValuesOfEachKind(t *testing.T) {
	config, err := Parse("f", []byte("version = 1\nvalues = {a = [0x10, -1_000, true, 1e3, inf, 2024-02-29, 07:30:00, 'x\\y', \"“\\u00e9\"]}"))
	var got []string
	for _, e := range config.Values {
		got = append(got, e.Text)
	}
	if diff := cmp.Diff([]string{"16", "-1000", "true", "1000", "+Inf", "2024-02-29", "07:30:00", `x\y`, "“é"}, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestAcceptedKeysMayHaveReasons(t *testing.T) {
	for text, reason := range map[string]string{
		"[accepted]\n'a.B.c:E' = 'Never zero.'": "Never zero.", "accepted = {'a.B.c:E' = ''}": "", "accepted = ['a.B.c:E']": "", "accepted = 'a.B.c:E'": "",
	} {
		config, err := Parse("f", []byte("version = 1\n"+text))
		if diff := cmp.Diff(map[string]string{"a.B.c:E": reason}, config.Then(Config{}).Accepted); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestStyle(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "header.txt"), []byte("\ufeffCopyright Acme\r\n\r\nMIT\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]Style{
		``:                           {},
		`formatter = []`:             {Formatter: []string{}, Dir: dir},
		`formatter = ["fmt", "a b"]`: {Formatter: []string{"fmt", "a b"}, Dir: dir},
		`header = ""`:                {Header: new("")},
		`header = "// MIT"`:          {Header: new("// MIT\n")},
		`header = "header.txt"`:      {Header: new("/*\n * Copyright Acme\n *\n * MIT\n */\n")},
	} {
		config, err := Parse(filepath.Join(dir, FileName), []byte("version = 1\n"+text))
		if diff := cmp.Diff(want, config.Then(Config{}).Style); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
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
