package project

import (
	"fmt"
	"os"
	"path/filepath"
)

// WriteFile replaces a file, whole or not at all, and creates its directory if need be.
func WriteFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		return fmt.Errorf("cannot write %q: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	temporary, err := writeTemporary(filepath.Dir(path), data)
	if err == nil {
		defer os.Remove(temporary)
		err = os.Rename(temporary, path)
	}
	return withoutPath(err)
}
