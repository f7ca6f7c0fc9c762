package project

import (
	"archive/zip"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
	if found, _ := FindSource(entries, internalName(class), path.Base(within), 0); isSmallFile(found) {
		data, _ := os.ReadFile(found) // The report does without it.
		return usertext.Decode(data)
	}
	return ""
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

// FindSource looks for the source file of a class, in the modules that hold the classpath's entries and in the working
// directory. It returns a path from there, and the text of one line. Failing that, it returns the path within the packages.
func FindSource(entries []string, class, file string, line int) (found, text string) {
	if file == "" || strings.ContainsAny(file, `/\`) {
		return "", ""
	}
	within := filepath.FromSlash(path.Join(path.Dir(class), file))
	here, err := os.Getwd()
	if err != nil || !filepath.IsLocal(within) {
		return within, ""
	}
	// The entry that has the class goes first, since two modules may have files of one name.
	entries = slices.Clone(entries)
	if i := slices.IndexFunc(entries, func(entry string) bool { return isRegular(filepath.Join(entry, class+".class")) }); i > 0 {
		entries[0], entries[i] = entries[i], entries[0]
	}
	var modules []string
	for _, entry := range entries {
		for range maxModuleDepth + 1 {
			modules, entry = append(modules, entry), filepath.Dir(entry)
		}
	}
	for _, module := range append(modules, here) {
		for _, root := range sourceRoots {
			found = filepath.Join(module, root, within)
			if !isRegular(found) {
				continue
			}
			data, _ := os.ReadFile(found) // The path is of use even so.
			if lines := strings.Split(usertext.Decode(data), "\n"); line >= 1 && line <= len(lines) {
				text = strings.TrimSpace(lines[line-1])
			}
			if relative, err := filepath.Rel(here, found); err == nil && filepath.IsLocal(relative) {
				found = relative
			}
			return found, text
		}
	}
	return within, ""
}

func isRegular(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}
