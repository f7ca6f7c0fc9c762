// Package property runs the user's own properties on the interpreter: jqwik's @Property methods and Jazzer's @FuzzTest methods.
//
// [Find] reads a test class as its framework would, and gives each parameter a domain: the values that the framework could
// generate for it (domain.go, jqwik.go, jazzer.go). A [Runner] draws the arguments from a solver's model (draw.go), and makes one
// try of the property, with its set-up (run.go). Each value in a domain has a model. A model that gives a value outside one
// ends its run as rejected, as a false assumption does. So to account for every model is to account for every try.
//
// No code of the frameworks' engines runs. The runner stands in for jqwik's Arbitraries (provider.go) and for Jazzer's
// FuzzedDataProvider (consume.go), and cuts failed assertions short (assertions.go). Each run is also written down as a plain
// test (describe.go), which a JVM can replay and the printer can print.
package property

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A Property is a test method that must hold for all its arguments.
type Property struct {
	// Class is the test class, and Owner the one that declares the method.
	Class, Owner *classfile.Class
	Method       *classfile.Method
	// Obstacle, if not empty, names what the property uses that Clew cannot follow. It must then not be run.
	Obstacle string

	framework *framework
	// containers are the classes that the framework makes instances of: the outermost first, and Class last.
	containers []*classfile.Class
	// before runs once, and beforeTry and afterTry for each try. Static methods come before any instance is made.
	before, beforeTry, afterTry []call
	// keepsInstance says that all the tries share their instances.
	keepsInstance bool
	params        []*domain
}

// A call is that of a test class's method, on the instance of one of a property's containers.
type call struct {
	testcase.Member
	container int
}

// A framework is what sets jqwik and Jazzer apart. The annotations go by their internal names.
type framework struct {
	// marker is the annotation of a property, and group that of an inner class which may hold some.
	marker, group, disabled string
	// before lists the annotations of the set-up methods, in their order.
	before              []string
	beforeTry, afterTry string
	// extensions bring in code that may change what a try does.
	extensions []string
	// failsIfFalse says that a result of false is a failure.
	failsIfFalse bool
	param        func(f *finder, p *Property, i int) (*domain, error)
}

// A finder reads the annotations of test classes.
type finder struct{ *javatype.Hierarchy }

// HasFramework reports whether some classes could have properties.
func HasFramework(classes javatype.Loader) bool {
	h := javatype.NewHierarchy(classes)
	return h.Class(jqwik().marker) != nil || h.Class(jazzer().marker) != nil
}

// IsTest reports whether one of some classes declares a property, even one that is disabled or that only a subclass runs.
func IsTest(classes []*classfile.Class) bool {
	isMarker := func(name string) bool { return name == jqwik().marker || name == jazzer().marker }
	return slices.ContainsFunc(classes, func(class *classfile.Class) bool {
		return slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return slices.ContainsFunc(m.Annotations, isMarker) })
	})
}

// Find returns the enabled properties of some classes, with those that they inherit. A method with no parameter is only an example.
func Find(loader javatype.Loader, classes []*classfile.Class) (found []*Property) {
	f := &finder{javatype.NewHierarchy(loader)}
	for _, fw := range []*framework{jqwik(), jazzer()} {
		for _, class := range classes {
			containers := f.containers(fw, class)
			if containers == nil {
				continue
			}
			for _, m := range f.methodsWith(class, fw.marker, asDeclared) {
				if m.Flags&(classfile.Private|classfile.Static) == 0 && !strings.HasPrefix(m.Desc, "()") && f.annotation(m.Instances(), fw.disabled) == nil {
					p := &Property{Class: class, Owner: m.owner, Method: m.Method, framework: fw, containers: containers}
					if err := cmp.Or(f.checkPresent(fw), f.checkExtensions(p), f.readLifecycle(p), f.readParams(p)); err != nil {
						p.Obstacle = err.Error()
					}
					found = append(found, p)
				}
			}
		}
	}
	return found
}

// containers returns a class after those whose instances enclose it, or nil if the framework would not run it.
func (f *finder) containers(fw *framework, class *classfile.Class) (chain []*classfile.Class) {
	for class != nil && !slices.Contains(chain, class) {
		nesting, _ := class.Nesting()
		if class.Flags.Has(classfile.Abstract) || nesting.Flags.Has(classfile.Private) || class.EnclosingClass != "" || f.annotation(class.Instances(), fw.disabled) != nil {
			return nil
		}
		chain = slices.Insert(chain, 0, class)
		outer := javatype.EnclosingInstance(class)
		if outer == "" {
			return chain
		} else if f.annotation(class.Instances(), fw.group) == nil {
			return nil
		}
		class = f.Class(outer)
	}
	return nil
}

type method struct {
	*classfile.Method
	owner *classfile.Class
}

// methodsWith lists the methods of a class that have an annotation, those of its supertypes first.
func (f *finder) methodsWith(class *classfile.Class, annotation string, order func(a, b *classfile.Method) int) (methods []method) {
	for _, owner := range slices.Backward(slices.Collect(f.Classes(class.Name))) {
		for _, m := range slices.SortedStableFunc(slices.Values(owner.Methods), order) {
			if m.Code == nil || m.Flags.Has(classfile.Synthetic) || f.annotation(m.Instances(), annotation) == nil {
				continue
			}
			if _, runs := f.Implementation(class.Name, m.Name, m.Desc); runs == m || m.Flags&(classfile.Private|classfile.Static) != 0 {
				methods = append(methods, method{m, owner})
			}
		}
	}
	return methods
}

func asDeclared(_, _ *classfile.Method) int { return 0 }

// asJUnitRuns is the order of one class's set-up methods in both frameworks: that of the hash codes of their names.
func asJUnitRuns(a, b *classfile.Method) int {
	hash := func(name string) (h int32) {
		for _, c := range name {
			h = 31*h + c
		}
		return h
	}
	return cmp.Compare(hash(a.Name), hash(b.Name))
}

// atRunTime leaves out the annotations that reflection does not show.
func (f *finder) atRunTime(annotations classfile.Instances) classfile.Instances {
	return slices.DeleteFunc(slices.Clone(annotations), func(a *classfile.Instance) bool {
		if class := f.Class(a.Class); class != nil {
			return class.Instances().Find("Retention").Text("value") != "RUNTIME"
		}
		return !strings.HasPrefix(a.Class, jqwikAPI) && !strings.HasPrefix(a.Class, jazzerRoot) && !IsAssertionLibrary(a.Class) // The tests' own classpath has it.
	})
}

// withMeta returns some annotations, and then those on their classes, and so on.
func (f *finder) withMeta(annotations classfile.Instances) classfile.Instances {
	all, seen := f.atRunTime(annotations), map[string]bool{}
	for i := 0; i < len(all); i++ { // The list grows.
		if name := all[i].Class; !seen[name] && f.Class(name) != nil && !strings.HasPrefix(name, "java/") {
			seen[name], all = true, append(all, f.atRunTime(f.Class(name).Instances())...)
		}
	}
	return all
}

// annotation finds one among some annotations and their meta-annotations, or returns nil.
func (f *finder) annotation(among classfile.Instances, name string) *classfile.Instance {
	for _, a := range f.withMeta(among) {
		if a.Class == name {
			return a
		}
	}
	return nil
}

func unknown(annotation *classfile.Instance) error {
	return errors.New("the annotation @" + classfile.SimpleName(annotation.Class))
}

func (f *finder) checkPresent(fw *framework) error {
	if f.Class(fw.marker) == nil {
		return errors.New("a classpath without " + classfile.JavaName(fw.marker))
	}
	return nil
}

// harmless lists the frameworks' own annotations that bring in an extension, but leave a try as it is.
var harmless = []string{"FuzzTest", "PropertyDefaults", "StatisticsReport"}

// checkExtensions fails if the framework would run other code around a property, or to fill a field.
func (f *finder) checkExtensions(p *Property) error {
	annotations := p.Method.Instances()
	for _, container := range p.containers {
		for class := range f.Classes(container.Name) {
			annotations = append(annotations, class.Instances()...)
			for _, field := range class.Fields {
				annotations = append(annotations, class.FieldInstances(field)...)
			}
		}
	}
	for _, a := range annotations {
		isExtension := func(name string) bool { return f.annotation(classfile.Instances{a}, name) != nil }
		if !slices.Contains(harmless, classfile.SimpleName(a.Class)) && slices.ContainsFunc(p.framework.extensions, isExtension) {
			return unknown(a)
		}
	}
	return nil
}

func (f *finder) readLifecycle(p *Property) error {
	fw := p.framework
	p.keepsInstance = f.annotation(p.Method.Instances(), fw.marker).Text("lifecycle") != "PER_EXECUTION"
	for _, annotation := range fw.before {
		p.before = append(p.before, f.callsOf(p, annotation)...)
	}
	p.beforeTry, p.afterTry = f.callsOf(p, fw.beforeTry), f.callsOf(p, fw.afterTry)
	slices.Reverse(p.afterTry)
	for _, c := range slices.Concat(p.before, p.beforeTry, p.afterTry) {
		if !strings.HasPrefix(c.Desc, "()") {
			return errors.New("the parameters of " + c.Name)
		}
	}
	for i, class := range p.containers {
		if class.Method("<init>", p.constructor(i).Desc) == nil {
			return errors.New("the parameters of the constructor")
		}
	}
	return nil
}

// callsOf lists the methods with an annotation, the outermost container's first.
func (f *finder) callsOf(p *Property, annotation string) (calls []call) {
	for i, class := range p.containers {
		for _, m := range f.methodsWith(class, annotation, asJUnitRuns) {
			calls = append(calls, p.callOf(m, i))
		}
	}
	return calls
}

func (p *Property) callOf(m method, container int) call {
	class := p.containers[container]
	if m.Flags&(classfile.Private|classfile.Static) != 0 {
		class = m.owner
	}
	return call{testcase.Member{Class: class.Name, Name: m.Name, Desc: m.Desc, Static: m.Flags.Has(classfile.Static)}, container}
}

func (p *Property) constructor(container int) testcase.Member {
	outer := ""
	if container > 0 {
		outer = javatype.Descriptor(p.containers[container-1].Name)
	}
	return testcase.Member{Class: p.containers[container].Name, Name: "<init>", Desc: "(" + outer + ")V"}
}

func (f *finder) readParams(p *Property) error {
	for i := range javatype.SignatureOf(p.Method).Params {
		d, err := p.framework.param(f, p, i)
		if err != nil {
			return err
		}
		p.params = append(p.params, d)
	}
	return nil
}

func unsupported(t javatype.Type) error {
	if t.Kind == javatype.Class {
		return fmt.Errorf("a generated %s", classfile.JavaName(t.Name))
	}
	return errors.New("a type variable or a wildcard")
}
