package observe

import (
	"slices"
	"strings"

	"clew/internal/input/execute"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// effectVerbs, like commandVerbs, start the names of methods that are called for their effect.
var effectVerbs = strings.Fields("store write upsert register schedule reschedule cancel submit notify emit enqueue charge refund transfer " +
	"reserve release mark increment decrement append evict dispatch upload batch")

// housekeeping lists the effects whose verification would only clutter a test, unless a mutant needs it.
var housekeeping = strings.Fields("close trace debug info warn error log")

// An interaction is a method of the mock that is one of a run's products.
type interaction struct {
	product int
	step.Method
	key string
	// isMinor says that only a mutant should ask for its verification.
	isMinor bool
}

// isEffect reports whether a method is called for what it does. A query's answer shows in the outcome.
func (i interaction) isEffect() bool {
	verb, _ := splitVerb(i.Name)
	if i.ResultUsed && strings.HasSuffix(i.Class, "Factory") {
		return false
	}
	return !slices.Contains(housekeeping, i.Name) && (!i.ResultUsed || slices.Contains(commandVerbs, verb) || slices.Contains(effectVerbs, verb))
}

// interactions reads the calls of the mocks' methods in the order in which they began, then the objects that the subject
// built for those, and last the calls that the target makes for other inputs and not for this one.
func (s *survey) interactions() {
	var called, uncalled []interaction
	r := s.Result()
	first := func(i interaction) int {
		return slices.IndexFunc(r.Mocks.Calls, func(c execute.MockCall) bool { return c.Mock == r.Products[i.product].Bits && c.Method.Key == i.key })
	}
	for product, p := range r.Products[:len(r.Products)-1] {
		for _, method := range step.Verifiable(p.Step) {
			if i := (interaction{product: product, Method: method, key: lookup.OverrideKey(method.Name, method.Desc)}); first(i) >= 0 {
				called = append(called, i)
			} else if s.HasCalled(p.Step, i.key) {
				uncalled = append(uncalled, i)
			}
		}
	}
	slices.SortStableFunc(called, func(a, b interaction) int { return first(a) - first(b) })
	s.demote(called, uncalled)
	// What else the test could assert needs room too.
	const room = maxReadings * 3 / 4
	for _, i := range called {
		if len(s.readings) < room {
			s.calls(i, false)
		}
	}
	for _, i := range called {
		s.builtArguments(i, room)
	}
	for _, i := range slices.Concat(uncalled, called) {
		if len(s.readings) < room {
			s.calls(i, first(i) >= 0)
		}
	}
}

// demote marks the effects that go without saying: a call whose callbacks have effects of their own, and the absence
// of a call on one of the JDK's wide interfaces, or on a mock that the test verifies anyway.
func (s *survey) demote(called, uncalled []interaction) {
	r := s.Result()
	calledBack := func(i interaction) bool {
		return !slices.ContainsFunc(s.callsOf(s.product(i.product), i.Member), func(c execute.MockCall) bool { return !c.CalledBack })
	}
	hasOthers := slices.ContainsFunc(called, func(i interaction) bool { return i.isEffect() && !calledBack(i) })
	for n, i := range called {
		called[n].isMinor = hasOthers && calledBack(i)
	}
	for n, i := range uncalled {
		class := r.Products[i.product].Step.Member.Class
		uncalled[n].isMinor = strings.HasPrefix(class, "java/sql/") && !slices.Contains([]string{"commit", "rollback"}, i.Name) ||
			slices.ContainsFunc(called, func(other interaction) bool { return other.product == i.product && other.isEffect() })
	}
}

// calls reads the calls of a method. A reading that is not complete allows more calls, with other arguments.
func (s *survey) calls(i interaction, complete bool) {
	at := Reading{check: testcase.Check{Kind: testcase.OfCalls, Root: i.product, Path: []testcase.Access{{Member: i.Member}}, Complete: complete}, Rank: rankField}
	if !i.isEffect() || i.isMinor {
		at.Rank = rankOther
	}
	if complete {
		at.Rank += rankOther
	}
	s.role, at.allowsOthers = OfMock, !complete
	s.add(at, s.mockCalls(s.product(i.product), i.Member))
}

// builtArguments reads the parts of the arguments that a test cannot write, in the first calls of a method.
func (s *survey) builtArguments(i interaction, room int) {
	const mostCalls = 3
	mock := s.product(i.product)
	calls := s.mockCalls(mock, i.Member).Elems
	s.role = OfArgument
	for n, call := range calls[:min(len(calls), mostCalls)] {
		for position, arg := range call.Elems {
			access := testcase.Access{Kind: testcase.ByArgument, Member: i.Member, Args: []testcase.Value{testcase.Int(int32(position)), testcase.Int(int32(n))}}
			if arg.Kind != testcase.Object || access.Type() == "Ljava/lang/Class;" {
				continue
			}
			v, _ := s.mockArgument(mock, access)
			at := Reading{check: testcase.Check{Root: i.product, Path: []testcase.Access{access}}, OfQuery: !i.isEffect()}
			switch class := s.Machine.Object(v.Bits).Class; {
			case class.Elem != nil || class.File == nil:
			case v.Bits == s.returned:
				at.check.Kind, at.check.Same = testcase.OfIdentity, len(s.Result().Products)-1
				s.add(at, s.Machine.Observe("Z", 1))
			case len(s.readings) < room:
				s.object(at, v, access.Type())
			}
		}
	}
}

// identify adds a reading that a part of what a mock may be passed is one of the test's own objects, and reports whether it is.
func (s *survey) identify(at Reading, part vm.Value) bool {
	if s.role != OfArgument && (s.role != OfCollaborator || len(s.Result().Mocks.Calls) == 0) {
		return false
	}
	same := slices.IndexFunc(s.Result().Products, func(p execute.Product) bool { return p.Type != nil && p.Bits == part.Bits })
	// Whether one of the JDK's values is copied is no part of the behaviour.
	if class := s.Machine.Object(part.Bits).Class; same < 0 || class.Elem != nil || class.File != nil && s.Machine.InJDK(class) {
		return false
	}
	at.check.Kind, at.check.Same = testcase.OfIdentity, same
	s.add(at, s.Machine.Observe("Z", 1))
	return true
}

// Seen returns as much of another run's value as the reading's assertion looks at.
func (r *Reading) Seen(v testcase.Value) testcase.Value {
	if r.allowsOthers && len(r.Value.Elems) > 0 {
		v.Elems = slices.DeleteFunc(slices.Clone(v.Elems), func(call testcase.Value) bool { return !matchesAny(r.Value.Elems, call) })
	}
	return v
}

// Captured tells apart the arguments that readings in the role OfArgument start from.
type Captured struct {
	mock, position, call int
	method               testcase.Member
}

// Captured returns the argument that a reading in the role OfArgument starts from.
func (r *Reading) Captured() Captured {
	first := r.check.Path[0]
	return Captured{r.check.Root, int(first.Args[0].Bits), first.Call(), first.Member}
}

// Method returns the method whose argument it is.
func (c Captured) Method() testcase.Member { return c.method }

// Mock tells apart the mocks that readings in the role OfMock are of.
func (r *Reading) Mock() int { return r.check.Root }
