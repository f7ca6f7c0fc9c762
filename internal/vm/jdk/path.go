package jdk

import (
	"hash/fnv"
	"path"
	"strings"

	"clew/internal/vm"
)

const (
	pathClass = "java/nio/file/Path"
	pathType  = "L" + pathClass + ";"
)

func pathNote(ref uint64) vm.Note { return vm.Note{Ref: ref, Topic: "path"} }

// newPath returns a Path in the temporary directory, or a part of one.
func newPath(m *vm.Machine, name string) vm.Value {
	v, hash := stub(m, "path", pathClass, pathMethods), fnv.New32a()
	name = joinPath(name)
	_, _ = hash.Write([]byte(name))                 // A hash never fails.
	m.Object(v.Bits).Data[0] = uint64(hash.Sum32()) // So a digest of the heap tells two paths apart.
	m.Notes()[pathNote(v.Bits)] = name
	return v
}

// pathName fails for a Path that is the JVM's.
func pathName(m *vm.Machine, v vm.Value) (name string, ok bool) {
	name, ok = m.Notes()[pathNote(v.Bits)].(string)
	return name, ok
}

// joinPath joins names and drops needless slashes. Unlike path.Join, it keeps dots.
func joinPath(names ...string) string {
	whole := strings.Join(names, "/")
	joined := strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return r == '/' }), "/")
	if strings.HasPrefix(names[0], "/") {
		return "/" + joined
	}
	return joined
}

// nameIn returns the text of a String or a Path, which is no longer symbolic. It may throw.
func nameIn(m *vm.Machine, v vm.Value) string {
	if m.Deref(v) == nil {
		return ""
	}
	text := m.Format("L", v)
	if text.Symbolic() {
		m.Concretize("the name of a file")
	}
	if !isPortable(text.String()) {
		m.Cut("a file whose name is not the same on every system")
	}
	return text.String()
}

// parentOf returns "" for a single name.
func parentOf(m *vm.Machine, name string) string {
	if name == vm.TempDir {
		m.Cut("a look above the temporary directory")
	}
	return name[:max(0, strings.LastIndexByte(name, '/'))]
}

func pathIntrinsics() vm.Intrinsics {
	join := func(m *vm.Machine, a []vm.Value) vm.Value {
		if !isTemporaryText(m, a[0]) || a[1].Bits == 0 {
			return m.Decline()
		}
		names, more := []string{nameIn(m, a[0])}, m.Object(a[1].Bits)
		for i := range more.Data {
			names = append(names, nameIn(m, m.Get(more, i)))
		}
		return newPath(m, joinPath(names...))
	}
	const desc = "(" + stringType + "[" + stringType + ")" + pathType
	return vm.Intrinsics{pathClass + ".of" + desc: join, "java/nio/file/Paths.get" + desc: join}
}

func isTemporaryText(m *vm.Machine, text vm.Value) bool {
	return text.Bits != 0 && SurroundingsOf(m) != nil && isTemporary(m.PeekText(text.Bits).String())
}

func pathMethods() vm.Intrinsics {
	table := vm.Intrinsics{}
	on := func(methods string, f func(m *vm.Machine, name string, args []vm.Value) vm.Value) {
		each(table, "", methods, "", func(m *vm.Machine, a []vm.Value) vm.Value {
			name, _ := pathName(m, a[0])
			return f(m, name, a)
		})
	}
	// withOther serves a method's two overloads, for a String and for a Path.
	withOther := func(method, result string, f func(m *vm.Machine, name, other string) vm.Value) {
		on(method+"("+stringType+")"+result+" "+method+"("+pathType+")"+result, func(m *vm.Machine, name string, a []vm.Value) vm.Value {
			return f(m, name, joinPath(nameIn(m, a[1])))
		})
	}
	resolve := func(m *vm.Machine, name, other string) vm.Value {
		if path.IsAbs(other) {
			return newPath(m, other)
		}
		return newPath(m, joinPath(name, other))
	}
	withOther("resolve", pathType, resolve)
	withOther("resolveSibling", pathType, func(m *vm.Machine, name, other string) vm.Value { return resolve(m, parentOf(m, name), other) })
	withOther("startsWith", "Z", func(_ *vm.Machine, name, other string) vm.Value {
		return vm.Bool(other != "" && strings.HasPrefix(name+"/", strings.TrimSuffix(other, "/")+"/"))
	})
	withOther("endsWith", "Z", func(_ *vm.Machine, name, other string) vm.Value {
		return vm.Bool(name == other || strings.HasSuffix(name, "/"+other))
	})
	withOther("relativize", pathType, func(m *vm.Machine, name, other string) vm.Value {
		rest, isBelow := strings.CutPrefix(other+"/", name+"/")
		if !isBelow {
			m.Refuse("a path relative to one that is not above it")
		}
		return newPath(m, rest)
	})
	on("toString()"+stringType, func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newString(m, name) })
	on("toFile()"+fileType, func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newFile(m, name) })
	on("isAbsolute()Z", func(_ *vm.Machine, name string, _ []vm.Value) vm.Value { return vm.Bool(path.IsAbs(name)) })
	on("normalize()"+pathType, func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newPath(m, path.Clean(name)) })
	on("getFileName()"+pathType, func(m *vm.Machine, name string, _ []vm.Value) vm.Value { return newPath(m, baseOf(m, name)) })
	on("toAbsolutePath()"+pathType, func(m *vm.Machine, name string, a []vm.Value) vm.Value {
		if !path.IsAbs(name) {
			m.Refuse("the working directory")
		}
		return a[0]
	})
	on("getParent()"+pathType, func(m *vm.Machine, name string, _ []vm.Value) vm.Value {
		if parent := parentOf(m, name); parent != "" {
			return newPath(m, parent)
		}
		return vm.Value{}
	})
	on("equals("+objectType+")Z", func(m *vm.Machine, name string, a []vm.Value) vm.Value {
		other, ok := pathName(m, a[1])
		if o := m.Object(a[1].Bits); !ok && o != nil && o.Class.Is(pathClass) {
			other, ok = nameIn(m, a[1]), true
		}
		return vm.Bool(ok && name == other)
	})
	on("compareTo("+pathType+")I compareTo("+objectType+")I", func(m *vm.Machine, name string, a []vm.Value) vm.Value {
		return m.CallNamed(stringClass, "compareTo", "("+stringType+")I", newString(m, name), newString(m, nameIn(m, a[1])))
	})
	table["hashCode()I"] = func(m *vm.Machine, a []vm.Value) vm.Value {
		m.Vary()
		return vm.Int(int32(m.Object(a[0].Bits).Data[0]))
	}
	return table
}

func baseOf(m *vm.Machine, name string) string {
	if name == vm.TempDir {
		m.Vary()
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}
