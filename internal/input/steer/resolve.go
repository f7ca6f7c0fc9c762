package steer

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/catalog"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatype"
	"clew/internal/platform/spelling"
	"clew/internal/project"
	"clew/internal/testcase"
)

// A Steering is a Config for one classpath.
type Steering struct {
	catalog.Steering
	// Guarded lists, by class, the forbidden methods that have code.
	Guarded map[string][]*classfile.Method
	// Classes are those that the entries name.
	Classes []string
}

type resolver struct {
	path  *classpath.Path
	types *javatype.Hierarchy
	Steering
	// missing counts the classes that were not found.
	missing int
}

// maxMissing bounds the time that goes to a file of names that are not there.
const maxMissing = 2000

var errTooManyMissing = fmt.Errorf("%d earlier names are not on the classpath, so Clew looks up no more\n  give each module a file of its own, with --config", maxMissing)

// Resolve leaves out the entries that do not suit the classpath, and returns an error for each.
func (c Config) Resolve(path *classpath.Path) (_ Steering, faults []error) {
	r := resolver{path: path, types: javatype.NewHierarchy(path)}
	r.Values, r.Factories = map[string][]catalog.UserValue{}, map[string][]testcase.Member{}
	r.Mocked, r.Forbidden, r.Guarded = map[string]bool{}, map[string]bool{}, map[string][]*classfile.Method{}
	for _, list := range []struct {
		entries []Entry
		resolve func(Entry) error
		// isValue says that the entries' texts are data. isVital says that a run is unsafe without each entry.
		isValue, isVital bool
	}{
		{entries: c.Values, resolve: r.value, isValue: true}, {entries: c.Factories, resolve: r.factory}, {entries: c.SetUp, resolve: r.setUp},
		{entries: c.Mock, resolve: r.mock}, {entries: c.NeverCall, resolve: r.forbid, isVital: true},
	} {
		for _, e := range list.entries {
			err := errTooManyMissing
			if r.missing < maxMissing || list.isVital {
				err = list.resolve(e)
			}
			if err != nil {
				faults = append(faults, fault{Entry: e, err: err, isValue: list.isValue})
			}
		}
	}
	return r.Steering, faults
}

// A fault is an error with the entry that it is about.
type fault struct {
	Entry
	err     error
	isValue bool
}

func (f fault) Error() string {
	// The text of a value is the user's data, which may have any character.
	for _, name := range []string{f.Key, f.Text} {
		if cause := lookAlikeIn(name); cause != "" && (name == f.Key || !f.isValue) {
			return fmt.Sprintf("%s: %q has %s", f.Origin, name, cause)
		}
	}
	return f.Origin + ": " + f.err.Error()
}

// Shared returns those errors of one call of Resolve that are about the same entries as some of another's.
func Shared(faults, others []error) []error {
	entryOf := func(err error) Entry {
		f, _ := errors.AsType[fault](err)
		return f.Entry
	}
	entries := map[Entry]bool{}
	for _, err := range others {
		entries[entryOf(err)] = true
	}
	return slices.DeleteFunc(slices.Clone(faults), func(err error) bool { return !entries[entryOf(err)] })
}

// lookUp finds a class by the name that the user typed, and notes it in Classes. It returns nil if there is none.
func (r *resolver) lookUp(typed string) *classfile.Class {
	for _, name := range append(project.Readings(typed), "java/lang/"+typed) {
		if class, err := r.path.Load(name); err == nil {
			r.Classes = append(r.Classes, name)
			return class
		}
	}
	return nil
}

func (r *resolver) class(typed string) (*classfile.Class, error) {
	if class := r.lookUp(typed); class != nil {
		return class, nil
	}
	// To suggest a name takes a search of the whole classpath.
	const mostSuggestions = 10
	r.missing++
	if r.missing > mostSuggestions {
		return nil, fmt.Errorf("class %s not found on the classpath\n  check its name", typed)
	}
	return nil, project.Missing(r.path, typed)
}

// owner splits a.B.name(int) into its class and its selector.
func (r *resolver) owner(typed string) (class *classfile.Class, selector string, err error) {
	head, _, _ := strings.Cut(typed, "(")
	dot := strings.LastIndexByte(head, '.')
	if dot < 0 || r.lookUp(head) != nil {
		return nil, "", fmt.Errorf("%q does not name a method\n  give its class too, as in com.example.Mailer.send", typed)
	}
	class, err = r.class(typed[:dot])
	selector = typed[dot+1:]
	if selector == "new" || strings.HasPrefix(selector, "new(") {
		selector = "<init>" + selector[len("new"):]
	}
	return class, selector, err
}

// methodsOf lists the methods of a class that a selector matches. It is an error if there are none.
func methodsOf(class *classfile.Class, selector string) ([]*classfile.Method, error) {
	var found []*classfile.Method
	var names, overloads []string
	name, _, _ := strings.Cut(selector, "(")
	for _, m := range class.Methods {
		if m.Flags.Has(classfile.Synthetic) {
			continue
		}
		names = append(names, m.Name)
		if m.Matches(selector) {
			found = append(found, m)
		} else if m.Name == name {
			overloads = append(overloads, m.Selector())
		}
	}
	if found != nil {
		return found, nil
	}
	remedy := spelling.DidYouMean(append(overloads, slices.DeleteFunc(spelling.Nearest(name, names), func(near string) bool { return near == name })...))
	if remedy == "" {
		remedy = "\n  name the class that declares it"
	}
	return nil, fmt.Errorf("%s has no method %s%s", classfile.JavaName(class.Name), selector, remedy)
}

func memberOf(class *classfile.Class, m *classfile.Method) testcase.Member {
	return lookup.Method{Owner: class, Method: m}.MemberOf(class.Name)
}

func isUsableStatic(flags classfile.Flags) bool {
	return flags.Has(classfile.Static) && !flags.Has(classfile.Private)
}

// resultOf returns the descriptor of what a method or a field gives.
func resultOf(m testcase.Member) string { return m.Desc[strings.IndexByte(m.Desc, ')')+1:] }

func (r *resolver) factory(e Entry) error {
	made, err := r.class(e.Key)
	if err != nil {
		return err
	}
	class, selector, err := r.owner(e.Text)
	if err != nil {
		return err
	}
	var members []testcase.Member
	if f := class.Field(selector); f != nil && isUsableStatic(f.Flags) {
		members = append(members, testcase.Member{Class: class.Name, Name: f.Name, Desc: f.Desc, Static: true})
	}
	methods, err := methodsOf(class, selector)
	if err != nil && members == nil {
		return err
	}
	for _, m := range methods {
		if isUsableStatic(m.Flags) {
			members = append(members, memberOf(class, m))
		}
	}
	members = slices.DeleteFunc(members, func(m testcase.Member) bool {
		return javatype.IsArray(resultOf(m)) || !r.types.ErasedSubtype(resultOf(m), javatype.Descriptor(made.Name))
	})
	if len(members) == 0 {
		return fmt.Errorf("%s is no factory of %s\n  it must be static, not private, and return that type", e.Text, e.Key)
	}
	r.Factories[made.Name] = append(r.Factories[made.Name], members...)
	return nil
}

func (r *resolver) setUp(e Entry) error {
	class, selector, err := r.owner(e.Text)
	if err != nil {
		return err
	}
	methods, err := methodsOf(class, selector)
	if err != nil {
		return err
	}
	for _, m := range methods {
		if m.Flags.Has(classfile.Static|classfile.Public) && class.Flags.Has(classfile.Public) && strings.HasPrefix(m.Desc, "()") {
			r.SetUp = memberOf(class, m)
			return nil
		}
	}
	return fmt.Errorf("%s cannot set tests up\n  it must be public and static, in a public class, and have no parameters", e.Text)
}

func (r *resolver) mock(e Entry) error {
	class, err := r.class(e.Text)
	if err != nil {
		return err
	}
	if class.Flags.Has(classfile.Final) || len(class.Permitted) > 0 {
		return fmt.Errorf("%s is final or sealed, so Clew cannot mock it\n  give it a factory instead", e.Text)
	}
	r.Mocked[class.Name] = true
	return nil
}

// forbid takes a method, with those of the user's that override it, or all the methods of a class.
func (r *resolver) forbid(e Entry) (err error) {
	class := r.lookUp(e.Text)
	var methods []*classfile.Method
	if class != nil {
		methods = slices.DeleteFunc(slices.Clone(class.Methods), func(m *classfile.Method) bool { return strings.HasPrefix(m.Name, "<") })
	} else {
		var selector string
		class, selector, err = r.owner(e.Text)
		if err != nil {
			return err
		}
		methods, err = methodsOf(class, selector)
		if err != nil {
			return err
		}
	}
	classes := []*classfile.Class{class}
	if !class.Flags.Has(classfile.Final) && slices.ContainsFunc(methods, func(m *classfile.Method) bool { return m.Flags&(classfile.Static|classfile.Private) == 0 }) {
		for _, name := range r.path.Names() {
			r.path.Trim() // The classes need not all be in memory at once.
			if subclass := r.types.Class(name); subclass != nil && name != class.Name && r.types.Extends(name, class.Name) {
				classes = append(classes, subclass)
			}
		}
	}
	for _, c := range classes {
		for _, m := range methods {
			own := c.Method(m.Name, m.Desc)
			if own == nil || own.Code == nil && !own.Flags.Has(classfile.Native) || c != class && m.Name == "<init>" || r.Forbidden[lookup.MethodKey(c.Name, own)] {
				continue
			}
			r.Forbidden[lookup.MethodKey(c.Name, own)] = true
			if own.Code != nil {
				r.Guarded[c.Name] = append(r.Guarded[c.Name], own)
			}
		}
	}
	return nil
}

var primitives = map[string]string{"boolean": "Z", "byte": "B", "char": "C", "short": "S", "int": "I", "long": "J", "float": "F", "double": "D"}

// value adds one of the user's values to each place that its key names and whose type it suits.
func (r *resolver) value(e Entry) error {
	places, err := r.places(e.Key)
	for key, desc := range places {
		value, valueErr := r.userValue(e, desc)
		if valueErr == nil {
			r.Values[key] = append(r.Values[key], value)
			continue
		}
		delete(places, key)
		if len(places) == 0 {
			err = valueErr // It suits none of the overloads.
		}
	}
	return err
}

// places returns the type of each place that a key names: TYPE, CLASS.METHOD#PARAMETER, or CLASS#NAME for a
// constructor's parameter or an injected field.
func (r *resolver) places(key string) (map[string]string, error) {
	typed, name, isParam := strings.Cut(key, "#")
	if desc := primitives[key]; desc != "" {
		return map[string]string{desc: desc}, nil
	}
	if !isParam {
		class, err := r.class(typed)
		if err != nil {
			return nil, err
		}
		return map[string]string{javatype.Descriptor(class.Name): javatype.Descriptor(class.Name)}, nil
	}
	places := map[string]string{}
	class, selector := r.lookUp(typed), "<init>"
	var err error
	if class == nil {
		class, selector, err = r.owner(typed)
		if err != nil {
			return nil, err
		}
	} else if f := class.Field(name); f != nil {
		places[catalog.FieldKey(class.Name, name)] = f.Desc
	}
	methods, err := methodsOf(class, selector)
	var known []string
	for _, m := range methods {
		params, _, _ := classfile.ParseDescriptor(m.Desc) // The class has been checked.
		names := m.ParamNames()
		known = append(known, names...)
		for i, desc := range params {
			if name == strconv.Itoa(i+1) || i < len(names) && names[i] == name {
				places[catalog.ParamKey(class.Name, m, i)] = desc
			}
		}
	}
	if len(places) > 0 {
		return places, nil
	}
	remedy := spelling.DidYouMean(spelling.Nearest(name, known))
	if remedy == "" {
		remedy = "\n  a number serves too, from #1; names need javac's -g or -parameters"
	}
	if err == nil {
		err = errors.New(typed + " has no parameter " + name + remedy)
	}
	return nil, err
}
