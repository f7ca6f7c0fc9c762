package testname

import (
	"cmp"
	"regexp"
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
	best, ranks := 0, make([]int, len(checks))
	for i, check := range checks {
		ranks[i] = slices.Index(n.merits(c.Test, check, o.Checks[i]), true)
		if ranks[i] < ranks[best] {
			best = i
		}
	}
	check := checks[best]
	if isPlain := !layout.IsOfMock(check) && check.Root != testcase.NoStep && len(checks) > 2; isPlain && n.noun(productOf(c.Test.Steps[check.Root])) != "" {
		// One property of many would be an arbitrary choice.
		if owner := n.noun(productOf(c.Test.Steps[check.Root])); c.Test.Last().Kind == testcase.New {
			return "Initializes" + owner
		} else if !check.Changed && !isNamedBy(c.Test, check) {
			return "Leaves" + owner + "Unchanged"
		}
	}
	return n.effect(c, check, o.Checks[best])
}

// merits lists the reasons to name a test after one of its checks, the best first. What happened says more than what did not.
func (n Namer) merits(t testcase.Test, check testcase.Check, seen testcase.Value) []bool {
	if !layout.IsOfMock(check) {
		isText := seen.Kind == testcase.String && len(check.Path) == 1 && !strings.HasPrefix(check.Path[0].Member.Name, "get")
		isNamed := isNamedBy(t, check)
		return []bool{check.Changed && isStatus(check, seen), check.Changed && isNamed, check.Changed && !isText, false, check.Changed, false, false, false, isNamed, true}
	}
	if isBracket(check) && check.Path[0].Member.Name != t.Last().Member.Name {
		return []bool{7: check.Kind != testcase.OfCalls || len(seen.Elems) > 0, 8: true}
	}
	happens, isCollaborator := check.Kind != testcase.OfCalls || len(seen.Elems) > 0, t.Steps[check.Root].Role != ""
	return []bool{false, false, false, happens && isCollaborator && isCommand(check), false, happens && isCommand(check), isCommand(check), happens, true}
}

// isBracket reports whether a check of a mock is about a call that only surrounds the real work, as those of a transaction do.
func isBracket(check testcase.Check) bool {
	return slices.Contains([]string{"begin", "beginTransaction", "commit", "close", "flush", "lock", "unlock"}, check.Path[0].Member.Name)
}

// isNamedBy reports whether a check reads what the method under test is named for, as getPets is for addPet.
func isNamedBy(t testcase.Test, check testcase.Check) bool {
	_, object := syntax.FirstWord(t.Last().Member.Name)
	return object != "" && strings.HasPrefix(property(check), object)
}

func isStatus(check testcase.Check, seen testcase.Value) bool {
	what := lastProperty(check)
	return check.Kind == testcase.OfValue && seen.Kind == testcase.Enum && (strings.HasSuffix(what, "Status") || what == "State")
}

// isCommand reports whether a check of a mock is about a method that does something, and is not only asked.
func isCommand(check testcase.Check) bool {
	method := check.Path[0].Member
	verb, _ := syntax.FirstWord(method.Name)
	return verb != "set" && (strings.HasSuffix(method.Desc, ")V") || strings.Contains(verbs, " "+verb+" "))
}

// lastProperty names what a check reads in the end, or gives "" unless that is a plain getter.
func lastProperty(check testcase.Check) string {
	if len(check.Path) == 0 {
		return ""
	}
	link := check.Path[len(check.Path)-1]
	if link.Kind != testcase.ByCall && link.Kind != testcase.ByField || len(link.Args) > 0 || link.Member.Name == "toString" {
		return ""
	}
	if verb, rest := syntax.FirstWord(link.Member.Name); verb == "get" || verb == "is" {
		return rest
	}
	return syntax.UpperCamel(link.Member.Name)
}

// complaint matches the names of exceptions that read well without the word Exception.
var complaint = regexp.MustCompile(`^(Illegal|Invalid|Unknown|Unsupported|Insufficient|Duplicate|Missing|Cannot|No|Not)[A-Z]|[a-z](NotFound|Exists|Denied|Exceeded|OutOfBounds)$`)

func (n Namer) exception(class string) string {
	name := syntax.Capitalize(n.Scope.SimpleName(class))
	if short := strings.TrimSuffix(name, "Exception"); complaint.MatchString(short) {
		return short
	}
	return name
}

func (n Namer) effect(c testcase.Case, check testcase.Check, value testcase.Value) string {
	t := c.Test
	if layout.IsOfMock(check) {
		return n.call(c, check, check.Kind != testcase.OfCalls || len(value.Elems) > 0)
	}
	if words := n.inspection(check, value); words != "" {
		return words
	}
	for i, step := range t.Steps {
		if check.Root != testcase.NoStep && slices.ContainsFunc(step.Answers, func(a testcase.Answer) bool { return a.CallLog.Equal(testcase.ResultOf(check.Root)) }) {
			return either(check.Changed, "Calls", "DoesNotCall") + cmp.Or(n.label(t, testcase.ResultOf(i)), n.noun(productOf(step)))
		}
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
	case isStatus(check, value):
		return "Marks" + owner + literal(value)
	case what == "Text" && (strings.HasSuffix(owner, "Writer") || strings.HasSuffix(owner, "OutputStream")):
		return "Writes" + cmp.Or(opening(value.Name()), "Text")
	case isDirect && value.Kind == testcase.Null:
		return "Clears" + what
	}
	return "Updates" + what
}

// verbs lists those that the methods of collaborators often begin with.
const verbs = " add apply cancel charge clear close commit create credit debit delete dispatch emit execute flush handle insert " +
	"lock mark merge notify persist publish record refund register reject release remove report reserve reschedule run save schedule send set " +
	"start stop store submit update write "

// call words that a mock's method is called, as in SavesOrder, or that it is not.
func (n Namer) call(c testcase.Case, check testcase.Check, happens bool) string {
	t := c.Test
	method, mock := check.Path[0].Member, cmp.Or(syntax.Capitalize(t.Steps[check.Root].Role), n.noun(productOf(t.Steps[check.Root])))
	verb, object := syntax.FirstWord(strings.Trim(method.Name, "<>"))
	if own, _ := syntax.FirstWord(t.Last().Member.Name); own == verb && happens {
		return "DelegatesTo" + mock
	}
	if verb == "on" || strings.HasSuffix(mock, "Listener") {
		return either(happens, "Notifies", "DoesNotNotify") + mock
	}
	if !strings.Contains(verbs, " "+verb+" ") {
		if !slices.ContainsFunc(c.Outcome.Calls, func(call testcase.MockCall) bool { return call.Mock == check.Root }) {
			return "DoesNotUse" + mock
		}
		return either(happens, "Calls", "DoesNotCall") + syntax.Capitalize(verb) + object
	}
	if params, _, _ := classfile.ParseDescriptor(method.Desc); object == "" && len(params) == 1 && !strings.HasPrefix(params[0], "Ljava/") {
		object = n.noun(params[0])
	} else if calls := layout.CallsOf(c.Outcome.Calls, check.Root, method.Name, method.Desc); object == "" && len(params) == 1 && len(calls) > 0 {
		// A generic repository does not say what it saves.
		if arg := calls[0].Args[0]; arg.Kind == testcase.Result {
			object = n.ownNoun(productOf(t.Steps[arg.Step]))
		} else if i := slices.IndexFunc(t.Checks, func(other testcase.Check) bool {
			return other.Root == check.Root && len(other.Path) > 1 && other.Path[0].Member == method
		}); i >= 0 {
			object = n.ownNoun(javatype.Descriptor(t.Checks[i].Path[1].Member.Class))
		}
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
		return "Returns" + count(len(v.Elems), cmp.Or(n.noun(v.Type[1:]), either(v.Type == "[B", "Byte", "Element")))
	case v.Kind != testcase.Object:
		return Result(v)
	}
	element := n.element(declared)
	if verb, what := syntax.FirstWord(last.Member.Name); element == "" && verb == "get" && what != "" {
		// getCardTypes says what its strings are.
		words := syntax.Words(what)
		if i := len(words) - 1; i >= 0 && regularPlural.MatchString(words[i]) && !strings.HasSuffix(declared.Name, "Map") {
			element = strings.TrimSuffix(words[i], "s")
		}
	}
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
		case len(check.Path) == 2 && check.Path[0].Inspects(testcase.Elements) && check.Path[1].Member.Name == "size":
			return "Returns" + count(int(seen.Bits), cmp.Or(element, "Element"))
		case observer == "hasNext" && seen.Bits == 0 && declared.Name == "java/util/Iterator":
			return "Returns" + count(0, cmp.Or(element, "Element"))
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
	} else if strings.HasSuffix(syntax.Capitalize(last.Member.Name), noun) || isConversion(verb) {
		return n.contents(c, checks, noun) // The method's name has said what it returns.
	}
	return "Returns" + noun
}

// regularPlural matches words that are surely a singular and an s, unlike Status, Entries and Boxes.
var regularPlural = regexp.MustCompile(`([b-gk-rtw]|[b-gk-rt]e)s$`)

func isConversion(verb string) bool {
	return slices.Contains([]string{"to", "from", "map", "convert", "assemble"}, verb)
}

// contents words a result by the values of the test's that it holds.
func (n Namer) contents(c testcase.Case, checks []testcase.Check, noun string) string {
	given := 0
	for i, check := range checks {
		seen := c.Outcome.Checks[i]
		isPassed := seen.Kind != testcase.Null && slices.ContainsFunc(c.Test.Steps, func(s testcase.Step) bool { return slices.ContainsFunc(s.Args, seen.Equal) })
		if check.Root == len(c.Test.Steps)-1 && (check.Kind == testcase.OfIdentity && seen.Bits != 0 || check.Kind == testcase.OfValue && isPassed) {
			given++
		}
	}
	switch verb, _ := syntax.FirstWord(c.Test.Last().Member.Name); {
	case given > 1 && isConversion(verb):
		return "CopiesFields"
	case given > 0 && len(c.Test.Last().Args) == 0 && verb != "build":
		return "ReturnsGiven" + noun
	case given > 1:
		return "UsesGivenValues"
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
	included, last := "", t.Last()
	verb, _ := syntax.FirstWord(last.Member.Name)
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
	case placeholder.MatchString(v.Name()):
		return "ReturnsPlaceholder"
	case literal(v) == "" && len(opening(v.Name())) > 0:
		return "Says" + opening(v.Name())
	case shortNumber.MatchString(v.Name()):
		return "Returns" + v.Name() + "AsText"
	case literal(v) == "" && len(last.Args) > 0 && last.Args[0].Kind == testcase.Result && slices.Contains([]string{"to", "format", "print", "render", "serialize"}, verb):
		return "Formats" + cmp.Or(n.noun(productOf(t.Steps[last.Args[0].Step])), "Value")
	}
	return Result(v)
}

var placeholder, firstWords = regexp.MustCompile(`^(<\w+>|\[\w+\]|\(\w+\)|-+|\?+|[Nn]/[Aa])$`), regexp.MustCompile(`^[A-Za-z][a-z]+( [A-Za-z][a-z]+){1,3}\b`)

var shortNumber = regexp.MustCompile(`^\d{1,7}$`)

// opening returns the first words of a text that reads as a sentence, or "".
func opening(text string) string { return strings.Join(syntax.Words(firstWords.FindString(text)), "") }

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

// ownNoun is like noun, but for the JDK's classes.
func (n Namer) ownNoun(desc string) string {
	return either(strings.HasPrefix(desc, "Ljava/"), "", n.noun(desc))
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

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
