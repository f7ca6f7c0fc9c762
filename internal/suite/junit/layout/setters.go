package layout

import (
	"slices"
	"strings"

	"clew/internal/java/boilerplate"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// WithSortedSetters returns a case in which each series of plain setters on one object has the order of their declarations.
// Tests that fill an object alike then read alike, and can share a helper.
func WithSortedSetters(scope *javatype.Scope, c testcase.Case) testcase.Case {
	steps := slices.Clone(c.Test.Steps)
	position := func(step testcase.Step) int { return setterPosition(scope, c.Test.Steps, step) }
	for start := 0; start < len(steps)-1; start++ {
		end := start
		for end < len(steps)-1 && steps[end].Receiver.Equal(steps[start].Receiver) && position(steps[end]) >= 0 {
			end++
		}
		slices.SortStableFunc(steps[start:end], func(a, b testcase.Step) int { return position(a) - position(b) })
		start = max(start, end-1)
	}
	c.Test.Steps = steps
	return c
}

// setterPosition returns the place of a step's method among those of a new object, or -1 unless it only sets the field of its name.
func setterPosition(scope *javatype.Scope, steps []testcase.Step, step testcase.Step) (position int) {
	made, ok := ResultOf(step.Receiver)
	if !ok || step.Kind != testcase.Call || steps[made].Kind != testcase.New || !strings.HasPrefix(step.Member.Name, "set") || !strings.HasSuffix(step.Member.Desc, ")V") {
		return -1
	}
	for class := range scope.Classes(steps[made].Member.Class) {
		if method := class.Method(step.Member.Name, step.Member.Desc); method != nil {
			if boilerplate.Of(class, method) != boilerplate.Setter || class.Field(syntax.LowerCamel(method.Name[len("set"):])) == nil {
				break
			}
			return position + slices.Index(class.Methods, method)
		}
		position += len(class.Methods)
	}
	return -1
}
