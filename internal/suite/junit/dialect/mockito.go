package dialect

import (
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

// Mockito implements [Mocks] and [Injector]. Its fields say what the tests' Mockito has.
type Mockito struct {
	// Extension is the one for JUnit 5, and OpenMocks came with version 3.4.
	Extension, OpenMocks bool
	// MatchesVarargsByType holds from version 5 on.
	MatchesVarargsByType bool
}

// The classes of Mockito's static methods.
const (
	mockito            = "org/mockito/Mockito"
	argumentMatchers   = "org/mockito/ArgumentMatchers"
	additionalMatchers = "org/mockito/AdditionalMatchers"
	additionalAnswers  = "org/mockito/AdditionalAnswers"
)

// New implements [Mocks].
func (Mockito) New(b *code.Body, t javatype.Type) string {
	if len(t.Args) > 0 && b.Typed && infersClass(b, mockito, "mock([Ljava/lang/Object;)") {
		return b.Types.Static(mockito, "mock") + "()"
	}
	b.Unchecked = b.Unchecked || len(t.Args) > 0
	return b.Types.Static(mockito, "mock") + "(" + b.Types.Class(t.Name) + ".class)"
}

// NewPartial implements [Mocks].
func (Mockito) NewPartial(b *code.Body, class string) string {
	return b.Types.Static(mockito, "mock") + "(" + b.Types.Class(class) + ".class, " + b.Types.Static(mockito, "CALLS_REAL_METHODS") + ")"
}

// infersClass reports whether to use a factory of recent versions that needs no class literal, and so no unchecked conversion.
func infersClass(b *code.Body, class, factory string) bool {
	return b.Idiomatic && b.Scope.Class(class) != nil && !lacks(b.Scope.Class(class), factory)
}

// HasDefault implements [Mocks]. Which of the JDK's types get something other than null depends on Mockito's version.
func (Mockito) HasDefault(result string) bool {
	if name, ok := strings.CutPrefix(javatype.ClassOf(result), "java/util/"); ok {
		return slices.Contains(strings.Fields("Collection List Set Map Optional stream/Stream Date UUID Locale"), name)
	}
	return result != "Ljava/time/Duration;" && result != "Ljava/time/Period;"
}

// Stub implements [Mocks]. It prefers when(...).thenReturn(...), whose types javac checks, to doReturn(...).when(...).
func (m Mockito) Stub(b *code.Body, s Stubbing) {
	replies, typeChecks := mockitoReplies(b, s)
	if isStatic(s.Mock) {
		m.stubStatic(b, s, replies)
		return
	}
	call := m.call(b, s.Invocation, nil)
	begin := func(method string) string {
		if s.Lenient {
			return b.Types.Static(mockito, "lenient") + "()." + method
		}
		return b.Types.Static(mockito, method)
	}
	// A block has its own lines.
	softBreak := code.SoftBreak
	if strings.Contains(strings.Join(replies, ""), "\n") {
		softBreak = ""
	}
	if typeChecks {
		then := softBreak + ".then"
		b.Line(begin("when") + "(" + s.Mock.Text + call + ")" + then + strings.Join(replies, then) + ";")
		return
	}
	verb, rest, _ := strings.Cut(strings.Join(replies, softBreak+".do"), "(")
	b.Line(begin("do"+verb) + "(" + rest + softBreak + ".when(" + s.Mock.Text + ")" + call + ";")
}

// mockitoReplies spells each reply as in Return(1), and reports whether all have the type that thenReturn demands.
func mockitoReplies(b *code.Body, s Stubbing) (texts []string, typeChecks bool) {
	isPrimitive := javatype.IsPrimitive(s.Returns)
	switch {
	case len(s.Replies) > 0:
	case isPrimitive:
		return []string{"Return(" + b.Values.Exact(testcase.Value{Kind: testcase.Primitive, Type: s.Returns}).Text + ")"}, true
	case s.Returns == "Ljava/util/Optional;":
		return []string{"Return(" + b.Types.Class("java/util/Optional") + ".empty())"}, true
	default:
		return []string{"Return(null)"}, true
	}
	declared := s.Target.Generic
	result := declared.Result
	// The S of S save(S entity) comes from a matcher, which gives its bound.
	if bounds := javatype.BoundsOf(result.Name, declared.TypeParams); result.IsVariable() && len(bounds) == 1 &&
		slices.ContainsFunc(declared.Params, result.Equal) && !b.Scope.IsInterface(bounds[0].ClassName()) {
		result = bounds[0]
	}
	isKnown := b.Typed && b.Scope.CanWrite(result) && !result.Has(javatype.Type.IsWildcard)
	typeChecks = s.Returns != "V"
	for _, r := range s.Replies {
		switch {
		case r.Callbacks != nil:
			texts = append(texts, "Answer("+callbackAnswer(b, r)+")")
			continue
		case !r.Throws && s.Returns == "V":
			texts = append(texts, "Nothing()")
			continue
		case r.Echoes:
			texts = append(texts, "Answer("+b.Types.Static(additionalAnswers, "returnsFirstArg")+"())")
			continue
		}
		e := b.Values.Operand(r.Value, "", false)
		if r.Value.Kind == testcase.Boxed {
			e = b.Values.Loose(r.Value)
		}
		texts = append(texts, either(r.Throws, "Throw(", "Return(")+code.Unbroken(e.Text)+")")
		if !r.Throws && !isPrimitive && e.Erased != javatype.NullDesc {
			typeChecks = typeChecks && isKnown && (!javatype.IsArray(e.Erased) || b.Idiomatic && e.Erased == result.Erasure()) && b.Fits(e, result)
		}
	}
	return texts, typeChecks
}

// Captor implements [Mocks].
func (Mockito) Captor(b *code.Body, t javatype.Type) Captor {
	value := code.Expr{Erased: t.Erasure()}
	class, raw, name := b.Types.Class("org/mockito/ArgumentCaptor"), b.Types.Raw(value.Erased), b.Variables.Claim(b.NameFor(value.Erased)+"Captor")
	captured, factory := raw, ".forClass("+raw+".class)"
	if t.Kind == javatype.Class && len(t.Args) > 0 {
		captured, value.Generic = b.Types.Generic(t), &t
	}
	if value.Generic != nil && infersClass(b, "org/mockito/ArgumentCaptor", "captor(") {
		factory = ".captor()"
	} else {
		b.Unchecked = b.Unchecked || len(b.Scope.TypeParams(t.ClassName())) > 0
	}
	b.Line(class + "<" + captured + "> " + name + " = " + class + factory + ";")
	c := Captor{Matcher: value, Value: value, All: name + ".getAllValues()"}
	c.Matcher.Text, c.Value.Text = name+".capture()", name+".getValue()"
	return c
}

// VerifyNothing implements [Mocks]. Mockito has had verifyNoInteractions for a little longer than openMocks.
func (m Mockito) VerifyNothing(b *code.Body, mock code.Expr, more bool) bool {
	if !more && !m.OpenMocks {
		return false
	}
	if method := either(more, "verifyNoMoreInteractions", "verifyNoInteractions"); isStatic(mock) {
		b.Line(mock.Text + "." + method + "();")
	} else {
		b.Line(b.Types.Static(mockito, method) + "(" + mock.Text + ");")
	}
	return true
}

// CanMatch implements [Mocks]. Only from version 5 on can a matcher stand for the array of a varargs parameter.
func (m Mockito) CanMatch(b *code.Body, target javatype.Target, v testcase.Value, position int) bool {
	list := matchers{Body: b, target: target.Method}
	if !target.Flags.Has(classfile.Varargs) || position != len(target.Erased)-1 {
		return list.canWrite(v, position)
	}
	return m.MatchesVarargsByType && v.Kind == testcase.Array && v.Type == target.Erased[position] && b.Scope.CanNameErased(v.Type) &&
		javatype.Parse(v.Type).Equal(target.Generic.Params[position]) &&
		!slices.ContainsFunc(v.Elems, func(element testcase.Value) bool { return !b.Values.CanName(element) })
}

// Verify implements [Mocks].
func (m Mockito) Verify(b *code.Body, calls Invocation, times int, captors map[int]Captor) {
	mode := ""
	if times == 0 {
		mode = ", " + b.Types.Static(mockito, "never") + "()"
	} else if times > 1 {
		mode = ", " + b.Types.Static(mockito, "times") + "(" + strconv.Itoa(times) + ")"
	}
	if isStatic(calls.Mock) {
		b.Line(calls.Mock.Text + ".verify(" + m.staticCall(b, calls, captors) + mode + ");")
		return
	}
	b.Line(b.Types.Static(mockito, "verify") + "(" + calls.Mock.Text + mode + ")" + code.SoftBreak + m.call(b, calls, captors) + ";")
}

// call spells an invocation from the dot on. If one argument needs a matcher, all do.
func (m Mockito) call(b *code.Body, in Invocation, captors map[int]Captor) string {
	target, args := in.Target, slices.Clone(in.Args)
	b.Throws = append(b.Throws, target.Exceptions...)
	b.Types.Uses.Declaration(target.Annotations)
	list, varargs := matchers{b, target.Method, code.SameArity(target), in.Idiomatic}, -1
	if target.Flags.Has(classfile.Varargs) {
		varargs = len(args) - 1
	}
	if varargs >= 0 && args[varargs].Kind != testcase.Array {
		args[varargs] = testcase.Anything()
	}
	if len(captors) == 0 && in.ByIdentity == nil && !slices.ContainsFunc(args, IsAnything) {
		return "." + target.Name + "(" + code.Calls{Body: b}.Arguments(target, args, code.Context{}).Text + ")"
	}
	texts := make([]string, len(args))
	for i, v := range args {
		// javac casts what a matcher returns to the parameter's type.
		if !b.Scope.CanNameErased(target.Erased[i]) {
			b.Fail("the test cannot match an argument of %s, since it cannot name %s", target.Name, classfile.TypeName(target.Erased[i]))
		}
		switch captor, captured := captors[i]; {
		case captured:
			texts[i] = list.disambiguate(captor.Matcher, i)
		case slices.Contains(in.ByIdentity, i):
			e := b.Values.Exact(v)
			e.Text = b.Types.Static(argumentMatchers, "same") + "(" + e.Text + ")"
			texts[i] = list.disambiguate(e, i)
		case i == varargs && m.MatchesVarargsByType && v.Kind != testcase.Array:
			texts[i] = list.wholeArray(in.Args[i], i)
		default:
			texts[i] = list.matching(v, i)
		}
	}
	return "." + target.Name + "(" + strings.Join(texts, ", ") + ")"
}

// matchers spells Mockito's argument matchers for the parameters of one method.
type matchers struct {
	*code.Body
	target javatype.Method
	// rivals are the overloads with as many parameters.
	rivals []javatype.Method
	// idiomatic avoids raw types.
	idiomatic bool
}

// canWrite reports whether the test can pass a value for a parameter as it is.
func (m matchers) canWrite(v testcase.Value, i int) bool {
	if v.Kind == testcase.Primitive || v.Kind == testcase.Null {
		return true
	}
	if !m.Values.CanName(v) {
		return false
	}
	e, param := m.Values.Exact(v), m.target.Generic.Params[i]
	if param.ClassName() == "java/lang/Class" && e.Erased == m.target.Erased[i] && len(param.Args) == 1 && param.Args[0].IsVariable() {
		return true // The literal is what gives the variable its value.
	}
	// As in saveAll(Iterable<S>), a collection that is the only argument gives the variable its value.
	isInferred := e.Poly && e.Inlined == nil && len(m.target.Erased) == 1 && len(param.Args) == 1 && param.Args[0].IsVariable()
	return m.Scope.ErasedSubtype(e.Erased, m.target.Erased[i]) &&
		(len(param.Args) == 0 || isInferred || m.Typed && !param.Has(javatype.Type.IsVariable) && m.Fits(e, param))
}

func (m matchers) matching(v testcase.Value, i int) string {
	switch desc := m.target.Erased[i]; {
	case IsAnything(v) && javatype.IsPrimitive(desc):
		return m.Types.Static(argumentMatchers, "any"+syntax.Capitalize(classfile.TypeName(desc))) + "()"
	case IsAnything(v) && m.idiomatic && v.Type == desc && desc != javatype.ObjectDesc && len(m.Scope.TypeParams(javatype.ClassOf(desc))) == 0 &&
		!javatype.IsArray(desc) && !m.target.Generic.Params[i].IsVariable():
		return m.Types.Static(argumentMatchers, "any") + "(" + m.Types.Raw(desc) + ".class)"
	case IsAnything(v):
		return m.generic("any", i)
	case v.Kind == testcase.Null:
		return m.generic("isNull", i)
	}
	e := m.Values.Loose(v)
	e.Text = m.Types.Static(argumentMatchers, "eq") + "(" + e.Text + ")"
	if v.Kind == testcase.Boxed {
		e.Erased = string(v.PrimitiveType())
	}
	return m.disambiguate(e, i)
}

// wholeArray matches the array of a varargs parameter. The matcher for any array does not match null.
func (m matchers) wholeArray(v testcase.Value, i int) string {
	matcher := func(name string) string {
		return m.Types.Static(argumentMatchers, name) + "(" + m.Types.Raw(m.target.Erased[i]) + ".class)"
	}
	switch {
	case v.Kind == testcase.Null:
		return matcher("isNull")
	case javatype.IsArray(v.Type):
		return matcher("any")
	}
	return m.Types.Static(additionalMatchers, "or") + "(" + matcher("isNull") + ", " + matcher("any") + ")"
}

// generic spells a matcher that suits any parameter, with a type argument if overloads differ there.
func (m matchers) generic(matcher string, i int) string {
	if !slices.ContainsFunc(m.rivals, func(rival javatype.Method) bool { return rival.Erased[i] != m.target.Erased[i] }) {
		return m.Types.Static(argumentMatchers, matcher) + "()"
	}
	if m.idiomatic && m.Typed && len(m.target.Generic.Params[i].Args) > 0 {
		// An unbounded type variable that only this parameter has may be anything.
		b := javatype.Binding{}
		for _, p := range m.target.Generic.TypeParams {
			isP := func(t javatype.Type) bool { return t.IsVariable() && t.Name == p.Name }
			isUnbounded := !slices.ContainsFunc(p.Bounds, func(bound javatype.Type) bool { return bound.ClassName() != javatype.Object })
			if isUnbounded && !javatype.AnyHas(slices.Delete(slices.Clone(m.target.Generic.Params), i, i+1), isP) {
				b[p.Name] = javatype.ClassType(javatype.Object)
			}
		}
		if t := b.Apply(m.target.Generic.Params[i]); m.Scope.CanWrite(t) {
			return m.Types.Class(argumentMatchers) + ".<" + m.Types.Generic(t) + ">" + matcher + "()"
		}
	}
	return m.Types.Class(argumentMatchers) + ".<" + m.rawParameter(i) + ">" + matcher + "()"
}

// disambiguate casts a matcher if another overload would take it.
func (m matchers) disambiguate(e code.Expr, i int) string {
	desc := m.target.Erased[i]
	if e.Erased == desc || !slices.ContainsFunc(m.rivals, func(rival javatype.Method) bool {
		return rival.Erased[i] != desc && (javatype.IsPrimitive(e.Erased) || m.Scope.ErasedSubtype(e.Erased, javatype.Box(rival.Erased[i])))
	}) {
		return e.Text
	}
	return "(" + m.rawParameter(i) + ") " + e.Text
}

func (m matchers) rawParameter(i int) string {
	m.Unchecked = m.Unchecked || len(m.target.Generic.Params[i].Args) > 0
	return m.Types.Raw(m.target.Erased[i])
}

// Annotations implements [Injector].
func (Mockito) Annotations() (mock, instance string) {
	return "org/mockito/Mock", "org/mockito/InjectMocks"
}

// Open implements [Injector].
func (m Mockito) Open(t *code.Types) string {
	return t.Library("org/mockito/MockitoAnnotations") + either(m.OpenMocks, ".openMocks", ".initMocks") + "(this);\n"
}

// Injects implements [Injector]. Mockito calls the longest constructor with whichever mocks suit its parameters. Only if
// that has none does it go on to fill every field that a mock suits, by a setter if there is one.
func (Mockito) Injects(scope *javatype.Scope, mocks []testcase.Step, constructor testcase.Step, assigned int) bool {
	subject := constructor.Member.Class
	suiting := func(desc string) []testcase.Step {
		return slices.DeleteFunc(slices.Clone(mocks), func(m testcase.Step) bool { return !scope.ErasedSubtype(javatype.Descriptor(m.Member.Class), desc) })
	}
	if slices.ContainsFunc(scope.Class(subject).Methods, func(m *classfile.Method) bool {
		params, _, _ := classfile.ParseDescriptor(m.Desc)
		return m.Name == javatype.Constructor && m.Desc != constructor.Member.Desc && len(params) >= len(constructor.Args)
	}) {
		return false
	}
	if params, _, _ := classfile.ParseDescriptor(constructor.Member.Desc); len(params) > 0 {
		return assigned == 0 && len(mocks) == len(params) && !slices.ContainsFunc(params, func(p string) bool { return len(suiting(p)) != 1 })
	}
	for class := range scope.Classes(subject) {
		for _, field := range class.Fields {
			candidates := suiting(field.Desc)
			if field.Flags&(classfile.Static|classfile.Final) != 0 || len(candidates) == 0 {
				continue
			}
			hasSetter := len(scope.Overloads(javatype.ClassType(subject), "set"+syntax.Capitalize(field.Name), true)) > 0
			if len(candidates) > 1 || candidates[0].Role != field.Name || candidates[0].Signature != field.Signature || hasSetter {
				return false
			}
			assigned--
		}
	}
	return assigned == 0
}
