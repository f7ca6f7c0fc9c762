// Package junit prints test cases as the source of a test class.
//
// This package decides what the class says: its fields and methods (class.go, wiring.go), and for each test the steps
// that set it up (arrange.go), its stubbings and verifications (mocks.go) and its assertions (oracle.go). Its subpackages
// each have one other job:
//
//	layout    which steps get variables, and which are inlined
//	code      Java's statements, expressions, casts and imports
//	factor    the set-up, the helpers and the tables that tests share
//	stub      lambdas and anonymous classes
//	fixture   saving and restoring global state
//	testname  the names of tests
//	dialect   how a test framework, an assertion library and a mocking library spell things
//
// A test is first written with type arguments. If they do not fit, it is written with raw types, which always compile,
// under @SuppressWarnings. The class is written twice: the first time shows which classes the file uses, so that each
// simple name can go to one of them. A case that Java cannot express, such as one whose argument needs a cast to a
// private class, is left out. The source is pure ASCII in Java 8 syntax, and depends only on the suite and the options.
package junit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/java/testfile"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/dialect"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// Classes finds the classes that tests mention.
type Classes interface {
	javatype.Loader
	javatype.Modules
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
	// Earlier, if not nil, is the file that the tests will join. They avoid its names, and use its set-up and its helpers.
	Earlier *testfile.File
	// Apart marks the cases that join no table, and share no set-up or helper. Their stubs are not written as mocks.
	Apart map[int]bool
}

// Options says how to print a suite.
type Options struct {
	// Package is the test's package, with dots. It is empty for the default package.
	Package string
	// Version is JUnit's: 4 or 5. NoAssertThrows is for a JUnit 4 before 4.13 that is not on the classpath.
	Version        int
	NoAssertThrows bool
	// TestNG replaces JUnit, and AssertJ the framework's assertions.
	TestNG, AssertJ bool
	// Release, if not 0, is the newest Java whose API tests may use. It is never newer than the subject's.
	Release int
	Mockito dialect.Mockito
	// Timeout is attached to each test, unless it is 0.
	Timeout time.Duration
	// SuppressOracles comments out the assertions on values, and implies PropagateUnexpected.
	SuppressOracles bool
	// PropagateUnexpected lets an unexpected exception fail its test.
	PropagateUnexpected bool
	// Idiomatic writes the class as a person would, and not each test so that it stands alone.
	Idiomatic bool
	// NumberedTests names tests testIsSorted1, testIsSorted2 and so on, instead of by method and outcome.
	NumberedTests bool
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
func (c *Checker) Check(tc testcase.Case) error { return c.file.testBody(tc).Err }

// Restate returns the cases that would read better than one and may well do the same, the best first.
func (c *Checker) Restate(tc testcase.Case) (better []testcase.Case) {
	const listOf = 9
	offer := func(rewrite func(testcase.Case) (testcase.Case, bool)) {
		var more []testcase.Case
		for _, base := range append(slices.Clip(better), tc) {
			if other, changed := rewrite(base); changed && c.file.settle(withUsedAnswers(other), true).Err == nil {
				more = append(more, other)
			}
		}
		better = append(more, better...)
	}
	if c.file.opts.Idiomatic {
		offer(layout.WithoutClock)
	}
	if c.file.opts.Idiomatic && c.file.opts.Release >= listOf {
		offer(layout.WithUnmodifiable)
	}
	return better
}

// Names returns the name that [Print] gives to the test of each case. The rows of a parameterized test share one.
func Names(suite Suite, opts Options) ([]string, error) {
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	if !opts.Idiomatic {
		return f.testNames(suite), nil
	}
	_, _, names := f.importedClass(suite)
	return names, nil
}

// Print returns the source of a test class. It leaves out the cases that a [Checker] rejects, each with a comment.
func Print(suite Suite, opts Options) ([]byte, error) {
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	class, used, _ := f.importedClass(suite)

	header := testfile.Marker + ". Once you edit this file, Clew will not replace it.\n"
	if opts.Package != "" {
		header += "package " + opts.Package + ";\n"
	}
	static, plain := f.imports.Declarations(used)
	if opts.Idiomatic {
		static, plain = code.OnlyFor(class, static), code.OnlyFor(class, plain)
	}
	return []byte(syntax.ASCII(paragraphs(header, static, plain, class))), nil
}

// Statements returns the lines of Java that run a case whose exception is let through, with no comment and no blank.
func Statements(suite Suite, opts Options, c testcase.Case) ([]string, error) {
	opts.PropagateUnexpected = true
	f, err := newFile(suite, opts)
	if err != nil {
		return nil, err
	}
	f.imports = code.ChooseImports(f.scope, f.testBody(c).Types.Uses, suite.Subject)
	b := f.testBody(c)
	return slices.DeleteFunc(b.Lines, func(line string) bool { return line == "" || strings.HasPrefix(line, "//") }), b.Err
}

// A file is what the tests of one class share.
type file struct {
	opts    Options
	dialect dialect.Dialect
	scope   *javatype.Scope
	subject *classfile.Class
	// imports and wiring are empty until the whole suite is known.
	imports code.Imports
	wiring  wiring
	// isApart says that the test being written is one of [Suite.Apart].
	isApart bool
}

func newFile(suite Suite, opts Options) (*file, error) {
	classes := javatype.NewHierarchy(suite.Classes)
	choice := dialect.Choice{Framework: fmt.Sprint("JUnit ", opts.Version), NoAssertThrows: opts.NoAssertThrows, Mockito: opts.Mockito}
	if opts.TestNG {
		choice.Framework = "TestNG"
	}
	if opts.AssertJ {
		choice.Assertions = "AssertJ"
	}
	chosen, err := dialect.Choose(choice, classes)
	switch {
	case err != nil:
		return nil, err
	case opts.Package != "" && !javatype.IsQualifiedName(opts.Package, "."):
		return nil, fmt.Errorf("%q is not a Java package name; give one such as com.example", opts.Package)
	case !classfile.IsIdentifier(suite.ClassName):
		return nil, fmt.Errorf("%q is not a name for a Java class", suite.ClassName)
	}
	subject, err := suite.Classes.Load(suite.Subject)
	if err != nil {
		return nil, err
	}
	scope := classes.Scope(suite.Classes, subject.Name, opts.Package)
	scope.TestClass = path.Join(scope.Package, suite.ClassName)
	if obstacle := scope.SourceName(subject.Name).Obstacle; obstacle != javatype.NoObstacle {
		return nil, explain(obstacle, subject.Name)
	}
	opts.Release = min(subject.Release(), cmp.Or(opts.Release, classfile.MaxRelease))
	return &file{opts: opts, dialect: chosen, scope: scope, subject: subject}, nil
}

// explain says why the tests cannot name their subject, and what to do.
func explain(obstacle javatype.Obstacle, subject string) error {
	name := classfile.JavaName(subject)
	switch obstacle {
	case javatype.DefaultPackage:
		return fmt.Errorf("%s is in the default package, which no other can use; leave out --package-name", name)
	case javatype.NotPublic:
		return fmt.Errorf("%s is not public, so its tests must be in its package; use --package-name %s", name, classfile.JavaName(javatype.PackageOf(subject)))
	case javatype.NoObstacle, javatype.Missing, javatype.Unspellable, javatype.Local, javatype.Private, javatype.NotExported:
	}
	return fmt.Errorf("no test can name %s, which is private, local or not exported; test a class that uses it", name)
}

// paragraphs joins texts of whole lines with a blank line between them, and leaves out empty ones.
func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), "\n")
}
