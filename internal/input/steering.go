package input

import (
	"slices"
	"strconv"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// Steering is what the user has told Clew, resolved against a classpath. Its zero value says nothing.
type Steering struct {
	// Values holds samples by a type's descriptor, or by [ParamKey] or [FieldKey].
	Values map[string][]Sample
	// Factories holds, by class, the static methods and constants that alone make it.
	Factories map[string][]testcase.Member
	// SetUp, unless it is zero, is a static method that each test calls first.
	SetUp testcase.Member
	// Mocked holds classes, and Forbidden methods by [MethodKey].
	Mocked, Forbidden map[string]bool
}

// A Sample is a literal, a constant, or what a constructor or a static method makes of a literal.
type Sample struct {
	Literal testcase.Value
	Via     testcase.Member
}

// MethodKey names a method, as the keys of intrinsics do.
func MethodKey(class string, m *classfile.Method) string { return class + "." + m.Name + m.Desc }

// ParamKey names one of a descriptor's parameters, from 0.
func ParamKey(class string, m *classfile.Method, param int) string {
	return MethodKey(class, m) + "#" + strconv.Itoa(param)
}

// FieldKey names a field that is injected.
func FieldKey(class, field string) string { return class + "#" + field }

func (s *Steering) longestText() (length int) {
	for _, samples := range s.Values {
		for _, sample := range samples {
			length = max(length, len(sample.Literal.Text))
		}
	}
	return length
}

func (c *catalog) isForbidden(class string, m *classfile.Method) bool {
	forbidden := c.space.options.Steering.Forbidden
	return len(forbidden) > 0 && forbidden[MethodKey(class, m)]
}

func literalNode(v testcase.Value) *node {
	n := &node{bits: v.Bits}
	for _, char := range v.Text {
		n.values = append(n.values, uint64(char))
	}
	return n
}

// addSamples gives a type that is no object the user's values for it.
func (t *Type) addSamples(samples []Sample) {
	for _, s := range samples {
		t.samples = append(t.samples, literalNode(s.Literal))
	}
}

// sample returns one of the user's values.
func (t *Type) sample(i int) *node {
	n := t.samples[i].clone()
	n.typ = t
	return n
}

// sampleMakers returns an action for each of the user's values of an object type.
func (c *catalog) sampleMakers(t *Type, samples []Sample) (makers []*Action) {
	for _, s := range samples {
		a := c.named(t, s.Via)
		if a == nil {
			continue
		}
		if a.isSample = true; len(a.params) == 1 {
			p := a.params[0]
			if p.kind == object { // a CharSequence
				p = c.typeOf(classType(stringClass))
			}
			only := &Type{generic: p.generic, desc: p.desc, kind: p.kind, primitive: p.primitive, required: true}
			if only.base, a.params[0] = only, only; p.kind == text {
				only.words = [][]uint64{literalNode(s.Literal).values}
			} else {
				only.addSamples([]Sample{s})
			}
		}
		makers = append(makers, a)
	}
	return makers
}

// named returns the action for a member that the user has named, or nil if tests cannot use it for a t.
func (c *catalog) named(t *Type, name testcase.Member) *Action {
	class := c.load(name.Class)
	if class == nil || !c.visible(class.Name) {
		return nil
	}
	m, b := class.Method(name.Name, name.Desc), binding{}
	switch f := class.Field(name.Name); {
	case m == nil && f != nil && c.accessible(class.Name, f.Flags):
		return c.constant(class, f)
	case m == nil || !c.accessible(class.Name, m.Flags):
		return nil
	case m.Name == "<init>":
		return c.call(t.generic, member{class, m}, b)
	case c.gives(methodDeclaration(m).result, t, b):
		return c.call(classType(class.Name), member{class, m}, b)
	}
	return nil
}

// steeredMakers returns the ways to make an object type, as the user would have them.
func (c *catalog) steeredMakers(t *Type, class *classfile.Class) (makers []*Action) {
	steering := &c.space.options.Steering
	for _, factory := range steering.Factories[class.Name] {
		makers = appendAction(makers, c.named(t, factory))
	}
	if len(makers) == 0 && steering.Mocked[class.Name] && class != c.subject[0] {
		makers = c.doubles(t, class, "")
	}
	if len(makers) == 0 {
		makers = c.makers(t, class)
	}
	return append(c.sampleMakers(t, steering.Values[t.desc]), makers...)
}

// withSamples returns a type that is t, but for the user's values for one parameter or field.
func (c *catalog) withSamples(t *Type, key string) *Type {
	samples := c.space.options.Steering.Values[key]
	if len(samples) == 0 {
		return t
	}
	own := &Type{generic: t.generic, desc: t.desc, kind: t.kind, primitive: t.primitive, required: t.required}
	if own.base = own; t.kind != object {
		own.addSamples(samples)
		return own
	}
	own.makers, c.views = append(c.sampleMakers(t, samples), c.subtype(t.generic)), append(c.views, own)
	return own
}

// steer narrows the types of a method's parameters by its annotations, and adds the user's values.
func (c *catalog) steer(m member, params []*Type) {
	if c.classes.InJDK(m.owner.Name) {
		return
	}
	for i := range params {
		if c.space.options.Contracts && params[i].kind != primitive && c.refusesNull(m, i) {
			params[i] = c.required(params[i].generic)
		}
		if len(c.space.options.Steering.Values) > 0 {
			params[i] = c.withSamples(params[i], ParamKey(m.owner.Name, m.Method, i))
		}
	}
}

// takesSample tries the user's values in a node's place, and reports whether the node then is one.
func (l *enlivener) takesSample(n *node, try attempt) bool {
	t := n.typ
	var samples []*node
	for i := range t.samples {
		samples = append(samples, t.sample(i))
	}
	for _, maker := range t.makers {
		if maker.isSample {
			made := applier{Space: l.space}.call(nil, maker, rootPlace, 0).or(nil)
			made.typ, made.calls, samples = t, n.calls, append(samples, made)
		}
	}
	if slices.ContainsFunc(samples, func(s *node) bool {
		return s.action == n.action && s.bits == n.bits && slices.Equal(s.values, n.values)
	}) {
		return true
	}
	// Two arguments of one type are better told apart.
	for i := range samples {
		if try(samples[(i+l.samples)%len(samples)]) {
			l.samples++
			return true
		}
	}
	return false
}
