package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// invoke returns a call whose text is just the arguments, with the casts that make javac accept them and choose the
// target. An argument for which after holds a state gets a variable.
func (m *method) invoke(target callee, rivals []callee, values, after []testcase.Value, want generic) call {
	if len(values) != len(target.params) {
		m.fail("a step has %d arguments for %d parameters", len(values), len(target.params))
		return call{}
	}
	m.uses.declaration(target.annotations)
	overloaded := len(rivals) > 0
	rivals = slices.DeleteFunc(rivals, func(c callee) bool { return len(c.params) != len(values) })
	var operands []expr
	for i, v := range values {
		if v.Kind == testcase.Primitive && !isPrimitive(target.erased[i]) {
			v.Kind, v.Type = testcase.Boxed, boxOf(v.Type)
		}
		observed := i < len(after) && !after[i].IsZero()
		operands = append(operands, m.operand(v, target.paramName(i), observed))
	}

	if m.typed {
		target.guess, _ = m.infer(target, operands, want)
	}
	args := slices.Clone(operands)
	for i, arg := range args {
		if target.erased[i] != target.declared[i] && !m.subtype(boxOf(arg.typ), target.erased[i]) {
			m.fail("type arguments narrow a parameter to %s", classfile.TypeName(target.erased[i]))
		}
		// With rivals, the target must apply without boxing, or a rival that does would win (JLS 15.12.2).
		converts := len(rivals) == 0 && isPrimitive(arg.typ) != isPrimitive(target.erased[i]) && m.as(arg, target.erased[i]) == arg
		if element, _ := target.params[i].element(); !converts &&
			(!m.subtype(arg.typ, target.erased[i]) || !m.typed && element.form != 'T' && !m.conforms(arg.typ, target.params[i])) {
			args[i] = m.exactly(target, i, arg)
		}
	}
	last := len(args) - 1
	varargs := last >= 0 && target.flags.Has(classfile.Varargs)
	if varargs && m.couldBeElement(args[last], target.params[last].substitute(target.guess)) {
		args[last] = m.exactly(target, last, args[last])
	}
	var tied []callee
	for _, rival := range rivals {
		if !m.exclude(rival, target, args) {
			tied = append(tied, rival)
		}
	}
	// This comes last, since any cast may upset inference.
	c := m.typeCall(target, args, want)
	c.typeArguments = m.breakTies(target, tied, args, want)

	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
		if values[i].Kind == testcase.Boxed && len(rivals) == 0 && !arg.isCast {
			texts[i] = m.loosely(values[i]).text
		}
	}
	if varargs && !overloaded && strings.HasPrefix(texts[last], "new ") && spreads(values[last], target.params[last]) {
		texts = texts[:last]
		for _, v := range values[last].Elems {
			texts = append(texts, m.loosely(v).text)
		}
	}
	c.text, c.operands = strings.ReplaceAll(strings.Join(texts, ", "), softBreak, ""), operands
	return c
}

// typeCall makes sure that javac can infer the call's type arguments, and works out the type of its result.
func (m *method) typeCall(target callee, args []expr, want generic) call {
	c := call{expr: expr{typ: target.result}, target: target}
	element, _ := target.returns.element()
	if !m.typed {
		for _, p := range target.typeParams {
			m.makeInferable(target, p.name, args)
		}
		c.exact = !target.inferred && len(element.args) == 0 && m.nameable(c.typ)
		return c
	}
	env, ok := m.infer(target, args, want)
	if !ok || target.raw && len(args) > 0 {
		m.fail("the arguments do not have the generic types of the parameters")
	}
	// javac may give up when it infers two calls at once and one has a bound like T extends Comparable<T>.
	recursive := slices.ContainsFunc(target.typeParams, func(p typeParam) bool { return generic{args: p.bounds}.has(generic.isVariable) })
	for _, arg := range args {
		if recursive && arg.poly {
			m.pin(arg)
		}
	}
	// A method that returns any type that its caller likes may have nothing of that type to return.
	if returns := target.returns.substitute(env); !element.isVariable() && m.denotable(returns) {
		c.typ, c.full, c.poly = returns.erase(nil), &returns, target.returns.has(generic.isVariable)
		c.exact = !(c.poly && recursive)
	}
	return c
}

// operand returns a short value as a literal, and declares a variable for any other.
func (m *method) operand(v testcase.Value, name string, observed bool) expr {
	size, constants := m.size, m.constants
	e := m.value(v)
	if observed || e.same != nil || len(e.text) > maxInline {
		m.pin(e)
	}
	if v.Kind != testcase.Array && v.Kind != testcase.String || len(e.text) <= maxInline && !observed {
		return e
	}
	m.size, m.constants = size, constants
	hidden := m.hidden
	m.hidden = nil // The variable is outside any class body.
	defer func() { m.hidden = hidden }()
	return m.declare(e, name, m.initializer(v))
}

// couldBeElement reports whether javac would warn that the array for a varargs parameter may be meant as its one element.
func (m *method) couldBeElement(arg expr, param generic) bool {
	return arg.typ == nullType || param.form == '[' && param.args[0].form == 'L' && arg.typ != param.erase(nil) &&
		m.subtype(arg.typ, param.args[0].erase(nil))
}

// spreads reports whether javac would gather the array's elements into just such an array.
func spreads(array testcase.Value, param generic) bool {
	return array.Kind == testcase.Array && plain(array.Type).equal(param) &&
		!slices.ContainsFunc(array.Elems, func(v testcase.Value) bool {
			return v.Kind == testcase.Null || v.Kind == testcase.Array || v.Kind == testcase.Result
		})
}

// exactly casts an argument to its parameter's type, or to the erasure of that.
func (m *method) exactly(target callee, i int, arg expr) expr {
	element, dimensions := target.params[i].element()
	bounds := boundsOf(element.name, target.typeParams)
	if param := target.params[i].substitute(target.guess); m.typed && len(element.args) > 0 && m.denotable(param) &&
		m.fits(m.fullType(arg), param) {
		m.pin(arg)
		return expr{text: "(" + m.genericName(param) + ") " + arg.text, typ: target.erased[i], full: &param, isCast: true}
	}
	if element.form != 'T' || len(bounds) == 1 {
		return m.cast(arg, target.erased[i])
	}
	if m.pin(arg); m.typed {
		m.fail("the type variable %s has several bounds", element.name)
	}
	// The descriptor shows only the first bound, but javac insists on them all.
	names := make([]string, len(bounds))
	for j, bound := range bounds {
		if dimensions > 0 || !m.subtype(boxOf(arg.typ), bound.erase(nil)) {
			m.fail("an argument is outside the bounds of the type variable %s", element.name)
		}
		names[j] = m.typeName(bound.erase(nil))
	}
	return expr{text: "(" + strings.Join(names, " & ") + ") " + arg.text, typ: target.erased[i], isCast: true}
}

// makeInferable casts the arguments whose parameter is the type variable, unless they agree on a type within its bounds.
func (m *method) makeInferable(target callee, variable string, args []expr) {
	var positions []int
	var types []string
	for i, param := range target.params {
		element, dimensions := param.element()
		if element.form == 'T' && element.name == variable && args[i].typ != nullType {
			positions = append(positions, i)
			types = append(types, boxOf(args[i].typ[min(dimensions, len(args[i].typ)-1):]))
		}
	}
	inferable := !slices.ContainsFunc(boundsOf(variable, target.typeParams), func(bound generic) bool {
		return slices.ContainsFunc(types, func(typ string) bool {
			return len(bound.args) > 0 && typ != types[0] || !m.conforms(typ, bound.substitute(map[string]generic{variable: plain(typ)}))
		})
	})
	for _, i := range positions {
		if !inferable && !args[i].isCast {
			args[i] = m.exactly(target, i, args[i])
		}
	}
}

// exclude casts one argument if the rival would otherwise be chosen, or tie. It reports false if no erased type can
// rule the rival out, as with of(T[]) and of(T).
func (m *method) exclude(rival, target callee, args []expr) bool {
	telling := -1
	for i, arg := range slices.Backward(args) {
		if !m.subtype(arg.typ, rival.erased[i]) {
			return true
		}
		if !m.subtype(target.erased[i], rival.erased[i]) {
			telling = i
		}
	}
	if telling >= 0 {
		args[telling] = m.exactly(target, telling, args[telling])
		return true
	}
	if m.moreSpecific(target, rival) {
		return true
	}
	for i, arg := range args {
		if arg.poly {
			m.pin(arg) // It would take whatever type arguments the rival wants.
		}
		// A cast to the erasure of a type variable would only make the rival fit better.
		element, _ := target.params[i].element()
		if target.erased[i] != rival.erased[i] && arg.typ != target.erased[i] && (!element.isVariable() || !m.typed || arg.typ == nullType) {
			args[i] = m.exactly(target, i, arg)
		}
	}
	return false
}

// breakTies makes sure that the type arguments rule out the rivals that the erased types do not, as those of Properties
// rule out a Map<String, V>. It returns the method's own type arguments if the call has to spell them.
func (m *method) breakTies(target callee, tied []callee, args []expr, want generic) string {
	tied = slices.DeleteFunc(tied, func(rival callee) bool { return !m.applies(rival, args) })
	if len(tied) == 0 {
		return ""
	}
	env, _ := m.infer(target, args, want)
	var chosen []generic
	for _, p := range target.typeParams {
		chosen = append(chosen, env[p.name])
	}
	survives := func(rival callee) bool {
		if len(rival.typeParams) != len(chosen) {
			return len(rival.typeParams) == 0 // A method that is not generic ignores type arguments (JLS 15.12.2.1).
		}
		given := map[string]generic{}
		for i, p := range rival.typeParams {
			given[p.name] = chosen[i]
		}
		rival.params, rival.typeParams = generic{args: rival.params}.substitute(given).args, nil
		return m.applies(rival, args)
	}
	if !m.typed || target.decl.Name == "<init>" || len(chosen) == 0 || !m.denotable(generic{args: chosen}) || slices.ContainsFunc(tied, survives) {
		m.fail("the arguments suit two overloads of %s", target.decl.Name)
		return ""
	}
	return "<" + m.genericNames(chosen, ", ") + ">"
}

// applies reports whether a method that takes the arguments' erased types takes their type arguments too.
func (m *method) applies(c callee, args []expr) bool {
	if m.typed {
		_, ok := m.infer(c, args, generic{})
		return ok
	}
	for i, param := range c.params {
		if !param.has(generic.isVariable) && !m.conforms(args[i].typ, param) {
			return false
		}
	}
	return true
}

// moreSpecific reports whether the rival would take whatever the target does (JLS 15.12.2.5).
func (m *method) moreSpecific(target, rival callee) bool {
	env := map[string]generic{}
	for _, p := range target.typeParams {
		env[p.name] = m.fresh(m.unknown(variable(p.name).erase(target.typeParams)))
	}
	params := make([]expr, len(target.params))
	for i, param := range target.params {
		param = param.substitute(env)
		params[i] = expr{typ: target.erased[i]}
		if !param.isPrimitive() {
			params[i].full = &param
		}
	}
	_, ok := m.infer(rival, params, generic{})
	return ok
}
