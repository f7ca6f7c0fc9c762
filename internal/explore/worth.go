package explore

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/boilerplate"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
)

const nullPointer = "java/lang/NullPointerException"

// isMisuse reports whether a realistic run failed only because its input lacks something: the code has dereferenced a null
// that the test passed, or that it left in a property. No reviewer wants such a test, whatever it covers.
func isMisuse(r *execute.Result) bool {
	return r.Input.Target.Realistic && r.Thrown != nil && r.Thrown.Name == nullPointer && !r.ThrewOnPurpose() &&
		(r.Input.HasNull() || hasUnsetProperty(r.Input))
}

// hasUnsetProperty reports whether an input has an object with a setter for a reference that it does not call.
func hasUnsetProperty(in *input.Input) (found bool) {
	in.Root.Visit(func(n *input.Node) {
		if n.Step == nil || n.Type == nil {
			return
		}
		for _, s := range n.Type.Modifiers {
			isSetter := strings.HasPrefix(s.Member.Name, "set") && len(s.Params) == 1 && s.Params[0].Shape != input.Primitive
			found = found || isSetter && !slices.ContainsFunc(n.Calls, func(call *input.Node) bool { return call.Step == s })
		}
	})
	return found
}

// unsoughtGoals returns those that a search does not wait for. No input steers a static initializer, and the branches
// that Lombok wrote get no realistic tests unless the user asks for their method.
func (x *exploration) unsoughtGoals() cover.Set {
	goals, isUnsought := cover.NewSet(x.coverage.GoalCount()), map[*classfile.Method]bool{}
	for _, u := range x.Space.Skipped {
		isUnsought[u.Target.Method] = u.Target.Boilerplate == boilerplate.Generated
	}
	for _, t := range x.Space.Targets {
		isUnsought[t.Method] = t.Boilerplate == boilerplate.Generated
	}
	for goal := range x.coverage.GoalCount() {
		if _, method, _ := x.coverage.Describe(goal); method.Name == "<clinit>" || isUnsought[method] {
			goals.Add(goal)
		}
	}
	return goals
}

// isIncidental reports whether a realistic run ends in a way that says nothing new: an accessor returns, a guard refuses
// null, or the exception of a stub passes through.
func isIncidental(r *execute.Result) bool {
	switch target := r.Input.Target; {
	case !target.Realistic:
		return false
	case r.Thrown == nil:
		return target.Boilerplate != boilerplate.None
	}
	return r.Supplied || r.Thrown.Name == nullPointer && r.ThrewOnPurpose()
}

// isPassedOn reports whether a realistic run ends in the exception of another class's validation. The JDK's counts too
// if the target takes no literal: it has then refused a part of an object, which no valid one has.
func isPassedOn(r *execute.Result) bool {
	target := r.Input.Target
	takesLiteral := slices.ContainsFunc(target.Step.Params, func(t *input.Type) bool { return t.Shape != input.Object })
	return target.Realistic && (r.PassedOn(r.Thrown) || r.Thrown.Name == "java/lang/IllegalArgumentException" && !r.Supplied && !r.ThrewOnPurpose() && !takesLiteral)
}
