package project

import (
	"fmt"
	"path/filepath"
)

// RecordPath returns the file of a target's run record. Unless flat is set it is in
// a hidden directory, since dir is then usually a project's test sources.
func RecordPath(dir string, t Target, flat bool) string {
	if !flat {
		dir = filepath.Join(dir, ".clew")
	}
	return filepath.Join(dir, t.Name+"-run-status.json")
}

// WriteRecord replaces a run record or an export, whole or not at all.
func WriteRecord(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot write %q: %w\n  move what is in the way, or choose another --output-path", path, err)
	}
	return nil
}
