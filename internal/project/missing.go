package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/platform/spelling"
)

func partOfJDK(typed string) error {
	return fmt.Errorf("%s is part of the JDK, which Clew does not write tests for\n  name a class or package of your own, from the classpath", typed)
}

// mayHavePackage spares a wrong name the listing of a huge directory, such as a home.
func (r resolver) mayHavePackage(prefix string) bool {
	return slices.ContainsFunc(r.path.Entries(), func(entry string) bool {
		return !isDirectory(entry) || isDirectory(filepath.Join(entry, filepath.FromSlash(prefix)))
	})
}

func (r resolver) notFound(typed, remedy string) error {
	kind := "class or package"
	if initial, _ := utf8.DecodeRuneInString(lastWord(typed)); unicode.IsUpper(initial) {
		kind = "class"
	}
	entries := r.path.Entries()
	for i, entry := range entries {
		entries[i] = shorten(entry)
	}
	const shown = 3
	if len(entries) > shown+1 {
		entries = append(entries[:shown], "...")
	}
	return fmt.Errorf("%s %s not found on the classpath %q\n  %s",
		kind, typed, strings.Join(entries, string(filepath.ListSeparator)), strings.TrimSpace(remedy))
}

// misplaced explains a class file that lies where typed would, but holds another class.
func (r resolver) misplaced(typed string, wrong *classpath.WrongNameError) error {
	if strings.EqualFold(wrong.Got, wrong.Want) {
		return r.notFound(typed, spelling.DidYouMean([]string{sourceName(wrong.Got)}))
	}
	if root := rootOf(wrong.File, wrong.Got); root != "" {
		return r.notFound(typed, tryInstead(wrong.File, wrong.Got, root))
	}
	return r.notFound(typed, fmt.Sprintf("%s holds the class %s, and must be at %s.class in a classpath entry: compile with javac -d classes",
		shorten(wrong.File), classfile.JavaName(wrong.Got), wrong.Got))
}

func tryInstead(file, class, root string) string {
	return fmt.Sprintf("%s holds the class %s: try that name, with --classpath %s", shorten(file), sourceName(class), ShellWord(shorten(root)))
}

func compileFirst(source string) string {
	return fmt.Sprintf("Clew reads compiled classes: compile it (javac -d classes %s) and use --classpath classes", ShellWord(shorten(source)))
}

// Missing explains why the classpath lacks a class, by the likeliest cause.
func Missing(path *classpath.Path, typed string) error { return resolver{path: path}.missing(typed) }

// missing explains a target that is neither a class nor a package, by the likeliest cause.
func (r resolver) missing(typed string) error {
	if err := fileAsTarget(typed); err != nil {
		return err
	}
	dotted := strings.Trim(strings.NewReplacer("/", ".", `\`, ".").Replace(typed), ".*")
	if dotted == "" {
		return fmt.Errorf("%q is not a class or package name\n  name one such as com.example.Cart or com.example", typed)
	}
	if r.path.InJDK(internalName(dotted) + "/Any") {
		return partOfJDK(typed)
	}

	directories := slices.DeleteFunc(r.path.Entries(), func(entry string) bool { return !isDirectory(entry) })
	inside := takeSurvey(directories...)
	var around survey
	if here, err := os.Getwd(); err == nil && !slices.Contains(directories, here) {
		around = takeSurvey(here)
	}
	var names []string
	if !inside.partial {
		names = r.path.Names()
	}
	exact, near := r.similar(dotted, names)

	// A class of the same simple name on the classpath beats one that merely lies nearby.
	for _, s := range []survey{inside, around} {
		if entry := s.entryFor(dotted); entry != "" && !slices.Contains(r.path.Entries(), entry) {
			return r.notFound(typed, fmt.Sprintf("%s has it: try --classpath %s", shorten(entry), ShellWord(shorten(entry))))
		}
		if exact {
			return r.notFound(typed, spelling.DidYouMean(near))
		}
	}
	for _, file := range filter(inside.classes, func(file string) bool { return filepath.Base(file) == lastWord(dotted)+".class" }) {
		if class, root := inspect(file); root != "" {
			return r.notFound(typed, tryInstead(file, class, root))
		} else if class != "" {
			return r.misplaced(typed, &classpath.WrongNameError{File: file, Got: class})
		}
	}
	for _, s := range []survey{inside, around} {
		if source := s.sourceFor(dotted); source != "" {
			return r.notFound(typed, "there is only its source, and "+compileFirst(source))
		}
	}
	switch {
	case len(near) > 0:
		return r.notFound(typed, spelling.DidYouMean(near))
	case len(inside.jars) > 0 && len(inside.classes) == 0:
		wildcard := filepath.Join(shorten(filepath.Dir(inside.jars[0])), "*")
		return r.notFound(typed, "a directory does not stand for the JARs in it: name each, or try --classpath "+ShellWord(wildcard))
	case inside.partial:
		return r.notFound(typed, "check the name, and give the directory at the root of the compiled packages, such as target/classes")
	case len(names) > 0:
		return r.notFound(typed, "check the name; the classes there include "+classfile.JavaName(names[0]))
	case len(inside.sources) > 0:
		return r.notFound(typed, "it has only source files, and "+compileFirst(inside.sources[0]))
	}
	return r.notFound(typed, "it has no class files: build the project, and give the directory or JAR that the compiler wrote")
}

// fileAsTarget returns an error if typed is the name of a file.
func fileAsTarget(typed string) error {
	switch filepath.Ext(typed) {
	case ".java":
		return fmt.Errorf("%s is a source file, not a class name\n  %s; then name the class, as in com.example.Cart", typed, compileFirst(typed))
	case ".jar":
		return fmt.Errorf("there is no JAR %s\n  check the path, and build the project first", typed)
	case ".class":
		remedy := "leave out .class, and join the package's names with dots, as in com.example.Cart"
		if class, root := inspect(typed); root != "" {
			remedy = tryInstead(typed, class, root)
		}
		return fmt.Errorf("%s is a file name, not a class name\n  %s", typed, remedy)
	}
	return nil
}

var localClass = regexp.MustCompile(`\$\d`)

// similar returns the classes and packages whose last word is closest to that of
// dotted, and whether it is the same word but for letter case.
func (r resolver) similar(dotted string, names []string) (exact bool, near []string) {
	// For each word, the names that end in it, each with a class that shows it to be real.
	byWord := map[string]map[string]string{}
	var words []string
	for _, name := range names {
		if localClass.MatchString(name) {
			continue
		}
		for spelling := sourceName(name); spelling != ""; spelling = packageOf(spelling) {
			word := lastWord(spelling)
			if byWord[word] == nil {
				byWord[word], words = map[string]string{}, append(words, word)
			}
			byWord[word][spelling] = name
		}
	}
	dotted = sourceName(dotted)
	for _, word := range spelling.Nearest(lastWord(dotted), words) {
		for spelling, witness := range byWord[word] {
			if _, err := r.path.Load(witness); !errors.As(err, new(*classpath.WrongNameError)) {
				near = append(near, spelling)
				exact = exact || strings.EqualFold(word, lastWord(dotted))
			}
		}
	}
	if closest := spelling.Nearest(dotted, near); len(closest) > 0 {
		return exact, closest
	}
	return exact, spelling.FirstFew(near)
}
