package learn

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestFilesWithSecretsAreLeftOut(t *testing.T) {
	dir, order := t.TempDir(), File{"order.json", `{"item": "pen"}`}
	for _, f := range []File{
		order, {"db.xml", `<property name="Password" value="plain"/>`}, {"app.properties", "api-key plain"},
		{"hook.json", `{"url": "https://bob:plain@example.com"}`}, {"secrets.json", `{"a": "plain"}`}, {".hidden.json", "{}"}, {"notes.txt", "{}"},
	} {
		if err := os.WriteFile(filepath.Join(dir, f.Name), []byte(f.Text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := readFiles([]string{filepath.Join(dir, "missing"), dir}); !slices.Equal(got, []File{order}) {
		t.Errorf("got %v", got)
	}
}
