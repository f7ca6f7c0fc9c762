package testname

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// A fact is a phrase that is true of a test, such as WhenFrozen or AfterClose.
type fact struct {
	phrase string
	rank   rank
}

// A rank is low for a fact that is likely to be why a test ends as it does.
type rank int

const (
	decisive   rank = iota // a branch that the call took
	special                // null, an empty string, a collaborator that fails
	chosen                 // an enum constant, a call in the set-up
	usual                  // a guard that let the call pass
	plain                  // any other value of an argument
	incidental             // a value deep in the set-up
)

// maxCondition is the length beyond which a condition is too hard to read.
const maxCondition = 44

// facts lists what is true of a test. Among those of one rank, the most telling comes first.
func (n Namer) facts(c testcase.Case) []fact {
	t := c.Test
	facts := n.comparisonFacts(c, n.branchFacts(c))
	// A call that has branches and goes well is explained by those. What else is true of it is mostly so by chance.
	v := c.Outcome.Value
	least := either(len(facts) > 0 && c.Outcome.Kind == testcase.Returned && (v.IsZero() || v.Kind == testcase.Object), plain, decisive)
	facts = slices.Concat(facts, n.lengthFacts(c), n.argumentFacts(t, t.Last()))
	for _, step := range slices.Backward(t.Steps[:len(t.Steps)-1]) {
		own := n.setUpFacts(t, step)
		for _, answer := range step.Answers {
			own = append(own, n.answerFacts(t, step, answer)...)
		}
		for _, f := range own {
			facts = append(facts, fact{f.phrase, either(f.rank == decisive, decisive, max(f.rank, least))})
		}
		facts = append(facts, providedFacts(step)...)
	}
	for _, phrase := range earlierCalls(t) {
		facts = append(facts, fact{phrase, incidental})
	}
	switch r := t.Last().Receiver; {
	case r.Kind == testcase.Enum:
		facts = append(facts, fact{"For" + literal(r), special})
	case r.Kind != testcase.Result:
	case t.Steps[r.Step].Kind == testcase.GetField:
		facts = append(facts, fact{"For" + syntax.UpperCamel(t.Steps[r.Step].Member.Name), chosen})
	case isUntouched(t) && len(c.Conditions) == 0 && !v.IsZero() && (v.PrimitiveType() != 'Z' || v.Bits == 0):
		facts = append(facts, fact{"Initially", special})
	}
	// Where the inputs have no words, what is asserted may still tell two tests apart.
	for _, a := range assertions(c) {
		if size, ok := a.size(); ok && a.lastProperty() != "" {
			facts = append(facts, fact{"With" + count(size, strings.TrimSuffix(a.lastProperty(), "s")), incidental})
		} else if value := literal(a.seen); a.Kind == testcase.OfValue && value != "" && len(value) <= 16 && a.lastProperty() != "" {
			facts = append(facts, fact{"With" + a.lastProperty() + value, incidental})
		}
	}
	return facts
}

// isUntouched reports whether the receiver of the call under test has just been made, and no mock has a part in the result.
func isUntouched(t testcase.Test) bool {
	made, isMock := t.Steps[len(t.Steps)-2], func(s testcase.Step) bool { return s.Kind == testcase.Mock || s.Kind == testcase.Stub }
	return made.Kind == testcase.New && t.Last().Receiver.Step == len(t.Steps)-2 && !slices.ContainsFunc(t.Steps, isMock) &&
		(len(made.Args) == 0 || len(t.Last().Args) == 0)
}

// branchFacts lists the conditions that the call found to hold.
func (n Namer) branchFacts(c testcase.Case) (facts []fact) {
	// denials counts, for each parameter, the special cases that it is not.
	denials, isUsual := map[string]int{}, c.Outcome.Kind == testcase.Returned
	for _, condition := range c.Conditions {
		words := condition.Words
		if condition.Enum != "" {
			constants := constantsOf(c.Test, condition.Enum)
			if len(constants) != 1 {
				continue
			}
			words += constants[0]
		}
		if !condition.Usual {
			words = withOtherDenials(words, c.Conditions)
		}
		facts = append(facts, fact{"When" + words, either(condition.Usual || len(words) > maxCondition, usual, decisive)})
		isUsual = isUsual && condition.Usual
		if subject, what, ok := strings.Cut(words, "IsNot"); ok && what != "Null" && what != "Empty" && what != "Blank" {
			denials[subject]++
		}
	}
	// A call that is none of several special cases is best not named after the last of them.
	if isUsual && slices.ContainsFunc(n.labels(c.Test.Last()), func(label string) bool { return denials[label] > 1 }) {
		facts = append(facts, fact{"ByDefault", special})
	}
	return facts
}

// withOtherDenials completes StatusIsNotOpen to StatusIsNotOpenOrDraft, if the call has ruled out that too.
func withOtherDenials(words string, conditions []testcase.Condition) string {
	subject, what, ok := strings.Cut(words, "IsNot")
	isValue := func(what string) bool {
		return !slices.Contains(strings.Fields("Null Empty Blank Found Present Negative Positive"), what)
	}
	denied := []string{what}
	for _, c := range conditions {
		if other, isDenial := strings.CutPrefix(c.Words, subject+"IsNot"); ok && isDenial && isValue(what) && isValue(other) && !slices.Contains(denied, other) {
			denied, words = append(denied, other), words+"Or"+other
		}
	}
	return words
}

// lengthFacts gives the length of each string argument that a branch has measured.
func (n Namer) lengthFacts(c testcase.Case) (facts []fact) {
	for i, label := range n.labels(c.Test.Last()) {
		isMeasured := slices.ContainsFunc(c.Conditions, func(c testcase.Condition) bool { return strings.HasPrefix(c.Words, label+"LengthIs") })
		if arg := c.Test.Last().Args[i]; isMeasured && len(arg.Text) > 0 {
			facts = append(facts, fact{either(len(c.Test.Last().Args) == 1, "For", "When"+label+"Has") + count(len(arg.Text), "Character"), chosen})
		}
	}
	return facts
}

// constantsOf words the constants of an enum that a test passes, or that its mocks reply with.
func constantsOf(t testcase.Test, enum string) (constants []string) {
	for _, step := range t.Steps {
		values := slices.Clone(step.Args)
		for _, a := range step.Answers {
			for _, r := range a.Replies {
				values = append(values, r.Value)
			}
		}
		for _, v := range values {
			if v.Kind == testcase.Enum && v.Type == enum {
				constants = added(constants, literal(v))
			}
		}
	}
	return constants
}

// comparisonFacts rewrites the facts of a call such as equals that is given another object of its class.
func (n Namer) comparisonFacts(c testcase.Case, facts []fact) []fact {
	last, own := c.Test.Last(), javatype.Descriptor(c.Test.Last().Member.Class)
	if last.Member.Name != "equals" && !strings.HasPrefix(last.Member.Name, "same") || c.Outcome.Value.PrimitiveType() != 'Z' || len(last.Args) != 1 {
		return facts
	}
	other := last.Args[0]
	switch isOwn := other.Type == own && other.Kind == testcase.Enum || other.Kind == testcase.Result && productOf(c.Test.Steps[other.Step]) == own; {
	case other.Equal(last.Receiver):
		return []fact{{"WhenGivenItself", decisive}}
	case other.Kind == testcase.Null:
		return []fact{{"ForNull", decisive}}
	case !isOwn && c.Outcome.Value.Bits == 0 && other.Kind == testcase.Result && productOf(c.Test.Steps[other.Step]) == javatype.ObjectDesc:
		return []fact{{"ForOtherType", decisive}}
	case !isOwn:
		return facts
	case c.Outcome.Value.Bits != 0:
		return slices.Insert(facts, 0, fact{"ForEqual" + n.noun(own), decisive})
	}
	return append(slices.DeleteFunc(facts, func(f fact) bool { return !strings.Contains(f.phrase, "Differs") }), fact{"ForDifferent" + n.noun(own), special})
}

// setUpFacts says what a step before the call under test does. Its values are seldom why a test ends as it does, so only null and
// the like are worded as conditions.
func (n Namer) setUpFacts(t testcase.Test, step testcase.Step) (facts []fact) {
	if step.Kind == testcase.New && n.Scope.Extends(step.Member.Class, "java/lang/Throwable") {
		return nil
	}
	verb, rest := syntax.FirstWord(step.Member.Name)
	isModifier := step.Kind == testcase.Call && !step.Member.Static && !strings.HasPrefix(step.Member.Class, "java/")
	switch {
	case !isModifier || !classfile.IsIdentifier(step.Member.Name) || verb == "get" || verb == "build":
	case verb == "set" || verb == "with":
		facts = append(facts, fact{"When" + rest + "IsSet", plain})
	case step.Receiver.Equal(t.Last().Receiver) || slices.ContainsFunc(t.Last().Args, step.Receiver.Equal):
		facts = append(facts, fact{"After" + syntax.Capitalize(step.Member.Name), usual})
	default:
		facts = append(facts, fact{"After" + syntax.Capitalize(step.Member.Name), plain})
	}
	for _, f := range n.argumentFacts(t, step) {
		if state, isState := strings.CutPrefix(f.phrase, "When"); isState && f.rank > special && strings.Contains(state, "Is") {
			f.phrase = "With" + copula.ReplaceAllString(state, "$1$2")
		}
		facts = append(facts, fact{f.phrase, min(f.rank+2, incidental)})
	}
	return facts
}

var copula = regexp.MustCompile(`([a-z\d])Is([A-Z\d])`)

// method returns what a step calls, or a method with no parameters if it is no call.
func (n Namer) method(step testcase.Step) javatype.Method {
	member := step.Member
	if step.Kind == testcase.New {
		member.Name = javatype.Constructor
	} else if step.Kind != testcase.Call {
		return javatype.Method{}
	}
	target, _ := n.Scope.Find(javatype.ClassType(member.Class), member.Name, member.Desc, member.Static, false)
	return target.Method
}

// labels returns what each argument of a step is called, or "".
func (n Namer) labels(step testcase.Step) []string {
	labels := make([]string, len(step.Args))
	verb, rest := syntax.FirstWord(step.Member.Name)
	switch {
	case strings.HasPrefix(step.Member.Class, "java/") || step.Kind == testcase.Provide:
	case len(labels) == 1 && step.Kind == testcase.SetField:
		labels[0] = syntax.UpperCamel(step.Member.Name)
	case len(labels) == 1 && verb == "set" && rest != "":
		labels[0] = rest
	default:
		method := n.method(step)
		outer := len(labels) - len(method.Erased) // An enclosing instance is no parameter.
		for i := max(outer, 0); i < len(labels); i++ {
			labels[i] = syntax.UpperCamel(method.ParamName(i - outer))
		}
	}
	return labels
}

// label returns what a value is called where the test first passes it, or "".
func (n Namer) label(t testcase.Test, v testcase.Value) string {
	for _, step := range t.Steps {
		if i := slices.IndexFunc(step.Args, v.Equal); i >= 0 && len(n.labels(step)[i]) > 1 {
			return n.labels(step)[i]
		}
	}
	return ""
}

func (n Namer) argumentFacts(t testcase.Test, step testcase.Step) (facts []fact) {
	labels, isLast := n.labels(step), step.Member == t.Last().Member
	for i, arg := range step.Args {
		label := labels[i]
		if label == "" && isLast {
			label = either(len(labels) == 1, "", syntax.Capitalize(syntax.Ordinal(i+1))) + "Argument"
		}
		if label == "" {
			continue
		}
		if j := slices.IndexFunc(step.Args[:i], func(v testcase.Value) bool { return areAlike(t, v, arg) }); j >= 0 && labels[j] != "" {
			facts = append(facts, fact{"When" + labels[j] + "Equals" + label, special})
		}
		if arg.Kind == testcase.Result && arg.Equal(step.Receiver) {
			facts = append(facts, fact{"WhenGivenItself", special})
		}
		for _, f := range n.valueFacts(t, arg) {
			// A parameter such as the o of equals has no name worth saying.
			state, isState := strings.CutPrefix(f.phrase, "Is")
			switch {
			case isState && strings.EqualFold(state, label):
			case isState && len(labels) == 1 && isLast && (len(label) <= 2 || label == "Argument" || label == "Obj" || label == "Object" || label == "Clazz"):
				facts = append(facts, fact{"For" + state + either(state == "Empty" || state == "Blank" || state == "Negative", "Input", ""), f.rank})
			default:
				facts = append(facts, fact{"When" + label + f.phrase, f.rank})
			}
		}
	}
	return facts
}

// areAlike reports whether two values are one object, or objects that are made in the same way from the same values.
func areAlike(t testcase.Test, v, w testcase.Value) bool {
	if v.Kind != testcase.Result || w.Kind != testcase.Result {
		return false
	}
	x, y := t.Steps[v.Step], t.Steps[w.Step]
	isChanged := slices.ContainsFunc(t.Steps, func(s testcase.Step) bool { return s.Receiver.Equal(v) || s.Receiver.Equal(w) })
	hasValues := x.Kind == testcase.GetField || len(x.Args) > 0 && x.Receiver.IsZero() && x.Kind != testcase.Stub
	return v.Step == w.Step || hasValues && !isChanged && x.Member == y.Member && slices.EqualFunc(x.Args, y.Args, testcase.Value.Equal)
}

// valueFacts lists what can be said of a value, as in IsNull or HasTwoElements.
func (n Namer) valueFacts(t testcase.Test, v testcase.Value) []fact {
	word := literal(v)
	switch {
	case word == "Null" && v.Kind == testcase.Null, word == "Empty" || word == "Blank":
		return []fact{{"Is" + word, special}}
	case word != "" && (v.Kind == testcase.Enum || v.PrimitiveType() == 'Z' || word == "Zero" || syntax.ConstantName(v) != ""):
		return []fact{{"Is" + word, chosen}}
	case strings.HasPrefix(word, "Minus") && v.PrimitiveType() != 0:
		return []fact{{"IsNegative", chosen}, {"Is" + word, plain}}
	case word != "":
		return []fact{{"Is" + word, plain}}
	case v.Kind == testcase.String:
		return []fact{{"Has" + count(len(v.Text), "Character"), incidental}}
	case v.Kind == testcase.Array:
		return sizeFacts(v.Elems)
	case v.Kind != testcase.Result:
		return nil
	}
	step := t.Steps[v.Step]
	switch class := javatype.ClassOf(productOf(step)); {
	case step.Kind == testcase.Provide:
	case step.Kind == testcase.Let:
		return n.valueFacts(t, step.Args[0])
	case step.Kind == testcase.GetField && step.Member.Name == testcase.ClassLiteral:
		return []fact{{"Is" + typeName(step.Member.Class), chosen}}
	case step.Kind == testcase.GetField:
		return []fact{{"Is" + syntax.UpperCamel(step.Member.Name), usual}}
	case step.Kind == testcase.New && len(step.Args) == 0 && strings.HasPrefix(class, "java/") && (n.Scope.Extends(class, "java/util/Collection") || n.Scope.Extends(class, "java/util/Map")):
		var elements []testcase.Value
		for _, s := range t.Steps[:len(t.Steps)-1] {
			if s.Receiver.Equal(v) && (s.Member.Name == "add" || s.Member.Name == "put") && len(s.Args) > 0 {
				elements = append(elements, s.Args[0])
			}
		}
		return sizeFacts(elements)
	case step.Member.Static && step.Member.Name == "of" && (class == "java/util/List" || class == "java/util/Set"):
		return sizeFacts(step.Args)
	case step.Member.Static && step.Member.Name == "of" && class == "java/util/Map":
		return sizeFacts(step.Args[:len(step.Args)/2])
	case step.Member.Static && step.Member.Name == "empty":
		return []fact{{"IsEmpty", special}}
	case len(step.Args) == 1 && step.Args[0].Kind != testcase.Result && (strings.HasPrefix(class, "java/math/") || class == "java/util/Optional"):
		return n.valueFacts(t, step.Args[0])
	case step.Kind == testcase.New && class == javatype.Object:
		return []fact{{"IsOtherType", chosen}}
	case step.Kind == testcase.New && !strings.HasPrefix(class, "java/"):
		return []fact{{"Is" + n.noun(productOf(step)), plain}}
	}
	return nil
}

func sizeFacts(elements []testcase.Value) []fact {
	switch {
	case len(elements) == 0:
		return []fact{{"IsEmpty", special}}
	case slices.ContainsFunc(elements, func(v testcase.Value) bool { return v.Kind == testcase.Null }):
		return []fact{{"ContainsNull", special}}
	}
	return []fact{{"Has" + count(len(elements), "Element"), usual}}
}

// answerFacts says what one method of a mock or a stub does.
func (n Namer) answerFacts(t testcase.Test, step testcase.Step, a testcase.Answer) (facts []fact) {
	if !classfile.IsIdentifier(a.Name) {
		return nil
	}
	when, result := "When"+syntax.Capitalize(a.Name), javatype.ResultOf(a.Desc)
	if i := slices.IndexFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }); i >= 0 {
		// An exception of the user's says what has gone wrong.
		if class := javatype.ClassOf(productOf(t.Steps[a.Replies[i].Value.Step])); !strings.HasPrefix(class, "java") {
			facts = append(facts, fact{"On" + n.exception(class), decisive})
		}
		return append(facts, fact{when + "Fails", decisive})
	}
	reply := testcase.Value{Kind: testcase.Null, Type: result}
	switch {
	case len(a.Replies) > 1 || result == "V" || len(a.Replies) == 0 && !a.ResultUsed || len(a.Replies) == 1 && a.Replies[0].Value.IsZero():
		return nil
	case len(a.Replies) == 1:
		reply = a.Replies[0].Value
	case javatype.IsPrimitive(result):
		reply.Kind = testcase.Primitive
	}
	said := n.valueFacts(t, reply)
	if len(a.Replies) == 0 && strings.HasPrefix(result, "Ljava/util/") {
		said = sizeFacts(nil) // A mock's default is an empty collection or Optional.
	}
	isMissing := len(said) > 0 && (said[0].phrase == "IsNull" || said[0].phrase == "IsEmpty")
	if verb, _ := syntax.FirstWord(a.Name); verb == "find" || verb == "load" || verb == "get" && (a.Name == "getAll" || !strings.HasPrefix(a.Desc, "()")) {
		owner := javatype.ClassType(step.Member.Class)
		if step.Signature != "" {
			owner = javatype.Parse(step.Signature)
		}
		target, _ := n.Scope.Find(owner, a.Name, a.Desc, false, false)
		found := cmp.Or(n.element(target.Generic.Result), n.ownNoun(result))
		switch isMany := n.element(target.Generic.Result) != "" && result != "Ljava/util/Optional;"; {
		case found == "":
		case isMany:
			facts = append(facts, either(isMissing, fact{"WhenThereAre" + count(0, found), special}, fact{"WhenThereAre" + syntax.Plural(found), usual}))
		default:
			facts = append(facts, either(isMissing, fact{"When" + found + "IsNotFound", special}, fact{"When" + found + "IsFound", usual}))
		}
	}
	for _, f := range said {
		_, what := syntax.FirstWord(f.phrase)
		facts = append(facts, fact{when + "Returns" + what, f.rank})
	}
	return facts
}
