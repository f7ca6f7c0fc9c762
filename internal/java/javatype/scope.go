package javatype

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// Modules says which classes the module system lets code refer to. A [classpath.Path] is one.
type Modules interface {
	// Exported reports whether code on the classpath may refer to the class's package.
	Exported(class string) bool
	AccessFrom(class string) *classpath.Access
}

// A Scope is the point of view of the tests of one class: what they can name and use (JLS 6.6).
type Scope struct {
	*Hierarchy
	// Package is the internal name of the tests' package.
	Package string
	// TestClass, if set, is the internal name of the test class, which hides any other class of that name.
	TestClass string

	modules Modules
	access  *classpath.Access
	// These remember answers, by the type and the name that were asked for.
	overloads map[string][]Method
	families  map[string][]Family
}

// Scope returns the view from a package, whose name has dots or slashes. The tests are in the module of their subject.
func (h *Hierarchy) Scope(modules Modules, subject, pkg string) *Scope {
	return &Scope{
		Hierarchy: h, Package: strings.ReplaceAll(pkg, ".", "/"), modules: modules, access: modules.AccessFrom(subject),
		overloads: map[string][]Method{}, families: map[string][]Family{},
	}
}

// CanAccess reports whether the tests may use a member with these flags that the class declares. javac does not see
// synthetic members. A protected member is accessible in its own package only, since the tests extend nothing.
func (s *Scope) CanAccess(class string, flags classfile.Flags) bool {
	return !flags.Has(classfile.Synthetic) &&
		(flags.Has(classfile.Public) || !flags.Has(classfile.Private) && PackageOf(class) == s.Package)
}

// An Obstacle is a reason why source code cannot name a class.
type Obstacle uint8

// The obstacles. Only the last two depend on the package that the code is in.
const (
	NoObstacle     Obstacle = iota
	Missing                 // it does not load
	Unspellable             // its name is no Java identifier, or the compiler made it, or the test class has its name
	Local                   // it is a local or anonymous class
	Private                 // it is private
	NotExported             // the module system conceals it
	DefaultPackage          // it is in the default package, from which nothing can be imported
	NotPublic               // it is not public, and in another package
)

// A SourceName is how source code refers to a class.
type SourceName struct {
	// TopLevel is the internal name of the outermost class, and Nested has the simple names from there inwards.
	TopLevel string
	Nested   []string
	// If there is an Obstacle, the tests cannot name the class. Culprit is then the class itself or the enclosing
	// class of which the Obstacle holds, and the other fields are empty.
	Obstacle Obstacle
	Culprit  string
}

// SourceName returns the name by which the tests refer to a class, or the reason why they cannot.
func (s *Scope) SourceName(class string) SourceName {
	var nested []string
	var notPublic string
	for range maxChain {
		c := s.Class(class)
		if c == nil {
			break
		}
		flags := c.Flags
		nesting, isNested := c.Nesting()
		if isNested {
			flags = nesting.Flags | flags&classfile.Synthetic
		}
		if !flags.Has(classfile.Public) {
			notPublic = class
		}
		var obstacle Obstacle
		switch {
		case isNested && (nesting.Outer == "" || !classfile.IsIdentifier(nesting.SimpleName)):
			obstacle = Local
		case flags.Has(classfile.Private):
			obstacle = Private
		case flags.Has(classfile.Synthetic) || !isNested && (class == s.TestClass || !IsQualifiedName(class, "/")):
			obstacle = Unspellable
		case isNested:
			class, nested = nesting.Outer, slices.Insert(nested, 0, nesting.SimpleName)
			continue
		case !s.modules.Exported(class) || !s.access.MayName(class):
			obstacle = NotExported
		case PackageOf(class) == "" && s.Package != "":
			obstacle = DefaultPackage
		case notPublic != "" && PackageOf(class) != s.Package:
			obstacle, class = NotPublic, notPublic
		default:
			return SourceName{TopLevel: class, Nested: nested}
		}
		return SourceName{Obstacle: obstacle, Culprit: class}
	}
	return SourceName{Obstacle: Missing, Culprit: class}
}

// IsQualifiedName reports whether a name consists of Java identifiers with the separator between them.
func IsQualifiedName(name, separator string) bool {
	for part := range strings.SplitSeq(name, separator) {
		if !classfile.IsIdentifier(part) {
			return false
		}
	}
	return true
}

// CanName reports whether the tests can name a class.
func (s *Scope) CanName(class string) bool { return s.SourceName(class).Obstacle == NoObstacle }

// CanNameErased reports whether the tests can name the type that a descriptor stands for.
func (s *Scope) CanNameErased(desc string) bool {
	element := strings.TrimLeft(desc, "[")
	return IsPrimitive(element) || s.CanName(ClassOf(element))
}

// CanWrite reports whether the tests can write a type in full, with no raw type in it, and no type argument out of its bounds.
func (s *Scope) CanWrite(t Type) bool {
	return !t.Has(func(part Type) bool {
		return part.Kind == None || part.Kind == Fresh || part.Kind == Variable || part.Kind == Null ||
			part.Kind == Class && (!s.CanName(part.Name) || len(part.Args) != len(s.TypeParams(part.Name)) || !s.isWellFormed(part))
	})
}

// isWellFormed reports whether a class's type arguments are within their bounds (JLS 4.5). It accepts any wildcard.
func (h *Hierarchy) isWellFormed(t Type) bool {
	for i, p := range h.TypeParams(t.Name) {
		for _, bound := range p.Bounds {
			if !t.Args[i].IsWildcard() && !(&comparison{Hierarchy: h}).subtype(t.Args[i], h.BindingOf(t).Apply(bound)) {
				return false
			}
		}
	}
	return true
}

// NearestNameable returns the erased type itself if the tests can name it, and otherwise its nearest supertype that they can.
func (s *Scope) NearestNameable(desc string) string {
	if s.CanNameErased(desc) {
		return desc
	}
	if IsArray(desc) {
		return "[" + s.NearestNameable(desc[1:])
	}
	for _, super := range s.Supertypes(ClassOf(desc)) {
		if super != Object && s.CanName(super) {
			return Descriptor(super)
		}
	}
	return ObjectDesc
}

// SimpleName returns the name that a class has in its source if the tests can name it, and otherwise its name without the package.
func (s *Scope) SimpleName(class string) string {
	if nested := s.SourceName(class).Nested; len(nested) > 0 {
		return nested[len(nested)-1]
	}
	return WithoutPackage(class)
}
