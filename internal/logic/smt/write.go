package smt

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// String returns the expression in SMT-LIB 2.6.
func (e *Expr) String() string {
	var b strings.Builder
	e.write(&b)
	return b.String()
}

func (e *Expr) write(b *strings.Builder) {
	switch {
	case e.value != nil:
		b.WriteString(e.value.Literal())
	case e.isVariable():
		b.WriteString(Symbol(e.name))
	case len(e.args) == 0:
		b.WriteString(e.op)
	case e.bound != nil:
		b.WriteString("(" + e.op + " (")
		for i, v := range e.bound {
			b.WriteString("(" + Symbol(v.Name) + " ")
			if e.op == "let" {
				e.args[i].write(b)
			} else {
				b.WriteString(v.Sort.String())
			}
			b.WriteString(")")
		}
		b.WriteString(") ")
		e.args[len(e.args)-1].write(b)
		b.WriteString(")")
	default:
		b.WriteString("(" + e.head())
		for _, arg := range e.args {
			b.WriteString(" ")
			arg.write(b)
		}
		b.WriteString(")")
	}
}

// head returns a call's function, with its indices.
func (e *Expr) head() string {
	if len(e.indices) == 0 {
		return e.op
	}
	head := "(_ " + e.op
	for _, i := range e.indices {
		head += " " + strconv.Itoa(i)
	}
	return head + ")"
}

// Symbol returns a variable's name in SMT-LIB. Only one that starts as DSE's do is surely no keyword.
func Symbol(name string) string {
	if strings.HasPrefix(name, "__") && strings.Trim(name, "_abcdefghijklmnopqrstuvwxyz0123456789") == "" {
		return name
	}
	return "|" + name + "|"
}

// Declaration returns the command that declares the variable.
func (v Variable) Declaration() string {
	return "(declare-fun " + Symbol(v.Name) + " () " + v.Sort.String() + ")"
}

// Literal returns the value in SMT-LIB.
func (v Value) Literal() string {
	switch s := v.Sort; {
	case s.Kind == Bool:
		return strconv.FormatBool(v.Number.Sign() != 0)
	case s.Kind == String:
		return quote(v.Text)
	case s.Kind == Float:
		bits := fmt.Sprintf("%0*b", s.Width, v.Number)
		return "(fp #b" + bits[:1] + " #b" + bits[1:1+s.Exponent] + " #b" + bits[1+s.Exponent:] + ")"
	case s.Kind == BitVec && s.Width%4 == 0:
		return fmt.Sprintf("#x%0*x", s.Width/4, v.Number)
	case s.Kind == BitVec:
		return fmt.Sprintf("#b%0*b", s.Width, v.Number)
	case v.Number.Sign() < 0:
		return "(- " + new(big.Int).Neg(v.Number).String() + ")"
	}
	return v.Number.String()
}

func quote(text []rune) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"':
			b.WriteString(`""`)
		case r < ' ' || r > '~' || r == '\\':
			fmt.Fprintf(&b, `\u{%x}`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}
