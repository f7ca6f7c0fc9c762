package project

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatype"
	"clew/internal/platform/usertext"
)

// Affected keeps the targets whose behaviour a change may have altered. Those are the classes that were compiled from a
// changed file or read a changed resource, and all that use one of them, however indirectly. A change to the build can
// alter any dependency, so it affects every class that is built below it.
func Affected(path *classpath.Path, targets []Target, change Change) []Target {
	g := dependencies{path: path, users: map[string][]string{}}
	sources, hasResource := sourcesAmong(change.Files), slices.ContainsFunc(change.Files, func(file string) bool { return isResource(path, file) })
	var changed []string
	for _, entry := range path.Entries() {
		place := RealPath(entry)
		isLibrary := !isDirectory(entry) && !Within(place, change.Root)
		names := path.NamesIn(entry)
		if isLibrary && !slices.ContainsFunc(targets, func(t Target) bool { return slices.Contains(names, internalName(t.Name)) }) {
			continue
		}
		whole := slices.ContainsFunc(change.Files, func(file string) bool { return file == place || builds(file, place) })
		for _, name := range names {
			path.Trim()
			class, err := path.Load(name)
			if err != nil {
				changed = append(changed, name) // Nothing shows that it is as before.
				continue
			}
			g.add(class)
			if whole || sources.has(class) || hasResource && readsResources(class) {
				changed = append(changed, name)
			}
		}
	}
	affected := g.dependents(changed)
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool { return !affected[internalName(t.Name)] })
}

// dependencies says which of the project's classes name each class.
type dependencies struct {
	path  *classpath.Path
	users map[string][]string
}

func (g dependencies) add(class *classfile.Class) {
	for name := range class.Pool.Mentions() {
		if users := g.users[name]; name != class.Name && (len(users) == 0 || users[len(users)-1] != class.Name) {
			g.users[name] = append(users, class.Name)
		}
	}
}

// supertypes leaves out the JDK's, since nearly every class uses Object or a collection.
func (g dependencies) supertypes(name string) []string {
	all := javatype.Supertypes(name, func(name string) *classfile.Class {
		class, _ := g.path.Load(name) // One that is missing has no known supertypes.
		return class
	})
	return slices.DeleteFunc(all, func(super string) bool { return super == name || g.path.InJDK(super) })
}

// dependents returns the changed classes and all that may run their code.
func (g dependencies) dependents(changed []string) map[string]bool {
	affected, viaSubtype := map[string]bool{}, map[string]bool{}
	for len(changed) > 0 {
		name := changed[0]
		changed = changed[1:]
		if affected[name] {
			continue
		}
		affected[name], changed = true, append(changed, g.users[name]...)
		// Code that calls a supertype may be handed this class. Its other subtypes, which merely extend it, are not.
		for _, super := range g.supertypes(name) {
			for _, user := range g.users[super] {
				if !viaSubtype[super] && !slices.Contains(g.supertypes(user), super) {
					changed = append(changed, user)
				}
			}
			viaSubtype[super] = true
		}
	}
	// An abstract class is tested through its subclasses.
	for super := range viaSubtype {
		affected[super] = true
	}
	return affected
}

// changedSources holds changed files by their names without a directory.
type changedSources map[string][]string

func sourcesAmong(files []string) changedSources {
	byName := changedSources{}
	for _, file := range files {
		byName[filepath.Base(file)] = append(byName[filepath.Base(file)], file)
	}
	return byName
}

var packageDeclaration = regexp.MustCompile(`(?s)^(?:\s|//[^\r\n]*|/\*.*?\*/)*package\s+([^;]+);`)

// has reports whether a class was compiled from one of the files. A source need not lie in its package's directory, so
// a Java file is matched by the package that it declares, and any other by its name alone.
func (s changedSources) has(class *classfile.Class) bool {
	dotted := classfile.JavaName(class.Name)
	outermost, _, _ := strings.Cut(lastWord(dotted), "$")
	return slices.ContainsFunc(s[cmp.Or(class.SourceFile, outermost+".java")], func(file string) bool {
		saved, err := usertext.ReadFile(file, maxSurveyFileSize>>20)
		if err != nil || filepath.Ext(file) != ".java" {
			return err == nil
		}
		declared := ""
		if match := packageDeclaration.FindStringSubmatch(usertext.Decode(saved)); match != nil {
			declared = strings.Join(strings.Fields(match[1]), "")
		}
		return declared == packageOf(dotted)
	})
}

// builds reports whether a file is part of the definition of the build that made a classpath entry.
func builds(file, entry string) bool {
	dir, name := filepath.Split(file)
	switch {
	case strings.HasSuffix(name, ".versions.toml"):
		return Within(entry, filepath.Join(dir, ".."))
	case name == "pom.xml", name == "gradle.properties", strings.HasSuffix(name, ".gradle"), strings.HasSuffix(name, ".gradle.kts"):
		return Within(entry, dir)
	}
	return false
}

// isResource reports whether a file is one of a build's main resources, or has a copy in a directory of classes.
func isResource(path *classpath.Path, file string) bool {
	if strings.Contains(filepath.ToSlash(file), "/src/main/resources/") {
		return true
	}
	if ext := filepath.Ext(file); ext == ".java" || ext == ".class" {
		return false
	}
	parts := strings.Split(filepath.ToSlash(file), "/")
	return slices.ContainsFunc(path.Entries(), func(entry string) bool {
		for i := range parts {
			if isRegular(filepath.Join(entry, filepath.Join(parts[i:]...))) {
				return true
			}
		}
		return false
	})
}

// readsResources goes by the names of the methods that a class calls, which libraries mostly share with the JDK.
func readsResources(class *classfile.Class) bool {
	for i := range class.Pool.Len() {
		member, err := class.Pool.Member(i)
		if err == nil && (strings.Contains(member.Name+member.Class, "Resource") || member.Class == "java/util/ServiceLoader") {
			return true
		}
	}
	return false
}
