package observe

import (
	"context"
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/cover"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A run may read the clock, draw a random number or the like, and still give the same values at any time. To find out
// which, it is run again in other worlds; see [vm.Machine.SetWorld]. Replays cannot tell: they are all within a few seconds.

// How many worlds to try. The few show most differences, and all of them those of one day in the year.
const (
	FewWorlds = 12
	AllWorlds = 400
	// maxWorldSteps ends the comparison of a long run, once it has had twice the few worlds.
	maxWorldSteps = 3_000_000
)

// A Course says how much the runs of an input differ from world to world, apart from their values.
type Course uint8

// The courses.
const (
	Steady Course = iota
	// Branching runs end alike, but do not all take the same branches.
	Branching
	// Erratic runs differ in how they end, or in which methods of mocks they call.
	Erratic
)

// A Common is what the runs of an input have in common. A value that differs is [testcase.Anything] if it is always some
// object, and otherwise the zero Value.
type Common struct {
	Course Course
	// Outcome has a value in Checks for each reading, and its Calls serve only to be compared.
	Outcome testcase.Outcome
	// Steps is what all the runs took.
	Steps int64
}

// InWorlds runs an input that calls its target and finishes in so many worlds, and takes the readings in each.
func InWorlds(ctx context.Context, e *execute.Executor, in *input.Input, limits vm.Limits, readings []Reading, worlds uint64) (c Common) {
	defer e.Machine.SetWorld(0)
	var probes cover.Set
	for world := uint64(0); world < worlds && (world < 2*FewWorlds || c.Steps < maxWorldSteps) && c.Course != Erratic; world++ {
		e.Machine.SetWorld(world)
		r, values := Read(ctx, e, in, limits, readings)
		c.Steps += r.Steps
		switch {
		case r.Status == vm.Cut || r.Status == vm.Finished && !r.Called:
			c.Course = Erratic
		case r.Status != vm.Finished && world == 0:
			return Common{Course: Branching, Steps: c.Steps}
		case r.Status != vm.Finished:
			c.Course = Branching
		case world == 0:
			c.Outcome, probes = reader{e}.outcome(values), r.Probes.Clone()
		default:
			if r.Varies || !slices.Equal(probes, r.Probes) {
				c.Course = Branching
			}
			c.add(reader{e}.outcome(values))
		}
	}
	return c
}

// Settle marks the executor's last run, which had these limits, as varying if it takes another course in one of a few worlds.
// It returns the steps that this took. The run's result stays valid.
func Settle(ctx context.Context, e *execute.Executor, limits vm.Limits) (steps int64) {
	r := e.Result()
	if !r.ReadsWorld || r.Varies || r.Status != vm.Finished || !r.Called {
		return 0
	}
	in := r.Input
	common := InWorlds(ctx, e, in, vm.Limits{Steps: 2*r.Steps + SurveySteps}, nil, FewWorlds)
	r = e.Run(ctx, in, limits)
	r.Varies = r.Varies || common.Course != Steady
	return common.Steps + r.Steps
}

// outcome returns that of the last run, whose readings had these values.
func (r reader) outcome(values []testcase.Value) testcase.Outcome {
	o := r.Outcome()
	o.Checks = values
	for _, call := range r.Result().Mocks.Calls {
		mock := slices.IndexFunc(r.Result().Products, func(p execute.Product) bool { return p.Bits == call.Mock })
		described := testcase.MockCall{Mock: mock, Name: call.Method.Key, Desc: "()"} // The key has the parameters.
		for i := range call.Method.Params {
			arg := r.describeArgument(call, i)
			if arg.Kind == testcase.Object && slices.ContainsFunc(collections, r.Machine.Object(call.Args[i]).Class.Is) {
				arg = r.digestOf(call.Args[i], arg.Type) // The replay records its contents.
			}
			described.Args = append(described.Args, arg)
		}
		o.Calls = append(o.Calls, described)
	}
	return o
}

// add takes in the outcome of one more world.
func (c *Common) add(other testcase.Outcome) {
	o := &c.Outcome
	if !slices.Equal(o.Exception, other.Exception) || !CallSameMethods(o.Calls, other.Calls) {
		c.Course = Erratic
		return
	}
	if !slices.EqualFunc(o.Calls, other.Calls, isSameMethod) {
		c.Course = Branching
		return
	}
	o.Value = commonValue(o.Value, other.Value)
	for i, v := range other.After {
		o.After[i] = commonValue(o.After[i], v)
	}
	for i, v := range other.Checks {
		o.Checks[i] = commonValue(o.Checks[i], v)
	}
	for i, call := range other.Calls {
		o.Calls[i].Args = testcase.CommonArguments(o.Calls[i].Args, call.Args)
	}
}

func isSameMethod(a, b testcase.MockCall) bool { return a.Mock == b.Mock && a.Is(b.Name, b.Desc) }

// CallSameMethods reports whether two runs call the same methods of mocks, however often. The same stubbings then serve both.
func CallSameMethods(x, y []testcase.MockCall) bool {
	hasOther := func(these, those []testcase.MockCall) bool {
		return slices.ContainsFunc(these, func(a testcase.MockCall) bool {
			return !slices.ContainsFunc(those, func(b testcase.MockCall) bool { return isSameMethod(a, b) })
		})
	}
	return !hasOther(x, y) && !hasOther(y, x)
}

func commonValue(a, b testcase.Value) testcase.Value {
	switch {
	case a.Equal(b):
		return a
	case isCallList(a) && isCallList(b) && len(a.Elems) == len(b.Elems):
		a.Elems = slices.Clone(a.Elems)
		for i, call := range b.Elems {
			a.Elems[i].Elems = testcase.CommonArguments(a.Elems[i].Elems, call.Elems)
		}
		return a
	case a.Kind > testcase.Primitive && b.Kind > testcase.Primitive:
		return testcase.Anything()
	}
	return testcase.Value{}
}

// isCallList reports whether a value has the form of that of a [testcase.OfCalls] check.
func isCallList(v testcase.Value) bool {
	return v.Kind == testcase.List && len(v.Elems) > 0 && !slices.ContainsFunc(v.Elems, func(call testcase.Value) bool { return call.Kind != testcase.List })
}

// Mask returns a value without what differs between worlds, given what those have in common in its place.
func Mask(common, v testcase.Value) testcase.Value {
	switch {
	case common.IsZero():
		return common
	case common.Equal(testcase.Anything()) && v.Kind > testcase.Primitive:
		return common
	case isCallList(common) && isCallList(v) && len(common.Elems) == len(v.Elems):
		v.Elems = slices.Clone(v.Elems)
		for i, call := range common.Elems {
			v.Elems[i].Elems = maskArguments(call.Elems, v.Elems[i].Elems)
		}
	}
	return v
}

// maskArguments leaves open each argument that is open in all worlds. It opens them all if the two are of different calls.
func maskArguments(common, args []testcase.Value) []testcase.Value {
	args = slices.Clone(args)
	for i := range args {
		if len(common) != len(args) || common[i].Equal(testcase.Anything()) {
			args[i] = testcase.Anything()
		}
	}
	return args
}

// matchesAny reports whether a call's arguments are those of one of some calls, but for what that leaves open.
func matchesAny(calls []testcase.Value, call testcase.Value) bool {
	return slices.ContainsFunc(calls, func(want testcase.Value) bool {
		return slices.EqualFunc(want.Elems, maskArguments(want.Elems, call.Elems), testcase.Value.Equal)
	})
}

// Mask returns the outcome of a replay without what differs between worlds.
func (c *Common) Mask(o testcase.Outcome) testcase.Outcome {
	if o.Kind != c.Outcome.Kind {
		return o
	}
	o.Value = Mask(c.Outcome.Value, o.Value)
	o.After, o.Checks, o.Calls = slices.Clone(o.After), slices.Clone(o.Checks), slices.Clone(o.Calls)
	for i := range min(len(o.After), len(c.Outcome.After)) {
		if c.Outcome.After[i].Kind != testcase.Array {
			o.After[i] = testcase.Value{}
		}
	}
	for i := range min(len(o.Checks), len(c.Outcome.Checks)) {
		o.Checks[i] = Mask(c.Outcome.Checks[i], o.Checks[i])
	}
	for i, call := range o.Calls {
		var common []testcase.Value
		if len(o.Calls) == len(c.Outcome.Calls) {
			common = c.Outcome.Calls[i].Args
		}
		o.Calls[i].Args = maskArguments(common, call.Args)
	}
	return o
}

// SteadyReadings returns those of an input's readings that hold in a few worlds, and what else those have in common. Of a
// time or an ID that varies, it reads that it is an object of the test, or else that it is not null.
func SteadyReadings(ctx context.Context, e *execute.Executor, in *input.Input, limits vm.Limits, readings []Reading) (steady []Reading, c Common) {
	all, substitutes := slices.Clone(readings), make([]int, len(readings))
	e.RunAround(ctx, in, limits, func(call func()) {
		call()
		all = all[:len(readings)]
		for i, r := range readings {
			if substitute, ok := (reader{e}).substitute(r); ok {
				all, substitutes[i] = append(all, substitute), len(all)
			}
		}
	})
	c = InWorlds(ctx, e, in, limits, all, FewWorlds)
	if c.Course != Steady {
		return nil, c
	}
	for i, r := range readings {
		common := c.Outcome.Checks[i]
		if !common.Equal(r.Value) && rendersValue(r.check) {
			if substitutes[i] == 0 {
				continue
			}
			r, common = all[substitutes[i]], c.Outcome.Checks[substitutes[i]]
		}
		if !common.IsZero() && (r.check.Kind != testcase.OfContents || common.Equal(r.Value)) {
			r.Value = common
			steady = append(steady, r)
		}
	}
	return steady, c
}

// substitute returns a reading of the object itself, for one such as getDue().toString() that renders a part of another.
func (r reader) substitute(of Reading) (Reading, bool) {
	if !rendersValue(of.check) || len(of.check.Path) == 1 {
		return of, false
	}
	of.check.Path = of.check.Path[:len(of.check.Path)-1]
	for i, p := range r.Result().Products {
		same := of
		same.check.Kind, same.check.Same = testcase.OfIdentity, i
		if p.Type != nil && p.Bits != 0 && r.read(&same.check).Bits == 1 {
			return same, true
		}
	}
	return of, true
}

// rendersValue reports whether a check ends by turning a value of the JDK's into a text or a number.
func rendersValue(c testcase.Check) bool {
	if c.Kind != testcase.OfValue || len(c.Path) == 0 {
		return false
	}
	last := c.Path[len(c.Path)-1].Member
	return last.Name == "toString" && printsItsValue(last.Class) || last.Class == "java/util/Date" || last.Class == "java/util/Calendar"
}
