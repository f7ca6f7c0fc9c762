// Package learn finds out from a project's own code how its objects are built, and from which values.
//
// [Read] goes once through the bytecode of each method, in the tests first, and follows values through variables, fields,
// helpers and set-up methods (evaluate.go). It runs nothing, so a test that needs a database or Spring's context teaches as
// much as any other. What it cannot follow is left open. What it gets wrong costs one useless input, since the search runs
// each before it relies on it. Strings that look like secrets are left open too (secret.go).
//
// The result is a [Project], an index of expressions. Package catalog turns those that suit a subject into its inputs.
package learn

import (
	"slices"
	"strings"
	"sync"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Code is what there is to learn from.
type Code struct {
	Classes interface {
		Load(name string) (*classfile.Class, error)
		// Trim may forget the loaded classes, and reports whether it did.
		Trim() bool
	}
	// Main and Tests name the project's classes, the most telling first. Tests includes their helpers.
	Main, Tests []string
	// Resources are the directories of its resources.
	Resources []string
}

// Bounds on what is kept for one method, one class and one parameter.
const (
	maxCalls    = 40
	maxObjects  = 32
	maxMakers   = 24
	maxLiterals = 12
)

// A Project is what has been learned. It does not change, and holds no class file.
type Project struct {
	calls    map[signature][]*Value
	objects  map[string][]*Value
	makers   map[string][]*Value
	literals map[parameter][]*Value
	// withSecret holds the constants and static methods whose objects have a secret in them.
	withSecret map[testcase.Member]bool
	files      func() []File
}

// A signature is a method without its class, since a call may name any subtype. A constructor keeps its class.
type signature struct{ class, name, desc string }

func signatureOf(m testcase.Member) signature {
	if m.Static || m.Name == "<init>" {
		return signature{m.Class, m.Name, m.Desc}
	}
	return signature{"", m.Name, m.Desc}
}

// A parameter is one of a method's, or else any that has a certain name and descriptor.
type parameter struct {
	member testcase.Member
	index  int
}

func named(name, desc string) parameter {
	return parameter{member: testcase.Member{Name: name, Desc: desc}}
}

func newProject(resources []string) *Project {
	return &Project{map[signature][]*Value{}, map[string][]*Value{}, map[string][]*Value{}, map[parameter][]*Value{}, map[testcase.Member]bool{},
		sync.OnceValue(func() []File { return readFiles(resources) })}
}

// Calls lists calls of a method or a constructor, and of the methods of other classes that have its name and descriptor.
func (p *Project) Calls(m testcase.Member) []*Value { return p.calls[signatureOf(m)] }

// Objects lists instances of a class, each as it was when the code put it to use.
func (p *Project) Objects(class string) []*Value { return p.objects[class] }

// Makers has one use of each constant, constructor and method from which tests and sample data get instances of a class.
func (p *Project) Makers(class string) []*Value { return p.makers[class] }

// Literals lists those that are passed for a parameter, which counts from 0 without the receiver.
func (p *Project) Literals(m testcase.Member, index int) []*Value {
	return p.literals[parameter{m, index}]
}

// LiteralsNamed lists the strings that are passed for any parameter of a name.
func (p *Project) LiteralsNamed(name string) []*Value {
	return p.literals[named(name, testcase.StringType)]
}

// HoldsSecret reports whether a constant or a static method gives an object with a secret in it, which a test could then assert.
func (p *Project) HoldsSecret(m testcase.Member) bool { return p.withSecret[m] }

// add puts a value in a list of an index, unless that has it or is full.
func add[K comparable](index map[K][]*Value, key K, v *Value, most int) {
	if list := index[key]; len(list) < most && !slices.ContainsFunc(list, func(old *Value) bool { return old.hash == v.hash }) {
		index[key] = append(list, v)
	}
}

func (r *reader) addObject(v *Value) {
	if v != nil && v.Kind == Made && v.literals > 0 && (r.roles[v.Class] != foreign || r.inTest && IsPlainValue(v.Class)) {
		add(r.objects, v.Class, v, maxObjects)
	}
}

// addCall notes a call and its arguments. The receiver may be nil.
func (r *reader) addCall(m testcase.Member, callee method, receiver *Value, args []*Value) {
	for _, arg := range args {
		r.addObject(arg)
	}
	if r.roles[m.Class] == foreign && (!r.inTest || !IsPlainValue(m.Class)) {
		return
	}
	names := callee.names()
	for i, arg := range args {
		if arg == nil || !arg.isLiteral() || arg.Kind == Text && strings.TrimSpace(arg.text()) == "" || r.isSuspect {
			continue
		}
		add(r.literals, parameter{m, i}, arg, maxLiterals)
		if names != nil && arg.Kind == Text && r.inTest {
			add(r.literals, named(r.intern(names[i]), testcase.StringType), arg, maxLiterals)
		}
	}
	if !m.Static && m.Name != "<init>" {
		args = slices.Concat([]*Value{receiver}, args)
		// An object is complete when it is asked for something, and not while it is being set up.
		if !strings.HasSuffix(m.Desc, ")V") && !callee.returnsThis() {
			r.addObject(receiver)
		}
	}
	if call := sealed(Value{Kind: Made, Member: m, Args: args}); call != nil && call.literals > 0 && r.roles[m.Class] != foreign {
		add(r.calls, signatureOf(m), call, maxCalls)
	}
}

// addMaker notes the member that gave a value, if other tests could make such values with it.
func (r *reader) addMaker(v *Value) {
	if v != nil && v.Body != nil && v.Body.hasSecret && !slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg != nil && arg.hasSecret }) {
		r.withSecret[v.Member] = true
	}
	if v == nil || v.hasSecret || r.roles[v.Class] == foreign && !IsPlainValue(v.Class) || len(r.makers[v.Class]) == maxMakers ||
		slices.ContainsFunc(r.makers[v.Class], func(old *Value) bool { return old.Member == v.Member }) {
		return
	}
	if r.isMaker(v) {
		r.makers[v.Class] = append(r.makers[v.Class], v)
	}
}

func (r *reader) isMaker(v *Value) bool {
	m, owner := v.Member, r.load(v.Member.Class)
	takesLiterals := len(v.Args) > 0 && !slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg == nil || !arg.isLiteral() })
	switch {
	case v.Body != nil && v.Body.needsLibrary && r.roles[m.Class] == testCode:
		return false // The interpreter would have to run Mockito or the like. What the fixture builds is still an example.
	case owner == nil:
		return r.inTest && takesLiterals && m.Class == v.Class && IsPlainValue(v.Class) && (m.Static || m.Name == "<init>")
	case v.isField():
		f := owner.Field(m.Name)
		return f != nil && f.Flags.Has(classfile.Final) && r.mayName(owner, f.Flags) && v.Body != nil && r.roles[v.Class] != foreign
	case !r.mayName(owner, 0) || m.Name == "<init>":
		return false
	case r.roles[v.Class] == foreign:
		return r.inTest && m.Static && takesLiterals
	case m.Static:
		// A method whose result cannot be followed may look it up, and return null.
		return v.Body != nil && v.Body.Kind == Made && (r.inTest || isBuilder(v.Class))
	}
	return isBuilder(m.Class) || r.inTest && (m.Class == v.Class || len(v.Args) == 1)
}

func isBuilder(class string) bool { return strings.Contains(javatype.WithoutPackage(class), "Builder") }

// IsGetter reports whether a maker only asks another object for one of its parts.
func (v *Value) IsGetter() bool {
	return !v.Member.Static && v.Member.Name != "<init>" && len(v.Args) == 1 && !isBuilder(v.Member.Class)
}
