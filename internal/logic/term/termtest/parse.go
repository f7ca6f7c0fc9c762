// Package termtest makes terms for tests: from text, and at random.
package termtest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"hash/fnv"
	"strconv"
	"strings"

	"clew/internal/logic/term"
)

// A Scope reads terms written as Go expressions with Java's meaning.
//
// A name's first letter gives the sort of a variable: b Byte, s Short, c Char
// (these three are widened to Int), l Long, f Float, d Double, z Bool, n an Int
// from 0 to 16, and any other Int. Operands are promoted as in Java. Casts and
// the operators that Go lacks are calls: byte(x), ushr(x, 3), ite(z, x, y), and
// at(i, x0, x1, ...) for an array read.
type Scope struct {
	*term.Builder
	names map[string]*term.Term
}

// NewScope returns a Scope with a Builder of its own.
func NewScope() *Scope { return &Scope{term.NewBuilder(), make(map[string]*term.Term)} }

// VarID returns the ID of the variable with the given name.
func VarID(name string) term.VarID {
	h := fnv.New64a()
	fmt.Fprint(h, name)
	return term.VarID(h.Sum64())
}

// Parse returns the terms of a list of statements separated by semicolons. A
// statement "name := expression" defines a name and gives no term. Parse panics
// on a mistake.
func (s *Scope) Parse(text string) []*term.Term {
	var terms []*term.Term
	for statement := range strings.SplitSeq(text, ";") {
		if name, value, ok := strings.Cut(statement, ":="); ok {
			s.names[strings.TrimSpace(name)] = s.Term(value)
		} else if strings.TrimSpace(statement) != "" {
			terms = append(terms, s.Term(statement))
		}
	}
	return terms
}

// Term returns the term of one expression.
func (s *Scope) Term(text string) *term.Term {
	return s.build(must(parser.ParseExpr(strings.TrimSpace(text))))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s *Scope) build(e ast.Expr) *term.Term {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.build(e.X)
	case *ast.Ident:
		return s.name(e.Name)
	case *ast.BasicLit:
		return s.literal(e)
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return s.Not(s.build(e.X))
		}
		return s.Unary(term.Neg, s.build(e.X))
	case *ast.BinaryExpr:
		return s.call(e.Op.String(), s.build(e.X), s.build(e.Y))
	case *ast.CallExpr:
		var args []*term.Term
		for _, arg := range e.Args {
			args = append(args, s.build(arg))
		}
		return s.call(fmt.Sprint(e.Fun), args...)
	}
	panic(fmt.Sprintf("termtest: cannot read a %T", e))
}

func (s *Scope) name(name string) *term.Term {
	if t, ok := s.names[name]; ok {
		return t
	}
	if name == "true" || name == "false" {
		return s.Bool(name == "true")
	}
	if name[0] == 'n' {
		return s.Bounded(VarID(name), 16)
	}
	sort := term.Int
	if k := strings.IndexByte("zbscilfd", name[0]); k >= 0 {
		sort = term.Sort(k)
	}
	return s.widen(s.Var(VarID(name), sort))
}

func (s *Scope) widen(t *term.Term) *term.Term {
	if t.Sort().IsInteger() && t.Sort() < term.Int {
		return s.Convert(term.Int, t)
	}
	return t
}

// literal makes an Int of any integer that fits 32 bits, as Java does with hexadecimal.
func (s *Scope) literal(e *ast.BasicLit) *term.Term {
	switch e.Kind {
	case token.FLOAT:
		return s.Const(term.Double, term.Double.Encode(must(strconv.ParseFloat(e.Value, 64))))
	case token.CHAR:
		return s.Int(int32(must(strconv.Unquote(e.Value))[0]))
	}
	v := must(strconv.ParseUint(e.Value, 0, 64))
	if v>>32 == 0 {
		return s.Const(term.Int, v)
	}
	return s.Const(term.Long, v)
}

func (s *Scope) call(name string, args ...*term.Term) *term.Term {
	x, y := args[0], args[len(args)-1]
	for sort := term.Byte; sort <= term.Double; sort++ {
		if name == sort.String() {
			return s.widen(s.Convert(sort, x))
		}
	}
	switch name {
	case "<<":
		return s.Binary(term.Shl, x, y)
	case ">>":
		return s.Binary(term.Shr, x, y)
	case "ushr":
		return s.Binary(term.UShr, x, y)
	case "ite":
		return s.Ite(x, args[1], y)
	case "at":
		for k := len(args) - 2; k > 0; k-- {
			y = s.Ite(s.Eq(x, s.Int(int32(k-1))), args[k], y)
		}
		return y
	case "lo":
		return s.ByteOf(x, 0)
	case "hi":
		return s.ByteOf(x, 1)
	case "toBits":
		return s.ToBits(x)
	case "fromBits":
		return s.FromBits(x)
	}
	sort := max(x.Sort(), y.Sort())
	return s.promoted(name, s.Convert(sort, x), s.Convert(sort, y))
}

func (s *Scope) promoted(name string, x, y *term.Term) *term.Term {
	switch name {
	case "&&", "||":
		name = name[1:]
	case "!=":
		return s.Not(s.Eq(x, y))
	case ">":
		return s.Lt(y, x)
	case ">=":
		return s.Le(y, x)
	case "ult":
		return s.ULt(x, y)
	case "charOf":
		return s.CharOf(x, y)
	}
	for op := term.Add; op <= term.Le; op++ {
		if op.String() == name && term.Neg <= op && op <= term.IsNaN {
			return s.Unary(op, x)
		} else if op.String() == name {
			return s.Binary(op, x, y)
		}
	}
	panic("termtest: no operator " + name)
}
