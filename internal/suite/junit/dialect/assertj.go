package dialect

import (
	"math"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

const (
	assertJPackage = "org/assertj/core/api/"
	// AssertJClass has AssertJ's static methods.
	AssertJClass = assertJPackage + "Assertions"
)

// assertJ is assertThat(actual).isEqualTo(expected) and its kin. It says only what the version on the classpath has.
type assertJ struct {
	classes *javatype.Hierarchy
	// own are the framework's assertions, which stand in for those that this version lacks.
	own Assertions
	// overloads has the erased parameter of each assertThat that takes one reference.
	overloads []string
}

func newAssertJ(f Framework, classes *javatype.Hierarchy) Assertions {
	class := classes.Class(AssertJClass)
	if class == nil {
		return f.Assertions()
	}
	j := assertJ{classes: classes, own: f.Assertions()}
	for _, m := range class.Methods {
		if params, _, _ := classfile.ParseDescriptor(m.Desc); m.Name == "assertThat" && len(params) == 1 && !javatype.IsPrimitive(params[0]) {
			j.overloads = append(j.overloads, params[0])
		}
	}
	return j
}

// has reports whether one of AssertJ's classes declares a method whose name and descriptor start so.
func (j assertJ) has(class, start string) bool {
	c := j.classes.Class(assertJPackage + class)
	return c != nil && !lacks(c, start)
}

// overloadFor returns the parameter of the assertThat that javac picks for a reference, or "" if the call would be
// ambiguous, as for a class that is both Iterable and Comparable, or unchecked.
func (j assertJ) overloadFor(b *code.Body, actual code.Expr) string {
	if actual.Erased == javatype.NullDesc || actual.Poly && javatype.IsArray(actual.Erased) {
		return ""
	}
	taking := slices.DeleteFunc(slices.Clone(j.overloads), func(param string) bool { return !b.Scope.ErasedSubtype(actual.Erased, param) })
	i := slices.IndexFunc(taking, func(param string) bool {
		return !slices.ContainsFunc(taking, func(other string) bool { return !b.Scope.ErasedSubtype(param, other) })
	})
	if i < 0 {
		return ""
	}
	class := javatype.ClassOf(taking[i])
	isRaw := b.Typed && !javatype.IsArray(taking[i]) && len(b.Scope.TypeParams(class)) > 0 && len(b.Scope.As(b.TypeOf(actual), class).Args) == 0
	// Some overloads assert on another object: the elements of a stream, or what a provider of assertions returns.
	if isRaw || strings.HasPrefix(class, "java/util/stream/") || strings.HasPrefix(class, assertJPackage) {
		return ""
	}
	return taking[i]
}

// that adds assertThat(actual).method(args).
func (j assertJ) that(b *code.Body, actual code.Expr, method string, args ...string) {
	if !javatype.IsPrimitive(actual.Erased) && j.overloadFor(b, actual) == "" {
		actual.Text = "(" + b.Types.Class(javatype.Object) + ") " + actual.Text
	}
	b.Line(b.Types.Static(AssertJClass, "assertThat") + "(" + code.Unbroken(actual.Text) + ")" + link(method, args...) + ";")
}

func link(method string, args ...string) string {
	return code.SoftBreak + "." + method + "(" + code.Unbroken(strings.Join(args, ", ")) + ")"
}

// The kinds of object that have assertions of their own.
const (
	ofCollection = "Ljava/util/Collection;"
	ofMap        = "Ljava/util/Map;"
	ofOptional   = "Ljava/util/Optional;"
	ofThrowable  = "Ljava/lang/Throwable;"
)

// isKind reports whether assertThat gives an expression the assertions for one of some kinds.
func (j assertJ) isKind(b *code.Body, e code.Expr, kinds ...string) bool {
	overload := j.overloadFor(b, e)
	if overload == "Ljava/lang/Iterable;" && b.Scope.ErasedSubtype(e.Erased, ofCollection) {
		overload = ofCollection // It has had an overload of its own only since 3.21.
	}
	return overload != "" && slices.ContainsFunc(kinds, func(kind string) bool { return b.Scope.ErasedSubtype(overload, kind) })
}

// reads reports whether an expression is just an observer, such as "size()", of an object of one of some kinds. A class of
// the user's may give the observer another meaning than AssertJ does, so it counts only if it is an exception.
func (j assertJ) reads(b *code.Body, e code.Expr, observer string, kinds ...string) bool {
	return e.Of != nil && e.Text == e.Of.Primary()+"."+observer && j.isKind(b, *e.Of, kinds...) &&
		(strings.HasPrefix(e.Of.Erased, "Ljava/") || slices.Contains(kinds, ofThrowable))
}

// holds reports whether javac takes values of an erased type for the elements of a collection or an Optional.
func holds(b *code.Body, container code.Expr, kind, desc string) bool {
	if !b.Typed || container.Poly || container.Generic == nil {
		return false
	}
	args := b.Scope.As(*container.Generic, javatype.ClassOf(kind)).Args
	return len(args) == 1 && args[0].Kind == javatype.Class && len(args[0].Args) == 0 && b.Scope.ErasedSubtype(javatype.Box(desc), args[0].Erasure())
}

func (j assertJ) Null(b *code.Body, actual code.Expr, isNull bool) {
	j.that(b, actual, either(isNull, "isNull", "isNotNull"))
}

func (j assertJ) Boolean(b *code.Body, actual code.Expr, want bool) {
	isPresent := j.reads(b, actual, "isPresent()", ofOptional)
	switch {
	case isPresent || j.reads(b, actual, "isEmpty()", ofOptional):
		j.that(b, *actual.Of, either(want == isPresent, "isPresent", "isEmpty"))
	case j.reads(b, actual, "isEmpty()", ofCollection, ofMap, testcase.StringType):
		j.that(b, *actual.Of, either(want, "isEmpty", "isNotEmpty"))
	default:
		j.that(b, actual, either(want, "isTrue", "isFalse"))
	}
}

func (j assertJ) Same(b *code.Body, expected string, actual code.Expr, same bool) {
	j.that(b, actual, either(same, "isSameAs", "isNotSameAs"), expected)
}

func (j assertJ) InstanceOf(b *code.Body, class string, actual code.Expr) {
	j.that(b, actual, "isInstanceOf", b.Types.Class(class)+".class")
}

func (j assertJ) Equal(b *code.Body, expected string, actual code.Expr) {
	isLength := actual.Of != nil && javatype.IsArray(actual.Of.Erased) && actual.Text == actual.Of.Primary()+".length" && j.overloadFor(b, *actual.Of) != ""
	isSize := isLength || j.reads(b, actual, "size()", ofCollection, ofMap)
	switch {
	case isSize && expected == "0":
		j.that(b, *actual.Of, "isEmpty")
	case isSize:
		j.that(b, *actual.Of, "hasSize", expected)
	case (j.reads(b, actual, "get()", ofOptional) || j.reads(b, actual, "orElseThrow()", ofOptional)) &&
		holds(b, *actual.Of, ofOptional, actual.Erased) && isLiteralOf(b, actual.Erased):
		if last := len(b.Lines) - 1; last >= 0 && b.Lines[last] == "assertThat("+actual.Of.Text+").isPresent();" {
			b.Lines = b.Lines[:last] // This says that too.
		}
		j.that(b, *actual.Of, "contains", expected)
	case j.reads(b, actual, "getMessage()", ofThrowable):
		if last := len(b.Lines) - 1; last >= 0 && strings.HasPrefix(b.Lines[last], "assertThat("+actual.Of.Text+").isInstanceOf(") {
			start := strings.Replace(strings.TrimSuffix(b.Lines[last], ";"), ".isInstanceOf(", code.SoftBreak+".isInstanceOf(", 1)
			b.Lines = b.Lines[:last]
			b.Line(start + link("hasMessage", expected) + ";")
			return
		}
		j.that(b, *actual.Of, "hasMessage", expected)
	case expected == `""` && actual.Erased == testcase.StringType:
		j.that(b, actual, "isEmpty")
	default:
		j.that(b, actual, "isEqualTo", expected)
	}
}

// isLiteralOf reports whether what is expected of an expression of this type is sure to have the type too.
func isLiteralOf(b *code.Body, desc string) bool {
	return desc == testcase.StringType || testcase.Unbox(desc) != 0 || desc != "Ljava/lang/Enum;" && b.Scope.ErasedSubtype(desc, "Ljava/lang/Enum;")
}

func (j assertJ) Primitive(b *code.Body, v testcase.Value, actual code.Expr, tolerance string) {
	box := javatype.Box(string(v.PrimitiveType()))
	switch {
	case tolerance != "":
		j.that(b, b.As(actual, box), "isCloseTo", b.Values.Number(v), j.within(b, tolerance))
	case syntax.IsFloating(v) && math.IsNaN(v.Float()):
		j.that(b, b.As(actual, box), "isNaN")
	case syntax.IsNegativeZero(v):
		// AssertJ compares with == if it is given a primitive.
		j.Equal(b, b.Values.Exact(code.Boxed(v, box)).Text, actual)
	default:
		j.Equal(b, b.Values.Primitive(v).Text, actual)
	}
}

func (j assertJ) within(b *code.Body, tolerance string) string {
	return b.Types.Static(AssertJClass, either(j.has("Assertions", "within(Ljava/lang/Double;)"), "within", "offset")) + "(" + tolerance + ")"
}

func (j assertJ) Array(b *code.Body, v testcase.Value, expected string, actual code.Expr, tolerance string) {
	_, elements, isInline := strings.Cut(strings.TrimSuffix(expected, "}"), "{")
	element := v.Type[1:]
	isExact := actual.Erased == v.Type && !javatype.IsArray(element) && j.overloadFor(b, actual) != ""
	switch {
	case tolerance != "" && isExact && j.has("AbstractDoubleArrayAssert", "containsExactly([DLorg/assertj/core/data/Offset;)"):
		j.that(b, actual, "containsExactly", expected, j.within(b, tolerance))
	case tolerance != "":
		j.own.Array(b, v, expected, actual, tolerance)
	case isExact && len(v.Elems) == 0:
		j.that(b, actual, "isEmpty")
	// The elements of the other arrays would need casts, or be taken for the array itself.
	case isExact && isInline && slices.Contains([]string{"I", "J", "Z", "C", "F", "D", testcase.StringType}, element) && !code.Holds(v, isNull):
		j.that(b, actual, "containsExactly", elements)
	default:
		j.that(b, actual, "isEqualTo", expected)
	}
}

func isNull(v testcase.Value) bool { return v.Kind == testcase.Null }

func (j assertJ) Contents(b *code.Body, v testcase.Value, actual code.Expr, release int) {
	isListable := j.isKind(b, actual, ofCollection) && v.Kind != testcase.Map && !slices.ContainsFunc(v.Elems, func(elem testcase.Value) bool {
		return isNull(elem) || elem.Kind >= testcase.List || !holds(b, actual, ofCollection, elem.Type)
	})
	switch {
	case len(v.Elems) == 0 && j.isKind(b, actual, ofCollection, ofMap):
		j.that(b, actual, "isEmpty")
	case isListable:
		method := "containsExactly"
		if v.Kind == testcase.Set && len(v.Elems) > 1 {
			method = either(j.has("AbstractIterableAssert", "containsExactlyInAnyOrder("), "containsExactlyInAnyOrder", "containsOnly")
		}
		elements := make([]string, len(v.Elems))
		for i, elem := range v.Elems {
			elements[i] = b.Values.Loose(elem).Text
		}
		j.that(b, actual, method, elements...)
	default:
		j.that(b, actual, "isEqualTo", b.Values.Collection(v, release))
	}
}

func (j assertJ) Throws(b *code.Body, class, call, declaration string) bool {
	// The framework's assertion gives the exception its own type, for the checks that follow.
	if declaration != "" || !j.has("Assertions", "assertThatThrownBy(") {
		return j.own.Throws(b, class, call, declaration)
	}
	j.ofCall(b, "assertThatThrownBy", call, link("isInstanceOf", b.Types.Class(class)+".class"))
	return true
}

// ThrowsWithMessage implements [MessageAssertions].
func (j assertJ) ThrowsWithMessage(b *code.Body, class, call string, message testcase.Value) bool {
	if !j.has("Assertions", "assertThatThrownBy(") {
		return false
	}
	j.ofCall(b, "assertThatThrownBy", call, link("isInstanceOf", b.Types.Class(class)+".class")+link("hasMessage", b.Values.Exact(message).Text))
	return true
}

func (j assertJ) Completes(b *code.Body, call string) bool {
	if !j.has("Assertions", "assertThatCode(") {
		return j.own.Completes(b, call)
	}
	j.ofCall(b, "assertThatCode", call, link("doesNotThrowAnyException"))
	return true
}

func (j assertJ) ofCall(b *code.Body, method, call, links string) {
	b.Line(b.Types.Static(AssertJClass, method) + "(() -> " + code.Unbroken(call) + ")" + links + ";")
	b.Constants += code.ClosureConstants
}
