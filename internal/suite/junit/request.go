package junit

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/web"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

const (
	mockMvcPackage = "org/springframework/test/web/servlet/"
	mockMvcClass   = mockMvcPackage + "MockMvc"
	// deeper starts the next line of a request, within the call of perform.
	deeper = code.Continuation + syntax.Indent + syntax.Indent
)

// firstRequest returns the last step of the first case that sends a request. All those of a class have one set-up.
func firstRequest(cases []testcase.Case) (request testcase.Step, ok bool) {
	if i := slices.IndexFunc(cases, func(c testcase.Case) bool { return c.Test.SendsRequest() }); i >= 0 {
		return cases[i].Test.Last(), true
	}
	return request, false
}

// mockMvcField declares the MockMvc that the tests share, if they share the controller too, or only make one from nothing.
func (w classWriter) mockMvcField(suite Suite) []string {
	needsOwn := func(c testcase.Case) bool {
		t := c.Test
		return t.SendsRequest() && (len(t.Steps) != 2 || t.Steps[0].Kind != testcase.New || len(t.Steps[0].Args) > 0 ||
			slices.ContainsFunc(t.Checks, func(check testcase.Check) bool { return check.Root == 0 }))
	}
	if _, ok := firstRequest(suite.Cases); !ok || w.wiring.instance == "" && (slices.ContainsFunc(suite.Cases, needsOwn) || w.constructorThrows()) {
		return nil
	}
	w.wiring.mockMvc = w.wiring.names.Claim("mockMvc")
	return []string{"private " + w.types.Library(mockMvcClass) + " " + w.wiring.mockMvc + ";\n"}
}

func (w classWriter) constructorThrows() bool {
	constructor := w.subject.Method("<init>", "()V")
	return constructor == nil || len(constructor.Exceptions) > 0
}

// mockMvcSetUp returns the statement that fills that field.
func (w classWriter) mockMvcSetUp(suite Suite) string {
	request, _ := firstRequest(suite.Cases)
	controller := cmp.Or(w.wiring.instance, "new "+w.types.Class(w.subject.Name)+"()")
	return w.wiring.mockMvc + " = " + newMockMvc(w.types, request, controller) + ";\n"
}

// newMockMvc spells the making of the MockMvc that serves a request.
func newMockMvc(t *code.Types, request testcase.Step, controller string) string {
	var calls []string
	for _, option := range [][2]string{{testcase.PartAdvice, "setControllerAdvice"}, {testcase.PartResolver, "setCustomArgumentResolvers"}} {
		var made []string
		for _, part := range request.RequestParts(option[0]) {
			made = append(made, "new "+t.Class(part.Name)+"()")
		}
		if made != nil {
			calls = append(calls, "."+option[1]+"("+strings.Join(made, ", ")+")")
		}
	}
	for _, part := range request.RequestParts(testcase.PartViews) {
		resolver := t.Library("org/springframework/web/servlet/view/InternalResourceViewResolver")
		calls = append(calls, ".setViewResolvers(new "+resolver+"("+quote(part.Value)+`, ""))`)
	}
	separator := ""
	if calls != nil {
		separator = code.Continuation
	}
	start := t.Library(mockMvcPackage+"setup/MockMvcBuilders") + ".standaloneSetup(" + controller + ")"
	return strings.Join(slices.Concat([]string{start}, calls, []string{".build()"}), separator)
}

func quote(text string) string { return syntax.StringLiteral(testcase.Text(text).Text) }

// expectResponse sends a test's request, and asserts what came of it. The class may have a MockMvc for its own instance.
func (o oracle) expectResponse(w *wiring) {
	request := o.layout.Steps[len(o.layout.Steps)-1].Step
	controller, mockMvc := o.Values.Exact(request.Receiver), w.mockMvc
	if mockMvc == "" || controller.Text != cmp.Or(w.instance, mockMvc) {
		mockMvc = o.Variables.Claim("mockMvc")
		o.Line(o.Types.Library(mockMvcClass) + " " + mockMvc + " = " + newMockMvc(o.Types, request, controller.Text) + ";")
	}
	o.Paragraph()
	perform := mockMvc + ".perform(" + o.spellRequest(request) + ")"
	if o.Outcome.Kind == testcase.Threw {
		o.expectServletException(perform)
		return
	}
	checks, values := o.layout.Checks, o.Outcome.Checks
	o.layout.Checks, o.Outcome.Checks = nil, nil
	defer func() { o.layout.Checks = checks }()
	var expected []string
	for i, check := range checks {
		if fact := o.Test.Fact(o.Test.Checks[i]); fact == "" {
			o.layout.Checks, o.Outcome.Checks = append(o.layout.Checks, check), append(o.Outcome.Checks, values[i])
		} else if matcher := o.matcher(fact, check, values[i]); matcher != "" {
			expected = append(expected, matcher)
		}
	}
	for _, matcher := range expected {
		name, onlyExists := strings.CutPrefix(strings.TrimSuffix(matcher, ")"), "model().attributeExists")
		saysMore := func(other string) bool {
			return strings.HasPrefix(other, "model()") && strings.Contains(other, name+",")
		}
		if !onlyExists || !slices.ContainsFunc(expected, saysMore) {
			perform += code.Continuation + ".andExpect(" + matcher + ")"
		}
	}
	o.Throws = append(o.Throws, "java/lang/Exception")
	o.Line(perform + ";")
	if len(o.layout.Checks) > 0 {
		o.Paragraph()
		o.expectChecks(code.Expr{})
	}
	if last := len(o.Lines) - 1; o.Lines[last] == "" {
		o.Lines = o.Lines[:last] // Strict stubs have made the verifications needless.
	}
}

// expectServletException asserts the exception that MockMvc wraps.
func (o oracle) expectServletException(perform string) {
	class, wrapper := code.ExceptionClass(o.Scope, o.Outcome), web.ServletException(o.Scope.CanName)
	o.warn(class)
	if !o.Expected && o.opts.PropagateUnexpected {
		o.run(code.Call{Expr: code.Expr{Text: perform}, Throws: []string{"java/lang/Exception"}})
		return
	}
	thrown := code.Expr{Text: o.Variables.Claim("thrown"), Erased: javatype.Descriptor(wrapper)}
	if o.assert.Throws(o.Body, wrapper, perform, o.Types.Class(wrapper)+" "+thrown.Text+" = ") {
		o.Paragraph()
	} else {
		thrown = o.catch(code.Call{Expr: code.Expr{Text: perform}}, wrapper, thrown.Text)
	}
	cause := code.Expr{Text: thrown.Text + ".getCause()", Erased: "Ljava/lang/Throwable;"}
	if class != o.Outcome.Exception[0] {
		o.Fail("the test cannot name the exception")
	}
	o.assert.InstanceOf(o.Body, class, cause)
	o.expectChecks(cause)
}

var smallNumber = regexp.MustCompile(`^(0|-?[1-9]\d{0,8})$`)

func (o oracle) spellRequest(request testcase.Step) string {
	line := request.RequestParts(testcase.PartLine)[0]
	args := []string{quote(line.Value)}
	for _, variable := range request.RequestParts(testcase.PartVariable) {
		if smallNumber.MatchString(variable.Value) {
			args = append(args, variable.Value)
		} else {
			args = append(args, quote(variable.Value))
		}
	}
	calls := []string{o.Types.Static(mockMvcPackage+"request/MockMvcRequestBuilders", strings.ToLower(line.Name)) + "(" + strings.Join(args, ", ") + ")"}
	for _, part := range request.RequestParts(testcase.PartParam, testcase.PartHeader, testcase.PartPrincipal, testcase.PartBody) {
		switch part.Kind {
		case testcase.PartBody:
			calls = append(calls, ".contentType("+o.Types.Library("org/springframework/http/MediaType")+".APPLICATION_JSON)", ".content("+spellJSON(part.Value)+")")
		case testcase.PartPrincipal:
			calls = append(calls, ".principal(() -> "+quote(part.Value)+")")
		default:
			calls = append(calls, "."+part.Kind+"("+quote(part.Name)+", "+quote(part.Value)+")")
		}
	}
	if text := strings.Join(calls, ""); len(calls) <= 2 && len(text) <= code.WrapWidth-24 {
		return text
	}
	return strings.Join(calls, deeper)
}

// spellJSON breaks a long text into literals, after its commas.
func spellJSON(json string) string {
	const width = 60
	literals := []string{""}
	for piece := range strings.SplitAfterSeq(json, ", ") {
		if last := literals[len(literals)-1]; last != "" && len(last+piece) > width {
			literals = append(literals, "")
		}
		literals[len(literals)-1] += piece
	}
	for i, text := range literals {
		literals[i] = quote(text)
	}
	return strings.Join(literals, deeper+syntax.Indent+syntax.Indent+"+ ")
}

// resultMatcher starts a call of one of MockMvcResultMatchers.
func (o oracle) resultMatcher(name string, args ...string) string {
	return o.Types.Static(mockMvcPackage+"result/MockMvcResultMatchers", name) + "(" + strings.Join(args, ", ") + ")"
}

func (o oracle) hamcrest(name string, args ...string) string {
	return o.Types.Static("org/hamcrest/Matchers", name) + "(" + strings.Join(args, ", ") + ")"
}

// matcher spells the expectation of a fact. It returns "" for one that is not worth asserting, or whose value varies.
func (o oracle) matcher(fact string, check testcase.Check, v testcase.Value) string {
	kind, name, isNamed := strings.Cut(fact, ":")
	if isNamed {
		kind += ":"
	}
	if kind == testcase.FactModel || kind == testcase.FactFlash {
		return o.attributeMatcher(strings.TrimSuffix(kind, ":"), name, check, v)
	} else if v.Kind == testcase.Object {
		return ""
	}
	text := quote(v.Name())
	switch form, field, _ := strings.Cut(name, ":"); kind {
	case testcase.FactStatus:
		if words := testcase.StatusName(int(v.Bits)); words != "" {
			return o.resultMatcher("status") + ".is" + words + "()"
		}
		return o.resultMatcher("status") + ".is(" + web.Spell(v) + ")"
	case testcase.FactReason:
		return o.resultMatcher("status") + ".reason(" + text + ")"
	case testcase.FactView:
		return o.resultMatcher("view") + ".name(" + text + ")"
	case testcase.FactRedirect:
		// A mock assigns no id to what it saves, and a test should not insist on that.
		if url, lacksID := strings.CutSuffix(v.Name(), "/null"); lacksID {
			return o.resultMatcher("redirectedUrlPattern", quote(url+"/*"))
		}
		return o.resultMatcher("redirectedUrl", text)
	case testcase.FactHeader:
		return o.resultMatcher("header") + ".string(" + quote(name) + ", " + text + ")"
	case testcase.FactErrors:
		return o.resultMatcher("model") + ".attributeErrorCount(" + quote(name) + ", " + web.Spell(v) + ")"
	case testcase.FactError:
		if v.Name() == "" {
			return o.resultMatcher("model") + ".attributeHasFieldErrors(" + quote(form) + ", " + quote(field) + ")"
		}
		return o.resultMatcher("model") + ".attributeHasFieldErrorCode(" + quote(form) + ", " + quote(field) + ", " + text + ")"
	case testcase.FactText:
		return o.resultMatcher("content") + ".string(" + text + ")"
	}
	return o.jsonMatcher(name, v.Name())
}

// jsonMatcher spells the expectation of a [testcase.FactJSON].
func (o oracle) jsonMatcher(path, token string) string {
	text, isString := strings.CutPrefix(token, `"`)
	whole, notWhole := strconv.ParseInt(token, 10, 64)
	switch {
	case isString:
		token = quote(text)
	case notWhole == nil && (whole < math.MinInt32 || whole > math.MaxInt32):
		token += "L"
	case notWhole != nil && !shortDecimal.MatchString(token):
		return ""
	}
	return o.resultMatcher("jsonPath", quote(path)) + ".value(" + token + ")"
}

var shortDecimal = regexp.MustCompile(`^(true|false|-?\d{1,9}\.\d{1,6})$`)

// attributeMatcher spells the expectation of an attribute of the model or of the flash scope.
func (o oracle) attributeMatcher(scope, name string, check testcase.Check, v testcase.Value) string {
	var expected string
	switch isLiteral := v.Kind != testcase.Object && v.Kind != testcase.Array; {
	case check.Kind == testcase.OfIdentity && v.Bits != 0 && isLiteral:
		expected = o.Values.Exact(testcase.ResultOf(check.Same)).Text
	case check.Kind == testcase.OfValue && len(check.Path) == 1 && !isLiteral:
		return o.resultMatcher(scope) + ".attributeExists(" + quote(name) + ")"
	case check.Kind != testcase.OfValue || !isLiteral:
		return ""
	case len(check.Path) == 1:
		expected = o.Values.Loose(v).Text
	case check.Path[1].Member.Name == "size":
		expected = o.hamcrest("hasSize", web.Spell(v))
	case v.Kind == testcase.Null:
		expected = o.hamcrest("hasProperty", quote(web.PropertyName(check.Path[1].Member.Name)), o.hamcrest("nullValue"))
	default:
		expected = o.hamcrest("hasProperty", quote(web.PropertyName(check.Path[1].Member.Name)), o.hamcrest("equalTo", o.Values.Loose(v).Text))
	}
	return o.resultMatcher(scope) + ".attribute(" + quote(name) + ", " + expected + ")"
}
