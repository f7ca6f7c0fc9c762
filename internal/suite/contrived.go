package suite

import (
	"regexp"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/input/execute"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

var duplicateID = regexp.MustCompile(`^Duplicate key (\d+|null) `)

var hugeNumber = regexp.MustCompile(`^For input string: "-?\d{10,}"|^Infinite or NaN`)

// isContrived reports whether a candidate's run has failed on what no real collaborator would return: an array that is too
// short, or two rows with one id. So has one in which a number, and no text of the test's, has grown too large to convert.
func isContrived(w *worker.Worker, r *execute.Result, c *candidate) bool {
	switch c.Ending.Exception {
	case "java/lang/ArrayIndexOutOfBoundsException":
		givesArray := func(a testcase.Answer) bool { return len(a.Replies) > 0 && javatype.IsArray(javatype.ResultOf(a.Desc)) }
		return !r.ThrewOnPurpose() && slices.ContainsFunc(c.test.Steps, func(s testcase.Step) bool {
			return s.Kind == testcase.Mock && slices.ContainsFunc(s.Answers, givesArray)
		})
	case "java/lang/NumberFormatException":
		passesText := slices.ContainsFunc(c.test.Last().Args, func(v testcase.Value) bool { return v.Kind == testcase.String })
		return !passesText && hugeNumber.MatchString(w.Machine.LastMessage())
	case "java/lang/IllegalStateException":
		return len(r.Mocks.Calls) > 0 && duplicateID.MatchString(w.Machine.LastMessage())
	}
	return false
}
