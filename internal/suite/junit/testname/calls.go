package testname

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

// verbs lists those that the methods of collaborators often begin with.
const verbs = " add apply cancel charge clear close commit create credit debit delete dispatch emit execute flush handle insert " +
	"lock mark merge notify persist publish record refund register reject release remove report reserve reschedule run save schedule send set " +
	"start stop store submit update write "

// happens reports whether an assertion on a mock is of a call that is made.
func (a assertion) happens() bool { return a.Kind != testcase.OfCalls || len(a.seen.Elems) > 0 }

// isCommand reports whether an assertion on a mock is about a method that does something. It is not one that is only asked,
// or that only surrounds the real work, as those of a transaction do.
func (a assertion) isCommand() bool {
	method := a.Path[0].Member
	verb, _ := syntax.FirstWord(method.Name)
	return !slices.Contains([]string{"set", "begin", "commit", "close", "flush", "unlock"}, verb) && method.Name != "lock" &&
		(strings.HasSuffix(method.Desc, ")V") || strings.Contains(verbs, " "+verb+" "))
}

// calls words what a test verifies, starting from the best assertion on a mock.
func (n Namer) calls(c testcase.Case, best assertion) string {
	verb, _ := syntax.FirstWord(best.Path[0].Member.Name)
	if own, _ := syntax.FirstWord(c.Test.Last().Member.Name); own != verb || !best.happens() {
		return n.call(c, best, best.happens())
	}
	// To say that insertAccount inserts an account would tell nothing.
	var objects []string
	for _, a := range assertions(c) {
		if layout.IsOfMock(a.Check) && a.happens() && a.isCommand() && strings.HasPrefix(a.Path[0].Member.Name, verb) {
			objects = added(objects, strings.TrimPrefix(a.Path[0].Member.Name, verb))
		}
	}
	if len(objects) > 1 && listed(objects) != "" && strings.Contains(verbs, " "+verb+" ") {
		return syntax.Plural(syntax.Capitalize(verb)) + listed(objects)
	}
	return "DelegatesTo" + n.mock(c.Test, best)
}

func (n Namer) mock(t testcase.Test, a assertion) string {
	return cmp.Or(syntax.Capitalize(t.Steps[a.Root].Role), n.noun(productOf(t.Steps[a.Root])))
}

// call words that a mock's method is called, as in SavesOrder, or that it is not.
func (n Namer) call(c testcase.Case, a assertion, happens bool) string {
	mock := n.mock(c.Test, a)
	verb, object := syntax.FirstWord(strings.Trim(a.Path[0].Member.Name, "<>"))
	calls := either(happens, "Calls", "DoesNotCall") + syntax.Capitalize(verb) + object
	switch next, _ := syntax.FirstWord(object); {
	case verb == "on" || strings.HasSuffix(mock, "Listener"):
		return either(happens, "Notifies", "DoesNotNotify") + mock
	case !happens && !strings.Contains(verbs, " "+verb+" ") && !slices.ContainsFunc(c.Outcome.Calls, func(call testcase.MockCall) bool { return call.Mock == a.Root }):
		return "DoesNotUse" + mock
	case !strings.Contains(verbs, " "+verb+" ") || next == "And" || next == "If" || next == "Or":
		return calls
	}
	object = cmp.Or(object, n.passed(c, a))
	if object == "" && happens {
		return calls + "On" + mock
	}
	return either(happens, syntax.Plural(syntax.Capitalize(verb)), "DoesNot"+syntax.Capitalize(verb)) + object
}

// passed names what a mock's method of one parameter is given, or returns "".
func (n Namer) passed(c testcase.Case, a assertion) string {
	method := a.Path[0].Member
	params, _, _ := classfile.ParseDescriptor(method.Desc)
	if len(params) != 1 {
		return ""
	}
	if noun := n.ownNoun(params[0]); noun != "" {
		return noun
	}
	// A generic repository does not say what it saves.
	if calls := layout.CallsOf(c.Outcome.Calls, a.Root, method.Name, method.Desc); len(calls) > 0 && calls[0].Args[0].Kind == testcase.Result {
		return n.ownNoun(productOf(c.Test.Steps[calls[0].Args[0].Step]))
	}
	for _, other := range c.Test.Checks {
		if other.Root == a.Root && other.Kind == testcase.OfIdentity && other.Same == len(c.Test.Steps)-1 && other.Path[0].Member == method {
			return n.ownNoun(c.Outcome.Value.Type)
		}
		if other.Root == a.Root && len(other.Path) > 1 && other.Path[0].Member == method {
			return n.ownNoun(javatype.Descriptor(other.Path[1].Member.Class))
		}
	}
	return ""
}

// cleanUp words what the subject does while the exception of a mock passes through it, or gives "".
func (n Namer) cleanUp(c testcase.Case) (words string) {
	isThrown := func(s testcase.Step) bool { return s.Kind == testcase.New && s.Member.Class == c.Outcome.Exception[0] }
	if !slices.ContainsFunc(c.Test.Steps, isThrown) {
		return ""
	}
	for _, a := range assertions(c) {
		switch {
		case !layout.IsOfMock(a.Check) || !a.happens():
		case a.Path[0].Member.Name == "rollback":
			return "RollsBack"
		case a.Path[0].Member.Name == "close":
			words = "Closes" + n.mock(c.Test, a)
		}
	}
	return words
}
