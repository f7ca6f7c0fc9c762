package rerun

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/vm"
)

// mockito emulates the part of Mockito's API that the printer uses. The real one makes classes at run time, which
// the interpreter cannot. A test that uses more of it fails here, and so kills no mutant.
type mockito struct {
	// classes holds the subclasses that stand in for mocked types, and for the steps of a stubbing.
	classes map[*vm.Class]*vm.Class
	// partials holds those for mocks whose other methods than the abstract ones are real.
	partials map[*vm.Class]*vm.Class
	// inline stands for the inline mock maker, whose mocks replace final methods too.
	inline bool
	mockRun
}

// mockRun is Mockito's state in one run of a test.
type mockRun struct {
	calls     []*call
	stubbings []*stubbing
	// statics holds the MockedStatic of each class that has an open one.
	statics map[*vm.Class]uint64
	// matchers are those made since the last call of a mock.
	matchers []matcher
	captured map[uint64][]vm.Value // by captor
	// invocations holds the call that each InvocationOnMock stands for.
	invocations map[uint64]*call
	// open is the stubbing that replies are being added to. If it began with its replies, as in doReturn, its call is still to come.
	open *stubbing
	// intercept, if set, gets the next call of the intercepted mock, which is then only the pattern of a stubbing or a verification.
	intercept   func(m *vm.Machine, c *call)
	intercepted uint64
	// lenient is for the next stubbing, and strict for the whole test.
	lenient, strict bool
}

// A call is one of a mock's methods, with boxed arguments. It also serves as the pattern of a stubbing or a verification.
type call struct {
	mock     uint64
	method   string
	args     []vm.Value
	matchers []matcher
	answered *stubbing
	verified bool
}

// A matcher judges one argument. If it comes from an ArgumentCaptor, captor is that object.
type matcher struct {
	accepts func(m *vm.Machine, arg vm.Value) bool
	captor  uint64
}

type stubbing struct {
	pattern *call
	replies []reply
	uses    int
	lenient bool
}

type reply struct {
	// verb is "Return", "Throw", "Nothing", or "Answer". An Answer without a value returns the first argument.
	verb  string
	value vm.Value
}

func newMockito(inline bool) *mockito {
	return &mockito{classes: map[*vm.Class]*vm.Class{}, partials: map[*vm.Class]*vm.Class{}, inline: inline}
}

func (k *mockito) reset() {
	k.mockRun = mockRun{statics: map[*vm.Class]uint64{}, captured: map[uint64][]vm.Value{}, invocations: map[uint64]*call{}}
}

// failsStrictly reports whether Mockito's extension would fail the test for a stubbing that went unused.
func (k *mockito) failsStrictly() bool {
	return k.strict && slices.ContainsFunc(k.stubbings, func(s *stubbing) bool { return s.uses == 0 && !s.lenient })
}

func (k *mockito) intrinsics() vm.Intrinsics {
	const api, matchers, captor = "org/mockito/Mockito.", "org/mockito/ArgumentMatchers.", "org/mockito/ArgumentCaptor"
	nothing := func(*vm.Machine, []vm.Value) vm.Value { return vm.Value{} }
	table := vm.Intrinsics{
		api + "<clinit>": nothing, "org/mockito/AdditionalAnswers.returnsFirstArg": nothing,
		// The fields are filled before any method of the test runs.
		"org/mockito/MockitoAnnotations.openMocks": nothing, "org/mockito/MockitoAnnotations.initMocks": nothing,
		api + "mock(Ljava/lang/Class;)Ljava/lang/Object;":               func(m *vm.Machine, a []vm.Value) vm.Value { return k.mock(m, m.Object(a[0].Bits).Mirrors) },
		api + "mockStatic(Ljava/lang/Class;)Lorg/mockito/MockedStatic;": k.mockStatic,
		api + "mock([Ljava/lang/Object;)Ljava/lang/Object;":             func(m *vm.Machine, a []vm.Value) vm.Value { return k.mock(m, m.Object(a[0].Bits).Class.Elem) },
		api + "when":    k.when,
		api + "verify":  k.verify,
		api + "lenient": k.beLenient,
		// A mode of verification is only ever passed to verify, so a boxed count can stand for it.
		api + "times": func(m *vm.Machine, a []vm.Value) vm.Value { return m.Adapt(a[0], "I", javatype.ObjectDesc) },
		api + "never": func(m *vm.Machine, _ []vm.Value) vm.Value { return m.Adapt(vm.Int(0), "I", javatype.ObjectDesc) },

		captor + ".forClass": func(m *vm.Machine, _ []vm.Value) vm.Value { return vm.Value{Bits: m.Blank(m.Class(captor))} },
		captor + ".capture": func(_ *vm.Machine, a []vm.Value) vm.Value {
			k.matchers = append(k.matchers, matcher{anything, a[0].Bits})
			return vm.Value{}
		},
		captor + ".getValue": func(m *vm.Machine, a []vm.Value) vm.Value {
			if values := k.captured[a[0].Bits]; len(values) > 0 {
				return values[len(values)-1]
			}
			m.Throw("java/lang/AssertionError", "")
			return vm.Value{}
		},
		captor + ".getAllValues": func(m *vm.Machine, a []vm.Value) vm.Value {
			values := k.captured[a[0].Bits]
			list := m.Construct(m.Method(m.Class("java/util/ArrayList"), "<init>", "()V"))
			for _, v := range values {
				m.CallNamed("java/util/List", "add", "("+javatype.ObjectDesc+")Z", list, v)
			}
			return list
		},
		api + "verifyNoInteractions": k.verifyNo(func(*call) bool { return true }),
		// A call that a strict stubbing has answered counts as verified.
		api + "verifyNoMoreInteractions": k.verifyNo(func(c *call) bool { return !c.verified && (c.answered == nil || !k.strict || c.answered.lenient) }),
		matchers + "same": func(_ *vm.Machine, a []vm.Value) vm.Value {
			wanted := a[0].Bits
			k.matchers = append(k.matchers, matcher{accepts: func(_ *vm.Machine, arg vm.Value) bool { return arg.Bits == wanted }})
			return vm.Value{}
		},
	}
	table[api+"mock(Ljava/lang/Class;Lorg/mockito/stubbing/Answer;)Ljava/lang/Object;"] = k.partialMock
	table[captor+".captor"] = table[captor+".forClass"]
	table["org/mockito/AdditionalMatchers.or"] = func(m *vm.Machine, _ []vm.Value) vm.Value {
		rest := len(k.matchers) - 2
		if rest < 0 {
			m.Unsupported("a choice between values that are no matchers")
		}
		first, second := k.matchers[rest].accepts, k.matchers[rest+1].accepts
		k.matchers = append(k.matchers[:rest], matcher{accepts: func(m *vm.Machine, arg vm.Value) bool { return first(m, arg) || second(m, arg) }})
		return vm.Value{}
	}
	for _, verb := range []string{"Return", "Throw", "Nothing", "Answer"} {
		table[api+"do"+verb] = func(m *vm.Machine, args []vm.Value) vm.Value { return k.replyFirst(m, verb, args) }
	}
	match := func(key string, accepts func(*vm.Machine, vm.Value) bool) {
		table[matchers+key] = func(*vm.Machine, []vm.Value) vm.Value {
			k.matchers = append(k.matchers, matcher{accepts: accepts})
			return vm.Value{}
		}
	}
	match("any()"+javatype.ObjectDesc, anything)
	match("nullable", anything)
	match("isNull", func(_ *vm.Machine, arg vm.Value) bool { return arg.Bits == 0 })
	for _, kind := range []string{"", "Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "String"} {
		match("any"+kind, func(_ *vm.Machine, arg vm.Value) bool { return arg.Bits != 0 })
	}
	for _, desc := range []string{"Z", "B", "C", "S", "I", "J", "F", "D", javatype.ObjectDesc} {
		table[matchers+"eq("+desc+")"+desc] = func(m *vm.Machine, a []vm.Value) vm.Value {
			value := a[0]
			k.matchers = append(k.matchers, equalTo(m.Adapt(value, desc, javatype.ObjectDesc)))
			return value
		}
	}
	return table
}

func anything(*vm.Machine, vm.Value) bool { return true }

func equalTo(wanted vm.Value) matcher {
	return matcher{accepts: func(m *vm.Machine, arg vm.Value) bool {
		return m.Thrown() == nil && m.CallNamed("java/util/Objects", "deepEquals", "("+javatype.ObjectDesc+javatype.ObjectDesc+")Z", wanted, arg).Bits != 0
	}}
}

func (pattern *call) matches(m *vm.Machine, c *call) bool {
	if c.mock != pattern.mock || c.method != pattern.method {
		return false
	}
	for i, arg := range c.args {
		wanted := equalTo(pattern.args[i])
		if len(pattern.matchers) == len(c.args) {
			wanted = pattern.matchers[i]
		}
		if !wanted.accepts(m, arg) {
			return false
		}
	}
	return true
}

// receive answers a call of a mock. It returns false if no stubbing has an answer.
func (k *mockito) receive(m *vm.Machine, c *call) (result vm.Value, answered bool) {
	c.matchers, k.matchers = k.matchers, nil
	if intercept := k.intercept; intercept != nil && k.intercepted == c.mock {
		k.intercept = nil
		intercept(m, c)
		return vm.Value{}, false
	}
	k.calls = append(k.calls, c)
	for _, s := range slices.Backward(k.stubbings) {
		if len(s.replies) == 0 || !s.pattern.matches(m, c) {
			continue
		}
		r := s.replies[min(s.uses, len(s.replies)-1)]
		s.uses++
		c.answered = s
		switch {
		case r.verb == "Throw":
			m.ThrowObject(r.value)
		case r.verb == "Answer" && r.value.Bits != 0:
			result = m.CallNamed("org/mockito/stubbing/Answer", "answer", "(Lorg/mockito/invocation/InvocationOnMock;)"+javatype.ObjectDesc, r.value, k.invocation(m, c))
			return result, result.Bits != 0
		case r.verb == "Answer" && len(c.args) > 0:
			return c.args[0], true
		}
		return r.value, r.verb == "Return"
	}
	return vm.Value{}, false
}

// invocation returns the InvocationOnMock that an Answer gets for a call.
func (k *mockito) invocation(m *vm.Machine, c *call) vm.Value {
	v := k.instance(m, m.Class("org/mockito/invocation/InvocationOnMock"), func(method *classfile.Method) vm.Intrinsic {
		return func(m *vm.Machine, args []vm.Value) vm.Value {
			passed := k.invocations[args[0].Bits].args
			if method.Name != "getArgument" || args[1].Bits >= uint64(len(passed)) {
				m.Unsupported("this use of InvocationOnMock.%s", method.Name)
			}
			return passed[args[1].Bits]
		}
	})
	k.invocations[v.Bits] = c
	return v
}

// verifyNo returns a verification which fails if some mocks have had a call of a kind.
func (k *mockito) verifyNo(isUnwanted func(*call) bool) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		mocks := m.Object(args[0].Bits).Data
		if slices.ContainsFunc(k.calls, func(c *call) bool { return slices.Contains(mocks, c.mock) && isUnwanted(c) }) {
			m.Throw("java/lang/AssertionError", "")
		}
		return vm.Value{}
	}
}

// begin opens a stubbing. Its pattern is nil if the call is still to come.
func (k *mockito) begin(pattern *call) {
	k.open = &stubbing{pattern: pattern, lenient: k.lenient}
	k.lenient = false
}

// when turns the latest call of a mock into a stubbing.
func (k *mockito) when(m *vm.Machine, _ []vm.Value) vm.Value {
	if len(k.calls) == 0 {
		m.Unsupported("a stubbing of what is no mock")
	}
	pattern := k.calls[len(k.calls)-1]
	if pattern.answered != nil {
		pattern.answered.uses--
	}
	k.begin(pattern)
	k.calls, k.stubbings = k.calls[:len(k.calls)-1], append(k.stubbings, k.open)
	return k.fluent(m, "OngoingStubbing", nil)
}

// replyFirst begins a stubbing of the form doReturn(x).when(mock).call().
func (k *mockito) replyFirst(m *vm.Machine, verb string, args []vm.Value) vm.Value {
	k.begin(nil)
	k.addReply(m, verb, args)
	return k.fluent(m, "Stubber", func(_ *vm.Machine, a []vm.Value) vm.Value {
		s := k.open
		k.intercepted, k.intercept = a[1].Bits, func(_ *vm.Machine, pattern *call) { s.pattern, k.stubbings = pattern, append(k.stubbings, s) }
		return a[1]
	})
}

func (k *mockito) beLenient(m *vm.Machine, _ []vm.Value) vm.Value {
	k.lenient = true
	return k.fluent(m, "LenientStubber", k.when)
}

func (k *mockito) addReply(m *vm.Machine, verb string, args []vm.Value) {
	r := reply{verb: verb}
	if len(args) > 0 {
		r.value = args[0]
	}
	if array := m.Object(r.value.Bits); verb == "Throw" && array != nil && array.Class.Elem != nil && len(array.Data) > 0 {
		r.value = m.Get(array, 0)
	}
	k.open.replies = append(k.open.replies, r)
}

// fluent returns an object of one of the interfaces that a stubbing is written with, such as OngoingStubbing.
func (k *mockito) fluent(m *vm.Machine, name string, when vm.Intrinsic) vm.Value {
	return k.instance(m, m.Class("org/mockito/stubbing/"+name), func(method *classfile.Method) vm.Intrinsic {
		verb := strings.TrimPrefix(strings.TrimPrefix(method.Name, "then"), "do")
		switch {
		case method.Name == "when":
			return when
		case name == "LenientStubber":
			return func(m *vm.Machine, args []vm.Value) vm.Value { return k.replyFirst(m, verb, args[1:]) }
		}
		return func(m *vm.Machine, args []vm.Value) vm.Value {
			k.addReply(m, verb, args[1:])
			return args[0]
		}
	})
}

func (k *mockito) verify(m *vm.Machine, args []vm.Value) vm.Value {
	mock, wanted := args[0], 1
	if len(args) > 1 {
		wanted = int(m.Adapt(args[1], javatype.ObjectDesc, "I").Bits)
	}
	k.intercepted, k.intercept = mock.Bits, func(m *vm.Machine, pattern *call) {
		count := 0
		for _, c := range k.calls {
			if !pattern.matches(m, c) {
				continue
			}
			count++
			c.verified = true
			for i, arg := range c.args[:min(len(c.args), len(pattern.matchers))] {
				if captor := pattern.matchers[i].captor; captor != 0 {
					k.captured[captor] = append(k.captured[captor], arg)
				}
			}
		}
		if count != wanted && m.Thrown() == nil {
			m.Throw("java/lang/AssertionError", "")
		}
	}
	return mock
}
