package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"clew/internal/explore"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/suite/sharpen"
	"clew/internal/testcase"
)

func goals(ids ...int) cover.Set {
	set := cover.NewSet(10)
	for _, id := range ids {
		set.Add(id)
	}
	return set
}

var someTarget = &input.Target{Method: &classfile.Method{}}

// covering returns a candidate whose call of a method with the given name returns, and covers some goals.
func covering(name string, size int, ids ...int) *candidate {
	c := &candidate{goals: goals(ids...), own: goals(ids...), required: goals(), size: size, sharpened: &sharpen.Test{}}
	c.Input, c.Ending = &input.Input{Target: someTarget}, explore.Ending{Target: someTarget}
	c.test.Steps = []testcase.Step{{Kind: testcase.Call, Member: testcase.Member{Name: name, Desc: "()V", Static: true}}}
	return c
}

func (c *candidate) name() string { return c.test.Last().Member.Name }

func (c *candidate) with(changes ...func(*candidate)) *candidate {
	for _, change := range changes {
		change(c)
	}
	return c
}

func throws(c *candidate)     { c.Grade, c.Ending = explore.Throws, explore.Ending{Exception: "E"} }
func isUnsure(c *candidate)   { c.Grade = explore.Unsure }
func inSetUp(c *candidate)    { c.own = goals() }
func endsPath(c *candidate)   { c.EndsPath = true }
func pollutes(c *candidate)   { c.changes.Spoiled = "A.f" }
func setsStatic(c *candidate) { c.changes.Fixture.Fields = []testcase.Member{{Class: "A", Name: "f"}} }

func TestPick(t *testing.T) {
	plain := selector{assumed: goals()}
	for _, c := range []struct {
		rule       string
		selector   selector
		candidates []*candidate
		// want has each picked candidate, with the goals that are required of it.
		want string
	}{
		{"the greatest gain goes first", plain, []*candidate{covering("a", 1, 0, 1), covering("b", 9, 1, 2, 3), covering("c", 1, 3)}, "b[1 2 3] a[0]"},
		{"gains are worked out again", plain, []*candidate{covering("a", 1, 0, 1, 2, 3), covering("b", 1, 1, 2, 4), covering("c", 1, 4, 5)}, "a[0 1 2 3] c[4 5]"},
		{"the smaller wins a tie", plain, []*candidate{covering("a", 5, 0), covering("b", 2, 0)}, "b[0]"},
		{"harmless beats smaller", plain, []*candidate{covering("a", 1, 0).with(setsStatic), covering("b", 5, 0)}, "b[0]"},
		{"returning beats a greater gain", plain, []*candidate{covering("a", 1, 0, 1, 2).with(throws), covering("b", 1, 0)}, "b[0] a[1 2]"},
		{"throwing beats unsure", plain, []*candidate{covering("a", 1, 0, 1).with(isUnsure), covering("b", 1, 0).with(throws)}, "b[0] a[1]"},
		{"the call beats the set-up", plain, []*candidate{covering("a", 1, 0, 1).with(inSetUp), covering("b", 1, 0)}, "b[0] a[1]"},
		{"a polluter comes last", plain, []*candidate{covering("a", 1, 0, 1).with(pollutes), covering("b", 1, 0).with(isUnsure)}, "b[0] a[1]"},
		{"an ending gets one test", plain, []*candidate{covering("a", 1, 0), covering("b", 3, 0).with(throws), covering("c", 2, 0).with(throws)}, "a[0] c[]"},
		{"unless only coverage counts", selector{assumed: goals(), onlyCoverage: true}, []*candidate{covering("a", 1, 0), covering("b", 1, 0).with(throws)}, "a[0]"},
		{"assumed goals need no test", selector{assumed: goals(0, 1)}, []*candidate{covering("a", 1, 0, 1), covering("b", 1, 1, 2)}, "b[2]"},
		{"paths may count", selector{assumed: goals(), everyPath: true}, []*candidate{covering("a", 2, 0).with(endsPath), covering("b", 1, 0).with(endsPath)}, "a[0] b[]"},
		{"or not", plain, []*candidate{covering("a", 2, 0).with(endsPath), covering("b", 1, 0).with(endsPath)}, "b[0]"},
	} {
		var got []string
		for _, picked := range c.selector.pick(c.candidates) {
			got = append(got, fmt.Sprint(picked.name(), slices.Collect(picked.required.All())))
		}
		if text := strings.ReplaceAll(strings.Join(got, " "), " [", "["); text != c.want {
			t.Errorf("%s: picked %s, want %s", c.rule, text, c.want)
		}
	}
}

func TestWithoutRedundant(t *testing.T) {
	soleKiller := &sharpen.Test{}
	killsAlone := func(c *candidate) { c.sharpened = soleKiller }
	for _, c := range []struct {
		rule       string
		candidates []*candidate
		want       string
	}{
		{"others cover it", []*candidate{covering("a", 1, 0, 1), covering("b", 1, 0, 2), covering("c", 1, 1, 3)}, "b c"},
		{"the larger of two goes", []*candidate{covering("a", 1, 0), covering("b", 2, 0)}, "a"},
		{"the worse of two goes", []*candidate{covering("a", 1, 0).with(isUnsure), covering("b", 2, 0)}, "b"},
		{"an unsure test stands in for no other", []*candidate{covering("a", 1, 0, 1).with(isUnsure), covering("b", 2, 0)}, "a b"},
		{"an ending keeps its last test", []*candidate{covering("a", 1, 0), covering("b", 2, 0).with(throws), covering("c", 3, 0).with(throws)}, "b a"},
		{"a mutant keeps its only killer", []*candidate{covering("a", 1, 0, 1), covering("b", 2, 0).with(killsAlone)}, "b a"},
		{"an assumed goal keeps no test", []*candidate{covering("a", 1, 0), covering("b", 2, 9)}, "a"},
		{"a path keeps its test, but not twice", []*candidate{covering("a", 1, 0).with(endsPath), covering("b", 1, 0).with(endsPath), covering("b", 1, 0).with(endsPath)}, "a b"},
	} {
		s := selector{assumed: goals(9), everyPath: true}
		var got []string
		for _, kept := range s.withoutRedundant(c.candidates, func(t *sharpen.Test, _ []*sharpen.Test) bool { return t != soleKiller }) {
			got = append(got, kept.name())
		}
		if text := strings.Join(got, " "); text != c.want {
			t.Errorf("%s: kept %q, want %q", c.rule, text, c.want)
		}
	}
}
