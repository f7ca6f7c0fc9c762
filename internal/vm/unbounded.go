package vm

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/logic/term"
	"clew/internal/testcase"
)

// A Wrap is an operation of the subject whose result did not fit its type.
type Wrap struct {
	Place  Place
	Source testcase.Frame
	Op     term.Op
	// Text shows the numbers, as in "25 * 86400000 overflows to -2134967296".
	Text string
	// IsGuarded says that its method throws ArithmeticException elsewhere, and so does not mean to return a number that has wrapped.
	IsGuarded bool
	// IsFarFetched says that it takes a huge negative operand, or two longs that are further apart than any long.
	// Callers do pass a huge positive number, to mean "no limit".
	IsFarFetched bool

	operands [2]Value
}

// A Wide is a number that its type cannot hold.
type Wide struct {
	*big.Int
	// Origin is the first operation that led to it. IsFresh says that no other has followed.
	Origin  *Wrap
	IsFresh bool
}

// An Unbounded reports on a run in which the subject's integers did not wrap.
type Unbounded struct {
	// HasWrapped says that some number grew too large for its type.
	HasWrapped bool
	// Cause is the overflow by which a real run first takes another branch or gets another number, or nil.
	Cause *Wrap
	// Demands is "an index" or "a size" if the run was cut because Cause led to one that no array can have.
	Demands string
	// IsBlurred says that a number had to wrap after all, since it was stored or left to the JDK. So the run's values mean nothing.
	IsBlurred bool

	m *Machine
	// wides is keyed by variables that stand for nothing else. A register holds the wrapped bits, and has such a variable
	// as its term, so the shadow carries it through moves, calls and returns.
	wides map[term.ID]*Wide
}

// Unbounded calls run, whose runs must be traced, with integers that do not wrap in the subject's arithmetic. It reports on the last.
// A run is cut as soon as its code shows that it expects a number to wrap, as by masking it or by testing its sign.
func (m *Machine) Unbounded(run func()) *Unbounded {
	u := &Unbounded{m: m}
	m.monitored(u, run)
	return u
}

// Wide returns the number that a value of the run stands for, or nil if its bits are that number.
func (u *Unbounded) Wide(v Value) *Wide {
	if v.Term == nil {
		return nil
	}
	return u.wides[v.Term.ID()]
}

func (u *Unbounded) reset() { *u = Unbounded{m: u.m} }

func (u *Unbounded) wideIn(f *frame, r int32) *Wide { return u.Wide(u.m.register(f, r)) }

// number returns what a register stands for, or nil for a floating-point value that is not finite.
func (u *Unbounded) number(f *frame, r int32, desc byte) (n *big.Int) {
	bits := u.m.regs[f.base+r]
	if w := u.wideIn(f, r); w != nil {
		return w.Int
	} else if isInteger(desc) {
		return big.NewInt(int64(bits))
	} else if x := SortOf(desc).Decode(bits); !math.IsNaN(x) && !math.IsInf(x, 0) {
		n, _ = big.NewFloat(x).Int(nil)
	}
	return n
}

func (u *Unbounded) step(f *frame, in *ir.Instr) (done bool) {
	if o, ok := operationOf(f.method, in); ok {
		return u.compute(f, in, o)
	}
	switch op := in.Op; {
	case !u.HasWrapped:
	case op >= ir.IfEq && op <= ir.IfLe:
		return u.branch(f, in)
	case op >= ir.IShl && op <= ir.Xor:
		u.giveUpIf(u.wideIn(f, in.B) != nil || u.wideIn(f, in.C) != nil)
	case op == ir.NewArray:
		u.demand("a size", u.wideIn(f, in.B))
	case op == ir.Load:
		u.demand("an index", u.wideIn(f, in.C))
	case op >= ir.Store && op <= ir.StoreRef:
		u.demand("an index", u.wideIn(f, in.C))
		u.blur(f, in.A)
	case op == ir.Switch || op == ir.PutField || op == ir.PutStatic || op == ir.PutSlot || op == ir.PutGlobal:
		u.blur(f, in.A)
	case op == ir.NewArrays:
		u.blur(f, f.method.Args[in.C:][:in.Arg]...)
	case isCall(in):
		u.call(f, in)
	}
	return false
}

func (u *Unbounded) giveUpIf(isExpected bool) {
	if isExpected {
		u.Cause = nil
		u.m.Cut("an overflow that the code expects")
	}
}

func (u *Unbounded) demand(what string, w *Wide) {
	if w != nil {
		u.giveUpIf(u.Cause != nil)
		u.Cause, u.Demands = w.Origin, what
		u.m.Cut(what + " that no array can have")
	}
}

// blur lets numbers wrap after all. Unless an overflow has decided something by then, nothing says that the code minds.
func (u *Unbounded) blur(f *frame, registers ...int32) {
	for _, r := range registers {
		if u.wideIn(f, r) != nil {
			u.giveUpIf(u.Cause == nil)
			u.IsBlurred, u.m.shadows[f.base+r] = true, nil
		}
	}
}

// call blurs the arguments of the JDK's methods, whose intrinsics know only bits.
func (u *Unbounded) call(f *frame, in *ir.Instr) {
	callee := f.method.Refs[in.B]
	if in.Op != ir.CallDynamic && !u.m.config.Classes.InJDK(callee.Class) {
		return
	}
	params, _, _ := classfile.ParseDescriptor(callee.Desc) // Lowering has read it.
	slot := int(in.C)
	if in.Op == ir.CallVirtual || in.Op == ir.CallSpecial {
		slot++
	}
	for _, param := range params {
		u.blur(f, f.method.Args[slot])
		slot++
		if param == "J" || param == "D" {
			slot++
		}
	}
}

// maxWideBits ends a run whose numbers keep growing, as only those of a hash do.
const maxWideBits = 256

// compute executes an operation, unless its operands and its result all fit their types.
func (u *Unbounded) compute(f *frame, in *ir.Instr, o operation) (done bool) {
	m, operand := u.m, cmp.Or(u.wideIn(f, o.x), u.wideIn(f, o.y))
	if operand == nil && !f.method.mayWrap(o) {
		return false
	}
	x, y := u.number(f, o.x, o.from), u.number(f, o.y, o.from)
	if x == nil || m.dividesByZero(f, in) {
		u.giveUpIf(operand != nil)
		return false
	}
	exact, sort := exactly(o, x, y), SortOf(o.to)
	wrapped := wrapping(o, m.regs[f.base+o.x], m.regs[f.base+o.y])
	result := Value{Bits: uint64(exact.Int64())}
	if sort.IsFloat() {
		approximate, _ := exact.Float64()
		result.Bits = sort.Encode(approximate)
	}
	switch fits := sort.IsFloat() || exact.IsInt64() && sort.Bounds().Has(exact.Int64()); {
	case fits && operand == nil:
		return false
	case fits:
		// Code that casts a number back, or divides a product by a factor, is testing for an overflow.
		u.giveUpIf(operand.IsFresh && (operand.Origin.Op == term.Convert && o.op == term.Convert || operand.Origin.Op == term.Mul && o.op == term.Div && operand.Origin.has(m.register(f, o.y))))
		if result.Bits != wrapped {
			u.Cause = cmp.Or(u.Cause, operand.Origin)
		}
	default:
		u.giveUpIf(exact.BitLen() > maxWideBits || operand != nil && f.method.mixesBits() && o.op == term.Mul)
		w := &Wide{Int: exact, IsFresh: operand == nil}
		if w.IsFresh {
			w.Origin = u.newWrap(f, o, wrapped)
		} else {
			w.Origin = operand.Origin
		}
		if !u.HasWrapped {
			u.HasWrapped, u.wides = true, map[term.ID]*Wide{}
		}
		// The variables of an input have hashes for their ids.
		result = Value{wrapped, m.Terms.Var(term.VarID(len(u.wides)), RegisterSort(o.to))}
		u.wides[result.Term.ID()] = w
	}
	m.assign(f, in.A, result)
	return true
}

func (u *Unbounded) newWrap(f *frame, o operation, wrapped uint64) *Wrap {
	const huge = 1_000_000_000
	x, y := u.m.register(f, o.x), u.m.register(f, o.y)
	w := &Wrap{Place: Place{f.method.file, f.pc()}, Source: f.method.source(f.pc()), IsGuarded: f.method.guardsAgainstOverflow(), Op: o.op, operands: [2]Value{x, y}}
	left := strings.TrimRight(testcase.Value{Kind: testcase.Primitive, Type: string(o.from), Bits: x.Bits}.String(), "Ldf")
	switch o.op {
	case term.Abs:
		w.Text = fmt.Sprintf("Math.abs(%s) stays negative", left)
	case term.Neg:
		w.Text = fmt.Sprintf("-(%s) stays negative", left)
	case term.Convert:
		w.Text = fmt.Sprintf("(%v) %s is %d", SortOf(o.to), left, int64(wrapped))
		w.IsFarFetched = u.number(f, o.x, o.from).Cmp(big.NewInt(-huge)) < 0
	default:
		w.Text = fmt.Sprintf("%s %v %d overflows to %d", left, o.op, int64(y.Bits), int64(wrapped))
		w.IsFarFetched = min(int64(x.Bits), int64(y.Bits)) < -huge || o.from == 'J' && o.op == term.Sub && int64(y.Bits) < 0
	}
	return w
}

// has reports whether a value is one of the operands, and not by chance.
func (w *Wrap) has(operand Value) bool {
	return slices.ContainsFunc(w.operands[:], func(v Value) bool { return v.Bits == operand.Bits && term.Same(v.Term, operand.Term) })
}

// branch takes a conditional jump, if it compares a wide number.
func (u *Unbounded) branch(f *frame, in *ir.Instr) (done bool) {
	w := cmp.Or(u.wideIn(f, in.A), u.wideIn(f, in.B))
	if w == nil {
		return false
	}
	x, y := u.number(f, in.A, 'J'), u.number(f, in.B, 'J')
	jumps := order(int64(x.Cmp(y)), 0)&in.Arg != 0
	if jumps != u.m.jumps(in, u.m.regs[f.base+in.A], u.m.regs[f.base+in.B]) {
		other := u.m.register(f, in.B)
		if x != w.Int {
			other = u.m.register(f, in.A)
		}
		// So code tests for an overflow, or orders the readings of a counter that wraps. In a comparison the sign is the answer.
		testsSign := other == Value{} && !IsComparison(f.method.Name, f.method.Desc)
		u.giveUpIf(u.Cause == nil && (testsSign || w.IsFresh && w.Origin.has(other) && w.Origin.Place.Method == f.method.file))
		u.Cause = cmp.Or(u.Cause, w.Origin)
	}
	if jumps {
		f.ip = in.C
	}
	return true
}

// IsComparison reports whether only the sign of a method's result has a meaning.
func IsComparison(name, desc string) bool {
	return strings.HasPrefix(name, "compare") && strings.HasSuffix(desc, ")I")
}

// exactly computes an operation without bounds.
func exactly(o operation, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch o.op {
	case term.Add:
		return z.Add(x, y)
	case term.Sub:
		return z.Sub(x, y)
	case term.Mul:
		return z.Mul(x, y)
	case term.Div:
		return z.Quo(x, y)
	case term.Rem:
		return z.Rem(x, y)
	case term.Shr:
		return z.Rsh(x, uint(y.Int64())&uint(big.NewInt(SortOf(o.from).Bounds().Hi).BitLen()))
	case term.Neg:
		return z.Neg(x)
	case term.Abs:
		return z.Abs(x)
	case term.Lt:
		return z.SetInt64(int64(x.Cmp(y)))
	case term.Min, term.Max:
		if (x.Cmp(y) < 0) == (o.op == term.Max) {
			return z.Set(y)
		}
	}
	return z.Set(x)
}

// wrapping computes an operation as Java does.
func wrapping(o operation, x, y uint64) uint64 {
	if o.op == term.Lt {
		return uint64(cmp.Compare(int64(x), int64(y)))
	}
	return term.Apply(o.op, SortOf(o.to), SortOf(o.from), x, y)
}
