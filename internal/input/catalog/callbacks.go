package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// maxCallbackMethods is the most abstract methods that a listener may have.
const maxCallbackMethods = 4

// A callback is a method of one of the arguments of a mock's method.
type callback struct {
	testcase.Callback
	params []*input.Type
	// result is in terms of the type variables of the mock's method.
	result javatype.Type
}

// callbackReplies lists the replies that call the code which the subject passes to a mock's method. Each calls one
// method of every such argument. results has the types of what the mock may return instead of the last call's result.
// It also reports whether the replies return that call's result.
func (c *catalog) callbackReplies(t *input.Type, m lookup.Method, results []javatype.Type) (ways []*input.Step, passesOn bool) {
	var choices [][]callback
	variants := 0
	for i := range c.signatureOf(m.Method).Params {
		if methods := c.callbacksOf(t, m, i); len(methods) > 0 {
			choices, variants = append(choices, methods), max(variants, len(methods))
		}
	}
	declared := c.bindingAs(t.Java, m.Owner).Apply(c.signatureOf(m.Method).Result)
	for variant := range variants {
		var calls []testcase.Callback
		var params []*input.Type
		var last callback
		for _, methods := range choices {
			last = methods[min(variant, len(methods)-1)]
			call := last.Callback
			call.Args = make([]testcase.Value, len(last.params))
			calls, params = append(calls, call), append(params, last.params...)
		}
		gives := outcomeOf(declared, last.result)
		if gives != testcase.GivesValue {
			passesOn = true
		} else if !results[0].Equal(void) {
			params = append(params, c.presentIfPossible(results[0]))
		}
		ways = append(ways, c.add(step.CallBack(calls, gives, params)))
	}
	return ways, passesOn
}

// outcomeOf says how a method's result is made of that of its callback, to judge by their types.
func outcomeOf(method, callback javatype.Type) testcase.Gives {
	switch {
	case !callback.IsVariable():
	case method.Equal(callback):
		return testcase.GivesResult
	case len(method.Args) == 1 && method.Args[0].Equal(callback) && slices.Contains([]string{"java/util/List", "java/util/Collection"}, method.ClassName()):
		return testcase.GivesList
	}
	return testcase.GivesValue
}

// callbacksOf lists the methods that a mock could call on its method's i-th argument, if that may be the subject's code.
func (c *catalog) callbacksOf(t *input.Type, m lookup.Method, i int) (callbacks []callback) {
	param := c.bindingAs(t.Java, m.Owner).Apply(c.signatureOf(m.Method).Params[i])
	class := c.Class(param.ClassName())
	if class == nil || !class.Flags.Has(classfile.Interface) || !slices.Contains(c.usage.implemented, class.Name) ||
		!c.CanName(class.Name) || c.isValue(class) && !c.isFunction(class) || class.Name == "java/util/Comparator" {
		return nil
	}
	methods := c.stubbedMethods(class)
	if len(methods) > maxCallbackMethods || len(param.Args) != len(c.TypeParams(class.Name)) {
		return nil
	}
	param.Args = slices.Clone(param.Args)
	for j, arg := range param.Args {
		if arg.Kind == javatype.Extends || arg.Kind == javatype.Super {
			param.Args[j] = arg.Args[0]
		} else if arg.IsWildcard() {
			param.Args[j] = javatype.ClassType(javatype.Object)
		}
	}
	for _, method := range methods {
		signature, b := c.signatureOf(method.Method), c.bindingAs(param, method.Owner)
		call := callback{
			Callback: testcase.Callback{Argument: i, Signature: closed(param, 0).String(), Member: method.MemberOf(class.Name)},
			result:   b.Apply(signature.Result),
		}
		for j, p := range signature.Params {
			// Only the subject knows the class of a type variable, so such an argument must be one of its own.
			if p = b.Apply(p); !p.IsVariable() {
				call.params = append(call.params, c.presentIfPossible(p))
			} else if call.Each == 0 && isVoid(method) {
				call.Element, call.Each = j, 1+slices.IndexFunc(c.signatureOf(m.Method).Params, func(other javatype.Type) bool {
					return len(other.Args) == 1 && other.Args[0].Equal(p) && c.Extends(other.ClassName(), "java/lang/Iterable")
				})
			}
		}
		if len(call.params)+min(call.Each, 1) == len(signature.Params) {
			callbacks = append(callbacks, call)
		}
	}
	return callbacks
}

// isFunction reports whether an interface is one of the JDK's for lambdas.
func (c *catalog) isFunction(class *classfile.Class) bool {
	return c.InJDK(class.Name) && classfile.Annotated(class.Annotations, "FunctionalInterface")
}
