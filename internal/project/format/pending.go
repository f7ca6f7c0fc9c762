package format

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"clew/internal/project"
)

// Pending is a directory of tests, as the keeper of the files in it that are yet to be formatted.
// Each has a mark among the run records: an empty file, named for its class.
type Pending string

const markSuffix = ".unformatted"

func (p Pending) markOf(testClass string) string {
	return filepath.Join(string(p), project.StateDir, testClass+markSuffix)
}

// Add marks the file of a test class, which has a qualified name. Call it before the file is written.
func (p Pending) Add(testClass string) error { return project.WriteRecord(p.markOf(testClass), nil) }

// Remove takes the mark off.
func (p Pending) Remove(testClass string) error {
	if err := os.Remove(p.markOf(testClass)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Classes lists the test classes that are marked.
func (p Pending) Classes() (classes []string, err error) {
	entries, err := os.ReadDir(filepath.Join(string(p), project.StateDir))
	for _, entry := range entries {
		if class, isMark := strings.CutSuffix(entry.Name(), markSuffix); isMark {
			classes = append(classes, class)
		}
	}
	return classes, err
}
