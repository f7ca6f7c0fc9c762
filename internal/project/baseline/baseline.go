// Package baseline reads a JaCoCo report of a team's own tests, and tells which goals of a class they cover.
//
// An execution file (exec.go) has JaCoCo's probes, which are ours, so it is exact. An XML report (xml.go) has only
// counts for each line. Where those leave it open which branch is covered, the branch counts as missed.
package baseline

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"os"
	"path/filepath"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

// A Report holds what some files say.
type Report struct {
	// probes has each version of a class that ran, by its name and the checksum of its file.
	probes map[string]map[uint64][]bool
	// lines is by the path of a source file within the packages, then by number.
	lines map[string]map[int]line
	hash  hash.Hash
}

// Digest identifies the files' contents.
func (r *Report) Digest() []byte { return r.hash.Sum(nil) }

const maxFileSize = 1 << 30

// Read reads execution files and XML reports. What any of them covers is covered.
func Read(files []string) (*Report, error) {
	r := &Report{probes: map[string]map[uint64][]bool{}, lines: map[string]map[int]line{}, hash: sha256.New()}
	for _, file := range files {
		if err := r.read(file); err != nil {
			return nil, fmt.Errorf("cannot use the coverage report %s: %w\n  give JaCoCo's jacoco.exec or jacoco.xml, from a run of the tests that has ended", file, err)
		}
	}
	return r, nil
}

func (r *Report) read(file string) error {
	if info, err := os.Stat(file); err != nil {
		return errors.Unwrap(err)
	} else if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return errors.New("it is not a file within the limit of 1 GiB")
	}
	f, err := os.Open(file)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer f.Close()
	in := bufio.NewReader(io.TeeReader(f, r.hash))
	// JaCoCo's agent leaves an empty execution file if the JVM is killed, and its own tools read that as no coverage.
	if head, _ := in.Peek(len(execMagic)); string(head) == execMagic || len(head) == 0 && strings.EqualFold(filepath.Ext(file), ".exec") {
		return r.readExec(in)
	}
	return r.readXML(in)
}

// ErrStale means that a report is of another version of a class.
var ErrStale = errors.New("the coverage report is of another version of the class")

// Covered returns the goals of some classes that are sure to be covered. bytesOf gives a class's file.
func (r *Report) Covered(coverage *cover.Map, classes []*classfile.Class, bytesOf func(name string) ([]byte, error)) (cover.Set, error) {
	probes := cover.NewSet(coverage.Probes())
	for _, class := range classes {
		if r.probes[class.Name] == nil {
			continue
		}
		data, err := bytesOf(class.Name)
		if err != nil {
			return nil, err
		}
		first, end := coverage.ProbesOf(class)
		fired := r.probes[class.Name][checksum(data)]
		if len(fired) != end-first {
			return nil, ErrStale
		}
		for i, did := range fired {
			if did {
				probes.Add(first + i)
			}
		}
	}
	goals := coverage.Goals(probes)
	return goals, r.inferFromLines(goals, coverage, classes)
}
