package cli

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// The wanted words are those that picocli 4.7.6 gives.
func TestSplitArgFile(t *testing.T) {
	for text, want := range map[string][]string{
		"-b\t2\r\n# all of -x\r-o é#f\n": {"-b", "2", "-o", "é"},
		`"a b" 'c "d" #' ""`:             {"a b", `c "d" #`, ""},
		`-o="a b"c`:                      {"-o=", "a b", "c"},
		`C:\new "C:\\new\t\101\400\q\""`: {`C:\new`, "C:\\new\tA 0q\""},
		"'open\nnext":                    {"open", "next"},
	} {
		if diff := cmp.Diff(want, splitArgFile(text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestArgFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"all": "\ufeff-c @list -n a.B @more -m @absent", "more": "-o @@out -b 3 @all", "list": "a.jar\nb.jar", "command": "generate @all",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for arg, want := range map[string]options{"@all": mazeOptions(), "@command": generateOptions()} {
		want.Classpath, want.Output, want.Method, want.Budget = "@list", "@out", "@absent", 3*time.Second
		want.Patience = 0
		if diff := cmp.Diff(want, parse(t, []string{arg})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", arg, diff)
		}
	}
	for arg, want := range map[string]string{"@absent": `no argument file "absent"`, "@.": `argument file "." cannot be read`} {
		got := invoke(t.Context(), []string{arg}, func(context.Context, options) error { return nil })
		if got.code != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %#v, want exit 2 and %q", arg, got, want)
		}
	}
}
