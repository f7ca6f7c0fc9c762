package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// isValue reports whether a class is data, which a test should make and never mock.
func (c *catalog) isValue(class *classfile.Class) bool {
	for _, ancestor := range []string{"java/lang/Iterable", "java/util/Map", "java/lang/Comparable", "java/lang/Throwable", "java/lang/Number", "java/lang/CharSequence"} {
		if c.extends(class.Name, ancestor) {
			return true
		}
	}
	if c.classes.InJDK(class.Name) {
		return recipes[class.Name] != nil || !class.Flags.Has(classfile.Abstract)
	}
	if class.IsRecord || classfile.Annotated(class.Annotations, "Entity", "Embeddable", "Document", "Table") {
		return true
	}
	if class.Flags.Has(classfile.Interface) || isComponent(class) {
		return false
	}
	// A bean has nothing but properties.
	behaves := false
	for _, m := range c.methods(class.Name) {
		if m.owner.Name == objectClass || m.Name == "toString" {
			continue
		} else if m.Name == "equals" {
			return true
		}
		const accessor = 8 // bytes of code
		behaves = behaves || m.Code == nil || len(m.Code.Bytes) > accessor || !touchesField(m.Method)
	}
	return !behaves
}

func touchesField(m *classfile.Method) bool {
	instrs, _ := m.Code.Decode() // Code that cannot be decoded touches nothing.
	return slices.ContainsFunc(instrs, func(in classfile.Instr) bool { return in.Op == classfile.OpGetfield || in.Op == classfile.OpPutfield })
}

var collaboratorSuffixes = strings.Fields("Repository Dao DAO Service Client Gateway Publisher Sender Mailer Notifier Template Store Api")

// isCollaborator reports whether a person would mock a class's instances, even where no container is in sight.
func (c *catalog) isCollaborator(class *classfile.Class) bool {
	switch {
	case class == nil:
		return false
	case c.space.options.Steering.Mocked[class.Name]:
		return true
	case c.classes.InJDK(class.Name) || c.isValue(class):
		return false
	}
	return isComponent(class) || slices.ContainsFunc(collaboratorSuffixes, func(suffix string) bool { return strings.HasSuffix(class.Name, suffix) }) ||
		class.Flags.Has(classfile.Interface) && len(c.family(class.Name).subclasses[class.Name]) == 0
}

// isMocked reports whether a mock has its own version of a method.
func isMocked(m member) bool {
	return m.owner.Name != objectClass && !m.Flags.Has(classfile.Final) && !slices.Contains([]string{"equals", "hashCode", "toString", "finalize"}, m.Name)
}

// mayDouble reports whether a subclass can stand in for a class. Mockito could also mock final classes and
// methods, but not with every mock maker, and the replay could not follow it.
func (c *catalog) mayDouble(class *classfile.Class) bool {
	nesting, nested := class.Nesting()
	// A mock of a subclass could become the receiver, and would run none of the subject's code.
	if class != c.subject[0] && c.extends(class.Name, c.subject[0].Name) && c.space.options.Mockito {
		return false
	}
	return c.visible(class.Name) && !class.Flags.Has(classfile.Final) && !class.Flags.Has(classfile.Annotation) && len(class.Permitted) == 0 &&
		(!nested || nesting.Flags.Has(classfile.Static)) && (!c.isValue(class) || c.space.options.Steering.Mocked[class.Name]) &&
		!slices.ContainsFunc(c.ancestry(class.Name), func(name string) bool { return c.load(name) == nil }) &&
		!slices.ContainsFunc(c.methods(class.Name), func(m member) bool {
			return m.owner.Name != objectClass && m.Flags.Has(classfile.Final) && c.usage.called[m.Name]
		})
}

// doubles lists the ways to stand in for a collaborator: a mock, or without Mockito a small subclass of a concrete class.
func (c *catalog) doubles(t *Type, class *classfile.Class, role string) []*Action {
	switch {
	case !c.mayDouble(class):
		return nil
	case c.space.options.Mockito:
		return []*Action{c.mock(t, class, role)}
	case class.Flags.Has(classfile.Abstract) && !c.space.options.Steering.Mocked[class.Name]:
		return nil
	}
	return c.stubs(t, class, true)
}

// mock returns the action that makes a mock. Its parameters are the replies of the methods that the subject may call.
func (c *catalog) mock(t *Type, class *classfile.Class, role string) *Action {
	a := Action{kind: testcase.Mock, member: testcase.Member{Class: class.Name, Name: "<init>", Desc: "()V"}, role: role}
	if len(t.args) > 0 {
		a.signature = t.String()
	}
	methods := slices.DeleteFunc(c.methods(class.Name), func(m member) bool { return !isMocked(m) })
	var silent []testcase.Member
	for _, m := range methods {
		method := testcase.Member{Class: m.owner.Name, Name: m.Name, Desc: m.Desc}
		// Another class may call the methods for the subject, if they are few.
		site := c.usage.sites[signatureOf(m.Name, m.Desc)]
		called := c.accessible(m.owner.Name, m.Flags) && (len(methods) <= 3 || site != nil)
		if called {
			a.watched = append(a.watched, watch{method, site != nil && site.heeded && !isVoid(m.Desc)})
		}
		if r := c.replies(t, m, called, true); r != nil {
			a.abstract, a.params, a.names = append(a.abstract, method), append(a.params, r), append(a.names, "")
		} else {
			silent = append(silent, method)
		}
	}
	a.abstract = append(a.abstract, silent...)
	return c.newAction(a)
}

// A watch is a method of a mock that a test may verify.
type watch struct {
	testcase.Member
	// heeded says that the subject uses its result.
	heeded bool
}

func (a *Action) heeds(method testcase.Member) bool {
	return slices.Contains(a.watched, watch{method, true})
}

// replyTypes lists the types of what a mock's method may return. There are several if calls want different type arguments.
func (c *catalog) replyTypes(t *Type, m member, usual *generic) []*generic {
	site, d := c.usage.sites[signatureOf(m.Name, m.Desc)], methodDeclaration(m.Method)
	if site == nil {
		return []*generic{usual}
	} else if !site.heeded {
		return []*generic{{desc: "V"}}
	}
	var results []*generic
	for _, wanted := range site.wanted {
		if len(d.typeParams) != 1 || !c.nameable(namedType(wanted)) {
			continue
		}
		if _, result := c.params(t.generic, m, binding{d.typeParams[0].name: namedType(wanted)}); result != nil {
			results = append(results, result)
		}
	}
	if results == nil {
		return []*generic{usual}
	}
	return results
}

// mayEcho reports whether a method is declared to return what it is passed, as a repository's save is.
func mayEcho(m *classfile.Method) bool {
	d := methodDeclaration(m)
	return len(d.types) == 1 && d.result != nil && len(d.result.erasure()) != 1 && d.result.String() == d.types[0].String() && d.result.desc != testcase.StringType &&
		testcase.Unbox(d.result.desc) == 0 && m.Desc[1:strings.IndexByte(m.Desc, ')')] == m.Desc[strings.IndexByte(m.Desc, ')')+1:]
}

// signatureOf leaves out a method's result, in which an override may differ.
func signatureOf(name, desc string) string { return name + desc[:strings.IndexByte(desc, ')')+1] }

func lowerFirst(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToLower(first)) + name[size:]
}
