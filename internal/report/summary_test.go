package report

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestSummary(t *testing.T) {
	cart := Class{Name: "a.Cart", File: "out/CartTest.java", Tests: 3, Branches: 4, BranchesCovered: 4, Time: 250 * time.Millisecond, Stop: "every branch is covered"}
	const cartLine = "a.Cart: 3 tests, 4/4 branches (100%), 0.25 s, every branch is covered -> out/CartTest.java\n"
	with := func(change func(*Class)) Class {
		c := cart
		change(&c)
		return c
	}
	noSolver := with(func(c *Class) { c.NoSolver, c.Undecided = true, 2 })

	tests := map[string]struct {
		classes []Class
		want    string
	}{
		"one class has no totals": {[]Class{cart}, cartLine},
		"a miss never rounds to 100%": {
			[]Class{{Name: "A", Tests: 1, Branches: 1000, BranchesCovered: 999, File: "ATest.java"}},
			"A: 1 test, 999/1000 branches (99%), 0.00 s -> ATest.java\n",
		},
		"no branches": {
			[]Class{{Name: "A", Instructions: 8}},
			"A: 0 tests, 0/8 instructions (0%), 0.00 s; no file written\n",
		},
		"a method without branches": {[]Class{{Name: "A", Method: "m"}}, "A: 0 tests, no branches to cover, 0.00 s; no file written\n"},
		"no code":                   {[]Class{{Name: "A"}}, "A: 0 tests, no code to cover, 0.00 s; no file written\n"},
		"notes": {
			[]Class{with(func(c *Class) {
				c.Displaced, c.Bugs, c.Disagreements, c.Undecided = "Old.java", []Bug{{Exception: "x.A", Method: "C.f", File: "C.java", Line: 3, Test: "fThrowsA"}}, 1, 1
			})},
			cartLine + "  kept Old.java, which is not Clew's or has been edited, and chose another name\n" +
				"  possible bug: A in C.f (C.java:3), see fThrowsA\n" +
				"  1 disagreement between the interpreter and the JVM; the tests follow the JVM\n",
		},
		"mutants, and tests that check nothing": {
			[]Class{
				with(func(c *Class) { c.Mutants, c.MutantsKilled, c.TestsThatCheckNothing = 3, 2, 1 }),
				with(func(c *Class) { c.Mutants, c.MutantsKilled, c.TestsThatCheckNothing = 1, 1, 2 }),
			},
			strings.Replace(cartLine, "%)", "%), 2/3 mutants killed (66%)", 1) + "  1 test checks nothing\n" +
				strings.Replace(cartLine, "%)", "%), 1/1 mutants killed (100%)", 1) + "  2 tests check nothing\n" +
				"total: 2 classes, 6 tests, 8/8 branches (100%), 3/4 mutants killed (75%), 2.00 s\n  3 tests check nothing\n",
		},
		"the factory for a JDK type is in the subject's package": {
			[]Class{with(func(c *Class) { c.Needs = []Need{{Type: "java.sql.ResultSet", Methods: 1}} })},
			cartLine + "  1 method needs a java.sql.ResultSet, which Clew could not make. Write a static method that does, and add to clew.toml:\n" +
				"      version = 1\n      [factories]\n      \"java.sql.ResultSet\" = \"a.Fixtures.newResultSet\"\n",
		},
		"no advice when no solver was needed": {[]Class{with(func(c *Class) { c.NoSolver = true })}, cartLine},
		"advice comes once": {
			[]Class{noSolver, noSolver},
			cartLine + "  2 path conditions left undecided without Z3\n" +
				"  install Z3 (sudo apt install z3, or brew install z3), or name it with --solver PATH\n" +
				cartLine + "  2 path conditions left undecided without Z3\n" +
				"total: 2 classes, 6 tests, 8/8 branches (100%), 2.00 s\n",
		},
		"skipped and failed": {
			[]Class{cart, {Name: "B", Skipped: "it is not public"}, {Name: "C", Err: errors.New("cause\n  remedy"), Tests: 1, File: "CTest.java"}},
			cartLine + "B: skipped: it is not public\nC: failed: cause\n  remedy\n  kept 1 test in CTest.java\n" +
				"total: 3 classes (1 skipped, 1 failed), 4 tests, 4/4 branches (100%), 2.00 s\n",
		},
		"control characters": {
			[]Class{{Name: "É\x1b[2J", File: "a\nb", Gaps: []Gap{{Kind: LeftOut, Reason: "\u202e\xff\u009b\r"}}}},
			`É\x1b[2J: 0 tests, no code to cover, 0.00 s -> a\nb` + "\n" + `  left out: \u202e\xff\u009b\r` + "\n",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			summary := NewSummary(&out)
			for _, c := range test.classes {
				summary.Add(c)
			}
			if err := summary.Finish(2 * time.Second); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, out.String()); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestSummaryReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	full := errors.New("disk full")
	reader.CloseWithError(full)
	summary := NewSummary(writer)
	summary.Add(Class{Name: "A"})
	if err := summary.Finish(0); !errors.Is(err, full) {
		t.Errorf("Finish() = %v, want %v", err, full)
	}
}
