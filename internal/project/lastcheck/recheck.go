package lastcheck

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/jvm"
	"clew/internal/project"
)

// Recheck is Check for a file of an earlier run. If the file has no fault, its classes are kept on disk and answer
// the next call at once. So a run can check all its files first, without holding them all in memory.
func (c *Checker) Recheck(ctx context.Context, source *project.TestSource) (*Result, error) {
	home, err := c.home()
	if err != nil {
		return nil, err
	}
	saved := filepath.Join(home, fmt.Sprintf("%x.zip", sha256.Sum256(fmt.Append(nil, source.Author == project.ByPerson, source.Canonical()))))
	_, hasPassed := c.passed.Load(saved)
	if data, err := os.ReadFile(saved); err == nil && hasPassed {
		classes, err := jvm.Unzip(data)
		return &Result{Sound: source.File, Classes: classes}, err
	}
	result, err := c.Check(ctx, source.File, source.Author)
	if err != nil || len(result.Faults) > 0 {
		return result, err
	}
	c.passed.Store(saved, true)
	return result, writeArchive(saved, result.Classes)
}

func writeArchive(file string, classes map[string][]byte) error {
	data, err := jvm.Zip(classes)
	if err != nil {
		return err
	}
	return project.WriteFile(file, data)
}
