package revision

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

var (
	buildFile = regexp.MustCompile(`/(pom\.xml|gradle\.properties|lombok\.config)$|\.(gradle|gradle\.kts|lockfile|versions\.toml)$|/(\.mvn|buildSrc|build-logic)/`)
	prose     = regexp.MustCompile(`\.(md|adoc|rst)$|/\.(github/|gitignore$|editorconfig$)`)
)

// needsBuild reports whether a changed file shows at a glance that the tree's classes will not do. Then both builds can start at once.
func needsBuild(file string) bool {
	module, source, isMain := strings.Cut(filepath.ToSlash(file), "/src/main/")
	if !isMain {
		return buildFile.MatchString(filepath.ToSlash(file))
	}
	class, isJava := strings.CutSuffix(strings.TrimPrefix(source, "java/"), ".java")
	return !isJava || exists(file) && !slices.ContainsFunc([]string{"target/classes", "build/classes/java/main"}, func(output string) bool {
		return isAsNew(filepath.Join(module, output, class+".class"), file)
	})
}

func isAsNew(class, source string) bool {
	classInfo, classErr := os.Stat(class)
	sourceInfo, sourceErr := os.Stat(source)
	return classErr == nil && sourceErr == nil && !classInfo.ModTime().Before(sourceInfo.ModTime())
}

// staleness says why the tree's own classes may not be what its build would make now, or returns "".
//
// Times alone would miss the classes of another branch, or of an IDE's compiler. So the classes must be the revision's,
// byte for byte, but for those of the changed sources, which must differ and be newer than those.
func (b *Builds) staleness() string {
	edited := map[string]string{} // the changed sources, by their paths within the packages, less ".java"
	for _, file := range b.change.Files {
		if class, isSource := b.classOf(file); isSource {
			edited[class] = file
		} else if !b.isBystander(file) {
			return file + " may bear on the build"
		}
	}
	uncompiled, inputs := maps.Clone(edited), sync.OnceValue(b.Old.inputs)
	for _, dir := range b.Old.outputs() {
		own := moved(dir, b.Old.top, b.New.top)
		for _, name := range differing(dir, own) {
			class, isClass := strings.CutSuffix(name, ".class")
			class, _, _ = strings.Cut(class, "$")
			before, after := filepath.Join(dir, name), filepath.Join(own, name)
			switch source := edited[class]; {
			case !isClass && !inputs()[filepath.Base(name)]: // The build writes it, often with the time of day.
			case source == "" || !b.isCompiled(source, before, after):
				return after + " is neither the revision's nor newly compiled"
			default:
				delete(uncompiled, class)
			}
		}
	}
	for _, source := range uncompiled {
		return source + " has changed, and its classes have not"
	}
	return ""
}

// classOf returns the path of a file's class within the packages, if the file is among the main Java sources.
func (b *Builds) classOf(file string) (string, bool) {
	for _, m := range b.New.Modules {
		for _, dir := range m.Sources {
			if project.Within(file, dir) {
				return strings.CutSuffix(moved(file, dir, ""), ".java")
			}
		}
	}
	return "", false
}

// isBystander reports whether a changed file can have no effect on the main classes.
func (b *Builds) isBystander(file string) bool {
	name := "/" + filepath.ToSlash(b.change.Relative(file))
	switch isIn := func(dir string) bool { return project.Within(file, dir) }; {
	case buildFile.MatchString(name), slices.ContainsFunc(b.New.Modules, func(m buildtool.Module) bool { return slices.ContainsFunc(m.Sources, isIn) }):
		return false
	case strings.Contains(name, "/src/test/"), slices.ContainsFunc(b.New.Modules, func(m buildtool.Module) bool { return isIn(m.Tests) }):
		return true
	case strings.Contains(name, "/src/"), filepath.Ext(name) == ".java", project.IsArchive(name):
		return false
	}
	// The build's files are as they were, so they do not name a new one.
	return prose.MatchString(name) || !exists(moved(file, b.New.top, b.Old.top))
}

// isCompiled reports whether a class file, or its absence, can be what the build makes of a changed source. before is the revision's.
func (b *Builds) isCompiled(source, before, after string) bool {
	data, err := os.ReadFile(after)
	if err != nil {
		return !exists(source) || strings.Contains(filepath.Base(after), "$")
	}
	// Eclipse's compiler makes a class even of a source with errors.
	if !isAsNew(after, source) || bytes.Contains(data, []byte("Unresolved compilation problem")) {
		return false
	}
	// Other modules may still have the old constants compiled in, or call what is no longer there.
	return len(b.Old.Modules) == 1 || !exists(before) || outline(before) == outline(after)
}

// outline returns what the compilation of other classes takes from a class file.
func outline(file string) string {
	data, _ := os.ReadFile(file) // Parsing fails too.
	class, err := classfile.Parse(data)
	if err != nil {
		return file
	}
	var text strings.Builder
	for _, f := range class.Fields {
		if constant, _ := class.Pool.Constant(f.Constant); !f.Flags.Has(classfile.Private) {
			fmt.Fprintln(&text, f.Flags, f.Name, f.Desc, constant)
		}
	}
	for _, m := range class.Methods {
		if !m.Flags.Has(classfile.Private) {
			fmt.Fprintln(&text, m.Flags, m.Name, m.Desc)
		}
	}
	return text.String()
}

// outputs returns the directories of classes and resources that the build has written.
func (v Version) outputs() (dirs []string) {
	for _, m := range v.Modules {
		for _, entry := range slices.Concat(m.Classes, m.Classpath, m.Runtime) {
			if project.Within(entry, v.top) && !project.IsArchive(entry) && !slices.Contains(dirs, entry) {
				dirs = append(dirs, entry)
			}
		}
	}
	return dirs
}

// inputs lists the names of the files that the build has not written.
func (v Version) inputs() map[string]bool {
	names := map[string]bool{}
	for _, file := range filesIn(v.Root, func(dir string) bool { return buildtool.IsOutput(dir) || filepath.Base(dir) == ".git" }) {
		names[filepath.Base(file)] = true
	}
	return names
}

// differing lists the files that two directories do not have alike.
func differing(a, b string) []string {
	none := func(string) bool { return false }
	names := slices.Concat(filesIn(a, none), filesIn(b, none))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return project.SameContent(filepath.Join(a, name), filepath.Join(b, name)) })
}

// filesIn lists the files below a directory, by their paths from there.
func filesIn(top string, skips func(dir string) bool) (names []string) {
	// What cannot be read counts as absent.
	_ = filepath.WalkDir(top+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case !entry.IsDir():
			names = append(names, moved(path, top, ""))
		case skips(path):
			return fs.SkipDir
		}
		return nil
	})
	return names
}
