package web

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A Controller is what the annotations of a class and of its advice tell Spring. It does not change once it is made.
type Controller struct {
	// Handlers are those whose requests can be acted out.
	Handlers []*Handler
	// SetUp lists what its MockMvc needs.
	SetUp []testcase.RequestPart

	// attributes are the @ModelAttribute methods, binders those with @InitBinder, and rescuers those with @ExceptionHandler.
	attributes, binders, rescuers []*operation
	// validates says that the classpath has a provider of bean validation, and hasJSONPath that tests can look into JSON.
	validates, hasJSONPath bool
	// hasStockAdvice says that an advice inherits Spring's answers to Spring's own exceptions.
	hasStockAdvice bool
}

// An operation is a method that Spring calls.
type operation struct {
	class  string
	method *classfile.Method
	// annotations include those of the declarations that it overrides, and then those of its class.
	annotations classfile.Instances
	params      []*param
	ofAdvice    bool
}

// IsController reports whether Spring MVC looks for handlers in a class.
func IsController(class *classfile.Class) bool {
	a := class.Instances().Find("Controller", "RestController")
	return a != nil && strings.HasPrefix(a.Class, spring)
}

// IsHandler reports whether a method is mapped to requests.
func IsHandler(m *classfile.Method) bool { return mappingOf(m.Instances()) != nil }

// NamesView reports whether the string that a method of a class returns is the name of a view.
func NamesView(class *classfile.Class, m *classfile.Method) bool {
	return IsController(class) && IsHandler(m) && append(class.Instances(), m.Instances()...).Find("RestController", "ResponseBody") == nil
}

// IsAdvice reports whether a class advises every controller, and needs no arguments.
func IsAdvice(class *classfile.Class) bool {
	a := class.Instances().Find("ControllerAdvice", "RestControllerAdvice")
	return a != nil && class.Method("<init>", "()V") != nil &&
		!slices.ContainsFunc(strings.Fields("value basePackages basePackageClasses assignableTypes annotations"), a.Has)
}

// Describe reads a controller, with the advice that is to be set up for it.
func Describe(classes *javatype.Hierarchy, class string, advice []string) *Controller {
	c := &Controller{
		validates:   classes.Class("org/hibernate/validator/HibernateValidator") != nil,
		hasJSONPath: classes.Class("com/jayway/jsonpath/JsonPath") != nil,
	}
	r := reader{classes}
	var mapped []*operation
	for _, owner := range append([]string{class}, advice...) {
		for _, op := range r.operations(owner, owner != class) {
			switch own := op.annotations; {
			case own.Find("ExceptionHandler") != nil:
				c.rescuers = append(c.rescuers, op)
			case own.Find("InitBinder") != nil:
				c.binders = append(c.binders, op)
			case mappingOf(own) != nil && !op.ofAdvice:
				mapped = append(mapped, op)
			case own.Find("ModelAttribute") != nil:
				c.attributes = append(c.attributes, op)
			}
		}
		if owner != class {
			c.SetUp = append(c.SetUp, testcase.RequestPart{Kind: testcase.PartAdvice, Name: owner})
			c.hasStockAdvice = c.hasStockAdvice || classes.Extends(owner, spring+"web/servlet/mvc/method/annotation/ResponseEntityExceptionHandler")
		}
	}
	for _, op := range mapped {
		if h := c.newHandler(op, r.classAnnotations(class)); h != nil {
			c.Handlers = append(c.Handlers, h)
			c.prepareFor(h, classes.Class(class))
		}
	}
	return c
}

// prepareFor adds to the set-up what a handler needs.
func (c *Controller) prepareFor(h *Handler, class *classfile.Class) {
	need := func(part testcase.RequestPart) {
		if !slices.Contains(c.SetUp, part) {
			c.SetUp = append(c.SetUp, part)
		}
	}
	if slices.ContainsFunc(h.params, func(p *param) bool { return p.source == fromPage }) {
		need(testcase.RequestPart{Kind: testcase.PartResolver, Name: pageResolver})
	}
	if !h.writesBody() && (strings.HasSuffix(h.method.Desc, "V") || hasString(class, path.Base(h.Path)) || hasString(class, h.Path)) {
		need(testcase.RequestPart{Kind: testcase.PartViews, Value: "/views/"})
	}
}

const pageResolver = spring + "data/web/PageableHandlerMethodArgumentResolver"

func hasString(class *classfile.Class, text string) bool {
	for i := range class.Pool.Len() {
		if c, err := class.Pool.Constant(i); err == nil && c.Kind == classfile.ConstString && slices.Equal(c.Text, testcase.Text(text).Text) {
			return true
		}
	}
	return false
}

// A reader reads annotations and types from a classpath.
type reader struct{ *javatype.Hierarchy }

// operations lists the annotated instance methods that a class has, apart from those of Spring's own superclasses.
func (r reader) operations(class string, ofAdvice bool) (all []*operation) {
	seen := map[string]bool{}
	for _, owner := range r.ownAncestors(class) {
		for _, m := range owner.Methods {
			if m.Code == nil || m.Name == "<init>" || m.Flags&(classfile.Static|classfile.Synthetic) != 0 || seen[m.Name+m.Desc] {
				continue
			}
			seen[m.Name+m.Desc] = true
			var declarations []*classfile.Method
			op := &operation{class: owner.Name, method: m, ofAdvice: ofAdvice}
			for _, ancestor := range r.ownAncestors(class) {
				if declared := ancestor.Method(m.Name, m.Desc); declared != nil {
					declarations, op.annotations = append(declarations, declared), append(op.annotations, declared.Instances()...)
				}
			}
			if op.annotations == nil {
				continue
			}
			for _, name := range []string{"ResponseBody", "RestController", "RestControllerAdvice", "ResponseStatus"} {
				if a := r.classAnnotations(class).Find(name); a != nil {
					op.annotations = append(op.annotations, a)
				}
			}
			op.params = r.params(m, declarations)
			all = append(all, op)
		}
	}
	return all
}

// ownAncestors lists a class and its supertypes, but for those of the JDK and of Spring MVC.
func (r reader) ownAncestors(class string) (list []*classfile.Class) {
	for _, name := range r.Ancestry(class) {
		if c := r.Class(name); c != nil && !strings.HasPrefix(name, "java/") && !strings.HasPrefix(name, spring+"web/") {
			list = append(list, c)
		}
	}
	return list
}

func (r reader) classAnnotations(class string) (all classfile.Instances) {
	for _, ancestor := range r.ownAncestors(class) {
		all = append(all, ancestor.Instances()...)
	}
	return all
}

func mappingOf(annotations classfile.Instances) *classfile.Instance {
	return annotations.Find("RequestMapping", "GetMapping", "PostMapping", "PutMapping", "PatchMapping", "DeleteMapping")
}

// writesBody reports whether the result is the body of the response, and not a view.
func (op *operation) writesBody() bool {
	return op.resultClass() == responseEntity ||
		op.annotations.Find("ResponseBody", "RestController", "RestControllerAdvice") != nil && op.resultClass() != modelAndView
}

func (op *operation) resultClass() string {
	return javatype.Parse(javatype.ResultOf(op.method.Desc)).ClassName()
}

const responseEntity, modelAndView = spring + "http/ResponseEntity", spring + "web/servlet/ModelAndView"

// laterResults match the results that Spring waits for or streams.
var laterResults = regexp.MustCompile(`^(java/util/concurrent/|reactor/|org/springframework/web/(context|servlet/(mvc|view|View)))`)

// isKnown reports whether a call of the method can be acted out.
func (op *operation) isKnown() bool {
	return !slices.ContainsFunc(op.params, func(p *param) bool { return p.source == fromElsewhere })
}

// hasKnownResult reports whether what the method returns can be turned into a response.
func (op *operation) hasKnownResult() bool {
	result := op.resultClass()
	return op.writesBody() && !laterResults.MatchString(result) || result == "java/lang/String" || result == modelAndView || strings.HasSuffix(op.method.Desc, ")V")
}

// A Handler is a method that serves requests.
type Handler struct {
	*operation
	controller *Controller
	// Verb is an HTTP method, and Path a template such as /owners/{id}.
	Verb, Path string
	// Inputs are the parts of a request that may vary, with the variables of the path first. Fixed are those that its mapping demands.
	Inputs []*Input
	Fixed  []testcase.RequestPart
	// isFirstToValidate says that no earlier handler validates the same form, so its tests are the ones for each constraint.
	isFirstToValidate bool
}

// An Input is a part of a request.
type Input struct {
	// Kind is one of those of [testcase.RequestPart].
	Kind, Name string
	*Shape
	// Optional says that a request may leave it out.
	Optional bool
	// Constraints are those that its value is validated by.
	Constraints []*Constraint
}

// Method returns the handler's own.
func (h *Handler) Method() *classfile.Method { return h.method }

// SetUp is that of its controller.
func (h *Handler) SetUp() []testcase.RequestPart { return h.controller.SetUp }

// Methods lists the handler, and then the other methods of its controller that Spring may call for it.
func (h *Handler) Methods() []*classfile.Method {
	methods, c := []*classfile.Method{h.method}, h.controller
	for _, op := range slices.Concat(c.attributes, c.binders, c.rescuers) {
		if !op.ofAdvice {
			methods = append(methods, op.method)
		}
	}
	return methods
}

// pathVariable matches {name} and {name:pattern}.
var pathVariable = regexp.MustCompile(`\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}`)

// newHandler returns nil if the handler's requests cannot be acted out.
func (c *Controller) newHandler(op *operation, ofClass classfile.Instances) *Handler {
	mapping, outer := mappingOf(op.annotations), mappingOf(ofClass)
	h := &Handler{operation: op, controller: c, Verb: strings.ToUpper(strings.TrimSuffix(classfile.SimpleName(mapping.Class), "Mapping"))}
	if h.Verb == "REQUEST" {
		h.Verb = cmp.Or(mapping.Text("method"), outer.Text("method"), "GET")
	}
	own := mapping.Text("value", "path")
	h.Path = pathVariable.ReplaceAllString(path.Join("/", outer.Text("value", "path"), own), "{$1}")
	if h.Path != "/" && strings.HasSuffix(cmp.Or(own, outer.Text("value", "path")), "/") {
		h.Path += "/"
	}
	for _, variable := range pathVariable.FindAllStringSubmatch(h.Path, -1) {
		h.Inputs = append(h.Inputs, &Input{Kind: testcase.PartVariable, Name: variable[1]})
	}
	h.demand(testcase.PartParam, slices.Concat(outer.Texts("params"), mapping.Texts("params")))
	h.demand(testcase.PartHeader, slices.Concat(outer.Texts("headers"), mapping.Texts("headers")))

	called := append(slices.Clone(c.attributes), op)
	if strings.ContainsAny(h.Path, "*$?") || !slices.Contains(strings.Fields("GET POST PUT PATCH DELETE"), h.Verb) || !op.hasKnownResult() ||
		slices.ContainsFunc(slices.Concat(called, c.binders), func(op *operation) bool { return !op.isKnown() }) {
		return nil
	}
	for _, op := range called {
		for _, p := range op.params {
			h.addInputs(p)
		}
	}
	for _, in := range h.Inputs {
		in.Shape = cmp.Or(in.Shape, scalar("I")) // Nothing reads this variable.
	}
	validated := func(h *Handler) string {
		if i := slices.IndexFunc(h.params, func(p *param) bool { return p.validated }); i >= 0 {
			return h.params[i].shape.Desc
		}
		return ""
	}
	h.isFirstToValidate = !slices.ContainsFunc(c.Handlers, func(earlier *Handler) bool { return validated(earlier) == validated(h) })
	return h
}

// demand adds the parts that satisfy the conditions of a mapping, such as "action=save".
func (h *Handler) demand(kind string, conditions []string) {
	for _, condition := range conditions {
		if name, value, hasValue := strings.Cut(condition, "="); !strings.Contains(name, "!") {
			if !hasValue {
				value = "1"
			}
			h.Fixed = append(h.Fixed, testcase.RequestPart{Kind: kind, Name: name, Value: value})
		}
	}
}

// input returns the index of an input, or -1.
func (h *Handler) input(kind, name string) int {
	return slices.IndexFunc(h.Inputs, func(in *Input) bool { return in.Kind == kind && in.Name == name })
}

// addInputs adds the parts of a request that a parameter is made from.
func (h *Handler) addInputs(p *param) {
	add := func(in Input) {
		demanded := slices.IndexFunc(h.Fixed, func(f testcase.RequestPart) bool { return f.Kind == in.Kind && f.Name == in.Name })
		if demanded >= 0 && h.Fixed[demanded].Value != "1" {
			return
		} else if demanded >= 0 {
			h.Fixed, in.Optional = slices.Delete(h.Fixed, demanded, demanded+1), false
		}
		switch i := h.input(in.Kind, in.Name); {
		case i < 0 && in.Kind != testcase.PartVariable:
			h.Inputs = append(h.Inputs, &in)
		case i >= 0 && h.Inputs[i].Shape == nil:
			h.Inputs[i].Shape, h.Inputs[i].Constraints = in.Shape, in.Constraints
		case i >= 0:
			h.Inputs[i].Optional = h.Inputs[i].Optional && in.Optional
		}
	}
	if p.source == fromForm {
		for _, f := range p.shape.formFields() {
			last := f.path[len(f.path)-1]
			in := Input{Kind: testcase.PartParam, Name: f.name, Shape: last.Shape, Optional: true}
			if p.validated {
				in.Constraints = last.Constraints
			}
			add(in)
		}
	}
	if p.source == fromPart {
		add(Input{Kind: p.kind, Name: p.name, Shape: p.shape, Optional: !p.required && p.kind != testcase.PartBody, Constraints: p.constraints})
	}
}
