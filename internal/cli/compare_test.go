package cli

import (
	"slices"
	"strings"
	"testing"
)

func TestCompareUsageErrors(t *testing.T) {
	// A "|" separates arguments.
	for flags, want := range map[string]string{
		"-b|1":                         "at least two configurations",
		"-s|bfs":                       `two configurations are named "bfs"`,
		"-s|BreathFirst":               "configuration BreathFirst: ",
		"-s|DFS|-u|QCH":                "each -s that has PS",
		"-s|DFS|--verification":        "unknown flag --verification",
		"-s|DFS|-b|0":                  "needs a limit",
		"-s|DFS|--seeds|0":             "from 1 to 1000",
		"-s|DFS|--sedes|3":             "did you mean --seeds?",
		"-s|DFS|--cpu-profile|f":       "unknown flag --cpu-profile",
		"-s|DFS|-d|x":                  `invalid value "x" for --max-depth`,
		"--variant|-s DFS":             "needs a name and flags",
		"--variant=--strategy=DFS":     "needs a name and flags",
		"--variant|a=-s DFS -b 3":      "--time-budget must be the same",
		"--variant|a=-s DFS extra":     `unexpected argument "extra"`,
		"--variant|a=-d 0":             `configuration a: invalid value "0"`,
		"--variant|a=--solver \"a b":   "a quote is misplaced",
		"--variant|a=--variant b=-d=1": "unknown flag --variant",
	} {
		args := append(strings.Fields("compare -c cp -o out a.B -s BFS"), strings.Split(flags, "|")...)
		if got := invoke(t.Context(), args, nil); got.code != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%q: got %#v, want exit 2 and %q", args, got, want)
		}
	}
}

func TestVariantKeepsSpacesAndBackslashes(t *testing.T) {
	got, err := parseVariant(` other solver = --solver "C:\Program Files\z3.exe"	 -d5 `)
	if want := []string{`--solver=C:\Program Files\z3.exe`, "--max-depth=5"}; err != nil || got.Name != "other solver" || !slices.Equal(got.Flags, want) {
		t.Errorf("got %q, %q, %v", got.Name, got.Flags, err)
	}
}
