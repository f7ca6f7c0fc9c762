package junit

import (
	"cmp"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// fewCases is a number of tests that are sure to fit one class file.
const fewCases = 200

// A wiring is the steps that the test class takes for all its tests. It has a field with a mock for each collaborator of
// the subject, and a field with an instance of the subject if the mocking library would build that just as the tests do.
type wiring struct {
	// mocks holds a step of the kind Mock for each of the fields.
	mocks  []testcase.Step
	fields []string
	runner dialect.MockRunner
	// instance is the name of the subject's field, or "".
	instance string
	// mockMvc is the name of the field with a MockMvc for that instance or, without one, for a new one. It may be "".
	mockMvc string
	// runsSetUp says that a method of the class takes the first step of every case.
	runsSetUp bool
	// names holds those of the fields, and the others that no variable may have.
	names syntax.Namespace
}

// fieldOf returns the index of the field for a step's mock, or -1.
func (w *wiring) fieldOf(step testcase.Step) int {
	return slices.IndexFunc(w.mocks, func(m testcase.Step) bool {
		return step.Kind == testcase.Mock && m.Role == step.Role && m.Member == step.Member && m.Signature == step.Signature
	})
}

func (f *file) wire(suite Suite) wiring {
	w := wiring{names: f.imports.Reserved(), runsSetUp: suite.SetUp != testcase.Member{}}
	for _, c := range suite.Cases {
		for _, step := range c.Test.Steps {
			if step.Kind == testcase.Mock && classfile.IsIdentifier(step.Role) && w.fieldOf(step) < 0 && f.scope.CanName(step.Member.Class) {
				w.mocks, w.fields = append(w.mocks, step), append(w.fields, w.names.Claim(step.Role))
			}
		}
	}
	if len(w.mocks) == 0 {
		return w
	}
	w.runner = f.dialect.Framework.MockRunner(len(suite.Cases) >= fewCases)
	name := syntax.LowerCamel(f.scope.SimpleName(f.subject.Name))
	isMadeInSetUp := suite.Earlier != nil && suite.Earlier.SetsUp(name+" =")
	if classfile.IsIdentifier(name) && !isMadeInSetUp && f.canInject(&w, suite.Cases) {
		w.instance = w.names.Claim(name)
	}
	return w
}

// canInject reports whether some of the tests build the subject, and all of those just as the mocking library would.
func (f *file) canInject(w *wiring, cases []testcase.Case) bool {
	if w.runsSetUp || len(f.scope.TypeParams(f.subject.Name)) > 0 || javatype.EnclosingInstance(f.subject) != "" {
		return false
	}
	constructor := ""
	for _, c := range cases {
		steps := c.Test.Steps
		made, mocks, assignments := construction(steps, f.subject.Name)
		if made < 0 {
			continue
		}
		constructor = cmp.Or(constructor, steps[made].Member.Desc)
		usesAllFields := len(mocks) == len(w.mocks) && !slices.ContainsFunc(mocks, func(r int) bool { return w.fieldOf(steps[r]) < 0 })
		// The library calls the constructor before the test has told the mocks what to say.
		callsMock := slices.ContainsFunc(c.Outcome.Calls, func(call testcase.MockCall) bool { return call.During == made })
		if steps[made].Member.Desc != constructor || !usesAllFields || callsMock ||
			!f.dialect.Injector.Injects(f.scope, w.mocks, steps[made], len(assignments)) {
			return false
		}
	}
	return constructor != ""
}

// construction returns the first step before the last that constructs the subject, or -1; the steps of the mocks that
// this instance is given; and the steps that assign those to its fields.
func construction(steps []testcase.Step, subject string) (made int, mocks, assignments []int) {
	made = slices.IndexFunc(steps[:max(len(steps)-1, 0)], func(s testcase.Step) bool { return s.Kind == testcase.New && s.Member.Class == subject })
	if made < 0 {
		return made, nil, nil
	}
	isMock := func(v testcase.Value) bool {
		r, ok := layout.ResultOf(v)
		return ok && steps[r].Kind == testcase.Mock
	}
	for _, arg := range steps[made].Args {
		if isMock(arg) {
			mocks = append(mocks, arg.Step)
		}
	}
	injects := func(s testcase.Step) bool {
		return s.Kind == testcase.SetField && s.Receiver.Equal(testcase.ResultOf(made))
	}
	// A Let may stand where an assignment has been dropped.
	for i := made + 1; i < len(steps) && (injects(steps[i]) || steps[i].Kind == testcase.Let); i++ {
		if arg := steps[i].Args[0]; injects(steps[i]) && isMock(arg) {
			mocks, assignments = append(mocks, arg.Step), append(assignments, i)
		}
	}
	return made, mocks, assignments
}

// takenByClass returns the steps of a test that the class takes for it, each with the field that has its result, or "".
func (w *wiring) takenByClass(steps []testcase.Step, subject string) map[int]string {
	taken := map[int]string{}
	var candidates []int // The instance's mocks have the first claim to the fields.
	if made, mocks, assignments := construction(steps, subject); made >= 0 && w.instance != "" {
		taken[made], candidates = w.instance, mocks
		for _, i := range assignments {
			taken[i] = ""
		}
	}
	for i := range steps {
		candidates = append(candidates, i)
	}
	used := map[int]bool{}
	for _, i := range candidates {
		if j := w.fieldOf(steps[i]); j >= 0 && !used[j] {
			used[j], taken[i] = true, w.fields[j]
		}
	}
	if w.mockMvc != "" && w.instance == "" && steps[len(steps)-1].Kind == testcase.Request {
		taken[0] = w.mockMvc // It has the controller.
	}
	if w.runsSetUp {
		taken[0] = ""
	}
	return taken
}
