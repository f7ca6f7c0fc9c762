package project

import (
	"fmt"
	"os"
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

// WriteRecord replaces a run record, whole or not at all.
func WriteRecord(path string, data []byte) error {
	temporary, err := writeTemporary(filepath.Dir(path), data)
	if err == nil {
		defer os.Remove(temporary)
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return fmt.Errorf("cannot write the run record %q: %w\n  move what is in the way, or choose another --output-path", path, withoutPath(err))
	}
	return nil
}
