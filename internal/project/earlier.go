package project

import (
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/java/testfile"
)

// An Author says who has had a hand in a test file.
type Author int

// The authors. Clew writes only to a file that is all its own.
const (
	ByPerson Author = iota
	ByClew
	// ByBoth is for a generated file that a person or an IDE has edited.
	ByBoth
)

// A TestSource is a file of tests as it was read.
type TestSource struct {
	*testfile.File
	Path   string
	Author Author
}

// maxTestFile bounds what is read to tell whose a file is.
const maxTestFile = 256 << 20

// ReadTests reads a file. One that cannot be read has no tests and is a person's, which is the safe guess.
func ReadTests(path string) *TestSource {
	s := &TestSource{File: testfile.Parse(""), Path: path}
	// A link is a person's arrangement, and opening a named pipe would block.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxTestFile {
		return s
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return s
	}
	s.File = testfile.Parse(string(text))
	if stamp := s.Stamp(); stamp.Unedited {
		s.Author = ByClew
	} else if stamp.Subject != "" {
		s.Author = ByBoth
	}
	return s
}

// isFor reports whether Clew alone wrote the file, and for that class.
func (s *TestSource) isFor(subject string) bool {
	return s.Author == ByClew && s.Stamp().Subject == subject
}

// Earlier returns the files with tests that have one of the names which [Place] would give a target's, in the order of those names.
// It leaves out what Clew wrote for another class.
func Earlier(dir string, t Target) (sources []*TestSource) {
	dir = filepath.Join(dir, filepath.FromSlash(internalName(t.Package)))
	for n, free := 0, 0; free <= maxFreedNames; n++ {
		name := testClassName(t.stem(false), n)
		s := ReadTests(filepath.Join(dir, name+".java"))
		switch {
		case s.Class != name || s.Package != t.Package:
			free++
		case s.Author != ByClew || s.isFor(t.Name):
			sources = append(sources, s)
		}
	}
	return sources
}

// Replace saves other tests in place of a file of Clew's, or removes it if there are none. It leaves the file alone if it has
// that text already, and returns an error that wraps [ErrOccupied] if the file has changed since it was read.
func (s *TestSource) Replace(file *testfile.File) (err error) {
	switch {
	case file.Text == s.Text:
		return nil
	case ReadTests(s.Path).Text != s.Text:
		err = ErrOccupied
	case len(file.Tests) == 0:
		err = withoutPath(os.Remove(s.Path))
	default:
		file = testfile.Parse(file.Stamped(s.Stamp().Subject))
		err = replace(s.Path, []byte(file.Text))
	}
	if err != nil {
		return fmt.Errorf("cannot write %q: %w", s.Path, err)
	}
	s.File = file
	return nil
}
