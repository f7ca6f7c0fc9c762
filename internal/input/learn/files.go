package learn

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"clew/internal/input/document"
)

// A File is a small document among the project's resources.
type File struct{ Name, Text string }

// Files returns those that hold no secret. It reads them when it is first called.
func (p *Project) Files() []File { return p.files() }

// readFiles reads the documents below some directories. It follows no link, and passes over hidden files.
func readFiles(dirs []string) (files []File) {
	const mostFiles, mostEntries = 200, 20_000
	entries := 0
	for _, dir := range dirs {
		root := os.DirFS(dir)
		_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error { // What cannot be read teaches nothing.
			entries++
			switch {
			case err != nil || entries > mostEntries || len(files) == mostFiles:
				return fs.SkipAll
			case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "META-INF" || isSecretName(entry.Name())):
				if entry.IsDir() {
					return fs.SkipDir
				}
			case entry.Type().IsRegular() && slices.Contains([]string{".xml", ".json", ".csv", ".properties"}, path.Ext(name)):
				if info, err := entry.Info(); err != nil || info.Size() > 2*document.MaxSample { // Half may be indentation.
					break
				}
				if text, err := fs.ReadFile(root, name); err == nil && utf8.Valid(text) && !mayHoldSecret(string(text)) {
					files = append(files, File{name, string(text)})
				}
			}
			return nil
		})
	}
	return files
}

// mayHoldSecret reports whether a document has a value that looks like a secret, or so much as mentions one.
func mayHoldSecret(text string) bool {
	plain := strings.NewReplacer("-", "", ".", "").Replace(strings.ToLower(text))
	return looksSecret(text) || isSecretName(plain) || strings.Contains(plain, "token") || strings.Contains(plain, "authorization")
}
