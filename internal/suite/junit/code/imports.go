package code

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
)

// Uses is what some code needs from the file around it.
type Uses struct {
	// Warnings holds the names of those that javac would give, as @SuppressWarnings has them.
	Warnings map[string]bool
	// FieldSetter says that the code calls the method that [FieldSetter] returns.
	FieldSetter bool
	// MethodCaller says the same of [MethodCaller].
	MethodCaller bool

	// classes holds top-level classes, and statics the qualified names of static methods.
	classes, statics map[string]bool
	// packages holds the first names of packages that the code spells although their classes may be imported.
	packages map[string]bool
	// joins holds the interfaces that [Joins] is to declare.
	joins map[string]bool
}

// NewUses returns the uses of no code.
func NewUses() *Uses {
	return &Uses{Warnings: map[string]bool{}, classes: map[string]bool{}, statics: map[string]bool{}, packages: map[string]bool{}, joins: map[string]bool{}}
}

// Add adds the uses of one method, but not its warnings, which the method suppresses itself.
func (u *Uses) Add(more *Uses) {
	maps.Copy(u.classes, more.classes)
	maps.Copy(u.statics, more.statics)
	maps.Copy(u.packages, more.packages)
	maps.Copy(u.joins, more.joins)
	u.FieldSetter = u.FieldSetter || more.FieldSetter
	u.MethodCaller = u.MethodCaller || more.MethodCaller
}

// Declaration notes the use of a class or a member that has these annotations.
func (u *Uses) Declaration(annotations []string) {
	if slices.Contains(annotations, classfile.ForRemoval) {
		u.Warnings["removal"] = true
	}
	// For an older release than the JDK's, javac may know only that it is deprecated.
	if slices.Contains(annotations, classfile.Deprecated) {
		u.Warnings["deprecation"] = true
	}
}

// Imports says which top-level classes go by their simple names. In the zero value only those of java.lang do.
type Imports struct {
	// simple has an entry for each class that the code uses. A comment may mention others.
	simple map[string]bool
	// declared lists the classes that need an import declaration.
	declared []string
	// roots holds the first identifier of every type's name.
	roots map[string]bool
}

// ChooseImports gives each simple name to the class with the best claim. A class of the test's own package comes first,
// since in the default package it has no other name. The subject comes next.
func ChooseImports(scope *javatype.Scope, used *Uses, subject string) Imports {
	subject = scope.SourceName(subject).TopLevel
	rank := func(class string) int {
		pkg := javatype.PackageOf(class)
		return slices.Index([]bool{pkg == scope.Package, class == subject, pkg == "java/lang", true}, true)
	}
	im := Imports{simple: map[string]bool{}, roots: maps.Clone(used.packages)}
	taken := map[string]bool{javatype.WithoutPackage(scope.TestClass): true}
	for _, class := range slices.SortedFunc(maps.Keys(used.classes), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
	}) {
		name, pkg := javatype.WithoutPackage(class), javatype.PackageOf(class)
		shadowed := pkg == "java/lang" && scope.Class(path.Join(scope.Package, name)) != nil
		if taken[name] || shadowed {
			root, _, _ := strings.Cut(class, "/")
			im.roots[root], im.simple[class] = true, false
			continue
		}
		taken[name], im.roots[name], im.simple[class] = true, true, true
		if pkg != scope.Package && pkg != "java/lang" {
			im.declared = append(im.declared, classfile.JavaName(class))
		}
	}
	slices.Sort(im.declared)
	return im
}

func (im Imports) name(class string) string {
	if simple, used := im.simple[class]; simple || !used && javatype.PackageOf(class) == "java/lang" {
		return javatype.WithoutPackage(class)
	}
	return classfile.JavaName(class)
}

// Cover reports whether the imports were chosen for all the classes that some code uses.
func (im Imports) Cover(used *Uses) bool {
	for class := range used.classes {
		if _, known := im.simple[class]; !known {
			return false
		}
	}
	return true
}

var importedName = regexp.MustCompile(`([^.]+);`)

// OnlyFor returns those of some import declarations whose simple names occur in a text.
func OnlyFor(text, declarations string) (needed string) {
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()<>[]{}.,;:@!&|-+*", r) }) {
		words[word] = true
	}
	for line := range strings.Lines(declarations) {
		if words[importedName.FindStringSubmatch(line)[1]] {
			needed += line
		}
	}
	return needed
}

// Reserved returns the names that no variable may have, since it would obscure a type or a package (JLS 6.4.2).
func (im Imports) Reserved() syntax.Namespace {
	names := syntax.Namespace{}
	for root := range im.roots {
		names[root] = 0
	}
	return names
}

// Declarations returns the file's static imports and its others, each as lines.
func (im Imports) Declarations(used *Uses) (static, plain string) {
	for _, name := range slices.Sorted(maps.Keys(used.statics)) {
		static += "import static " + name + ";\n"
	}
	for _, name := range im.declared {
		plain += "import " + name + ";\n"
	}
	return static, plain
}
