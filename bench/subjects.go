package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/java/javatest"
)

const listSeparator = string(filepath.ListSeparator)

// subjects are the classes to write tests for.
type subjects struct {
	classpath string // of absolute paths, because the judge has another working directory
	classes   []string
	sources   map[string]string // by slash-separated path; nil for a classpath of the user's
}

func loadSubjects(ctx context.Context, opts options, jdk javatest.JDK) (s subjects, err error) {
	switch {
	case opts.classpath != "":
		classpath, err := absoluteClasspath(opts.classpath)
		return subjects{classpath: classpath, classes: opts.classes}, err
	case opts.suite == jarSuite:
		return jarSubjects(ctx, jdk, opts.jar)
	case opts.suite == librarySuite:
		s, err = librarySubjects(ctx, jdk, opts.sample)
	default:
		s, err = sourceSubjects(jdk, opts.suite)
	}
	if err == nil && len(opts.classes) > 0 {
		s.classes, err = choose(s.classes, opts.classes)
	}
	return s, err
}

// sourceSubjects compiles a suite whose sources are in the repository.
func sourceSubjects(jdk javatest.JDK, name string) (subjects, error) {
	root := filepath.Join(javatest.Root(), "testdata", "subjects")
	if name == defaultSuite {
		root = filepath.Join(javatest.Root(), "bench")
	}
	files, err := javatest.ReadSources(filepath.Join(root, name))
	if err != nil {
		return subjects{}, fmt.Errorf("no suite %q: name subjects, library, jar or a directory of testdata/subjects, such as guards (%w)", name, err)
	}

	// A suite's directory is also its package.
	s := subjects{sources: map[string]string{}}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		qualified := path.Join(name, file)
		s.sources[qualified] = files[file]
		s.classes = append(s.classes, strings.ReplaceAll(strings.TrimSuffix(qualified, ".java"), "/", "."))
	}
	s.classpath, err = jdk.Build(s.sources, "-g")
	return s, err
}

// choose returns the classes that have the given simple or qualified names.
func choose(classes, names []string) ([]string, error) {
	var chosen []string
	for _, name := range names {
		i := slices.IndexFunc(classes, func(class string) bool { return class == name || simpleName(class) == name })
		if i < 0 {
			return nil, fmt.Errorf("the suite has no class %s; it has %s", name, strings.Join(classes, ", "))
		}
		chosen = append(chosen, classes[i])
	}
	return chosen, nil
}

func simpleName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// absoluteClasspath also expands DIR/*, as the java launcher does and a class loader does not.
func absoluteClasspath(classpath string) (string, error) {
	var entries []string
	for _, entry := range filepath.SplitList(classpath) {
		entry, err := filepath.Abs(entry)
		if err != nil {
			return "", err
		}
		if filepath.Base(entry) != "*" {
			entries = append(entries, entry)
			continue
		}
		files, err := os.ReadDir(filepath.Dir(entry))
		if err != nil {
			return "", fmt.Errorf("-classpath: %w", err)
		}
		for _, file := range files {
			if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
				entries = append(entries, filepath.Join(filepath.Dir(entry), file.Name()))
			}
		}
	}
	return strings.Join(entries, listSeparator), nil
}

// sourceLine returns the text of a line, or "" if the source is not at hand.
func (s subjects) sourceLine(file string, number int) string {
	lines := strings.Split(s.sources[file], "\n")
	if number < 1 || number > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[number-1])
}
