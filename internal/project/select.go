package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

func isGlob(typed string) bool { return strings.ContainsAny(typed, "*?") }

// dottedName reads a/B.class and a\B as a.B.
func dottedName(typed string) string {
	typed = strings.TrimSuffix(strings.TrimPrefix(typed, "./"), ".class")
	return strings.NewReplacer("/", ".", `\`, ".").Replace(strings.TrimSuffix(typed, "/"))
}

// pattern matches the dotted names of classes. * and ? stay within one word, and ** does not. A glob with no dot
// is for simple names, and a name with no wildcard for a class, or for all that is inside a package or a class.
func pattern(typed string) *regexp.Regexp {
	dotted := strings.ToValidUTF8(sourceName(dottedName(typed)), "?")
	expression := strings.NewReplacer(`\*\*\.`, `(.*\.)?`, `\*\*`, `.*`, `\*`, `[^.]*`, `\?`, `[^.]`).Replace(regexp.QuoteMeta(dotted))
	switch {
	case !isGlob(dotted):
		expression += `(\..*)?`
	case !strings.Contains(dotted, "."):
		expression = `(.*\.)?` + expression
	}
	return regexp.MustCompile("^" + expression + "$")
}

func (r resolver) resolveGlob(typed string) ([]Target, error) {
	matcher := pattern(typed)
	names := slices.DeleteFunc(r.path.Names(), func(name string) bool { return !matcher.MatchString(classfile.JavaName(name)) })
	if len(names) == 0 {
		return nil, fmt.Errorf("no class on the classpath matches %s\n  * stays within one word of a name and ** does not, as in 'com.example.**.*Service'", typed)
	}
	return r.resolveAll(names, typed, typed)
}

// resolveFile finds the classes of a class file, a JAR or a directory.
func (r resolver) resolveFile(typed string) ([]Target, error) {
	file, err := filepath.Abs(typed)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(typed, ".class") && !isDirectory(typed) {
		name, err := classIn(typed)
		if err != nil {
			return nil, err
		}
		return r.resolveName(classfile.JavaName(name))
	}
	var names []string
	for _, entry := range r.path.Entries() {
		switch {
		case entry == file || Within(entry, file) && isDirectory(entry):
			names = append(names, r.path.NamesIn(entry)...)
		case Within(file, entry):
			prefix := filepath.ToSlash(strings.TrimPrefix(file, entry))[1:] + "/"
			names = append(names, slices.DeleteFunc(r.path.NamesIn(entry), func(name string) bool { return !strings.HasPrefix(name, prefix) })...)
		}
	}
	if len(names) > 0 {
		slices.Sort(names)
		return r.resolveAll(slices.Compact(names), typed, typed)
	}
	if !isDirectory(typed) {
		if err := classpath.Check(r.path.JDK(), typed); err != nil {
			return nil, fmt.Errorf("%s %w", typed, err)
		}
	} else if s := takeSurvey(file); len(s.classes) > 0 {
		return nil, fmt.Errorf("the classes in %s are not on the classpath\n  give the root of their packages with --classpath", typed)
	} else if len(s.sources) > 0 {
		return nil, fmt.Errorf("%s has only source files\n  %s", typed, compileFirst(s.sources[0]))
	}
	return nil, fmt.Errorf("%s has no class files\n  build the project, and name the directory or JAR that the compiler wrote", typed)
}

// classIn returns the internal name of the class in a file.
func classIn(file string) (string, error) {
	if !isSmallFile(file) {
		return "", fmt.Errorf("%s is not a file within the limit of %d MiB for a class", file, maxSurveyFileSize>>20)
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	class, err := classfile.Parse(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", file, err)
	}
	return class.Name, nil
}

// EntryOf returns the classpath entry that a target needs, if it is a JAR, a class file or a directory of classes.
// If there is a classpath, a word that could be a package counts as a directory only if it is the root of its classes.
func EntryOf(typed string, hasClasspath bool) string {
	info, err := os.Stat(typed)
	switch {
	case err != nil:
		return ""
	case !info.IsDir() && strings.HasSuffix(typed, ".class"):
		_, root := inspect(typed)
		return root
	case !info.IsDir() && IsArchive(typed):
		return typed
	case !info.IsDir():
		return ""
	}
	dir, _ := filepath.Abs(typed) // If it fails, no class is found.
	for _, file := range filter(takeSurvey(dir).classes, func(string) bool { return true }) {
		if _, root := inspect(file); root == dir || root != "" && Within(dir, root) && (!hasClasspath || !isQualifiedName(typed)) {
			return root
		}
	}
	return ""
}

// IsArchive goes by the name alone.
func IsArchive(typed string) bool {
	return slices.Contains([]string{".jar", ".war", ".zip"}, strings.ToLower(filepath.Ext(typed)))
}

// Exclude removes the targets that match a pattern, and returns the patterns that match none.
func Exclude(targets []Target, patterns []string) (kept []Target, idle []string, err error) {
	kept = slices.Clone(targets)
	for _, typed := range patterns {
		matcher := pattern(typed)
		matches := func(t Target) bool { return matcher.MatchString(t.Name) || matcher.MatchString(sourceName(t.Name)) }
		kept = slices.DeleteFunc(kept, matches)
		if !slices.ContainsFunc(targets, matches) {
			idle = append(idle, typed)
		}
	}
	if len(kept) == 0 {
		return nil, nil, errors.New("--exclude leaves no class to test\n  make its patterns narrower")
	}
	return kept, idle, nil
}
