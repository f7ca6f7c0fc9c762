package catalog

import (
	"strconv"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// Steering is what the user has told Clew, resolved against a classpath. Its zero value says nothing.
type Steering struct {
	// Values holds the user's by a type's descriptor, or by [ParamKey] or [FieldKey].
	Values map[string][]UserValue
	// Factories holds, by class, the static methods and constants that alone make it.
	Factories map[string][]testcase.Member
	// SetUp, unless it is zero, is a static method that each test calls first.
	SetUp testcase.Member
	// Mocked holds classes, and Forbidden methods by [lookup.MethodKey].
	Mocked, Forbidden map[string]bool
}

// A UserValue is a literal, a constant, or what a constructor or a static method makes of a literal.
type UserValue struct {
	Literal testcase.Value
	// Via is the constant, the constructor or the method. It is zero for a literal.
	Via testcase.Member
}

// ParamKey names one of a descriptor's parameters, from 0.
func ParamKey(class string, m *classfile.Method, param int) string {
	return lookup.MethodKey(class, m) + "#" + strconv.Itoa(param)
}

// FieldKey names a field that is injected.
func FieldKey(class, field string) string { return class + "#" + field }

func (s *Steering) longestText() (length int) {
	for _, values := range s.Values {
		for _, v := range values {
			length = max(length, len(v.Literal.Text))
		}
	}
	return length
}

// addUserValues is for a type that is no object.
func addUserValues(t *input.Type, values []UserValue) {
	for _, v := range values {
		t.UserValues = append(t.UserValues, &input.Node{Bits: v.Literal.Bits, Values: input.Chars(v.Literal.Text)})
	}
}

// userGenerators returns a step for each of the user's values of an object type.
func (c *catalog) userGenerators(t *input.Type, values []UserValue) (generators []*input.Step) {
	for _, v := range values {
		s := c.named(t, v.Via)
		if s == nil {
			continue
		}
		s.IsUserValue, generators = true, append(generators, s)
		if len(s.Params) != 1 {
			continue
		}
		p := s.Params[0]
		if p.Shape == input.Object { // a CharSequence
			p = c.typeOf(javatype.ClassType(stringClass))
		}
		s.Params[0] = customLiteral(p)
		if p.Shape == input.String {
			s.Params[0].Words = [][]uint64{input.Chars(v.Literal.Text)}
		} else {
			addUserValues(s.Params[0], []UserValue{v})
		}
	}
	return generators
}

// named returns the step for a member that the user has named, or nil if tests cannot use it for a t.
func (c *catalog) named(t *input.Type, name testcase.Member) *input.Step {
	class := c.Class(name.Class)
	if class == nil || !c.CanName(class.Name) {
		return nil
	}
	m, b := lookup.Method{Owner: class, Method: class.Method(name.Name, name.Desc)}, javatype.Binding{}
	switch f := class.Field(name.Name); {
	case m.Method == nil && f != nil && c.CanAccess(class.Name, f.Flags):
		return c.constant(class, f)
	case m.Method == nil || !c.CanAccess(class.Name, m.Flags):
		return nil
	case m.Name == "<init>":
		return c.call(t.Java, m, b)
	}
	return c.factory(t, m)
}

// steeredGenerators returns the ways to make an object type, as the user would have them.
func (c *catalog) steeredGenerators(t *input.Type, class *classfile.Class) (generators []*input.Step) {
	steering := &c.options.Steering
	for _, factory := range steering.Factories[class.Name] {
		generators = appendStep(generators, c.named(t, factory))
	}
	if len(generators) == 0 && steering.Mocked[class.Name] && class != c.Subject[0] {
		generators = c.doubles(t, class, "")
	}
	if len(generators) == 0 {
		generators = c.withLearned(t, class, c.generators(t, class))
	}
	return append(c.userGenerators(t, steering.Values[t.Desc]), generators...)
}

// withUserValues returns a type that is t, but has the user's values for one parameter or field.
func (c *catalog) withUserValues(t *input.Type, key string) *input.Type {
	values := c.options.Steering.Values[key]
	if len(values) == 0 {
		return t
	}
	var own *input.Type
	if t.Shape == input.Object {
		own = c.customObject(t.Java, append(c.userGenerators(t, values), c.subtype(t.Java))...)
	} else {
		own = customLiteral(t)
		addUserValues(own, values)
	}
	own.NonNull = t.NonNull
	return own
}
