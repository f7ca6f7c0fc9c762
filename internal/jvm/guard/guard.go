// Package guard keeps the code under test from touching the machine. docs/guard.md says what that covers.
//
// A hook is a call that is inserted at the entry of a JDK method that uses a file, opens a socket, starts a process or a
// thread, changes a setting or ends the JVM. hooks.go lists them. Each calls a check, a static method in java/, which
// may stop the test by throwing. This package patches the class files, and the worker of package jvm redefines the
// JDK's classes with the result.
//
// Code that does not run under the guard, but could in the user's build, is judged from its bytecode (harm.go).
package guard

import (
	"embed"
	"fmt"
	"io/fs"
	"runtime"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

//go:embed java
var sources embed.FS

// Sources returns the Java source of the checks.
func Sources() fs.FS { return sources }

// ClassPrefix starts the internal name of each class of the checks. They must be defined inside java.base.
const ClassPrefix = "jdk/internal/event/Clew"

// A Patch is a class of the JDK with hooks in it.
type Patch struct {
	Class string
	// Trigger, if set, is a class that a subject must name before it can reach the hooks.
	// The JVM need not redefine Class until then, which keeps its start short.
	Trigger string
	Bytes   []byte
}

// PatchJDK puts all the hooks into the classes of a path's JDK.
func PatchJDK(path *classpath.Path) ([]Patch, error) {
	return patchAll(path, hooksFor(runtime.GOOS, path.JDK().Version))
}

func patchAll(path *classpath.Path, table []hooks) (patches []Patch, err error) {
	for _, h := range table {
		if h.trigger != "" && !path.InJDK(h.class) {
			continue
		}
		data, err := patch(path, h)
		if err != nil {
			return nil, fmt.Errorf("cannot guard the JDK at %s on %s, so no subject will run on it: %w\n"+
				"  set JAVA_HOME to an OpenJDK build of version 17 to %d", path.JDK().Home, runtime.GOOS, err, classfile.MaxRelease)
		}
		patches = append(patches, Patch{h.class, h.trigger, data})
	}
	return patches, nil
}

func patch(path *classpath.Path, h hooks) ([]byte, error) {
	data, err := path.Bytes(h.class)
	if err != nil {
		return nil, err
	}
	return classfile.Patch(data, h.calls)
}

// Forbid hooks the methods that the user has said no test may call, given by class. It returns the JDK's classes
// as patches that replace those of [PatchJDK], and the others as files for the front of the classpath.
func Forbid(path *classpath.Path, methods map[string][]*classfile.Method) (jdk []Patch, files map[string][]byte, err error) {
	var inJDK []hooks
	files = map[string][]byte{}
	for class, list := range methods {
		if path.InJDK(class) {
			inJDK = append(inJDK, withUsualHooks(forbidding(class, list, "Guard.forbiddenInJDK"), path.JDK().Version))
			continue
		}
		files[class+".class"], err = patch(path, forbidding(class, list, "Guard.forbidden"))
		if err != nil {
			return nil, nil, fmt.Errorf("cannot keep tests from calling %s: %w", classfile.JavaName(class), err)
		}
	}
	jdk, err = patchAll(path, inJDK)
	return jdk, files, err
}

func forbidding(class string, methods []*classfile.Method, check string) hooks {
	h := hooks{class: class}
	for _, m := range methods {
		call := on("method", check)[0]
		call.Method, call.Params = m.Name, m.Desc[1:] // A name may hold a space, at which on would split it.
		h.calls = append(h.calls, call)
	}
	return h
}

// withUsualHooks adds the hooks that the class has anyway, since a second redefinition replaces the first.
func withUsualHooks(h hooks, version int) hooks {
	for _, usual := range hooksFor(runtime.GOOS, version) {
		if usual.class == h.class {
			h.calls = append(h.calls, usual.calls...)
		}
	}
	return h
}
