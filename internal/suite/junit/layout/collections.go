package layout

import (
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// maxListed bounds the elements in a call of List.of.
const maxListed = 8

// WithUnmodifiable returns a case that calls List.of, Set.of or Map.of where the given one fills a new collection, and
// reports whether there is any such. Only a replay can show that the subject does not mind.
//
// Steps keep their indexes. The call takes the place of the last add, and those before it become Lets that nothing uses.
func WithUnmodifiable(c testcase.Case) (_ testcase.Case, changed bool) {
	for i, step := range c.Test.Steps[:len(c.Test.Steps)-1] {
		kind := map[string]string{"ArrayList": "List", "HashSet": "Set", "LinkedHashSet": "Set", "HashMap": "Map", "LinkedHashMap": "Map"}[strings.TrimPrefix(step.Member.Class, "java/util/")]
		if step.Kind != testcase.New || len(step.Args) > 0 || kind == "" {
			continue
		}
		adds, elements, ok := filling(c.Test, i)
		// The order of Set.of and Map.of differs from run to run.
		if !ok || len(adds) > maxListed || kind != "List" && len(adds) > 1 {
			continue
		}
		emptied := append([]int{i}, adds...)
		last := emptied[len(emptied)-1]
		c, changed = redirected(c, i, last), true
		for _, j := range emptied {
			c.Test.Steps[j] = unusedStep()
		}
		class := "java/util/" + kind
		of := testcase.Member{Class: class, Name: "of", Static: true, Desc: "(" + strings.Repeat(javatype.ObjectDesc, len(elements)) + ")L" + class + ";"}
		c.Test.Steps[last] = testcase.Step{Kind: testcase.Call, Member: of, Args: elements, Signature: strings.Replace(step.Signature, step.Member.Class, class, 1)}
	}
	return c, changed
}

// filling returns the steps that add to a collection, and what they add. It fails unless they all come before any other
// use, and nothing else calls the collection or looks into it.
func filling(t testcase.Test, collection int) (adds []int, elements []testcase.Value, ok bool) {
	isUsed := false
	for i, step := range t.Steps {
		if !step.Receiver.Equal(testcase.ResultOf(collection)) {
			mapResults(step, func(r int) int {
				isUsed = isUsed || r == collection
				return r
			})
			continue
		}
		isAdd := step.Member.Name == "add" && len(step.Args) == 1 || step.Member.Name == "put"
		if isUsed || !isAdd || i == len(t.Steps)-1 || slices.ContainsFunc(step.Args, func(v testcase.Value) bool {
			return v.Kind == testcase.Null || v.Kind == testcase.Array || v.Equal(step.Receiver)
		}) {
			return nil, nil, false
		}
		adds, elements = append(adds, i), append(elements, step.Args...)
	}
	return adds, elements, !slices.ContainsFunc(t.Checks, func(c testcase.Check) bool { return c.Root == collection || slices.Contains(adds, c.Root) })
}

// redirected returns a copy of a case in which all references to one step are to another.
func redirected(c testcase.Case, from, to int) testcase.Case {
	index := func(r int) int {
		if r == from {
			return to
		}
		return r
	}
	values := func(values []testcase.Value) []testcase.Value {
		return mapResults(testcase.Step{Args: values}, index).Args
	}
	t, o := &c.Test, &c.Outcome
	t.Steps, t.Checks, o.Calls, o.Checks = slices.Clone(t.Steps), slices.Clone(t.Checks), slices.Clone(o.Calls), values(o.Checks)
	for i, step := range t.Steps {
		t.Steps[i] = mapResults(step, index)
	}
	for i, check := range t.Checks {
		t.Checks[i].Same = index(check.Same)
	}
	for i, call := range o.Calls {
		o.Calls[i].Args = values(call.Args)
	}
	return c
}
