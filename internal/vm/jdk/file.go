package jdk

import (
	"path"
	"strings"

	"clew/internal/vm"
)

const (
	fileClass = "java/io/File"
	fileType  = "L" + fileClass + ";"
)

// newFile returns a File in the temporary directory. It has only its path: the class is initialized on the JVM.
func newFile(m *vm.Machine, name string) vm.Value {
	return nameFile(m, reference(m.Blank(m.Class(fileClass))), name)
}

func nameFile(m *vm.Machine, v vm.Value, name string) vm.Value {
	name = joinPath(name)
	m.SetField(v.Bits, "path", newString(m, name))
	m.Notes()[pathNote(v.Bits)] = name
	return v
}

// temporaryName returns the path in a Path, a File or a String, if that is in the temporary directory.
func temporaryName(m *vm.Machine, v vm.Value) (name string, ok bool) {
	if o := m.Object(v.Bits); o != nil && m.IsString(o) && isTemporaryText(m, v) {
		return joinPath(nameIn(m, v)), true
	}
	return pathName(m, v)
}

// fileIntrinsics serve File, and the streams of java.io that open one.
func fileIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{"<init>": func(m *vm.Machine, a []vm.Value) vm.Value {
		name, ok := temporaryName(m, a[1])
		if !ok {
			return m.Decline()
		}
		if len(a) > 2 {
			name += "/" + nameIn(m, a[2])
		}
		return nameFile(m, a[0], name)
	}}
	named := func(methods string, f func(m *vm.Machine, name string, args []vm.Value) vm.Value) {
		each(table, "", methods, "", func(m *vm.Machine, a []vm.Value) vm.Value {
			if name, ok := pathName(m, a[0]); ok {
				return f(m, name, a)
			}
			return m.Decline()
		})
	}
	on := func(methods string, f func(e place, args []vm.Value) vm.Value) {
		named(methods, func(m *vm.Machine, name string, a []vm.Value) vm.Value { return f(lookUp(m, name), a) })
	}
	asks := func(methods string, f func(place) bool) {
		on(methods, func(e place, _ []vm.Value) vm.Value { return vm.Bool(f(e)) })
	}
	lists := func(method, class string, element func(*vm.Machine, string) vm.Value) {
		on(method+"()[L"+class+";", func(e place, _ []vm.Value) vm.Value {
			if !e.isFolder() {
				return vm.Value{}
			}
			return arrayOf(e.m, class, e.children(), element)
		})
	}
	base := func(m *vm.Machine, name string) vm.Value { return newString(m, baseOf(m, name)) }
	named("toPath", func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newPath(m, name) })
	named("getName", func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return base(m, name) })
	named("getParent", func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newString(m, parentOf(m, name)) })
	named("getParentFile", func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newFile(m, parentOf(m, name)) })
	named("isAbsolute", func(_ *vm.Machine, name string, _ []vm.Value) vm.Value { return vm.Bool(path.IsAbs(name)) })
	named("equals", func(m *vm.Machine, name string, a []vm.Value) vm.Value {
		other, ok := pathName(m, a[1])
		return vm.Bool(ok && name == other && m.Object(a[1].Bits).Class.Is(fileClass))
	})
	on("getAbsolutePath getCanonicalPath", func(e place, _ []vm.Value) vm.Value { return newString(e.m, e.name) })
	on("getAbsoluteFile getCanonicalFile", func(e place, _ []vm.Value) vm.Value { return newFile(e.m, e.name) })
	asks("exists canRead canWrite", place.exists)
	asks("isFile", place.isRegular)
	asks("isDirectory", place.isFolder)
	asks("delete", place.remove)
	asks("mkdir mkdirs", func(e place) bool {
		makes := !e.exists() && (e.hasParent() || e.m.IntrinsicInProgress().Name == "mkdirs")
		if makes {
			e.makeDirectories()
		}
		return makes
	})
	asks("createNewFile", func(e place) bool {
		if !e.exists() && !e.hasParent() {
			e.m.ThrowVaguely("java/io/IOException")
		} else if !e.exists() {
			e.put(&file{})
		}
		return !e.exists()
	})
	on("length", func(e place, _ []vm.Value) vm.Value {
		if !e.exists() {
			return vm.Int(0)
		}
		return e.size(e.m)
	})
	lists("list", stringClass, base)
	lists("listFiles", fileClass, newFile)
	on("normalizedList", func(e place, _ []vm.Value) vm.Value { // The overloads that filter call it.
		return e.m.CallNamed(fileClass, "list", "()["+stringType, newFile(e.m, e.name))
	})
	return of(fileClass, table, fileStreamIntrinsics())
}

func fileStreamIntrinsics() vm.Intrinsics {
	const input, output = "java/io/FileInputStream.", "java/io/FileOutputStream."
	// opens serves a constructor. It throws for a file that cannot be read, or else written.
	opens := func(writes bool, f func(e place, args []vm.Value)) vm.Intrinsic {
		return func(m *vm.Machine, a []vm.Value) vm.Value {
			name, ok := temporaryName(m, a[1])
			if !ok {
				return m.Decline()
			}
			if e := lookUp(m, name); e.isRegular() || writes && !e.exists() && e.hasParent() {
				f(e, a)
			} else {
				e.fail("java/io/FileNotFoundException")
			}
			return vm.Value{}
		}
	}
	table := vm.Intrinsics{
		input + "<init>": opens(false, func(e place, a []vm.Value) {
			e.m.Notes()[openNote(a[0].Bits)] = construct(e.m, byteInput, "([B)V", e.array(e.m))
		}),
		output + "<init>": opens(true, func(e place, a []vm.Value) {
			if appends := len(a) > 2 && e.m.Pin(a[2]) != 0; !appends || !e.exists() {
				e.file = e.put(&file{})
			}
			e.m.Notes()[openNote(a[0].Bits)] = e.file
		}),
		output + "write": writeToFile,
		output + "close": func(m *vm.Machine, a []vm.Value) vm.Value {
			if m.Notes()[openNote(a[0].Bits)] == nil {
				return m.Decline()
			}
			return vm.Value{}
		},
	}
	each(table, input, "read available skip readAllBytes readNBytes transferTo close", "", func(m *vm.Machine, a []vm.Value) vm.Value {
		method := m.IntrinsicInProgress()
		if bytes, ok := m.Notes()[openNote(a[0].Bits)].(vm.Value); ok {
			return m.CallNamed(byteInput, method.Name, method.Desc, append([]vm.Value{bytes}, a[1:]...)...)
		}
		if strings.HasPrefix(method.Name, "read") || method.Name == "available" {
			m.Unsupported("standard input")
		}
		return m.Decline()
	})
	return table
}
