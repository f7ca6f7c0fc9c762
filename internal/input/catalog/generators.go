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

// Limits on the ways to make one type. More would thin out the search.
const (
	maxSubtypes  = 10
	maxTested    = 40
	maxFactories = 16
)

// generators lists the ways to get a new value of an object type.
func (c *catalog) generators(t *input.Type, class *classfile.Class) []*input.Step {
	if _, missing := c.missingAncestor(class.Name); missing {
		return nil
	}
	if times := c.timeGenerators(t, class); times != nil {
		return times
	}
	if c.options.Realistic && c.options.Mockito && class.Name == executorService && c.mayDouble(class) {
		return c.doubles(t, class, "") // Only a mock can be slow to shut down.
	}
	if provided := c.provided(class.Name); provided != nil {
		return provided
	}
	if c.InJDK(class.Name) {
		return c.jdkGenerators(t, class)
	}
	if c.options.Realistic && c.options.Mockito && c.isOfServletContainer(class) && c.mayDouble(class) {
		return c.doubles(t, class, "")
	}
	own := c.InSubject(class)
	// The subject's own classes get every way, since each runs more of its code.
	// A service is wired by its constructor alone, so that all its tests have the same mocks.
	everyWay := own && c.options.MaxCalls > 0 && !c.isService(class)
	var generators []*input.Step
	if c.CanName(class.Name) {
		generators = c.inject(t, class, c.constructors(t, class))
		if len(generators) == 0 || everyWay || class.Flags.Has(classfile.Enum) {
			generators = append(generators, c.factories(t, class)...)
		} else {
			generators = append(generators, c.constants(t, class)...)
		}
	}
	if class.Flags.Has(classfile.Enum) {
		return generators
	}
	direct := len(generators) > 0
	if !direct || everyWay {
		generators = append(generators, c.builders(t, class)...)
	}
	if nesting, ok := class.Nesting(); ok && !direct && nesting.Outer != "" && c.CanName(nesting.Outer) {
		outer := c.Class(nesting.Outer)
		generators = slices.Concat(generators, c.factories(t, outer), c.derivations(t, outer))
	}
	if class.Flags.Has(classfile.Abstract) {
		candidates := slices.Clone(c.usage.tested)
		for _, name := range c.Subclasses(class.Name) {
			candidates = append(candidates, javatype.ClassType(name))
		}
		generators = append(generators, c.subtypes(t, candidates)...)
	}
	if !direct {
		generators = append(generators, c.distantFactories(t, class)...)
	} else if c.options.Realistic && !IsComponent(class) {
		generators = append(generators, c.samples(t, class)...)
	}
	if everyWay {
		generators = append(generators, c.derivations(t, class)...)
	}
	// A concrete collaborator may be unable to work in a test.
	if c.options.Mockito && !own && !class.Flags.Has(classfile.Abstract) && (len(generators) == 0 || c.isCollaborator(class) || c.isHandle(class)) {
		generators = append(generators, c.doubles(t, class, "")...)
	}
	if !class.Flags.Has(classfile.Abstract) {
		return generators
	}
	// A lambda reads better than someone else's implementation. A larger stub sinks when generators are ranked.
	return append(c.stubs(t, class, len(generators) == 0 || own), generators...)
}

// constructors lists a class's constructors, the simplest first.
func (c *catalog) constructors(t *input.Type, class *classfile.Class) []*input.Step {
	var steps []*input.Step
	for _, m := range lookup.Declared(class) {
		if m.Name == "<init>" && !class.Flags.Has(classfile.Abstract) && c.mayUse(m) {
			steps = appendStep(steps, c.call(t.Java, m, javatype.Binding{}))
		}
	}
	slices.SortStableFunc(steps, byParamCount)
	return steps
}

func byParamCount(a, b *input.Step) int { return len(a.Params) - len(b.Params) }

// mayUse reports whether an input may be built with a method. Another class's
// package-private members trust their callers, so they would build broken objects:
// those serve only if the class has no public way to be made.
func (c *catalog) mayUse(m lookup.Method) bool {
	class := m.Owner
	if !c.CanAccess(class.Name, m.Flags) || lookup.IsGenerated(m.Method) || c.IsOffLimits(m) {
		return false
	}
	if !c.InJDK(class.Name) {
		return (m.Flags.Has(classfile.Public) || c.InSubject(class) || !hasPublicGenerator(class)) && !c.isForFramework(m) && !c.isNeedlessMaker(m)
	}
	// Of the JDK, only what takes primitives and strings serves.
	params, _, err := classfile.ParseDescriptor(m.Desc)
	return err == nil && !slices.ContainsFunc(params, func(p string) bool { return !javatype.IsPrimitive(p) && p != testcase.StringType })
}

func hasPublicGenerator(class *classfile.Class) bool {
	return class.Flags.Has(classfile.Public) && slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		return m.Flags.Has(classfile.Public) && (m.Name == "<init>" || m.Flags.Has(classfile.Static))
	})
}

// factories lists a class's constants and static methods that give a t.
func (c *catalog) factories(t *input.Type, class *classfile.Class) []*input.Step {
	var steps []*input.Step
	isOwnEnum := class.Flags.Has(classfile.Enum) && class.Name == t.Java.ClassName()
	for _, m := range lookup.Declared(class) {
		if m.Flags.Has(classfile.Static) && !isOwnEnum && c.gives(c.signatureOf(m.Method).Result, t, javatype.Binding{}) && c.mayUse(m) {
			steps = appendStep(steps, c.factory(t, m))
		}
	}
	slices.SortStableFunc(steps, byParamCount)
	if !c.InSubject(class) {
		steps = steps[:min(len(steps), maxFactories)]
	}
	return append(c.constants(t, class), steps...)
}

// factory returns the step for a static method, or nil if that cannot give a t.
func (c *catalog) factory(t *input.Type, m lookup.Method) *input.Step {
	b := javatype.Binding{}
	if !c.gives(c.signatureOf(m.Method).Result, t, b) {
		return nil
	}
	return c.call(javatype.ClassType(m.Owner.Name), m, b)
}

// constants lists a class's static final fields that hold a t.
func (c *catalog) constants(t *input.Type, class *classfile.Class) []*input.Step {
	var steps []*input.Step
	for _, f := range class.Fields {
		isBackDoor := c.options.Realistic && !f.Flags.Has(classfile.Public) && !c.InSubject(class) && hasPublicGenerator(class)
		if f.Flags.Has(classfile.Static|classfile.Final) && c.CanAccess(class.Name, f.Flags) && !isBackDoor && c.gives(c.Simplify(javatype.FieldType(f)), t, javatype.Binding{}) {
			steps = append(steps, c.constant(class, f))
		}
	}
	return steps
}

func (c *catalog) constant(class *classfile.Class, f *classfile.Field) *input.Step {
	field := testcase.Member{Class: class.Name, Name: f.Name, Desc: f.Desc, Static: true}
	s := step.Constant(field, f.Flags.Has(classfile.Enum))
	s.Unusual = c.options.Realistic && s.HasProduct && (!f.Flags.Has(classfile.Public) || slices.Contains(nullObjects, f.Name))
	return c.add(s)
}

// nullObjects are the names of constants that stand for the lack of a value.
var nullObjects = []string{"UNKNOWN", "NONE", "NULL", "UNDEFINED", "INVALID"}

// derivations lists the instance methods of a class that give a t: a builder's build, or an immutable value's withX.
func (c *catalog) derivations(t *input.Type, class *classfile.Class) []*input.Step {
	var steps []*input.Step
	for _, m := range c.InstanceMethods(class.Name) {
		if c.InJDK(m.Owner.Name) || !c.mayUse(m) {
			continue
		}
		b := javatype.Binding{}
		if !c.gives(c.resultIn(class, m), t, b) {
			continue
		}
		// A method that changes its receiver and returns it is a modifier.
		if class.Name == t.Java.ClassName() && m.Code != nil && !c.IsPure(m) && returnsThis(m.Method) {
			continue
		}
		if self := c.instantiate(class, b); !self.IsZero() {
			steps = appendStep(steps, c.call(self, m, b))
		}
	}
	return steps
}

// resultIn returns the type of a method's result, in terms of the type variables of a class that has the method.
func (c *catalog) resultIn(class *classfile.Class, m lookup.Method) javatype.Type {
	return c.bindingAs(c.generic(class), m.Owner).Apply(c.signatureOf(m.Method).Result)
}

// returnsThis reports whether a method ends by returning its receiver.
func returnsThis(m *classfile.Method) bool {
	const aload0 = 0x2a
	code := m.Code.Bytes
	return len(code) >= 2 && code[len(code)-2] == aload0 && classfile.Opcode(code[len(code)-1]) == classfile.OpAreturn
}

// builders lists the ways to get a t from the classes nested in its own, or from one named as its builder.
func (c *catalog) builders(t *input.Type, class *classfile.Class) []*input.Step {
	var steps []*input.Step
	for _, name := range builderNames(class) {
		if c.CanName(name) && !c.Extends(name, class.Name) {
			steps = append(steps, c.derivations(t, c.Class(name))...)
		}
	}
	return steps
}

func builderNames(class *classfile.Class) []string {
	names := []string{class.Name + "Builder"}
	for _, inner := range class.InnerClasses {
		if inner.Outer == class.Name {
			names = append(names, inner.Name)
		}
	}
	return names
}

// samples lists the ready-made instances of a class that the classes around it offer, as Alphabets does of Alphabet:
// their public constants, and their public factories that take nothing.
func (c *catalog) samples(t *input.Type, class *classfile.Class) (steps []*input.Step) {
	const most = 6
	for _, name := range c.Siblings(class.Name) {
		sibling := c.Class(name)
		if sibling == nil || !c.CanName(name) {
			continue
		}
		for _, f := range sibling.Fields {
			if f.Desc == t.Desc && f.Flags.Has(classfile.Public|classfile.Static|classfile.Final) && c.gives(c.Simplify(javatype.FieldType(f)), t, javatype.Binding{}) {
				steps = append(steps, c.constant(sibling, f))
			}
		}
		for _, m := range lookup.Declared(sibling) {
			if m.Desc == "()"+t.Desc && m.Flags.Has(classfile.Public|classfile.Static) && c.mayUse(m) {
				steps = appendStep(steps, c.factory(t, m))
			}
		}
	}
	return steps[:min(len(steps), most)]
}

// distantFactories lists the factories and constants of a type that are in other classes.
func (c *catalog) distantFactories(t *input.Type, class *classfile.Class) []*input.Step {
	nesting, _ := class.Nesting()
	var steps []*input.Step
	for _, name := range c.Suppliers(class.Name) {
		if len(steps) < maxFactories && name != class.Name && name != nesting.Outer && c.CanName(name) {
			steps = append(steps, c.factories(t, c.Class(name))...)
		}
	}
	return steps[:min(len(steps), 2*maxFactories)]
}

// subtype returns the step that stands for a value of another type.
func (c *catalog) subtype(java javatype.Type) *input.Step {
	return c.add(step.Subtype(c.nonNull(java)))
}

// subtypes lists a step for each of some types that can stand for t. Those that the subject tests for do not count toward maxSubtypes.
func (c *catalog) subtypes(t *input.Type, candidates []javatype.Type) []*input.Step {
	var steps []*input.Step
	var seen []string
	untested := 0
	hasPublic := slices.ContainsFunc(candidates, func(candidate javatype.Type) bool {
		class := c.Class(candidate.ClassName())
		return class != nil && class.Name != t.Java.ClassName() && hasPublicGenerator(class) && c.Extends(class.Name, t.Java.ClassName())
	})
	for _, candidate := range candidates {
		desc, tested := candidate.Erasure(), slices.ContainsFunc(c.usage.tested, candidate.Equal)
		if desc == t.Desc || slices.Contains(seen, desc) || !tested && untested == maxSubtypes || len(steps) == maxTested || !c.CanNameErased(desc) {
			continue
		}
		seen = append(seen, desc)
		class, b := c.Class(candidate.ClassName()), javatype.Binding{}
		switch {
		case class == nil && isObject(t.Java): // an array
		case class == nil,
			!tested && class.Flags.Has(classfile.Abstract) && !hasPublicGenerator(class) && !c.InJDK(class.Name),
			!tested && !class.Flags.Has(classfile.Public) && hasPublic && !c.InSubject(class),
			!tested && c.cannotBeMade(class),
			!c.gives(c.generic(class), t, b):
			continue
		default:
			candidate = c.instantiate(class, b)
		}
		if candidate.IsZero() {
			continue
		}
		steps = append(steps, c.subtype(candidate))
		if !tested {
			untested++
		}
	}
	return steps
}
