package input

import (
	"context"
	"slices"

	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Role says what a reading's root is to the call under test.
type Role uint8

// The roles.
const (
	OfResult Role = iota // or of the exception
	OfReceiver
	OfCollaborator // an argument, or an object of the set-up
	OfClass
	OfMock     // the calls of one of a mock's methods
	OfArgument // what such a call was passed
)

// A Reading is a check, with the value that the interpreter saw. It belongs to one input.
type Reading struct {
	// check numbers its steps among those that make a value, as Executor.made does.
	check testcase.Check
	Value testcase.Value
	Role  Role
	// Rank is low for what a person would assert first.
	Rank int
}

// Direct reports whether the reading is of its root itself, and not of a part.
func (r *Reading) Direct() bool { return len(r.check.Path) == 0 }

// SetChanged notes that the call under test changes what the reading reads.
func (r *Reading) SetChanged() { r.check.Changed = true }

// Changed reports what SetChanged noted.
func (r *Reading) Changed() bool { return r.check.Changed }

// A product is the result of a step.
type product struct {
	vm.Value
	// typ is set if the step makes an object for the test to use.
	typ    *Type
	action *Action
}

func (e *Executor) note(a *Action, v vm.Value, typ *Type) {
	if !a.isSubtype() && !a.enum && a.kind != testcase.SetField {
		e.made = append(e.made, product{v, typ, a})
	}
}

// productSteps lists the steps that Executor.made has an entry for.
func productSteps(t testcase.Test) (steps []int) {
	for i, step := range t.Steps {
		if step.Kind != testcase.SetField && step.Kind != testcase.Let {
			steps = append(steps, i)
		}
	}
	return steps
}

// Checked returns the input's test, with a check for each reading.
func (in *Input) Checked(readings []Reading) testcase.Test {
	t := in.Test()
	steps := productSteps(t)
	for _, r := range readings {
		c := r.check
		if c.Same = steps[c.Same]; c.Root != testcase.NoStep {
			c.Root = steps[c.Root]
		}
		t.Checks = append(t.Checks, c)
	}
	return t
}

// Read runs an input, and then reads the checks again. It returns fewer values if the run is stopped on the way.
func (e *Executor) Read(ctx context.Context, in *Input, limits vm.Limits, readings []Reading) (*Result, []testcase.Value) {
	var values []testcase.Value
	r := e.run(ctx, in, limits, func(call func()) {
		values = values[:0]
		call()
		for i := range readings {
			values = append(values, e.read(&readings[i].check))
		}
	})
	return r, values
}

// ReadBefore is Read without the call under test.
func (e *Executor) ReadBefore(ctx context.Context, in *Input, limits vm.Limits, readings []Reading) (values []testcase.Value) {
	e.run(ctx, in, limits, func(func()) {
		values, e.made = values[:0], append(e.made, product{})
		for i := range readings {
			values = append(values, e.read(&readings[i].check))
		}
	})
	return values
}

// read returns the zero Value if the check throws.
func (e *Executor) read(c *testcase.Check) (value testcase.Value) {
	e.Machine.Confine(func() {
		var v vm.Value
		if c.Root != testcase.NoStep {
			v = e.made[c.Root].Value
		}
		if c.Kind == testcase.OfCalls {
			value = e.observeCalls(v.Bits, c.Path[0].Member)
			return
		}
		typ := objectDesc
		for _, access := range c.Path {
			var ok bool
			if v, ok = e.access(v, access); !ok {
				return
			}
			typ = access.Type()
		}
		switch c.Kind {
		case testcase.OfIdentity:
			value = e.Machine.Observe("Z", vm.Bool(v.Bits == e.made[c.Same].Bits).Bits)
		case testcase.OfContents:
			value = e.Machine.Contents(v.Bits)
		default:
			value = e.Machine.Observe(typ, v.Bits)
		}
	})
	return value
}

// access fails where Java would throw.
func (e *Executor) access(v vm.Value, a testcase.Access) (vm.Value, bool) {
	if a.Kind == testcase.ByArgument {
		return e.argument(v, a)
	}
	m := e.Machine
	class, o := m.Class(a.Member.Class), m.Object(v.Bits)
	if !a.Member.Static && (o == nil || !o.Class.Extends(class)) {
		return vm.Value{}, false
	}
	switch {
	case a.Kind == testcase.ByLength:
		return vm.Int(len(o.Data)), true
	case a.Kind == testcase.ByIndex && a.Args[0].Bits >= uint64(len(o.Data)):
		return vm.Value{}, false
	case a.Kind == testcase.ByIndex:
		return m.Get(o, int(a.Args[0].Bits)), true
	case a.Kind == testcase.ByField && a.Member.Static:
		return m.Get(m.Static(class, a.Member.Name)), true
	case a.Kind == testcase.ByField:
		return m.Get(o, m.Field(class, a.Member.Name, a.Member.Desc).Slot), true
	}
	var args []vm.Value
	for _, arg := range a.Args {
		args = append(args, e.literal(arg))
	}
	if !a.Member.Static {
		args = slices.Insert(args, 0, v)
	}
	calls := len(e.calls)
	v = m.CallNamed(a.Member.Class, a.Member.Name, a.Member.Desc, args...)
	// What a test tells its mocks must not depend on which checks it keeps.
	calledMock := len(e.calls) > calls
	e.calls = e.calls[:calls]
	return v, m.Catch().Bits == 0 && !calledMock
}

func (e *Executor) literal(v testcase.Value) vm.Value {
	m := e.Machine
	switch v.Kind {
	case testcase.Boxed:
		return m.Call(m.ValueOf(v.PrimitiveType()), vm.Value{Bits: v.Bits})
	case testcase.String:
		return vm.Value{Bits: m.NewLiteral(vm.Text{Chars: v.Text})}
	case testcase.Enum:
		return m.Get(m.Static(m.Type(v.Type), v.Name()))
	}
	return vm.Value{Bits: v.Bits}
}
