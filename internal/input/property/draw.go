package property

import (
	"math"
	"math/bits"
	"slices"

	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// A condition of a domain takes one of three forms, by what suits the solver:
//
//   - An assumption, for a single number or a length. A run that breaks it is rejected.
//   - A part of the value's term, which replaces a stray value by a valid one. That costs no decision, so it serves the
//     elements of strings and arrays, and every value of a run that is not traced.
//   - A late condition, which counts only once the run has failed. A proof then covers more than the domain, and is spared
//     a condition that is hard to solve, such as that a double has two decimals.

// A Variable is one that a run has drawn.
type Variable struct {
	ID   term.VarID
	Sort term.Sort
	// IsLength says that it is the length of a string or an array, which is never negative.
	IsLength bool
}

// value returns what a term is under the run's model.
func (r *Runner) value(t *term.Term) vm.Value {
	v := vm.Value{Bits: r.values.Eval(t)}
	if r.Machine.Tracing() {
		v.Term = r.Machine.Keep(t)
	}
	return v
}

// assume ends the run as rejected, unless a condition holds.
func (r *Runner) assume(condition *term.Term) {
	if !r.Machine.Assume(condition, r.values.Eval(condition) != 0) {
		r.reject()
	}
}

func (r *Runner) decide(condition *term.Term) bool {
	const site = 0x9f0b
	return r.Machine.Decide(site, condition, r.values.Eval(condition) != 0)
}

// variable returns the variable of a sort at a place, widened as it is on the JVM's stack.
func (r *Runner) variable(at input.Place, sort term.Sort) *term.Term {
	const firstSortPart = -100
	b, id := r.Machine.Terms, at.Var(firstSortPart-int(sort))
	r.result.Drawn = append(r.result.Drawn, Variable{ID: id, Sort: sort})
	switch v := b.Var(id, sort); {
	case sort == term.Bool:
		return b.Ite(v, b.Int(1), b.Int(0))
	case sort < term.Int:
		return b.Convert(term.Int, v)
	default:
		return v
	}
}

// chooses decides a fresh boolean.
func (r *Runner) chooses(at input.Place) bool {
	return r.decide(r.Machine.Terms.Eq(r.variable(at, term.Bool), r.Machine.Terms.Int(1)))
}

// confine returns x, which must meet a condition that the valid value does.
func (r *Runner) confine(x, condition, valid *term.Term, isElement bool) *term.Term {
	if isElement || !r.Machine.Tracing() {
		return r.Machine.Terms.Ite(condition, x, valid)
	}
	r.assume(condition)
	return x
}

func (r *Runner) between(x, low, high *term.Term) *term.Term {
	b := r.Machine.Terms
	return b.Binary(term.And, b.Le(low, x), b.Le(x, high))
}

// within is confine for an integer that must lie in one of some spans.
func (r *Runner) within(x *term.Term, spans []span, isElement bool) *term.Term {
	b := r.Machine.Terms
	if len(spans) == 0 || spans[0].least > spans[0].most {
		r.giveUp("an empty range")
	}
	constant := func(n int64) *term.Term { return b.Const(x.Sort(), uint64(n)) }
	condition := b.Bool(false)
	for _, s := range spans {
		condition = b.Binary(term.Or, condition, r.between(x, constant(s.least), constant(s.most)))
	}
	return r.confine(x, condition, constant(min(max(0, spans[0].least), spans[0].most)), isElement)
}

// index draws a number below a count, and makes the path depend on it.
func (r *Runner) index(at input.Place, count int) int {
	return r.Machine.Pin(r.value(r.within(r.variable(at.At(input.ChoicePart), term.Int), []span{{0, int64(count) - 1}}, false)))
}

// drawAs draws a value for a place that takes a descriptor, and boxes or unboxes it to fit.
func (r *Runner) drawAs(d *domain, desc string, at input.Place) vm.Value {
	v, m := r.draw(d, at), r.Machine
	if from := d.java.Erasure(); javatype.IsPrimitive(from) || javatype.IsPrimitive(desc) {
		v = m.Adapt(v, from, desc)
	}
	r.checkSetUp()
	return v
}

func (r *Runner) draw(d *domain, at input.Place) vm.Value {
	m := r.Machine
	if d.nullable && d.java.Kind != javatype.Primitive && r.chooses(at.At(input.NullPart)) {
		return vm.Value{}
	}
	m.Doubt(d.gap)
	switch name := d.java.Name; {
	case d.custom != nil:
		return d.custom(r, at.At(input.CallsPart))
	case d.java.Kind == javatype.Primitive:
		return r.value(r.scalar(d, at, false))
	case d.primitive() != 0:
		return m.Call(m.ValueOf(d.primitive()), r.value(r.scalar(d, at, false)))
	case name == stringClass:
		return r.text(d, at, r.length(d, at))
	case name == bigIntegerClass || name == bigDecimalClass:
		return r.bigNumber(d, at)
	case d.java.Kind == javatype.Array && d.java.Args[0].Kind == javatype.Primitive && d.parts[0].custom == nil:
		return r.primitives(d, at, r.length(d, at))
	case d.java.Kind == javatype.Array:
		return r.array(d, at)
	case name == listClass || name == setClass || name == mapClass:
		return r.collection(d, at)
	case name == optionalClass:
		var content vm.Value
		if r.chooses(at.At(input.LengthPart)) {
			content = r.drawAs(d.parts[0], javatype.ObjectDesc, at.At(0))
		}
		return m.CallNamed(optionalClass, "ofNullable", "("+javatype.ObjectDesc+")L"+optionalClass+";", content)
	}
	return r.instance(d, at)
}

// scalar draws a primitive.
func (r *Runner) scalar(d *domain, at input.Place, isElement bool) *term.Term {
	x := r.variable(at, vm.SortOf(d.primitive()))
	if d.isFloat() {
		return r.float(d, x, isElement)
	}
	if d.primitive() == 'Z' {
		return x
	}
	if d.primitive() == 'C' && d.low.value == nil {
		return r.within(x, d.alphabet(), isElement)
	}
	all, _ := d.integers()
	return r.within(x, []span{all}, isElement)
}

func (r *Runner) float(d *domain, x *term.Term, isElement bool) *term.Term {
	b, sort, limit := r.Machine.Terms, x.Sort(), math.Inf(1)
	if d.decimal {
		_, limit = input.NormalRange(sort)
	}
	low, high := d.low.float(sort, -limit), d.high.float(sort, limit)
	constant := func(n float64) *term.Term { return b.Const(sort, sort.Encode(n)) }
	condition := r.between(x, constant(low), constant(high))
	if d.nan {
		condition = b.Binary(term.Or, condition, b.Unary(term.IsNaN, x))
	}
	if !d.nan || d.low.value != nil || d.high.value != nil {
		x = r.confine(x, condition, constant(min(max(0, low), high)), isElement)
	}
	if d.decimal {
		r.late = append(r.late, func() *term.Term { return isDecimal(b, x, d.scale) })
	}
	return x
}

// isDecimal returns the condition that a float is the nearest to some number with so many decimals. Negative zero is not.
func isDecimal(b *term.Builder, x *term.Term, scale int) *term.Term {
	// Above 2^53 units, doubles are further apart than units are.
	const dense = 1 << 53
	double := func(n float64) *term.Term { return b.Const(term.Double, math.Float64bits(n)) }
	unit, wide := math.Pow10(scale), b.Convert(term.Double, x)
	condition := b.Le(double(dense/unit), b.Unary(term.Abs, wide))
	for _, round := range []term.Op{term.Floor, term.Ceil} { // The product may be off by a little.
		units := b.Unary(round, b.Binary(term.Mul, wide, double(unit)))
		condition = b.Binary(term.Or, condition, b.Eq(x, b.Convert(x.Sort(), b.Binary(term.Div, units, double(unit)))))
	}
	return b.Binary(term.And, condition, b.Not(b.Eq(b.ToBits(wide), b.Long(math.MinInt64))))
}

func (r *Runner) bigNumber(d *domain, at input.Place) vm.Value {
	all, isExact := d.integers()
	if !isExact {
		r.Machine.Doubt("numbers of up to 18 digits")
	}
	unscaled := r.value(r.within(r.variable(at, term.Long), []span{all}, false))
	if d.java.Name == bigIntegerClass {
		return r.Machine.CallNamed(bigIntegerClass, "valueOf", "(J)L"+bigIntegerClass+";", unscaled)
	}
	return r.Machine.CallNamed(bigDecimalClass, "valueOf", "(JI)L"+bigDecimalClass+";", unscaled, vm.Int(d.scale))
}

// length draws that of a string or an array. Its variable has the range by which a proof knows to deepen it.
func (r *Runner) length(d *domain, at input.Place) *term.Term {
	const mostBytesInChar = 3
	sizes, longest, id := d.sizes(), int32(vm.MaxLength), at.Var(input.LengthPart)
	if d.java.Name == stringClass {
		longest, id = vm.MaxLength/2, id+1 // One place may have a string and an array, and a variable only one range.
		if d.utf8 && slices.Equal(d.chars, anyChar) {
			sizes.least = (sizes.least + mostBytesInChar - 1) / mostBytesInChar
		}
	}
	if sizes.least == sizes.most {
		return r.Machine.Terms.Int(int32(sizes.least))
	}
	r.result.Drawn = append(r.result.Drawn, Variable{id, term.Int, true})
	return r.within(r.Machine.Terms.Bounded(id, longest), []span{sizes}, false)
}

// elements draws those of a string or an array. In a traced run it goes on past the end, for the longer ones on the same path.
func (r *Runner) elements(d, element *domain, at input.Place, length *term.Term) (present, all []*term.Term) {
	const fewest = 32
	b, n := r.Machine.Terms, int(r.values.Eval(length))
	r.Machine.Charge(n)
	for i := range n {
		all = append(all, r.scalar(element, at.At(i), true))
	}
	present = all
	if _, isFixed := length.Const(); !isFixed && r.Machine.Tracing() {
		drawn, late := len(r.result.Drawn), len(r.late)
		for i := n; i < max(fewest, 1<<bits.Len(uint(n))); i++ {
			all = append(all, r.scalar(element, at.At(i), true))
		}
		r.result.Drawn, r.late = r.result.Drawn[:drawn], r.late[:late]
	}
	// The late conditions of these elements say nothing of a shorter array.
	for i := len(r.late) - n; element.isFloat() && element.decimal && i < len(r.late); i++ {
		r.late[i] = r.atLength(length, n, r.late[i])
	}
	if d.unique {
		r.late = append(r.late, r.atLength(length, n, func() *term.Term { return areDistinct(b, present) }))
	}
	return present, all
}

// atLength makes a late condition that speaks only of the values of one length.
func (r *Runner) atLength(length *term.Term, n int, condition func() *term.Term) func() *term.Term {
	b := r.Machine.Terms
	return func() *term.Term { return b.Binary(term.Or, b.Not(b.Eq(length, b.Int(int32(n)))), condition()) }
}

func areDistinct(b *term.Builder, values []*term.Term) *term.Term {
	condition := b.Bool(true)
	for i, x := range values {
		for _, y := range values[:i] {
			condition = b.Binary(term.And, condition, b.Not(b.Eq(x, y)))
		}
	}
	return condition
}

func (r *Runner) text(d *domain, at input.Place, length *term.Term) vm.Value {
	m, b := r.Machine, r.Machine.Terms
	chars, all := r.elements(d, &domain{java: javatype.Parse("C"), chars: d.alphabet()}, at, length)
	text := vm.Text{Length: r.value(length).Term}
	for _, c := range chars {
		text.Chars = append(text.Chars, uint16(r.values.Eval(c)))
	}
	if m.Tracing() {
		text.Terms = all
	}
	if d.notBlank {
		r.late = append(r.late, r.atLength(length, len(chars), func() *term.Term {
			some := b.Bool(false)
			for _, c := range chars {
				some = b.Binary(term.Or, some, b.Lt(b.Int(' '), c))
			}
			return some
		}))
	}
	if d.utf8 {
		r.late = append(r.late, r.atLength(length, len(chars), func() *term.Term { return r.isUTF8(chars, d.size) }))
	}
	return vm.Value{Bits: m.NewString(text)}
}

// isUTF8 returns the condition that each surrogate is in a pair, and that the encoding has one of some sizes.
func (r *Runner) isUTF8(chars []*term.Term, sizes span) *term.Term {
	b := r.Machine.Terms
	paired, afterHigh, size := b.Bool(true), b.Bool(false), b.Int(0)
	for _, c := range chars {
		isHigh, isLow := vm.Between(b, c, 0xd800, 0xdbff), vm.Between(b, c, 0xdc00, 0xdfff)
		paired, afterHigh = b.Binary(term.And, paired, b.Eq(isLow, afterHigh)), isHigh
		takesTwo := b.Binary(term.Or, b.Lt(c, b.Int(0x800)), b.Binary(term.Or, isHigh, isLow))
		size = b.Binary(term.Add, size, b.Ite(b.Lt(c, b.Int(0x80)), b.Int(1), b.Ite(takesTwo, b.Int(2), b.Int(3))))
	}
	return b.Binary(term.And, b.Binary(term.And, paired, b.Not(afterHigh)), vm.Between(b, size, int32(sizes.least), int32(sizes.most)))
}

// primitives draws an array of them.
func (r *Runner) primitives(d *domain, at input.Place, length *term.Term) vm.Value {
	m := r.Machine
	element := *d.parts[0]
	element.java = d.java.Args[0]
	present, all := r.elements(d, &element, at, length)
	ref := m.NewArray(m.Class(d.java.Erasure()), vm.Int(len(present)))
	for i, x := range present {
		m.Object(ref).Data[i] = r.values.Eval(x)
	}
	m.Bind(m.Object(ref), r.value(length).Term, all)
	return vm.Value{Bits: ref}
}

func (r *Runner) array(d *domain, at input.Place) vm.Value {
	m, asList := r.Machine, *d
	asList.java = javatype.ClassType(listClass)
	elements := r.contents(r.collection(&asList, at))
	ref := m.NewArray(m.Class(d.java.Erasure()), vm.Int(len(elements)))
	for i, element := range elements {
		if d.java.Args[0].Kind == javatype.Primitive {
			element = m.Unbox(element)
		}
		m.Set(m.Object(ref), i, element)
	}
	return vm.Value{Bits: ref}
}

// implementations has the class that both frameworks make for each kind of collection.
var implementations = map[string]string{listClass: "java/util/ArrayList", setClass: "java/util/LinkedHashSet", mapClass: "java/util/LinkedHashMap"}

// The descriptors of methods of collections.
const (
	testDesc = "(" + javatype.ObjectDesc + ")Z"
	putDesc  = "(" + javatype.ObjectDesc + javatype.ObjectDesc + ")" + javatype.ObjectDesc
)

func (r *Runner) collection(d *domain, at input.Place) vm.Value {
	m, class, sizes := r.Machine, implementations[d.java.Name], d.sizes()
	all := m.Construct(m.Method(m.Class(class), "<init>", "()V"))
	for i := 0; int64(i) < sizes.least || int64(i) < sizes.most && r.chooses(at.At(input.LengthPart).At(i)); i++ {
		element := r.drawAs(d.parts[0], javatype.ObjectDesc, at.At(2*i))
		if d.java.Name == mapClass {
			r.rejectIf(m.CallNamed(class, "containsKey", testDesc, all, element))
			m.CallNamed(class, "put", putDesc, all, element, r.drawAs(d.parts[1], javatype.ObjectDesc, at.At(2*i+1)))
		} else {
			if d.unique || d.java.Name == setClass {
				r.rejectIf(m.CallNamed(class, "contains", testDesc, all, element))
			}
			m.CallNamed(class, "add", testDesc, all, element)
		}
		r.checkSetUp()
	}
	return all
}

// isTrue decides a boolean that Java code has returned.
func (r *Runner) isTrue(v vm.Value) bool {
	r.checkSetUp()
	b := r.Machine.Terms
	return r.Machine.Decide(1, b.Not(b.Eq(r.Machine.Lift(v, term.Int), b.Int(0))), v.Bits != 0)
}

func (r *Runner) rejectIf(v vm.Value) {
	if r.isTrue(v) {
		r.reject()
	}
}

// instance draws an enum's constant, or a record.
func (r *Runner) instance(d *domain, at input.Place) vm.Value {
	m := r.Machine
	class := m.Class(d.java.Name)
	if class.File.Flags.Has(classfile.Enum) {
		constants := slices.DeleteFunc(slices.Clone(class.File.Fields), func(f *classfile.Field) bool { return !f.Flags.Has(classfile.Enum) })
		statics, slot := m.Static(class, constants[r.index(at, len(constants))].Name)
		m.AuditStatic(statics, slot)
		return m.Get(statics, slot)
	}
	var components []vm.Value
	for i, part := range d.parts {
		components = append(components, r.draw(part, at.At(i)))
	}
	record := m.Construct(m.Method(class, "<init>", canonical(class.File)), components...)
	if m.Thrown() != nil {
		r.reject()
	}
	return record
}
