// Package term represents symbolic values: immutable expressions with exactly
// Java's arithmetic.
//
// A concolic run builds the same terms again and again, on several goroutines.
// So a term's identity is not its address but a 128-bit fingerprint of its
// structure, which is the same in every [Builder] and on every run. Terms from
// different Builders mix freely; compare them with [Same], never with ==.
//
// A Builder folds constants and simplifies as it builds. Every integer term
// carries a sound interval, which decides many comparisons on the spot and
// shows where arithmetic cannot overflow. The results are in a normal form that
// solvers rely on:
//
//   - a constant operand of a commutative operator is on the right;
//   - x-c is x+(-c), and multiplication by a power of two is a shift;
//   - a shift distance is already masked;
//   - integers are ordered by [Lt] alone: x <= y is !(y < x), and an unsigned
//     comparison is spelled with signed ones.
//
// Every operation is total. Integer division by zero follows SMT-LIB: x/0 is 1
// for negative x and otherwise -1, and x%0 is x. There is one NaN, Java's
// canonical one; payloads are not modelled.
package term

import "math"

// A Sort is the type of a term.
type Sort uint8

// The sorts are Java's primitive types. A value of any of them is held in a
// uint64: Bool as 0 or 1, Char zero-extended, the other integers sign-extended,
// and Float and Double as their IEEE bits.
const (
	Bool Sort = iota
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
)

// String returns the sort's name in Java.
func (s Sort) String() string {
	return [...]string{"boolean", "byte", "short", "char", "int", "long", "float", "double"}[s]
}

// IsInteger reports whether s is Byte, Short, Char, Int or Long.
func (s Sort) IsInteger() bool { return Byte <= s && s <= Long }

// IsFloat reports whether s is Float or Double.
func (s Sort) IsFloat() bool { return s == Float || s == Double }

// Width returns the number of bits in a value of the sort.
func (s Sort) Width() int {
	return int([...]uint8{1, 8, 16, 16, 32, 64, 32, 64}[s])
}

// An Op is the operator at the root of a term.
type Op uint8

// The operators. Add to Max are for [Builder.Binary], and Neg to IsNaN for
// [Builder.Unary]. The others have a method of their own.
const (
	Const Op = iota
	Var

	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	UShr
	Min
	Max

	Neg
	Abs
	Sqrt
	Floor
	Ceil
	Rint
	IsNaN

	Eq
	Lt
	Le
	Not
	Ite
	Convert
	ToBits
	FromBits

	// Requests that a Builder remembers but always spells with other operators.
	unsignedLt
	lowByte
	highByte
	charOf
)

// A VarID names a variable. The caller picks it, and uses each with one sort
// and one domain.
type VarID uint64

// A Model gives variables their values. A missing variable is 0.
type Model map[VarID]uint64

// A Term is an immutable expression.
type Term struct {
	id     ID
	args   [3]*Term
	bounds Interval
	bits   uint64 // a constant's value or a variable's VarID
	size   int32
	depth  int32
	op     Op
	sort   Sort
	arity  uint8
	// choices counts the leaves of a small tree of Ites over constants.
	// It is 1 for a constant and 0 for any other term.
	choices uint8
}

// ID returns the term's fingerprint.
func (t *Term) ID() ID { return t.id }

// Same reports whether a and b have the same structure. A nil term is the same
// only as nil.
func Same(a, b *Term) bool { return a == b || a != nil && b != nil && a.id == b.id }

// Op returns the operator at the root.
func (t *Term) Op() Op { return t.op }

// Args returns the operands. The caller must not change them.
func (t *Term) Args() []*Term { return t.args[:t.arity] }

// Sort returns the sort of the term's value.
func (t *Term) Sort() Sort { return t.sort }

// Const returns the term's value if it is a constant.
func (t *Term) Const() (bits uint64, ok bool) {
	if t.op != Const {
		return 0, false
	}
	return t.bits, true
}

// VarID returns the name of a term that is a variable.
func (t *Term) VarID() VarID { return VarID(t.bits) }

// Range returns bounds on the value of an integer or Bool term, under any
// model. For floating point it returns the whole of int64.
func (t *Term) Range() (lo, hi int64) { return t.bounds.Lo, t.bounds.Hi }

// Size returns the number of nodes that the term would have as a tree, up to
// math.MaxInt32. Sharing can make the real size exponentially smaller: each
// round of a hash doubles Size but adds only a little to Depth.
func (t *Term) Size() int { return int(t.size) }

// Depth returns the length of the longest chain of operands; 1 for a leaf.
func (t *Term) Depth() int { return int(t.depth) }

// integer returns the value of an integer or Bool constant.
func (t *Term) integer() (int64, bool) { return int64(t.bits), t.op == Const }

// withConst takes apart a term of the form "x op c", for a constant c.
func (t *Term) withConst(op Op) (x *Term, c int64, ok bool) {
	if t.op != op || t.args[1].op != Const {
		return nil, 0, false
	}
	return t.args[0], int64(t.args[1].bits), true
}

// maxChoices bounds the Ite trees that a comparison is pushed into. It admits
// three-way comparisons, and leaves table look-ups whole.
const maxChoices = 8

// compose allocates an inner node as it is, with no simplification.
func compose(op Op, sort Sort, args ...*Term) *Term {
	t := &Term{id: seed(op, sort), op: op, sort: sort, arity: uint8(len(args))}
	size := int64(1)
	for i, arg := range args {
		t.args[i] = arg
		t.id = t.id.Mix(arg.id)
		t.depth = max(t.depth, arg.depth)
		size += int64(arg.size)
	}
	t.depth++
	t.size = int32(min(size, math.MaxInt32))
	switch {
	case op == Ite:
		x, y := args[1], args[2]
		t.bounds = x.bounds.Hull(y.bounds)
		if x.choices > 0 && y.choices > 0 && x.choices+y.choices <= maxChoices {
			t.choices = x.choices + y.choices
		}
	case sort.IsInteger() && args[0].sort.IsInteger():
		t.bounds = Image(op, sort, args[0].bounds, args[len(args)-1].bounds)
	default:
		t.bounds = sort.Bounds()
	}
	return t
}

// Walk calls visit once for each distinct subterm of ts, operands first.
func Walk(ts []*Term, visit func(*Term)) {
	seen := make(map[ID]struct{})
	var walk func(t *Term)
	walk = func(t *Term) {
		if _, ok := seen[t.id]; ok {
			return
		}
		seen[t.id] = struct{}{}
		for _, arg := range t.Args() {
			walk(arg)
		}
		visit(t)
	}
	for _, t := range ts {
		walk(t)
	}
}

// Vars returns the distinct variables of ts, in order of first appearance.
func Vars(ts ...*Term) []*Term {
	var vars []*Term
	Walk(ts, func(t *Term) {
		if t.op == Var {
			vars = append(vars, t)
		}
	})
	return vars
}
