package classfile

import (
	"slices"
	"strings"
)

// An Instance is one use of an annotation, with the elements that the source gave. The defaults are in the annotation's
// own class, so the caller supplies them. All methods accept a nil Instance, which has no elements.
type Instance struct {
	// Class is the annotation's internal name.
	Class string
	// elements has a list for each, of one value unless the element is an array.
	elements map[string][]element
}

// An element is a number, an annotation, or else a text: a string, the name of an enum's constant or the descriptor of a class.
type element struct {
	number int64
	text   string
	nested *Instance
}

// Instances are the annotations of one declaration that are visible at run time.
type Instances []*Instance

// Find returns the first annotation that has one of some simple names, or nil.
func (list Instances) Find(simpleNames ...string) *Instance {
	for _, a := range list {
		if slices.Contains(simpleNames, SimpleName(a.Class)) {
			return a
		}
	}
	return nil
}

// Texts returns the values of the first of some elements that is given. Frameworks often have two names for one.
func (a *Instance) Texts(names ...string) (texts []string) {
	for _, e := range a.first(names) {
		texts = append(texts, e.text)
	}
	return texts
}

// Text is the first of Texts, or "".
func (a *Instance) Text(names ...string) string { return append(a.Texts(names...), "")[0] }

// Int returns an element of an integral type.
func (a *Instance) Int(name string, otherwise int64) int64 {
	if values := a.first([]string{name}); len(values) > 0 {
		return values[0].number
	}
	return otherwise
}

// Ints returns the values of an array of an integral type.
func (a *Instance) Ints(name string) (values []int64) {
	for _, e := range a.first([]string{name}) {
		values = append(values, e.number)
	}
	return values
}

// Nested returns the annotations in an element, such as those that a container repeats.
func (a *Instance) Nested(name string) (list Instances) {
	for _, e := range a.first([]string{name}) {
		if e.nested != nil {
			list = append(list, e.nested)
		}
	}
	return list
}

// Bool returns a boolean element.
func (a *Instance) Bool(name string, otherwise bool) bool {
	if a.Has(name) {
		return a.Int(name, 0) != 0
	}
	return otherwise
}

// Has reports whether an element is given, and is no empty array.
func (a *Instance) Has(name string) bool { return a.first([]string{name}) != nil }

func (a *Instance) first(names []string) []element {
	for _, name := range names {
		if a != nil && a.elements[name] != nil {
			return a.elements[name]
		}
	}
	return nil
}

// Instances returns the annotations of a class.
func (c *Class) Instances() Instances { return c.late.instances(&c.Pool) }

// FieldInstances returns the annotations of one of the class's fields.
func (c *Class) FieldInstances(f *Field) Instances { return f.late.instances(&c.Pool) }

// Instances returns the annotations of a method.
func (m *Method) Instances() Instances { return m.late.instances(m.pool) }

// ParamInstances returns the annotations of one of the parameters in a method's descriptor.
func (m *Method) ParamInstances(param int) Instances {
	if m.late == nil {
		return nil
	}
	params, _, _ := ParseDescriptor(m.Desc) // Parse has checked it.
	var all Instances
	for _, data := range m.late.parameters {
		r := reader{data: data, pool: m.pool}
		for i := len(params) - r.u1(); i < len(params); i++ {
			if list := r.instances(); i == param {
				all = append(all, list...)
			}
		}
	}
	return all
}

func (l *lateAnnotations) instances(pool *Pool) Instances {
	if l == nil {
		return nil
	}
	r := reader{data: l.visible, pool: pool}
	return r.instances()
}

// instances reads a table of annotations, up to a damaged one.
func (r *reader) instances() (list Instances) {
	for range r.count(4) {
		if a := r.instance(0); r.err == nil {
			list = append(list, a)
		}
	}
	return list
}

func (r *reader) instance(depth int) *Instance {
	a := &Instance{Class: strings.TrimSuffix(strings.TrimPrefix(r.utf8(), "L"), ";"), elements: map[string][]element{}}
	for range r.count(5) {
		name := r.utf8()
		a.elements[name] = r.element(depth)
	}
	return a
}

// element leaves out what is nested deeply.
func (r *reader) element(depth int) (values []element) {
	if len(r.data) == 0 || depth > 3 {
		r.skipElement(depth)
		return nil
	}
	switch r.u1() {
	case '@':
		return []element{{nested: r.instance(depth + 1)}}
	case '[':
		for range r.count(3) {
			values = append(values, r.element(depth+1)...)
		}
		return values
	case 'e':
		r.take(2) // its class
		return []element{{text: r.utf8()}}
	case 's', 'c':
		return []element{{text: r.utf8()}}
	}
	constant, err := r.pool.Constant(r.u2())
	r.fail(err)
	return []element{{number: int64(constant.Bits)}}
}

// Only returns the annotations that have a simple name.
func (list Instances) Only(simpleName string) Instances {
	return slices.DeleteFunc(slices.Clone(list), func(a *Instance) bool { return SimpleName(a.Class) != simpleName })
}

// ElementInstances returns the annotations on the type arguments of a field's type, as in List<@Valid Item>.
func (c *Class) ElementInstances(f *Field) (list Instances) {
	if f.late == nil {
		return nil
	}
	for _, data := range f.late.types {
		r := reader{data: data, pool: &c.Pool}
		for range r.count(6) {
			r.take(1) // the kind of target, which for a field has no more to it
			depth := r.u1()
			r.take(2 * depth)
			if a := r.instance(0); depth > 0 && r.err == nil {
				list = append(list, a)
			}
		}
	}
	return list
}
