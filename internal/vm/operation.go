package vm

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// An operation is integer arithmetic or a cast, whether an instruction does it or a call such as Math.abs.
type operation struct {
	// op is Lt for a comparison that gives -1, 0 or 1.
	op term.Op
	// from and to are the descriptors of the operands and of the result.
	from, to byte
	// x and y are registers. They are the same if there is one operand.
	x, y int32
}

var calledOperations = map[[2]string]term.Op{
	{"java/lang/Math", "abs"}: term.Abs, {"java/lang/Math", "min"}: term.Min, {"java/lang/Math", "max"}: term.Max,
	{"java/lang/Integer", "compare"}: term.Lt, {"java/lang/Long", "compare"}: term.Lt,
}

func isInteger(desc byte) bool { return SortOf(desc).IsInteger() }

// operationOf reports false for any other instruction, and for one that works on bits.
func operationOf(f *Method, in *ir.Instr) (o operation, ok bool) {
	o = operation{from: in.Type, to: in.Type, x: in.B, y: in.C}
	switch op := in.Op; {
	case op == ir.Convert:
		o.op, o.to, o.y = term.Convert, in.Arg, in.B
		return o, isInteger(o.from) || o.to == 'I'
	case op == ir.Neg:
		o.op, o.y = term.Neg, in.B
	case op == ir.Compare:
		o.op, o.to = term.Lt, 'I'
	case op >= ir.IAdd && op <= ir.IRem, op >= ir.LAdd && op <= ir.LRem, op == ir.IShr, op == ir.LShr:
		o.op = binaryOps[op]
	case op == ir.CallStatic:
		callee := f.Refs[in.B]
		if o.op, ok = calledOperations[[2]string{callee.Class, callee.Name}]; !ok {
			return o, false
		}
		o.from, o.to, o.x, o.y = callee.Desc[1], callee.Desc[len(callee.Desc)-1], f.Args[in.C], f.Args[in.C]
		if o.op != term.Abs {
			o.y = f.Args[int(in.C)+1+strings.Count(callee.Desc[:2], "J")]
		}
	default:
		return o, false
	}
	return o, isInteger(o.from)
}

// mayWrap reports whether an operation is the subject's, can give a result that its type cannot hold, and is not meant to.
// The absolute value of a hash is still meant to be positive.
func (f *Method) mayWrap(o operation) bool {
	switch o.op {
	case term.Abs, term.Neg:
		return f.subject
	case term.Add, term.Sub, term.Mul:
		return f.subject && !f.mixesBits()
	case term.Convert:
		return f.subject && isInteger(o.to) && o.to != 'J' && !f.mixesBits()
	}
	return false
}

var mixingName = regexp.MustCompile(`(?i)hash|checksum|crc|digest|random|fingerprint|cipher|crypt|unsigned`)

// mixesBits reports whether a method looks like a hash, a checksum or a random generator, whose numbers are meant to wrap.
func (f *Method) mixesBits() bool {
	if f.mixes == nil {
		f.mixes = new(mixingName.MatchString(f.Name) || mixingName.MatchString(f.Class.Name[strings.LastIndexByte(f.Class.Name, '/')+1:]) ||
			slices.ContainsFunc(f.Code, f.isMixingStep))
	}
	return *f.mixes
}

// guardsAgainstOverflow reports whether a method throws an ArithmeticException of its own, and not just for a division by zero.
func (f *Method) guardsAgainstOverflow() bool {
	return slices.ContainsFunc(f.Refs, func(r ir.Ref) bool {
		return strings.HasSuffix(r.Class, "ArithmeticException") || strings.HasSuffix(r.Desc, "ArithmeticException;")
	})
}

func (f *Method) isMixingStep(in ir.Instr) bool {
	// Units are even, but for the days of a week and of a year. A hash needs an odd multiplier.
	isMultiplier := func(r int32) bool {
		i := int(r) - (f.Registers - len(f.Constants))
		return i >= 0 && f.Constants[i]%2 == 1 && f.Constants[i] > 15 && f.Constants[i] != 365 && int64(f.Constants[i]) != -1
	}
	return in.Op == ir.Xor || (in.Op == ir.IMul || in.Op == ir.LMul) && (isMultiplier(in.B) || isMultiplier(in.C)) ||
		isCall(&in) && mixingName.MatchString(f.Refs[in.B].Name)
}
