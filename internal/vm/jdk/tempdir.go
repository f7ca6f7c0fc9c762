package jdk

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// A test's temporary directory is in memory here, at vm.TempDir. This file has its contents, path.go the Paths into it,
// files.go the methods of Files, and file.go those of java.io. Each declines a file that is elsewhere, and so leaves it to
// the JVM and its guard. What is not served ends the run, and the test is then judged by its replays alone.

const byteInput = "java/io/ByteArrayInputStream"

// A file is a regular file or a directory.
type file struct {
	isDirectory bool
	// text is the String, all ASCII, that the test wrote. It keeps its terms until the file changes, and then bytes takes over.
	text  vm.Value
	bytes []byte
}

func (f *file) contents(m *vm.Machine) []byte {
	if f.text.Bits != 0 {
		return []byte(m.PeekText(f.text.Bits).String())
	}
	return f.bytes
}

func (f *file) write(m *vm.Machine, bytes []byte) {
	const maxSize = 1 << 20
	f.bytes, f.text = append(f.contents(m), bytes...), vm.Value{}
	if len(f.bytes) > maxSize {
		m.Cut("the limit on the size of a file")
	}
}

// array returns the contents as a new byte array.
func (f *file) array(m *vm.Machine) vm.Value {
	if f.text.Bits != 0 {
		return asciiBytes(m, f.text)
	}
	ref := m.NewArray(m.Class("[B"), vm.Int(len(f.bytes)))
	for i, b := range f.bytes {
		m.Object(ref).Data[i] = uint64(int8(b))
	}
	return reference(ref)
}

func (f *file) size(m *vm.Machine) vm.Value {
	if f.isDirectory {
		m.Cut("the size of a directory, which each system counts in its own way")
	}
	return m.Adapt(m.Length(m.Object(f.array(m).Bits)), "I", "J")
}

func asciiBytes(m *vm.Machine, text vm.Value) vm.Value {
	t := m.Text(text.Bits)
	ref := m.NewArray(m.Class("[B"), vm.Int(len(t.Chars)))
	for i, c := range t.Chars {
		m.Object(ref).Data[i] = uint64(int8(c))
	}
	for i, c := range t.Terms {
		if c != nil {
			t.Terms[i] = m.Narrow('B', vm.Value{Term: c}).Term
		}
	}
	m.Bind(m.Object(ref), t.Length, t.Terms)
	return reference(ref)
}

// isTemporary reports whether a path starts in the temporary directory.
func isTemporary(name string) bool {
	return name == vm.TempDir || strings.HasPrefix(name, vm.TempDir+"/")
}

// A place is a name in the temporary directory. Its file is nil if nothing is there.
type place struct {
	*file
	m    *vm.Machine
	name string
}

// lookUp ends the run for a name that leaves the directory, or whose meaning depends on the operating system.
func lookUp(m *vm.Machine, name string) place {
	if !isTemporary(name) || strings.Contains(name+"/", "./") || !isPortable(name) {
		m.Cut("a file whose name is not the same on every system, or that is outside the temporary directory")
	}
	s := surroundings(m)
	if s.files == nil {
		s.files = map[string]*file{vm.TempDir: {isDirectory: true}}
	}
	for above := path.Dir(name); isTemporary(above); above = path.Dir(above) {
		if f := s.files[above]; f != nil && !f.isDirectory {
			m.Cut("a path through a regular file, which each system refuses in its own way")
		}
	}
	return place{s.files[name], m, name}
}

func isPortable(name string) bool {
	return !strings.Contains(name+"/", " /") && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`\:*?"<>|`, r) })
}

func (e place) exists() bool      { return e.file != nil }
func (e place) isFolder() bool    { return e.file != nil && e.isDirectory }
func (e place) isRegular() bool   { return e.file != nil && !e.isDirectory }
func (e place) hasParent() bool   { return SurroundingsOf(e.m).files[path.Dir(e.name)] != nil }
func (e place) put(f *file) *file { SurroundingsOf(e.m).files[e.name] = f; return f }

// below lists what a directory holds, at any depth.
func (e place) below() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(SurroundingsOf(e.m).files)), func(name string) bool { return !strings.HasPrefix(name, e.name+"/") })
}

// children lists a directory. The order of several is up to the system.
func (e place) children() []string {
	names := slices.DeleteFunc(e.below(), func(name string) bool { return path.Dir(name) != e.name })
	if len(names) > 1 {
		e.m.Vary()
	}
	return names
}

// remove reports whether it could delete what is there.
func (e place) remove() bool {
	if e.name == vm.TempDir {
		e.m.Cut("a deletion of the temporary directory")
	}
	removable := e.exists() && len(e.below()) == 0
	if removable {
		delete(SurroundingsOf(e.m).files, e.name)
	}
	return removable
}

// makeDirectories makes a directory and those above it.
func (e place) makeDirectories() {
	if !e.exists() {
		lookUp(e.m, path.Dir(e.name)).makeDirectories()
		e.put(&file{isDirectory: true})
	}
}

// Provide makes what a step of one of the kinds of temporary file stands for. It throws for a text that is not ASCII,
// which the subject might read in the machine's charset.
func Provide(m *vm.Machine, what testcase.Member, args []vm.Value) vm.Value {
	name := vm.TempDir + "/" + m.PeekText(args[0].Bits).String()
	e := lookUp(m, name)
	if what.Name == testcase.Directory {
		e.makeDirectories()
		if len(args) > 1 {
			e = lookUp(m, name+"/"+m.PeekText(args[1].Bits).String())
		}
	}
	if text := args[len(args)-1]; len(args) > 1 {
		if e.isFolder() || slices.ContainsFunc(m.PeekText(text.Bits).Chars, func(c uint16) bool { return c >= utf8.RuneSelf }) {
			m.Throw("java/lang/IllegalArgumentException", "")
			return vm.Value{}
		}
		e.put(&file{text: reference(text.Bits)})
	}
	switch what.Class {
	case pathClass:
		return newPath(m, name)
	case fileClass:
		return newFile(m, name)
	}
	return newString(m, name)
}

// directoryMark stands for the contents of a directory in a snapshot.
const directoryMark = "\xff"

// snapshot returns the contents of each file, by its name in the temporary directory.
func (s *Surroundings) snapshot(m *vm.Machine) map[string]string {
	all := map[string]string{}
	for name, f := range s.files {
		if name, ok := strings.CutPrefix(name, vm.TempDir+"/"); ok && f.isDirectory {
			all[name] = directoryMark
		} else if ok {
			all[name] = string(f.contents(m))
		}
	}
	return all
}

// Files lists the names that are in the temporary directory, or that were before the call under test.
func (s *Surroundings) Files(m *vm.Machine) []string {
	all := s.snapshot(m)
	maps.Copy(all, s.given)
	return slices.Sorted(maps.Keys(all))
}

// File says whether a file exists, and gives its text with \n for each \r\n, if it is a text. The Surroundings may be nil.
func (s *Surroundings) File(m *vm.Machine, name string) (exists bool, text string, isText bool) {
	if s == nil || s.files[vm.TempDir+"/"+name] == nil {
		return false, "", false
	}
	f := s.files[vm.TempDir+"/"+name]
	bytes := f.contents(m)
	return true, strings.ReplaceAll(string(bytes), "\r\n", "\n"), !f.isDirectory && utf8.Valid(bytes)
}

// TempDir returns the Path of the temporary directory.
func TempDir(m *vm.Machine) vm.Value { return newPath(m, lookUp(m, vm.TempDir).name) }
