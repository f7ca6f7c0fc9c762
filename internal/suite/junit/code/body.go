// Package code writes the Java statements and expressions of one method, and knows nothing of test frameworks.
//
// The code must compile, and should read as if a person had written it. Those pull apart: a cast on every argument and a
// package on every name always compile. So each writer asks [javatype] what javac would do, and adds only what is needed.
//
// A [Body] collects the statements. [Types] spells types and notes what the file must import, [Values] spells literals,
// and [Calls] and [Fields] spell the uses of members. Each returns an [Expr], which is text with a static type.
//
// A test's inputs were chosen by erased types, so they need not fit the generic ones. A body is therefore typed or raw.
// In a typed body every generic class has type arguments, and a use that javac would call unchecked is a failure. The
// caller then writes the test again in a raw body, where generic classes have none.
package code

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

const (
	// SoftBreak marks where a chain of calls goes on in a new line if it is too long. No literal or name holds this character.
	SoftBreak = "\x00"
	// Continuation starts the next line of a statement.
	Continuation = "\n" + syntax.Indent + syntax.Indent
	// WrapWidth is the room for an expression on a line of its own.
	WrapWidth = 96
	// ClosureConstants is what a lambda or an anonymous class adds to the constant pool.
	ClosureConstants = 10
)

// Unbroken returns text that stays on one line however long it is.
func Unbroken(text string) string { return strings.ReplaceAll(text, SoftBreak, "") }

// A Failure holds the first reason why Java cannot express some code. The text written after that is meaningless, so
// writers carry on, and their caller checks Err once.
type Failure struct{ Err error }

// Fail records a reason, unless there is one already.
func (f *Failure) Fail(format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf(format, args...)
	}
}

// A Body is the statements of one method while they are written.
type Body struct {
	*Failure
	Scope     *javatype.Scope
	Types     *Types
	Values    *Values
	Variables syntax.Namespace
	// Typed says that generic classes have type arguments. Unchecked says that there is an unchecked conversion all the same.
	Typed, Unchecked bool
	// Idiomatic says that the body is for a team to keep.
	Idiomatic bool
	// Release is the Java version whose API it may use, or 0 for the oldest.
	Release int

	Lines []string
	// Throws lists the exceptions that the calls so far declare.
	Throws []string
	// Constants estimates the entries that the body adds to its class's constant pool.
	Constants int
	// Stale says that [Body.NeedVariable] has changed the layout, so that the body must be written again.
	Stale bool
	// moved has the texts of the expressions that it was called for.
	moved    []string
	Arranged Arranged

	passed map[place]*Passed
}

// NewBody returns an empty body in a file with these imports.
func NewBody(scope *javatype.Scope, imports Imports, uses *Uses, typed bool) *Body {
	b := &Body{Failure: &Failure{}, Scope: scope, Variables: syntax.Namespace{}, Typed: typed, passed: map[place]*Passed{}}
	b.Types = &Types{Failure: b.Failure, Uses: uses, scope: scope, imports: imports, typed: typed}
	b.Values = &Values{body: b}
	return b
}

// Line adds a statement or a comment.
func (b *Body) Line(text string) {
	separator := ""
	if len(text) > WrapWidth {
		separator = Continuation
	}
	b.Lines = append(b.Lines, strings.Split(strings.ReplaceAll(text, SoftBreak, separator), "\n")...)
}

// Paragraph sets what follows apart from the lines so far.
func (b *Body) Paragraph() {
	if len(b.Lines) > 0 && b.Lines[len(b.Lines)-1] != "" {
		b.Line("")
	}
}

// CommentOut turns the lines that write adds into comments, which need no import.
func (b *Body) CommentOut(write func()) {
	first, uses := len(b.Lines), b.Types.Uses
	b.Types.Uses = NewUses()
	write()
	b.Types.Uses = uses
	for i := first; i < len(b.Lines); i++ {
		b.Lines[i] = "// " + b.Lines[i]
	}
}

// Declare adds a variable that can hold the value. Without a name, the variable is named after its type.
func (b *Body) Declare(value Expr, name, initializer string) Expr {
	v := Expr{Erased: b.Scope.NearestNameable(value.Erased), Generic: value.Generic}
	v.Text = b.Variables.Claim(cmp.Or(name, b.NameFor(v.Erased)))
	b.Line(b.Types.Of(v) + " " + v.Text + " = " + initializer + ";")
	return v
}

// springNames has the usual names for the objects that Spring passes to a handler.
var springNames = map[string]string{
	"Lorg/springframework/validation/BeanPropertyBindingResult;": "errors", "Lorg/springframework/ui/ExtendedModelMap;": "model",
	"Lorg/springframework/web/servlet/mvc/support/RedirectAttributesModelMap;": "redirectAttributes", "Lorg/springframework/data/domain/PageImpl;": "page",
}

// NameFor suggests a name for a variable of an erased type.
func (b *Body) NameFor(desc string) string {
	switch {
	case desc == testcase.StringType:
		return "text"
	case javatype.IsArray(desc):
		return "values"
	case javatype.IsPrimitive(desc) || testcase.Unbox(desc) != 0:
		return "value"
	case springNames[desc] != "":
		return springNames[desc]
	}
	name := syntax.LowerCamel(b.Scope.SimpleName(javatype.ClassOf(desc)))
	if !classfile.IsIdentifier(name) {
		name += "Value"
	}
	return name
}

// NeedVariable says that an expression cannot stay where it is. If it is an inlined step, that step gets a variable
// the next time that the body is written.
func (b *Body) NeedVariable(e Expr) {
	if e.Inlined != nil {
		*e.Inlined, b.Stale, b.moved = true, true, append(b.moved, e.Text)
	}
}

// willShrink reports whether a part of an expression gets a variable the next time that the body is written.
func (b *Body) willShrink(e Expr) bool {
	return slices.ContainsFunc(b.moved, func(part string) bool { return strings.Contains(e.Text, part) })
}

// ThrowsClause names the one checked exception that the body may throw, or a common superclass of several.
func (b *Body) ThrowsClause() string {
	var common string
	for _, class := range b.Throws {
		if b.Scope.IsUnchecked(class) {
			continue
		}
		candidates := []string{cmp.Or(common, class), class, "java/lang/Exception"}
		i := slices.IndexFunc(candidates, func(super string) bool {
			return b.Scope.CanName(super) && b.Scope.Extends(candidates[0], super) && b.Scope.Extends(class, super)
		})
		common = "java/lang/Throwable"
		if i >= 0 {
			common = candidates[i]
		}
	}
	if common == "" {
		return ""
	}
	return " throws " + b.Types.Erased(javatype.Descriptor(common))
}
