package catalog

import (
	"math"
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/input/plausible"
	"clew/internal/input/step"
	"clew/internal/input/web"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// addRequests adds a target for each handler of the subject that MockMvc can serve. Those take the place of the direct
// calls of the methods that Spring then calls.
func (c *catalog) addRequests() {
	class := c.Subject[0]
	if !c.options.Requests || !web.IsController(class) || !c.CanName(class.Name) || !web.HasMockMvc(c.CanName) {
		return
	}
	controller := web.Describe(c.Hierarchy, class.Name, c.advice())
	var requests []*input.Target
	for _, h := range controller.Handlers {
		methods := h.Methods()
		bodies := slices.DeleteFunc(slices.Clone(methods), func(m *classfile.Method) bool { return !slices.Contains(class.Methods, m) })
		isForbidden := slices.ContainsFunc(bodies, func(m *classfile.Method) bool { return c.IsOffLimits(lookup.Method{Owner: class, Method: m}) })
		if slices.Contains(bodies, h.Method()) && !isForbidden && c.isSelected(lookup.Method{Owner: class, Method: h.Method()}) {
			requests = append(requests, &input.Target{Method: h.Method(), Bodies: bodies, Step: c.request(class, h)})
		}
	}
	c.targets = slices.Concat(requests, slices.DeleteFunc(c.targets, func(direct *input.Target) bool {
		return slices.ContainsFunc(requests, func(t *input.Target) bool { return slices.Contains(t.Bodies, direct.Method) })
	}))
}

// advice lists the project's classes with @ControllerAdvice that a test can make.
func (c *catalog) advice() (names []string) {
	for _, name := range c.Annotated(c.Subject[0].Name, "ControllerAdvice", "RestControllerAdvice") {
		if class := c.Class(name); c.CanName(name) && web.IsAdvice(class) && c.CanAccess(name, class.Method("<init>", "()V").Flags) {
			names = append(names, name)
		}
	}
	return names
}

func (c *catalog) request(class *classfile.Class, h *web.Handler) *input.Step {
	var types []*input.Type
	var names []string
	for _, in := range h.Inputs {
		name := in.Name[strings.LastIndexByte(in.Name, '.')+1:]
		t := c.held(in.Shape, name, in.Constraints)
		if in.Optional {
			t = c.optional(t, name, in.Constraints)
		} else {
			t.NonNull, t.Invalid = true, nil
		}
		types, names = append(types, t), append(names, name)
	}
	s := step.Request(h, c.nonNull(c.instantiate(class, javatype.Binding{})), types)
	s.Names = names
	return c.add(s)
}

// held returns the type of what a request holds for a shape. It may be null.
func (c *catalog) held(shape *web.Shape, name string, constraints []*web.Constraint) *input.Type {
	object := javatype.ClassType(javatype.Object)
	var t *input.Type
	switch {
	case shape == nil:
		return c.customObject(object, c.add(step.Absent()))
	case shape.Carrier != "":
		t = c.heldScalar(shape, name, constraints)
	case shape.Element != nil:
		t = newType(javatype.ArrayOf(object), input.ReferenceArray)
		t.Element = c.held(shape.Element, name, nil)
		t.Element.NonNull = true
		if slices.ContainsFunc(constraints, func(c *web.Constraint) bool { return c.Low > 0 }) {
			t.Invalid = []*input.Node{{Type: t}}
		}
	default:
		var types []*input.Type
		var names []string
		for _, p := range shape.Properties {
			types, names = append(types, c.held(p.Shape, p.Name, p.Constraints)), append(names, p.Name)
		}
		bean := step.RequestBean(javatype.ClassOf(shape.Desc), types)
		bean.Names = names
		t = c.customObject(object, c.add(bean))
	}
	// Jackson's versions differ on a primitive that is missing.
	t.NonNull = javatype.IsPrimitive(shape.Desc)
	if !t.NonNull && slices.ContainsFunc(constraints, (*web.Constraint).Requires) {
		t.Invalid = append(t.Invalid, &input.Node{Type: t, Null: true})
	}
	return t
}

// optional returns the type of a part that a request leaves out unless it matters.
func (c *catalog) optional(value *input.Type, name string, constraints []*web.Constraint) *input.Type {
	present, absent := c.add(step.Present(c.Subject[0].Name, value)), c.add(step.Absent())
	present.Names = []string{name}
	absent.Rare = slices.ContainsFunc(constraints, (*web.Constraint).Requires)
	t := c.customObject(javatype.ClassType(javatype.Object), present, absent)
	for _, n := range value.Invalid {
		if n.Null {
			t.Invalid = append(t.Invalid, &input.Node{Type: t, Step: absent})
		} else {
			t.Invalid = append(t.Invalid, &input.Node{Type: t, Step: present, Children: []*input.Node{n}})
		}
	}
	value.NonNull, value.Invalid = true, nil
	return t
}

// heldScalar returns a type that has, beside all its other values, one that keeps some constraints and a few that just fail to.
func (c *catalog) heldScalar(shape *web.Shape, name string, constraints []*web.Constraint) *input.Type {
	t := customLiteral(c.typeOf(javatype.Parse(shape.Carrier)))
	text := func(s string) *input.Node { return &input.Node{Type: t, Values: input.Chars(testcase.Text(s).Text)} }
	number := func(n int64) *input.Node { return &input.Node{Type: t, Bits: uint64(n)} }
	for _, word := range shape.Words {
		t.Words, t.Invalid = append(t.Words, text(word).Values), append(t.Invalid, text(word))
	}
	if constraints == nil {
		t.Invalid = nil
	}
	if constraints == nil || t.Words != nil {
		return t
	}
	rule := web.RuleOf(constraints)
	slot := plausible.Slot{Name: name, Rule: rule}
	switch t.Primitive {
	case 'Z':
		t.Invalid = []*input.Node{number(0), number(1)}
	case 'C':
		for _, valid := range slices.Concat(plausible.Texts(slot)...) {
			if t.UserValues == nil && (rule.Email || rule.Pattern != "" || rule.Low > 1) && len(valid) <= c.space.MaxStringLength {
				t.UserValues = []*input.Node{text(valid)}
			}
		}
		t.Invalid = []*input.Node{text(""), text("invalid")}
		for _, length := range []int64{rule.Low - 1, rule.High + 1} {
			if length > 0 && length <= int64(c.space.MaxStringLength) {
				t.Invalid = append(t.Invalid, text(strings.Repeat("a", int(length))))
			}
		}
	default:
		for _, n := range []int64{rule.Low - 1, rule.High + 1} {
			if n >= math.MinInt32 && n <= math.MaxInt32 {
				t.Invalid = append(t.Invalid, number(n))
			}
		}
	}
	return t
}

// isStatelessController reports whether a class is a controller with no fields but its collaborators and its settings.
// To call one of its methods is then no way to set it up.
func (c *catalog) isStatelessController(class *classfile.Class) bool {
	return c.options.Realistic && class == c.Subject[0] && web.IsController(class) && !slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool {
		isSet := f.Flags.Has(classfile.Final) || c.isInjected(class, f)
		return !f.Flags.Has(classfile.Static) && (!isSet || strings.HasPrefix(f.Desc, "Ljava/util/"))
	})
}
