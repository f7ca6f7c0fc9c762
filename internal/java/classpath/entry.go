package classpath

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// maxFileSize caps what is read or inflated for one file. The largest classes in use have a few megabytes.
const maxFileSize = 64 << 20

// An entry is a directory or a JAR. Its files have slash-separated names relative to it.
type entry interface {
	// read returns ErrNotFound for a file that the entry does not have.
	read(file string) ([]byte, error)
	has(file string) bool
	// describe names a file for a message.
	describe(file string) string
	classFiles() []string
	io.Closer
}

// openEntry words its errors to follow the entry's name.
func openEntry(path string, release int) (entry, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("does not exist; check the path, and build the project first")
	case err != nil:
		return nil, unreadable(err)
	case info.IsDir():
		return openDirectory(path)
	case strings.HasSuffix(path, ".java"):
		return nil, errors.New("is a source file; compile it (javac -d classes FILE.java) and give that directory")
	case strings.HasSuffix(path, ".class"):
		return nil, errors.New("is a class file; give the directory at the root of its package")
	case !info.Mode().IsRegular():
		return nil, errors.New("is neither a directory nor a JAR")
	}
	return openJar(path, info.Size(), release)
}

// Check reports why a directory or a JAR cannot be an entry, in words that follow its name.
func Check(jdk JDK, path string) error {
	e, err := openEntry(path, jdk.Version)
	if err != nil {
		return err
	}
	return e.Close()
}

func unreadable(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot be read: %w", err)
}

// expand replaces "lib/*" with the JARs in lib, as the java command does. It keeps any other path, and a wildcard that
// matches nothing.
func expand(path string) []string {
	var jars []string
	if dir, base := filepath.Split(path); base == "*" {
		files, _ := os.ReadDir(filepath.Clean(dir))
		for _, file := range files {
			if strings.EqualFold(filepath.Ext(file.Name()), ".jar") {
				jars = append(jars, dir+file.Name())
			}
		}
	}
	if jars == nil {
		return []string{path}
	}
	return jars
}

// readSized reads a stream that must hold exactly size bytes.
func readSized(r io.Reader, size uint64) ([]byte, error) {
	if size > maxFileSize {
		return nil, fmt.Errorf("its size, %d bytes, is over the limit of %d MiB", size, maxFileSize>>20)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(r, data); err != nil {
		return nil, err
	}
	// Reading on to the end makes a decompressor check its checksum.
	extra, err := io.Copy(io.Discard, io.LimitReader(r, 1))
	if extra > 0 {
		err = fmt.Errorf("it is longer than its stated %d bytes", size)
	}
	return data, err
}

type directory string

func openDirectory(path string) (entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	return directory(path), file.Close()
}

func (d directory) describe(file string) string {
	return filepath.Join(string(d), filepath.FromSlash(file))
}

func (d directory) has(file string) bool {
	_, err := os.Stat(d.describe(file))
	return err == nil
}

func (d directory) read(file string) ([]byte, error) {
	path := d.describe(file)
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrPermission) {
		return nil, unreadable(err)
	}
	if err != nil || !info.Mode().IsRegular() {
		return nil, ErrNotFound
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer f.Close()
	return readSized(f, uint64(info.Size()))
}

func (d directory) classFiles() []string { return d.walk("", nil, nil) }

// walk follows symbolic links, as a class loader does, but not back into one of the directories above.
func (d directory) walk(prefix string, above []fs.FileInfo, files []string) []string {
	path := d.describe(prefix)
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return files
	}
	children, _ := os.ReadDir(path) // what cannot be listed holds no class that could be loaded
	for _, child := range children {
		switch name := child.Name(); {
		case strings.HasSuffix(name, ".class") && !child.IsDir():
			files = append(files, prefix+name)
		case !child.Type().IsRegular() && !strings.Contains(name, "."):
			files = d.walk(prefix+name+"/", append(above, info), files)
		}
	}
	return files
}

func (directory) Close() error { return nil }
