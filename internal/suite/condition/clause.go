package condition

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/ir"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// clause joins a subject and what is said of it, or returns nothing if the subject has no name.
func clause(subject, predicate string, usual bool) testcase.Condition {
	if subject == "" {
		return testcase.Condition{}
	}
	return testcase.Condition{Words: subject + predicate, Usual: usual}
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// compare words that x stands in one of some relations to y.
func compare(x, y operand, relation ir.Relation) testcase.Condition {
	relation &= ir.Less | ir.Equal | ir.Greater
	if x.isConstant && !y.isConstant || x.isThis {
		x, y, relation = y, x, relation&ir.Equal|relation&ir.Less<<2|relation&ir.Greater>>2
	}
	isEqual, againstZero := relation == ir.Equal, y.isConstant && y.name == "Zero"
	isEquality := isEqual || relation == ir.Less|ir.Greater
	switch {
	case y.isNull:
		return nullness(x, isEqual)
	case y.isThis:
		return testcase.Condition{Words: either(isEqual, "GivenItself", "GivenAnother"), Usual: !isEqual}
	case y.isConstant && y.name == "One" && isSize(x) && (relation == ir.Less || relation == ir.Equal|ir.Greater):
		return clause(x.args[0].name, either(relation == ir.Less, "IsEmpty", "IsNotEmpty"), relation != ir.Less)
	case againstZero && x.desc == "Z":
		return truth(x, !isEqual)
	case againstZero && strings.HasPrefix(x.method, "compare") && len(x.args) == 2:
		return compare(x.args[0], x.args[1], relation)
	case againstZero && x.method == "signum" && len(x.args) == 1:
		return compare(x.args[0], y, relation)
	case againstZero && isSize(x) && relation != ir.Less && relation != ir.Equal|ir.Greater:
		isEmpty := relation&ir.Equal != 0
		return clause(x.args[0].name, either(isEmpty, "IsEmpty", "IsNotEmpty"), !isEmpty)
	case isEquality:
		return equality(x, y, isEqual)
	case againstZero:
		signs := map[ir.Relation]string{ir.Less: "IsNegative", ir.Greater: "IsPositive", ir.Less | ir.Equal: "IsNotPositive", ir.Equal | ir.Greater: "IsNotNegative"}
		return clause(x.name, signs[relation], relation&ir.Greater != 0)
	case y.name == "" || x.name == y.name || x.desc == "C":
		return testcase.Condition{}
	}
	orders := map[ir.Relation]string{ir.Less: "IsBelow", ir.Greater: "IsAbove", ir.Less | ir.Equal: "IsAtMost", ir.Equal | ir.Greater: "IsAtLeast"}
	return clause(x.name, orders[relation]+y.name, false)
}

func isSize(x operand) bool { return (x.method == "size" || x.method == "length") && len(x.args) == 1 }

func nullness(x operand, isNull bool) testcase.Condition {
	if x.isLookedUp {
		return clause(x.name, either(isNull, "IsNotFound", "IsFound"), !isNull)
	}
	return clause(x.name, either(isNull, "IsNull", "IsNotNull"), !isNull)
}

func equality(x, y operand, isEqual bool) testcase.Condition {
	if x.isConstant && !y.isConstant || x.name == "" {
		x, y = y, x
	}
	switch {
	case x.isConstant || x.desc == "C":
		return testcase.Condition{}
	case x.method == "getClass":
		return testcase.Condition{Words: either(isEqual, "TypeIsSame", "TypeDiffers"), Usual: isEqual}
	case y.isConstant && y.name != "":
		return clause(x.name, either(isEqual, "Is", "IsNot")+y.name, !isEqual)
	case y.name == "" || strings.HasSuffix(x.name, y.name) || strings.HasSuffix(y.name, x.name):
		return clause(x.name, either(isEqual, "Matches", "Differs"), false)
	}
	return clause(x.name, either(isEqual, "Equals", "DiffersFrom")+y.name, false)
}

// truth words that a boolean is true, or false.
func truth(x operand, holds bool) testcase.Condition {
	var subject, object operand
	if len(x.args) > 0 {
		subject = x.args[0]
	}
	if len(x.args) > 1 {
		object = x.args[1]
	}
	predicate := cmp.Or(x.method, syntax.LowerCamel(x.name))
	verb, rest := syntax.FirstWord(predicate)
	switch {
	case predicate == "booleanValue" || x.method == "get" && len(x.args) == 1:
		return truth(subject, holds)
	case len(x.args) == 2 && (verb == "equals" || verb == "same" || predicate == "isEqual"):
		return equality(subject, object, holds)
	case predicate == "instanceof":
		return clause(subject.name, either(holds, "Is", "IsNot")+object.name, false)
	case predicate == "hasNext":
		return clause(subject.name, either(holds, "IsNotEmpty", "IsEmpty"), holds)
	case predicate == "isPresent" || predicate == "isEmpty" && subject.isLookedUp:
		found := holds == (predicate == "isPresent")
		return clause(subject.name, either(found, "Is", "IsNot")+either(subject.isLookedUp, "Found", "Present"), found)
	case verb == "exists" && strings.HasPrefix(rest, "By"):
		return clause(rest[len("By"):], either(holds, "Exists", "DoesNotExist"), false)
	case predicate == "containsKey":
		return clause(object.name, either(holds, "IsKnown", "IsUnknown"), false)
	case verb == "get" && rest != "":
		verb, rest = "is", strings.TrimPrefix(rest, "Is")
	}
	// The receiver of such a call is often only the one who is asked, as in validator.isValid(order).
	if x.method != "" && (verb == "is" || verb == "has") && len(x.args) == 2 && !slices.ContainsFunc(prepositions(), func(p string) bool { return strings.HasSuffix(rest, p) }) {
		subject, object = object, operand{}
	}
	return predication(subject, verb, rest, object, holds, x.method != "")
}

var adjective = regexp.MustCompile(`(ed|en|ful|ive)$`)

func prepositions() []string {
	return strings.Fields("Before After By Of To With For In On At From Than As")
}

// predication words a predicate whose name is a verb and the rest, as in isFrozen or startsWith.
func predication(subject operand, verb, rest string, object operand, holds, isCall bool) testcase.Condition {
	name, usual := subject.name, !holds
	if subject.isThis || !isCall && name == "" {
		name = "It"
	}
	if positive, negated := strings.CutPrefix(rest, "Not"); negated && verb == "is" && positive == syntax.Capitalize(positive) {
		rest, holds = positive, !holds
		usual = !holds
	}
	if object.name != name && (rest == "" || !strings.HasSuffix(object.name, rest)) {
		rest += object.name
	}
	var words string
	switch {
	case verb == "":
		return testcase.Condition{}
	case verb == "is":
		words, usual = either(holds, "Is", "IsNot")+rest, usual != (rest == "Valid")
	case verb == "has" && (rest == "Text" || rest == "Length"):
		words, usual = either(holds, "IsNot", "Is")+either(rest == "Text", "Blank", "Empty"), holds
	case verb == "has":
		words = either(holds, "Has", "HasNo") + rest
	case verb == "can":
		words, usual = either(holds, "Can", "Cannot")+rest, false
	case isCall && strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ss"):
		stem := strings.Replace(strings.TrimSuffix(verb, "s"), "tche", "tch", 1)
		words, usual = either(holds, syntax.Capitalize(verb), "DoesNot"+syntax.Capitalize(stem))+rest, false
	case isCall:
		return testcase.Condition{Words: identifier(verb+strings.TrimSuffix(rest, object.name)) + either(holds, "ReturnsTrue", "ReturnsFalse")}
	case !adjective.MatchString(verb) && name == "It":
		return testcase.Condition{Words: syntax.Capitalize(verb) + rest + either(holds, "IsTrue", "IsFalse"), Usual: usual}
	default:
		words = either(holds, "Is", "IsNot") + syntax.Capitalize(verb) + rest
	}
	// WhenFrozen says the same as WhenItIsFrozen.
	if state, ok := strings.CutPrefix(words, "Is"); ok && name == "It" {
		return testcase.Condition{Words: state, Usual: usual}
	}
	return clause(name, words, usual)
}
