// Package javatype holds Java's type rules, as javac applies them to compiled classes.
//
// An erased type is a field descriptor, such as "[I" (descriptor.go). A [Type] is a type as source code has it, with
// type arguments, and is read from a class file's signatures (signature.go). Classes go by their internal names, such as
// "java/lang/String".
//
// A [Hierarchy] answers the questions that need the classes themselves: what a class inherits, with which type
// arguments (hierarchy.go), which type converts to which (subtype.go), what a call's type arguments are (infer.go), and
// which overload it means (overload.go). A [Scope] adds a point of view, that of code in one package: which classes the
// code can name (scope.go), which members it can use (member.go), and which a subclass must override (override.go).
//
// The types of arguments are taken as given: lambdas, and the inference of nested calls together, are not modelled.
// The tests compare the rules with javac's verdicts on random programs.
//
// The JVM does not check signatures or nesting, so a class file may hold malformed or cyclic ones. No rule here fails or
// loops on those: a malformed signature gives way to the descriptor, and a class that does not load has no supertypes.
package javatype

import (
	"slices"
	"strings"
)

// A Kind is one of the forms that a [Type] takes.
type Kind uint8

// The kinds of types.
const (
	None      Kind = iota // the zero Type, which stands for no type
	Primitive             // Name is its descriptor; void counts as one
	Class                 // Name is its internal name, and Args has its type arguments, those of enclosing classes first
	Array                 // Args[0] is the element
	Variable              // Name is the type variable's
	Unbounded             // the wildcard ?
	Extends               // the wildcard ? extends Args[0]
	Super                 // the wildcard ? super Args[0]
	Null                  // the type of the null literal
	Fresh                 // a type that the compiler makes up, as for a captured wildcard; only its bounds are known
)

// A Type is a Java type, or a wildcard. Types share their Args, so those are never changed.
type Type struct {
	Kind Kind
	Name string
	Args []Type
	// bounds is set for a Fresh type, and is its identity. The bounds may mention the type itself.
	bounds *bounds
}

type bounds struct {
	upper []Type // never empty
	lower Type
}

// ClassType returns a class with its type arguments. A generic class that is given none is raw.
func ClassType(name string, args ...Type) Type { return Type{Kind: Class, Name: name, Args: args} }

// ArrayOf returns the type of an array of the element.
func ArrayOf(element Type) Type { return Type{Kind: Array, Args: []Type{element}} }

// VariableNamed returns a type variable.
func VariableNamed(name string) Type { return Type{Kind: Variable, Name: name} }

// IsZero reports whether t stands for no type.
func (t Type) IsZero() bool { return t.Kind == None }

// IsVariable reports whether t is a type variable.
func (t Type) IsVariable() bool { return t.Kind == Variable }

func (t Type) isFresh() bool { return t.Kind == Fresh }

// IsWildcard reports whether t is a wildcard of any kind.
func (t Type) IsWildcard() bool { return t.Kind == Unbounded || t.Kind == Extends || t.Kind == Super }

// ClassName returns the name of a class type, or "" for any other.
func (t Type) ClassName() string {
	if t.Kind != Class {
		return ""
	}
	return t.Name
}

// Element strips all the dimensions of an array.
func (t Type) Element() (element Type, dimensions int) {
	for ; t.Kind == Array; dimensions++ {
		t = t.Args[0]
	}
	return t, dimensions
}

// Has reports whether the type, or any type written inside it, matches.
func (t Type) Has(matches func(Type) bool) bool { return matches(t) || AnyHas(t.Args, matches) }

// AnyHas reports whether [Type.Has] holds for any of the types.
func AnyHas(types []Type, matches func(Type) bool) bool {
	return slices.ContainsFunc(types, func(t Type) bool { return t.Has(matches) })
}

// Equal reports whether two types are written alike.
func (t Type) Equal(u Type) bool {
	return t.Kind == u.Kind && t.Name == u.Name && t.bounds == u.bounds && slices.EqualFunc(t.Args, u.Args, Type.Equal)
}

// String returns the type's signature, which [Parse] reads back. A Fresh type has none, and prints as "#".
func (t Type) String() string {
	var args strings.Builder
	for _, arg := range t.Args {
		args.WriteString(arg.String())
	}
	switch {
	case t.Kind == Class && len(t.Args) > 0:
		return "L" + t.Name + "<" + args.String() + ">;"
	case t.Kind == Class:
		return Descriptor(t.Name)
	case t.Kind == Variable:
		return "T" + t.Name + ";"
	}
	return [...]string{Array: "[", Unbounded: "*", Extends: "+", Super: "-", Null: NullDesc, Fresh: "#"}[t.Kind] + t.Name + args.String()
}

// maxDimensions is more than an array can have (JVMS 4.3.2).
const maxDimensions = 300

// Erasure returns the descriptor of the type's erasure (JLS 4.6). A type variable erases to its first bound if it is
// among the params, and otherwise to Object.
func (t Type) Erasure(params ...Param) string {
	dimensions := ""
	for range maxDimensions { // Counting ends a cycle of bounds.
		switch t.Kind {
		case Primitive, None:
			return dimensions + t.Name
		case Class:
			return dimensions + Descriptor(t.Name)
		case Null:
			return NullDesc
		case Array:
			dimensions, t = dimensions+"[", t.Args[0]
		case Variable:
			t = BoundsOf(t.Name, params)[0]
		case Extends:
			t = t.Args[0]
		case Fresh:
			t = t.bounds.upper[0]
		case Unbounded, Super:
			t = ClassType(Object)
		}
	}
	return ObjectDesc
}

// A Param is the declaration of a type variable.
type Param struct {
	Name   string
	Bounds []Type
}

// BoundsOf returns the types that bound a variable, looking through bounds that are other variables.
func BoundsOf(variable string, params []Param) []Type {
	for range params { // Counting ends a cycle.
		i := slices.IndexFunc(params, func(p Param) bool { return p.Name == variable })
		if i < 0 || len(params[i].Bounds) == 0 {
			break
		}
		if !params[i].Bounds[0].IsVariable() {
			return params[i].Bounds
		}
		variable = params[i].Bounds[0].Name
	}
	return []Type{ClassType(Object)}
}

// Variables returns the type variables that the params declare.
func Variables(params []Param) (variables []Type) {
	for _, p := range params {
		variables = append(variables, VariableNamed(p.Name))
	}
	return variables
}

// A Binding gives types to type variables, by their names.
type Binding map[string]Type

// Bind pairs the params with the arguments. If there are fewer arguments, they go to the last params.
func Bind(params []Param, args []Type) Binding {
	b := Binding{}
	for i := 1; i <= min(len(params), len(args)); i++ {
		// An inner class's variable hides one of the same name in its enclosing class.
		if name := params[len(params)-i].Name; b[name].IsZero() {
			b[name] = args[len(args)-i]
		}
	}
	return b
}

// Apply substitutes types for the variables in t. A variable that b does not bind stays.
func (b Binding) Apply(t Type) Type {
	if t.IsVariable() && !b[t.Name].IsZero() {
		return b[t.Name]
	}
	t.Args = b.ApplyAll(t.Args)
	if t.Kind == Extends && (t.Args[0].Kind == Extends || t.Args[0].Kind == Unbounded) {
		return t.Args[0] // In ? extends T, the variable stood for a wildcard too.
	}
	return t
}

// ApplyAll is [Binding.Apply] for each of the types.
func (b Binding) ApplyAll(types []Type) []Type {
	types = slices.Clone(types)
	for i, t := range types {
		types[i] = b.Apply(t)
	}
	return types
}
