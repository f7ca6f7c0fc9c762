package property

import (
	"math"
	"math/bits"
	"strings"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// data stands in for Jazzer's FuzzedDataProvider. Each call gives a fresh input within its bounds, while there are bytes left.
type data struct {
	at input.Place
	// replies has what each call has returned.
	replies []testcase.Value
	// left is how many bytes remain. It is nil while the run has seen nothing that limits them.
	left *term.Term
	// hasScraps says that a few bytes may remain although left is 0, since they were too few for an element.
	hasScraps bool
}

// countsBytes is the gap of a run that knows how many bytes remain. It then explores only the inputs whose size is plain.
const countsBytes = "the number of bytes that a FuzzedDataProvider has left"

func (r *Runner) newDataProvider(at input.Place) vm.Value {
	r.data = &data{at: at}
	return r.standIn(dataProvider, func(f *classfile.Method) vm.Intrinsic {
		if f.Code != nil {
			return nil // pickValue and the like consume an int.
		}
		result := javatype.Parse(javatype.ResultOf(f.Desc))
		return func(_ *vm.Machine, args []vm.Value) vm.Value {
			v := r.consume(f.Name, result, args[1:], r.data.at.At(len(r.data.replies)))
			reply := r.describe(v, result)
			if reply.Kind == testcase.Primitive {
				reply.Kind, reply.Type = testcase.Boxed, javatype.Descriptor(vm.BoxClass(reply.Type[0]))
			}
			r.data.replies = append(r.data.replies, reply)
			return v
		}
	})
}

// write makes the provider with which Jazzer's own reproducers give the same replies.
func (d *data) write(w *writer) testcase.Value {
	const canned = jazzerRoot + "api/CannedFuzzedDataProvider"
	replies := w.callStatic("java/util/Arrays", "asList", "(["+javatype.ObjectDesc+")L"+listClass+";",
		testcase.Value{Kind: testcase.Array, Type: "[" + javatype.ObjectDesc, Elems: d.replies})
	w.steps[replies.Step].Signature = "L" + listClass + "<" + javatype.ObjectDesc + ">;"
	return w.callStatic(canned, "create", "(L"+listClass+";)L"+canned+";", replies)
}

func (r *Runner) consume(name string, result javatype.Type, args []vm.Value, at input.Place) vm.Value {
	b, d := r.Machine.Terms, r.data
	if d.hasScraps {
		r.Machine.Doubt(countsBytes)
	}
	switch {
	case name == "remainingBytes":
		if d.left == nil {
			r.Machine.Doubt(countsBytes)
			d.left = r.length(&domain{size: span{0, math.MaxInt32}}, at)
		}
		return r.value(d.left)
	case !strings.HasPrefix(name, "consume"):
		r.giveUp("FuzzedDataProvider." + name)
	case result.Kind != javatype.Primitive:
		return r.consumeMany(name, result, args, at)
	}

	sort := vm.SortOf(result.Name[0])
	x := r.variable(at, sort)
	constant := func(n float64) *term.Term { return b.Const(sort, sort.Encode(n)) }
	size, low, high := max(1, sort.Width()/8), b.Const(x.Sort(), 0), (*term.Term)(nil)
	switch _, greatest := input.NormalRange(sort); {
	case len(args) == 2:
		low, high = r.Machine.Lift(args[0], x.Sort()), r.Machine.Lift(args[1], x.Sort())
		if !r.Machine.Check(b.Le(low, high), input.Compare(sort, args[0].Bits, args[1].Bits) <= 0) {
			r.giveUp("bounds that FuzzedDataProvider." + name + " refuses")
		}
		if sort.IsInteger() {
			size = (bits.Len64(args[1].Bits-args[0].Bits) + 7) / 8
		}
	case strings.Contains(name, "Probability"):
		high = constant(1)
	case strings.Contains(name, "Regular"):
		size, low, high = size+1, constant(-greatest), constant(greatest)
	case sort.IsFloat():
		size += 2
	}
	switch {
	case !r.take(b.Int(int32(size))):
		x = low
	case high != nil:
		x = r.confine(x, r.between(x, low, high), low, false)
	case strings.HasSuffix(name, "NoSurrogates"):
		x = r.within(x, []span{{0, 0xd7ff}, {0xe000, math.MaxUint16}}, false)
	}
	return r.value(x)
}

// take uses up some bytes, and reports false if there are none at all.
func (r *Runner) take(size *term.Term) bool {
	b, d := r.Machine.Terms, r.data
	if d.left == nil {
		return true
	}
	if r.decide(b.Eq(d.left, b.Int(0))) {
		return false
	}
	r.assume(b.Le(size, d.left))
	d.left = b.Binary(term.Sub, d.left, size)
	return true
}

// consumeMany is consume for a string or an array.
func (r *Runner) consumeMany(name string, result javatype.Type, args []vm.Value, at input.Place) vm.Value {
	m, b, d := r.Machine, r.Machine.Terms, r.data
	many, width := &domain{java: result, size: span{0, math.MaxInt32}, chars: anyChar, utf8: true}, int32(1)
	if result.Kind == javatype.Array {
		many.parts, width = []*domain{{java: result.Args[0], nan: true}}, int32(max(1, vm.SortOf(result.Args[0].Name[0]).Width()/8))
	} else if strings.Contains(name, "Ascii") {
		many.chars = asciiChars
	}
	length, most := b.Int(0), b.Int(math.MaxInt32)
	if len(args) == 1 {
		most = m.Lift(args[0], term.Int)
		if !m.Check(b.Le(b.Int(0), most), int64(args[0].Bits) >= 0) {
			r.giveUp("bounds that FuzzedDataProvider." + name + " refuses")
		}
	}
	if r.take(b.Int(0)) {
		length = r.length(many, at)
		length = r.confine(length, b.Le(length, most), most, false)
	}
	if d.left != nil { // Each of these chars takes one byte.
		many.chars, many.excluded = asciiChars, oneEach([]rune{'\\'})
		r.assume(b.Le(length, b.Binary(term.Div, d.left, b.Int(width))))
		d.left = b.Binary(term.Sub, d.left, b.Binary(term.Mul, length, b.Int(width)))
	}
	switch isString := result.Kind == javatype.Class; {
	case len(args) == 1 && (isString && d.left == nil || r.decide(b.Eq(length, most))):
	case len(args) == 1 && isString: // A backslash and one more byte end a short string.
		d.left = b.Binary(term.Max, b.Binary(term.Sub, d.left, b.Int(2)), b.Int(0))
	default: // Only the end of the data ends anything else.
		if d.left != nil {
			r.assume(b.Eq(d.left, b.Int(0)))
		}
		d.left, d.hasScraps = b.Int(0), d.hasScraps || width > 1
	}
	if result.Kind == javatype.Class {
		return r.text(many, at, length)
	}
	return r.primitives(many, at, length)
}
