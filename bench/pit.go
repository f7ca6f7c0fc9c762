package main

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"clew/internal/java/javatest"
)

//go:embed pit.xml
var pitProject []byte

// A pitMutant is an entry of PIT's report.
type pitMutant struct {
	Detected    bool   `xml:"detected,attr"`
	Status      string `xml:"status,attr"`
	File        string `xml:"sourceFile"`
	Line        int    `xml:"lineNumber"`
	Description string `xml:"description"`
}

// fetchPIT returns a directory with PIT's jars, which it fetches through Maven if they are not there.
func fetchPIT(ctx context.Context) (string, error) {
	dir := filepath.Join(javatest.Root(), "build", "tools", fmt.Sprintf("pit-%.4x", sha256.Sum256(pitProject)))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(dir), "fetch")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, "pom.xml"), pitProject, 0o666); err != nil {
		return "", err
	}
	mvn := exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet",
		"org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies", "-DoutputDirectory=jars")
	mvn.Dir = scratch
	if out, err := mvn.CombinedOutput(); err != nil {
		return "", fmt.Errorf("PIT is missing and Maven could not fetch it: %w\n%s", err, out)
	}
	return dir, os.Rename(filepath.Join(scratch, "jars"), dir)
}

// mutate has PIT, with its default mutators, run a class's compiled tests against each of its mutants.
func (s *session) mutate(ctx context.Context, t *trial) error {
	junit, err := javatest.FindJar("junit")
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(s.scratch, "pit")
	if err != nil {
		return err
	}
	// PIT compares these with the real paths of its classpath's entries.
	mutable := filepath.SplitList(s.subjects.classpath)
	for i, entry := range mutable {
		if resolved, err := filepath.EvalSymlinks(entry); err == nil {
			mutable[i] = resolved
		}
	}
	// The subjects come first, since PIT has its own versions of some of the libraries.
	classpath := strings.Join([]string{t.compiled, s.subjects.classpath, junit, filepath.Join(s.pit, "*")}, listSeparator)
	pit := exec.CommandContext(ctx, s.jdk.Tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classpath,
		"org.pitest.mutationtest.commandline.MutationCoverageReport",
		"--targetClasses", t.class+","+t.class+"$*", "--targetTests", testClasses(t.compiled),
		"--mutableCodePaths", strings.Join(mutable, ","),
		"--reportDir", ".", "--sourceDirs", ".", "--outputFormats", "XML", "--failWhenNoMutations=false",
		"--threads", strconv.Itoa(runtime.NumCPU()), "--timeoutConst", "1000",
		"--jvmArgs", "-ea,-Xmx256m,-XX:TieredStopAtLevel=1,-XX:+UseSerialGC")
	pit.Dir = dir
	if out, err := pit.CombinedOutput(); err != nil {
		t.problems, t.log = append(t.problems, "PIT failed"), t.log+lastLines(string(out), logLines)
		return ctx.Err()
	}
	data, err := os.ReadFile(filepath.Join(dir, "mutations.xml"))
	if err != nil {
		// Whatever has a branch has mutants.
		if t.branches.total > 0 {
			t.problems = append(t.problems, "PIT found no mutants")
		}
		return nil
	}
	var report struct {
		Mutants []pitMutant `xml:"mutation"`
	}
	if err := xml.Unmarshal(data, &report); err != nil {
		return fmt.Errorf("cannot read PIT's report: %w", err)
	}
	for _, m := range report.Mutants {
		t.mutants.total++
		if m.Detected {
			t.mutants.covered++
		} else {
			t.survivors = append(t.survivors, m)
		}
	}
	return nil
}

// testClasses lists the top-level classes in a directory, as PIT takes them.
func testClasses(dir string) string {
	names := []string{"no.such.Class"}                                          // An empty list would stand for the subject's own classes.
	_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error { // What cannot be read has no tests.
		if name, ok := strings.CutSuffix(strings.TrimPrefix(path, dir+string(filepath.Separator)), ".class"); ok && !strings.Contains(name, "$") {
			names = append(names, strings.ReplaceAll(filepath.ToSlash(name), "/", "."))
		}
		return nil
	})
	return strings.Join(names, ",")
}
