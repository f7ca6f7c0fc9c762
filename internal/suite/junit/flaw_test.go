package junit

import (
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/java/testfile"
	"clew/internal/testcase"
)

func TestDisabledTestsKeepTheirNote(t *testing.T) {
	t.Parallel()
	l := newLab(t, javatest.Default(t))
	place := testcase.Frame{Class: calls + "$1$2Inner", Method: "lambda$sum$3"}
	text := `"é" \u000a */ [a b:c] ` + strings.Repeat("long ", 30) + "end"
	cases := []testcase.Case{
		{Test: static(calls, "sum", "([I)I", ints(1)), Outcome: testcase.Outcome{Value: testcase.Int(2)},
			Flaw: &testcase.Flaw{Kind: testcase.BrokenContract, Rule: "rule", Text: text, Place: place, Disabled: true}},
		{Test: static(calls, "sort", "([I)V", ints(1)), Flaw: &testcase.Flaw{Kind: testcase.EndlessLoop, Disabled: true}},
	}
	want := []testfile.Note{
		{Kind: testcase.BrokenContract, Key: "awkward.Calls.Inner.sum:rule", Text: text, Disabled: true},
		{Kind: testcase.EndlessLoop, Key: "awkward.Calls.sort:loop", Disabled: true},
	}
	for name, opts := range map[string]Options{"Four": {Version: 4}, "Five": {Version: 5}, "Next": {TestNG: true}} {
		opts.Idiomatic = true
		source, err := Print(Suite{Subject: calls, ClassName: name, Cases: cases, Classes: l.path}, opts)
		if err != nil {
			t.Fatal(err)
		}
		file := testfile.Parse(string(source))
		for i, test := range file.Tests {
			if got, _ := test.Note(); got != want[i] {
				t.Errorf("%s: got %+v from\n%s", name, got, source)
			}
		}
		enabled := file.Enabled(file.Tests...)
		if len(enabled.Tests) != len(want) || enabled.Tests[0].IsDisabled() || strings.Contains(enabled.Text, "Possible") || strings.Contains(enabled.Text, "Disabled") {
			t.Errorf("%s, once enabled:\n%s", name, enabled.Text)
		}
		if !opts.TestNG {
			l.write(calls, name, cases, opts)
		}
	}
	l.run(0, 0)
}
