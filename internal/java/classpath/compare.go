package classpath

import (
	"bytes"
	"slices"
)

// A Difference says which class files two paths do not share.
type Difference struct {
	// Classes have other bytes on the two paths, or are on only one. They are sorted.
	Classes []string
	// Neighbours are the classes of the second path's directories, and of its JARs that have one of Classes.
	Neighbours []string
	// InJar says that one of Classes comes from a JAR.
	InJar bool
}

// Compare finds the class files that differ. It unpacks no JAR to compare it with another, and does not look into an
// entry that both paths have.
func Compare(before, after *Path) (d Difference) {
	var near []entry
	for _, name := range namesOn(unshared(before.search, after.search)) {
		a, b := before.entryOf(name), after.entryOf(name)
		if sameFile(a, b, name+".class") {
			continue
		}
		d.Classes, d.InJar = append(d.Classes, name), d.InJar || isJar(a) || isJar(b)
		if isJar(b) && !slices.Contains(near, b) {
			near = append(near, b)
		}
	}
	d.Neighbours = namesOn(append(near, slices.DeleteFunc(slices.Clone(after.search), isJar)...))
	return d
}

// unshared leaves out the entries that both lists have in the same order, which decides who hides whose classes.
func unshared(a, b []entry) (rest []entry) {
	for _, e := range a {
		i := slices.IndexFunc(b, func(other entry) bool { return pathOf(other) == pathOf(e) })
		if i < 0 {
			rest = append(rest, e)
			continue
		}
		rest, b = append(rest, b[:i]...), b[i+1:]
	}
	return append(rest, b...)
}

func pathOf(e entry) string {
	if j, ok := e.(*jar); ok {
		return j.path
	}
	return e.describe("")
}

func isJar(e entry) bool {
	_, ok := e.(*jar)
	return ok
}

func sameFile(a, b entry, file string) bool {
	if a == nil || b == nil {
		return a == b
	}
	if isJar(a) && isJar(b) {
		x, y := a.(*jar).classes[file], b.(*jar).classes[file]
		return x.CRC32 == y.CRC32 && x.UncompressedSize64 == y.UncompressedSize64
	}
	x, errX := a.read(file)
	y, errY := b.read(file)
	return errX == nil && errY == nil && bytes.Equal(x, y)
}
