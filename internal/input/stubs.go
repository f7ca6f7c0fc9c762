package input

import (
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// A stub is a lambda or an anonymous class whose replies are inputs. It has to
// spell out each abstract method, so a large one is a last resort.
const (
	smallStub = 8
	largeStub = 64
)

// wantsStub reports whether a stub of a JDK type could do what its real implementations cannot.
func (c *catalog) wantsStub(class *classfile.Class, hasRecipe bool) bool {
	switch class.Name {
	case "java/io/Reader", "java/io/Writer", "java/io/InputStream", "java/io/OutputStream", "java/lang/Appendable":
		return slices.Contains(c.usage.caught, "java/io/IOException")
	case "java/util/Comparator":
		return true
	}
	return !hasRecipe && class.Flags.Has(classfile.Interface) && !c.extends(integerClass, class.Name)
}

// stubs lists the ways to make a stub: one for each constructor. That of a concrete class overrides what the subject calls.
func (c *catalog) stubs(t *Type, class *classfile.Class, needed bool) []*Action {
	nesting, nested := class.Nesting()
	concrete := !class.Flags.Has(classfile.Abstract)
	if class.Flags.Has(classfile.Annotation) || len(class.Permitted) > 0 ||
		!c.visible(class.Name) || nested && !nesting.Flags.Has(classfile.Static) {
		return nil
	}
	inherits := func(owner string, flags classfile.Flags) bool {
		return flags.Has(classfile.Protected) || c.accessible(owner, flags)
	}
	abstract := slices.DeleteFunc(c.methods(class.Name), func(m member) bool {
		if concrete {
			return !isMocked(m) || !inherits(m.owner.Name, m.Flags) || c.usage.sites[signatureOf(m.Name, m.Desc)] == nil
		}
		inObject := c.load(objectClass).Method(m.Name, m.Desc)
		return !m.Flags.Has(classfile.Abstract) || m.owner.Flags.Has(classfile.Interface) && inObject != nil && inObject.Flags.Has(classfile.Public)
	})
	// With Mockito at hand, a person writes a lambda, but no class.
	isLambda := len(abstract) == 1 && class.Flags.Has(classfile.Interface)
	if c.space.options.Mockito && !slices.Contains(c.subject, class) && c.mayDouble(class) && (!isLambda || c.isCollaborator(class)) {
		return []*Action{c.mock(t, class, "")}
	}
	// A method that is abstract only in the tests' Java version would be printed, but inherited in the replay.
	if len(abstract) > largeStub || len(abstract) > smallStub && !needed ||
		slices.ContainsFunc(abstract, func(m member) bool { return !inherits(m.owner.Name, m.Flags) || m.Code != nil && !concrete }) || concrete && len(abstract) == 0 {
		return nil
	}

	// Only the methods that the subject may call need replies. Another class may call them for it, if they are few.
	var answered, silent []testcase.Member
	var answers []*Type
	casts := map[testcase.Member][]string{}
	for _, m := range abstract {
		method := testcase.Member{Class: m.owner.Name, Name: m.Name, Desc: m.Desc}
		if len(t.args) > 0 {
			casts[method] = c.castsOf(t, m)
		}
		if r := c.replies(t, m, len(abstract) <= 3 || c.usage.called[m.Name], false); r != nil {
			answered, answers = append(answered, method), append(answers, r)
		} else {
			silent = append(silent, method)
		}
	}
	// A call that gives nothing back can only be seen if the stub notes it.
	var journal []*Type
	if c.space.options.MaxCalls > 0 && slices.ContainsFunc(abstract, func(m member) bool { return isVoid(m.Desc) && (len(abstract) <= 3 || c.usage.called[m.Name]) }) {
		journal = []*Type{c.journal()}
	}
	stub := func(desc string, params []*Type) *Action {
		a := Action{
			kind: testcase.Stub, member: testcase.Member{Class: class.Name, Name: "<init>", Desc: desc},
			params: slices.Concat(params, journal, answers), abstract: slices.Concat(answered, silent), journaled: journal != nil, overrides: concrete,
			casts: casts,
		}
		if len(t.args) > 0 {
			a.signature = t.String()
		}
		return c.newAction(a)
	}
	if class.Flags.Has(classfile.Interface) {
		return []*Action{stub("()V", nil)}
	}
	var actions []*Action
	for _, m := range class.Methods {
		if m.Name == "<init>" && inherits(class.Name, m.Flags) && !isGenerated(m) && (m.Desc == "()V" || path.Dir(class.Name) != "java/io") {
			if params, result := c.params(t.generic, member{class, m}, binding{}); result != nil {
				c.steer(member{class, m}, params)
				actions = append(actions, stub(m.Desc, params))
			}
		}
	}
	return actions
}

func isVoid(desc string) bool { return strings.HasSuffix(desc, ")V") }

// journal returns the type of an empty list that only a stub adds to.
func (c *catalog) journal() *Type {
	list := classType("java/util/List", classType(objectClass))
	t := &Type{generic: list, desc: list.desc, kind: object}
	maker := Action{kind: testcase.New, member: testcase.Member{Class: "java/util/ArrayList", Name: "<init>", Desc: "()V"}, signature: list.String()}
	t.base, t.makers, c.views = t, []*Action{c.newAction(maker)}, append(c.views, t)
	return t
}

// logsArgument reports whether a stub's journal gets a method's first argument. If there is none, or
// if there are several void methods to tell apart, it gets the method's name.
func (a *Action) logsArgument(method testcase.Member) bool {
	return !strings.HasPrefix(method.Desc, "()") &&
		!slices.ContainsFunc(a.abstract, func(other testcase.Member) bool { return other != method && isVoid(other.Desc) })
}

// replies returns the type of a method's list of replies, or nil if it has only one thing to say.
func (c *catalog) replies(t *Type, m member, called, ofMock bool) *Type {
	if !called {
		return nil
	}
	_, result := c.params(t.generic, m, binding{})
	if result == nil {
		return nil
	}
	reply := &Type{generic: result, desc: result.erasure(), kind: object, required: true}
	results := []*generic{result}
	if reply.base = reply; ofMock {
		if results = c.replyTypes(t, m, result); results[0].desc != "V" && mayEcho(m.Method) {
			reply.makers = []*Action{c.newAction(Action{echoes: true})}
		}
	}
	for _, result = range results {
		returns := Action{}
		if result.desc != "V" {
			returns.params = []*Type{c.typeOf(result)}
			// No collaborator returns null for a collection or an Optional.
			if _, isEmptiable := emptyResults[result.erasure()]; isEmptiable && (ofMock || c.space.options.Contracts && isComponent(c.subject[0])) {
				returns.params[0] = c.required(result)
			}
		}
		// A result that the subject drops needs no reply, unless another is to throw.
		if result.desc != "V" || isVoid(m.Desc) {
			reply.makers = append(reply.makers, c.newAction(returns))
		}
	}
	for _, exception := range c.exceptions(m, ofMock || c.space.options.Contracts && isComponent(c.subject[0])) {
		reply.makers = append(reply.makers, c.newAction(Action{throws: true, params: []*Type{c.required(classType(exception))}}))
	}
	if result.desc == "V" && !slices.ContainsFunc(reply.makers, func(a *Action) bool { return a.throws }) {
		return nil
	}
	c.views = append(c.views, reply)
	list := &Type{generic: result, kind: replies, element: reply, required: true}
	list.base = list
	return list
}

// exceptions lists those that a method may throw and the subject may handle, and then if asked the others that it declares.
func (c *catalog) exceptions(m member, all bool) []string {
	const (
		most      = 4
		unchecked = "java/lang/RuntimeException"
	)
	var names []string
	add := func(name string) {
		if len(names) < most && !slices.Contains(names, name) && c.visible(name) {
			names = append(names, name)
		}
	}
	// A thrown type variable has been bound to something unchecked.
	declared := m.Exceptions
	if slices.Contains([]byte(m.Signature), '^') {
		declared = nil
	}
	for _, caught := range c.usage.caught {
		switch {
		case c.extends(unchecked, caught):
			add(unchecked)
		case c.extends(caught, unchecked) || slices.ContainsFunc(declared, func(d string) bool { return c.extends(caught, d) }):
			add(caught)
		}
		for _, name := range declared {
			if c.extends(name, caught) {
				add(name)
			}
		}
	}
	for _, name := range declared {
		if all {
			add(name)
		}
	}
	return names
}
