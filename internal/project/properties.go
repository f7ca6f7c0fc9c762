package project

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

var propertyAnnotation = regexp.MustCompile(`@(Property|FuzzTest)\b`)

// OfProperties returns a module whose classes are those of m's own tests that have properties. It has no Classes if there are
// none. It also lists the sources that seem to have some, but could not be compiled. scratch is as for [Module.FindHandwritten].
func (m Module) OfProperties(ctx context.Context, libraries *classpath.Path, scratch string, hasProperties func(*classpath.Path, []*classfile.Class) bool) (tests Module, uncompiled []string, err error) {
	own := m.FindHandwritten(ctx, libraries, nil, scratch)
	all, files := libraries.Prepend(own.Dirs), map[string][]byte{}
	for _, s := range m.ownSources(nil) {
		if !s.isBuilt && !isRegular(filepath.Join(own.Dirs[0], filepath.FromSlash(s.class)+".class")) {
			if text, _ := os.ReadFile(s.file); propertyAnnotation.Match(text) { // What cannot be read has none.
				uncompiled = append(uncompiled, FromHere(s.file))
			}
		} else if class, err := all.Load(s.class); err == nil {
			if classes := append(all.Nested(class), class); hasProperties(all, classes) {
				for _, c := range classes {
					files[c.Name+".class"], _ = all.Bytes(c.Name) // It has just been loaded.
				}
			}
		}
	}
	if len(files) == 0 {
		return tests, uncompiled, nil
	}
	tests = m
	tests.Classes, tests.Sources = []string{filepath.Join(scratch, "properties")}, append(slices.Clip(m.Sources), m.OwnTests)
	tests.Classpath = slices.Concat(slices.DeleteFunc(own.Dirs, func(dir string) bool { return !isDirectory(dir) }), m.Classpath)
	return tests, uncompiled, replaceTree(tests.Classes[0], files)
}
