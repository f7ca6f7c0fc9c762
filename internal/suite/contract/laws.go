package contract

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

var (
	toString   = testcase.Member{Class: javatype.Object, Name: "toString", Desc: "()Ljava/lang/String;"}
	hashCode   = testcase.Member{Class: javatype.Object, Name: "hashCode", Desc: "()I"}
	equals     = testcase.Member{Class: javatype.Object, Name: "equals", Desc: "(Ljava/lang/Object;)Z"}
	deepEquals = testcase.Member{Class: "java/util/Objects", Name: "deepEquals", Desc: "(Ljava/lang/Object;Ljava/lang/Object;)Z", Static: true}
	bothEqual  = testcase.Member{Class: deepEquals.Class, Name: "equals", Desc: deepEquals.Desc, Static: true}
	keySet     = testcase.Member{Class: "java/util/Map", Name: "keySet", Desc: "()Ljava/util/Set;"}
	iterator   = testcase.Member{Class: "java/lang/Iterable", Name: "iterator", Desc: "()Ljava/util/Iterator;"}
	hasNext    = testcase.Member{Class: "java/util/Iterator", Name: "hasNext", Desc: "()Z"}
	next       = testcase.Member{Class: "java/util/Iterator", Name: "next", Desc: "()Ljava/lang/Object;"}
)

// A rule says how to check one kind of law.
type rule struct {
	check func(*trial)
	// name is that of a test, with $1 and $2 for the law's calls.
	name string
	// calls names the method, besides the law's own calls, whose tests may assert what a breach gets wrong.
	calls string
	// isShallow says that a breach takes but one call, whose paths the search for coverage has given to the solver already.
	isShallow bool
	// isPresumed says that only names suggest the law, so that it is taken to be meant only once some input has kept it.
	isPresumed bool
	// compares is how many of the law's last parameters it compares with one another, or 0.
	compares int
	// follows is the rule whose breach would explain one of this.
	follows input.Rule
}

var rules = map[input.Rule]rule{
	input.ToStringReturns:    {check: toStringReturns, name: "toStringDoesNotThrow", calls: "toString", isShallow: true},
	input.HashCodeReturns:    {check: hashCodeReturns, name: "hashCodeDoesNotThrow", calls: "hashCode", isShallow: true},
	input.EqualsReturns:      {check: equalsReturns, name: "equalsDoesNotThrow", calls: "equals", compares: 2, isShallow: true},
	input.EqualsNull:         {check: equalsNull, name: "equalsReturnsFalseForNull", calls: "equals", isShallow: true},
	input.EqualsReflexive:    {check: equalsReflexive, name: "equalsIsReflexive", calls: "equals", isShallow: true},
	input.EqualsSymmetric:    {check: equalsSymmetric, name: "equalsIsSymmetric", calls: "equals", compares: 2},
	input.EqualsTransitive:   {check: equalsTransitive, name: "equalsIsTransitive", compares: 3, follows: input.EqualsSymmetric},
	input.EqualsHashCode:     {check: equalsHashCode, name: "equalObjectsHaveEqualHashCodes", compares: 2},
	input.OrderAntisymmetric: {check: orderAntisymmetric, name: "$1ChangesSignWhenSwapped", compares: 2},
	input.OrderTransitive:    {check: orderTransitive, name: "$1IsTransitive", compares: 3, follows: input.OrderAntisymmetric},
	input.CollectionSize:     {check: collectionSize, name: "sizeAgreesWithIterator", calls: "iterator", isPresumed: true},
	input.CollectionContains: {check: collectionContains, name: "$1AgreesWithIterator"},
	input.CollectionLacks:    {check: collectionLacks, name: "$1IsFalseForWhatIsNotThere", follows: input.CollectionContains},
	input.RoundTrip:          {check: roundTrip, name: "$2Undoes$1"},
	input.Copy:               {check: copyEquals, name: "$1EqualsOriginal", isPresumed: true},
}

// testName names the test of a law.
func testName(law *input.Law) string {
	name := rules[law.Rule].name
	for i, call := range law.Calls {
		word := strings.Replace(call.Name, javatype.Constructor, "copy", 1)
		if call.Name == "compare" && law.Place.Method != call.Name {
			word = law.Place.Method // It tells one of a class's comparators from another.
		}
		name = strings.Replace(name, "$"+string(rune('1'+i)), syntax.UpperCamel(word), 1)
	}
	return syntax.LowerCamel(name)
}

// variables names the parameters of a law. One that has "" goes by its class.
func variables(law *input.Law) []string {
	names, compared := make([]string, len(law.Target.Step.Params)), rules[law.Rule].compares
	copy(names[len(names)-compared:], []string{"a", "b", "c"})
	if law.Rule == input.RoundTrip || law.Rule == input.Copy {
		names[len(names)-1] = "original"
	}
	return names
}

func toStringReturns(t *trial) {
	t.call(toString, t.values[0])
	t.expectReturn()
}

func hashCodeReturns(t *trial) {
	t.call(hashCode, t.values[0])
	t.expectReturn()
}

func equalsReturns(t *trial) {
	t.call(equals, t.values...)
	t.expectReturn()
}

func equalsNull(t *trial) {
	t.blamed = crashes
	t.expect(truth(false), t.call(equals, t.values[0], null()), "equals(null) is true")
}

func equalsReflexive(t *trial) {
	a := t.values[0]
	t.expect(truth(true), t.call(equals, a, a), "an object does not equal itself")
}

func equalsSymmetric(t *trial) {
	a, b := t.values[0], t.values[1]
	forth, back := t.call(equals, a, b), t.call(equals, b, a)
	text := "a.equals(b) is true, but b.equals(a) is false"
	if forth.Bits == 0 {
		text = "b.equals(a) is true, but a.equals(b) is false"
	}
	t.expect(forth, back, text)
}

func equalsTransitive(t *trial) {
	a, b, c := t.values[0], t.values[1], t.values[2]
	if t.given(true, t.call(equals, a, b)) && t.given(true, t.call(equals, b, c)) {
		t.expect(truth(true), t.call(equals, a, c), "a equals b and b equals c, but a does not equal c")
	}
}

// equalsHashCode leaves the objects that are equal in only one direction to the law of symmetry.
func equalsHashCode(t *trial) {
	a, b := t.values[0], t.values[1]
	if t.given(true, t.call(equals, a, b)) && t.equal(truth(true), t.call(equals, b, a)) {
		t.expect(t.call(hashCode, a), t.call(hashCode, b), "a equals b, but their hash codes differ")
	}
}

// order returns the values that a law of order is about, and a function that compares two of them.
func (t *trial) order(count int) (values []value, compare func(x, y value) value) {
	comparator := t.values[:len(t.values)-count]
	return t.values[len(comparator):], func(x, y value) value { return t.call(t.Calls[0], append(slices.Clip(comparator), x, y)...) }
}

func orderAntisymmetric(t *trial) {
	v, compare := t.order(2)
	forth, back := compare(v[0], v[1]), compare(v[1], v[0])
	text := "a is " + comparison(forth) + " b, but b is " + comparison(back) + " a"
	// The second claim is the first with a and b swapped, so the solver need not see it.
	if t.expect(t.is(forth, testcase.Less, 0), t.is(back, testcase.Greater, 0), text) && !t.m.Tracing() {
		t.expect(t.is(forth, testcase.Greater, 0), t.is(back, testcase.Less, 0), text)
	}
}

// orderTransitive also finds ties that are not transitive, in an order that is antisymmetric.
func orderTransitive(t *trial) {
	v, compare := t.order(3)
	first, second := compare(v[0], v[1]), compare(v[1], v[2])
	if t.given(true, t.is(first, testcase.AtMost, 0)) && t.given(true, t.is(second, testcase.AtMost, 0)) {
		text := "a is " + comparison(first) + " b and b is " + comparison(second) + " c, but a is greater than c"
		t.expect(truth(true), t.is(compare(v[0], v[2]), testcase.AtMost, 0), text)
	}
}

func comparison(result value) string {
	switch sign := int32(result.Bits); {
	case sign < 0:
		return "less than"
	case sign > 0:
		return "greater than"
	}
	return "tied with"
}

// maxElements bounds how far a collection is followed, since it may be huge, and its test has a line for each element.
const maxElements = 12

// iterator starts to go through the law's collection, or through the keys of its map.
func (t *trial) iterator() value {
	if c := t.values[0]; t.m.Object(c.Bits).Class.Extends(t.m.Class(keySet.Class)) {
		return t.call(iterator, t.call(keySet, c))
	}
	return t.call(iterator, t.values[0])
}

func collectionSize(t *trial) {
	c := t.values[0]
	size := t.call(t.Calls[0], c)
	if len(t.Calls) > 1 && !t.expect(t.is(size, testcase.Equal, 0), t.call(t.Calls[1], c), "size() and isEmpty() disagree") {
		return
	}
	elements := t.iterator()
	for n := range maxElements {
		more, text := t.call(hasNext, elements), "the iterator gives more elements than size() counts"
		if more.Bits == 0 {
			text = "the iterator gives fewer elements than size() counts"
		}
		if !t.expect(t.is(size, testcase.Greater, n), more, text) || more.Bits == 0 {
			return
		}
		t.call(next, elements)
	}
	t.verdict = moot
}

func collectionContains(t *trial) {
	elements, text := t.iterator(), t.Calls[0].Name+" is false for what the iterator gives"
	for range maxElements {
		if !t.equal(truth(true), t.call(hasNext, elements)) || !t.expect(truth(true), t.call(t.Calls[0], t.values[0], t.call(next, elements)), text) {
			return
		}
	}
}

// collectionLacks leaves out a collection that turns its elements into something else.
func collectionLacks(t *trial) {
	elements, x := t.iterator(), t.values[1]
	for range maxElements {
		if more := t.call(hasNext, elements); t.equal(truth(false), more) {
			t.given(false, more)
			t.expect(truth(false), t.call(t.Calls[0], t.values...), t.Calls[0].Name+" is true for what the iterator does not give")
			return
		}
		if element := t.call(next, elements); !t.haveOneClass(x, element) || !t.given(false, t.call(bothEqual, x, element)) {
			return
		}
	}
}

func roundTrip(t *trial) {
	receiver, original := t.values[:len(t.values)-1], t.values[len(t.values)-1]
	form := t.call(t.Calls[0], t.values...)
	if t.thrown != nil || !javatype.IsPrimitive(form.desc) && form.Bits == 0 {
		return
	}
	t.blamed = anyException
	result := t.call(t.Calls[1], append(slices.Clip(receiver), form)...)
	if t.expect(original, result, t.Calls[1].Name+" does not undo "+t.Calls[0].Name) || t.thrown != nil {
		return
	}
	if !t.haveOneClass(original, result) || original.desc == testcase.StringType && isNormalized(t.observe(original), t.observe(result)) {
		t.verdict = moot
	}
}

func copyEquals(t *trial) {
	original := t.values[0]
	if result := t.call(t.Calls[0], original); t.thrown == nil && result.Bits != 0 && t.haveOneClass(original, result) {
		t.expect(original, result, "the copy does not equal its original")
	}
}

// haveOneClass reports false for objects of different classes: what comes back for an instance of a subclass has lost a part.
func (t *trial) haveOneClass(x, y value) bool {
	return javatype.IsPrimitive(x.desc) || y.Bits == 0 || t.m.Object(x.Bits).Class == t.m.Object(y.Bits).Class
}

func (t *trial) observe(v value) testcase.Value { return t.m.Observe(v.desc, v.Bits) }
