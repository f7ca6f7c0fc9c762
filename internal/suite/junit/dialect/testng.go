package dialect

import (
	"fmt"
	"math"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

const (
	testNGAnnotations = "org/testng/annotations/"
	// TestNGClass is the annotation of TestNG's tests.
	TestNGClass = testNGAnnotations + "Test"
)

type testNG struct{ assertions testNGAssertions }

func newTestNG(_ Choice, classes *javatype.Hierarchy) Framework {
	const class = "org/testng/Assert"
	assert := classes.Class(class)
	return testNG{testNGAssertions{
		junitAssertions: junitAssertions{
			class: class, actualFirst: true, noDoesNotThrow: true, noInstanceOf: true,
			noThrows:      lacks(assert, "expectThrows("),                                                                          // before 6.9.5
			noMixedEquals: lacks(assert, "assertEquals(Ljava/lang/Integer;I)") || lacks(assert, "assertEquals(Ljava/lang/Long;J)"), // before 7.5
		},
		noArrayDelta: lacks(assert, "assertEquals([D[DD)"),
	}}
}

func (n testNG) Assertions() Assertions { return n.assertions }

func (testNG) Conventions() Conventions {
	return Conventions{Public: true, OneInstance: true, Before: testNGAnnotations + "BeforeMethod", After: testNGAnnotations + "AfterMethod"}
}

func (testNG) Test(t *code.Types, body string, m Marking) (annotations, limited string) {
	var args []string
	if m.Limit > 0 {
		args = append(args, "timeOut = "+milliseconds(m.Limit))
	}
	if m.Disabled != "" {
		args = append(args, "enabled = false, description ="+code.Continuation+m.reason())
	}
	test := "@" + t.Library(TestNGClass)
	if args != nil {
		test += "(" + strings.Join(args, ", ") + ")"
	}
	return test + "\n", body
}

func (testNG) Nest(*code.Types) (outer, inner string) { return "", "public static " }

func (testNG) MockRunner(bool) MockRunner { return MockRunner{} }

// TempDir comes with methods that make and delete the directory, since TestNG does not.
func (testNG) TempDir(t *code.Types) (field, path string) {
	pathType, files, throws := t.Library("java/nio/file/Path"), t.Library("java/nio/file/Files"), " throws "+t.Library("java/io/IOException")
	create := syntax.Block("public void createTempDir()"+throws, TempDirField+" = "+files+`.createTempDirectory("testng");`+"\n")
	remove := syntax.Block("public void deleteTempDir()"+throws,
		syntax.Block("try ("+t.Library("java/util/stream/Stream")+"<"+pathType+"> paths = "+files+".walk("+TempDirField+"))",
			"paths.sorted("+t.Library("java/util/Comparator")+".reverseOrder()).forEach(path -> path.toFile().delete());\n"))
	return "private " + pathType + " " + TempDirField + ";\n\n@" + t.Library(testNGAnnotations+"BeforeMethod") + "\n" + create +
		"\n@" + t.Library(testNGAnnotations+"AfterMethod") + "\n" + remove, TempDirField
}

// testNGAssertions is assertEquals(actual, expected) and its kin. These methods are where they differ from JUnit's in more than order.
type testNGAssertions struct {
	junitAssertions
	noArrayDelta bool
}

func (n testNGAssertions) Primitive(b *code.Body, v testcase.Value, actual code.Expr, tolerance string) {
	if tolerance != "" || !isOdd(v) {
		n.junitAssertions.Primitive(b, v, actual, tolerance)
		return
	}
	// Some versions compare with ==.
	box := javatype.Box(string(v.PrimitiveType()))
	if javatype.IsPrimitive(actual.Erased) {
		actual.Text = b.Types.Erased(box) + ".valueOf(" + actual.Text + ")"
	}
	n.Equal(b, b.Values.Exact(code.Boxed(v, box)).Text, actual)
}

// isOdd reports whether == and equals disagree on a value.
func isOdd(v testcase.Value) bool {
	return syntax.IsNegativeZero(v) || syntax.IsFloating(v) && math.IsNaN(v.Float())
}

func (n testNGAssertions) Array(b *code.Body, v testcase.Value, expected string, actual code.Expr, tolerance string) {
	isNested := code.Holds(v, func(elem testcase.Value) bool { return elem.Kind == testcase.Array && elem.Type != v.Type }) || javatype.IsArray(v.Type[1:])
	switch {
	case tolerance != "" && n.noArrayDelta:
		actual = b.Declare(actual, "actual", actual.Text)
		n.Equal(b, fmt.Sprint(len(v.Elems)), code.Expr{Text: actual.Text + ".length"})
		for i, elem := range v.Elems {
			n.compare(b, "assertEquals", b.Values.Number(elem), fmt.Sprintf("%s[%d]", actual.Text, i), tolerance)
		}
	case tolerance != "":
		n.compare(b, "assertEquals", expected, actual.Text, tolerance)
	case isNested || code.Holds(v, isOdd):
		// Some versions compare the elements with equals, and the numbers with ==.
		n.assert(b, "assertTrue", b.Types.Class("java/util/Objects")+".deepEquals("+actual.Text+", "+expected+")")
	default:
		n.Equal(b, expected, actual)
	}
}

func (n testNGAssertions) Contents(b *code.Body, v testcase.Value, actual code.Expr, release int) {
	// The overload for collections compares their order, and so did that for sets in some versions before 7.5.
	if v.Kind == testcase.Set && len(v.Elems) > 1 && (n.noMixedEquals || !b.Scope.ErasedSubtype(actual.Erased, "Ljava/util/Set;")) {
		actual.Text = "(" + b.Types.Class(javatype.Object) + ") " + actual.Text
	}
	n.junitAssertions.Contents(b, v, actual, release)
}

func (n testNGAssertions) Throws(b *code.Body, class, call, declaration string) bool {
	// Its assertThrows returns nothing.
	return n.throws(b, either(declaration == "", "assertThrows", "expectThrows"), class, call, declaration)
}
