package project

import (
	"bytes"
	"os"
	"slices"

	"clew/internal/java/classpath"
)

// EntriesBeyond returns the entries of a path that have code to test, and that are not among others, nor copies of those.
func EntriesBeyond(path *classpath.Path, others []string) []string {
	r := resolver{path: path}
	return slices.DeleteFunc(slices.Clone(path.Entries()), func(entry string) bool {
		if slices.ContainsFunc(others, func(other string) bool { return SameContent(entry, other) }) {
			return true
		}
		return !slices.ContainsFunc(path.NamesIn(entry), func(name string) bool {
			class, err := path.Load(name)
			return err != nil || r.standsForPackage(class)
		})
	})
}

// SameContent reports whether two paths lead to one file or directory, or to files with the same bytes.
func SameContent(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	if os.SameFile(infoA, infoB) {
		return true
	}
	bytesA, errA := os.ReadFile(a)
	bytesB, errB := os.ReadFile(b)
	return errA == nil && errB == nil && bytes.Equal(bytesA, bytesB)
}
