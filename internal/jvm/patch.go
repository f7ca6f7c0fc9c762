package jvm

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// patchJDK returns the hooked classes in the form that Hooks.java reads.
func patchJDK(path *classpath.Path, table []hooks) ([]byte, error) {
	var out []byte
	for _, h := range table {
		if h.trigger != "" && !path.InJDK(h.class) {
			continue
		}
		data, err := patch(path, h)
		if err != nil {
			return nil, fmt.Errorf("cannot guard the JDK at %s on %s, so no subject will run on it: %w\n"+
				"  set JAVA_HOME to an OpenJDK build of version 17 to %d", path.JDK().Home, runtime.GOOS, err, classfile.MaxRelease)
		}
		out = appendBytes(appendString(appendString(out, classfile.JavaName(h.class)), classfile.JavaName(h.trigger)), data)
	}
	return out, nil
}

func patch(path *classpath.Path, h hooks) ([]byte, error) {
	data, err := path.Bytes(h.class)
	if err != nil {
		return nil, err
	}
	return classfile.Patch(data, h.calls)
}

// In a worker's directory, patchedDir goes before the user's classpath, and forbiddenFile holds further hooked classes of the JDK.
const (
	patchedDir    = "patched"
	forbiddenFile = "forbidden.bin"
)

// forbid writes copies of classes in which some methods call the guard first.
func forbid(path *classpath.Path, methods map[string][]*classfile.Method, dir string) error {
	var inJDK []hooks
	for class, list := range methods {
		if path.InJDK(class) {
			inJDK = append(inJDK, withUsualHooks(forbidding(class, list, "Guard.forbiddenInJDK"), path.JDK().Version))
			continue
		}
		file := filepath.Join(dir, patchedDir, filepath.FromSlash(class)+".class")
		data, err := patch(path, forbidding(class, list, "Guard.forbidden"))
		if err == nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, data, 0o600))
		}
		if err != nil {
			return fmt.Errorf("cannot keep tests from calling %s: %w", classfile.JavaName(class), err)
		}
	}
	if len(inJDK) == 0 {
		return nil
	}
	patched, err := patchJDK(path, inJDK)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, forbiddenFile), patched, 0o600)
}

func forbidding(class string, methods []*classfile.Method, check string) hooks {
	h := hooks{class: class}
	for _, m := range methods {
		call := on("method", check)[0]
		call.Method, call.Params = m.Name, m.Desc[1:] // A name may hold a space.
		h.calls = append(h.calls, call)
	}
	return h
}

// withUsualHooks adds those that the class has anyway, since a second redefinition replaces the first.
func withUsualHooks(h hooks, version int) hooks {
	for _, usual := range hooksFor(runtime.GOOS, version) {
		if usual.class == h.class {
			h.calls = append(h.calls, usual.calls...)
		}
	}
	return h
}
