package explore

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/boilerplate"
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
