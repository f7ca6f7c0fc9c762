package layout

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Variable suggests a name and a type for the result of a step. Either may be empty.
func (l *Layout) Variable(i int) (name string, want javatype.Type) {
	step := l.Steps[i]
	name, want = l.firstParameter(i)
	hint := javatype.Parse(step.Signature)
	if !l.scope.CanWrite(hint) {
		return name, want
	}
	// The hint has a class for each wildcard, but a List<Task<Integer>> is no List<Task<?>>.
	hasWildcard := func(t javatype.Type) bool { return t.Has(javatype.Type.IsWildcard) }
	if l.Idiomatic && strings.HasPrefix(hint.Name, "java/util/") && len(want.Args) == len(hint.Args) && slices.ContainsFunc(want.Args, hasWildcard) &&
		!slices.ContainsFunc(want.Args, javatype.Type.IsWildcard) {
		hint.Args = want.Args
	}
	// Nor is a Map<String, Integer> a Map<String, Object>.
	if l.Idiomatic && strings.HasPrefix(hint.Name, "java/util/") && len(want.Args) == len(hint.Args) {
		hint.Args = slices.Clone(hint.Args)
		for i, arg := range want.Args {
			if arg.Equal(javatype.ClassType(javatype.Object)) {
				hint.Args[i] = arg
			}
		}
	}
	// A person writes List<String> names = new ArrayList<>().
	isCollection := step.Kind == testcase.New && strings.HasPrefix(hint.Name, "java/util/")
	if isCollection && slices.EqualFunc(want.Args, hint.Args, javatype.Type.Equal) && l.scope.CanWrite(want) && l.Suffices(i, want) {
		return name, want
	}
	return name, hint
}

// AsInterface returns List, Set or Map in place of the class of a new collection, if that suffices.
func (l *Layout) AsInterface(i int, class javatype.Type) javatype.Type {
	for _, name := range []string{"java/util/List", "java/util/Set", "java/util/Map"} {
		t := javatype.ClassType(name, class.Args...)
		if l.Steps[i].Kind == testcase.New && strings.HasPrefix(class.Name, "java/util/") && l.scope.Extends(class.Name, name) && l.Suffices(i, t) {
			return t
		}
	}
	return class
}

// firstParameter returns the name and the type of the first parameter that a result is passed for, as far as they are known.
func (l *Layout) firstParameter(result int) (name string, want javatype.Type) {
	for _, step := range l.Steps[result+1:] {
		if callLogs(step, result) > 0 {
			return "calls", javatype.Type{}
		}
		i := slices.IndexFunc(step.Args, testcase.ResultOf(result).Equal)
		if i < 0 {
			continue
		}
		target, _ := l.find(javatype.ClassType(step.Member.Class), step.Member)
		i -= len(step.Args) - len(target.Erased) // An enclosing instance is no parameter.
		if i >= 0 {
			return target.ParamName(i), l.instanceOf(target.Generic.Params[i])
		}
	}
	return "", javatype.Type{}
}

func (l *Layout) find(on javatype.Type, member testcase.Member) (javatype.Target, bool) {
	return l.scope.Find(on, member.Name, member.Desc, member.Static, false)
}

// instanceOf returns a class type that a parameter takes, with its wildcards' bounds as arguments, or else the zero type.
func (l *Layout) instanceOf(param javatype.Type) javatype.Type {
	if param.Kind != javatype.Class || !l.scope.CanWrite(param) {
		return javatype.Type{}
	}
	param.Args = slices.Clone(param.Args)
	for i, arg := range param.Args {
		if arg.Kind == javatype.Extends || arg.Kind == javatype.Super {
			param.Args[i] = arg.Args[0]
		}
	}
	return param
}

// callLogs counts the methods of a stub that record their calls in a result.
func callLogs(step Step, result int) (count int) {
	for _, a := range step.Answers {
		if a.CallLog.Equal(testcase.ResultOf(result)) {
			count++
		}
	}
	return count
}

func (s Step) isCallOn(result int) bool {
	return s.Kind == testcase.Call && s.Receiver.Equal(testcase.ResultOf(result))
}

// TypeFromCalls returns the type of a new object as the literals passed to its methods suggest it: Box<Integer> for put(1).
// A wildcard stands where they suggest nothing.
func (l *Layout) TypeFromCalls(result int) javatype.Type {
	class, unknown := l.Steps[result].Member.Class, javatype.Type{Kind: javatype.Unbounded}
	self, b := javatype.ClassType(class, javatype.Variables(l.scope.TypeParams(class))...), javatype.Binding{}
	for _, step := range l.Steps[result+1:] {
		if len(self.Args) == 0 || !step.isCallOn(result) {
			continue
		}
		target, _ := l.find(self, step.Member)
		for i, v := range step.Args[:min(len(target.Erased), len(step.Args))] {
			param := target.Generic.Params[i]
			if !param.IsVariable() || v.Kind == testcase.Null {
				continue
			}
			t := javatype.Parse(javatype.Box(v.Type))
			if earlier, ok := b[param.Name]; ok && !earlier.Equal(t) || t.IsZero() {
				t = unknown
			}
			b[param.Name] = t
		}
	}
	for _, variable := range self.Args {
		if b[variable.Name].IsZero() {
			b[variable.Name] = unknown
		}
	}
	return b.Apply(self)
}

// Suffices reports whether a variable of the type would need no cast where later steps use the result.
func (l *Layout) Suffices(result int, t javatype.Type) bool {
	for _, step := range l.Steps[result+1:] {
		needCast := -callLogs(step, result)
		mapResults(step.Step, func(r int) int {
			if r == result {
				needCast++
			}
			return r
		})
		if step.isCallOn(result) {
			if _, ok := l.find(t, step.Member); ok {
				needCast--
			}
		}
		for _, a := range step.Answers {
			for _, r := range a.Replies {
				if step.Kind == testcase.Mock && r.Value.Equal(testcase.ResultOf(result)) && l.scope.ErasedSubtype(t.Erasure(), javatype.ResultOf(a.Desc)) {
					needCast--
				}
			}
		}
		params, _, _ := classfile.ParseDescriptor(step.Member.Desc)
		for i, param := range params[:min(len(params), len(step.Args))] {
			if step.Args[i].Equal(testcase.ResultOf(result)) && l.scope.ErasedSubtype(t.Erasure(), param) {
				needCast--
			}
		}
		if needCast > 0 {
			return false
		}
	}
	return true
}
