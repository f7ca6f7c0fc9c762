// Package stamp tells whether files have changed, without reading them.
package stamp

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Of returns a text that changes when one of some files, or a file below one of some directories, is written, added or removed.
// It follows symbolic links, as a class loader does.
func Of(paths ...string) string {
	hash := sha256.New()
	for _, path := range paths {
		describe(hash, path, nil)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func describe(out io.Writer, path string, above []os.FileInfo) {
	info, err := os.Stat(path)
	switch {
	case err != nil: // What cannot be read counts as absent.
	case !info.IsDir():
		fmt.Fprintf(out, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
	case !slices.ContainsFunc(above, func(dir os.FileInfo) bool { return os.SameFile(dir, info) }):
		children, _ := os.ReadDir(path)
		for _, child := range children {
			describe(out, filepath.Join(path, child.Name()), append(above, info))
		}
	}
}
