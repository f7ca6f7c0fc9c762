package web

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Request is a call of a handler.
type Request struct {
	Controller vm.Value
	// Held has a value for each of the handler's Inputs; see [Shape].
	Held []vm.Value
	// GaveSecondReply, if it is set, reports whether a mock has so far answered one method in two ways.
	GaveSecondReply func() bool
}

// An exchange is the state of one call of [Handler.Serve].
type exchange struct {
	Request
	*Response
	controller *Controller
	// binder is that of the form which is being bound, and exception the one that is being handled.
	binder    *binder
	exception vm.Value
	// refusal holds the errors of a form, if they keep the handler from being called.
	refusal       vm.Value
	handlesErrors bool
}

const formKind = testcase.PartParam

// current is the note of the exchange that is under way. It holds nil once that is over.
var current = vm.Note{Topic: "exchange"}

// HasServed reports whether a run has acted out a request.
func HasServed(m *vm.Machine) bool {
	_, has := m.Notes()[current]
	return has
}

// Serve acts a request out. It leaves pending an exception that would leave MockMvc.
func (h *Handler) Serve(m *vm.Machine, request Request) *Response {
	x := &exchange{Request: request, controller: h.controller, Response: &Response{m: m, handler: h, held: request.Held, Status: 200}}
	m.Notes()[current] = x
	defer func() { m.Notes()[current] = nil }()
	x.IsMoot = !x.hasPlainParts()
	x.model = construct(m, spring+"ui/ExtendedModelMap")
	x.fillModel()
	result := x.invoke(h.operation)
	switch {
	case x.IsMoot:
		m.Catch()
	case x.refusal.Bits != 0:
		x.refuse()
	case m.Thrown() != nil:
		x.rescue(m.Catch())
	default:
		x.answer(h.operation, result)
	}
	x.classify()
	return x.Response
}

func (x *exchange) isOver() bool { return x.IsMoot || x.refusal.Bits != 0 || x.m.Thrown() != nil }

var plainWord = regexp.MustCompile(`^\w[\w@-]*$`)

// hasPlainParts reports whether the path and the headers reach the handler just as they are written.
func (x *exchange) hasPlainParts() bool {
	for i, in := range x.handler.Inputs {
		if in.Kind != testcase.PartParam && in.Kind != testcase.PartBody && in.Words == nil && x.Held[i].Bits != 0 && !plainWord.MatchString(x.spell(x.Held[i])) {
			return false
		}
	}
	return true
}

// fillModel calls the @ModelAttribute methods. Spring finds them by reflection, in an order that may differ between JVMs.
// So a request is moot if that order could matter.
func (x *exchange) fillModel() {
	for _, op := range x.controller.attributes {
		name := op.annotations.Find("ModelAttribute").Text("value", "name")
		if _, exists := x.attribute(name); exists || x.isOver() {
			continue
		}
		result := box(x.m, x.invoke(op), javatype.ResultOf(op.method.Desc))
		if !x.isOver() && !strings.HasSuffix(op.method.Desc, ")V") {
			x.setAttribute(cmp.Or(name, decapitalize(classfile.SimpleName(op.resultClass()))), result)
		}
	}
	if len(x.controller.attributes) > 1 && (x.m.Thrown() != nil || x.GaveSecondReply != nil && x.GaveSecondReply()) {
		x.IsMoot = true
	}
}

func (x *exchange) attribute(name string) (v vm.Value, exists bool) {
	if x.isOver() {
		return v, false
	}
	key := newString(x.m, name)
	return x.m.CallNamed(mapClass, "get", mapGet, x.model, key), x.m.CallNamed(mapClass, "containsKey", "("+objectDesc+")Z", x.model, key).Bits != 0
}

func (x *exchange) setAttribute(name string, v vm.Value) {
	if !x.isOver() {
		x.m.CallNamed(mapClass, "put", "("+objectDesc+objectDesc+")"+objectDesc, x.model, newString(x.m, name), v)
	}
}

// invoke calls a method with the arguments that Spring would give it, unless the exchange is over.
func (x *exchange) invoke(op *operation) vm.Value {
	args := []vm.Value{x.Controller}
	if op.ofAdvice && !x.isOver() {
		args[0] = construct(x.m, op.class)
	}
	for i, p := range op.params {
		if !x.isOver() {
			args = append(args, x.argument(p, i+1 < len(op.params) && op.params[i+1].source == fromFormErrors))
		}
	}
	if x.isOver() {
		return vm.Value{}
	}
	return x.m.CallNamed(op.class, op.method.Name, op.method.Desc, args...)
}

func (x *exchange) argument(p *param, hasErrorsParam bool) vm.Value {
	m := x.m
	switch p.source {
	case fromPart:
		return x.part(p, hasErrorsParam)
	case fromForm:
		return x.form(p, hasErrorsParam)
	case fromFormErrors:
		if len(x.forms) > 0 {
			return x.forms[len(x.forms)-1].errors
		}
	case fromModel:
		return x.model
	case fromRedirect:
		x.redirect = construct(m, redirectAttributes+"ModelMap")
		return x.redirect
	case fromPage:
		page, size := int64(0), int64(20)
		if a := p.annotations.Find("PageableDefault"); a != nil {
			page, size = a.Int("page", 0), a.Int("size", a.Int("value", 10))
		}
		return m.CallNamed(spring+"data/domain/PageRequest", "of", "(II)L"+spring+"data/domain/PageRequest;", vm.Int(page), vm.Int(size))
	case fromBinder:
		return Imitation(m, spring+"web/bind/WebDataBinder", x.binder, binderMethods())
	case fromException:
		return x.exception
	case fromBaseURI:
		return baseURI(m, "")
	case fromLocale:
		return m.Get(m.Static(m.Class("java/util/Locale"), "ENGLISH"))
	case fromElsewhere:
	}
	x.IsMoot = true
	return vm.Value{}
}

// held returns what the request has for a part, or null if it has nothing of that shape.
func (x *exchange) held(kind, name string, shape *Shape) vm.Value {
	if i := x.handler.input(kind, name); i >= 0 && x.handler.Inputs[i].Carrier == shape.Carrier && slices.Equal(x.handler.Inputs[i].Words, shape.Words) {
		return x.Held[i]
	} else if i >= 0 && x.Held[i].Bits != 0 {
		x.IsMoot = true // Two parameters read it as different types.
	}
	for _, fixed := range x.handler.Fixed {
		if fixed.Kind == kind && fixed.Name == name && shape.Carrier != "" {
			return shape.parse(x.m, fixed.Value)
		}
	}
	return vm.Value{}
}

// part makes an argument from a part of the request.
func (x *exchange) part(p *param, hasErrorsParam bool) vm.Value {
	m := x.m
	held := x.held(p.kind, p.name, p.shape)
	if p.kind != testcase.PartBody && p.shape.Element != nil && len(Elements(m, held)) == 0 {
		held = vm.Value{}
	}
	if a := p.annotations.Find("RequestParam", "RequestHeader"); a.Has("defaultValue") && p.shape.Carrier != "" && (m.IsNull(held) || x.spell(held) == "") {
		held = p.shape.parse(m, a.Text("defaultValue"))
	}
	v := p.shape.build(m, held)
	// Spring's versions differ on the constraints of a parameter, and a constructor's exception depends on the converter.
	x.IsMoot = x.IsMoot || m.Thrown() != nil || v.Bits == 0 && (p.required || javatype.IsPrimitive(p.desc)) ||
		slices.ContainsFunc(p.constraints, func(c *Constraint) bool { return !c.allows(m, v) })
	switch {
	case x.isOver():
	case p.kind == testcase.PartBody:
		name := decapitalize(classfile.SimpleName(javatype.ClassOf(p.shape.Desc)))
		x.validate(p, name, x.initBinder(name, v), hasErrorsParam)
	case p.kind == testcase.PartPrincipal:
		return Imitation(m, principal, v, map[string]vm.Intrinsic{
			"getName()" + stringDesc: func(m *vm.Machine, args []vm.Value) vm.Value { return StateOf[vm.Value](m, args[0]) },
		})
	}
	if p.isOptional && !x.isOver() {
		return m.CallNamed("java/util/Optional", "ofNullable", "("+objectDesc+")Ljava/util/Optional;", v)
	}
	return unbox(m, v, p.desc)
}

// answer turns what a method has returned into the response.
func (x *exchange) answer(op *operation, result vm.Value) {
	m := x.m
	if a := op.annotations.Find("ResponseStatus"); a != nil {
		x.Status = statusOf(m, a)
	}
	switch isVoid := strings.HasSuffix(op.method.Desc, ")V"); {
	case op.resultClass() == responseEntity && result.Bits != 0:
		x.Status = codeOf(m, result)
		x.body, _ = property(m, result, "body")
		x.headers, _ = property(m, result, "headers")
	case op.writesBody() && !isVoid:
		x.body = box(m, result, javatype.ResultOf(op.method.Desc))
	case op.resultClass() == modelAndView && result.Bits != 0:
		x.view, _ = property(m, result, "viewName")
		model, _ := property(m, result, "model")
		m.CallNamed(mapClass, "putAll", "(Ljava/util/Map;)V", x.model, model)
	case !isVoid && !op.writesBody():
		x.view = result
	}
	if x.redirects() && x.Status == 200 {
		x.Status = 302
	}
	// Jackson fails on a page that has no number.
	if o := m.Object(x.body.Bits); o != nil && o.Class.Is(slice) {
		pageable, _ := property(m, x.body, "pageable")
		x.IsMoot = pageable.Bits == 0 || m.CallNamed(spring+"data/domain/Pageable", "isPaged", "()Z", pageable).Bits == 0
	}
}

// refuse answers a request whose form or body is not valid.
func (x *exchange) refuse() {
	const class = spring + "web/bind/MethodArgumentNotValidException"
	m, errors := x.m, x.refusal
	x.refusal, x.Status = vm.Value{}, 400
	if x.rescuerOf(m.Class(class)) != nil {
		desc := "(L" + spring + "core/MethodParameter;L" + validation + "BindingResult;)V"
		x.rescue(m.Construct(m.Method(m.Class(class), "<init>", desc), vm.Value{}, errors))
		x.leaveToReplay(m.Catch().Bits != 0)
	}
	x.leaveToReplay(x.controller.hasStockAdvice)
}

// leaveToReplay makes the response unknown, if a condition holds.
func (x *exchange) leaveToReplay(condition bool) {
	if condition {
		x.Status, x.body, x.view = 0, vm.Value{}, vm.Value{}
	}
}

// rescuerOf returns the @ExceptionHandler for an exception, or nil: one of the controller before one of an advice, and
// then that for the nearest superclass.
func (x *exchange) rescuerOf(exception *vm.Class) *operation {
	for _, ofAdvice := range []bool{false, true} {
		for _, class := range exception.Lineage() {
			for _, op := range x.controller.rescuers {
				handled := op.annotations.Find("ExceptionHandler").Texts("value", "exception")
				if i := slices.IndexFunc(op.params, func(p *param) bool { return p.source == fromException }); handled == nil && i >= 0 {
					handled = []string{op.params[i].desc}
				}
				if op.ofAdvice == ofAdvice && slices.Contains(handled, javatype.Descriptor(class)) {
					return op
				}
			}
		}
	}
	return nil
}

// rescue turns an exception into a response, or else throws it on.
func (x *exchange) rescue(exception vm.Value) {
	m := x.m
	class := m.Object(exception.Bits).Class
	x.exception, x.Rescued = exception, class.Name
	hasStatus := class.Is(spring + "web/server/ResponseStatusException")
	switch op := x.rescuerOf(class); {
	case hasStatus && x.controller.hasStockAdvice:
		x.Status = codeOf(m, exception)
	case op != nil && op.isKnown() && op.hasKnownResult():
		x.model, x.forms = construct(m, spring+"ui/ExtendedModelMap"), nil
		if result := x.invoke(op); !x.isOver() {
			x.answer(op, result)
		}
	case op != nil:
		x.leaveToReplay(true)
	case hasStatus:
		x.Status = codeOf(m, exception)
		x.reason, _ = property(m, exception, "reason")
	default:
		for ; class != nil && class.File != nil; class = class.Super {
			if a := class.File.Instances().Find("ResponseStatus"); a != nil {
				x.Status = statusOf(m, a)
				return
			}
		}
		x.Rescued = ""
		m.Raise(exception.Bits)
	}
}

// statusOf reads a @ResponseStatus.
func statusOf(m *vm.Machine, a *classfile.Instance) int {
	status := m.Get(m.Static(m.Class(spring+"http/HttpStatus"), cmp.Or(a.Text("value", "code"), "INTERNAL_SERVER_ERROR")))
	return int(m.GetField(status.Bits, "value").Bits)
}

// codeOf returns the status of a ResponseEntity or of a ResponseStatusException, whose getters changed in Spring 6.
func codeOf(m *vm.Machine, v vm.Value) int {
	status, desc := property(m, v, "statusCode")
	if desc == "" {
		status, desc = property(m, v, "status")
	}
	if status.Bits == 0 {
		return 0
	}
	return int(m.CallNamed(javatype.ClassOf(desc), "value", "()I", status).Bits)
}

// classify says what kind of response it is. Each constraint is worth one test, and so is each handler's check of them.
func (x *exchange) classify() {
	x.Kind = strconv.Itoa(x.Status) + " " + x.Rescued
	switch v := x.violations; {
	case len(v) == 0 && x.showsOnlyEmptyLists():
		x.Kind, x.IsIncidental = x.Kind+" empty", x.Status == 200
	case len(v) == 0:
	case len(v) == 1 && x.handler.isFirstToValidate && !(x.handlesErrors && v[0].Requires()):
		x.Kind = v[0].words()
	default:
		x.Kind, x.IsIncidental = "RequestIsInvalid", !x.handlesErrors && x.handler.isFirstToValidate
	}
}

// showsOnlyEmptyLists reports whether the body is or has collections, and nothing in any. Such a response would be
// the same if the handler lost its data, so it does not stand for one with elements.
func (x *exchange) showsOnlyEmptyLists() bool {
	m := x.m
	if x.isOver() || x.body.Bits == 0 {
		return false
	}
	shown := []vm.Value{x.body}
	for class := m.Object(x.body.Bits).Class; class.File != nil && !m.InJDK(class); class = class.Super {
		for _, f := range class.File.Fields {
			if !f.Flags.Has(classfile.Static) && strings.HasPrefix(f.Desc, "Ljava/util/") {
				shown = append(shown, m.Get(m.Object(x.body.Bits), m.Field(class, f.Name, f.Desc).Slot))
			}
		}
	}
	shown = slices.DeleteFunc(shown, func(v vm.Value) bool { return v.Bits == 0 || !m.Object(v.Bits).Class.Is("java/util/Collection") })
	return len(shown) > 0 && !slices.ContainsFunc(shown, func(v vm.Value) bool { return len(Elements(m, v)) > 0 })
}
