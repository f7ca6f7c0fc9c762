package input

import (
	"path"
	"strings"

	"clew/internal/classfile"
)

// Classes finds class files.
type Classes interface {
	Load(name string) (*classfile.Class, error)
	InJDK(name string) bool
	Exported(name string) bool
	// Names lists the user's classes.
	Names() []string
}

// Options bound a Space.
type Options struct {
	// Package is that of the tests, dotted.
	Package string
	// Method is the only name to target, or "" for all.
	Method       string
	MaxArraySize int
	// MaxNesting bounds objects within objects, and MaxCalls the calls that set one up.
	MaxNesting, MaxCalls int
	// NormalFloats keeps zero, subnormals, infinities and NaN out of inputs.
	NormalFloats bool
}

// A Space is the set of inputs for a class. It does not change, so goroutines may share it.
type Space struct {
	Targets []*Target
	// Untestable lists the public methods that no test can call.
	Untestable []Untestable

	options    Options
	actions    int
	dictionary dictionary
}

// An Untestable is a method and the reason that it is no target.
type Untestable struct{ Method, Reason string }

// NewSpace finds the targets of a subject, which is a class and its nested classes.
func NewSpace(classes Classes, subject []*classfile.Class, options Options) *Space {
	s := &Space{options: options, dictionary: newDictionary(subject)}
	c := newCatalog(s, classes, subject)
	for _, class := range subject {
		if !c.visible(class.Name) {
			continue
		}
		for _, method := range class.Methods {
			if c.isTarget(class, method) {
				c.addTarget(class, method)
			}
		}
	}
	c.finish()

	callable := s.Targets[:0]
	for _, t := range s.Targets {
		if reason := whyUncallable(t.action); reason != "" {
			s.Untestable = append(s.Untestable, Untestable{t.String(), reason})
			continue
		}
		t.Index = len(callable)
		callable = append(callable, t)
	}
	s.Targets = callable
	return s
}

func (c *catalog) isTarget(class *classfile.Class, m *classfile.Method) bool {
	if !m.Flags.Has(classfile.Public) || m.Code == nil || isGenerated(m) {
		return false
	}
	if only := c.space.options.Method; only != "" {
		return m.Name == only
	}
	if m.Name == "<init>" {
		// aload_0, invokespecial, return: the constructor that javac supplies.
		const emptyConstructor = 5
		return !class.Flags.Has(classfile.Abstract) && len(m.Code.Bytes) > emptyConstructor
	}
	isEnumMethod := m.Name == "values" && strings.HasPrefix(m.Desc, "()") || m.Name == "valueOf"
	return !class.Flags.Has(classfile.Enum) || !isEnumMethod
}

func isGenerated(m *classfile.Method) bool {
	return m.Flags.Has(classfile.Synthetic) || m.Flags.Has(classfile.Bridge) || m.Name == "<clinit>"
}

func (c *catalog) addTarget(class *classfile.Class, method *classfile.Method) {
	action := c.call(class, method)
	if action == nil {
		return
	}
	if action.hasReceiver() {
		action.params = append([]*Type{c.required(class.Name)}, action.params...)
	}
	c.space.Targets = append(c.space.Targets, &Target{Method: method, action: action})
}

func whyUncallable(a *Action) string {
	for _, p := range a.params {
		if p.required && len(p.makers) == 0 {
			return "no constructor or factory gives an instance of " + classfile.TypeName(p.desc)
		}
	}
	return ""
}

// methodName names a method for the user, without its package.
func methodName(class string, m *classfile.Method) string {
	simple := strings.ReplaceAll(path.Base(class), "$", ".")
	if m.Name == "<init>" {
		return "new " + simple
	}
	return simple + "." + m.Name
}
