// Package observe finds what a test could see after its call, and so could assert.
//
// An observer is a method or a field that shows part of an object's state, such as a getter. A [Surveyor] runs an
// input and then follows chains of observers from the result, the receiver, the other objects of the test and the calls
// on its mocks. Each value that it gets is a [Reading]. The caller chooses among those, and [Checked] makes them a test's checks.
//
// [Read] takes the same readings in another run, as with a mutant, and [Digest] tells more cheaply whether two runs
// differ at all. [Changes] and [HarmOf] say what a run leaves behind for other tests.
package observe

import (
	"context"
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Role says what the object at which a reading starts is to the call under test.
type Role uint8

// The roles.
const (
	OfResult Role = iota // or of the exception
	OfReceiver
	OfCollaborator // an argument, or an object of the set-up
	OfClass
	OfSurroundings // the output, or a file
	OfMock         // the calls of one of a mock's methods
	OfArgument     // what such a call was passed
)

// IsState reports whether the role is other than that of a call on a mock.
func (r Role) IsState() bool { return r < OfMock }

// A Reading is a check, with the value that the interpreter saw. It belongs to one input.
type Reading struct {
	// check refers to objects by their index among a run's products, and not among a test's statements.
	check testcase.Check
	Value testcase.Value
	Role  Role
	// Rank is low for what a person would assert first.
	Rank int
	// Essential says that a test asserts it, whether or not a mutant asks for that.
	Essential bool
	// Spare says that a test asserts it only if a mutant does.
	Spare bool
	// OfQuery says that it is of the argument of a call which has no effect.
	OfQuery bool
	// allowsOthers says that a reading of calls passes if there are further calls, with other arguments.
	allowsOthers bool
	// worst is the worst rank of one of its observers.
	worst int
	// Fresh says that it goes through an object which the call under test made and stored.
	Fresh bool
	// Appeared says that it could not be read before the call under test, as a part of a new element cannot.
	Appeared bool
}

// IsStored reports whether the reading goes only through fields, their getters and elements, or asks about the call's own key.
func (r *Reading) IsStored() bool { return r.worst <= rankQuery }

// IsID reports whether the reading ends in an id.
func (r *Reading) IsID() bool {
	return len(r.check.Path) > 0 && slices.Contains([]string{"id", "getId"}, r.check.Path[len(r.check.Path)-1].Member.Name)
}

// IsValue reports whether the reading is of a value or of contents, and not of an identity, a class or the surroundings.
func (r *Reading) IsValue() bool {
	isOther := func(a testcase.Access) bool { return a.Kind == testcase.ByInspection && !a.Inspects(testcase.Elements) }
	return r.check.Kind <= testcase.OfContents && !slices.ContainsFunc(r.check.Path, isOther)
}

// IsLength reports whether it is the length of an object of the test's that holds text, as a builder of strings does.
func (r *Reading) IsLength() bool {
	return len(r.check.Path) == 1 && r.check.Path[0].Kind == testcase.ByCall && r.check.Path[0].Member.Name == "length" && r.Value.PrimitiveType() == 'I'
}

// IsText reports whether it ends in a toString of the user's.
func (r *Reading) IsText() bool { return r.worst >= rankLastResort }

// Direct reports whether the reading is of an object of the test itself, and not of a part of one.
func (r *Reading) Direct() bool { return len(r.check.Path) == 0 }

// SetChanged notes that the call under test changes what the reading reads.
func (r *Reading) SetChanged() { r.check.Changed = true }

// Changed reports what SetChanged noted.
func (r *Reading) Changed() bool { return r.check.Changed }

// Checked returns an input's test, with a check for each reading.
func Checked(in *input.Input, readings []Reading) testcase.Test {
	t := in.Test()
	statements := execute.ProductStatements(t)
	for _, r := range readings {
		c := r.check
		c.Same = statements[c.Same]
		if c.Root != testcase.NoStep {
			c.Root = statements[c.Root]
		}
		t.Checks = append(t.Checks, c.MapArguments(func(product int) int { return statements[product] }))
	}
	return withCaptures(t)
}

// Read runs an input, and then takes the readings again. It returns fewer values if the run is stopped on the way.
func Read(ctx context.Context, e *execute.Executor, in *input.Input, limits vm.Limits, readings []Reading) (*execute.Result, []testcase.Value) {
	var values []testcase.Value
	r := e.RunAround(ctx, in, limits, func(call func()) {
		values = values[:0]
		call()
		for i := range readings {
			values = append(values, reader{e}.read(&readings[i].check))
		}
	})
	return r, values
}

// ReadBefore is Read without the call under test, whose result counts as null.
func ReadBefore(ctx context.Context, e *execute.Executor, in *input.Input, limits vm.Limits, readings []Reading) (values []testcase.Value) {
	e.RunAround(ctx, in, limits, func(func()) {
		values = values[:0]
		for i := range readings {
			values = append(values, reader{e}.read(&readings[i].check))
		}
	})
	return values
}

// A reader does in the interpreter what a test's checks do on the JVM. It works within a run.
type reader struct{ *execute.Executor }

// product returns the object that a check refers to. That is null for a class, or for a call that was not made.
func (r reader) product(index int) vm.Value {
	if products := r.Result().Products; index != testcase.NoStep && index < len(products) {
		return products[index].Value
	}
	return vm.Value{}
}

// read returns the zero Value if the check throws.
func (r reader) read(c *testcase.Check) (value testcase.Value) {
	m := r.Machine
	m.Confine(func() {
		v, typ := r.product(c.Root), javatype.ObjectDesc
		for i := 0; i < len(c.Path) && c.Kind != testcase.OfCalls; i++ {
			part, ok := r.access(v, c.Path[i])
			if !ok {
				return
			}
			v, typ = part, c.Path[i].Type()
		}
		switch c.Kind {
		case testcase.OfValue:
			value = m.Observe(typ, v.Bits)
		case testcase.OfIdentity:
			value = m.Observe("Z", vm.Bool(v.Bits == r.product(c.Same).Bits).Bits)
		case testcase.OfEquality: // Only the JVM reads it.
		case testcase.OfContents:
			value = m.Contents(v.Bits)
		case testcase.OfCalls:
			value = r.mockCalls(v, c.Path[0].Member)
		}
	})
	return value
}

// access follows one link of a check's path. It fails where Java would throw.
func (r reader) access(v vm.Value, a testcase.Access) (part vm.Value, ok bool) {
	if a.Kind == testcase.ByArgument {
		return r.mockArgument(v, a)
	}
	m := r.Machine
	if a.Kind == testcase.ByInspection {
		if !a.Member.Static && v.Bits == 0 {
			return v, false
		}
		return r.inspect(v, a)
	}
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
	return r.call(v, a)
}

// call calls an observer. It fails if that calls a mock, since what a test tells its mocks must not depend on which checks it keeps.
func (r reader) call(receiver vm.Value, a testcase.Access) (vm.Value, bool) {
	var args []vm.Value
	if !a.Member.Static {
		args = append(args, receiver)
	}
	for _, arg := range a.Args {
		args = append(args, r.literal(arg))
	}
	log := &r.Result().Mocks
	calls := len(log.Calls)
	v := r.Machine.CallNamed(a.Member.Class, a.Member.Name, a.Member.Desc, args...)
	calledMock := len(log.Calls) > calls
	log.Calls = log.Calls[:calls]
	thrown := r.Machine.Catch()
	return v, thrown.Bits == 0 && !calledMock
}

// literal makes an argument of an observer.
func (r reader) literal(v testcase.Value) vm.Value {
	m := r.Machine
	switch v.Kind {
	case testcase.Boxed:
		return m.Call(m.ValueOf(v.PrimitiveType()), vm.Value{Bits: v.Bits})
	case testcase.String:
		return vm.Value{Bits: m.NewLiteral(vm.Text{Chars: v.Text})}
	case testcase.Enum:
		return m.Get(m.Static(m.Type(v.Type), v.Name()))
	case testcase.Result:
		return r.product(v.Step)
	case testcase.Primitive, testcase.Null:
	case testcase.Array, testcase.Object, testcase.List, testcase.Set, testcase.Map: // A survey passes none of these.
	}
	return vm.Value{Bits: v.Bits}
}
