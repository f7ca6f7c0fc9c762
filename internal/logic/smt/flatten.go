package smt

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// An executor that sees a string as an array asks only for its length and for the chars at fixed positions. A search
// for a substring is then a large formula of that kind, which the theory of strings does not decide in time. With a bit
// vector for the length and one for each char, as in Java, it is easy.

// partMark joins a string's name and a position, or lengthPart. No declared name may have it.
const partMark, lengthPart = "!part!", "length"

// maxFlatLength bounds the strings that are worth putting together again.
const maxFlatLength = 1 << 16

// An integer becomes a bit vector of the sort wide, if its size is surely below maxMagnitude, so that nothing overflows.
var wide = Bits(64)

const maxMagnitude = 1 << 62

func call(sort Sort, op string, args ...*Expr) *Expr { return &Expr{Sort: sort, op: op, args: args} }
func test(op string, args ...*Expr) *Expr            { return call(Sort{Kind: Bool}, op, args...) }
func wideNumber(n int64) *Expr                       { return number(wide, big.NewInt(n)) }

func part(text *Expr, name string, width int) *Expr {
	variable := &Expr{Sort: Bits(width), name: text.name + partMark + name}
	return &Expr{Sort: wide, op: "zero_extend", indices: []int{wide.Width - width}, args: []*Expr{variable}}
}

func lengthOf(text *Expr) *Expr { return part(text, lengthPart, 32) }

func codeAt(text *Expr, position int) *Expr {
	inside := test("bvslt", wideNumber(int64(position)), lengthOf(text))
	return call(wide, "ite", inside, part(text, strconv.Itoa(position), 16), wideNumber(-1))
}

func (e *Expr) isFreeString() bool { return e.isVariable() && !e.isBound && e.Sort.Kind == String }

// Flatten returns a condition with bit vectors for its integers and for the parts of its strings. It returns nil if the
// condition has an integer variable, or does more with strings than take their length, take a char's code at a fixed
// position, and compare them with literals. A flat string is Java's: its chars have 16 bits.
func (e *Expr) Flatten() *Expr {
	flat, _ := flattener{}.flatten(e)
	return flat
}

// A flattener knows the magnitude of each integer that let has bound.
type flattener map[string]float64

var vectorOps = map[string]string{"+": "bvadd", "-": "bvsub", "*": "bvmul", "<": "bvslt", "<=": "bvsle", ">": "bvsgt", ">=": "bvsge"}

// flatten also returns a bound on the size of an integer.
func (f flattener) flatten(e *Expr) (flat *Expr, magnitude float64) {
	flat, magnitude = flattenString(e)
	if flat != nil {
		return flat, magnitude
	}
	flat = &Expr{Sort: e.Sort, value: e.value, name: e.name, isBound: e.isBound, op: e.op, indices: e.indices, bound: e.bound}
	switch {
	case e.Sort.Kind == String, e.Sort.Kind == Real, e.op == "forall", e.op == "exists", e.comparesWideChar():
		return nil, 0
	case e.Sort.Kind != Int:
	case e.value != nil:
		magnitude, _ = e.value.Number.Float64()
		flat, magnitude = number(wide, e.value.Number), math.Abs(magnitude)
	case e.isBound:
		flat.Sort, magnitude = wide, f[e.name]
	case slices.Contains([]string{"+", "-", "*", "div", "ite", "let"}, e.op):
		flat.Sort = wide
	default:
		return nil, 0
	}

	for i, arg := range e.args {
		flatArg, size := f.flatten(arg)
		flat.args = append(flat.args, flatArg)
		if flatArg == nil {
			return nil, 0
		}
		switch {
		case i < len(e.bound):
			f[e.bound[i].Name] = max(size, f[e.bound[i].Name]) // The name may hide another.
		case e.op == "*":
			magnitude = max(magnitude, 1) * max(size, 1)
		case e.op == "ite":
			magnitude = max(magnitude, size)
		case e.Sort.Kind == Int:
			magnitude += size
		}
	}
	if magnitude >= maxMagnitude {
		return nil, 0
	}
	return flat.onVectors(), magnitude
}

// onVectors replaces an operator of integers, whose arguments are bit vectors by now. It returns nil if it cannot.
func (e *Expr) onVectors() *Expr {
	switch n := len(e.args); {
	case e.op == "int2bv" && e.Sort.Width <= wide.Width:
		e.op, e.indices = "extract", []int{e.Sort.Width - 1, 0}
	case e.op == "-" && n == 1:
		e.op = "bvneg"
	case vectorOps[e.op] != "" && (n == 2 || e.op == "+" || e.op == "*"):
		e.op = vectorOps[e.op]
	case e.op == "div" && n == 2 && e.args[1].value != nil && isPowerOfTwo(e.args[1].value.Number):
		e.op, e.args[1] = "bvashr", wideNumber(int64(e.args[1].value.Number.TrailingZeroBits()))
	case vectorOps[e.op] != "", e.op == "div", e.op == "int2bv":
		return nil
	}
	return e
}

func isPowerOfTwo(n *big.Int) bool { return n.BitLen() == int(n.TrailingZeroBits())+1 }

// comparesWideChar reports whether a call asks for a code point that no Java char has.
func (e *Expr) comparesWideChar() bool {
	return e.Sort.Kind == Bool && slices.ContainsFunc(e.args, func(arg *Expr) bool { return arg.op == "str.to_code" }) &&
		slices.ContainsFunc(e.args, func(arg *Expr) bool { return arg.value != nil && arg.value.Number.BitLen() > 16 })
}

// flattenString returns nil unless the expression is one of the three that may use a string.
func flattenString(e *Expr) (flat *Expr, magnitude float64) {
	switch args := e.args; {
	case e.op == "str.len" && args[0].isFreeString():
		return lengthOf(args[0]), math.MaxUint32
	case e.op == "str.to_code" && args[0].op == "str.at" && args[0].args[0].isFreeString():
		if at := args[0].args[1].value; at != nil && at.Number.IsUint64() && at.Number.Uint64() < maxFlatLength {
			return codeAt(args[0].args[0], int(at.Number.Int64())), math.MaxUint16
		}
	case e.op == "=" && len(args) == 2 && args[0].isFreeString() && args[1].value != nil:
		text := args[1].value.Text
		if len(text) > MaxWidth || slices.ContainsFunc(text, func(r rune) bool { return r > math.MaxUint16 }) {
			break
		}
		all := []*Expr{number(e.Sort, big.NewInt(1)), test("=", lengthOf(args[0]), wideNumber(int64(len(text))))}
		for i, r := range text {
			all = append(all, test("=", part(args[0], strconv.Itoa(i), 16), wideNumber(int64(r))))
		}
		return test("and", all...), 0
	}
	return nil, 0
}

// Restrict returns the condition that the strings with these parts are no longer than longest, and have chars only in
// the ranges, each of which is two characters: its first and its last. It passes over any other variable.
func Restrict(parts []Variable, longest int, ranges string) *Expr {
	truth := number(Sort{Kind: Bool}, big.NewInt(1))
	all := []*Expr{truth, truth}
	for _, v := range parts {
		x := &Expr{Sort: v.Sort, name: v.Name}
		constant := func(n int) *Expr { return number(v.Sort, big.NewInt(int64(n))) }
		if _, name, isPart := strings.Cut(v.Name, partMark); name == lengthPart {
			all = append(all, test("bvule", x, constant(longest)))
		} else if isPart {
			within := []*Expr{test("not", truth)}
			for r := range slices.Chunk([]byte(ranges), 2) {
				within = append(within, test("and", test("bvuge", x, constant(int(r[0]))), test("bvule", x, constant(int(r[1])))))
			}
			all = append(all, test("or", within...))
		}
	}
	return test("and", all...)
}

// Unflatten puts a string variable's value together from a model of flat conditions. It fails if the string is very long.
func Unflatten(name string, model map[string]Value) (Value, bool) {
	length := model[name+partMark+lengthPart].Number
	if length == nil || length.Uint64() > maxFlatLength {
		return Value{}, false
	}
	text := slices.Repeat([]rune{'a'}, int(length.Uint64()))
	for i := range text {
		if code := model[name+partMark+strconv.Itoa(i)].Number; code != nil {
			text[i] = rune(code.Uint64())
		}
	}
	return Value{Sort: Sort{Kind: String}, Text: text}, true
}
