package input

import (
	"path"
	"slices"
	"strings"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/testcase"
)

// Classes finds class files.
type Classes interface {
	Load(name string) (*classfile.Class, error)
	InJDK(name string) bool
	Exported(name string) bool
	AccessFrom(class string) *classpath.Access
	// Names lists the user's classes.
	Names() []string
}

// Options bound a Space.
type Options struct {
	// Package is that of the tests, dotted.
	Package string
	// Method selects the methods to target, as [classfile.Method.Matches] reads it, or is "" for all.
	Method string
	// NonPublic makes targets of the package-private and protected methods that the tests' package can call.
	NonPublic bool

	MaxArraySize, MaxStringLength int
	// MaxNesting bounds objects within objects, and MaxCalls the calls that set one up.
	// With no such calls, every choice in an input's shape is a decision for the solver.
	MaxNesting, MaxCalls int
	// NormalFloats keeps zero, subnormals, infinities and NaN out of inputs.
	NormalFloats bool
	// Reflection lets tests set the fields of the subject's objects that they cannot assign.
	Reflection bool
	// Contracts heeds annotations: those of nullness, and those of injection.
	Contracts bool
	// Mockito lets tests use mocks.
	Mockito  bool
	Steering Steering
	// Exact makes a Space for a proof (exact.go), to be run on an auditing machine. MaxCalls must be 0.
	Exact bool
	// Actual loads, for an exact Space, a class as it is at run time. The library may show that of an older release.
	Actual func(name string) (*classfile.Class, error)
	// Skip, if set, leaves out the targets that it accepts.
	Skip func(*Target) bool
}

// A Space is the set of inputs for a class. Goroutines may share it.
type Space struct {
	Targets []*Target
	// Untestable lists the methods that no test can call.
	Untestable []Untestable
	// Skipped lists those that Java, or the user, rules out.
	Skipped []Untestable

	options    Options
	actions    int
	byMember   map[testcase.Member]*Target
	dictionary dictionary

	// mutex guards what is worked out on demand, once runs show which classes there are.
	mutex     sync.Mutex
	catalog   *catalog
	observers map[[2]string][]*observer
}

// An Untestable is a method and the reason that it is no target.
type Untestable struct {
	Method, Reason string
	Target         *Target
}

// NewSpace finds the targets of a subject, which is a class and its nested classes.
func NewSpace(library *Library, subject []*classfile.Class, options Options) *Space {
	options.MaxStringLength = max(options.MaxStringLength, options.Steering.longestText())
	s := &Space{options: options, byMember: map[testcase.Member]*Target{}, observers: map[[2]string][]*observer{}}
	c := newCatalog(s, library, subject)
	s.catalog = c
	s.dictionary = newDictionary(subject, c.collaborators())
	for _, class := range subject {
		if c.visible(class.Name) {
			c.addTargets(class)
		}
	}
	c.addViews()
	if setUp := options.Steering.SetUp; setUp.Name != "" {
		action := c.newAction(Action{kind: testcase.Call, member: setUp})
		for _, t := range s.Targets {
			t.setUp = action
		}
	}
	c.finish()

	callable := s.Targets[:0]
	for _, t := range s.Targets {
		if options.Skip != nil && options.Skip(t) {
			continue
		}
		if options.Exact {
			c.markSamples(t)
		}
		if i := slices.IndexFunc(t.action.params, (*Type).isImpossible); i < 0 {
			t.Index, callable = len(callable), append(callable, t)
			s.byMember[t.action.member] = t
		} else if slices.Contains(t.Bodies, t.Method) {
			s.Untestable = append(s.Untestable, Untestable{t.String(), c.whyImpossible(t.action.params[i]), t})
		}
	}
	s.Targets = callable
	return s
}

func (c *catalog) whyImpossible(t *Type) string {
	for _, name := range c.ancestry(t.class()) {
		if c.load(name) == nil {
			return "class " + classfile.JavaName(name) + " is missing; add it to the classpath"
		}
	}
	return "no constructor, factory or builder gives an instance of " + classfile.TypeName(t.desc)
}

// methodName names a method for the user, without its package.
func methodName(class string, m *classfile.Method) string {
	simple := strings.ReplaceAll(path.Base(class), "$", ".")
	if m.Name == "<init>" {
		return "new " + simple
	}
	return simple + "." + m.Name
}

// maxLength bounds the strings or arrays of a type.
func (s *Space) maxLength(t *Type) int {
	const maxReplies = 4
	switch t.kind {
	case text:
		return s.options.MaxStringLength
	case replies:
		return maxReplies
	}
	return s.options.MaxArraySize
}

func (s *Space) maxCalls(t *Type) int {
	switch {
	case len(t.mutators) == 0:
		return 0
	case t.container:
		return s.options.MaxArraySize
	case t.preset:
		return len(t.mutators)
	}
	return s.options.MaxCalls
}

// makersAt returns the makers that an object at this depth may use: none if it must be null.
func (s *Space) makersAt(t *Type, depth int) []*Action {
	switch {
	case depth < s.options.MaxNesting:
		return t.makers
	case t.required:
		return t.makers[:t.grounded]
	}
	return nil
}

func (s *Space) mustBeNull(t *Type, depth int) bool {
	return t.kind == object && len(s.makersAt(t, depth)) == 0
}
