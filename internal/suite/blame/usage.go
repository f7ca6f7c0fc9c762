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
	return !u.callsHelper() && !u.hasInventedObject() && !u.usesInternals() && !u.usesClosed()
}

// callsHelper reports whether the target is protected, or is not public and the subject calls it. Its callers then see to its preconditions.
func (u usage) callsHelper() bool {
	target := u.in.Target.Method
	if target.Flags.Has(classfile.Public) || target.Flags.Has(classfile.Protected) {
		return target.Flags.Has(classfile.Protected)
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
// A function may reply as it likes, and so may one method of a collaborator.
func (u usage) hasInventedObject() bool {
	isInvented := func(s testcase.Step) bool {
		class := s.Member.Class
		isFunction := strings.HasPrefix(class, "java/util/function/") || class == "java/lang/Runnable" || class == "java/util/concurrent/Callable"
		return s.Kind == testcase.Stub && !isFunction && (len(s.Answers) > 1 || slices.ContainsFunc(s.Answers, givesNegative) || !u.scope.IsInterface(class) || u.scope.InJDK(class))
	}
	isValue := func(n *input.Node) bool { return n.Step != nil && n.Step.RepliesNull && n.Step.Effort > 1 }
	return slices.ContainsFunc(u.test.Steps, isInvented) || slices.ContainsFunc(u.in.Root.Children, func(argument *input.Node) bool {
		return isValue(argument) || argument.Step != nil && argument.Step.Transparent && slices.ContainsFunc(argument.Children, isValue)
	})
}

func givesNegative(a testcase.Answer) bool {
	return slices.ContainsFunc(a.Replies, func(r testcase.Reply) bool { return r.Value.PrimitiveType() == 'I' && int64(r.Value.Bits) < 0 })
}

var endsLife = []string{"close", "destroy", "dispose", "shutdown", "release", "free"}

// usesClosed reports whether the set-up has ended the life of an object.
func (u usage) usesClosed() bool {
	return slices.ContainsFunc(u.test.Steps[:len(u.test.Steps)-1], func(s testcase.Step) bool { return slices.Contains(endsLife, s.Member.Name) })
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
