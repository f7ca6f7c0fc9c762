package testname

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// inspection words what a check sees of the streams, the files or a future. It returns "" for any other check.
func (n Namer) inspection(a assertion) string {
	check, seen := a.Check, a.seen
	has := func(names ...string) bool {
		return slices.ContainsFunc(check.Path, func(link testcase.Access) bool { return link.Inspects(names...) })
	}
	words := literal(testcase.Text(strings.TrimSpace(seen.Name())))
	switch {
	case has(testcase.Output, testcase.ErrorOutput) && len(seen.Text) == 0:
		return "PrintsNothing"
	case has(testcase.ErrorOutput):
		return "PrintsError"
	case has(testcase.Output):
		return "Prints" + cmp.Or(words, opening(seen.Name()), count(strings.Count(strings.TrimSpace(seen.Name()), "\n")+1, "Line"))
	case has(testcase.FileText, testcase.FileExists) && !check.Changed:
		return either(has(testcase.FileExists) && seen.Bits == 0, "CreatesNoFile", "LeavesFileUnchanged")
	case has(testcase.FileText):
		return "WritesFile"
	case has(testcase.FileExists):
		return either(seen.Bits != 0, "CreatesFile", "DeletesFile")
	case has(testcase.RuntimeClass) && len(check.Path) == 1+strings.Count(check.Path[0].Member.Name, testcase.Failure) && seen.Kind == testcase.String:
		class := path.Base(seen.Name())
		return either(has(testcase.Failure), "FailsWith", "Returns") + syntax.Capitalize(class[strings.LastIndex(class, "$")+1:])
	}
	return ""
}

// providedFacts says what a test finds in a file or on the standard input.
func providedFacts(step testcase.Step) []fact {
	switch {
	case step.Provides(testcase.MissingFile):
		return []fact{{"WhenFileIsMissing", special}}
	case step.Provides(testcase.Directory):
		return []fact{{either(len(step.Args) == 1, "ForEmptyDirectory", "ForDirectory"), special}}
	case !step.Provides(testcase.TextFile, testcase.StandardInput):
		return nil
	}
	text, subject := step.Args[len(step.Args)-1], either(step.Provides(testcase.TextFile), "WhenFile", "WhenInput")
	if len(text.Text) == 0 {
		return []fact{{subject + "IsEmpty", special}}
	}
	facts := []fact{{subject + "Has" + count(strings.Count(strings.TrimSuffix(text.Name(), "\n"), "\n")+1, "Line"), usual}}
	if words := literal(testcase.Text(strings.TrimSpace(text.Name()))); words != "" {
		facts = append(facts, fact{subject + "Says" + words, plain})
	}
	return facts
}

// source returns the call of the subject that gave the function which a test's last step calls, if that is what it does.
func (n Namer) source(t testcase.Test) (step testcase.Step, ok bool) {
	last := t.Last()
	if last.Kind != testcase.Call || last.Receiver.Kind != testcase.Result || !n.Scope.IsInterface(last.Member.Class) || n.Scope.Extends(n.Subject, last.Member.Class) {
		return step, false
	}
	step = t.Steps[last.Receiver.Step]
	return step, step.Kind == testcase.Call && step.Member.Class == n.Subject && javatype.ClassOf(productOf(step)) != n.Subject &&
		!strings.HasPrefix(last.Member.Class, n.Subject+"$")
}
