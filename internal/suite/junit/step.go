package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// A call is the expression for a New or Call step.
type call struct {
	expr
	target callee
	// operands holds an expression for each of the step's arguments.
	operands []expr
	// exact says that javac gives the expression just the type that we do, and not a subtype.
	exact bool
	// typeArguments go before the method's name, where javac cannot be left to infer them.
	typeArguments string
}

// arrange prints a step before the last, and returns the expression for its result.
func (m *method) arrange(i int) expr {
	step := m.steps[i]
	name, want := m.firstUse(i)
	if sig, ok := parseSignature(step.Signature); ok && m.denotable(sig.types[0]) {
		// A person writes List<String> names = new ArrayList<>().
		made := sig.types[0]
		isCollection := step.Kind == testcase.New && strings.HasPrefix(made.name, "java/util/") && want.form == 'L'
		if !isCollection || !slices.EqualFunc(want.args, made.args, generic.equal) || !m.denotable(want) || !m.suffices(i, want) {
			want = made
		}
	}
	switch {
	case step.Kind == testcase.Mock:
		return m.mock(i, name)
	case m.fields[i] == "-":
	case m.fields[i] != "":
		typ := classType(step.Member.Class)
		return expr{text: m.fields[i], typ: typeOf(typ.name), full: &typ}
	case step.Kind == testcase.New || step.Kind == testcase.Call:
		if want.form == 0 && step.Kind == testcase.New && m.typed {
			return m.keep(i, m.call(step, nil, m.suggested(i)), name, want)
		}
		return m.keep(i, m.call(step, nil, want), name, want)
	case step.Kind == testcase.Stub:
		return m.stub(step, name, want)
	case step.Kind == testcase.GetField:
		return m.getField(step.Member, m.references[i] > 0)
	case step.Kind == testcase.SetField:
		m.setField(step)
	case step.Kind == testcase.Let && len(step.Args) == 1:
		v := step.Args[0]
		if v.Kind == testcase.Result {
			return m.value(v)
		}
		if v.Kind == testcase.String {
			v.Type = testcase.StringType
		}
		return m.declare(expr{typ: v.Type}, name, m.initializer(v))
	default:
		m.fail("the step %s is malformed", step)
	}
	return expr{}
}

// keep makes a call's result available to later steps.
func (m *method) keep(i int, c call, name string, want generic) expr {
	m.throws = append(m.throws, c.target.throws...)
	if !m.fluent[i] {
		c.same = nil
	}
	switch {
	case m.err != nil:
		return expr{}
	case m.inline[i]:
		if c.inlined = &m.pinned[i]; !c.exact {
			m.pin(c.expr)
		}
		return c.expr
	case c.same != nil:
		m.line(c.text + ";")
		return *c.same
	case m.references[i] == 0 || c.typ == "V":
		m.line(c.text + ";")
		return expr{}
	}
	// The JDK's types say less about a value than its parameter's name does.
	if !isPrimitive(c.typ) && !strings.HasPrefix(classOf(c.typ), "java/") {
		name = ""
	}
	if m.typed && len(want.args) > 0 && want.form == 'L' && !slices.ContainsFunc(want.args, generic.isWildcard) &&
		m.fits(m.fullType(c.expr), want) && m.suffices(i, want) {
		c.typ, c.full = want.erase(nil), &want
	}
	return m.declare(c.expr, name, c.text)
}

// pin asks for another printing, in which the expression has a variable.
func (m *method) pin(e expr) {
	if e.inlined != nil {
		*e.inlined, m.again = true, true
	}
}

// firstUse returns the name and the type of the first parameter that a result is passed for, as far as they are known.
func (m *method) firstUse(result int) (name string, want generic) {
	for _, step := range m.steps[result+1:] {
		if journals(step, result) > 0 {
			return "calls", generic{}
		}
		if i := slices.IndexFunc(step.Args, testcase.ResultOf(result).Equal); i >= 0 {
			target, _, _ := m.resolve(classType(step.Member.Class), step.Member)
			if i -= len(step.Args) - len(target.params); i >= 0 {
				return target.paramName(i), m.concrete(target.params[i])
			}
		}
	}
	return "", generic{}
}

// journals counts the methods of a stub that add to a result.
func journals(step testcase.Step, result int) (count int) {
	for _, a := range step.Answers {
		if a.Journal.Equal(testcase.ResultOf(result)) {
			count++
		}
	}
	return count
}

// suggested returns the type of a new object as the literals passed to its methods suggest it: Box<Integer> for put(1).
// A wildcard stands where they suggest nothing.
func (m *method) suggested(result int) generic {
	self := classType(m.steps[result].Member.Class)
	for _, p := range m.typeParams(self.name) {
		self.args = append(self.args, variable(p.name))
	}
	env := map[string]generic{}
	for _, step := range m.steps[result+1:] {
		if len(self.args) == 0 || step.Kind != testcase.Call || !step.Receiver.Equal(testcase.ResultOf(result)) {
			continue
		}
		target, _, _ := m.resolve(self, step.Member)
		for i, param := range target.params[:min(len(target.params), len(step.Args))] {
			v := step.Args[i]
			if !param.isVariable() || v.Kind == testcase.Null {
				continue
			}
			typ := plain(boxOf(v.Type))
			if earlier, ok := env[param.name]; ok && !earlier.equal(typ) || typ.form == 0 {
				typ = generic{form: '*'}
			}
			env[param.name] = typ
		}
	}
	want := classType(self.name, slices.Repeat([]generic{{form: '*'}}, len(self.args))...)
	for i, arg := range self.args {
		if typ, ok := env[arg.name]; ok {
			want.args[i] = typ
		}
	}
	return want
}

// suffices reports whether a variable of the type would need no cast where later steps use the result.
func (m *method) suffices(result int, typ generic) bool {
	for _, step := range m.steps[result+1:] {
		uses := -journals(step, result)
		redirect(step, func(r int) int {
			if r == result {
				uses++
			}
			return r
		})
		if step.Kind == testcase.Call && step.Receiver.Equal(testcase.ResultOf(result)) {
			if _, _, ok := m.resolve(typ, step.Member); ok {
				uses--
			}
		}
		params, _, _ := classfile.ParseDescriptor(step.Member.Desc)
		for i, param := range params[:min(len(params), len(step.Args))] {
			if step.Args[i].Equal(testcase.ResultOf(result)) && m.subtype(typ.erase(nil), param) {
				uses--
			}
		}
		if uses > 0 {
			return false
		}
	}
	return true
}

func (m *method) call(step testcase.Step, after []testcase.Value, want generic) call {
	if step.Kind == testcase.New {
		return m.construct(step, after, want)
	}
	member := step.Member
	on, qualifier := classType(member.Class), ""
	var same *expr
	if member.Static {
		qualifier = m.className(member.Class)
	} else {
		receiver := m.receiver(step)
		on, qualifier, same = m.viewType(receiver), receiver.primary(), &receiver
		if receiver.inlined != nil {
			qualifier, same = qualifier+softBreak, receiver.same
		} else if receiver.isCast {
			uncast := m.value(step.Receiver)
			same = &uncast
		}
	}
	target, rivals, ok := m.resolve(on, member)
	if !ok || !isIdentifier(member.Name) {
		m.fail("the test cannot call %s.%s", classfile.JavaName(member.Class), member.Name)
		return call{}
	}
	if len(on.args) > 0 && m.signatures(on, member.Name) != m.signatures(m.loosest(on.name), member.Name) {
		m.fail("type arguments make %s ambiguous", member.Name)
	}
	c := m.invoke(target, rivals, step.Args, after, want)
	c.text, c.same = qualifier+"."+c.typeArguments+member.Name+"("+c.text+")", same
	return c
}

// receiver returns the object to call, with a static type on which the call compiles.
func (m *method) receiver(step testcase.Step) expr {
	receiver := m.exposed(m.value(step.Receiver))
	if receiver.poly {
		m.pin(receiver)
	}
	named := typeOf(step.Member.Class)
	target, _, ok := m.resolve(m.viewType(receiver), step.Member)
	// On a supertype, a method of the same name is the same method only if it can be overridden.
	if !ok || receiver.typ == nullType || !m.subtype(receiver.typ, named) && !target.flags.Has(classfile.Public) {
		target, _, ok = m.resolve(classType(step.Member.Class), step.Member)
		if ok && m.needsRawOwner(target, step.Args) {
			named = typeOf(target.owner.Name)
		}
		return m.cast(receiver, named)
	}
	if m.needsRawOwner(target, step.Args) {
		return m.cast(receiver, typeOf(target.owner.Name))
	}
	return receiver
}

// needsRawOwner reports whether the receiver's class narrows a parameter too far for an argument that was chosen by its
// erasure, as a class that extends Box<Integer> does put(T) for a String.
func (m *method) needsRawOwner(target callee, args []testcase.Value) bool {
	for i, v := range args[:min(len(args), len(target.erased))] {
		if target.erased[i] != target.declared[i] && !m.subtype(boxOf(m.value(v).typ), target.erased[i]) {
			return true
		}
	}
	return target.overridden
}

func (m *method) construct(step testcase.Step, after []testcase.Value, want generic) call {
	class := step.Member.Class
	target, rivals, ok := m.resolve(classType(class), testcase.Member{Name: "<init>", Desc: step.Member.Desc})
	if !ok || target.owner.Flags.Has(classfile.Abstract) || !m.nameable(typeOf(class)) {
		m.fail("the test cannot construct %s", classfile.JavaName(class))
		return call{}
	}
	target.result, target.returns = typeOf(class), classType(class)
	typeArguments := ""
	if m.typed && len(m.typeParams(class)) > 0 {
		target, typeArguments = m.diamond(target), "<>"
		for i, rival := range rivals {
			rivals[i] = m.diamond(rival)
		}
	}
	prefix, outer := m.newPrefix(target.owner, step.Args)
	c := m.invoke(target, rivals, step.Args[len(outer):], after[min(len(outer), len(after)):], want)
	c.text, c.operands = prefix+typeArguments+"("+c.text+")", append(outer, c.operands...)
	return c
}

// instantiation prints what comes before the body of an anonymous class.
func (m *method) instantiation(step testcase.Step, super generic) (c call) {
	class := m.load(super.name)
	prefix, outer := m.newPrefix(class, step.Args)
	if len(super.args) > 0 {
		prefix += "<" + m.genericNames(super.args, ", ") + ">"
	}
	if !class.Flags.Has(classfile.Interface) {
		target, rivals, ok := m.choose(super, testcase.Member{Name: "<init>", Desc: step.Member.Desc}, true)
		if !ok {
			m.fail("the test cannot construct %s", classfile.JavaName(class.Name))
			return call{}
		}
		m.throws = append(m.throws, target.throws...)
		c = m.invoke(target, rivals, step.Args[len(outer):], nil, generic{})
	}
	c.text = prefix + "(" + c.text + ")"
	return c
}

// newPrefix returns "new C", or "outer.new C" and the outer instance.
func (m *method) newPrefix(c *classfile.Class, args []testcase.Value) (prefix string, outer []expr) {
	class := outerOf(c)
	switch {
	case class == "":
		return "new " + m.className(c.Name), nil
	case len(args) == 0 || args[0].Kind == testcase.Null:
		m.fail("%s needs an enclosing instance", classfile.JavaName(c.Name))
		return "", nil
	case m.typed && len(m.typeParams(class)) > 0:
		m.fail("%s takes type arguments from its enclosing instance", classfile.JavaName(c.Name))
	}
	instance := m.value(args[0])
	m.pin(instance)
	// A subclass may hide the inner class, or give type arguments to only half of its name.
	if instance.typ != typeOf(class) {
		instance = m.cast(instance, typeOf(class))
	}
	return instance.primary() + ".new " + m.simpleName(c.Name), []expr{instance}
}
