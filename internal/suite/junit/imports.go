package junit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// uses is what some code needs from the file around it.
type uses struct {
	// classes holds top-level classes, and assertions the names of JUnit's methods.
	classes, assertions map[string]bool
	// packages holds the first names of packages that the code spells although their classes may be imported.
	packages map[string]bool
	// statics holds the qualified names of other static methods to import.
	statics    map[string]bool
	reflection bool
	// warnings holds the names of those that javac would give, as @SuppressWarnings has them.
	warnings map[string]bool
}

func newUses() *uses {
	return &uses{classes: map[string]bool{}, assertions: map[string]bool{}, packages: map[string]bool{}, statics: map[string]bool{}, warnings: map[string]bool{}}
}

func (u *uses) add(more *uses) {
	maps.Copy(u.classes, more.classes)
	maps.Copy(u.statics, more.statics)
	maps.Copy(u.packages, more.packages)
	maps.Copy(u.assertions, more.assertions)
	u.reflection = u.reflection || more.reflection
}

// declaration notes the use of a class or a member that has these annotations.
func (u *uses) declaration(annotations []string) {
	if slices.Contains(annotations, classfile.ForRemoval) {
		u.warnings["removal"] = true
	}
	// For an older release than the JDK's, javac may know only that it is deprecated.
	if slices.Contains(annotations, classfile.Deprecated) {
		u.warnings["deprecation"] = true
	}
}

// suppression prints the annotation that keeps a build with -Werror going, or "" if there are no warnings.
func suppression(warnings map[string]bool, name func(class string) string) string {
	list := `"` + strings.Join(slices.Sorted(maps.Keys(warnings)), `", "`) + `"`
	switch {
	case len(warnings) == 0:
		return ""
	case len(warnings) > 1:
		list = "{" + list + "}"
	}
	return "@" + name("java/lang/SuppressWarnings") + "(" + list + ")\n"
}

// imports decides which top-level classes go by their simple names.
type imports struct {
	// simple has an entry for each class that the code uses. A comment may mention others.
	simple map[string]bool
	// declared lists the classes that need an import declaration.
	declared []string
	// roots holds the first identifier of every type's name, which a variable of that name would obscure (JLS 6.4.2).
	roots map[string]bool
}

// chooseImports gives each simple name to the class with the best claim. A class of the test's own package comes first,
// since in the default package it has no other name.
func chooseImports(h *hierarchy, used *uses, subject string) imports {
	subject, _, _ = h.spell(subject)
	rank := func(class string) int {
		return slices.Index([]bool{packageOf(class) == h.pkg, class == subject, packageOf(class) == "java/lang", true}, true)
	}
	im := imports{simple: map[string]bool{}, roots: maps.Clone(used.packages)}
	taken := map[string]bool{lastSegment(h.self): true}
	for _, class := range slices.SortedFunc(maps.Keys(used.classes), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
	}) {
		name, pkg := lastSegment(class), packageOf(class)
		shadowed := pkg == "java/lang" && h.load(inPackage(h.pkg, name)) != nil
		if taken[name] || shadowed {
			root, _, _ := strings.Cut(class, "/")
			im.roots[root], im.simple[class] = true, false
			continue
		}
		taken[name], im.roots[name], im.simple[class] = true, true, true
		if pkg != h.pkg && pkg != "java/lang" {
			im.declared = append(im.declared, classfile.JavaName(class))
		}
	}
	slices.Sort(im.declared)
	return im
}

func (im imports) name(class string) string {
	if simple, used := im.simple[class]; simple || !used && packageOf(class) == "java/lang" {
		return lastSegment(class)
	}
	return classfile.JavaName(class)
}

func lastSegment(class string) string { return class[strings.LastIndexByte(class, '/')+1:] }
