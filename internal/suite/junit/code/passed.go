package code

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A Passed is an argument that a body has spelled. It serves to replace that text by a parameter.
type Passed struct {
	// Name is that of the callee's parameter, if it is known and the callee is not the JDK's.
	Name string
	// IsConstant says that it has the same value whenever it is evaluated, and a type that the test can write.
	IsConstant, IsEnum bool

	expr  Expr
	types *Types
}

// Type spells the argument's static type.
func (p *Passed) Type() string { return p.types.Of(p.expr) }

// A place is an argument of a method or a constructor, by the simple name of that. An enum constant has the zero callee anywhere.
type place struct {
	callee   string
	position int
	text     string
}

// Passed returns nil unless [Calls] spelled such an argument.
func (b *Body) Passed(callee string, position int, text string) *Passed {
	return b.passed[place{callee, position, text}]
}

// Enum returns nil unless the text is an enum constant that [Values] spelled.
func (b *Body) Enum(text string) *Passed { return b.passed[place{text: text}] }

func (b *Body) noteEnum(e Expr) Expr {
	b.passed[place{text: e.Text}] = &Passed{IsConstant: true, IsEnum: true, expr: e, types: b.Types}
	return e
}

func (b *Body) notePassed(target javatype.Method, values []testcase.Value, args []Expr) {
	if target.Method == nil || target.Owner == nil {
		return
	}
	callee := target.Name
	if callee == javatype.Constructor {
		callee = b.Scope.SimpleName(target.Owner.Name)
	}
	for i, arg := range args {
		p, class := &Passed{IsEnum: values[i].Kind == testcase.Enum, expr: arg, types: b.Types}, javatype.ClassOf(arg.Erased)
		if !strings.HasPrefix(target.Owner.Name, "java/") {
			p.Name = target.ParamName(i)
		}
		isField := strings.Contains(arg.Text, ".") && !slices.ContainsFunc(strings.Split(arg.Text, "."), func(s string) bool { return !classfile.IsIdentifier(s) })
		isValue := strings.HasPrefix(class, "java/time/") || strings.HasPrefix(class, "java/math/") || class == "java/util/UUID"
		p.IsConstant = (isField || isValue) && !arg.IsCast && !arg.Poly && b.Scope.CanNameErased(arg.Erased) && len(b.Scope.TypeParams(class)) == 0
		if values[i].Kind == testcase.Boxed && !arg.IsCast {
			// Java may be left to box it, and the text is then that of a primitive.
			p.IsConstant = false
			b.passed[place{callee, i, arg.Text[strings.Index(arg.Text, "(")+1 : len(arg.Text)-1]}] = p
		}
		b.passed[place{callee, i, Unbroken(arg.Text)}] = p
	}
}

// Arranged describes the statements of a test before its call.
type Arranged struct {
	Lines int
	// Throws is the throws clause that those need which build objects.
	Throws string
	// Throwers has the simple names of the methods and the constructors that need it. "" stands for any statement.
	Throwers []string
}

// EndArranging notes that the statements so far arrange the test, and that those which build objects declare these exceptions.
func (b *Body) EndArranging(throws, throwers []string) {
	all := b.Throws
	b.Throws = throws
	b.Arranged = Arranged{len(b.Lines), b.ThrowsClause(), throwers}
	b.Throws = all
}
