// Package dialect spells what a test says in the API of one test framework, assertion library and mocking library.
//
// The printer decides what to assert, stub and verify, and says so through the interfaces in this file. Each other file
// implements one of them for one library, and holds all that is known of that library and its versions. To add a test
// framework or an assertion library, write such a file, and add a row to its table in [Choose].
package dialect

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// A Choice names the libraries that tests use.
type Choice struct {
	// Framework and Assertions are keys of the tables in [Choose].
	Framework, Assertions string
	// NoAssertThrows is for a JUnit 4 before 4.13 that is not on the classpath.
	NoAssertThrows bool
	Mockito        Mockito
}

// A Dialect is the libraries of one test class.
type Dialect struct {
	Framework  Framework
	Assertions Assertions
	Mocks      Mocks
	Injector   Injector
}

// Choose returns the dialect for the versions of the libraries that the classpath has. A library that is not on it is
// taken to be recent.
func Choose(choice Choice, classes *javatype.Hierarchy) (Dialect, error) {
	frameworks := map[string]func(Choice, *javatype.Hierarchy) Framework{
		"JUnit 4": newJUnit4,
		"JUnit 5": newJUnit5,
		"TestNG":  newTestNG,
	}
	assertions := map[string]func(Framework, *javatype.Hierarchy) Assertions{
		"":        func(f Framework, _ *javatype.Hierarchy) Assertions { return f.Assertions() },
		"AssertJ": newAssertJ,
	}
	newFramework, newAssertions := frameworks[choice.Framework], assertions[choice.Assertions]
	if newFramework == nil {
		return Dialect{}, fmt.Errorf("there is no %s; choose %s", choice.Framework, strings.Join(slices.Sorted(maps.Keys(frameworks)), " or "))
	}
	if newAssertions == nil {
		return Dialect{}, fmt.Errorf("there is no assertion library %s; leave it out for that of %s", choice.Assertions, choice.Framework)
	}
	framework := newFramework(choice, classes)
	return Dialect{framework, newAssertions(framework, classes), choice.Mockito, choice.Mockito}, nil
}

// lacks reports whether a library's class is there, and has no method whose name and descriptor start so.
func lacks(class *classfile.Class, start string) bool {
	return class != nil && !slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return strings.HasPrefix(m.Name+m.Desc, start) })
}

// A Framework marks the parts of a test class for its runner. The annotations that it returns are whole lines.
type Framework interface {
	// Conventions returns what does not depend on the class.
	Conventions() Conventions
	// Test returns the annotations of a test method, and its body under the time limit.
	Test(t *code.Types, body string, m Marking) (annotations, limited string)
	// Nest returns the annotations of a class whose tests are in nested classes, and what precedes "class" in each of those.
	Nest(t *code.Types) (outer, inner string)
	// MockRunner returns the zero value if no annotation can make the mocks of a class, which may have to be nested.
	MockRunner(mayNest bool) MockRunner
	// TempDir returns the declaration of [TempDirField], and an expression for the Path of the new directory that each test
	// gets there. Both are "" if the framework has no such thing.
	TempDir(t *code.Types) (field, path string)
	// Assertions returns those that come with the framework.
	Assertions() Assertions
}

// A Marking says how a test is to be run.
type Marking struct {
	// Limit is 0 if the test may take any time. Preempts says that it holds even for code that ignores an interrupt.
	Limit    time.Duration
	Preempts bool
	// Disabled, unless it is "", is the reason why the test is skipped.
	Disabled string
}

// reason returns the expression for why a test is disabled, broken into lines if it is long.
func (m Marking) reason() string {
	lines := syntax.WrapEscaped(m.Disabled, code.WrapWidth-12)
	return `"` + strings.Join(lines, ` "`+code.Continuation+`+ "`) + `"`
}

// disabledBy returns an annotation that takes the reason, or "" if the test is to run.
func (m Marking) disabledBy(t *code.Types, annotation string) string {
	if m.Disabled == "" {
		return ""
	}
	return "@" + t.Library(annotation) + "(" + m.reason() + ")\n"
}

// TempDirField is the name of the field that has a test's temporary directory.
const TempDirField = "tempDir"

// Conventions are the fixed rules of a [Framework].
type Conventions struct {
	// Public says that test classes and their methods must be public.
	Public bool
	// OneInstance says that all the tests of a class share an instance, so that the method before each must renew its fields.
	OneInstance bool
	// Before and After are the annotations of the methods that run around each test, as internal names.
	Before, After string
}

// A MockRunner is the annotation @Annotation(Class.class), by which a framework has a mocking library fill a test class's fields.
type MockRunner struct {
	Annotation, Class string
	// Strict says that a test fails unless each of its stubbings is called with just the arguments that it names.
	Strict bool
}

// Assertions adds statements that fail a test. Each evaluates the actual value once.
type Assertions interface {
	// Null asserts that a reference is null, or that it is not.
	Null(b *code.Body, actual code.Expr, isNull bool)
	// Boolean asserts the value of a boolean or a Boolean.
	Boolean(b *code.Body, actual code.Expr, want bool)
	// Same asserts that two references are to one object, or that they are not.
	Same(b *code.Body, expected string, actual code.Expr, same bool)
	// InstanceOf asserts that a reference is to an instance of a class.
	InstanceOf(b *code.Body, class string, actual code.Expr)
	// Equal asserts that two objects are equal, or two ints.
	Equal(b *code.Body, expected string, actual code.Expr)
	// Primitive asserts a primitive, which either side may have in a box. Without a tolerance, -0.0 differs from 0.0.
	Primitive(b *code.Body, expected testcase.Value, actual code.Expr, tolerance string)
	// Array asserts the elements of an array, in the same way. The text is an expression for the expected value.
	Array(b *code.Body, expected testcase.Value, text string, actual code.Expr, tolerance string)
	// Contents asserts the elements of a list, a set or a map, by the API of a Java release.
	Contents(b *code.Body, expected testcase.Value, actual code.Expr, release int)
	// Throws asserts that a call throws an instance of a class. If the declaration is not "", it is of a variable for
	// the exception, up to its initializer. Throws adds nothing, and reports false, if the library has no such assertion.
	Throws(b *code.Body, class, call, declaration string) bool
	// Completes asserts that a call throws nothing, or reports false likewise.
	Completes(b *code.Body, call string) bool
}

// MessageAssertions are [Assertions] that need no variable to assert the message of an exception.
type MessageAssertions interface {
	// ThrowsWithMessage is like Throws.
	ThrowsWithMessage(b *code.Body, class, call string, message testcase.Value) bool
}

// An Invocation stands for the calls of a mock's method that have certain arguments.
type Invocation struct {
	Mock code.Expr
	// Class is the one that is mocked.
	Class  string
	Target javatype.Target
	// Args has [testcase.Anything] where any argument will do.
	Args []testcase.Value
	// ByIdentity has the positions where an object matches only itself.
	ByIdentity []int
	// Idiomatic says that matchers should name no raw type.
	Idiomatic bool
}

// IsAnything reports whether an argument of an [Invocation] stands for any value.
func IsAnything(v testcase.Value) bool { return v.Kind == testcase.Object }

// A Stubbing says how a mock answers.
type Stubbing struct {
	Invocation
	// Returns is the descriptor of the result. If there are no Replies, the mock returns that type's default.
	Returns string
	Replies []testcase.Reply
	// Lenient says that the test also calls an overload of the method, which a strict mock would not allow.
	Lenient bool
}

// Mocks makes, stubs and verifies mocks within a test.
type Mocks interface {
	// New returns the initializer of a variable for a mock.
	New(b *code.Body, t javatype.Type) string
	// NewPartial is like New, for a mock of which only the abstract methods are not real.
	NewPartial(b *code.Body, class string) string
	// OpenStatic begins a block in which the static methods of a class are mocked, and returns that mock.
	OpenStatic(b *code.Body, class string) code.Expr
	// HasDefault reports whether a method with this result returns what [testcase.Mock] says even if it is not stubbed.
	HasDefault(result string) bool
	Stub(b *code.Body, s Stubbing)
	// CanMatch reports whether a value can be written for one of a method's parameters.
	CanMatch(b *code.Body, target javatype.Target, v testcase.Value, position int) bool
	// Captor declares a variable that captures an argument of a type, which may be raw.
	Captor(b *code.Body, t javatype.Type) Captor
	// VerifyNothing asserts that a mock had no calls, or no more than have been verified. It reports false if the library cannot.
	VerifyNothing(b *code.Body, mock code.Expr, more bool) bool
	// Verify asserts how often a method was called. The captors are by the positions of their arguments.
	Verify(b *code.Body, calls Invocation, times int, captors map[int]Captor)
}

// A Captor is the expressions that stand for an argument in a verification, and afterwards.
type Captor struct {
	Matcher, Value code.Expr
	// All is a list of the values, if several calls were captured.
	All string
}

// An Injector fills the fields of a test class with mocks, and with an instance of the subject that has been given them.
type Injector interface {
	// Annotations returns those of a mock's field and of the instance's, as internal names.
	Annotations() (mock, instance string)
	// Open returns the statement that fills the fields where there is no [MockRunner].
	Open(t *code.Types) string
	// Injects reports whether the library, given these mocks, would build the subject as a test does: by the
	// constructor's step, and by assigning mocks to as many fields as are assigned.
	Injects(scope *javatype.Scope, mocks []testcase.Step, constructor testcase.Step, assigned int) bool
}

// milliseconds returns the literal for a time limit.
func milliseconds(limit time.Duration) string {
	millis := max(1, limit.Milliseconds())
	if millis > math.MaxInt32 {
		return fmt.Sprint(millis, "L")
	}
	return fmt.Sprint(millis)
}
