package project

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/platform/usertext"
)

// jvmLanguages gives the extension of each language's sources, by the name of their root, as in src/test/kotlin.
var jvmLanguages = map[string]string{"java": ".java", "kotlin": ".kt", "groovy": ".groovy", "scala": ".scala"}

var (
	foreignPackage = regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)`)
	foreignClass   = regexp.MustCompile(`\b(?:class|object|interface|trait)\s+(\w+)`)
)

// foreignClasses finds the classes of a package that the build compiles together with the Java tests under root: those
// in other languages, and those in the roots beside it. A Java test of the same name would replace one's class file.
// The result maps each simple name, in lower case, to its source file.
func foreignClasses(root, pkg string) map[string]string {
	roots := []string{root}
	if jvmLanguages[filepath.Base(root)] != "" {
		for language := range jvmLanguages {
			roots = append(roots, filepath.Join(filepath.Dir(root), language))
		}
	}
	slices.Sort(roots)
	found, words := map[string]string{}, strings.Split(pkg, ".")
	for _, other := range slices.Compact(roots) {
		// Kotlin's convention leaves the first words of a package out of its directory.
		for omitted := range len(words) + 1 {
			dir := filepath.Join(other, filepath.Join(words[omitted:]...))
			entries, _ := os.ReadDir(dir) // Most of these directories do not exist.
			for _, entry := range entries {
				if filepath.Ext(entry.Name()) != ".java" || other != root {
					addDeclared(found, filepath.Join(dir, entry.Name()), pkg)
				}
			}
		}
	}
	return found
}

func addDeclared(found map[string]string, file, pkg string) {
	ext := filepath.Ext(file)
	if !slices.Contains(slices.Collect(maps.Values(jvmLanguages)), ext) || !isRegular(file) {
		return
	}
	saved, _ := usertext.ReadFile(file, maxSurveyFileSize>>20) // The file's name counts even so.
	text := usertext.Decode(saved)
	if declared := foreignPackage.FindStringSubmatch(text); declared != nil && declared[1] != pkg {
		return
	}
	found[strings.ToLower(strings.TrimSuffix(filepath.Base(file), ext))] = file
	for _, class := range foreignClass.FindAllStringSubmatch(text, -1) {
		found[strings.ToLower(class[1])] = file
	}
}
