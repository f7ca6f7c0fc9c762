package suite

import (
	"slices"

	"clew/internal/java/cover"
	"clew/internal/testcase"
)

// whyWorthless says why a reviewer would delete a case, as far as only its replay can show that, or returns "".
func (b *builder) whyWorthless(c *candidate, tc testcase.Case) string {
	switch {
	case !b.Space.Realistic:
	case !c.finished && slices.Contains(tc.Outcome.Exception, "java/lang/NullPointerException") && tc.Test.PassesNull():
		return "only shows that a null of the test's is dereferenced"
	case checksNothing(tc) && len(c.kills) == 0 && !b.hasBranch(c.required) && (c.finished || !b.hasBranch(b.Coverage.Reachable(c.Input.Target.Bodies))):
		return "has no branch, and no effect that a test can see"
	}
	return ""
}

func (b *builder) hasBranch(goals cover.Set) bool {
	return slices.ContainsFunc(slices.Collect(goals.All()), b.Coverage.IsBranch)
}

// checksNothing reports whether a case could only assert that its call does not throw.
func checksNothing(c testcase.Case) bool {
	hasResult := !c.Outcome.Value.IsZero() && c.Test.Last().Kind != testcase.New
	return c.Outcome.Kind == testcase.Returned && !hasResult && len(c.Test.Checks) == 0 && c.Outcome.After == nil
}
