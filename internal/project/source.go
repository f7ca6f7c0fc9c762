package project

import (
	"archive/zip"
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/platform/usertext"
)

// sourceRoots are where build tools keep sources, within a module.
var sourceRoots = []string{"src/main/java", "src/test/java", "src/main/kotlin", "src/test/kotlin", "src", "java", "."}

// maxModuleDepth is how far below its module a classpath entry may be, as Gradle's build/classes/java/main is.
const maxModuleDepth = 4

// ReadSource returns the text of a source file, whose path within the packages has slashes. It looks in some
// directories and JARs of sources, then beside the classpath's entries. It returns "" if it finds none.
func ReadSource(roots, entries []string, class, within string) string {
	if !filepath.IsLocal(within) {
		return ""
	}
	roots = slices.Clone(roots)
	for _, entry := range entries {
		if stem, ok := strings.CutSuffix(entry, ".jar"); ok && isRegular(stem+"-sources.jar") {
			roots = append(roots, stem+"-sources.jar")
		}
	}
	for _, root := range roots {
		if data := readWithin(root, within); data != nil {
			return usertext.Decode(data)
		}
	}
	return readText(inUsualPlace(nil, entries, internalName(class), filepath.FromSlash(within)))
}

func readWithin(root, file string) []byte {
	files := os.DirFS(root)
	if isRegular(root) {
		archive, err := zip.OpenReader(root)
		if err != nil {
			return nil
		}
		defer archive.Close()
		files = archive
	}
	if info, err := fs.Stat(files, file); err != nil || !info.Mode().IsRegular() || info.Size() > maxSurveyFileSize {
		return nil
	}
	data, _ := fs.ReadFile(files, file) // The report does without it.
	return data
}

// A SourceFinder finds the source files of the classes on a classpath.
type SourceFinder struct {
	// roots are the build's directories of sources.
	roots, entries []string
	// inCheckout lists the sources of the roots and of the whole checkout by file name. It is for when the usual places fail.
	inCheckout func() map[string][]string
}

// NewSourceFinder returns a finder that has read nothing yet.
func NewSourceFinder(roots, entries []string) *SourceFinder {
	return &SourceFinder{roots, entries, sync.OnceValue(func() map[string][]string { return listSources(roots) })}
}

// Find looks for the source of a class, given the name of the file if the class has it. It returns a path from the working
// directory, and the text of one line. Failing that, it returns the path within the packages.
func (f *SourceFinder) Find(class, file string, line int) (found, text string) {
	if class == "" || strings.ContainsAny(file, `/\`) {
		return "", ""
	}
	outermost, _, _ := strings.Cut(path.Base(class), "$")
	name := cmp.Or(file, outermost+".java")
	within := filepath.FromSlash(path.Join(path.Dir(class), name))
	if !filepath.IsLocal(within) {
		return within, ""
	}
	found = inUsualPlace(f.roots, f.entries, class, within)
	if found == "" {
		found = f.search(class, f.inCheckout()[name], "")
	}
	if found == "" && file == "" {
		// A class that is not public may be in any file of its package.
		all := slices.Concat(slices.Collect(maps.Values(f.inCheckout()))...)
		found = f.search(class, slices.DeleteFunc(all, func(source string) bool {
			return !strings.HasSuffix(filepath.Dir(source), strings.TrimSuffix(filepath.Dir(within), "."))
		}), outermost)
	}
	if found == "" {
		return within, ""
	}
	if lines := strings.Split(readText(found), "\n"); line >= 1 && line <= len(lines) {
		text = strings.TrimSpace(lines[line-1])
	}
	if relative := FromHere(found); filepath.IsLocal(relative) {
		found = relative
	}
	return found, text
}

// inUsualPlace looks in the roots, then in the modules that hold the classpath's entries, and in the working directory.
func inUsualPlace(roots, entries []string, class, within string) string {
	// The entry that has the class goes first, since two modules may have files of one name.
	entries = slices.Clone(entries)
	if i := indexOfEntry(entries, class); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	var modules []string
	for _, entry := range entries {
		for range maxModuleDepth + 1 {
			modules, entry = append(modules, entry), filepath.Dir(entry)
		}
	}
	for _, root := range roots {
		if found := filepath.Join(root, within); isRegular(found) {
			return found
		}
	}
	for _, module := range append(modules, ".") {
		for _, root := range sourceRoots {
			if found := filepath.Join(module, root, within); isRegular(found) {
				return found
			}
		}
	}
	return ""
}

func indexOfEntry(entries []string, class string) int {
	return slices.IndexFunc(entries, func(entry string) bool { return isRegular(filepath.Join(entry, class+".class")) })
}

// search picks, among the candidates that are in the package of a class, the nearest to the class file.
// If declared is not "", the file must also declare a type of that name.
func (f *SourceFinder) search(class string, candidates []string, declared string) string {
	entry := ""
	if i := indexOfEntry(f.entries, class); i >= 0 {
		entry = f.entries[i]
	}
	candidates = slices.SortedFunc(slices.Values(candidates), func(a, b string) int {
		return cmp.Or(sharedDepth(b, entry)-sharedDepth(a, entry), strings.Compare(a, b))
	})
	for _, candidate := range candidates {
		text := readText(candidate)
		if strings.Join(packagesIn(text), ".") == packageOf(classfile.JavaName(class)) && (declared == "" || declares(text, declared)) {
			return candidate
		}
	}
	return ""
}

var packageClause = regexp.MustCompile(`(?m)(?:^|\*/)[ \t]*package\s+([\pL\pN_$.]+)`)

// packagesIn returns the names in a source's package clauses, of which Scala may have several.
func packagesIn(text string) (names []string) {
	for _, clause := range packageClause.FindAllStringSubmatch(text, -1) {
		names = append(names, clause[1])
	}
	return names
}

func declares(text, class string) bool {
	return regexp.MustCompile(`\b(class|interface|enum|record)\s+` + regexp.QuoteMeta(strings.ToValidUTF8(class, "?")) + `\b`).MatchString(text)
}

// sharedDepth counts the directories at the start of a path that another has too.
func sharedDepth(file, other string) (depth int) {
	a, b := strings.Split(file, string(filepath.Separator)), strings.Split(other, string(filepath.Separator))
	for depth < min(len(a), len(b)) && a[depth] == b[depth] {
		depth++
	}
	return depth
}

// maxCheckoutEntries bounds the search of a checkout, which goes breadth first.
const maxCheckoutEntries = 200_000

// listSources lists, by file name, the sources under the roots and in the checkout that has the working directory.
func listSources(roots []string) map[string][]string {
	queue := slices.Clone(roots)
	if here, err := os.Getwd(); err == nil {
		queue = append(queue, cmp.Or(checkoutOf(here), here))
	}
	extensions, sources := slices.Collect(maps.Values(jvmLanguages)), map[string][]string{}
	for room := maxCheckoutEntries; room > 0 && len(queue) > 0; queue = queue[1:] {
		for _, child := range readSome(queue[0], room) {
			room--
			switch name := child.Name(); {
			case strings.HasPrefix(name, ".") || name == "node_modules":
			case child.IsDir():
				queue = append(queue, filepath.Join(queue[0], name))
			case slices.Contains(extensions, filepath.Ext(name)):
				sources[name] = append(sources[name], filepath.Join(queue[0], name))
			}
		}
	}
	return sources
}

// checkoutOf returns the top of the Git checkout that has an absolute path, or "".
func checkoutOf(dir string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}

// ReadFromCheckout returns a file's bytes and its path from the top of the repository, with links resolved. Outside a
// repository, the path is from the working directory. If there is no such file, it returns the given path and nil.
func ReadFromCheckout(file string) (name string, saved []byte) {
	resolve := func(name string) string {
		absolute, _ := filepath.Abs(name) // What cannot be resolved is "", which is no file and has none within it.
		resolved, _ := filepath.EvalSymlinks(absolute)
		return resolved
	}
	here, resolved := resolve("."), resolve(file)
	if !isSmallFile(resolved) {
		return file, nil
	}
	saved, _ = os.ReadFile(resolved) // The path is of use even so.
	for _, top := range []string{checkoutOf(here), checkoutOf(resolved), here} {
		if relative, err := filepath.Rel(top, resolved); err == nil && filepath.IsLocal(relative) {
			return relative, saved
		}
	}
	return resolved, saved
}

// readText returns the text of a source file, or "". Its callers can do without it.
func readText(file string) string {
	if !isSmallFile(file) {
		return ""
	}
	saved, _ := os.ReadFile(file)
	return usertext.Decode(saved)
}

func isRegular(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}
