package testname

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// effect words what a constructor or a void method has done.
func (n Namer) effect(c testcase.Case) string {
	t, all := c.Test, assertions(c)
	best := byMerit(t, all)[0]
	if layout.IsOfMock(best.Check) {
		return n.calls(c, best)
	}
	// One property of many would be an arbitrary choice.
	var properties []string
	for _, a := range all {
		if a.Root == best.Root && a.Changed == best.Changed {
			properties = added(properties, a.firstProperty())
		}
	}
	verb, _ := syntax.FirstWord(t.Last().Member.Name)
	switch owner := n.owner(t, best); {
	case t.Last().Kind == testcase.New && len(properties) == 1 && best.isFlag():
		return "Creates" + either(best.seen.Bits != 0, "", "Non") + properties[0] + owner
	case t.Last().Kind == testcase.New && best.Root == len(t.Steps)-1 && listed(properties) != "":
		return "Sets" + listed(properties)
	case t.Last().Kind == testcase.New && best.Root == len(t.Steps)-1:
		return "Initializes" + either(len(properties) > 0, "Fields", owner)
	case len(properties) < 2 || best.isNamedBy(t) || best.Changed && (best.isStatus() || best.findsArgument(t)):
		return n.change(t, best)
	case !best.Changed:
		return "Leaves" + owner + "Unchanged"
	}
	return either(verb == "clear" || verb == "reset", "Resets", "Updates") + cmp.Or(listed(properties), "Fields")
}

// byMerit sorts assertions by how well they would name a test. What happened says more than what did not.
func byMerit(t testcase.Test, all []assertion) []assertion {
	rank := func(a assertion) int { return slices.Index(a.merits(t), true) }
	return slices.SortedStableFunc(slices.Values(all), func(a, b assertion) int { return rank(a) - rank(b) })
}

// merits lists the reasons to name a test after an assertion, the best first.
func (a assertion) merits(t testcase.Test) []bool {
	isMock := layout.IsOfMock(a.Check)
	isChange, isCommand := !isMock && a.Changed, isMock && a.isCommand()
	isOfCollaborator := isCommand && a.happens() && t.Steps[a.Root].Role != ""
	isSetter := strings.HasPrefix(t.Last().Member.Name, "set")
	return []bool{
		isChange && a.isStatus(),
		isOfCollaborator && a.Path[0].Member.Name == t.Last().Member.Name,
		isOfCollaborator,
		isChange && isSetter && !a.isNamedBy(t) && a.lastProperty() != "", // That it sets its own property goes without saying.
		isChange && a.findsArgument(t),
		isChange && a.isNamedBy(t),
		isChange && a.lastProperty() != "",
		isChange,
		isCommand && a.happens(),
		isCommand,
		isMock && a.happens(),
		!isMock && a.isNamedBy(t),
		isMock,
		true,
	}
}

// isNamedBy reports whether an assertion reads what the method under test is named for, as getPets is for addPet.
func (a assertion) isNamedBy(t testcase.Test) bool {
	_, object := syntax.FirstWord(t.Last().Member.Name)
	object, _, _ = strings.Cut(object, "By")
	return object != "" && slices.ContainsFunc(a.properties(), func(name string) bool {
		return name == object || name == syntax.Plural(object) || name == object+"List"
	})
}

// findsArgument reports whether an assertion finds an object that the call under test was passed, other than a mere value.
func (a assertion) findsArgument(t testcase.Test) bool {
	args := t.Last().Args
	return slices.ContainsFunc(args, a.sameAs().Equal) && (len(args) == 1 || !strings.HasPrefix(productOf(t.Steps[a.Same]), "Ljava/"))
}

// owner names the object that an assertion starts from.
func (n Namer) owner(t testcase.Test, a assertion) string {
	const longest = 16
	if a.Root == testcase.NoStep {
		return "State"
	}
	noun := n.noun(productOf(t.Steps[a.Root]))
	if noun == "" || len(noun) > longest && t.Last().Receiver.Equal(testcase.ResultOf(a.Root)) {
		return "It"
	}
	if strings.HasPrefix(productOf(t.Steps[a.Root]), "Ljava/util/") {
		return cmp.Or(n.label(t, testcase.ResultOf(a.Root)), noun)
	}
	return noun
}

// change words one assertion on the state that a call has left.
func (n Namer) change(t testcase.Test, a assertion) string {
	if words := n.inspection(a); words != "" {
		return words
	}
	for i, step := range t.Steps {
		if slices.ContainsFunc(step.Answers, func(answer testcase.Answer) bool { return answer.CallLog.Equal(testcase.ResultOf(a.Root)) }) {
			return either(a.Changed, "Calls", "DoesNotCall") + cmp.Or(n.label(t, testcase.ResultOf(i)), n.noun(productOf(step)))
		}
	}
	owner, what := n.owner(t, a), a.lastProperty()
	switch {
	case !a.Changed:
		return "Leaves" + either(a.isFlag() || what == "", owner, a.firstProperty()) + "Unchanged"
	case a.isFlag():
		return "Makes" + owner + either(a.seen.Bits != 0, "", "Not") + what
	case a.isStatus():
		return "Marks" + owner + literal(a.seen)
	case a.findsArgument(t):
		return "Stores" + cmp.Or(n.noun(productOf(t.Steps[a.Same])), "Value")
	case what == "" && (strings.HasSuffix(owner, "Writer") || strings.HasSuffix(owner, "OutputStream")):
		return "Writes" + cmp.Or(opening(a.seen.Name()), "Text")
	case a.seen.Kind == testcase.String && slices.ContainsFunc(t.Last().Args, func(arg testcase.Value) bool {
		return arg.Kind == testcase.String && !arg.Equal(a.seen) && strings.TrimSpace(arg.Name()) == a.seen.Name()
	}):
		return "Trims" + cmp.Or(what, "Text")
	case len(a.Path) == 2 && len(a.properties()) == 2 && a.isNamedBy(t):
		return "Updates" + what + "Of" + a.firstProperty()
	case what != "":
		return either(a.Kind == testcase.OfValue && a.seen.Kind == testcase.Null, "Clears", "Updates") + what
	case len(a.Path) > 0 && len(a.Path[0].Args) > 0 && !strings.HasPrefix(a.Path[0].Member.Class, "java/"):
		return n.lookUp(a)
	}
	return "Updates" + owner
}

// lookUp words a change in what a query such as findById gives.
func (n Namer) lookUp(a assertion) string {
	query, observer := a.Path[0].Member, a.Path[len(a.Path)-1].Member.Name
	result := n.method(testcase.Step{Kind: testcase.Call, Member: query}).Generic.Result
	found := cmp.Or(n.element(result), n.ownNoun(javatype.ResultOf(query.Desc)), "Entry")
	size, isSize := a.size()
	switch asks := observer == "isPresent" || strings.HasPrefix(observer, "contains") || strings.HasPrefix(observer, "exists"); {
	case asks:
		return either(a.seen.Bits != 0, "Stores", "Removes") + found
	case a.seen.Kind == testcase.Null || isSize && size == 0:
		return "Removes" + found
	}
	return "UpdatesResultOf" + syntax.Capitalize(query.Name)
}
