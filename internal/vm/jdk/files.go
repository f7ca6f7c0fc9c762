package jdk

import (
	"slices"
	"strings"

	"clew/internal/vm"
)

const (
	filesClass   = "java/nio/file/Files"
	noSuchFile   = "java/nio/file/NoSuchFileException"
	alreadyThere = "java/nio/file/FileAlreadyExistsException"
)

// filesIntrinsics serve the methods of Files that its others are written in.
func filesIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{}
	on := func(methods string, f func(e place, args []vm.Value) vm.Value) {
		each(table, "", methods, "", func(m *vm.Machine, a []vm.Value) vm.Value {
			if name, ok := pathName(m, a[0]); ok {
				return f(lookUp(m, name), a)
			}
			return m.Decline()
		})
	}
	asks := func(methods string, f func(place) bool) {
		on(methods, func(e place, _ []vm.Value) vm.Value { return vm.Bool(f(e)) })
	}
	reads := func(methods string, f func(e place, args []vm.Value) vm.Value) {
		on(methods, func(e place, a []vm.Value) vm.Value {
			if e.isFolder() {
				e.m.Cut("a directory that is read as a file, which each system refuses in its own way")
			}
			if !e.exists() {
				return e.fail(noSuchFile)
			}
			return f(e, a)
		})
	}
	asks("exists isReadable isWritable", place.exists)
	asks("notExists", func(e place) bool { return !e.exists() })
	asks("isDirectory", place.isFolder)
	asks("isRegularFile", place.isRegular)
	asks("isSymbolicLink", func(place) bool { return false })
	reads("size", func(e place, _ []vm.Value) vm.Value { return e.size(e.m) })
	reads("readAllBytes", func(e place, _ []vm.Value) vm.Value { return e.array(e.m) })
	reads("newInputStream", func(e place, _ []vm.Value) vm.Value { return construct(e.m, byteInput, "([B)V", e.array(e.m)) })
	// Where it can, the subject reads the test's own string, since a decoder is hostile to a solver.
	reads("readString", func(e place, a []vm.Value) vm.Value {
		if !e.readsAsGiven(a) {
			return e.m.Decline()
		}
		return reference(e.m.NewString(e.m.Text(e.text.Bits)))
	})
	reads("newBufferedReader", func(e place, a []vm.Value) vm.Value {
		if !e.readsAsGiven(a) {
			return e.m.Decline()
		}
		return e.reader()
	})
	reads("lines", func(e place, a []vm.Value) vm.Value {
		reader := e.m.CallNamed(filesClass, "newBufferedReader", strings.Replace(e.m.IntrinsicInProgress().Desc, "util/stream/Stream", "io/BufferedReader", 1), a...)
		return e.m.CallNamed("java/io/BufferedReader", "lines", "()Ljava/util/stream/Stream;", reader)
	})
	on("newOutputStream", newOutputStream)
	on("createFile", func(e place, a []vm.Value) vm.Value { return e.create(&file{}, a[0]) })
	on("createDirectory", func(e place, a []vm.Value) vm.Value { return e.create(&file{isDirectory: true}, a[0]) })
	on("createDirectories", func(e place, a []vm.Value) vm.Value {
		if e.isRegular() {
			return e.fail(alreadyThere)
		}
		e.makeDirectories()
		return a[0]
	})
	on("delete deleteIfExists", func(e place, _ []vm.Value) vm.Value {
		removed := e.remove()
		if !removed && e.exists() {
			return e.fail("java/nio/file/DirectoryNotEmptyException")
		} else if !removed && e.m.IntrinsicInProgress().Name == "delete" {
			return e.fail(noSuchFile)
		}
		return vm.Bool(removed)
	})
	const transfer = "(" + pathType + pathType + "[Ljava/nio/file/CopyOption;)" + pathType
	reads("copy"+transfer+" move"+transfer, copyOrMove)
	on("list", func(e place, _ []vm.Value) vm.Value {
		if e.isRegular() {
			return e.fail("java/nio/file/NotDirectoryException")
		}
		return e.stream(e.children())
	})
	on("walk("+pathType+"[Ljava/nio/file/FileVisitOption;)Ljava/util/stream/Stream;", func(e place, _ []vm.Value) vm.Value {
		if len(e.below()) > 1 {
			e.m.Vary()
		}
		return e.stream(append([]string{e.name}, e.below()...))
	})
	on("provider", func(e place, _ []vm.Value) vm.Value {
		e.m.Refuse("this use of a temporary file")
		return vm.Value{}
	})
	// They ask only whether they must copy the bytes for a foreign Path.
	table["writeString>getModule"], table["readString>getModule"] = nothing, nothing
	return of(filesClass, table)
}

// fail throws an exception whose message is the path.
func (e place) fail(class string) vm.Value {
	e.m.Throw(class, e.name)
	return vm.Value{}
}

// readsAsGiven reports whether a file has the test's text, and a call's charset, if it has one, reads ASCII as such.
func (e place) readsAsGiven(args []vm.Value) bool {
	return e.text.Bits != 0 && (len(args) == 1 || args[1].Bits != 0 &&
		slices.Contains([]string{"UTF-8", "US-ASCII", "ISO-8859-1"}, e.m.PeekText(e.m.GetField(args[1].Bits, "name").Bits).String()))
}

func (e place) reader() vm.Value {
	const bufferSize = 64
	return construct(e.m, "java/io/BufferedReader", "(Ljava/io/Reader;I)V", construct(e.m, "java/io/StringReader", "("+stringType+")V", e.text), vm.Int(bufferSize))
}

func (e place) create(f *file, result vm.Value) vm.Value {
	switch {
	case e.exists():
		return e.fail(alreadyThere)
	case !e.hasParent():
		return e.fail(noSuchFile)
	}
	e.put(f)
	return result
}

func (e place) stream(names []string) vm.Value {
	if !e.exists() {
		return e.fail(noSuchFile)
	}
	return e.m.CallNamed("java/util/Arrays", "stream", "(["+objectType+")Ljava/util/stream/Stream;", arrayOf(e.m, pathClass, names, newPath))
}

func arrayOf(m *vm.Machine, class string, names []string, element func(*vm.Machine, string) vm.Value) vm.Value {
	ref := m.NewArray(m.ArrayOf(m.Class(class)), vm.Int(len(names)))
	for i, name := range names {
		m.Set(m.Object(ref), i, element(m, name))
	}
	return reference(ref)
}

// optionsIn returns the names of the constants in an array. It ends the run for one that is not among those known.
func optionsIn(m *vm.Machine, array vm.Value, known string) map[string]bool {
	options := map[string]bool{}
	for _, option := range m.Observe(objectType, array.Bits).Elems {
		options[option.Name()] = true
		if !slices.Contains(strings.Fields(known), option.Name()) {
			m.Refuse("this option for a temporary file")
		}
	}
	return options
}

func newOutputStream(e place, args []vm.Value) vm.Value {
	m := e.m
	has := optionsIn(m, args[1], "CREATE CREATE_NEW APPEND TRUNCATE_EXISTING WRITE SYNC DSYNC")
	truncates := len(has) == 0 || has["TRUNCATE_EXISTING"]
	switch {
	case e.isFolder():
		m.Cut("a directory that is written as a file, which each system refuses in its own way")
	case truncates && has["APPEND"], e.exists() && !truncates && !has["APPEND"] && !has["CREATE_NEW"]:
		m.Refuse("this option for a temporary file")
	case !e.exists() && len(has) > 0 && !has["CREATE"] && !has["CREATE_NEW"]:
		return e.fail(noSuchFile)
	case !e.exists() || has["CREATE_NEW"]:
		created := &file{}
		e.create(created, vm.Value{})
		e.file = created
	case truncates:
		*e.file = file{}
	}
	out := stub(m, "file output", "java/io/OutputStream", func() vm.Intrinsics {
		return vm.Intrinsics{"write(I)V": writeToFile, "write([BII)V": writeToFile}
	})
	m.Notes()[openNote(out.Bits)] = e.file
	return out
}

func openNote(stream uint64) vm.Note { return vm.Note{Ref: stream, Topic: "open file"} }

func writeToFile(m *vm.Machine, args []vm.Value) vm.Value {
	f, isTemporary := m.Notes()[openNote(args[0].Bits)].(*file)
	switch {
	case !isTemporary:
		return m.Decline()
	case m.IntrinsicInProgress().Params[0] == "I":
		f.write(m, []byte{byte(args[1].Bits)})
	default:
		f.write(m, byteRange(m, args[1:]))
	}
	return vm.Value{}
}

func copyOrMove(from place, args []vm.Value) vm.Value {
	m := from.m
	to, has := lookUp(m, nameIn(m, args[1])), optionsIn(m, args[2], "REPLACE_EXISTING ATOMIC_MOVE COPY_ATTRIBUTES")
	if to.name == from.name {
		return args[1]
	}
	if (has["REPLACE_EXISTING"] || has["ATOMIC_MOVE"]) && to.exists() {
		if to.isDirectory {
			m.Refuse("a file that replaces a directory")
		}
		to.file = nil
	}
	to.create(&file{text: from.text, bytes: slices.Clone(from.bytes)}, vm.Value{})
	if m.Thrown() == nil && m.IntrinsicInProgress().Name == "move" {
		from.remove()
	}
	return args[1]
}
