package jvm

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"clew/internal/platform/scratch"
)

// The functions here hold a tree of files as a map from slash-separated names to contents.

// ScratchDir makes a temporary directory, and returns its absolute path. The caller must remove it.
// If the process is killed first, [scratch.Sweep] does.
func ScratchDir() (string, error) {
	dir, err := filepath.Abs(filepath.Join(os.TempDir(), scratch.Name()))
	if err == nil {
		err = os.Mkdir(dir, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a scratch directory: %w; set TMPDIR to a writable directory", err)
	}
	return dir, nil
}

// ReadFiles returns all the files in a tree. The map is never nil.
func ReadFiles(tree fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// WriteFiles writes files under a directory, for the user alone to read.
func WriteFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, data, 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// Zip builds a JAR. Nothing is compressed, so that a JVM starts without loading the inflater.
func Zip(files map[string][]byte) ([]byte, error) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = w.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return jar.Bytes(), err
}

// Unzip returns the files of a JAR, and fails if a checksum does not hold.
func Unzip(jar []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return nil, err
	}
	return ReadFiles(archive)
}
