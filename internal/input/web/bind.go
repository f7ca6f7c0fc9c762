package web

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"clew/internal/java/javatype"
	"clew/internal/vm"
)

// build makes the Java value that a request holds, as Jackson or a converter would. It boxes a primitive.
func (s *Shape) build(m *vm.Machine, held vm.Value) vm.Value {
	switch {
	case m.Thrown() != nil || m.IsNull(held):
		return vm.Value{}
	case s.Carrier != "":
		return s.convert(m, held)
	case s.Element == nil:
		return s.newBean(m, Elements(m, held), true)
	}
	class := "java/util/ArrayList"
	if s.Desc == "Ljava/util/Set;" {
		class = "java/util/HashSet"
	}
	list := construct(m, class)
	for _, element := range Elements(m, held) {
		if v := s.Element.build(m, element); m.Thrown() == nil {
			m.CallNamed(class, "add", "("+objectDesc+")Z", list, v)
		}
	}
	return list
}

// newBean calls a bean's constructor and, if asked, sets its other properties. held has a value for each.
func (s *Shape) newBean(m *vm.Machine, held []vm.Value, setsOthers bool) (bean vm.Value) {
	var args []vm.Value
	for i, p := range s.Properties {
		if p.isArgument && p.Shape != nil {
			args = append(args, unbox(m, p.build(m, held[i]), p.desc))
		} else if p.isArgument {
			args = append(args, vm.Value{})
		}
	}
	if m.Thrown() == nil {
		bean = m.Construct(m.Method(m.Type(s.Desc), "<init>", s.constructor), args...)
	}
	for i, p := range s.Properties {
		if setsOthers && !p.isArgument && m.Thrown() == nil && !m.IsNull(held[i]) {
			p.set(m, bean, p.build(m, held[i]))
		}
	}
	return bean
}

// unbox gives zero for null.
func unbox(m *vm.Machine, v vm.Value, desc string) vm.Value {
	if !javatype.IsPrimitive(desc) {
		return v
	} else if v.Bits == 0 {
		return vm.Value{}
	}
	return m.Unbox(v)
}

func (p *Property) set(m *vm.Machine, bean, v vm.Value) {
	switch v = unbox(m, v, p.desc); {
	case m.Thrown() != nil:
	case p.setter != nil:
		m.CallVirtual(m.Method(m.Object(bean.Bits).Class, p.setter.Name, p.setter.Desc), bean, v)
	default:
		m.SetField(bean.Bits, p.javaName, v)
	}
}

// A binder is what the @InitBinder methods have said about one form.
type binder struct {
	target              vm.Value
	allowed, disallowed []string
	validators          []vm.Value
	// replacesValidator says that bean validation is off.
	replacesValidator bool
}

const validatorDesc = "L" + validation + "Validator;"

// binderMethods are those of WebDataBinder that change what a request does.
func binderMethods() map[string]vm.Intrinsic {
	method := func(change func(m *vm.Machine, b *binder, arg vm.Value)) vm.Intrinsic {
		return func(m *vm.Machine, args []vm.Value) vm.Value {
			b := StateOf[*binder](m, args[0])
			change(m, b, args[len(args)-1])
			return b.target
		}
	}
	texts := func(m *vm.Machine, array vm.Value) (list []string) {
		for _, v := range Elements(m, array) {
			list = append(list, text(m, v))
		}
		return list
	}
	return map[string]vm.Intrinsic{
		"getTarget()" + objectDesc:                  method(func(*vm.Machine, *binder, vm.Value) {}),
		"setAllowedFields([" + stringDesc + ")V":    method(func(m *vm.Machine, b *binder, v vm.Value) { b.allowed = texts(m, v) }),
		"setDisallowedFields([" + stringDesc + ")V": method(func(m *vm.Machine, b *binder, v vm.Value) { b.disallowed = texts(m, v) }),
		"addValidators([" + validatorDesc + ")V":    method(func(m *vm.Machine, b *binder, v vm.Value) { b.validators = append(b.validators, Elements(m, v)...) }),
		"setValidator(" + validatorDesc + ")V":      method(func(_ *vm.Machine, b *binder, v vm.Value) { b.validators, b.replacesValidator = []vm.Value{v}, true }),
	}
}

func (b *binder) allows(field string) bool {
	matches := func(pattern string) bool {
		ok, _ := path.Match(strings.ToLower(pattern), strings.ToLower(field)) // A malformed pattern matches nothing.
		return ok
	}
	return (b.allowed == nil || slices.ContainsFunc(b.allowed, matches)) && !slices.ContainsFunc(b.disallowed, matches)
}

// initBinder calls the @InitBinder methods for a form.
func (x *exchange) initBinder(name string, target vm.Value) *binder {
	x.binder = &binder{target: target}
	for _, op := range x.controller.binders {
		if names := op.annotations.Find("InitBinder").Texts("value"); names == nil || slices.Contains(names, name) {
			x.invoke(op)
		}
	}
	return x.binder
}

// form binds the parameters of the request to the model's attribute, or to a new one.
func (x *exchange) form(p *param, hasErrorsParam bool) vm.Value {
	m := x.m
	form, exists := x.attribute(p.name)
	if !exists {
		held := make([]vm.Value, len(p.shape.Properties))
		for i, property := range p.shape.Properties {
			if property.isArgument && property.Shape != nil {
				held[i] = x.held(formKind, property.Name, property.Shape)
				// Spring's versions differ on a primitive that is missing.
				x.IsMoot = x.IsMoot || held[i].Bits == 0 && javatype.IsPrimitive(property.desc)
			}
		}
		form = p.shape.newBean(m, held, false)
		x.setAttribute(p.name, form)
	}
	x.IsMoot = x.IsMoot || form.Bits == 0 || m.Thrown() != nil
	b := x.initBinder(p.name, form)
	for _, field := range p.shape.formFields() {
		last := field.path[len(field.path)-1]
		if held := x.held(formKind, field.name, last.Shape); !x.isOver() && !last.isArgument && b.allows(field.name) && !m.IsNull(held) {
			last.set(m, x.ownerOf(field, form), last.build(m, held))
			x.IsMoot = x.IsMoot || m.Thrown() != nil // A setter's exception becomes an error of the form.
		}
	}
	x.validate(p, p.name, b, hasErrorsParam)
	return form
}

// ownerOf returns the bean that has a field of a form. Spring makes an inner bean that is missing.
func (x *exchange) ownerOf(field formField, form vm.Value) vm.Value {
	if len(field.path) == 1 {
		return form
	}
	outer := field.path[0]
	inner, _ := property(x.m, form, outer.javaName)
	if inner.Bits == 0 && x.m.Thrown() == nil {
		inner = construct(x.m, javatype.ClassOf(outer.Desc))
		outer.set(x.m, form, inner)
	}
	return inner
}

// validate gives a form or a body its errors. If it has some, and the handler does not take them, the request is refused.
func (x *exchange) validate(p *param, name string, b *binder, hasErrorsParam bool) {
	m := x.m
	if x.isOver() || !p.validated && !hasErrorsParam {
		return
	}
	errors := m.Construct(m.Method(m.Class(BeanErrors), "<init>", "("+objectDesc+stringDesc+")V"), b.target, newString(m, name))
	x.forms = append(x.forms, formErrors{name, errors})
	if !p.validated {
		return
	}
	if x.controller.validates && !b.replacesValidator {
		for _, v := range p.shape.violations(m, b.target, "") {
			x.violations = append(x.violations, v)
			x.reject(errors, name, v)
		}
		x.WasValid = len(x.violations) == 0
	}
	for _, validator := range b.validators {
		if m.Thrown() == nil {
			m.CallNamed(validation+"Validator", "validate", "("+objectDesc+"L"+Errors+";)V", validator, b.target, errors)
		}
	}
	x.handlesErrors = hasErrorsParam
	if !hasErrorsParam && m.Thrown() == nil && m.CallNamed(Errors, "hasErrors", "()Z", errors).Bits != 0 {
		x.refusal = errors
	}
}

// reject adds a violation to a form's errors.
func (x *exchange) reject(errors vm.Value, form string, v violation) {
	m := x.m
	if m.Thrown() != nil {
		return
	}
	codes := m.NewArray(m.Class("["+stringDesc), vm.Int(1))
	m.Set(m.Object(codes), 0, newString(m, v.Code))
	const desc = "(" + stringDesc + stringDesc + objectDesc + "Z[" + stringDesc + "[" + objectDesc + stringDesc + ")V"
	e := m.Construct(m.Method(m.Class(validation+"FieldError"), "<init>", desc),
		newString(m, form), newString(m, v.path), vm.Value{}, vm.Bool(false), vm.Value{Bits: codes}, vm.Value{}, newString(m, cmp.Or(v.message, "is not valid")))
	m.CallNamed(BeanErrors, "addError", "(L"+validation+"ObjectError;)V", errors, e)
}
