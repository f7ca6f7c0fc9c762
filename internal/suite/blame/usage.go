package blame

import (
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/shrink"
	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// A usage is how a test uses the subject.
type usage struct {
	scope *lookup.Scope
	in    *input.Input
	test  testcase.Test
}

// IsFair reports whether an input calls the subject as a user could, with objects that a user would have.
func IsFair(scope *lookup.Scope, in *input.Input) bool {
	u := usage{scope, in, in.Test()}
	return !u.callsHelper() && !u.hasInventedObject() && !u.usesInternals()
}

// callsHelper reports whether the target is not public, and the subject calls it. Its callers then see to its preconditions.
func (u usage) callsHelper() bool {
	target := u.in.Target.Method
	if target.Flags.Has(classfile.Public) {
		return false
	}
	for _, class := range u.scope.Subject {
		for _, m := range class.Methods {
			if m != target && lookup.Calls(class, m, func(callee classfile.Member) bool { return callee.Name == target.Name && callee.Desc == target.Desc }) {
				return true
			}
		}
	}
	return false
}

// usesInternals reports whether the test goes past the public methods of a public class.
func (u usage) usesInternals() bool {
	return slices.ContainsFunc(u.test.Steps, func(s testcase.Step) bool {
		class := u.scope.Class(s.Member.Class)
		if class == nil || s.Kind != testcase.New && s.Kind != testcase.Call {
			return false
		}
		m := class.Method(s.Member.Name, s.Member.Desc)
		isAPI := func(m *classfile.Method) bool { return m.Flags.Has(classfile.Public) && m.Name != "<init>" }
		return m != nil && !m.Flags.Has(classfile.Public) && class.Flags.Has(classfile.Public) && slices.ContainsFunc(class.Methods, isAPI)
	})
}

// hasInventedObject reports whether the test has a stub that stands for a value, or has replies that could contradict each other.
func (u usage) hasInventedObject() bool {
	return slices.ContainsFunc(u.test.Steps, func(s testcase.Step) bool {
		return s.Kind == testcase.Stub && (len(s.Answers) > 1 || !u.scope.IsInterface(s.Member.Class) || u.scope.InJDK(s.Member.Class))
	})
}

// mentions reports whether the test uses a class whose name has one of some prefixes.
func (u usage) mentions(prefixes ...string) bool {
	return slices.ContainsFunc(u.test.Steps, func(s testcase.Step) bool {
		names := s.Member.Class + s.Member.Desc
		for _, arg := range s.Args {
			names += arg.Type
		}
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.Contains(names, prefix) })
	})
}

func (u usage) has(is func(*input.Node) bool) (found bool) {
	u.in.Root.Visit(func(n *input.Node) { found = found || n.Type != nil && is(n) })
	return found
}

func (u usage) sharesObjects() bool { return u.has((*input.Node).IsAlias) }

func (u usage) passesText(char uint64) bool {
	return u.has(func(n *input.Node) bool { return n.Type.Shape == input.String && slices.Contains(n.Values, char) })
}

// plausibility is Doubtful if the test passes what callers seldom do, or calls a class that is hidden from them.
func (u usage) plausibility() Level {
	isOdd := func(n *input.Node) bool {
		return shrink.IsExtreme(n) || n.Type.Shape == input.String && slices.ContainsFunc(n.Values, func(c uint64) bool { return utf16.IsSurrogate(rune(c)) })
	}
	if u.has(isOdd) {
		return Doubtful
	}
	return Likely
}
