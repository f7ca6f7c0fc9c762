package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/java/javatest"
)

//go:embed libraries.txt
var libraryPins string

// These define the sample of the library suite. Six libraries make 42 classes.
const (
	drawnPerLibrary = 7
	minBranches     = 20
)

// dependency is the name of a pin that is on the classpath but is not measured.
const dependency = "-"

// A pin is a library at a fixed version: a line of libraries.txt.
type pin struct{ name, coordinates string }

func pins() []pin {
	var all []pin
	for line := range strings.Lines(libraryPins) {
		if fields := strings.Fields(line); len(fields) == 2 && fields[0] != "#" {
			all = append(all, pin{fields[0], fields[1]})
		}
	}
	return all
}

func libraryNames() []string {
	var names []string
	for _, p := range pins() {
		if p.name != dependency {
			names = append(names, p.name)
		}
	}
	return names
}

// installLibraries returns the libraries' JARs, in the order of libraryNames, and a classpath that adds their dependencies.
func installLibraries() (jars []string, classpath string, err error) {
	var entries []string
	for _, p := range pins() {
		jar, err := javatest.FetchJar(filepath.Join(javatest.Root(), "build", "libraries"), p.coordinates)
		if err != nil {
			return nil, "", err
		}
		entries = append(entries, jar)
		if p.name != dependency {
			jars = append(jars, jar)
		}
	}
	return jars, strings.Join(entries, listSeparator), nil
}

// A jarClass is a top-level class of a JAR that has code.
type jarClass struct {
	name     string
	public   bool
	branches int // with those of its nested classes
}

// listClasses returns the classes of each JAR.
func listClasses(ctx context.Context, jdk javatest.JDK, jars ...string) ([][]jarClass, error) {
	classpath, err := buildJudge(jdk)
	if err != nil {
		return nil, err
	}
	java := exec.CommandContext(ctx, jdk.Tool("java"), slices.Concat(judgeFlags(), []string{"-cp", classpath, "clew.bench.Census"}, jars)...)
	var log bytes.Buffer
	java.Stderr = &log
	out, err := java.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot list the classes of %s: %w\n%s", strings.Join(jars, ", "), err, firstLines(log.String(), 1))
	}
	classes := make([][]jarClass, len(jars))
	for line := range strings.Lines(string(out)) {
		var jar int
		var m jarClass
		if _, err := fmt.Sscan(line, &jar, &m.name, &m.public, &m.branches); err != nil {
			return nil, fmt.Errorf("unreadable line %q in the list of classes: %w", line, err)
		}
		classes[jar] = append(classes[jar], m)
	}
	return classes, nil
}

// draw returns n of the public classes that have enough branches, sorted by name. They are those whose names hash
// lowest with the seed, so a sample depends neither on the order of the JAR nor on Go's random numbers.
func draw(classes []jarClass, n int, seed int64) ([]string, error) {
	var names []string
	for _, m := range classes {
		if m.public && m.branches >= minBranches {
			names = append(names, m.name)
		}
	}
	if len(names) < n {
		return nil, fmt.Errorf("only %d public classes have %d or more branches, and the draw needs %d", len(names), minBranches, n)
	}
	rank := func(name string) []byte {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", seed, name))
		return sum[:]
	}
	slices.SortFunc(names, func(a, b string) int { return bytes.Compare(rank(a), rank(b)) })
	return slices.Sorted(slices.Values(names[:n])), nil
}

func librarySubjects(ctx context.Context, jdk javatest.JDK, seed int64) (subjects, error) {
	jars, classpath, err := installLibraries()
	if err != nil {
		return subjects{}, err
	}
	classes, err := listClasses(ctx, jdk, jars...)
	if err != nil {
		return subjects{}, err
	}
	s := subjects{classpath: classpath}
	for i, jar := range jars {
		drawn, err := draw(classes[i], drawnPerLibrary, seed)
		if err != nil {
			return subjects{}, fmt.Errorf("%s: %w", jar, err)
		}
		s.classes = append(s.classes, drawn...)
	}
	return s, nil
}

// jarSubjects returns every class of a pinned library, or of the JAR at a path.
func jarSubjects(ctx context.Context, jdk javatest.JDK, name string) (subjects, error) {
	jar, err := filepath.Abs(name)
	s := subjects{classpath: jar}
	if i := slices.Index(libraryNames(), name); i >= 0 {
		var jars []string
		jars, s.classpath, err = installLibraries()
		if err == nil {
			jar = jars[i]
		}
	}
	if err != nil {
		return subjects{}, err
	}
	classes, err := listClasses(ctx, jdk, jar)
	if err != nil {
		return subjects{}, err
	}
	for _, m := range classes[0] {
		s.classes = append(s.classes, m.name)
	}
	if len(s.classes) == 0 {
		return subjects{}, fmt.Errorf("%s has no class with code", jar)
	}
	return s, nil
}
