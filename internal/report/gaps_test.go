package report

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestGapLines(t *testing.T) {
	// Each letter is a reason of its own, or a method of its own.
	reasons := func(kind GapKind, letters string) (gaps []Gap) {
		for _, letter := range letters {
			gaps = append(gaps, Gap{Kind: kind, Reason: string(letter), Count: 1})
		}
		return gaps
	}
	methods := func(kind GapKind, letters string) (gaps []Gap) {
		for _, letter := range letters {
			gaps = append(gaps, Gap{Kind: kind, Reason: "r", Where: string(letter), Count: 1})
		}
		return gaps
	}
	const five = "cut short: a|cut short: b|cut short: c|cut short: d|cut short: e"

	tests := map[string]struct {
		gaps     []Gap
		complete bool
		want     string
	}{
		"one reason shares a line":   {methods(Bound, "ba"), false, "cut short: a, b: r"},
		"overloads are named once":   {methods(Bound, "aba"), false, "cut short: a, b: r (3 times)"},
		"kinds do not share a line":  {slices.Concat(methods(Bound, "a"), methods(Untestable, "b")), false, "not tested: b: r|cut short: a: r"},
		"the most frequent is first": {reasons(Bound, "abb"), false, "cut short: b (2 times)|cut short: a"},
		"methods are capped":         {methods(Bound, "abcdef"), false, "cut short: a, b, c, d and 2 other methods: r"},
		"one method over is shown":   {methods(Bound, "abcde"), false, "cut short: a, b, c, d, e: r"},
		"complete has every method":  {methods(Bound, "abcdef"), true, "cut short: a, b, c, d, e, f: r"},
		"left out has every method":  {methods(LeftOut, "abcdef"), false, "left out: a, b, c, d, e, f: r"},
		"lines are capped":           {reasons(Bound, "abcdefg"), false, five + "|and 2 more; -l DEBUG lists them all"},
		"one line over is shown":     {reasons(Bound, "abcdef"), false, five + "|cut short: f"},
		"complete has every line":    {reasons(Bound, "abcdefg"), true, five + "|cut short: f|cut short: g"},
		"left out is first, and whole": {
			slices.Concat(reasons(Bound, "aaa"), reasons(LeftOut, "tuvwxyz")), false,
			"left out: t|left out: u|left out: v|left out: w|left out: x|left out: y|left out: z|cut short: a (3 times)",
		},
	}
	for name, test := range tests {
		if diff := cmp.Diff(strings.Split(test.want, "|"), gapLines(test.gaps, test.complete)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestGapsHaveOneOrder(t *testing.T) {
	want := []Gap{
		{LeftOut, "z", "z", 1}, {Bound, "z", "z", 2}, {Bound, "a", "", 1}, {Bound, "a", "f", 1}, {Bound, "a", "g", 1}, {Bound, "b", "a", 1},
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var c Class
		for _, i := range random.Perm(len(want)) {
			c.AddGaps(want[i : i+1])
		}
		if diff := cmp.Diff(want, c.Gaps); diff != "" {
			t.Fatalf("(-want +got):\n%s", diff)
		}
	}
}
