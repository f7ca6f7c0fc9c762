package searchconfig

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"clew/search"
)

// readAll reads a configuration as its instances would: PS takes heuristics, and Mine an option of each type.
func readAll(text string) (effective []map[string]any, err error) {
	var build func(Component) (search.BatchHeuristic, error)
	build = func(c Component) (search.BatchHeuristic, error) {
		o := NewOptions(c, build)
		switch c.Name {
		case "PS":
			o.Heuristics("heuristics")
		case "Mine":
			o.Require("window")
			_, _, _, _, _ = o.Int("window", 0), o.Long("long", 7), o.Double("rate", 0.5), o.Bool("deep", false), o.String("label", "")
		}
		options, err := o.Finish()
		delete(options, "heuristics")
		effective = append(effective, map[string]any{"at": c.Location + " " + c.Where, "name": c.Name, "weight": c.Weight, "options": options})
		return nil, err
	}
	components, err := Parse("s.json", []byte(text))
	for _, c := range components {
		if _, err := build(c); err != nil {
			return nil, err
		}
	}
	return effective, err
}

const clean = `{"strategies": [
  {"name": "BFS"},
  {"name": "PS", "options": {"heuristics": [
    {"name": "QueryCost", "weight": 0.7},
    {"name": "Mine", "options": {"window": 10, "long": 9007199254740993, "rate": 2, "deep": true, "label": "é"}}]}}]}
`

func TestEachWayToSaveAFileReadsTheSame(t *testing.T) {
	none := map[string]any{}
	want := []map[string]any{
		{"at": "$.strategies[0] s.json:2:12", "name": "BFS", "weight": 0.0, "options": none},
		{"at": "$.strategies[1].options.heuristics[0] s.json:4:14", "name": "QueryCost", "weight": 0.7, "options": none},
		{"at": "$.strategies[1].options.heuristics[1] s.json:5:14", "name": "Mine", "weight": 1.0,
			"options": map[string]any{"window": 10, "long": int64(9007199254740993), "rate": 2.0, "deep": true, "label": "é"}},
		{"at": "$.strategies[1] s.json:3:12", "name": "PS", "weight": 0.0, "options": none},
	}
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"clean": clean, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"version 1.0": strings.Replace(clean, "{", `{"formatVersion": 1.0, `, 1),
		"UTF-16":      string(wide), "versioned": strings.Replace(clean, "{", `{"formatVersion": 1, `, 1),
	} {
		got, err := readAll(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	one := func(strategy string) string { return "{\"strategies\": [\n" + strategy + "]}" }
	mine := func(options string) string { return one(`{"name": "Mine", "options": {` + "\n" + options + `}}`) }
	heuristics := func(list string) string { return one(`{"name": "PS", "options": {"heuristics":` + "\n" + list + `}}`) }
	for text, want := range map[string]string{
		"":                                  "1:1: the file ends too soon",
		"{\"strategies\": [\n":              "2:1: the file ends too soon",
		"[]":                                "1:1: the configuration must be an object, not an empty list",
		"{}":                                `1:1: "strategies" is missing`,
		"{} {}":                             "1:4: not valid JSON: unexpected '{'\n  the file must hold one object",
		`{"strategy": []}`:                  "1:2: unknown key \"strategy\" in the configuration\n  it takes: strategies, formatVersion",
		`{"future": 1, "formatVersion": 2}`: `1:32: "formatVersion" is 2, and this Clew reads only version 1`,
		"{\"é\xff\": 1}":                    "1:4: this is not UTF-8",
		one(""):                             `1:16: "strategies" must be a list of one or more objects, not an empty list`,
		one(`"BFS"`):                        `2:1: an element of "strategies" must be an object, not the string "BFS"`,
		one(`{"name": "BFS"},`):             "2:17: not valid JSON: unexpected ']'\n  remove the comma",
		one(`{name: "BFS"}`):                "2:2: not valid JSON: unexpected 'n'\n  put keys and strings in plain double quotes",
		one(`{"name": BFS}`):                "2:10: not valid JSON: unexpected 'B'\n  put keys and strings in plain double quotes",
		one(`{"name" "BFS"}`):               "2:9: not valid JSON: unexpected '\"'\n  look for a missing comma",
		"{} // done":                        "1:4: not valid JSON: unexpected '/'\n  JSON has no comments",
		`{"formatVersion": "1"}`:            `1:19: "formatVersion" must be a number, not the string "1"`,
		one(strings.Repeat(`{"name":"BFS"},`, 1000) + `{}`): `1:16: "strategies" has 1001 elements, over the limit of 1000`,
		one(`// first`):                             "2:1: not valid JSON: unexpected '/'\n  JSON has no comments",
		one(`{“name”: 1}`):                          "2:2: not valid JSON: unexpected '“'\n  put keys and strings in plain double quotes",
		one(`{}`):                                   `2:1: "name" is missing`,
		one(`{"name": null}`):                       `2:10: "name" must be a string with a name in it, not null`,
		one(`{"name": "é", "name": "b"}`):           `2:15: the key "name" is given twice`,
		one(`{"name": "BFS", "weight": 1}`):         `2:17: unknown key "weight"`,
		one(`{"name": "BFS", "options": []}`):       `2:28: "options" must be an object`,
		one(`{"name": "BFS", "options": {"a": 1}}`): "2:29: BFS has no option \"a\"\n  it takes none",
		mine(``):                                     `2:10: Mine needs the option "window"`,
		mine(`"window": 1, "rat": 1`):                "3:14: Mine has no option \"rat\"\n  did you mean rate?",
		mine(`"window": 1.0`):                        `3:11: the option "window" of Mine must be a whole number that fits in 32 bits, not 1.0`,
		mine(`"window": 2147483648`):                 `3:11: the option "window" of Mine must be a whole number`,
		mine(`"window": "1"`):                        `3:11: the option "window" of Mine must be a whole number that fits in 32 bits, not the string "1"`,
		mine(`"window": 1, "rate": 1e999`):           `3:22: the option "rate" of Mine must be a finite number`,
		mine(`"window": 1, "deep": null`):            `3:22: the option "deep" of Mine must be true or false, not null`,
		mine(`"window": 1, "label": 1`):              `3:23: the option "label" of Mine must be a string`,
		heuristics(`[]`):                             `3:1: "heuristics" must be a list of one or more`,
		heuristics(`[{"name": "a", "weight": 0}]`):   `3:26: "weight" must be a finite number above 0, not 0`,
		heuristics(`[{"name": "a", "weight": "1"}]`): `3:26: "weight" must be a finite number above 0, not the string "1"`,
		heuristics(`[{"name": "Mine"}]`):             `3:11: Mine needs the option "window"`,
	} {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			if _, err := readAll(saved); err == nil || !strings.HasPrefix(err.Error(), "s.json:"+want) {
				t.Errorf("%q:\n got %v\nwant s.json:%s", saved, err, want)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(clean)
	f.Add("\xff\xfe{\x00")
	place := regexp.MustCompile(`^s\.json:\d+:\d+: `)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := readAll(text); err != nil && !place.MatchString(err.Error()) {
			t.Errorf("an error with no place: %v", err)
		}
	})
}
