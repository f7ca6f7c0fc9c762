package web

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A source says where Spring gets an argument.
type source uint8

const (
	fromElsewhere source = iota // which is not acted out
	fromPart                    // of the request
	fromForm
	fromFormErrors
	fromModel
	fromRedirect
	fromPage
	fromBinder
	fromException
	fromBaseURI
	fromLocale
)

// A param is a parameter of a method that Spring calls.
type param struct {
	source      source
	annotations classfile.Instances
	// kind and name are those of a part of the request. A form has only a name.
	kind, name string
	desc       string
	shape      *Shape
	// isOptional says that the value comes in an Optional.
	required, isOptional bool
	// validated says that a form or a body has @Valid. constraints are those on the parameter itself.
	validated   bool
	constraints []*Constraint
}

var sourcesByClass = map[string]source{
	spring + "ui/Model": fromModel, spring + "ui/ModelMap": fromModel, "java/util/Map": fromModel,
	Errors: fromFormErrors, validation + "BindingResult": fromFormErrors,
	spring + "web/servlet/mvc/support/RedirectAttributes": fromRedirect,
	spring + "data/domain/Pageable":                       fromPage,
	spring + "web/bind/WebDataBinder":                     fromBinder,
	spring + "web/util/UriComponentsBuilder":              fromBaseURI,
	"java/util/Locale":                                    fromLocale,
}

var kindsByAnnotation = map[string]string{
	"PathVariable": testcase.PartVariable, "RequestParam": testcase.PartParam, "RequestHeader": testcase.PartHeader, "RequestBody": testcase.PartBody,
}

// foreignSources are the annotations of the arguments that come from elsewhere.
var foreignSources = strings.Fields("AuthenticationPrincipal CookieValue CurrentSecurityContext MatrixVariable RequestAttribute RequestPart SessionAttribute Value")

// params reads the parameters of a method, whose annotations may be on any of its declarations.
func (r reader) params(m *classfile.Method, declarations []*classfile.Method) (params []*param) {
	names := m.ParamNames()
	for i, t := range javatype.SignatureOf(m).Params {
		p := &param{desc: t.Erasure()}
		for _, declared := range declarations {
			p.annotations = append(p.annotations, declared.ParamInstances(i)...)
		}
		if names != nil {
			p.name = names[i]
		}
		r.resolve(p, r.Simplify(t))
		params = append(params, p)
	}
	return params
}

// resolve finds the source of a parameter of some type.
func (r reader) resolve(p *param, t javatype.Type) {
	class, a := t.ClassName(), p.annotations.Find("PathVariable", "RequestParam", "RequestHeader", "RequestBody")
	p.validated = p.annotations.Find("Valid", "Validated") != nil
	groups := p.annotations.Find("Validated").Texts("value")
	switch {
	case p.annotations.Find(foreignSources...) != nil:
	case a != nil:
		p.kind, p.name = kindsByAnnotation[classfile.SimpleName(a.Class)], cmp.Or(a.Text("value", "name"), p.name)
		p.isOptional = class == "java/util/Optional" && len(t.Args) == 1
		if p.isOptional {
			t = t.Args[0]
		}
		p.required = a.Bool("required", true) && !a.Has("defaultValue") && !p.isOptional
		p.shape = shaper{r, p.kind == testcase.PartBody, p.validated, groups}.shape(t, p.annotations, nil)
		p.constraints = constraintsIn(p.annotations, nil)
		if p.shape != nil && p.shape.suits(p.kind) && (p.name != "" || p.kind == testcase.PartBody) {
			p.source = fromPart
		}
	case class == principal:
		p.source, p.kind, p.name, p.shape, p.required = fromPart, testcase.PartPrincipal, "username", scalar(stringDesc), true
	case sourcesByClass[class] == fromPage && r.Class(pageResolver) == nil:
	case sourcesByClass[class] != fromElsewhere:
		p.source = sourcesByClass[class]
	case r.Extends(class, "java/lang/Throwable"):
		p.source = fromException
	default:
		r.resolvePlain(p, shaper{r, false, p.validated, groups}.shape(t, p.annotations, nil))
	}
}

// resolvePlain takes a bean for a form, and a scalar for a parameter of the request.
func (r reader) resolvePlain(p *param, shape *Shape) {
	attribute := p.annotations.Find("ModelAttribute")
	switch p.shape = shape; {
	case shape == nil || shape.Element != nil:
	case shape.Carrier == "":
		p.source, p.name = fromForm, cmp.Or(attribute.Text("value", "name"), decapitalize(classfile.SimpleName(javatype.ClassOf(shape.Desc))))
	case p.name != "" && attribute == nil:
		p.source, p.kind, p.required = fromPart, testcase.PartParam, javatype.IsPrimitive(p.desc)
	}
}

const principal = "java/security/Principal"

// decapitalize follows the rule of JavaBeans, which leaves URL as it is.
func decapitalize(name string) string {
	letters := []rune(name)
	if len(letters) == 0 || len(letters) > 1 && unicode.IsUpper(letters[1]) {
		return name
	}
	return string(slices.Concat([]rune{unicode.ToLower(letters[0])}, letters[1:]))
}
