// Package catalog works out what a test of a subject can call, and what it can build to pass.
//
// [NewSpace] starts from the subject's targets (targets.go). Each parameter names a type, and each object type is
// then given its generators, the steps that make one (generators.go), and its modifiers, the steps that set one up
// (modifiers.go). Their parameters name more types, until none is new or there are too many. Last, the steps that
// need something impossible are dropped, and the others are ranked, the simplest first (rank.go).
//
// Generators come from the class's own constructors, factories and builders, from its subtypes, from recipes for the
// JDK's types (recipes.go), from stubs and mocks, and from the user (steering.go). What the subject does with other
// classes (usage.go) decides which of them are worth offering.
package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/learn"
	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

const (
	stringClass  = "java/lang/String"
	integerClass = "java/lang/Integer"
	// maxObjectTypes keeps a large library from drawing all its classes into one Space.
	maxObjectTypes = 400
)

// Options say which Space to make.
type Options struct {
	// Package is that of the tests, dotted.
	Package string
	// Method selects the methods to target, as [classfile.Method.Matches] reads it, or is "" for all.
	Method string
	// NonPublic makes targets of the package-private and protected methods that the tests' package can call.
	NonPublic bool
	// Skip, if set, leaves out the targets that it accepts.
	Skip func(*input.Target) bool

	// These become the Space's [input.Bounds].
	MaxArraySize, MaxStringLength, MaxNesting, MaxCalls int
	NormalFloats, Exact, Realistic, LongArrays          bool
	// Actual loads, for an exact Space, a class as it is at run time. The library may show that of an older release.
	Actual func(name string) (*classfile.Class, error)

	// Requests makes targets of the requests to a controller, if tests can use MockMvc.
	Requests bool
	// Reflection lets tests set the fields of the subject's objects that they cannot assign.
	Reflection bool
	// Contracts heeds annotations: those of nullness, and those of injection.
	Contracts bool
	// Preconditions, for a verification, wires each service as its container would: with no null for a collaborator.
	Preconditions bool
	// Mockito lets tests use mocks, and InlineMocks says that those replace final methods too.
	Mockito, InlineMocks bool
	Steering             Steering
	// Learned is what the project's own code shows, or nil.
	Learned *learn.Project
}

// A catalog is the state of [NewSpace].
type catalog struct {
	*lookup.Scope
	options Options
	space   *input.Space
	usage   usage
	// hidden lists the classes of the subject that a test cannot name.
	hidden []*classfile.Class
	// targets may still have some whose arguments cannot be made.
	targets []*input.Target
	// setUp, if not nil, comes before all else in a test.
	setUp *input.Step
	// results has the generic type of the result of each call.
	results map[*input.Step]javatype.Type
	// signatures caches signatureOf.
	signatures map[*classfile.Method]javatype.MethodSignature
	// patterns caches patternsOf.
	patterns map[*classfile.Class][]string

	// shared holds the types that serve every parameter with their signature.
	shared map[typeKey]*input.Type
	// objects lists the nullable object types among those, in order of discovery, so that the nearest are filled first.
	objects []*input.Type
	// custom lists the object types that serve one place only, such as a stub's replies. They come with their generators.
	custom []*input.Type
}

// NewSpace finds the inputs of a subject, which is a class and its nested classes.
func NewSpace(library *lookup.Library, subject []*classfile.Class, options Options) *input.Space {
	c := newCatalog(library, subject, options)
	c.space.Dictionary = newDictionary(subject, c.neighbours())
	for _, class := range subject {
		if c.CanName(class.Name) {
			c.addTargets(class)
		}
	}
	c.addRequests()
	c.addViews()
	c.addStandardInput()
	c.addFunctions()
	if member := options.Steering.SetUp; member.Name != "" {
		c.setUp = c.add(step.Call(member))
		for _, t := range c.targets {
			t.SetUp = c.setUp
		}
	}
	filled := c.fillObjects(0)
	if options.Realistic && !options.Exact { // The types that only laws need come last, so that they crowd out no others.
		c.addLaws()
		c.fillObjects(filled)
	}
	c.rank()
	c.admitTargets()
	c.admitLaws()
	c.addExamples()
	c.addGrammars()
	return c.space
}

// fillObjects gives the object types their generators and modifiers, from an index on. It returns the next index.
func (c *catalog) fillObjects(i int) int {
	for ; i < min(len(c.objects), maxObjectTypes); i++ { // The list grows.
		t := c.objects[i]
		if class := c.classOf(t); class != nil && !c.followSpringRecipe(t, class) {
			t.Generators = c.steeredGenerators(t, class)
			if !c.isStatelessController(class) {
				t.Modifiers = c.modifiers(t, class, false)
			}
		}
	}
	return i
}

func newCatalog(library *lookup.Library, subject []*classfile.Class, options Options) *catalog {
	c := &catalog{
		Scope: lookup.New(library, subject, options.Package, options.Steering.Forbidden), options: options,
		results: map[*input.Step]javatype.Type{}, signatures: map[*classfile.Method]javatype.MethodSignature{}, shared: map[typeKey]*input.Type{},
		patterns: map[*classfile.Class][]string{},
	}
	c.space = &input.Space{
		Bounds: input.Bounds{
			MaxArraySize: options.MaxArraySize, MaxStringLength: max(options.MaxStringLength, options.Steering.longestText()),
			MaxNesting: options.MaxNesting, MaxCalls: options.MaxCalls, NormalFloats: options.NormalFloats, Exact: options.Exact,
			Realistic: options.Realistic, LongArrays: options.LongArrays,
		},
		Scope:   c.Scope,
		MayMock: func(class string) bool { return class != subject[0].Name && c.mayDouble(c.Class(class)) },
	}
	c.findUsage()
	c.hidden = slices.DeleteFunc(slices.Clone(subject), func(class *classfile.Class) bool { return c.CanName(class.Name) })
	return c
}

// add numbers a new step. The order matters: it names the solver's variables.
func (c *catalog) add(s *input.Step) *input.Step {
	s.ID = c.space.Steps
	c.space.Steps++
	return s
}

// appendStep leaves out a nil step.
func appendStep(steps []*input.Step, s *input.Step) []*input.Step {
	if s == nil {
		return steps
	}
	return append(steps, s)
}

// admitTargets puts in the Space the targets whose arguments can all be made, and gives the reason for each of the others.
func (c *catalog) admitTargets() {
	for _, t := range c.targets {
		if c.options.Skip != nil && c.options.Skip(t) {
			continue
		}
		if c.options.Exact {
			c.markSamples(t)
		}
		i := slices.IndexFunc(t.Step.Params, func(p *input.Type) bool { return p.NonNull && c.space.MustBeNull(p, 0) })
		if i < 0 {
			c.space.AddTarget(t)
		} else if slices.Contains(t.Bodies, t.Method) {
			c.space.Untestable = append(c.space.Untestable, input.Untestable{Method: t.String(), Reason: c.whyImpossible(t.Step.Params[i]), Target: t})
		}
	}
}

// IsMissing ends the reason of a method that is untestable for lack of a class.
const IsMissing = " is missing; add it to the classpath"

func (c *catalog) whyImpossible(t *input.Type) string {
	if name, ok := c.missingAncestor(t.Java.ClassName()); ok {
		return "class " + classfile.JavaName(name) + IsMissing
	}
	return "no constructor, factory or builder gives an instance of " + classfile.TypeName(t.Desc)
}

// missingAncestor returns the class, or the first of its supertypes, that does not load.
func (c *catalog) missingAncestor(class string) (name string, ok bool) {
	for _, name := range c.Ancestry(class) {
		if c.Class(name) == nil {
			return name, true
		}
	}
	return "", false
}
