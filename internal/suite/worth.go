package suite

import (
	"slices"
	"strings"

	"clew/internal/input/shrink"
	"clew/internal/java/boilerplate"
	"clew/internal/java/cover"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
)

var overflows = []string{"java/lang/ArithmeticException", "java/time/DateTimeException"}

// mostSteps bounds a realistic test. Nobody would read a longer one, and the time to lay it out grows steeply with its length.
const mostSteps = 120

// whyWorthless says why a reviewer would delete a case, as far as only its replay can show that, or returns "".
func (b *builder) whyWorthless(c *candidate, tc testcase.Case) string {
	switch {
	case !b.Space.Realistic:
	case !c.finished && slices.Contains(tc.Outcome.Exception, "java/lang/NullPointerException") && tc.Test.PassesNull():
		return "only shows that a null of the test's is dereferenced"
	case slices.Contains(overflows, c.Ending.Exception) && !c.throwsOnPurpose && len(c.kills) == 0 && !b.hasBranch(c.required) && shrink.HasExtremeTime(c.Input):
		return "only shows that a time can overflow"
	case checksNothing(tc) && c.Input.Target.Boilerplate == boilerplate.Generated:
		return "is generated, and no test can build two equal objects"
	case checksNothing(tc) && tc.Test.Last().Member.Name == "toString" && !b.hasBranch(c.required):
		return "gives a text that varies from run to run"
	case checksNothing(tc) && !b.killsMoreThanNull(c) && !b.hasBranch(c.required) && (c.finished || !b.hasBranch(b.Coverage.Reachable(c.Input.Target.Bodies))):
		return "has no branch, and no steady effect that a test can see"
	}
	return ""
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
