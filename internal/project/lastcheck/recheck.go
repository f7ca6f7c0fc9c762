package lastcheck

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/java/testfile"
	"clew/internal/jvm"
	"clew/internal/project"
)

// Recheck is Check for a file of an earlier run. If the file has no fault, its classes are kept on disk and answer
// the next call at once. So a run can check all its files first, without holding them all in memory.
func (c *Checker) Recheck(ctx context.Context, source *project.TestSource) (*Result, error) {
	saved, err := c.archiveOf(source.File, source.Author)
	if err != nil {
		return nil, err
	}
	if data, err := os.ReadFile(saved); err == nil {
		classes, err := jvm.Unzip(data)
		return &Result{Sound: source.File, Classes: classes}, err
	}
	result, err := c.Check(ctx, source.File, source.Author)
	if err != nil {
		return nil, err
	}
	return result, c.keep(result, source.Author)
}

// keep saves the classes of a file that has no fault.
func (c *Checker) keep(result *Result, author project.Author) error {
	saved, err := c.archiveOf(result.Sound, author)
	if err != nil || len(result.Faults) > 0 {
		return err
	}
	return writeArchive(saved, result.Classes)
}

// archiveOf names the file for the classes of one that has passed. A later checker with the same JVM and the same inputs
// finds it there, unless a person has had a hand in it: it may then use other sources.
func (c *Checker) archiveOf(file *testfile.File, author project.Author) (string, error) {
	scope := c.inputs
	if author != project.ByClew {
		scope = fmt.Sprint(c.id, author)
	}
	home, err := c.home()
	return filepath.Join(home, fmt.Sprintf("%x.zip", sha256.Sum256(fmt.Append(nil, scope, file.Canonical())))), err
}

func writeArchive(file string, classes map[string][]byte) error {
	data, err := jvm.Zip(classes)
	if err != nil {
		return err
	}
	return project.WriteFile(file, data)
}
