package property

import (
	"slices"

	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A writer collects the steps that make a try's arguments.
type writer struct {
	steps     []testcase.Step
	arguments []testcase.Value
}

func (w *writer) add(s testcase.Step) testcase.Value {
	w.steps = append(w.steps, s)
	return testcase.ResultOf(len(w.steps) - 1)
}

func (w *writer) construct(t javatype.Type, class, desc string, args ...testcase.Value) testcase.Value {
	s := testcase.Step{Kind: testcase.New, Member: testcase.Member{Class: class, Name: "<init>", Desc: desc}, Args: args}
	if len(t.Args) > 0 {
		s.Signature = t.String()
	}
	return w.add(s)
}

func (w *writer) callStatic(class, name, desc string, args ...testcase.Value) testcase.Value {
	return w.add(testcase.Step{Kind: testcase.Call, Member: testcase.Member{Class: class, Name: name, Desc: desc, Static: true}, Args: args})
}

// test completes the steps with the set-up and the call of a property.
func (r *Runner) test(p *Property) testcase.Test {
	if r.data != nil {
		r.arguments = []testcase.Value{r.data.write(&r.writer)}
	}
	var instances []testcase.Value
	perform := func(c call, args ...testcase.Value) {
		s := testcase.Step{Kind: testcase.Call, Member: c.Member, Args: args}
		if !c.Static {
			s.Receiver = instances[c.container]
		}
		r.add(s)
	}
	p.setUp(func(i int) {
		c := p.constructor(i)
		instances = append(instances, r.construct(javatype.Type{}, c.Class, c.Desc, slices.Clone(instances[max(0, i-1):])...))
	}, func(c call) { perform(c) })
	perform(p.call(), r.arguments...)
	return testcase.Test{Steps: r.steps}
}

// describe writes the steps that make a value of a type as it is now, and returns it as an argument.
func (r *Runner) describe(v vm.Value, t javatype.Type) (described testcase.Value) {
	r.Machine.Concretely(func() { described = r.write(v, t) })
	return described
}

func (r *Runner) write(v vm.Value, t javatype.Type) testcase.Value {
	m, desc := r.Machine, t.Erasure()
	if t.Kind == javatype.Primitive || v.Bits == 0 {
		return m.Observe(desc, v.Bits)
	}
	argument := func(i int) javatype.Type {
		if i < len(t.Args) && (t.Args[i].Kind == javatype.Class || t.Args[i].Kind == javatype.Array) {
			return t.Args[i]
		}
		return javatype.ClassType(javatype.Object)
	}
	o := m.Object(v.Bits)
	switch class := o.Class; {
	case m.IsString(o):
		return testcase.Value{Kind: testcase.String, Type: testcase.StringType, Text: m.PeekText(v.Bits).Chars}
	case class.Elem != nil:
		array := testcase.Value{Kind: testcase.Array, Type: class.Name}
		for _, cell := range o.Data {
			array.Elems = append(array.Elems, r.write(vm.Value{Bits: cell}, javatype.Parse(class.Name[1:])))
		}
		return array
	case class.Name == bigIntegerClass || class.Name == bigDecimalClass:
		return r.construct(t, class.Name, "("+testcase.StringType+")V", testcase.Text(r.digits(v)))
	case class.Name == optionalClass:
		return r.callStatic(optionalClass, "ofNullable", "("+javatype.ObjectDesc+")L"+optionalClass+";", r.write(m.GetField(v.Bits, "value"), argument(0)))
	case class.Name == implementations[listClass] || class.Name == implementations[setClass]:
		all := r.construct(t, class.Name, "()V")
		for _, element := range r.contents(v) {
			r.fill(all, testcase.Member{Class: class.Name, Name: "add", Desc: testDesc}, r.write(element, argument(0)))
		}
		return all
	case class.Name == implementations[mapClass]:
		all := r.construct(t, class.Name, "()V")
		for _, entry := range r.contents(m.CallNamed(mapClass, "entrySet", "()L"+setClass+";", v)) {
			r.fill(all, testcase.Member{Class: class.Name, Name: "put", Desc: putDesc},
				r.write(m.GetField(entry.Bits, "key"), argument(0)), r.write(m.GetField(entry.Bits, "value"), argument(1)))
		}
		return all
	case class.File != nil && class.File.IsRecord:
		var components []testcase.Value
		for _, c := range class.File.Record {
			components = append(components, r.write(m.GetField(v.Bits, c.Name), javatype.FieldType(class.File.Field(c.Name))))
		}
		return r.construct(t, class.Name, canonical(class.File), components...)
	}
	literal := m.Observe(desc, v.Bits)
	if literal.Kind == testcase.Object && r.data == nil {
		r.result.Unwritable = "a failure on a " + o.Class.JavaName() + " that only its provider can make"
	}
	return literal
}

func (w *writer) fill(collection testcase.Value, method testcase.Member, args ...testcase.Value) {
	w.add(testcase.Step{Kind: testcase.Call, Member: method, Receiver: collection, Args: args})
}

// digits returns the text of a big number. It asks a copy, since a BigDecimal keeps its text, which here has no terms.
func (r *Runner) digits(number vm.Value) (text string) {
	m := r.Machine
	m.Concretely(func() {
		copied := vm.Value{Bits: m.Clone(m.Object(number.Bits))}
		text = m.PeekText(m.CallNamed(javatype.Object, "toString", "()"+testcase.StringType, copied).Bits).String()
	})
	return text
}

// contents returns the elements of a collection or an array.
func (r *Runner) contents(all vm.Value) (elements []vm.Value) {
	m := r.Machine
	if m.Deref(all) != nil && m.Object(all.Bits).Class.Elem == nil {
		all = m.CallNamed("java/util/Collection", "toArray", "()["+javatype.ObjectDesc, all)
	}
	r.checkSetUp()
	array := m.Object(all.Bits)
	for i := range m.Pin(m.Length(array)) {
		elements = append(elements, m.Get(array, i))
	}
	return elements
}
