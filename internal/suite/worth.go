package suite

import (
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/input/shrink"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
)

const nullPointer = "java/lang/NullPointerException"

var overflows = []string{"java/lang/ArithmeticException", "java/time/DateTimeException"}

// whyWorthless says why a reviewer would delete a case, as far as only its replay can show that, or returns "".
func (b *builder) whyWorthless(c *candidate, tc testcase.Case) string {
	switch {
	case !b.Space.Realistic:
	case !c.finished && slices.Contains(tc.Outcome.Exception, nullPointer) && tc.Test.PassesNull():
		return "only shows that a null of the test's is dereferenced"
	case checksNothing(tc) && c.Input.Target.Boilerplate == boilerplate.Generated:
		return "is generated, and no test can build two equal objects"
	case b.hasBranch(c.required):
	case slices.Contains(overflows, c.Ending.Exception) && !c.throwsOnPurpose && len(c.kills) == 0 && shrink.HasExtremeTime(c.Input):
		return "only shows that a time can overflow"
	case readsUnset(tc) && !b.hasBranch(c.own):
		return "only shows that something which the test has not set up is null"
	case onlyWires(c, tc) && !b.hasBranch(c.own):
		return "only makes a bean, with no setting that a test can see"
	case checksNothing(tc) && tc.Test.Last().Member.Name == "toString":
		return "gives a text that varies from run to run"
	case checksNothing(tc) && !b.killsMoreThanNull(c) && (c.finished || !b.hasBranch(b.Coverage.Reachable(c.Input.Target.Bodies))):
		return "has no branch, and no steady effect that a test can see"
	}
	return ""
}

// isIdleThrow reports whether a realistic candidate throws before its call takes any branch, and for no reason of the subject's: an
// exception passes through, or something is null that the test has not set up. It covers only what a call that returns does too.
func (b *builder) isIdleThrow(c *candidate) bool {
	isUnset := c.Ending.Exception == nullPointer && !c.Ending.Incidental && !b.looksUpKey(c.Ending.Origin.Method)
	return b.Space.Realistic && (isUnset || c.Ending.PassedOn) && !b.hasBranch(b.Coverage.Goals(c.Own))
}

// looksUpKey reports whether a method of the subject reads a map. A caller may well pass a key that is not there.
func (b *builder) looksUpKey(m *classfile.Method) bool {
	isLookUp := func(callee classfile.Member) bool {
		return callee.Name == "get" && strings.HasPrefix(callee.Class, "java/util/") && strings.HasSuffix(callee.Class, "Map")
	}
	return slices.ContainsFunc(b.Space.Scope.Subject, func(class *classfile.Class) bool {
		return slices.Contains(class.Methods, m) && lookup.Calls(class, m, isLookUp)
	})
}

// readsUnset reports whether a case asserts only that a getter gives null on an object that has just been made.
func readsUnset(c testcase.Case) bool {
	steps, v := c.Test.Steps, c.Outcome.Value
	return v.Kind == testcase.Null && !v.IsZero() && len(c.Test.Checks) == 0 && len(c.Test.Last().Args) == 0 && len(steps) > 1 &&
		strings.HasPrefix(c.Test.Last().Member.Name, "get") && steps[len(steps)-2].Kind != testcase.Call
}

// onlyWires reports whether a case calls a factory method of a container, and asserts no text, number or call.
func onlyWires(c *candidate, tc testcase.Case) bool {
	isFactory := func(name string) bool {
		return name == "org/springframework/context/annotation/Bean" || strings.HasSuffix(name, "/inject/Produces") || strings.HasSuffix(name, "/Provides")
	}
	if tc.Outcome.Value.Kind != testcase.Object || !slices.ContainsFunc(c.Input.Target.Method.Annotations, isFactory) {
		return false
	}
	for i, check := range tc.Test.Checks {
		isClass := len(check.Path) > 0 && check.Path[len(check.Path)-1].Inspects(testcase.RuntimeClass)
		if seen := tc.Outcome.Checks[i]; !isClass && len(seen.Text)+len(seen.Elems) > 0 || seen.PrimitiveType() != 'Z' && seen.Bits != 0 {
			return false
		}
	}
	return true
}

// killsMoreThanNull reports whether a candidate kills a mutant, other than by showing that a factory's result is not null.
// Of a result that varies, no more can be asked.
func (b *builder) killsMoreThanNull(c *candidate) bool {
	return slices.ContainsFunc(c.kills, func(id int) bool {
		return c.varies || c.readsWorld || b.Mutation.Mutants.All[id].Kind != mutant.ReturnEmpty
	})
}

// hasBranch also counts a path or a line that the user has asked for.
func (b *builder) hasBranch(goals cover.Set) bool {
	return slices.ContainsFunc(slices.Collect(goals.All()), func(goal int) bool { return b.Coverage.Instructions(goal) == 0 })
}

// checksNothing reports whether a case could only assert that its call does not throw, that its result is not null, or
// that a void method has left some getter as it was.
func checksNothing(c testcase.Case) bool {
	isVoid := c.Outcome.Value.IsZero() && c.Test.Last().Kind == testcase.Call && strings.HasSuffix(c.Test.Last().Member.Desc, ")V")
	tells := func(check testcase.Check) bool { return !isVoid || check.Changed || check.Kind == testcase.OfCalls }
	hasResult := !c.Outcome.Value.IsZero() && c.Outcome.Value.Kind != testcase.Object && c.Test.Last().Kind != testcase.New
	return c.Outcome.Kind == testcase.Returned && !hasResult && !slices.ContainsFunc(c.Test.Checks, tells) && c.Outcome.After == nil
}

// withoutRepeatedConstructors drops each test of a constructor that asserts only what other tests read from objects that it makes.
func (b *builder) withoutRepeatedConstructors(candidates []*candidate) []*candidate {
	type reading struct {
		constructor testcase.Member
		observer    string
	}
	shown := map[reading]bool{}
	for _, c := range candidates {
		t := c.test
		if !c.finished || c.predicted.Kind != testcase.Returned || c.Input.Target.IsConstructor() || t.Last().Receiver.Kind != testcase.Result {
			continue
		}
		receiver := t.Last().Receiver.Step
		shown[reading{t.Steps[receiver].Member, t.Last().Member.Name}] = true
		for _, check := range t.Checks {
			if c.showsProperties && check.Root == receiver && len(check.Path) > 0 {
				shown[reading{t.Steps[receiver].Member, check.Path[0].Member.Name}] = true
			}
		}
	}
	return slices.DeleteFunc(candidates, func(c *candidate) bool {
		isNew := func(check testcase.Check) bool {
			return len(check.Path) == 0 || !shown[reading{c.test.Last().Member, check.Path[0].Member.Name}]
		}
		return c.Input.Target.IsConstructor() && c.finished && c.predicted.Kind == testcase.Returned && len(c.kills) == 0 && !b.hasBranch(c.goals) &&
			len(c.test.Checks) > 0 && !slices.ContainsFunc(c.test.Checks, isNew)
	})
}
