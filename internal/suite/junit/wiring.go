package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// Mockito says what the tests' Mockito has.
type Mockito struct {
	// Extension is JUnit 5's, and OpenMocks came with version 3.4.
	Extension, OpenMocks bool
	// MatchesVarargsByType holds from version 5 on.
	MatchesVarargsByType bool
}

// A wiring is the fields of a test class: a @Mock for each collaborator of the subject, and if Mockito
// would wire the subject just as the tests do, its @InjectMocks instance.
type wiring struct {
	mocks []sharedMock
	// instance is the name of that field, or "", and constructor the descriptor of the one that Mockito calls.
	instance, constructor string
	names                 namespace
}

type sharedMock struct {
	testcase.Step
	name string
}

func (w *wiring) find(step testcase.Step) int {
	return slices.IndexFunc(w.mocks, func(m sharedMock) bool {
		return step.Kind == testcase.Mock && m.Role == step.Role && m.Member == step.Member && m.Signature == step.Signature
	})
}

func (f *file) wire(suite Suite) (w wiring) {
	w.names = namespace{}
	for root := range f.imports.roots {
		w.names[root] = 0
	}
	for _, c := range suite.Cases {
		for _, step := range c.Test.Steps {
			if step.Kind == testcase.Mock && isIdentifier(step.Role) && w.find(step) < 0 && f.nameable(typeOf(step.Member.Class)) {
				w.mocks = append(w.mocks, sharedMock{step, w.names.claim(step.Role)})
			}
		}
	}
	subject := f.load(f.subject)
	if len(w.mocks) == 0 || suite.SetUp != (testcase.Member{}) || len(f.typeParams(f.subject)) > 0 || outerOf(subject) != "" {
		return w
	}
	for _, c := range suite.Cases {
		i := f.instanceIn(c.Test)
		if i < 0 {
			continue
		}
		// Mockito calls the constructor before the test has told the mocks what to say.
		desc := c.Test.Steps[i].Member.Desc
		if w.constructor != "" && desc != w.constructor || !f.injects(subject, &w, c.Test.Steps, i) ||
			slices.ContainsFunc(c.Outcome.Calls, func(call testcase.MockCall) bool { return call.During == i }) {
			return w
		}
		w.constructor = desc
	}
	if name := lowerCamel(f.simpleName(f.subject)); w.constructor != "" && isIdentifier(name) {
		w.instance = w.names.claim(name)
	}
	return w
}

// instanceIn returns the first step of a test's set-up that constructs the subject, or -1.
func (h *hierarchy) instanceIn(t testcase.Test) int {
	return slices.IndexFunc(t.Steps[:max(len(t.Steps)-1, 0)], func(s testcase.Step) bool { return s.Kind == testcase.New && s.Member.Class == h.subject })
}

// injected lists the steps of the mocks that an instance gets, and those that set its fields to them.
func injected(steps []testcase.Step, instance int) (mocks, setters []int) {
	add := func(v testcase.Value) bool {
		r, ok := resultOf(v)
		if ok = ok && steps[r].Kind == testcase.Mock; ok {
			mocks = append(mocks, r)
		}
		return ok
	}
	for _, arg := range steps[instance].Args {
		add(arg)
	}
	for i := instance + 1; i < len(steps) && steps[i].Kind == testcase.SetField && steps[i].Receiver.Equal(testcase.ResultOf(instance)); i++ {
		if add(steps[i].Args[0]) {
			setters = append(setters, i)
		}
	}
	return mocks, setters
}

// injects reports whether @InjectMocks would give the instance that a step makes. Mockito calls the longest constructor
// with whichever mocks suit its parameters. Only if that has none does it go on to fill every field that a mock suits.
func (f *file) injects(subject *classfile.Class, w *wiring, steps []testcase.Step, instance int) bool {
	mocks, setters := injected(steps, instance)
	made := steps[instance]
	suiting := func(typ string) []sharedMock {
		return slices.DeleteFunc(slices.Clone(w.mocks), func(m sharedMock) bool { return !f.subtype(typeOf(m.Member.Class), typ) })
	}
	if len(mocks) != len(w.mocks) || slices.ContainsFunc(mocks, func(r int) bool { return w.find(steps[r]) < 0 }) ||
		slices.ContainsFunc(subject.Methods, func(m *classfile.Method) bool {
			params, _, _ := classfile.ParseDescriptor(m.Desc)
			return m.Name == "<init>" && m.Desc != made.Member.Desc && len(params) >= len(made.Args)
		}) {
		return false
	}
	if params, _, _ := classfile.ParseDescriptor(made.Member.Desc); len(params) > 0 {
		return len(setters) == 0 && len(mocks) == len(params) && !slices.ContainsFunc(params, func(p string) bool { return len(suiting(p)) != 1 })
	}
	filled := 0
	for _, a := range f.ancestors(subject.Name) {
		for _, field := range a.Fields {
			candidates := suiting(field.Desc)
			if field.Flags&(classfile.Static|classfile.Final) != 0 || len(candidates) == 0 {
				continue
			}
			hasSetter := len(f.overloads(classType(subject.Name), "set"+capitalize(field.Name), true)) > 0
			if filled++; len(candidates) > 1 || candidates[0].Role != field.Name || candidates[0].Signature != field.Signature || hasSetter {
				return false
			}
		}
	}
	return filled == len(setters)
}

// bind returns the names of the fields that stand for a test's steps. A step that the wiring makes needless has "-".
func (f *file) bind(t testcase.Test) map[int]string {
	fields, w := map[int]string{}, &f.wiring
	var mocks []int
	if i := f.instanceIn(t); i >= 0 && w.instance != "" {
		var setters []int
		fields[i] = w.instance
		mocks, setters = injected(t.Steps, i)
		for _, step := range setters {
			fields[step] = "-"
		}
	}
	for i := range t.Steps {
		mocks = append(mocks, i)
	}
	used := map[int]bool{}
	for _, i := range mocks {
		if j := w.find(t.Steps[i]); j >= 0 && !used[j] {
			used[j], fields[i] = true, w.mocks[j].name
		}
	}
	return fields
}

// runsStrictly reports whether JUnit 5's extension sets the mocks up. It also fails a test whose stubbing goes unused.
func (f *file) runsStrictly() bool {
	return len(f.wiring.mocks) > 0 && f.opts.Version == 5 && f.opts.Mockito.Extension
}

// wiringMembers prints the fields, and returns the annotation of the class that fills them, or else the statement.
func (f *file) wiringMembers(used *uses, name func(class string) string, mayAnnotate bool) (members []string, annotation, statement string) {
	if len(f.wiring.mocks) == 0 {
		return nil, "", ""
	}
	m := &method{hierarchy: f.hierarchy, opts: f.opts, imports: f.imports, uses: used, typed: true}
	for _, mock := range f.wiring.mocks {
		members = append(members, "@"+name("org/mockito/Mock")+"\nprivate "+m.genericName(f.mockType(mock.Step))+" "+mock.name+";\n")
	}
	if f.wiring.instance != "" {
		members = append(members, "@"+name("org/mockito/InjectMocks")+"\nprivate "+m.className(f.subject)+" "+f.wiring.instance+";\n")
	}
	switch {
	case f.runsStrictly():
		annotation = "@" + name("org/junit/jupiter/api/extension/ExtendWith") + "(" + name("org/mockito/junit/jupiter/MockitoExtension") + ".class)\n"
	case f.opts.Version == 4 && mayAnnotate:
		annotation = "@" + name("org/junit/runner/RunWith") + "(" + name("org/mockito/junit/MockitoJUnitRunner") + ".class)\n"
	case f.opts.Mockito.OpenMocks:
		statement = name("org/mockito/MockitoAnnotations") + ".openMocks(this);\n"
	default:
		statement = name("org/mockito/MockitoAnnotations") + ".initMocks(this);\n"
	}
	return members, annotation, statement
}

// mockConditions lists phrases for what a test's mocks do, those of exceptions first.
func (h *hierarchy) mockConditions(c testcase.Case) (phrases []string) {
	for _, step := range withUsedAnswers(c).Test.Steps {
		for _, a := range step.Answers {
			if step.Kind != testcase.Mock || !isIdentifier(a.Name) {
				continue
			}
			when, result := "When"+capitalize(a.Name), a.Desc[strings.IndexByte(a.Desc, ')')+1:]
			switch {
			case slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }):
				phrases = slices.Insert(phrases, 0, when+"Throws")
			case len(a.Replies) == 0 && a.Heeded && isPrimitive(result):
				phrases = append(phrases, when+"Returns"+describePrimitive(testcase.Value{Kind: testcase.Primitive, Type: result}))
			case len(a.Replies) == 0 && a.Heeded && result == "Ljava/util/Optional;":
				phrases = append(phrases, when+"IsEmpty")
			case len(a.Replies) == 1 && !a.Replies[0].Value.IsZero() && a.Replies[0].Value.Kind != testcase.Result:
				phrases = append(phrases, when+"Returns"+h.describeValue(a.Replies[0].Value))
			}
		}
	}
	return phrases
}

// describeCalls words a check of a mock for a test's name.
func describeCalls(check testcase.Check, value testcase.Value) string {
	name := capitalize(strings.Trim(check.Path[0].Member.Name, "<>"))
	if check.Kind == testcase.OfCalls && len(value.Elems) == 0 {
		return "DoesNotCall" + name
	}
	return "Calls" + name
}
