package learn

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Bounds on the instructions to read: for one method with its set-up and helpers, and for the tests or the main code of a module.
const (
	fuelPerMethod = 5000
	fuelPerRole   = 1_000_000
	maxClasses    = 4000
)

// A role says what a class is to the project.
type role uint8

const (
	foreign role = iota
	mainCode
	testCode
)

// A reader is the state of [Read].
type reader struct {
	*Project
	code  Code
	roles map[string]role
	// names holds a copy of each name. A class file's own string would keep its whole constant pool in memory.
	names map[string]string
	// funcs and texts are caches, for the class in hand.
	funcs map[*classfile.Method]*ir.Func
	texts map[string]*Value
	// secrets holds the constants that are named as such.
	secrets map[string]bool

	initialized map[string]bool
	statics     map[testcase.Member]*Value
	// stack holds the methods that are being read. fuel is what the first of them has left, and spent counts all instructions.
	stack       []*classfile.Method
	fuel, spent int
	// inTest says that the code is a test or builds sample data. isSuspect says that its literals may be wrong
	// on purpose, as those of a lambda that is expected to throw are.
	inTest, isSuspect bool
}

// Read learns from a project's code. It stops early if ctx ends.
func Read(ctx context.Context, code Code) *Project {
	r := &reader{
		Project: newProject(code.Resources), code: code, roles: map[string]role{}, names: map[string]string{}, funcs: map[*classfile.Method]*ir.Func{},
		texts: map[string]*Value{}, secrets: map[string]bool{}, initialized: map[string]bool{}, statics: map[testcase.Member]*Value{},
	}
	tests, main := code.Tests[:min(len(code.Tests), maxClasses)], code.Main[:min(len(code.Main), maxClasses)]
	for _, name := range code.Main {
		r.roles[name] = mainCode
	}
	for _, name := range code.Tests {
		r.roles[name] = testCode
	}
	each := func(names []string, do func(*classfile.Class)) {
		r.spent = 0
		for _, name := range names {
			if r.spent > fuelPerRole || ctx.Err() != nil {
				return
			}
			if class, err := code.Classes.Load(name); err == nil {
				do(class)
			}
			if code.Classes.Trim() {
				clear(r.funcs)
			}
		}
	}
	each(slices.Concat(tests, main), r.noteSecrets)
	each(tests, r.readClass)
	each(main, r.readClass)
	return r.Project
}

func (r *reader) readClass(class *classfile.Class) {
	defer clear(r.funcs)
	defer clear(r.texts)
	isSample := r.isFixture(class)
	r.inTest, r.isSuspect = isSample || r.roles[class.Name] == testCode, false
	r.initialize(class.Name)
	for _, f := range class.Fields {
		if f.Flags.Has(classfile.Static) {
			r.addObject(r.getStatic(r.member(ir.Ref{Class: class.Name, Name: f.Name, Desc: f.Desc}, true)).get())
		}
	}
	for _, m := range class.Methods {
		r.fuel, r.isSuspect = fuelPerMethod, false
		switch {
		case m.Name == "<clinit>":
			continue
		case isTest(m):
			r.readTest(class, m)
			continue
		}
		r.isSuspect = m.Flags.Has(classfile.Synthetic)
		result := r.evaluate(method{class, m}, nil).get()
		r.addObject(result)
		if member := r.member(ir.Ref{Class: class.Name, Name: m.Name, Desc: m.Desc}, true); result != nil && m.Flags.Has(classfile.Static) && (isSample || result.hasSecret) {
			r.addMaker(sealed(Value{Kind: Made, Class: javatype.ClassOf(javatype.ResultOf(member.Desc)), Member: member, Body: result}))
		}
	}
}

// readTest reads a test after its set-up. If it is parameterized by strings, it does so for each of the first few rows.
func (r *reader) readTest(class *classfile.Class, m *classfile.Method) {
	const mostRows = 8
	var rows [][]string
	for _, text := range m.Instances().Find("ValueSource").Texts("strings") {
		rows = append(rows, []string{text})
	}
	for _, line := range m.Instances().Find("CsvSource").Texts("value") {
		if !strings.ContainsAny(line, `'|;`) { // Quotes and other delimiters are not worth a parser.
			rows = append(rows, strings.Split(strings.ReplaceAll(line, ", ", ","), ","))
		}
	}
	params, _, _ := classfile.ParseDescriptor(m.Desc) // Parse has checked it.
	names := m.ParamNames()
	this := r.instance(class, 0)
	r.isSuspect = expectsFailure.MatchString(m.Name)
	r.evaluate(method{class, m}, []*variable{this})
	for _, row := range rows[:min(len(rows), mostRows)] {
		args := []*variable{this}
		for i, text := range row[:min(len(row), len(params))] {
			x := &variable{value: r.text(testcase.Text(text).Text)}
			if params[i] != testcase.StringType || names != nil && isSecretName(names[i]) {
				x = nil
			}
			args = append(args, x)
			if params[i] == "J" || params[i] == "D" {
				args = append(args, nil)
			}
		}
		r.evaluate(method{class, m}, args)
	}
}

// instance returns an instance of a test class as its framework would set it up. depth counts the classes nested in it.
func (r *reader) instance(class *classfile.Class, depth int) *variable {
	const maxDepth = 4
	this := &variable{fields: map[string]*variable{}}
	args := []*variable{this}
	if nesting, ok := class.Nesting(); ok && !nesting.Flags.Has(classfile.Static) && depth < maxDepth {
		if outer := r.load(nesting.Outer); outer != nil {
			args = append(args, r.instance(outer, depth+1))
		}
	}
	if i := slices.IndexFunc(class.Methods, func(m *classfile.Method) bool { return m.Name == "<init>" }); i >= 0 {
		r.evaluate(method{class, class.Methods[i]}, args)
	}
	for _, owner := range slices.Backward(r.ancestry(class.Name)) {
		for _, m := range owner.Methods {
			if m.Name == "setUp" || classfile.Annotated(m.Annotations, "BeforeEach", "BeforeAll", "Before", "BeforeClass", "BeforeMethod") {
				r.evaluate(method{owner, m}, args[:1])
			}
		}
	}
	return this
}

func isTest(m *classfile.Method) bool {
	return classfile.Annotated(m.Annotations, "Test", "ParameterizedTest", "RepeatedTest", "TestFactory") ||
		strings.HasPrefix(m.Name, "test") && m.Desc == "()V"
}

var (
	// expectsFailure matches the names of tests whose values are likely to be wrong on purpose.
	expectsFailure = regexp.MustCompile(`(?i)invalid|illegal|malformed|reject|throw|not_?allow`)
	fixtureName    = regexp.MustCompile(`^(Sample|Example|Demo)[A-Z]|(Fixtures?|Mother|TestData|Samples|Examples)$`)
)

// IsTestName reports whether a class, or the one that it is nested in, is named as tests are.
func IsTestName(class string) bool {
	outer, _, _ := strings.Cut(class, "$") // A regular expression takes a fifth of a second for an application's libraries.
	return slices.ContainsFunc([]string{"Test", "Tests", "TestCase", "IT"}, func(suffix string) bool { return strings.HasSuffix(outer, suffix) })
}

// isFixture reports whether a class is there to supply tests with objects.
func (r *reader) isFixture(class *classfile.Class) bool {
	return r.roles[class.Name] == testCode && r.mayName(class, 0) || fixtureName.MatchString(javatype.WithoutPackage(class.Name))
}

// mayName reports whether one test could use a member of a class. Those of another test are that test's own business.
func (r *reader) mayName(class *classfile.Class, flags classfile.Flags) bool {
	return !flags.Has(classfile.Private) && !flags.Has(classfile.Synthetic) &&
		(r.roles[class.Name] != testCode || !IsTestName(class.Name) && !slices.ContainsFunc(class.Methods, isTest))
}

// load returns one of the project's classes, or nil.
func (r *reader) load(name string) *classfile.Class {
	if r.roles[name] == foreign {
		return nil
	}
	class, _ := r.code.Classes.Load(name) // One that does not load teaches nothing.
	return class
}

// ancestry lists a class and its superclasses, as far as they are the project's.
func (r *reader) ancestry(name string) (classes []*classfile.Class) {
	const longest = 12
	for class := r.load(name); class != nil && len(classes) < longest; class = r.load(class.Super) {
		classes = append(classes, class)
	}
	return classes
}

// A method is one of the project's, with its class. It is zero for any other.
type method struct {
	owner *classfile.Class
	*classfile.Method
}

func (r *reader) resolve(class, name, desc string) method {
	for _, owner := range r.ancestry(class) {
		if m := owner.Method(name, desc); m != nil {
			return method{owner, m}
		}
	}
	return method{}
}

func (m method) names() []string {
	if m.Method == nil {
		return nil
	}
	return m.ParamNames()
}

// returnsThis reports whether a method ends by returning its receiver, as a builder's do.
func (m method) returnsThis() bool {
	const aload0, areturn = "\x2a", "\xb0"
	return m.Method != nil && m.Code != nil && strings.HasSuffix(string(m.Code.Bytes), aload0+areturn)
}

// lowered returns nil for a method with no code, or with code that is malformed.
func (r *reader) lowered(m method) *ir.Func {
	fn, ok := r.funcs[m.Method]
	if !ok && m.Method != nil && m.Code != nil {
		fn, _ = ir.Lower(m.owner, m.Method, ir.Hooks{})
		r.funcs[m.Method] = fn
	}
	return fn
}

func (r *reader) member(ref ir.Ref, static bool) testcase.Member {
	return testcase.Member{Class: r.intern(ref.Class), Name: r.intern(ref.Name), Desc: r.intern(ref.Desc), Static: static}
}

func (r *reader) intern(name string) string {
	kept, ok := r.names[name]
	if !ok {
		kept = strings.Clone(name)
		r.names[kept] = kept
	}
	return kept
}
