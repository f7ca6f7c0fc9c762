package rerun

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/web"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

const (
	servletTest = "org/springframework/test/web/servlet/"
	matchers    = servletTest + "result/"
)

// mockMvc emulates as much of MockMvc as the printer writes. Package web acts the requests out, as it does for the search.
// Each of MockMvc's objects is an imitation, whose state is a site, a request, a response or an expectation.
type mockMvc struct {
	classes *javatype.Hierarchy
	// controllers caches them by the names of the class and of its advice.
	controllers map[string]*web.Controller
}

// A site is a controller with its advice.
type site struct {
	controller vm.Value
	advice     []string
}

type request struct {
	verb, path string
	parts      []testcase.RequestPart
}

// An expectation is a ResultMatcher, and a predicate one of Hamcrest's matchers.
type (
	expectation func(*web.Response) bool
	predicate   func(vm.Value) bool
)

func mockMvcIntrinsics(classes javatype.Loader) vm.Intrinsics {
	mvc := &mockMvc{javatype.NewHierarchy(classes), map[string]*web.Controller{}}
	const builder = servletTest + "setup/StandaloneMockMvcBuilder"
	self := func(_ *vm.Machine, args []vm.Value) vm.Value { return args[0] }
	table := vm.Intrinsics{
		servletTest + "setup/MockMvcBuilders.standaloneSetup": func(m *vm.Machine, args []vm.Value) vm.Value {
			controllers := web.Elements(m, args[0])
			if len(controllers) != 1 || controllers[0].Bits == 0 {
				m.Refuse("a MockMvc for several controllers")
			}
			return web.Imitation(m, builder, &site{controller: controllers[0]}, nil)
		},
		builder + ".setControllerAdvice": func(m *vm.Machine, args []vm.Value) vm.Value {
			s := web.StateOf[*site](m, args[0])
			for _, advice := range web.Elements(m, args[1]) {
				s.advice = append(s.advice, m.Object(advice.Bits).Class.Name)
			}
			return args[0]
		},
		builder + ".setCustomArgumentResolvers": self, builder + ".setViewResolvers": self,
		"org/springframework/web/servlet/view/InternalResourceViewResolver.<init>":  self,
		"org/springframework/data/web/PageableHandlerMethodArgumentResolver.<init>": self,
		servletTest + "setup/AbstractMockMvcBuilder.build": func(m *vm.Machine, args []vm.Value) vm.Value {
			return web.Imitation(m, servletTest+"MockMvc", web.StateOf[*site](m, args[0]), nil)
		},
		servletTest + "MockMvc.perform": mvc.perform,
	}
	addRequestBuilders(table)
	addResultMatchers(table)
	addHamcrest(table)
	return table
}

func (mvc *mockMvc) perform(m *vm.Machine, args []vm.Value) vm.Value {
	s, r := web.StateOf[*site](m, args[0]), web.StateOf[*request](m, args[1])
	class := m.Object(s.controller.Bits).Class.Name
	key := class + strings.Join(s.advice, " ")
	if mvc.controllers[key] == nil {
		mvc.controllers[key] = web.Describe(mvc.classes, class, s.advice)
	}
	response := mvc.controllers[key].Receive(m, s.controller, r.verb, r.path, r.parts)
	if cause := m.Catch(); cause.Bits != 0 {
		wrapper := web.ServletException(func(name string) bool { return mvc.classes.Class(name) != nil })
		m.ThrowObject(m.Construct(m.Method(m.Class(wrapper), "<init>", "(Ljava/lang/Throwable;)V"), cause))
		return vm.Value{}
	}
	const actions = servletTest + "ResultActions"
	return web.Imitation(m, actions, response, map[string]vm.Intrinsic{
		"andExpect(L" + servletTest + "ResultMatcher;)L" + actions + ";": func(m *vm.Machine, args []vm.Value) vm.Value {
			if response := web.StateOf[*web.Response](m, args[0]); response.IsMoot || !web.StateOf[expectation](m, args[1])(response) {
				m.Throw("java/lang/AssertionError", "the response is not as expected")
			}
			return args[0]
		},
	})
}

var templateVariable = regexp.MustCompile(`\{[^}]*\}`)

func addRequestBuilders(table vm.Intrinsics) {
	const builder = servletTest + "request/MockHttpServletRequestBuilder"
	for verb := range strings.FieldsSeq("get post put patch delete") {
		table[servletTest+"request/MockMvcRequestBuilders."+verb+"(Ljava/lang/String;[Ljava/lang/Object;)L"+builder+";"] = func(m *vm.Machine, args []vm.Value) vm.Value {
			variables := append(web.Elements(m, args[1]), vm.Value{})
			url := templateVariable.ReplaceAllStringFunc(textOf(m, args[0]), func(string) string {
				v := variables[0]
				variables = variables[min(1, len(variables)-1):]
				return textOf(m, v)
			})
			return web.Imitation(m, builder, &request{verb: strings.ToUpper(verb), path: url}, nil)
		}
	}
	adds := func(parts func(m *vm.Machine, args []vm.Value) []testcase.RequestPart) vm.Intrinsic {
		return func(m *vm.Machine, args []vm.Value) vm.Value {
			r := web.StateOf[*request](m, args[0])
			r.parts = append(r.parts, parts(m, args[1:])...)
			return args[0]
		}
	}
	named := func(kind string) vm.Intrinsic {
		return adds(func(m *vm.Machine, args []vm.Value) (parts []testcase.RequestPart) {
			for _, v := range web.Elements(m, args[1]) {
				parts = append(parts, testcase.RequestPart{Kind: kind, Name: textOf(m, args[0]), Value: textOf(m, v)})
			}
			return parts
		})
	}
	// Spring 6.2 moved these to a superclass.
	for _, class := range []string{builder, servletTest + "request/AbstractMockHttpServletRequestBuilder"} {
		table[class+".param"], table[class+".header"] = named(testcase.PartParam), named(testcase.PartHeader)
		table[class+".contentType"] = adds(func(*vm.Machine, []vm.Value) []testcase.RequestPart { return nil })
		table[class+".content"] = adds(func(m *vm.Machine, args []vm.Value) []testcase.RequestPart {
			return []testcase.RequestPart{{Kind: testcase.PartBody, Value: textOf(m, args[0])}}
		})
		table[class+".principal"] = adds(func(m *vm.Machine, args []vm.Value) []testcase.RequestPart {
			name := m.CallNamed("java/security/Principal", "getName", "()"+testcase.StringType, args[0])
			return []testcase.RequestPart{{Kind: testcase.PartPrincipal, Value: textOf(m, name)}}
		})
	}
}

// textOf spells a string, a boolean or a number.
func textOf(m *vm.Machine, v vm.Value) string {
	seen := m.Observe(javatype.ObjectDesc, v.Bits)
	if seen.PrimitiveType() == 'D' {
		return strconv.FormatFloat(seen.Float(), 'f', -1, 64)
	}
	return web.Spell(seen)
}

// expects returns a method that makes an expectation of a fact. The function gets the arguments of the method, and returns
// the fact's key and what its value must satisfy.
func expects(of func(m *vm.Machine, args []vm.Value) (key string, holds predicate)) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		key, holds := of(m, slices.Clone(args))
		return newExpectation(m, func(r *web.Response) bool {
			v, _ := r.Fact(key)
			return holds(v)
		})
	}
}

func newExpectation(m *vm.Machine, e expectation) vm.Value {
	return web.Imitation(m, servletTest+"ResultMatcher", e, nil)
}

func addResultMatchers(table vm.Intrinsics) {
	// The name of the fact is in all the arguments but the last.
	equals := func(kind string) vm.Intrinsic {
		return expects(func(m *vm.Machine, args []vm.Value) (string, predicate) {
			return keyOf(m, kind, args[:len(args)-1]), predicateOf(m, args[len(args)-1])
		})
	}
	// The last argument is an array with the last part of the name.
	exists := func(kind string) vm.Intrinsic {
		return expects(func(m *vm.Machine, args []vm.Value) (string, predicate) {
			return keyOf(m, kind, append(args[:len(args)-1:len(args)-1], web.Elements(m, args[len(args)-1])...)), func(v vm.Value) bool { return v.Bits != 0 }
		})
	}
	status := func(m *vm.Machine, args []vm.Value) vm.Value {
		want := int(args[1].Bits)
		return newExpectation(m, func(r *web.Response) bool { return r.Status == want || r.Status == 0 && want >= 400 })
	}
	for method, intrinsic := range map[string]vm.Intrinsic{
		"StatusResultMatchers.matcher": func(m *vm.Machine, args []vm.Value) vm.Value {
			return status(m, []vm.Value{args[0], m.CallNamed("org/springframework/http/HttpStatus", "value", "()I", args[1])})
		},
		"StatusResultMatchers.is(I)L" + servletTest + "ResultMatcher;": status,
		"StatusResultMatchers.reason":                                  equals(testcase.FactReason), "ViewResultMatchers.name": equals(testcase.FactView),
		"HeaderResultMatchers.string": equals(testcase.FactHeader), "ContentResultMatchers.string": equals(testcase.FactText),
		"ModelResultMatchers.attribute": equals(testcase.FactModel), "ModelResultMatchers.attributeExists": exists(testcase.FactModel),
		"ModelResultMatchers.attributeErrorCount": func(m *vm.Machine, args []vm.Value) vm.Value {
			return equals(testcase.FactErrors)(m, []vm.Value{args[1], m.Call(m.ValueOf('I'), args[2])})
		},
		"ModelResultMatchers.attributeHasFieldErrorCode": equals(testcase.FactError), "ModelResultMatchers.attributeHasFieldErrors": exists(testcase.FactError),
		"FlashAttributeResultMatchers.attribute": equals(testcase.FactFlash), "FlashAttributeResultMatchers.attributeExists": exists(testcase.FactFlash),
		"MockMvcResultMatchers.redirectedUrl": equals(testcase.FactRedirect),
		"MockMvcResultMatchers.redirectedUrlPattern": expects(func(m *vm.Machine, args []vm.Value) (string, predicate) {
			return testcase.FactRedirect, func(v vm.Value) bool {
				matches, _ := path.Match(textOf(m, args[0]), textOf(m, v)) // A malformed pattern matches nothing.
				return matches
			}
		}),
		"MockMvcResultMatchers.jsonPath(Ljava/lang/String;[Ljava/lang/Object;)L" + matchers + "JsonPathResultMatchers;": func(m *vm.Machine, args []vm.Value) vm.Value {
			return web.Imitation(m, matchers+"JsonPathResultMatchers", textOf(m, args[0]), nil)
		},
		"JsonPathResultMatchers.value(Ljava/lang/Object;)L" + servletTest + "ResultMatcher;": expectJSON,
	} {
		table[matchers+method] = intrinsic
	}
}

// keyOf joins the strings among some arguments, which leaves out a receiver.
func keyOf(m *vm.Machine, kind string, args []vm.Value) string {
	var texts []string
	for _, arg := range args {
		if arg.Bits != 0 && m.IsString(m.Object(arg.Bits)) {
			texts = append(texts, textOf(m, arg))
		}
	}
	return kind + strings.Join(texts, ":")
}

// expectJSON expects the value at a path.
func expectJSON(m *vm.Machine, args []vm.Value) vm.Value {
	key, want := testcase.FactJSON+web.StateOf[string](m, args[0]), textOf(m, args[1])
	return newExpectation(m, func(r *web.Response) bool {
		v, _ := r.Fact(key)
		got := strings.TrimPrefix(textOf(m, v), `"`)
		gotNumber, notNumber := strconv.ParseFloat(got, 64)
		wantNumber, notWanted := strconv.ParseFloat(want, 64)
		return got == want || notNumber == nil && notWanted == nil && gotNumber == wantNumber
	})
}

// predicateOf returns what an argument asks of a value: to satisfy it if it is a matcher, or else to equal it.
func predicateOf(m *vm.Machine, arg vm.Value) predicate {
	if arg.Bits != 0 && m.Object(arg.Bits).Class.Is("org/hamcrest/Matcher") {
		return web.StateOf[predicate](m, arg)
	}
	return func(v vm.Value) bool {
		return m.CallNamed("java/util/Objects", "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z", arg, v).Bits != 0
	}
}

// addHamcrest stands in for the matchers of attributes, but only in a test that has sent a request.
func addHamcrest(table vm.Intrinsics) {
	add := func(method string, of func(m *vm.Machine, args []vm.Value) predicate) {
		table["org/hamcrest/Matchers."+method+"Lorg/hamcrest/Matcher;"] = func(m *vm.Machine, args []vm.Value) vm.Value {
			if !web.HasServed(m) {
				return m.Decline()
			}
			return web.Imitation(m, "org/hamcrest/Matcher", of(m, slices.Clone(args)), nil)
		}
	}
	add("equalTo(Ljava/lang/Object;)", func(m *vm.Machine, args []vm.Value) predicate { return predicateOf(m, args[0]) })
	add("nullValue()", func(m *vm.Machine, _ []vm.Value) predicate { return predicateOf(m, vm.Value{}) })
	add("hasSize(I)", func(m *vm.Machine, args []vm.Value) predicate {
		return func(v vm.Value) bool { return v.Bits != 0 && len(web.Elements(m, v)) == int(args[0].Bits) }
	})
	add("hasProperty(Ljava/lang/String;Lorg/hamcrest/Matcher;)", func(m *vm.Machine, args []vm.Value) predicate {
		return func(v vm.Value) bool {
			value, ok := web.ReadProperty(m, v, textOf(m, args[0]))
			return ok && web.StateOf[predicate](m, args[1])(value)
		}
	})
}
