// Package lookup says which classes and members the tests of a subject can use.
//
// A [Library] indexes a classpath for all the subjects of a run: the methods that a class has, its implementations
// and factories, and which methods change nothing. A [Scope] adds the view from the tests of one subject. Java's own
// rules are in package javatype. Added here is what Clew leaves alone by choice: the methods that the user forbids,
// and those that the compilers of Kotlin and Scala write for themselves.
package lookup

import (
	"slices"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A Scope is the view from the tests of one subject.
type Scope struct {
	*Library
	*javatype.Scope
	// Subject is a class, followed by its nested classes.
	Subject []*classfile.Class
	// Mutex is for goroutines that share a Scope, since most methods fill caches. Class, IsInterface, InJDK and MayReflect need no lock.
	sync.Mutex

	access    *classpath.Access
	forbidden map[string]bool
	// users caches [Scope.UsersOf].
	users map[testcase.Member][]string
}

// New returns the view from a package, whose name is dotted. The forbidden methods go by [MethodKey].
func New(library *Library, subject []*classfile.Class, pkg string, forbidden map[string]bool) *Scope {
	return &Scope{
		Library: library, Scope: library.types.Scope(library.classes, subject[0].Name, pkg), Subject: subject,
		access: library.classes.AccessFrom(subject[0].Name), forbidden: forbidden,
	}
}

// InSubject reports whether a class is the subject or is nested in it.
func (s *Scope) InSubject(class *classfile.Class) bool { return slices.Contains(s.Subject, class) }

// MayReflect reports whether the module system lets a test reach a class's private members.
func (s *Scope) MayReflect(class string) bool { return s.access.MayReflect(class) }

// MethodKey names a method, as the keys of intrinsics do.
func MethodKey(class string, m *classfile.Method) string { return class + "." + m.Name + m.Desc }

// IsForbidden reports whether the user has said never to call a method.
func (s *Scope) IsForbidden(m Method) bool {
	return len(s.forbidden) > 0 && s.forbidden[MethodKey(m.Owner.Name, m.Method)]
}

// IsOffLimits reports whether tests leave a method alone, whatever its access: it is forbidden, or is not meant for Java.
func (s *Scope) IsOffLimits(m Method) bool {
	return s.IsForbidden(m) || !s.InJDK(m.Owner.Name) && whyNotForJava(m) != ""
}
