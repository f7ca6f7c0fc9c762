package code

import (
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// An Expr is a Java expression and its static type.
type Expr struct {
	Text string
	// Erased is the type's descriptor, and Generic the type with its type arguments, if they are known.
	Erased  string
	Generic *javatype.Type
	// IsCast says that it needs parentheses before a dot or an index.
	IsCast bool
	// IsSum says that it needs them after a cast too.
	IsSum bool
	// Poly says that its type arguments depend on where it stands, as for List.of() (JLS 15.2).
	Poly bool
	// Inlined is set for an earlier step that has no variable. It points to the flag that gives that step one.
	Inlined *bool
	// Alias, for a chain of calls that return their receiver, is the variable that holds the same object.
	Alias *Expr
	// Of is the object that an assertion reads the value from, such as the list in list.size(), if there is one.
	Of *Expr
}

// Primary returns text that a dot or an index may follow.
func (e Expr) Primary() string {
	if e.IsCast || e.IsSum {
		return "(" + e.Text + ")"
	}
	return e.Text
}

// TypeOf returns the type that javac gives an expression.
func (b *Body) TypeOf(e Expr) javatype.Type {
	switch {
	case e.Generic != nil:
		return *e.Generic
	case b.Typed || e.Erased == javatype.NullDesc:
		return b.Scope.Wildcarded(e.Erased)
	}
	return javatype.Parse(e.Erased)
}

// MembersOf returns the type whose members the expression has.
func (b *Body) MembersOf(e Expr) javatype.Type {
	if t := b.TypeOf(e); b.Typed && t.Kind == javatype.Class {
		return b.Scope.Capture(t)
	}
	return javatype.ClassType(javatype.ClassOf(e.Erased))
}

// Fits reports whether an expression of a typed body, boxed if need be, can be assigned to a reference type.
func (b *Body) Fits(e Expr, want javatype.Type) bool {
	e.Erased = javatype.Box(e.Erased)
	return b.Scope.Fits(b.TypeOf(e), want)
}

// Conforms reports whether a raw body can assign a value of an erased type to want, if only by unchecked conversion.
func (b *Body) Conforms(desc string, want javatype.Type) bool {
	element, _ := want.Element()
	return b.Scope.ErasedSubtype(desc, want.Erasure()) && (len(element.Args) == 0 || b.Scope.Converts(b.TypeOf(Expr{Erased: desc}), want))
}

// Cast casts an expression to an erased type.
func (b *Body) Cast(e Expr, desc string) Expr {
	b.NeedVariable(e)
	if e.IsSum {
		e.Text = e.Primary()
	}
	// The erased type may allow a cast that the narrower one does not.
	if e.Generic != nil && !b.Scope.ErasedSubtype(e.Erased, desc) && !b.Scope.ErasedSubtype(desc, e.Erased) && e.Erased != javatype.Box(desc) {
		b.Fail("%s is not a %s", e.Text, classfile.TypeName(desc))
	}
	if b.mayRefuseCast(e, desc) {
		e.Text = "(" + b.Types.Class(javatype.Object) + ") " + e.Text
	}
	return b.castText(e.Text, desc)
}

func (b *Body) castText(text, desc string) Expr {
	return Expr{Text: "(" + b.Types.Erased(desc) + ") " + text, Erased: desc, IsCast: true}
}

// mayRefuseCast reports whether a subclass may give other type arguments to an expression's class than the expression
// does. javac then refuses the cast, as from a List<Integer> to an empty list that extends AbstractList<Object> (JLS 5.1.6.1).
func (b *Body) mayRefuseCast(e Expr, desc string) bool {
	if javatype.IsArray(desc) || javatype.IsPrimitive(desc) || desc == e.Erased || !b.Scope.ErasedSubtype(desc, e.Erased) ||
		!b.Typed && classfile.IsIdentifier(e.Text) {
		return false
	}
	for i, arg := range b.Scope.As(b.Scope.Capture(b.Scope.Wildcarded(desc)), javatype.ClassOf(e.Erased)).Args {
		if arg.Kind != javatype.Fresh && (e.Generic == nil || i >= len(e.Generic.Args) || !b.Scope.Contains(e.Generic.Args[i], arg)) {
			return true
		}
	}
	return false
}

// Nameable returns e with a type that the test can name. javac refuses to select any member of another type, even a
// public one that it inherits.
func (b *Body) Nameable(e Expr) Expr {
	if e.Erased == javatype.NullDesc || b.Scope.CanNameErased(e.Erased) {
		return e
	}
	return b.Cast(e, b.Scope.NearestNameable(e.Erased))
}

// As returns e in a form that can be assigned to an erased type.
func (b *Body) As(e Expr, desc string) Expr {
	if b.assignable(e.Erased, desc) {
		return e
	}
	return b.Cast(e, desc)
}

func (b *Body) assignable(from, to string) bool {
	return b.Scope.ErasedSubtype(from, to) || b.Scope.ErasedSubtype(javatype.Box(from), to) || from == javatype.Box(to)
}
