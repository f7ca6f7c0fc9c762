package lookup

import (
	"runtime"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/platform/parallel"
)

// An outline is the little that an index needs of a class. The parsed classes of a framework would fill the heap.
type outline struct {
	// Class has only the names of the class and of its direct supertypes.
	classfile.Class
	// supplies lists the classes of its static methods' results and of its static fields.
	supplies []string
}

// outlines leaves out the classes that do not load.
func (l *Library) outlines(names []string) map[string]*outline {
	list := make([]*outline, len(names))
	// Most of the time goes to unpacking them, which the classpath can do on every core.
	parallel.Share(runtime.GOMAXPROCS(0), len(names), func(_, i int) {
		if class, err := l.classes.Skim(names[i]); err == nil {
			list[i] = outlineOf(names[i], class)
		}
	})
	byName := map[string]*outline{}
	for i, o := range list {
		byName[names[i]] = o
	}
	return byName
}

// outlineOf copies the names that it keeps, since those of a class hold on to its whole constant pool.
func outlineOf(name string, class *classfile.Class) *outline {
	o := &outline{Class: classfile.Class{Name: name, Super: strings.Clone(class.Super)}}
	for _, implemented := range class.Interfaces {
		o.Interfaces = append(o.Interfaces, strings.Clone(implemented))
	}
	supply := func(flags classfile.Flags, desc string) {
		desc = javatype.ResultOf(desc)
		if strings.HasPrefix(desc, "L") && flags.Has(classfile.Static) && !flags.Has(classfile.Private) && !slices.Contains(o.supplies, javatype.ClassOf(desc)) {
			o.supplies = append(o.supplies, strings.Clone(javatype.ClassOf(desc)))
		}
	}
	for _, m := range class.Methods {
		supply(m.Flags, m.Desc)
	}
	for _, field := range class.Fields {
		supply(field.Flags, field.Desc)
	}
	return o
}

// supertypesAmong lists a class and its supertypes, and loads only those that have no outline.
func (l *Library) supertypesAmong(outlines map[string]*outline, class string) []string {
	return javatype.Supertypes(class, func(name string) *classfile.Class {
		if o := outlines[name]; o != nil {
			return &o.Class
		}
		return l.types.Class(name)
	})
}
