package jvm

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/jvm/guard"
	"clew/internal/platform/wire"
)

func TestJavaSourceHasNoWarnings(t *testing.T) {
	texts := map[string]string{}
	for _, tree := range []fs.FS{sources, guard.Sources(), wire.Sources()} {
		files, err := ReadFiles(tree)
		if err != nil {
			t.Fatal(err)
		}
		for name, text := range files {
			texts[name] = string(text)
		}
	}
	for _, jdk := range javatest.JDKs(t) {
		jdk.Compile(t, texts, "-Xlint:all", "-Werror", "--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED")
	}
}

func TestCache(t *testing.T) {
	jdk, cache, temp := javatest.Default(t), filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "a b=c")
	if err := os.Mkdir(temp, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CLEW_CACHE", cache)
	t.Setenv("TMPDIR", temp)
	racers := []*Worker{Start(Options{Path: openPath(t, jdk)}), Start(Options{Path: openPath(t, jdk)})}
	for _, w := range racers {
		if err := w.Ready(t.Context()); err != nil {
			t.Error(err)
		}
		w.Close()
	}
	entries, err := os.ReadDir(cache)
	if len(entries) != 1 {
		t.Fatalf("the cache holds %v (%v), want one JAR", entries, err)
	}
	jar := filepath.Join(cache, entries[0].Name())

	compiled := func(w *Worker) bool {
		_, err := os.Stat(filepath.Join(w.dir, "classes"))
		return err == nil
	}
	if compiled(start(t, jdk)) {
		t.Error("a warm start ran javac")
	}
	data, err := os.ReadFile(jar)
	clear(data[len(data)/2:][:100])
	err = errors.Join(err, os.WriteFile(jar, data, 0o644))
	if err != nil {
		t.Fatal(err)
	}
	if !compiled(start(t, jdk)) {
		t.Error("a damaged JAR was used")
	}
	t.Setenv("CLEW_CACHE", filepath.Join(jar, "under a file"))
	replay(t, start(t, jdk), ReplayOptions{}, expect("returned 1", call(sample, "count", "()I")))
}
