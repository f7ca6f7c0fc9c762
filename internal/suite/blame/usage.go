package blame

import (
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/learn"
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
	return usage{scope, in, in.Test()}.isFair()
}

func (u usage) isFair() bool {
	return !u.hasInventedObject() && !u.usesClosed() && !u.usesInternals()
}

// usesInternals reports whether the test goes past what is public, to a member that the subject's package has for itself.
// The code there sees to its preconditions. A container's component is often not public, and is called all the same.
func (u usage) usesInternals() bool {
	u.scope.Lock()
	defer u.scope.Unlock()
	isUser := func(class string) bool { return !learn.IsTestName(class) }
	return slices.ContainsFunc(u.test.Steps, func(s testcase.Step) bool {
		class, flags := u.declaration(s)
		if class == nil || flags.Has(classfile.Public) || flags.Has(classfile.Private) || catalog.IsComponent(class) {
			return false
		}
		return flags.Has(classfile.Protected) || slices.ContainsFunc(u.scope.UsersOf(s.Member), isUser)
	})
}

// declaration returns the class that declares the method or the field of a step, and the member's flags. The class is nil if there is none.
func (u usage) declaration(s testcase.Step) (*classfile.Class, classfile.Flags) {
	if s.Kind != testcase.New && s.Kind != testcase.Call && s.Kind != testcase.SetField {
		return nil, 0
	}
	for class := range u.scope.Classes(s.Member.Class) {
		if m := class.Method(s.Member.Name, s.Member.Desc); m != nil {
			return class, m.Flags
		} else if f := class.Field(s.Member.Name); f != nil && f.Desc == s.Member.Desc {
			return class, f.Flags
		}
	}
	return nil, 0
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

// refusesWith reports whether the subject has a throw of its own for an exception, which is then a part of its contract.
func (u usage) refusesWith(exception string) bool {
	makes := func(callee classfile.Member) bool { return callee.Class == exception && callee.Name == "<init>" }
	class := u.scope.Subject[0]
	return slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return lookup.Calls(class, m, makes) })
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

// plausibility is Doubtful if the test passes what callers seldom do.
func (u usage) plausibility() Level {
	isOdd := func(n *input.Node) bool {
		return shrink.IsExtreme(n) || n.Type.Shape == input.String && slices.ContainsFunc(n.Values, func(c uint64) bool { return utf16.IsSurrogate(rune(c)) })
	}
	if u.has(isOdd) {
		return Doubtful
	}
	return Likely
}
