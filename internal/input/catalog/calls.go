package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// typesOf returns the types of a method's parameters and result, as a member of self. The binding may already hold
// some of the method's own type variables. The result is zero if those do not suit the method.
func (c *catalog) typesOf(self javatype.Type, m lookup.Method, b javatype.Binding) (params []*input.Type, result javatype.Type) {
	declared := c.signatureOf(m.Method)
	if !m.Flags.Has(classfile.Static) {
		for name, t := range c.bindingAs(self, m.Owner) {
			if !slices.ContainsFunc(declared.TypeParams, func(p javatype.Param) bool { return p.Name == name }) {
				b[name] = t
			}
		}
	}
	if declared.Result.IsZero() || !c.bindFree(declared.TypeParams, b) {
		return nil, javatype.Type{}
	}
	erased, erasedResult, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	// A variable of an enclosing class or a raw type is unbound, and then only the erasure is known.
	resolve := func(t javatype.Type, desc string) javatype.Type {
		t = closed(b.Apply(t), 0)
		if element, _ := t.Element(); isObject(element) {
			return javatype.Parse(desc)
		}
		return t
	}
	for i, p := range declared.Params {
		params = append(params, c.typeOf(resolve(p, erased[i])))
	}
	return params, resolve(declared.Result, erasedResult)
}

// call returns the step for a method or constructor of self, or nil if the binding does not suit it.
func (c *catalog) call(self javatype.Type, m lookup.Method, b javatype.Binding) *input.Step {
	params, result := c.typesOf(self, m, b)
	if result.IsZero() {
		return nil
	}
	c.narrowParams(m, params)
	c.passAsSpring(m, params)
	rules := c.rulesOf(m, params)
	var s *input.Step
	switch member := m.MemberOf(self.ClassName()); {
	case m.Name == "<init>":
		if nesting, ok := m.Owner.Nesting(); ok && !nesting.Flags.Has(classfile.Static) && len(params) > 0 {
			params[0] = c.nonNull(javatype.ClassType(nesting.Outer))
		}
		s, result = step.Constructor(member, params...), self
	case member.Static:
		s = step.Call(member, params...)
	default:
		s = step.Call(member, slices.Insert(params, 0, c.nonNull(self))...)
	}
	s.Names, s.Signature, s.Aliases = m.ParamNames(), signatureIfGeneric(result), make([][]int, len(s.Params))
	for i, p := range s.Params {
		for j, earlier := range s.Params[:i] {
			if c.mayAlias(p, earlier) {
				s.Aliases[i] = append(s.Aliases[i], j)
			}
		}
	}
	s.Rules, c.results[s] = rules, result
	return c.add(s)
}

// signatureIfGeneric gives the [input.Step.Signature] for a result.
func signatureIfGeneric(result javatype.Type) string {
	if result.Kind != javatype.Class || len(result.Args) == 0 {
		return ""
	}
	return result.String()
}

// narrowParams takes null from the parameters whose annotations refuse it, and adds the user's values for them.
func (c *catalog) narrowParams(m lookup.Method, params []*input.Type) {
	if c.InJDK(m.Owner.Name) {
		return
	}
	for i := range params {
		if c.options.Contracts && params[i].Shape != input.Primitive && c.refusesNull(m, i) {
			params[i] = c.nonNull(params[i].Java)
		}
		if len(c.options.Steering.Values) > 0 {
			params[i] = c.withUserValues(params[i], ParamKey(m.Owner.Name, m.Method, i))
		}
		params[i] = c.withTemporaryFiles(params[i], m, i)
	}
}

// mayAlias reports whether an argument of type t could be the same object as an earlier argument.
func (c *catalog) mayAlias(t, earlier *input.Type) bool {
	if t.NonNull && !earlier.NonNull {
		return false // It might share a null.
	}
	if t.Shape.IsLiteral() || earlier.Shape.IsLiteral() {
		return false
	}
	if class := c.classOf(earlier); class != nil && class.Flags.Has(classfile.Enum) {
		return false
	}
	return t.Base == earlier.Base || isObject(t.Java) ||
		t.Shape == input.Object && earlier.Shape == input.Object && c.gives(earlier.Java, t, javatype.Binding{}) &&
			// To pass a Box<Object> as a Box<String> takes a raw type, and ends in a ClassCastException that no real caller would see.
			(!c.options.Realistic || c.as(earlier.Java, t.Java.ClassName()).Equal(t.Java))
}
