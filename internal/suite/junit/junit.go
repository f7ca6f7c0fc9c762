// Package junit prints test cases as a JUnit 4 or JUnit 5 class.
//
// The output must compile, and should read as if a person had written it. Those pull apart: a cast on every argument and
// a package on every name always compile. So the package models as much of javac as it takes to leave them out: subtypes
// and access (hierarchy.go), inherited and generic members (member.go), and the choice among overloads (argument.go).
//
// A test's inputs were chosen by erased types, so they need not fit the generic ones. A test is first printed typed: every
// expression has type arguments, from the step's hint or by inference (infer.go), and every use of one is checked
// (subtype.go). If a check fails, the test is printed with raw types, which always compile, under @SuppressWarnings.
//
// A step becomes part of a later one's expression where that keeps the order of effects (layout.go), unless printing shows
// that it needs a variable. A stub becomes a lambda or an anonymous class (stub.go, obligation.go). The source is pure
// ASCII in Java 8 syntax, and depends on nothing but the suite and the options.
//
// The class is printed twice. The first time shows which classes the file uses, so that each simple name can go to one
// of them (imports.go), and which cases Java cannot express, such as one whose argument needs a cast to a private class.
package junit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/testcase"
)

// maxConstants leaves a third of a class's constant pool for the names of classes and members.
const maxConstants = 44000

// Classes finds the classes that tests mention.
type Classes interface {
	Load(name string) (*classfile.Class, error)
	// Exported reports whether code on the classpath may refer to the class's package.
	Exported(name string) bool
	AccessFrom(class string) *classpath.Access
}

// A Suite is the content of one test class.
type Suite struct {
	// Subject is the internal name of the class under test, and ClassName the simple name of the test class.
	Subject, ClassName string
	// Cases have returned, or have thrown at their last step.
	Cases   []testcase.Case
	Fixture testcase.Fixture
	// SetUp, unless it is zero, is the first step of every case.
	SetUp   testcase.Member
	Classes Classes
}

// Options says how to print a suite.
type Options struct {
	// Package is the test's package, with dots. It is empty for the default package.
	Package string
	// Version is JUnit's: 4 or 5. NoAssertThrows is for a JUnit 4 before 4.13 that is not on the classpath.
	Version        int
	NoAssertThrows bool
	// Release, if not 0, is the newest Java whose API tests may use. It is never newer than the subject's.
	Release int
	Mockito Mockito
	// Timeout is attached to each test, unless it is 0.
	Timeout time.Duration
	// SuppressOracles comments out the assertions on values, and implies PropagateUnexpected.
	SuppressOracles bool
	// PropagateUnexpected lets an unexpected exception fail its test.
	PropagateUnexpected bool
	// MAZENames names tests testIsSorted1, testIsSorted2 and so on, instead of by method and outcome.
	MAZENames bool
}

// A Checker tells which cases [Print] can write. It is not safe for concurrent use.
type Checker struct{ file *file }

// NewChecker returns a Checker for cases that will be printed in the suite, whose Cases it ignores. Its error is the one
// that Print would return.
func NewChecker(suite Suite, opts Options) (*Checker, error) {
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	return &Checker{f}, nil
}

// Check returns the reason why Java source cannot express the case, or nil if it can.
func (c *Checker) Check(tc testcase.Case) error { return c.file.print(tc).err }

// Names returns the name that [Print] gives to the test of each case.
func (c *Checker) Names(cases []testcase.Case) []string { return c.file.testNames(cases, c.file.opts) }

// Print returns the source of a test class. It leaves out the cases that a [Checker] rejects, each with a comment.
func Print(suite Suite, opts Options) ([]byte, error) {
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	// The draft's text is thrown away, but not what it used.
	_, used := f.class(suite)
	f.imports = chooseImports(f.hierarchy, used, suite.Subject)
	class, used := f.class(suite)

	paragraphs := []string{testfile.Marker + ". Once you edit this file, Clew will not replace it.\n"}
	if opts.Package != "" {
		paragraphs[0] += "package " + opts.Package + ";\n"
	}
	var static, plain strings.Builder
	for _, name := range slices.Sorted(maps.Keys(used.assertions)) {
		static.WriteString("import static " + f.pick("org.junit.Assert.", "org.junit.jupiter.api.Assertions.") + name + ";\n")
	}
	for _, name := range slices.Sorted(maps.Keys(used.statics)) {
		static.WriteString("import static " + name + ";\n")
	}
	for _, name := range f.imports.declared {
		plain.WriteString("import " + name + ";\n")
	}
	paragraphs = append(paragraphs, static.String(), plain.String(), class)
	return ascii(strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n")), nil
}

// A file is the state that the tests of one class share.
type file struct {
	*hierarchy
	opts    Options
	imports imports
	wiring  wiring
	// hoistsSetUp says that a method of the class takes the first step of every case.
	hoistsSetUp bool
}

func newFile(suite Suite, opts Options) (*file, error) {
	pkg := strings.ReplaceAll(opts.Package, ".", "/")
	h := newHierarchy(suite.Classes, pkg, suite.ClassName)
	switch {
	case opts.Version != 4 && opts.Version != 5:
		return nil, fmt.Errorf("there is no JUnit %d; choose 4 or 5", opts.Version)
	case opts.Package != "" && !isQualifiedName(opts.Package, "."):
		return nil, fmt.Errorf("%q is not a Java package name; give one such as com.example", opts.Package)
	case !isIdentifier(suite.ClassName):
		return nil, fmt.Errorf("%q is not a name for a Java class", suite.ClassName)
	}
	subject, err := suite.Classes.Load(suite.Subject)
	if err != nil {
		return nil, err
	}
	h.release, h.subject = min(subject.Release(), cmp.Or(opts.Release, classfile.MaxRelease)), subject.Name
	h.access, h.lacks = suite.Classes.AccessFrom(subject.Name), h.lackingIn(opts.Version)
	h.lacks.assertThrows = h.lacks.assertThrows || opts.NoAssertThrows
	if !h.nameable(typeOf(suite.Subject)) {
		return nil, unnameable(*h, suite.Subject)
	}
	return &file{hierarchy: h, opts: opts}, nil
}

func unnameable(h hierarchy, subject string) error {
	name := classfile.JavaName(subject)
	switch h.pkg = packageOf(subject); {
	case !h.nameable(typeOf(subject)):
		return fmt.Errorf("no test can name %s, which is private, local or not exported; test a class that uses it", name)
	case h.pkg == "":
		return fmt.Errorf("%s is in the default package, which no other can use; leave out --package-name", name)
	}
	return fmt.Errorf("%s is not public, so its tests must be in its package; use --package-name %s", name, classfile.JavaName(h.pkg))
}

func (f *file) pick(junit4, junit5 string) string {
	if f.opts.Version == 4 {
		return junit4
	}
	return junit5
}

func (f *file) print(c testcase.Case) *method {
	if m := f.printAs(c, true); m.err == nil {
		return m
	}
	return f.printAs(c, false)
}

func (f *file) printAs(c testcase.Case, typed bool) *method {
	c = withUsedAnswers(c)
	l, fields := f.newLayout(c), f.bind(c.Test)
	if f.hoistsSetUp {
		fields[0] = "-"
	}
	for {
		l.plan(f.hierarchy)
		m := &method{hierarchy: f.hierarchy, opts: f.opts, imports: f.imports, uses: newUses(), layout: l, typed: typed, variables: namespace{}}
		for root := range f.imports.roots {
			m.variables[root] = 0
		}
		maps.Copy(m.variables, f.wiring.names)
		m.mocking = mocking{fields: fields, isStrict: f.runsStrictly(), stubbedExactly: map[string]bool{}, verified: map[string]map[int]expr{}}
		if m.body(c); !m.again {
			return m
		}
	}
}

// class prints the class declaration.
func (f *file) class(suite Suite) (string, *uses) {
	used := newUses()
	// JUnit need not be on the subject's classpath, so its classes are named without being loaded.
	name := func(class string) string {
		used.classes[class] = true
		return f.imports.name(class)
	}
	modifier := ""
	if f.opts.Version == 4 || f.opts.MAZENames {
		modifier = "public "
	}

	f.wiring, f.hoistsSetUp = f.wire(suite), suite.SetUp != testcase.Member{}
	// JUnit 4 allows one runner, which a class of several parts needs for those.
	const fewCases = 200
	fixture, runner, opening := f.wiringMembers(used, name, len(suite.Cases) < fewCases)
	fixture = append(fixture, f.fixture(suite, opening, used, name)...)
	// What the fixture or the subject itself calls for is said once, for the whole class.
	used.declaration(f.load(f.subject).Annotations)
	parts, constants, names := [][]string{slices.Clone(fixture)}, 0, f.testNames(suite.Cases, f.opts)
	for i, c := range suite.Cases {
		m := f.print(c)
		if constants += 1 + m.constants; constants > maxConstants {
			parts, constants = append(parts, slices.Clone(fixture)), m.constants
		}
		var member string
		if m.err != nil {
			member = "// A test is left out: " + harmless(m.err.Error()) + ".\n"
		} else {
			header := modifier + "void " + names[i] + "()" + m.throwsClause()
			if !m.typed || m.unchecks {
				m.uses.warnings["rawtypes"], m.uses.warnings["unchecked"] = true, true
			}
			maps.DeleteFunc(m.uses.warnings, func(warning string, _ bool) bool { return used.warnings[warning] })
			member = f.annotations(name) + suppression(m.uses.warnings, name)
			member += block(header, f.timed(strings.Join(m.lines, "\n")+"\n", used, name))
			used.add(m.uses)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], member)
	}

	header, members := suppression(used.warnings, name)+runner+modifier+"class "+suite.ClassName, parts[0]
	if len(parts) > 1 {
		// One class file cannot hold them all.
		members = nil
		nested := "public static "
		if f.opts.Version == 4 {
			header = "@" + name("org/junit/runner/RunWith") + "(" + name("org/junit/experimental/runners/Enclosed") + ".class)\n" + header
		} else {
			nested = "@" + name("org/junit/jupiter/api/Nested") + "\n"
		}
		for i, part := range parts {
			members = append(members, block(fmt.Sprintf("%sclass %sPart%d", nested, suite.ClassName, i+1), strings.Join(part, "\n")))
		}
	}
	if used.reflection {
		members = append(members, fieldSetter(name))
	}
	return block(header, strings.Join(members, "\n")), used
}

func (f *file) annotations(name func(class string) string) string {
	test := "@" + name(f.pick("org/junit/Test", "org/junit/jupiter/api/Test"))
	timeout := f.opts.Timeout
	millis := fmt.Sprint(max(1, timeout.Milliseconds()))
	if timeout.Milliseconds() >= 1<<31 {
		millis += "L"
	}
	switch {
	case timeout <= 0 || f.lacks.timeout:
		return test + "\n"
	case f.opts.Version == 4:
		return test + "(timeout = " + millis + ")\n"
	}
	test += "\n@" + name("org/junit/jupiter/api/Timeout")
	if timeout%time.Second == 0 && timeout < time.Hour {
		return fmt.Sprintf("%s(%d)\n", test, timeout/time.Second)
	}
	return test + "(value = " + millis + ", unit = " + name("java/util/concurrent/TimeUnit") + ".MILLISECONDS)\n"
}

// timed puts a test's body under its time limit, if JUnit has no annotation for that.
func (f *file) timed(body string, used *uses, name func(class string) string) string {
	if f.opts.Timeout <= 0 || !f.lacks.timeout {
		return body
	}
	used.assertions["assertTimeoutPreemptively"] = true
	header := fmt.Sprintf("assertTimeoutPreemptively(%s.ofMillis(%dL), () ->", name("java/time/Duration"), max(1, f.opts.Timeout.Milliseconds()))
	return strings.TrimSuffix(block(header, body), "\n") + ");\n"
}

func block(header, body string) string {
	var out strings.Builder
	out.WriteString(header + " {\n")
	for line := range strings.Lines(body) {
		if line != "\n" {
			out.WriteString(indent)
		}
		out.WriteString(line)
	}
	return out.String() + "}\n"
}

// harmless keeps text inside its comment, which a line break would end, even one written as a Unicode escape.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r == '\\' {
			return '?'
		}
		return r
	}, text)
}
