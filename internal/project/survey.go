package project

import (
	"archive/zip"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// These bound the work that goes into one error message.
const (
	maxSurveyEntries     = 20000
	maxSurveyDirectories = 2000
	maxSurveyOpens       = 20 // class files, and JARs
	maxSurveyFileSize    = 64 << 20
)

// A survey lists the Java files under some directories, the shallowest first, by absolute path.
type survey struct {
	classes, sources, jars []string
	partial                bool // a bound was reached
}

func takeSurvey(roots ...string) survey {
	var s survey
	queue, room := slices.Clone(roots), maxSurveyEntries
	for i := 0; i < len(queue); i++ {
		if i == maxSurveyDirectories || room <= 0 {
			s.partial = true
			break
		}
		children := readSome(queue[i], room)
		room -= len(children)
		for _, child := range children {
			path := filepath.Join(queue[i], child.Name())
			switch extension := filepath.Ext(path); {
			case strings.HasPrefix(child.Name(), "."):
			case child.IsDir():
				queue = append(queue, path)
			case extension == ".class":
				s.classes = append(s.classes, path)
			case extension == ".java":
				s.sources = append(s.sources, path)
			case extension == ".jar":
				s.jars = append(s.jars, path)
			}
		}
	}
	return s
}

// readSome lists up to limit entries of dir, sorted. A survey is a guess, so it
// passes over what it cannot read.
func readSome(dir string, limit int) []os.DirEntry {
	file, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer file.Close()
	children, _ := file.ReadDir(limit)
	slices.SortFunc(children, func(a, b os.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return children
}

// entryFor returns a directory or JAR that has the class or package, or "".
func (s survey) entryFor(dotted string) string {
	for _, file := range filter(s.classes, func(file string) bool { return pathNames(file, dotted, ".class") }) {
		if name, root := inspect(file); root != "" && isOrIsIn(name, dotted) {
			return root
		}
	}
	for _, jar := range filter(s.jars, isSmallFile) {
		if jarHas(jar, dotted) {
			return jar
		}
	}
	return ""
}

// sourceFor returns a source file of the class or package, or "".
func (s survey) sourceFor(dotted string) string {
	for _, file := range s.sources {
		if pathNames("/"+shorten(file), dotted, ".java") || filepath.Base(file) == lastWord(dotted)+".java" {
			return file
		}
	}
	return ""
}

// filter returns the first few files to keep.
func filter(files []string, keep func(string) bool) []string {
	var kept []string
	for _, file := range files {
		if len(kept) < maxSurveyOpens && keep(file) {
			kept = append(kept, file)
		}
	}
	return kept
}

// pathNames reports whether file lies where the class, or a class of the package, would.
func pathNames(file, dotted, extension string) bool {
	file, name := strings.ReplaceAll(filepath.ToSlash(file), "$", "/"), "/"+strings.ReplaceAll(internalName(dotted), "$", "/")
	return strings.HasSuffix(file, name+extension) || strings.Contains(file, name+"/")
}

// isOrIsIn reports whether the class with that internal name is dotted, or is inside it.
func isOrIsIn(internal, dotted string) bool {
	return strings.HasPrefix(sourceName(internal)+".", sourceName(dotted)+".")
}

// inspect returns the internal name of the class in file, and the classpath entry
// under which a JVM would find the file. Either is "" if there is none.
func inspect(file string) (name, root string) {
	if !isSmallFile(file) {
		return "", ""
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return "", ""
	}
	class, err := classfile.Parse(data)
	if err != nil {
		return "", ""
	}
	return class.Name, rootOf(file, class.Name)
}

func rootOf(file, internal string) string {
	file, err := filepath.Abs(file)
	if root, ok := strings.CutSuffix(file, filepath.FromSlash("/"+internal+".class")); err == nil && ok {
		return filepath.Clean(root + string(filepath.Separator))
	}
	return ""
}

func isSmallFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxSurveyFileSize
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func jarHas(jar, dotted string) bool {
	archive, err := zip.OpenReader(jar)
	if err != nil {
		return false
	}
	defer archive.Close()
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool {
		name, isClass := strings.CutSuffix(file.Name, ".class")
		return isClass && isOrIsIn(name, dotted)
	})
}

// shorten makes a path relative to the working directory, if it lies inside it.
func shorten(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
			return relative
		}
	}
	return path
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:@+=-]+$`)

// ShellWord quotes text, if need be, for a command that the user may paste.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
