package testname

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// result words what a method returns.
func (n Namer) result(c testcase.Case) string {
	v := c.Outcome.Value
	switch {
	case v.Kind == testcase.String && len(v.Text) > 0:
		return n.text(c.Test, v)
	case v.Kind == testcase.Array && len(v.Elems) > 0:
		return "Returns" + count(len(v.Elems), cmp.Or(n.noun(v.Type[1:]), either(v.Type == "[B", "Byte", "Element")))
	case v.Kind != testcase.Object:
		return cmp.Or(n.handedBack(c.Test, v), Result(v))
	}
	own := slices.DeleteFunc(assertions(c), func(a assertion) bool { return a.Root != len(c.Test.Steps)-1 })
	for _, a := range own {
		if words := cmp.Or(n.identity(c.Test, a), n.container(c.Test, a), n.response(c, a), value(v, a)); words != "" {
			return either(words == "ReturnsItself", fluent(c), words)
		}
	}
	return n.object(c, own)
}

// fluent words a call that returns its receiver, by what it has changed.
func fluent(c testcase.Case) string {
	for _, a := range assertions(c) {
		if a.Changed && !layout.IsOfMock(a.Check) && a.firstProperty() != "" {
			return "Updates" + a.firstProperty()
		}
	}
	return "ReturnsItself"
}

// handedBack words a number that a generic method or a getter only hands back, or gives "".
func (n Namer) handedBack(t testcase.Test, v testcase.Value) string {
	last, label := t.Last(), n.label(t, v)
	switch {
	case v.Kind == testcase.Null || v.PrimitiveType() == 'Z' || v.Bits == 0:
	case label != "" && strings.HasSuffix(syntax.Capitalize(last.Member.Name), label):
		return "ReturnsGiven" + label
	case javatype.ResultOf(last.Member.Desc) == javatype.ObjectDesc:
		if from := n.replier(t, v); from != "" {
			return "ReturnsResultFrom" + from
		}
	}
	return ""
}

// replier names the mock or the stub that replies with a value, or gives "".
func (n Namer) replier(t testcase.Test, v testcase.Value) string {
	for i, step := range t.Steps {
		for _, a := range step.Answers {
			if slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Value.Equal(v) }) {
				return cmp.Or(syntax.Capitalize(step.Role), n.label(t, testcase.ResultOf(i)), syntax.Capitalize(a.Name))
			}
		}
	}
	return ""
}

// identity words a result that is, or is an Optional of, the object of an earlier step. It gives "" for any other.
func (n Namer) identity(t testcase.Test, a assertion) string {
	same := a.sameAs()
	if same.IsZero() || len(a.Path) > 1 || len(a.Path) == 1 && a.Path[0].Member.Class != "java/util/Optional" {
		return ""
	}
	step := t.Steps[a.Same]
	noun := n.noun(productOf(step))
	switch from := n.replier(t, same); {
	case t.Last().Receiver.Equal(same):
		return "ReturnsItself"
	case from != "":
		return "Returns" + either(strings.HasPrefix(productOf(step), "Ljava/") || strings.HasPrefix(from, noun), "Result", noun) + "From" + from
	case step.Kind == testcase.GetField:
		return "Returns" + syntax.UpperCamel(step.Member.Name)
	case slices.ContainsFunc(t.Last().Args, same.Equal) || len(t.Last().Args) == 0:
		return "ReturnsGiven" + cmp.Or(n.label(t, same), noun, "Value")
	}
	return "ReturnsMatching" + cmp.Or(noun, "Value")
}

// regularPlural matches words that are surely a singular and an s, unlike Status, Entries and Boxes.
var regularPlural = regexp.MustCompile(`([b-gk-rtw]|[b-gk-rt]e)s$`)

// container words a collection, a stream, a future or an empty Optional by what it holds. It gives "" for any other result.
func (n Namer) container(t testcase.Test, a assertion) string {
	declared, observer := n.method(t.Last()).Generic.Result, ""
	if len(a.Path) == 1 {
		observer = a.Path[0].Member.Name
	}
	element := either(strings.HasSuffix(declared.Name, "Map") || a.seen.Kind == testcase.Map, "Entry", n.element(declared))
	// getCardTypes says what its strings are.
	if words := syntax.Words(t.Last().Member.Name); element == "" && len(words) > 1 && regularPlural.MatchString(words[len(words)-1]) {
		element = strings.TrimSuffix(words[len(words)-1], "s")
	}
	element = cmp.Or(element, "Element")
	size, isSize := a.size()
	switch {
	case isSize && len(a.Path) == 0 && size == 0:
		return "ReturnsEmpty" + code.CollectionName(a.seen)
	case isSize && (len(a.Path) == 0 || a.Path[0].Inspects(testcase.Elements) && len(a.properties()) == 0 || observer == "size" && strings.HasPrefix(declared.Name, "java/util/")):
		return "Returns" + count(size, element)
	case observer == "hasNext" && a.seen.Bits == 0 && declared.Name == "java/util/Iterator":
		return "Returns" + count(0, element)
	case (observer == "get" || observer == "join") && strings.HasPrefix(declared.Name, "java/util/concurrent/") && literal(a.seen) != "":
		return "Yields" + literal(a.seen)
	case strings.HasPrefix(declared.Name, "java/util/Optional") && (observer == "isPresent" && a.seen.Bits == 0 || observer == "isEmpty" && a.seen.Bits != 0):
		return "ReturnsEmpty"
	case observer == "get" && declared.Name == "java/util/Optional" && a.Kind == testcase.OfValue && a.seen.Kind != testcase.Object:
		return Result(a.seen)
	}
	return ""
}

// value words a number or a time of the JDK's by its text. It gives "" for any other result.
func value(v testcase.Value, a assertion) string {
	if len(a.Path) != 1 || a.Path[0].Member.Name != "toString" {
		return ""
	}
	if strings.HasPrefix(v.Type, "Ljava/math/") && len(a.seen.Text) <= 8 {
		return "Returns" + strings.NewReplacer("-", "Minus", ".", "Point", "+", "").Replace(a.seen.Name())
	}
	if words := timeWords(a.seen.Name()); words != "" && strings.HasPrefix(v.Type, "Ljava/time/") {
		return "Returns" + words
	}
	return ""
}

// object words a result by what the call did to make it, or by its properties.
func (n Namer) object(c testcase.Case, own []assertion) string {
	t, last := c.Test, c.Test.Last()
	// The declared class says more to a reader than the one that implements it, unless that is asserted.
	noun := n.noun(javatype.ResultOf(last.Member.Desc))
	if noun == "Optional" {
		noun = n.element(n.method(last).Generic.Result)
	}
	if len(own) > 0 && len(own[0].Path) == 1 && own[0].Path[0].Inspects(testcase.RuntimeClass) {
		noun = strings.TrimPrefix(n.inspection(own[0]), "Returns")
	}
	noun = cmp.Or(noun, n.ownNoun(c.Outcome.Value.Type), "AValue")
	if all := byMerit(t, assertions(c)); len(all) > 0 && layout.IsOfMock(all[0].Check) && all[0].isCommand() && all[0].happens() && all[0].Changed {
		return n.calls(c, all[0])
	}
	var properties, given, computed []string
	for _, a := range own {
		properties = added(properties, a.firstProperty())
		if isGiven(t, a) && len(a.properties()) == 1 {
			given = added(given, a.firstProperty())
		} else if isNumber(a) && len(a.properties()) == 1 {
			computed = added(computed, a.firstProperty())
		}
	}
	verb, _ := syntax.FirstWord(last.Member.Name)
	isConversion := slices.Contains([]string{"to", "from", "map", "convert", "assemble"}, verb)
	status := slices.IndexFunc(own, assertion.isStatus)
	switch {
	case last.Member.Name == "toString":
		return "Describes" + n.noun(javatype.Descriptor(last.Member.Class))
	case len(properties) == 0 && len(own) > 0 && len(last.Args) == 1 && n.label(t, last.Args[0]) != "":
		return "Returns" + noun + "ForGiven" + n.label(t, last.Args[0])
	case len(properties) == 0:
		return "Returns" + noun
	case isConversion:
		return "Maps" + cmp.Or(listed(properties), "Fields")
	case status >= 0:
		return "Returns" + n.inStatus(t, own[status])
	case len(computed) == 1 && len(properties) <= 2 && !strings.HasPrefix(computed[0], "Id") && !slices.Contains([]string{"find", "load", "parse"}, verb):
		return "Computes" + computed[0]
	case len(given) > 0 && verb == "with":
		return "Sets" + cmp.Or(listed(given), "Fields")
	case len(given) > 0 && len(last.Args) == 0 && strings.HasSuffix(syntax.Capitalize(last.Member.Name), noun):
		return "ReturnsGiven" + noun
	case len(given) == 1 && len(properties) == 1 && len(last.Args) == 1:
		return "WrapsGivenValue"
	case len(given) > 0:
		return "Returns" + noun + "WithGiven" + either(len(given) == 1, given[0], "Values")
	}
	return "Returns" + cmp.Or(trait(own, noun), withConstants(own, noun), noun+either(len(properties) > 1 && listed(properties) != "", "With"+listed(properties), ""))
}

// trait words an object by its name, by how many parts it has, or by its only value. It gives "" if none of those is asserted.
func trait(own []assertion, noun string) string {
	for _, a := range own {
		size, isSize := a.size()
		switch what := a.firstProperty(); {
		case len(a.properties()) != 1:
		case what == "Name" && a.seen.Kind == testcase.String && isPhrase(a.seen.Name()) && strings.HasSuffix(literal(a.seen), noun):
			return literal(a.seen)
		case isSize && regularPlural.MatchString(what):
			return noun + "With" + count(size, strings.TrimSuffix(what, "s"))
		case len(own) == 1 && a.seen.Kind == testcase.String && isCode(a.seen.Name()):
			return noun + literal(a.seen)
		}
	}
	return ""
}

// withConstants words an object of one or two enum constants by those, as in VerdictWithAskDriverAndEscalated, or gives "".
func withConstants(own []assertion, noun string) string {
	var constants []string
	for _, a := range own {
		if a.seen.Kind != testcase.Enum {
			return ""
		}
		constants = append(constants, literal(a.seen))
	}
	return either(len(constants) == 1 || len(constants) == 2, noun+"With"+strings.Join(constants, "And"), "")
}

// inStatus words an object by a status of its, as in RefundedOrder.
func (n Namer) inStatus(t testcase.Test, a assertion) string {
	return literal(a.seen) + n.ownNoun(productOf(t.Steps[a.Root]))
}

// isGiven reports whether an assertion finds a value that the test has passed.
func isGiven(t testcase.Test, a assertion) bool {
	return !a.sameAs().IsZero() || a.Kind == testcase.OfValue && a.seen.Kind != testcase.Null && a.seen.PrimitiveType() != 'Z' &&
		slices.ContainsFunc(t.Steps, func(s testcase.Step) bool { return slices.ContainsFunc(s.Args, a.seen.Equal) })
}

func isNumber(a assertion) bool {
	_, isSize := a.size()
	isDecimal := len(a.Path) > 0 && strings.HasPrefix(a.Path[len(a.Path)-1].Member.Class, "java/math/")
	return a.Kind == testcase.OfValue && !isSize && (isDecimal || a.seen.PrimitiveType() != 'Z' && a.seen.Bits != 0)
}
