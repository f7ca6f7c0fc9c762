package layout

import (
	"slices"
	"strings"

	"clew/internal/testcase"
)

// unusedStep takes the place of a step that a case can do without, so that the others keep their indexes.
func unusedStep() testcase.Step {
	return testcase.Step{Kind: testcase.Let, Args: []testcase.Value{testcase.Int(0)}}
}

// WithoutClock returns a case that leaves empty each field to which the given one assigns a Clock, and reports whether
// there is any such. Only a replay can show that the subject does not read it.
func WithoutClock(c testcase.Case) (_ testcase.Case, changed bool) {
	c.Test.Steps = slices.Clone(c.Test.Steps)
	var drop func(i int)
	drop = func(i int) {
		step := c.Test.Steps[i]
		c.Test.Steps[i] = unusedStep()
		for _, arg := range step.Args {
			if r, ok := ResultOf(arg); ok && strings.HasPrefix(c.Test.Steps[r].Member.Class, "java/time/") && !isUsed(c, r) {
				drop(r)
			}
		}
	}
	for i, step := range c.Test.Steps {
		if step.Kind == testcase.SetField && step.Member.Desc == "Ljava/time/Clock;" {
			drop(i)
			changed = true
		}
	}
	return c, changed
}

// isUsed reports whether a step or a check refers to the result of a step.
func isUsed(c testcase.Case, step int) (used bool) {
	note := func(r int) int {
		used = used || r == step
		return r
	}
	for _, s := range c.Test.Steps {
		mapResults(s, note)
	}
	for _, check := range c.Test.Checks {
		note(check.Root)
		check.MapArguments(note)
		if check.Kind == testcase.OfIdentity || check.Kind == testcase.OfEquality {
			note(check.Same)
		}
	}
	return used
}
