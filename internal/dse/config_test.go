package dse

import (
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

var quiet = slog.New(slog.DiscardHandler)

// configure takes properties without their "dse.".
func configure(t testing.TB, settings ...string) *Config {
	t.Helper()
	var properties []Property
	for _, s := range settings {
		key, value, _ := strings.Cut(s, "=")
		properties = append(properties, Property{Key: "dse." + key, Value: value})
	}
	c, err := Configure(properties, quiet)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPropertiesReadAsInJava(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "é", "t", "n", "u", "0041", `\u00e9`, `\`, `\`, "=", ":", " ", "\t", "\f", "#", "!", "\n", "\n", "\r", "\r\n"}
	texts := make([]string, 5000)
	for i := range texts {
		for range random.IntN(16) {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	file := filepath.Join(t.TempDir(), "all")
	if err := os.WriteFile(file, []byte(strings.Join(texts, "\x00")), 0o666); err != nil {
		t.Fatal(err)
	}
	output, err := exec.Command(javatest.Default(t).Tool("java"), "-cp", classes(t), "Load", file).Output()
	if err != nil {
		t.Fatal(err)
	}
	wants := strings.Split(strings.ReplaceAll(string(output), ",", ""), "\n")
	for i, text := range texts {
		properties, err := parseProperties("", text)
		table := map[string]string{}
		for _, p := range properties {
			table[p.Key] = p.Value
		}
		var entries []string
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if key != "" {
				entries = append(entries, key+"="+table[key])
			}
		}
		got := fmt.Sprint([]rune("{" + strings.Join(entries, ", ") + "}"))
		if err != nil {
			got = "error"
		}
		if want := strings.TrimSpace(wants[i]); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, data := range []string{"k=é", "\ufeffk=é", "k=\xe9", "\xff\xfek\x00=\x00\xe9\x00", "\xfe\xff\x00k\x00=\x00\xe9"} {
		if got := decode([]byte(data)); got != "k=é" {
			t.Errorf("%q reads as %q", data, got)
		}
	}
}

func TestBounds(t *testing.T) {
	for settings, want := range map[string][]int32{
		"bounds.iter=3": nil,
		"bounds=true":   {200},
		"bounds=true bounds.iter=3 bounds.step=10":         {10, 20, 30},
		"bounds=true bounds.iter=5 bounds.type=Fibonacci":  {1, 2, 3, 5, 8},
		"bounds=true bounds.iter=9 bounds.step=1000000000": {1e9, 2e9},
	} {
		if got := configure(t, strings.Fields("executor=x "+settings)...).bounds(); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
}

func TestEveryPropertyIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(javatest.Root(), "docs", "dse.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range new(Config).settings() {
		if !strings.Contains(string(page), "| `"+s.key+"` |") {
			t.Errorf("docs/dse.md has no row for %s", s.key)
		}
	}
}

func FuzzProperties(f *testing.F) {
	f.Add([]byte("\ufeffdse.executor.args = -cp 'a b' \\\r\n Main\n#c\ndse.bounds\\u002eiter:3\ndse.terminate.on=bug|"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if properties, err := parseProperties("f", decode(data)); err == nil {
			if c, err := Configure(properties, quiet); err == nil && (c.workers < 1 || c.executor == "" && c.launch == nil) {
				t.Errorf("%q gives %+v", data, c)
			}
		}
	})
}
