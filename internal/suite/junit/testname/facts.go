package testname

import (
	"cmp"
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
func (n Namer) facts(c testcase.Case) (facts []fact) {
	for _, condition := range c.Conditions {
		f := fact{"When" + condition.Words, decisive}
		if condition.Usual || len(condition.Words) > maxCondition {
			f.rank = usual
		}
		facts = append(facts, f)
	}
	if c.Outcome.Kind == testcase.Returned && isDefault(c.Conditions) {
		facts = append(facts, fact{"ByDefault", special})
	}
	t := c.Test
	if last := t.Last(); (last.Member.Name == "equals" || strings.HasPrefix(last.Member.Name, "same")) && c.Outcome.Value.PrimitiveType() == 'Z' && len(last.Args) == 1 && last.Args[0].Kind == testcase.Result && !last.Args[0].Equal(last.Receiver) &&
		productOf(t.Steps[last.Args[0].Step]) == javatype.Descriptor(last.Member.Class) {
		if noun := n.noun(javatype.Descriptor(last.Member.Class)); c.Outcome.Value.Bits != 0 {
			facts = slices.Insert(facts, 0, fact{"ForEqual" + noun, decisive})
		} else {
			facts = append(slices.DeleteFunc(facts, func(f fact) bool { return !strings.Contains(f.phrase, "Differs") }), fact{"ForDifferent" + noun, special})
		}
	}
	for i, step := range slices.Backward(t.Steps) {
		isLast := i == len(t.Steps)-1
		verb, rest := syntax.FirstWord(step.Member.Name)
		isModifier := !isLast && step.Kind == testcase.Call && !step.Member.Static && !strings.HasPrefix(step.Member.Class, "java/")
		switch {
		case !isModifier || !classfile.IsIdentifier(step.Member.Name) || verb == "get" || verb == "build":
		case verb == "set" || verb == "with":
			facts = append(facts, fact{"When" + rest + "IsSet", plain})
		case step.Receiver.Equal(t.Last().Receiver) || slices.ContainsFunc(t.Last().Args, step.Receiver.Equal):
			facts = append(facts, fact{"After" + syntax.Capitalize(step.Member.Name), either(verb == "add" || verb == "put", usual, chosen)})
		default:
			facts = append(facts, fact{"After" + syntax.Capitalize(step.Member.Name), plain})
		}
		for _, f := range n.argumentFacts(t, step) {
			if isEnum := func(v testcase.Value) bool { return v.Kind == testcase.Enum && strings.HasSuffix(f.phrase, literal(v)) }; !isLast && !slices.ContainsFunc(step.Args, isEnum) {
				f.rank = min(f.rank+2, incidental)
			} else if !isLast {
				f.rank = usual
			}
			facts = append(facts, f)
		}
		facts = append(facts, providedFacts(step)...)
		for _, answer := range step.Answers {
			facts = append(facts, n.answerFacts(t, step, answer)...)
		}
	}
	for _, phrase := range earlierCalls(t) {
		facts = append(facts, fact{phrase, incidental})
	}
	if r := t.Last().Receiver; r.Kind == testcase.Result && t.Steps[r.Step].Kind == testcase.GetField {
		facts = append(facts, fact{"For" + syntax.UpperCamel(t.Steps[r.Step].Member.Name), chosen})
	} else if r.Kind == testcase.Enum {
		facts = append(facts, fact{"For" + literal(r), special})
	}
	// Where the inputs have no words, what is asserted may still tell two tests apart.
	for i, check := range t.Checks[:min(len(t.Checks), len(c.Outcome.Checks))] {
		if value := literal(c.Outcome.Checks[i]); check.Kind == testcase.OfValue && value != "" && len(value) <= 16 && lastProperty(check) != "" {
			facts = append(facts, fact{"With" + lastProperty(check) + value, incidental})
		}
	}
	return facts
}

// isDefault reports whether a call is none of several special cases of one value. It is best not named after the last of them.
func isDefault(conditions []testcase.Condition) bool {
	denials, most := map[string]int{}, 0
	for _, c := range conditions {
		if !c.Usual {
			return false
		}
		if subject, what, ok := strings.Cut(c.Words, "IsNot"); ok && what != "Null" && what != "Empty" && what != "Blank" {
			denials[subject]++
			most = max(most, denials[subject])
		}
	}
	return most > 1
}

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
		if i := slices.IndexFunc(step.Args, v.Equal); i >= 0 && n.labels(step)[i] != "" {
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
	if slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Throws }) {
		return []fact{{when + "Fails", decisive}}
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
	if verb, _ := syntax.FirstWord(a.Name); verb == "find" || verb == "load" || verb == "get" && !strings.HasPrefix(a.Desc, "()") {
		owner := javatype.ClassType(step.Member.Class)
		if step.Signature != "" {
			owner = javatype.Parse(step.Signature)
		}
		target, _ := n.Scope.Find(owner, a.Name, a.Desc, false, false)
		if found := cmp.Or(n.element(target.Generic.Result), either(strings.HasPrefix(result, "Ljava/"), "", n.noun(result))); found != "" && isMissing {
			facts = append(facts, fact{"When" + found + "IsNotFound", special})
		} else if found != "" {
			facts = append(facts, fact{"When" + found + "IsFound", usual})
		}
	}
	for _, f := range said {
		_, what := syntax.FirstWord(f.phrase)
		facts = append(facts, fact{when + "Returns" + what, f.rank})
	}
	return facts
}
