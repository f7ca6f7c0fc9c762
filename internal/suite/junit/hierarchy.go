package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
)

// nullType is the type of the null literal.
const nullType = "null"

// maxEnclosing ends the cycles of enclosing classes that a damaged class file can hold.
const maxEnclosing = 32

// A hierarchy answers what javac would ask about types, from the test class's point of view.
type hierarchy struct {
	// release is the Java version of the subject, whose API is the newest that tests may use.
	release int
	subject string
	classes Classes
	access  *classpath.Access
	lacks   lacking
	// pkg and self are the test's package and class, as internal names.
	pkg, self string

	ancestry      map[string][]ancestor
	overloadCache map[string][]callee
	familyCache   map[string][]family
}

func newHierarchy(classes Classes, pkg, testClass string) *hierarchy {
	return &hierarchy{
		classes: classes, pkg: pkg, self: inPackage(pkg, testClass),
		ancestry: map[string][]ancestor{}, overloadCache: map[string][]callee{}, familyCache: map[string][]family{},
	}
}

// An ancestor is a class or interface as one of its subtypes inherits it.
type ancestor struct {
	*classfile.Class
	// env maps the ancestor's type variables to their arguments. It is nil if the ancestor is raw.
	env  map[string]generic
	args []generic
}

func (h *hierarchy) load(name string) *classfile.Class {
	if name == "" {
		return nil
	}
	c, err := h.classes.Load(name)
	if err != nil {
		return nil
	}
	return c
}

func (h *hierarchy) isInterface(typ string) bool {
	class := h.load(classOf(typ))
	return class != nil && class.Flags.Has(classfile.Interface)
}

func packageOf(class string) string { return class[:max(0, strings.LastIndexByte(class, '/'))] }

func inPackage(pkg, simpleName string) string { return strings.TrimPrefix(pkg+"/"+simpleName, "/") }

// outerOf returns the class whose instance an inner class's constructors take, or "".
func outerOf(c *classfile.Class) string {
	if nesting, ok := c.Nesting(); ok && !nesting.Flags.Has(classfile.Static) {
		return nesting.Outer
	}
	return ""
}

// ancestors returns the supertypes of a class that is given no type arguments.
func (h *hierarchy) ancestors(class string) []ancestor { return h.supertypes(classType(class)) }

// supertypes returns a class and its supertypes, nearest first. Above a raw class, every generic class is raw (JLS 4.8).
func (h *hierarchy) supertypes(of generic) []ancestor {
	key := of.String()
	if known, ok := h.ancestry[key]; ok {
		return known
	}
	type edge struct {
		to     generic
		erased bool
	}
	var all []ancestor
	seen := map[string]bool{}
	for queue := []edge{{to: of}}; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		c := h.load(e.to.name)
		if c == nil || seen[c.Name] {
			continue
		}
		seen[c.Name] = true
		a := ancestor{Class: c}
		if params := h.typeParams(c.Name); len(params) == len(e.to.args) {
			a.env, a.args = map[string]generic{}, e.to.args
			for i, p := range params {
				a.env[p.name] = e.to.args[i]
			}
		}
		all = append(all, a)
		erased := e.erased || a.env == nil
		if sig, ok := parseSignature(c.Signature); ok && !erased {
			for _, super := range sig.types {
				queue = append(queue, edge{to: super.substitute(a.env)})
			}
		} else if c.Super != "" {
			for _, super := range append([]string{c.Super}, c.Interfaces...) {
				queue = append(queue, edge{generic{name: super}, erased})
			}
		}
	}
	h.ancestry[key] = all
	return all
}

func (h *hierarchy) ancestor(class, name string) (ancestor, bool) {
	for _, a := range h.ancestors(class) {
		if a.Name == name {
			return a, true
		}
	}
	return ancestor{}, false
}

// subtype reports whether sub converts to super with no boxing (JLS 4.10).
func (h *hierarchy) subtype(sub, super string) bool {
	switch {
	case sub == super:
		return true
	case isPrimitive(sub) || isPrimitive(super):
		const widening = "BSIJFD"
		from := strings.Index(widening, strings.Replace(sub, "C", "S", 1))
		return isPrimitive(sub) && isPrimitive(super) && from >= 0 && strings.Index(widening, super) > from
	case sub == nullType || super == objectType:
		return true
	case isArray(sub) && isArray(super):
		return !isPrimitive(sub[1:]) && h.subtype(sub[1:], super[1:])
	case isArray(sub):
		return super == "Ljava/lang/Cloneable;" || super == "Ljava/io/Serializable;"
	case isArray(super):
		return false
	}
	_, ok := h.ancestor(classOf(sub), classOf(super))
	return ok
}

// conforms reports whether an expression of the erased type typ is sure to be accepted for want, if only by unchecked
// conversion. A false answer costs a needless cast at worst.
func (h *hierarchy) conforms(typ string, want generic) bool {
	switch {
	case !h.subtype(typ, want.erase(nil)):
		return false
	case typ == nullType || len(want.args) == 0:
		return true
	case want.form == '[':
		return h.conforms(typ[1:], want.args[0])
	}
	a, ok := h.ancestor(classOf(typ), want.name)
	if !ok || a.env == nil {
		return ok
	}
	return slices.EqualFunc(a.args, want.args, func(have, want generic) bool {
		bounded := want.form == '+' || want.form == '-'
		return want.form == '*' || want.equal(have) || bounded && want.args[0].equal(have)
	})
}

// accessible reports whether the test may use a member of the class, or the class itself, that has these flags.
func (h *hierarchy) accessible(class string, flags classfile.Flags) bool {
	return !flags.Has(classfile.Synthetic) &&
		(flags.Has(classfile.Public) || !flags.Has(classfile.Private) && packageOf(class) == h.pkg)
}

// spell splits a class's name into its top-level class and the simple names of the classes nested in that. It reports
// false if the test cannot name the class.
func (h *hierarchy) spell(class string) (top string, nested []string, ok bool) {
	for range maxEnclosing {
		c := h.load(class)
		if c == nil {
			break
		}
		nesting, isNested := c.Nesting()
		if !isNested {
			// Nothing can be imported from the default package.
			visible := h.classes.Exported(class) && h.access.MayName(class) && (packageOf(class) != "" || h.pkg == "") && class != h.self
			return class, nested, visible && h.accessible(class, c.Flags) && isQualifiedName(class, "/")
		}
		if nesting.Outer == "" || !h.accessible(class, nesting.Flags) || !isIdentifier(nesting.SimpleName) {
			break
		}
		class, nested = nesting.Outer, slices.Insert(nested, 0, nesting.SimpleName)
	}
	return "", nil, false
}

func (h *hierarchy) nameable(typ string) bool {
	element := strings.TrimLeft(typ, "[")
	if isPrimitive(element) {
		return true
	}
	_, _, ok := h.spell(classOf(element))
	return ok
}

// widen returns the nearest supertype that the test can name.
func (h *hierarchy) widen(typ string) string {
	if h.nameable(typ) {
		return typ
	}
	if isArray(typ) {
		return "[" + h.widen(typ[1:])
	}
	for _, a := range h.ancestors(classOf(typ)) {
		if super := typeOf(a.Name); super != objectType && h.nameable(super) {
			return super
		}
	}
	return objectType
}

// simpleName returns the name that a class has in its source, for use in other names.
func (h *hierarchy) simpleName(class string) string {
	if _, nested, ok := h.spell(class); ok && len(nested) > 0 {
		return nested[len(nested)-1]
	}
	return lastSegment(class)
}
