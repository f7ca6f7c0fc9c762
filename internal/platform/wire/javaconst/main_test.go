package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	directive, found := regexp.MustCompile(`(?m)^//go:generate go run \S+/javaconst (.+)$`), 0
	err := filepath.WalkDir(filepath.Join("..", "..", ".."), func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".go" {
			return err
		}
		text, err := os.ReadFile(file)
		for _, match := range directive.FindAllSubmatch(text, -1) {
			found++
			output, want, err := generate(filepath.Dir(file), strings.Fields(string(match[1])))
			if err != nil {
				return err
			}
			if got, _ := os.ReadFile(output); string(got) != want {
				t.Errorf("%s is stale; run go generate ./internal/...\n%s", output, cmp.Diff(string(got), want))
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Errorf("found %d go:generate lines (%v)", found, err)
	}
}

func TestNamesAndValues(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"a_test.go": {Data: []byte("package a\nconst onlyInTests = 1")},
		"a.go": {Data: []byte(`package a
import "time"
type request uint8
type Traits uint8
const (
	requestRun request = iota
	requestHarmAnswer
)
const (
	Old Traits = 1 << iota
	New
)
const NoStep, jarFile, needsAnImport = -1, "a" + ".jar", time.Second`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	_, source, err := generate(dir, []string{"P.java", "p", "*.go"})
	_, got, _ := strings.Cut(source, "final class P {\n")
	const want = `    static final int NO_STEP = -1;
    static final String JAR_FILE = "a.jar";
    static final class Request {
        static final int RUN = 0;
        static final int HARM_ANSWER = 1;
    }
    static final class Traits {
        static final int OLD = 1;
        static final int NEW = 2;
    }
}
`
	if err != nil || got != want {
		t.Error(err, cmp.Diff(want, got))
	}
}
