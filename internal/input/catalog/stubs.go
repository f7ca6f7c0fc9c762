package catalog

import (
	"path"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A stub is a lambda or an anonymous class whose replies are inputs. It has to spell out each abstract method,
// so one with more than smallStub of them is a last resort.
const (
	smallStub = 8
	largeStub = 64
	// fewMethods is the most that a stub or a mock can have for all to get replies. Otherwise only those do that the
	// subject calls itself, and not those that it calls through another class.
	fewMethods = 3
)

// wantsStub reports whether a stub of a JDK type could do what its real implementations cannot.
func (c *catalog) wantsStub(class *classfile.Class, hasRecipe bool) bool {
	switch class.Name {
	case "java/io/Reader", "java/io/Writer", "java/io/InputStream", "java/io/OutputStream", "java/lang/Appendable":
		return slices.Contains(c.usage.caught, "java/io/IOException")
	case "java/util/Comparator":
		return true
	}
	return !hasRecipe && class.Flags.Has(classfile.Interface) && !c.Extends(integerClass, class.Name)
}

// isExtensible reports whether a test can declare a subclass of a class, if that is not final.
func (c *catalog) isExtensible(class *classfile.Class) bool {
	return c.CanName(class.Name) && !class.Flags.Has(classfile.Annotation) && len(class.Permitted) == 0 && javatype.EnclosingInstance(class) == ""
}

// isInherited reports whether a subclass that a test declares can use and override a method.
func (c *catalog) isInherited(m lookup.Method) bool {
	return m.Flags.Has(classfile.Protected) || c.CanAccess(m.Owner.Name, m.Flags)
}

// stubs lists the ways to make a stub: one for each constructor. It gives a mock instead where a person would.
// needed says that even a large stub is welcome.
func (c *catalog) stubs(t *input.Type, class *classfile.Class, needed bool) []*input.Step {
	if !c.isExtensible(class) {
		return nil
	}
	concrete, methods := !class.Flags.Has(classfile.Abstract), c.stubbedMethods(class)
	// With Mockito at hand, a person writes a lambda, but no class.
	isLambda := len(methods) == 1 && class.Flags.Has(classfile.Interface)
	if c.options.Mockito && !c.InSubject(class) && c.mayDouble(class) && (!isLambda || c.isCollaborator(class)) {
		return []*input.Step{c.mock(t, class, "")}
	}
	// A method that is abstract only in the tests' Java version would be printed, but inherited in the replay.
	if len(methods) > largeStub || len(methods) > smallStub && !needed || concrete && len(methods) == 0 ||
		slices.ContainsFunc(methods, func(m lookup.Method) bool { return !c.isInherited(m) || m.Code != nil && !concrete }) {
		return nil
	}

	options := c.describeStub(t, methods)
	options.Concrete = concrete
	stub := func(desc string, params []*input.Type) *input.Step {
		s := step.Stub(testcase.Member{Class: class.Name, Name: "<init>", Desc: desc}, params, options)
		s.Signature = signatureIfGeneric(t.Java)
		return c.add(s)
	}
	if class.Flags.Has(classfile.Interface) {
		return []*input.Step{stub("()V", nil)}
	}
	var steps []*input.Step
	for _, m := range lookup.Declared(class) {
		if m.Name == "<init>" && c.isInherited(m) && !lookup.IsGenerated(m.Method) && (m.Desc == "()V" || path.Dir(class.Name) != "java/io") {
			if params, result := c.typesOf(t.Java, m, javatype.Binding{}); !result.IsZero() {
				c.narrowParams(m, params)
				steps = append(steps, stub(m.Desc, params))
			}
		}
	}
	return steps
}

// stubbedMethods lists those that a stub overrides: the abstract ones or, for a concrete class, those that the subject calls.
func (c *catalog) stubbedMethods(class *classfile.Class) []lookup.Method {
	return slices.DeleteFunc(c.InstanceMethods(class.Name), func(m lookup.Method) bool {
		if !class.Flags.Has(classfile.Abstract) {
			return m.Flags.Has(classfile.Final) || !c.isMocked(class, m) || !c.isInherited(m) || c.usage.sitesOf(m) == nil
		}
		inObject := c.Class(javatype.Object).Method(m.Name, m.Desc)
		return !m.Flags.Has(classfile.Abstract) || m.Owner.Flags.Has(classfile.Interface) && inObject != nil && inObject.Flags.Has(classfile.Public)
	})
}

// describeStub gives replies to the methods that the subject may call.
func (c *catalog) describeStub(t *input.Type, methods []lookup.Method) (options step.StubOptions) {
	callsVoid := false
	for _, m := range methods {
		method := step.Method{Member: m.MemberOf(m.Owner.Name)}
		if len(t.Java.Args) > 0 {
			b := c.bindingAs(t.Java, m.Owner)
			for _, param := range c.signatureOf(m.Method).Params {
				method.Casts = append(method.Casts, b.Apply(param).Erasure())
			}
		}
		if len(methods) <= fewMethods || c.usage.called[m.Name] {
			method.Replies, callsVoid = c.replies(t, m, false), callsVoid || isVoid(m)
		}
		options.Methods = append(options.Methods, method)
	}
	// A call that gives nothing back can only be seen if the stub logs it.
	if callsVoid && c.options.MaxCalls > 0 {
		list := javatype.ClassType("java/util/List", javatype.ClassType(javatype.Object))
		empty := step.Constructor(testcase.Member{Class: "java/util/ArrayList", Name: "<init>", Desc: "()V"})
		empty.Signature = list.String()
		options.CallLog = c.customObject(list, c.add(empty))
		options.CallLog.NonNull = false
	}
	return options
}

func isVoid(m lookup.Method) bool { return strings.HasSuffix(m.Desc, ")V") }
