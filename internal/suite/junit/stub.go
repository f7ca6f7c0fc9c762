package junit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// closureConstants is what a lambda or an anonymous class adds to the constant pool.
const closureConstants = 10

// An override is one method of a stub.
type override struct {
	family
	model callee
	// replies holds a statement for each reply, and thrown the checked exceptions among them.
	replies, thrown []string
	answer          testcase.Answer
}

// stub declares a variable that holds a lambda or an anonymous class.
func (m *method) stub(step testcase.Step, name string, want generic) expr {
	class := m.load(step.Member.Class)
	if class == nil || class.Flags.Has(classfile.Final) || class.Flags.Has(classfile.Enum) || len(class.Permitted) > 0 ||
		class.Name == "java/lang/Enum" || class.Name == "java/lang/Record" || !m.nameable(typeOf(class.Name)) {
		m.fail("the test cannot extend %s", classfile.JavaName(step.Member.Class))
		return expr{}
	}
	if m.typed && step.Signature == typeOf(class.Name) && len(m.typeParams(class.Name)) > 0 {
		m.fail("the stub of %s has to be raw", classfile.JavaName(class.Name))
	}
	m.constants += closureConstants
	super := m.stubType(class, want)
	result := expr{typ: typeOf(class.Name)}
	if m.typed {
		result.full = &super
	}
	// A lambda's parameters must differ from its variable.
	result.text = m.variables.claim(cmp.Or(name, m.variableFor(result.typ)))

	// A lambda would take its parameters from a raw variable, and could be serialized, which the worker's stub cannot.
	functional := class.Flags.Has(classfile.Interface) && (m.typed || len(super.args) == 0) &&
		!m.subtype(result.typ, "Ljava/io/Serializable;")
	overrides, lambda := m.overrides(super, step.Answers, functional)
	if m.err != nil {
		return expr{}
	}
	var text string
	if lambda {
		text = m.lambda(overrides[0])
	} else {
		text = strings.TrimSuffix(block(m.instantiation(step, super).text, m.classBody(class.Name, overrides)), "\n")
	}
	m.line(m.variableType(result) + " " + result.text + " = " + strings.Replace(text, " {\n}", " {}", 1) + ";")
	return result
}

// stubType returns the type that a stub extends.
func (m *method) stubType(class *classfile.Class, want generic) generic {
	raw, loosest := classType(class.Name), m.loosest(class.Name)
	if len(loosest.args) == 0 {
		return raw
	}
	self := m.diamond(callee{owner: class})
	if m.typed {
		env, ok := m.infer(self, nil, want)
		super := self.returns.substitute(env)
		// Type arguments can make two methods clash.
		if !ok || !m.denotable(super) || len(m.families(super)) != len(m.families(loosest)) {
			m.fail("no type arguments suit %s", classfile.JavaName(class.Name))
		}
		return super
	}
	// A raw class forgets the arguments that it gives to its supertypes, and with them which methods override which.
	if !slices.ContainsFunc(slices.Concat(m.obligations(loosest)...), func(c callee) bool { return !slices.Equal(c.erased, c.declared) }) &&
		len(m.obligations(raw)) == len(m.obligations(loosest)) {
		return raw
	}
	if !m.withinBounds(self.typeParams, m.supertypes(loosest)[0].env) {
		m.fail("no type arguments suit %s", classfile.JavaName(class.Name))
	}
	return loosest
}

// overrides returns a stub's methods, and whether a lambda can stand for them.
func (m *method) overrides(super generic, answers []testcase.Answer, functional bool) (all []override, lambda bool) {
	open := m.obligations(super)
	if !m.load(super.name).Flags.Has(classfile.Abstract) {
		open = slices.DeleteFunc(slices.Clone(m.families(super)), func(f family) bool {
			return !slices.ContainsFunc(answers, func(a testcase.Answer) bool { return f[0].decl.Name == a.Name && f[0].decl.Desc == a.Desc })
		})
	}
	replies, given := make([][]testcase.Reply, len(open)), make([]testcase.Answer, len(open))
	for _, a := range answers {
		i := slices.IndexFunc(open, func(f family) bool {
			return slices.ContainsFunc(f, func(c callee) bool { return c.decl.Name == a.Name && c.decl.Desc == a.Desc })
		})
		if i < 0 {
			m.fail("%s has no abstract method %s%s", classfile.JavaName(super.name), a.Name, a.Desc)
			return nil, false
		}
		replies[i], given[i] = distinct(a.Replies), a
	}
	if lambda = functional && len(open) == 1 && len(replies[0]) <= 1; lambda {
		sig, _ := parseSignature(m.model(open[0]).decl.Signature)
		lambda = len(sig.typeParams) == 0
	}
	if !lambda {
		m.hidden = m.inheritedNames(super.name)
		defer func() { m.hidden = nil }()
	}
	for i, f := range open {
		o := override{family: f, model: m.model(f), answer: given[i]}
		m.checkOverride(o)
		for _, r := range replies[i] {
			o.replies = append(o.replies, m.reply(&o, r))
		}
		if len(o.replies) == 0 {
			o.replies = []string{zeroReply(o.model.result)}
		}
		all = append(all, o)
	}
	return all, lambda
}

// distinct drops the replies at the end that only repeat the one before.
func distinct(replies []testcase.Reply) []testcase.Reply {
	n := len(replies)
	for n > 1 && replies[n-1].Throws == replies[n-2].Throws && replies[n-1].Echoes == replies[n-2].Echoes && replies[n-1].Value.Equal(replies[n-2].Value) {
		n--
	}
	return replies[:n]
}

func (m *method) checkOverride(o override) {
	c := o.model
	name := classfile.JavaName(c.owner.Name) + "." + c.decl.Name
	types := append([]string{c.returns.erase(c.typeParams)}, c.erased...)
	if !isIdentifier(c.decl.Name) || !c.flags.Has(classfile.Protected) && !m.accessible(c.owner.Name, c.flags) ||
		slices.ContainsFunc(types, func(typ string) bool { return !m.nameable(typ) }) {
		m.fail("the test cannot override %s", name)
	}
	for _, other := range m.mostSpecific(o.family) {
		if m.typed && other.decl != c.decl && (!slices.EqualFunc(c.params, other.params, generic.equal) ||
			len(c.typeParams)+len(other.typeParams) > 0 || !m.fits(c.returns, other.returns)) {
			m.fail("only an erased method can override %s", name)
		}
	}
}

func zeroReply(result string) string {
	switch {
	case result == "V":
		return "return;"
	case result == "Z":
		return "return false;"
	case isPrimitive(result):
		return "return 0;"
	}
	return "return null;"
}

// reply returns the statement that ends a call.
func (m *method) reply(o *override, r testcase.Reply) string {
	c, v := o.model, r.Value
	if !r.Throws && c.result == "V" {
		return zeroReply(c.result)
	}
	if v.Kind == testcase.Primitive && !isPrimitive(c.result) {
		v.Kind, v.Type = testcase.Boxed, boxOf(v.Type)
	}
	// Every call returns the same array.
	e := m.operand(v, "", v.Kind == testcase.Array)
	// A constant is spelled before it is known to be for a class body.
	if v.Kind == testcase.Result && m.hidden != nil && slices.ContainsFunc(strings.FieldsFunc(e.text, isPunctuation), func(word string) bool { return m.hidden[word] }) {
		e = m.declare(expr{typ: e.typ, full: e.full}, "", e.text)
	}
	if r.Throws {
		if !m.subtype(e.typ, "Ljava/lang/Throwable;") || e.typ == nullType || !m.mayThrow(o.family, e.typ) {
			m.fail("%s cannot throw %s", c.decl.Name, classfile.TypeName(e.typ))
		} else if !m.unchecked(e.typ) && !slices.Contains(o.thrown, e.typ) {
			o.thrown = append(o.thrown, e.typ)
		}
		return "throw " + e.text + ";"
	}
	result := c.returns.erase(c.typeParams)
	switch {
	case isPrimitive(result) && boxOf(e.typ) == boxOf(result):
	case isPrimitive(result) || !m.subtype(boxOf(e.typ), result) && (result != c.result || !m.subtype(result, e.typ)):
		m.fail("%s cannot return %s", c.decl.Name, classfile.TypeName(e.typ))
	case !m.subtype(boxOf(e.typ), result) || !m.typed && !m.conforms(boxOf(e.typ), c.returns):
		e = m.cast(e, result)
	}
	if m.typed && !isPrimitive(result) && !m.fits(m.fullType(expr{typ: boxOf(e.typ), full: e.full}), c.returns) {
		m.fail("the reply of %s has other type arguments", c.decl.Name)
	}
	if v.Kind == testcase.Boxed && !e.isCast {
		e = m.loosely(v)
	}
	return "return " + e.text + ";"
}

func isPunctuation(r rune) bool { return strings.ContainsRune(".()[] ", r) }

// parameterNames names a method's parameters so that they hide no variable.
func (m *method) parameterNames(c callee) []string {
	taken, names := maps.Clone(m.variables), make([]string, len(c.erased))
	for i, typ := range c.erased {
		name := m.variableFor(typ)
		if c.declared[i] == objectType {
			name = "item"
		}
		names[i] = taken.claim(cmp.Or(c.paramName(i), name))
	}
	return names
}

func (m *method) lambda(o override) string {
	// javac must have access to the parameters' types, though a lambda does not spell them.
	if slices.ContainsFunc(append([]generic{o.model.returns}, o.model.params...), func(g generic) bool {
		return g.has(func(part generic) bool { return part.form == 'L' && !m.nameable(typeOf(part.name)) })
	}) {
		m.fail("the test cannot override %s", o.model.decl.Name)
	}
	params := strings.Join(m.parameterNames(o.model), ", ")
	if len(o.model.params) != 1 {
		params = "(" + params + ")"
	}
	if value, ok := strings.CutPrefix(o.replies[0], "return "); ok {
		return params + " -> " + strings.TrimSuffix(value, ";")
	}
	log := m.log(o)
	switch {
	case log == "" || o.body("") != "":
		return strings.TrimSuffix(block(params+" ->", log+o.body("")), "\n")
	case len(o.model.params) == 1 && o.answer.LogsArgument:
		return m.value(o.answer.Journal).text + "::add"
	}
	return params + " -> " + strings.TrimSuffix(log, ";\n")
}

// log returns the statement with which a method adds to its journal, or "".
func (m *method) log(o override) string {
	if o.answer.Journal.IsZero() {
		return ""
	}
	entry := m.value(testcase.Text(o.answer.Name)).text
	if o.answer.LogsArgument {
		entry = m.parameterNames(o.model)[0]
	}
	return m.value(o.answer.Journal).text + ".add(" + entry + ");\n"
}

func (m *method) classBody(class string, overrides []override) string {
	m.hidden = m.inheritedNames(class)
	defer func() { m.hidden = nil }()
	outside := m.variables
	m.variables = maps.Clone(outside)
	defer func() { m.variables = outside }()

	var fields string
	counters := make([]string, len(overrides))
	for i, o := range overrides {
		if len(o.replies) > 1 {
			// With no initializer, a counter keeps what it counted during the super constructor.
			counters[i] = m.variables.claim(o.model.decl.Name + "Calls")
			fields += "private int " + counters[i] + ";\n"
		}
	}
	var members []string
	if fields != "" {
		members = append(members, fields)
	}
	for i, o := range overrides {
		header := "@" + m.className("java/lang/Override") + "\n" + m.header(o)
		members = append(members, strings.Replace(block(header, m.log(o)+o.body(counters[i])), " {\n}", " {}", 1))
	}
	return strings.Join(members, "\n")
}

// header prints a method's declaration: as inherited, or else erased, which overrides too (JLS 8.4.2).
func (m *method) header(o override) string {
	c, text := o.model, ""
	var flags classfile.Flags
	for _, member := range o.family {
		flags |= member.flags
		m.uses.declaration(member.annotations)
	}
	if flags.Has(classfile.Public) {
		text = "public "
	} else if flags.Has(classfile.Protected) {
		text = "protected "
	}
	spell := func(g generic) string {
		if m.typed {
			return m.genericName(g)
		}
		return m.typeName(g.erase(c.typeParams))
	}
	if m.typed && len(c.typeParams) > 0 {
		var declarations []string
		for _, p := range c.typeParams {
			m.hidden[p.name] = true
		}
		for _, p := range c.typeParams {
			if len(p.bounds) > 1 || len(p.bounds) == 1 && !p.bounds[0].equal(plain(objectType)) {
				p.name += " extends " + m.genericNames(p.bounds, " & ")
			}
			declarations = append(declarations, p.name)
		}
		text += "<" + strings.Join(declarations, ", ") + "> "
	}
	params := m.parameterNames(c)
	for i, param := range c.params {
		params[i] = spell(param) + " " + params[i]
	}
	if last := len(params) - 1; c.flags.Has(classfile.Varargs) && last >= 0 {
		params[last] = strings.Replace(params[last], "[] ", "... ", 1)
	}
	text += spell(c.returns) + " " + c.decl.Name + "(" + strings.Join(params, ", ") + ")"
	for i, typ := range o.thrown {
		text += []string{" throws ", ", "}[min(i, 1)] + m.typeName(typ)
	}
	return text
}

// body returns the statements of a method, which counts its calls if it has several replies.
func (o override) body(counter string) string {
	last := len(o.replies) - 1
	final := o.replies[last] + "\n"
	if final == "return;\n" {
		final = ""
	}
	if last == 0 {
		return final
	}
	if first := o.replies[0]; !slices.ContainsFunc(o.replies[:last], func(r string) bool { return r != first }) {
		switch first + o.replies[last] {
		case "return true;return false;":
			return fmt.Sprintf("return ++%s <= %d;\n", counter, last)
		case "return false;return true;":
			return fmt.Sprintf("return ++%s > %d;\n", counter, last)
		}
		relation := "<="
		if last == 1 {
			relation = "=="
		}
		return block(fmt.Sprintf("if (++%s %s %d)", counter, relation, last), first+"\n") + final
	}
	var cases string
	for i, r := range o.replies[:last] {
		cases += fmt.Sprintf("case %d: %s\n", i+1, r)
	}
	return block("switch (++"+counter+")", cases+"default: "+o.replies[last]+"\n")
}
