package project

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Spot is the source file, or the line of it, by which the user named a target.
type Spot struct {
	// File is absolute if the user's path was. If the source was not found, it is the path within the packages.
	File string
	Line int // 0 for the whole file
	// Nearest has the lines with code that are next to Line on either side, or Line alone if it has code.
	// It is empty if the classes have no line numbers.
	Nearest []int
	// IsStale says that the file has changed since the class was compiled.
	IsStale bool
}

// sourceTarget matches a source file, and what follows its name. Editors and compilers may add a column to the line.
var sourceTarget = regexp.MustCompile(`^(.*\.(?:java|kt|groovy|scala))(?::(.*?)(?::\d+)?:?)?$`)

// IsSource reports whether a target is a source file or a line of one, and not a package such as org.apache.groovy.
func IsSource(typed string) bool {
	parts := sourceTarget.FindStringSubmatch(typed)
	if parts == nil || isDirectory(typed) || isGlob(typed) {
		return false
	}
	return parts[1] != typed || isRegular(typed) || strings.ContainsAny(typed, `/\`) || strings.ToLower(typed) != typed
}

// resolveSource finds the classes that were compiled from a file, or the one of them that has a line.
func (r resolver) resolveSource(typed string) ([]Target, error) {
	parts := sourceTarget.FindStringSubmatch(typed)
	line, err := strconv.Atoi(parts[2])
	if parts[1] != typed && (err != nil || line < 1) {
		return nil, fmt.Errorf("%s names no line\n  give one line's number, from 1, as in %s:42", typed, parts[1])
	}
	file, names, err := r.findSource(parts[1])
	if err != nil {
		return nil, err
	}
	spot := Spot{File: file, Line: line}
	if line > 0 {
		var holder string
		holder, spot.Nearest = r.nearestCode(names, line)
		spot.IsStale = isStale(r.path.Entries(), holder, file)
		class, err := r.path.Load(holder)
		t, blocked := r.target(holder, class, err)
		// A class without code has none on this line either, which is the answer that the user needs.
		if blocked != nil && (err != nil || slices.Contains(spot.Nearest, line)) {
			return nil, blocked.errorFor(t.Name)
		}
		t.Spot = spot
		return []Target{t}, nil
	}
	targets, err := r.resolveAll(names, typed, typed)
	for i := range targets {
		targets[i].Spot = spot
	}
	return targets, err
}

// findSource returns the file that a path names, and its top-level classes. A path that leads nowhere may be the end of one.
func (r resolver) findSource(typed string) (file string, names []string, err error) {
	if isRegular(typed) {
		names = r.compiledFrom(typed)
		if len(names) == 0 {
			return "", nil, fmt.Errorf("no class on the classpath was compiled from %s\n  %s", typed, compileFirst(typed))
		}
		return typed, names, nil
	}
	found := r.sourcesEndingIn(filepath.ToSlash(filepath.Clean(typed)))
	files := slices.Sorted(maps.Keys(found))
	switch len(files) {
	case 0:
		return "", nil, fmt.Errorf("there is no file %s, and no class on the classpath was compiled from one\n  check the name, and build the project first", typed)
	case 1:
		return files[0], found[files[0]], nil
	}
	return "", nil, fmt.Errorf("%s may be any of %d files; name one of them:\n  %s", typed, len(files), strings.Join(files, "\n  "))
}

// sourcesEndingIn maps the files whose paths have an end, with slashes, to their classes. It turns to JARs only if the user's
// own directories have none, so that a library's Order.java does not make the project's ambiguous.
func (r resolver) sourcesEndingIn(end string) map[string][]string {
	base, found := path.Base(end), map[string][]string{}
	finder := NewSourceFinder(nil, r.path.Entries())
	add := func(file string, names []string) {
		if absolute, _ := filepath.Abs(file); len(names) > 0 && strings.HasSuffix(filepath.ToSlash(absolute), "/"+end) {
			found[file] = names
		}
	}
	addNamesakes := func(inDirectories bool) {
		for _, entry := range r.path.Entries() {
			if isDirectory(entry) != inDirectories {
				continue
			}
			for _, name := range r.path.NamesIn(entry) {
				if path.Base(name)+path.Ext(base) == base {
					file, _ := finder.Find(name, base, 0)
					add(file, r.classesOf(path.Dir(name), file))
				}
			}
		}
	}
	addNamesakes(true)
	if len(found) == 0 { // A file need not have a class of its own name.
		for _, file := range finder.inCheckout()[base] {
			add(FromHere(file), r.compiledFrom(file))
		}
	}
	if len(found) == 0 {
		addNamesakes(false)
	}
	return found
}

// compiledFrom lists the top-level classes of a source file.
func (r resolver) compiledFrom(file string) []string {
	names := packagesIn(readText(file))
	classes := r.classesOf(internalName(strings.Join(names, ".")), file)
	if len(classes) == 0 && len(names) > 1 { // A comment or a text block may have a line that looks like the clause.
		for _, name := range names {
			classes = append(classes, r.classesOf(internalName(name), file)...)
		}
	}
	return classes
}

// classesOf lists the top-level classes of a package, which has slashes, that were compiled from a file.
func (r resolver) classesOf(pkg, file string) (classes []string) {
	pkg, base := path.Clean(pkg), filepath.Base(file)
	namesake, text := path.Join(pkg, strings.TrimSuffix(base, path.Ext(base))), readText(file)
	var names []string
	for _, entry := range r.path.Entries() {
		if isDirectory(filepath.Join(entry, pkg)) {
			files, _ := os.ReadDir(filepath.Join(entry, pkg)) // What cannot be read has no classes.
			for _, f := range files {
				if simple, isClass := strings.CutSuffix(f.Name(), ".class"); isClass {
					names = append(names, path.Join(pkg, simple))
				}
			}
		}
	}
	if !slices.Contains(names, namesake) {
		names = slices.DeleteFunc(r.path.Names(), func(name string) bool { return path.Dir(name) != pkg })
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		// To spare a large package, only the classes that the text mentions are read.
		if text != "" && !strings.Contains(text, path.Base(name)) && !strings.HasPrefix(name, namesake) {
			continue
		}
		class, err := r.path.Load(name)
		if err != nil {
			if name == namesake {
				classes = append(classes, name) // The caller says what is wrong with it.
			}
			continue
		}
		_, isNested := class.Nesting()
		if !isNested && (class.SourceFile == base || class.SourceFile == "" && (name == namesake || declares(text, path.Base(name)))) {
			classes = append(classes, name)
		}
	}
	return classes
}

// nearestCode returns the top-level class that has the code nearest to a line, and the lines for [Spot.Nearest].
func (r resolver) nearestCode(names []string, line int) (holder string, nearest []int) {
	holders := map[int]string{}
	before, after := 0, 0
	for _, name := range names {
		top, err := r.path.Load(name)
		if err != nil {
			return name, nil
		}
		for _, class := range append(r.path.Nested(top), top) {
			for _, m := range class.Methods {
				for _, start := range m.SourceLines() {
					holders[start.Line] = cmp.Or(holders[start.Line], name)
					if n := start.Line; n <= line {
						before = max(before, n)
					} else if after == 0 || n < after {
						after = n
					}
				}
			}
		}
	}
	if before == line {
		after = 0
	}
	return cmp.Or(holders[before], holders[after], names[0]), slices.DeleteFunc([]int{before, after}, func(n int) bool { return n == 0 })
}

// Newer returns the source file of a target if that has changed since it was compiled, or else "".
func (f *SourceFinder) Newer(t Target) string {
	if file, _ := f.Find(internalName(t.Name), t.SourceFile, 0); isStale(f.entries, internalName(t.Name), file) {
		return file
	}
	return ""
}

// isStale reports whether a source file is newer than the file of its class. A class in a JAR never is.
func isStale(entries []string, class, file string) bool {
	i := indexOfEntry(entries, class)
	source, err := os.Stat(file)
	if i < 0 || err != nil {
		return false
	}
	compiled, err := os.Stat(filepath.Join(entries[i], class+".class"))
	return err == nil && source.ModTime().After(compiled.ModTime())
}
