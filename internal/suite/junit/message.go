package junit

import (
	"slices"

	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/testcase"
)

// expectWithMessage asserts an exception and its message in one statement, and then the other checks. It adds nothing,
// and reports false, unless the library has such an assertion and the message is all that is checked of the exception.
func (o oracle) expectWithMessage(act code.Call, class string) bool {
	assert, ok := o.assert.(dialect.MessageAssertions)
	ofException := func(c testcase.Check) bool { return c.Root == len(o.layout.Steps)-1 }
	i := slices.IndexFunc(o.layout.Checks, ofException)
	if !ok || i < 0 || slices.ContainsFunc(o.layout.Checks[i+1:], ofException) {
		return false
	}
	path, message := o.layout.Checks[i].Path, o.Outcome.Checks[i]
	if len(path) != 1 || path[0].Member.Name != "getMessage" || len(path[0].Args) > 0 || message.Kind != testcase.String ||
		!assert.ThrowsWithMessage(o.Body, class, act.Text, message) {
		return false
	}
	rest := *o.layout
	rest.Checks = slices.Delete(slices.Clone(rest.Checks), i, i+1)
	o.layout, o.Outcome.Checks = &rest, slices.Delete(slices.Clone(o.Outcome.Checks), i, i+1)
	o.expectChecks(code.Expr{})
	return true
}
