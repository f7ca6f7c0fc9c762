// Package smt reads the SMT-LIB of DSE's traces, and writes it again for a solver or for a person.
//
// Package term has only Java's types and arithmetic. An executor may use any of SMT-LIB's theories of booleans, bit
// vectors, floating point, integers and strings, so its conditions stay as they came: an [Expr] is a syntax tree
// whose sorts are checked. A solver only ever gets what this package printed, never an executor's own text.
//
// Besides SMT-LIB 2.6, the reader takes the older names and the few extensions that SPouT prints (functions.go).
// Arrays, datatypes, functions with parameters and variables of the sort Real are not supported.
package smt

import (
	"fmt"
	"math/big"
)

// Limits on what is read.
const (
	// MaxNesting bounds the depth of parentheses.
	MaxNesting = 2000
	// MaxWidth bounds the bits of a bit vector, and the digits of a number.
	MaxWidth = 4096
)

// A Kind is a family of sorts.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	BitVec
	Float
	Int
	Real
	String
	RegLan
	RoundingMode
)

// A Sort is the type of an expression.
type Sort struct {
	Kind Kind
	// Width is the bits of a BitVec or a Float, and Exponent those of a Float's exponent.
	Width, Exponent int
}

// Java's floating-point sorts, which are the only ones that a variable may have.
var (
	Float32 = Sort{Float, 32, 8}
	Float64 = Sort{Float, 64, 11}
)

// Bits returns the sort of bit vectors of a width.
func Bits(width int) Sort { return Sort{Kind: BitVec, Width: width} }

// String returns the sort in SMT-LIB.
func (s Sort) String() string {
	switch s.Kind {
	case BitVec:
		return fmt.Sprintf("(_ BitVec %d)", s.Width)
	case Float:
		return fmt.Sprintf("(_ FloatingPoint %d %d)", s.Exponent, s.Width-s.Exponent)
	}
	return [...]string{Bool: "Bool", Int: "Int", Real: "Real", String: "String", RegLan: "RegLan", RoundingMode: "RoundingMode"}[s.Kind]
}

// A Variable is a declared constant, or a name that let or a quantifier binds.
type Variable struct {
	Name string
	Sort Sort
}

// A Value is a constant of a sort that a variable may have.
type Value struct {
	Sort Sort
	// Number is 0 or 1 for a Bool, an Int itself, and the unsigned bits of a BitVec or a Float.
	Number *big.Int
	// Text holds a String's code points, among which may be halves of surrogate pairs.
	Text []rune
}

// An Expr is a well-sorted expression. It is never changed.
type Expr struct {
	Sort Sort

	// An expression is a literal, a variable, or else an operator with its indices and arguments.
	// The arguments of let are the values of the bound names, and then the body.
	value   *Value
	name    string
	isBound bool
	op      string
	indices []int
	args    []*Expr
	bound   []Variable
}

func (e *Expr) walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.args {
		arg.walk(visit)
	}
}

func (e *Expr) isVariable() bool { return e.value == nil && e.op == "" }

// Variables returns the distinct free variables, in order of first appearance.
func (e *Expr) Variables() (free []Variable) {
	seen := map[string]bool{}
	e.walk(func(x *Expr) {
		if x.isVariable() && !x.isBound && !seen[x.name] {
			seen[x.name], free = true, append(free, Variable{x.name, x.Sort})
		}
	})
	return free
}

// Extensions returns the functions of the expression that are outside the standard.
func (e *Expr) Extensions() (names []string) {
	e.walk(func(x *Expr) {
		if extensions[x.op] != "" {
			names = append(names, x.op)
		}
	})
	return names
}
