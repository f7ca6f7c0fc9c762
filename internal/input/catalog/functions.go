package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// A lambda is a lambda expression or a method reference in the subject's code.
type lambda struct {
	// in is the method that makes it, and class the interface that it implements.
	in    *classfile.Method
	class string
	// body is nil for a reference to a method outside the subject.
	body *classfile.Method
}

// addFunctions makes a target of calling each function that the subject hands out, as a result or as a constant.
// Nothing else shows what such a function does.
func (c *catalog) addFunctions() {
	if !c.options.Realistic {
		return
	}
	lambdas := c.lambdas()
	if len(lambdas) == 0 {
		return
	}
	for _, class := range c.Subject {
		for _, f := range class.Fields {
			if c.options.Method == "" && f.Flags.Has(classfile.Static|classfile.Final) && c.CanName(class.Name) && c.CanAccess(class.Name, f.Flags) {
				c.addFunction(c.constant(class, f), c.Simplify(javatype.FieldType(f)), []*classfile.Method{class.Method("<clinit>", "()V")}, lambdas)
			}
		}
	}
	// The list grows, since a function may return another.
	for i, most := 0, len(c.targets)+maxViews; i < min(len(c.targets), most); i++ {
		if t := c.targets[i]; !t.IsConstructor() {
			t.GivesFunction = c.addFunction(t.Step, c.results[t.Step], t.Bodies, lambdas)
		}
	}
}

// addFunction adds the call of what a step gives, if that is a function which the subject makes. The step runs the makers.
func (c *catalog) addFunction(source *input.Step, result javatype.Type, makers []*classfile.Method, lambdas []lambda) (added bool) {
	class := c.Class(result.ClassName())
	if class == nil || !class.Flags.Has(classfile.Interface) || !c.CanName(class.Name) {
		return false
	}
	methods := c.stubbedMethods(class)
	if len(methods) != 1 || c.IsOffLimits(methods[0]) {
		return false
	}
	// The makers may compose the function of others, as Comparator.comparing does. If they make none, they may return one that was stored.
	isFunction := classfile.Annotated(class.Annotations, "FunctionalInterface") && class.Name != "java/lang/Iterable"
	found := slices.DeleteFunc(slices.Clone(lambdas), func(l lambda) bool { return !slices.Contains(makers, l.in) || !isFunction && l.class != class.Name })
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(lambdas), func(l lambda) bool { return l.class != class.Name })
	}
	if len(found) == 0 {
		return false
	}
	// A test of the function is also one of its makers.
	bodies := slices.DeleteFunc(slices.Clone(makers), func(m *classfile.Method) bool { return m == nil })
	for _, l := range found {
		if l.body != nil && !slices.Contains(bodies, l.body) {
			bodies = append(bodies, l.body)
		}
	}
	added = c.addTarget(closed(result, 0), methods[0], bodies)
	if added {
		call := c.targets[len(c.targets)-1].Step
		call.Params[0], call.Aliases = c.customObject(call.Params[0].Java, source), nil
	}
	return added
}

func (c *catalog) lambdas() (all []lambda) {
	for _, class := range c.Subject {
		for _, m := range class.Methods {
			for _, in := range lookup.Instructions(m) {
				if in.Op != classfile.OpInvokedynamic {
					continue
				}
				site, err := class.Pool.Dynamic(int(in.A))
				if err != nil || site.Bootstrap >= len(class.Bootstraps) {
					continue
				}
				b := class.Bootstraps[site.Bootstrap]
				if b.Method.Member.Class != "java/lang/invoke/LambdaMetafactory" || len(b.Args) < 2 {
					continue
				}
				l := lambda{in: m, class: javatype.ClassOf(javatype.ResultOf(site.Desc))}
				if body, err := class.Pool.Constant(b.Args[1]); err == nil && body.Handle.Member.Class == class.Name {
					l.body = class.Method(body.Handle.Member.Name, body.Handle.Member.Desc)
				}
				if l.body != nil && l.body.Code == nil {
					l.body = nil
				}
				all = append(all, l)
			}
		}
	}
	return all
}
