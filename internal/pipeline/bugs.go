package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/report"
	"clew/internal/testcase"
)

// A throwingTest ends in an unexpected exception.
type throwingTest struct {
	test, exception string
	thrower         testcase.Frame
	passesNull      bool
	size            int
}

// possibleBugs groups the unexpected exceptions by the line that throws them, and names the smallest test of each.
// Failed assertions come first, and NullPointerExceptions that were seen only with a null argument last.
func possibleBugs(tests []throwingTest) []report.Bug {
	type place struct {
		testcase.Frame
		exception string
	}
	var bugs []report.Bug
	indexes, sizes := map[place]int{}, map[place]int{}
	for _, s := range tests {
		at, size := place{s.thrower, s.exception}, s.size
		bug := report.Bug{
			Exception: classfile.JavaName(at.exception), File: at.File, Line: at.Line, Test: s.test,
			NullArgument: at.exception == "java/lang/NullPointerException" && s.passesNull,
		}
		if at.Class != "" {
			// A lambda in total is lambda$total$0.
			method, _, _ := strings.Cut(strings.TrimPrefix(at.Method, "lambda$"), "$")
			bug.Method = strings.ReplaceAll(path.Base(at.Class), "$", ".") + "." + method
		}
		j, known := indexes[at]
		switch {
		case !known:
			indexes[at], sizes[at], bugs = len(bugs), size, append(bugs, bug)
		case bugs[j].NullArgument && !bug.NullArgument || bugs[j].NullArgument == bug.NullArgument && size < sizes[at]:
			bugs[j], sizes[at] = bug, size
		}
	}
	rank := func(b report.Bug) int {
		return slices.Index([]bool{b.Exception == "java.lang.AssertionError", !b.NullArgument, true}, true)
	}
	slices.SortStableFunc(bugs, func(a, b report.Bug) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	return bugs
}
