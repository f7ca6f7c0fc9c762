package testname

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// outcome words what a test asserts, as in ThrowsIllegalState, MarksOrderRefunded or ReturnsTwoLegs.
func (n Namer) outcome(c testcase.Case) string {
	o := c.Outcome
	checks := c.Test.Checks[:min(len(c.Test.Checks), len(o.Checks))]
	for i, check := range checks {
		// A result says more, unless it is only there to be inspected.
		if words := n.inspection(check, o.Checks[i]); words != "" && o.Kind != testcase.Threw && (o.Value.IsZero() || o.Value.Kind == testcase.Object) &&
			(check.Changed || len(checks) == 1 || strings.HasPrefix(words, "Prints") || check.Root == len(c.Test.Steps)-1) {
			return words
		}
	}
	switch void := o.Value.IsZero() || c.Test.Last().Kind == testcase.New; {
	case o.Kind == testcase.Threw:
		return "Throws" + n.exception(code.ExceptionClass(n.Scope, o))
	case len(checks) > 0 && checks[0].Kind == testcase.OfEquality:
		return "IsSameForEqualObjects"
	case !void && !c.Unstable:
		return n.result(c, checks)
	case o.After != nil && !c.Unstable:
		return "ChangesArray"
	case c.Unstable || len(checks) == 0:
		return "DoesNotThrow"
	}
	// What happened says more than what did not.
	rank := func(i int) int {
		ofMock := layout.IsOfMock(checks[i])
		never := checks[i].Kind == testcase.OfCalls && len(o.Checks[i].Elems) == 0
		_, object := syntax.FirstWord(c.Test.Last().Member.Name)
		isNamed := object != "" && strings.HasPrefix(property(checks[i]), object)
		return slices.Index([]bool{checks[i].Changed && !ofMock, ofMock && !never, ofMock, isNamed, true}, true)
	}
	if words := rejection(c, checks); words != "" {
		return words
	}
	best := 0
	for i := range checks {
		if rank(i) < rank(best) {
			best = i
		}
	}
	return n.effect(c.Test, checks[best], o.Checks[best])
}

// rejection words what a validator has put into Spring's Errors, or returns "".
func rejection(c testcase.Case, checks []testcase.Check) (words string) {
	var fields []string
	for i, check := range checks {
		switch {
		case len(check.Path) == 0:
		case check.Path[0].Member.Name == "getFieldError" && len(check.Path[0].Args) == 1 && c.Outcome.Checks[i].Kind == testcase.String:
			fields = append(fields, strings.Join(syntax.Words(check.Path[0].Args[0].Name()), ""))
		case (check.Path[0].Member.Name == "getErrorCount" || check.Path[0].Member.Name == "hasErrors") && c.Outcome.Checks[i].Bits == 0:
			words = "ReportsNoError"
		}
	}
	if fields = slices.Compact(fields); len(fields) > 2 {
		return "Rejects" + count(len(fields), "Field")
	} else if len(fields) > 0 {
		return "Rejects" + strings.Join(fields, "And")
	}
	return words
}

// exception leaves off the word Exception where the rest can stand alone.
func (n Namer) exception(class string) string {
	name := syntax.Capitalize(n.Scope.SimpleName(class))
	if short := strings.TrimSuffix(name, "Exception"); len(syntax.Words(short)) > 1 && short != "NullPointer" && short != "ClassCast" {
		return short
	}
	return name
}

func (n Namer) effect(t testcase.Test, check testcase.Check, value testcase.Value) string {
	if layout.IsOfMock(check) {
		return n.call(t, check, check.Kind != testcase.OfCalls || len(value.Elems) > 0)
	}
	if words := n.inspection(check, value); words != "" {
		return words
	}
	what, owner := property(check), ""
	if check.Root != testcase.NoStep {
		owner = n.noun(productOf(t.Steps[check.Root]))
	}
	var verb, state string
	if len(check.Path) == 1 && len(check.Path[0].Args) == 0 {
		verb, state = syntax.FirstWord(check.Path[0].Member.Name)
	}
	switch isDirect := len(check.Path) == 1 && check.Kind == testcase.OfValue; {
	case t.Last().Kind == testcase.New && verb == "is":
		return "Creates" + either(value.Bits != 0, "", "Non") + state + owner
	case t.Last().Kind == testcase.New:
		return "Sets" + what
	case !check.Changed:
		return "Leaves" + either(verb == "is" && owner != "", owner, what) + "Unchanged"
	case isDirect && verb == "is" && value.PrimitiveType() == 'Z':
		return "Makes" + owner + either(value.Bits != 0, "", "Not") + state
	case isDirect && value.Kind == testcase.Enum && (strings.HasSuffix(what, "Status") || what == "State"):
		return "Marks" + owner + literal(value)
	case isDirect && value.Kind == testcase.Null:
		return "Clears" + what
	}
	return "Updates" + what
}

// verbs lists those that the methods of collaborators often begin with.
const verbs = " add apply cancel charge clear close commit create credit debit delete dispatch emit execute flush handle insert " +
	"lock mark notify persist publish record refund register reject release remove report reserve reschedule run save schedule send set " +
	"start stop store submit update write "

// call words that a mock's method is called, as in SavesOrder, or that it is not.
func (n Namer) call(t testcase.Test, check testcase.Check, happens bool) string {
	method, mock := check.Path[0].Member, cmp.Or(syntax.Capitalize(t.Steps[check.Root].Role), n.noun(productOf(t.Steps[check.Root])))
	verb, object := syntax.FirstWord(strings.Trim(method.Name, "<>"))
	if own, _ := syntax.FirstWord(t.Last().Member.Name); own == verb && happens {
		return "DelegatesTo" + mock
	}
	if verb == "on" || strings.HasSuffix(mock, "Listener") {
		return either(happens, "Notifies", "DoesNotNotify") + mock
	}
	if !strings.Contains(verbs, " "+verb+" ") {
		return either(happens, "Calls", "DoesNotCall") + syntax.Capitalize(verb) + object
	}
	if params, _, _ := classfile.ParseDescriptor(method.Desc); object == "" && len(params) == 1 && !strings.HasPrefix(params[0], "Ljava/") {
		object = n.noun(params[0])
	}
	return either(happens, syntax.Plural(syntax.Capitalize(verb)), "DoesNot"+syntax.Capitalize(verb)) + object
}

// count words a number of things, as in TwoLegs.
func count(n int, noun string) string {
	return either(n == 0, "No", syntax.NumberWords(float64(n))) + either(n == 1, noun, syntax.Plural(noun))
}

func (n Namer) result(c testcase.Case, checks []testcase.Check) string {
	v, last := c.Outcome.Value, c.Test.Last()
	declared := n.method(last).Generic.Result
	switch {
	case v.Kind == testcase.String && len(v.Text) > 0:
		return n.text(c.Test, v)
	case v.Kind == testcase.Array && len(v.Elems) > 0:
		return "Returns" + count(len(v.Elems), cmp.Or(n.noun(v.Type[1:]), "Element"))
	case v.Kind != testcase.Object:
		return Result(v)
	}
	element := n.element(declared)
	for i, check := range checks {
		seen, observer := c.Outcome.Checks[i], ""
		if len(check.Path) == 1 {
			observer = check.Path[0].Member.Name
		}
		size := len(seen.Elems)
		switch whole := len(check.Path) == 0; {
		case check.Root != len(c.Test.Steps)-1:
		case whole && check.Kind == testcase.OfIdentity && seen.Bits != 0 && last.Receiver.Equal(testcase.ResultOf(check.Same)):
			return "ReturnsItself"
		case whole && check.Kind == testcase.OfIdentity && seen.Bits != 0:
			return n.sameAs(c.Test, check.Same)
		case (observer == "name" || observer == "getName") && seen.Kind == testcase.String && isPhrase(seen.Name()) && seen.Name() != "name":
			return "Returns" + literal(seen)
		case whole && check.Kind == testcase.OfContents && size == 0:
			return "ReturnsEmpty" + code.CollectionName(seen)
		case whole && check.Kind == testcase.OfContents && seen.Kind == testcase.Map:
			return "Returns" + count(size/2, "Entry")
		case whole && check.Kind == testcase.OfContents:
			return "Returns" + count(size, cmp.Or(element, "Element"))
		case len(check.Path) == 1 && check.Path[0].Inspects(testcase.Elements) && check.Kind == testcase.OfContents:
			return "Returns" + count(size, cmp.Or(element, "Element"))
		case (observer == "get" || observer == "join") && strings.Contains(declared.Name, "java/util/concurrent/") && literal(seen) != "":
			return "Yields" + literal(seen)
		case observer == "size" && strings.HasPrefix(declared.Name, "java/util/") && seen.Kind == testcase.Primitive:
			return "Returns" + count(int(seen.Bits), cmp.Or(element, either(strings.HasSuffix(declared.Name, "Map"), "Entry", "Element")))
		case strings.HasPrefix(declared.Name, "java/util/Optional") && (observer == "isPresent" && seen.Bits == 0 || observer == "isEmpty" && seen.Bits != 0):
			return "ReturnsEmpty"
		case strings.HasPrefix(declared.Name, "java/util/Optional") && observer != "toString":
			return "Returns" + cmp.Or(element, "AValue")
		case observer == "toString" && strings.HasPrefix(v.Type, "Ljava/math/") && len(seen.Text) <= 8:
			return "Returns" + strings.NewReplacer("-", "Minus", ".", "Point", "+", "").Replace(seen.Name())
		}
	}
	// The declared class says more to a reader than the one that implements it, and a getter's name more than a class of the JDK.
	noun := cmp.Or(n.noun(javatype.ResultOf(last.Member.Desc)), n.noun(v.Type), "AValue")
	if last.Member.Name == "toString" {
		return "Describes" + n.noun(javatype.Descriptor(last.Member.Class))
	}
	if verb, what := syntax.FirstWord(last.Member.Name); verb == "get" && len(syntax.Words(what)) > 0 && strings.HasPrefix(v.Type, "Ljava/") {
		words := syntax.Words(what)
		noun = "Expected" + words[len(words)-1]
	} else if (verb == "with" || verb == "update") && javatype.ResultOf(last.Member.Desc) == javatype.Descriptor(last.Member.Class) {
		noun = "Updated" + noun
	}
	return "Returns" + noun
}

// sameAs words a result that is the object of an earlier step.
func (n Namer) sameAs(t testcase.Test, same int) string {
	noun := n.noun(productOf(t.Steps[same]))
	for _, step := range t.Steps {
		for _, a := range step.Answers {
			if step.Role != "" && slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Value.Equal(testcase.ResultOf(same)) }) {
				return "Returns" + either(strings.HasPrefix(productOf(t.Steps[same]), "Ljava/"), "Result", noun) + "From" + syntax.Capitalize(step.Role)
			}
		}
	}
	if step := t.Steps[same]; step.Kind == testcase.GetField {
		return "Returns" + syntax.UpperCamel(step.Member.Name)
	}
	return "ReturnsGiven" + cmp.Or(n.label(t, testcase.ResultOf(same)), noun, "Value")
}

// text words a result that is a string: by the input that it is or has in it, or else by its own words.
func (n Namer) text(t testcase.Test, v testcase.Value) string {
	included := ""
	for _, step := range slices.Backward(t.Steps) {
		for _, arg := range step.Args {
			if arg.Kind != testcase.String || len(arg.Text) < 3 || !strings.Contains(v.Name(), arg.Name()) {
				continue
			}
			label := n.label(t, arg)
			if arg.Equal(v) {
				return "ReturnsGiven" + cmp.Or(label, "Text")
			}
			included = cmp.Or(label, included)
		}
	}
	switch {
	case t.Last().Member.Name == "toString" && (included != "" || literal(v) == ""):
		return "Describes" + n.noun(javatype.Descriptor(t.Last().Member.Class))
	case included != "":
		return "Includes" + included
	}
	return Result(v)
}

// Result returns the part of a test's name that stands for a literal result.
func Result(v testcase.Value) string {
	word := literal(v)
	switch number := v.PrimitiveType(); {
	case v.Kind == testcase.String && (word == "Empty" || word == "Blank"):
		word += "Text"
	case v.Kind == testcase.Array:
		word = "EmptyArray"
	case word != "":
	case number == 'C':
		word = "ExpectedCharacter"
	case number != 0:
		word = describePrimitive(v) + "Number"
	default:
		word = "ExpectedText"
	}
	return "Returns" + word
}

// literal returns short words for a value, or "".
func literal(v testcase.Value) string {
	switch typ := v.PrimitiveType(); {
	case v.Kind == testcase.Null:
		return "Null"
	case typ == 'C':
		return ""
	case typ == 'Z' || syntax.ConstantName(v) != "" || syntax.IsNegativeZero(v):
		return describePrimitive(v)
	case syntax.IsFloating(v):
		return syntax.NumberWords(v.Float())
	case typ != 0:
		return syntax.NumberWords(float64(int64(v.Bits)))
	case v.Kind != testcase.String && v.Kind != testcase.Enum:
		return ""
	case strings.TrimSpace(v.Name()) == "":
		return either(len(v.Text) == 0, "Empty", "Blank")
	}
	words := syntax.Words(v.Name())
	joined := strings.Join(words, "")
	if len(joined) > 36 || len(words) > 6 || v.Kind == testcase.String && (!syntax.IsWordy(v.Name()) || !slices.ContainsFunc(words, isWord) && !isCode(v.Name())) {
		return ""
	}
	return joined
}

// noun returns the simple name of a class, or "" if it says nothing of what a value is for.
func (n Namer) noun(desc string) string {
	if !strings.HasPrefix(desc, "L") {
		return ""
	}
	desc = n.Scope.NearestNameable(desc)
	if desc == javatype.ObjectDesc || desc == testcase.StringType || testcase.Unbox(desc) != 0 {
		return ""
	}
	return syntax.Capitalize(n.Scope.SimpleName(javatype.ClassOf(desc)))
}

// element returns the noun for what a type such as List<Leg> holds, or "".
func (n Namer) element(t javatype.Type) string {
	if t.Kind != javatype.Class || len(t.Args) != 1 || t.Args[0].Kind != javatype.Class {
		return ""
	}
	return n.noun(t.Args[0].Erasure())
}

// productOf returns the descriptor of a step's result.
func productOf(step testcase.Step) string {
	if step.Kind == testcase.Call {
		return javatype.ResultOf(step.Member.Desc)
	}
	if step.Kind == testcase.GetField || step.Member.Class == "" {
		return step.Member.Desc
	}
	return javatype.Descriptor(step.Member.Class)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
