package javatype

import (
	"slices"

	"clew/internal/java/classfile"
)

// A phase is one of javac's rounds of looking for an applicable method (JLS 15.12.2).
type phase uint8

const (
	strict phase = iota
	withBoxing
	withVarargs
)

// Resolve returns the candidates among which javac cannot choose for a call with these arguments: one if the call
// compiles, none if no method applies, and several if the call is ambiguous.
func (h *Hierarchy) Resolve(candidates []Method, args []Type) []Method {
	for p := strict; p <= withVarargs; p++ {
		var best []Method
		for _, m := range candidates {
			if h.applies(m, args, p) {
				best = append(best, m)
			}
		}
		if len(best) == 0 {
			continue
		}
		applicable := slices.Clone(best)
		return slices.DeleteFunc(best, func(m Method) bool {
			return slices.ContainsFunc(applicable, func(other Method) bool { return h.beats(other, m, len(args), p) })
		})
	}
	return nil
}

// paramsFor returns the parameter for each of n arguments, or false if the method does not take that many.
func (m Method) paramsFor(n int, p phase) ([]Type, bool) {
	last := len(m.Generic.Params) - 1
	if p != withVarargs {
		return m.Generic.Params, n == len(m.Generic.Params)
	}
	if !m.Flags.Has(classfile.Varargs) || last < 0 || n < last || m.Generic.Params[last].Kind != Array {
		return nil, false
	}
	return slices.Concat(m.Generic.Params[:last], slices.Repeat(m.Generic.Params[last].Args, n-last)), true
}

// applies reports whether some type arguments make the method take the arguments (JLS 18.5.1).
func (h *Hierarchy) applies(m Method, args []Type, p phase) bool {
	params, ok := m.paramsFor(len(args), p)
	return ok && h.accepts(m.Generic.TypeParams, params, args, p != strict)
}

func (h *Hierarchy) accepts(typeParams []Param, params, args []Type, boxing bool) bool {
	c, b := h.newInference(typeParams)
	ok := c.addDeclaredBounds()
	for i, arg := range args {
		ok = ok && c.passes(h.Capture(arg), b.Apply(params[i]), boxing)
	}
	return ok && c.solvable()
}

// MoreSpecific reports whether the rival, which has as many parameters, would take whatever the method does (JLS 15.12.2.5).
func (h *Hierarchy) MoreSpecific(m, rival Method) bool {
	return len(m.Generic.Params) == len(rival.Generic.Params) && h.moreSpecific(m, rival, len(m.Generic.Params), strict)
}

func (h *Hierarchy) moreSpecific(m, rival Method, n int, p phase) bool {
	if p == withVarargs {
		n = max(n, len(m.Generic.Params), len(rival.Generic.Params))
	}
	own, _ := m.paramsFor(n, p)
	params, _ := rival.paramsFor(n, p)
	c, b := h.newInference(rival.Generic.TypeParams)
	ok := c.addDeclaredBounds()
	for i, param := range freshVariables(m.Generic.TypeParams).ApplyAll(own) {
		if own[i].Kind == Fresh && (p != withVarargs || i < len(m.Generic.Params)-1) { // javac puts a captured wildcard's lower bound in its place.
			param = param.bounds.lower
			if param.IsZero() {
				param.Kind = Null
			}
		}
		ok = ok && c.subtype(param, b.Apply(params[i]))
	}
	return ok && !c.unchecked && c.solvable()
}

// beats reports whether javac prefers one applicable method to another.
func (h *Hierarchy) beats(m, rival Method, n int, p phase) bool {
	switch {
	case m.Method == rival.Method || !h.moreSpecific(m, rival, n, p):
		return false
	case !h.moreSpecific(rival, m, n, p):
		return true
	case !slices.Equal(m.Erased, rival.Erased) || h.overrides(rival, m):
		return false
	case h.overrides(m, rival):
		return true
	case m.isAbstract() && rival.isAbstract():
		// javac merges the two if their descriptors agree. Either stands for both.
		return slices.Equal(m.Declared, rival.Declared) && m.Owner.Name < rival.Owner.Name
	}
	return !m.isAbstract() && rival.isAbstract()
}

// overrides reports whether a method overrides or hides another, whatever type arguments its class is given.
func (h *Hierarchy) overrides(m, other Method) bool {
	inherited, _ := h.memberOf(h.WithErasedArgs(m.Owner.Name), other.Owner, other.Method) // Its descriptor has been read before.
	return h.isBelow(m, other) && (slices.Equal(m.Declared, inherited.Erased) || slices.Equal(m.Declared, other.Declared))
}

// isAbstract counts a default method as abstract, since a class's method wins over either.
func (m Method) isAbstract() bool {
	return m.Flags.Has(classfile.Abstract) || m.Owner.Flags.Has(classfile.Interface)
}
