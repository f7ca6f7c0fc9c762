package javatest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Compile compiles sources, a map from file name to text, and returns the directory of the classes.
// The directory is shared with other tests and other runs: copy it before you change it.
func (j JDK) Compile(t testing.TB, sources map[string]string, flags ...string) string {
	t.Helper()
	dir, err := j.Build(sources, flags...)
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// CompileDir is like Compile for every .java file under dir.
func (j JDK) CompileDir(t testing.TB, dir string, flags ...string) string {
	t.Helper()
	sources, err := ReadSources(dir)
	if err != nil {
		t.Fatal(err)
	}
	return j.Compile(t, sources, flags...)
}

// Build is like Compile but returns the error. The cache is keyed by the JDK, the flags and the sources.
// A classpath among the flags counts by its name, so it should be a pinned jar or another result of Build.
func (j JDK) Build(sources map[string]string, flags ...string) (string, error) {
	release, err := os.ReadFile(filepath.Join(j.Home, "release"))
	if err != nil {
		return "", err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", release, flags, sources)) // fmt sorts a map's keys
	cache := filepath.Join(Root(), "build", "classes")
	classes := filepath.Join(cache, fmt.Sprintf("%x", key[:12]))
	if _, err := os.Stat(classes); err == nil {
		return classes, nil
	}

	if err := os.MkdirAll(cache, 0o777); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(cache, "javac")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	fresh, err := j.javac(scratch, sources, flags)
	if err != nil {
		return "", err
	}
	// The rename is atomic. If it fails because another process was first, that one's classes are as good.
	if err := os.Rename(fresh, classes); err != nil {
		if _, statErr := os.Stat(classes); statErr != nil {
			return "", err
		}
	}
	return classes, nil
}

// javac compiles sources inside the empty directory scratch and returns the directory of the classes.
func (j JDK) javac(scratch string, sources map[string]string, flags []string) (string, error) {
	if len(sources) == 0 {
		return "", errors.New("no Java source to compile")
	}
	classes := filepath.Join(scratch, "classes")
	if err := os.Mkdir(classes, 0o777); err != nil {
		return "", err
	}
	args := append([]string{"-encoding", "UTF-8", "-proc:none", "-d", classes}, flags...)
	sourceDir := filepath.Join(scratch, "src")
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		path := filepath.Join(sourceDir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(sources[name]), 0o666); err != nil {
			return "", err
		}
		args = append(args, path)
	}
	if out, err := j.runJavac(scratch, args); err != nil {
		messages := strings.ReplaceAll(out, sourceDir+string(filepath.Separator), "")
		return "", fmt.Errorf("javac %d: %w\n%s", j.Version, err, messages)
	}
	return classes, nil
}

func (j JDK) runJavac(scratch string, args []string) (messages string, err error) {
	if j.warm != nil {
		return j.warm.run(args)
	}
	// javac is over too soon to gain from the optimizing compiler or a parallel collector.
	jvm := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}
	// The first compilation archives javac's own classes, and each later one starts a third sooner for it.
	archive := j.archive()
	if isFile(archive) {
		jvm = append(jvm, "-J-XX:SharedArchiveFile="+archive)
	} else {
		jvm = append(jvm, "-J-XX:ArchiveClassesAtExit="+filepath.Join(scratch, "archive"), "-J-Xlog:cds*=off")
		defer func() { _ = os.Rename(filepath.Join(scratch, "archive"), archive) }() // Without it, javac is only slower.
	}
	out, err := exec.Command(j.Tool("javac"), append(jvm, args...)...).CombinedOutput()
	return string(out), err
}

// archive returns the file for javac's classes in the form that this JDK shares between its JVMs.
func (j JDK) archive() string {
	home := sha256.Sum256([]byte(j.Home))
	return filepath.Join(Root(), "build", "classes", fmt.Sprintf("javac-%x.jsa", home[:6]))
}

// ReadSources returns the text of every .java file under dir, by its slash-separated path from there.
func ReadSources(dir string) (map[string]string, error) {
	sources := map[string]string{}
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".java") {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		sources[path] = string(text)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading the Java sources under %s: %w", dir, err)
	}
	return sources, nil
}
