package project

import (
	"fmt"
	"path/filepath"
)

// StateDir is the hidden directory of run records and shard results.
const StateDir = ".clew"

// HideState keeps the records under dir out of version control: they hold times, and paths of one machine.
func HideState(dir string) error {
	file := filepath.Join(dir, StateDir, ".gitignore")
	if isRegular(file) {
		return nil
	}
	return WriteRecord(file, []byte("*\n"))
}

// RecordPath returns the file of a target's run record. Unless flat is set it is in
// a hidden directory, since dir is then usually a project's test sources.
func RecordPath(dir string, t Target, flat bool) string {
	if !flat {
		dir = filepath.Join(dir, StateDir)
	}
	return filepath.Join(dir, t.Name+"-run-status.json")
}

// WriteRecord replaces a run record or an export, whole or not at all.
func WriteRecord(path string, data []byte) error {
	if err := replace(path, data); IsFull(err) {
		return fmt.Errorf("cannot write %q: %w", path, err)
	} else if err != nil {
		return fmt.Errorf("cannot write %q: %w\n  move what is in the way, or choose another --output-path", path, err)
	}
	return nil
}
