package step

import (
	"slices"
	"strings"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A stub is a lambda or an anonymous class. Its step's parameters are those of the super constructor,
// then the call log if it has one, and then the replies of its first methods.
type stub struct {
	StubOptions
	// superParams and scripted count the first and the last of those.
	superParams, scripted int
}

// StubOptions describe a stub.
type StubOptions struct {
	// Methods are the abstract methods. If the class is Concrete, they are those that the stub overrides by choice.
	Methods  []Method
	Concrete bool
	// CallLog, if not nil, is the type of a list to which each call of a void method adds an entry, for a test to check.
	CallLog *input.Type
}

// Stub returns a step that makes a stub, with a constructor of its superclass. That of an interface is <init>()V.
func Stub(super testcase.Member, params []*input.Type, options StubOptions) *input.Step {
	k := &stub{StubOptions: options, superParams: len(params)}
	if k.CallLog != nil {
		params = slices.Concat(params, []*input.Type{k.CallLog})
	}
	methods, replies := scriptedFirst(k.Methods)
	k.Methods, k.scripted = methods, len(replies)
	s := newStep(k, super, slices.Concat(params, replies)...)
	s.Size, s.RepliesNull, s.Fake = usualSize+4*len(methods), true, k.Concrete
	if len(methods) > 1 || k.Concrete {
		s.Effort = 3 // It cannot be a lambda.
	}
	return s
}

func (*stub) Name() string { return "stub" }

func (k *stub) Labels(s *input.Step) []string {
	params, log, methods := input.Numbered("", k.superParams), []string{"log"}, methodLabels(s, k.Methods)
	if k.CallLog == nil {
		return slices.Concat(params, methods, log)
	}
	return slices.Concat(params, log, methods)
}

func (k *stub) Perform(e *execute.Executor, s *input.Step, args []vm.Value) vm.Value {
	m, handles := e.Machine, args[k.superParams:]
	if k.CallLog != nil {
		// The log is kept as the only reply of a script, so that it is no part of the stub's state.
		handles = input.Replaced(handles, 0, e.NewScript(input.Reply[vm.Value]{Value: handles[0]}))
	}
	class := e.ClassFor(s, func() *vm.Class {
		class := m.Subclass(m.Class(s.Member.Class), len(handles))
		for i := range k.Methods {
			m.Override(class, k.Methods[i].Name, k.Methods[i].Desc, k.body(e, i))
		}
		return class
	})
	self := newDouble(m, class, handles)
	m.Call(m.Method(class.Super, "<init>", s.Member.Desc), append([]vm.Value{self}, args[:k.superParams]...)...)
	return self
}

// body returns the code of the stub's i-th method.
func (k *stub) body(e *execute.Executor, i int) vm.Intrinsic {
	method := &k.Methods[i]
	logs, logsArgument := k.logs(method)
	params, _, _ := classfile.ParseDescriptor(method.Desc) // It has been read once already.
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		noteMistyped(m, method.Casts, args)
		var log vm.Value
		if logs {
			log = scriptOf(e, args[0], k.scripted+1).Replies[0].Value
		}
		if log.Bits != 0 {
			// The subject never reads the log, so what is in it needs no terms.
			m.Concretely(func() {
				var entry vm.Value
				switch {
				case !logsArgument:
					entry.Bits = m.NewLiteral(vm.TextOf(method.Name))
				case len(params[0]) == 1:
					entry = m.Call(m.ValueOf(params[0][0]), vm.Value{Bits: args[1].Bits})
				default:
					entry.Bits = args[1].Bits
				}
				m.CallNamed("java/util/List", "add", "(Ljava/lang/Object;)Z", log, entry)
			})
		}
		result, _ := answer(e, k.scripted-i, args)
		if result.Bits == 0 && strings.HasSuffix(method.Desc, ";") {
			e.Result().GotNullReply = true
		}
		return result
	}
}

// logs reports whether a method adds to the call log, and whether it adds its first argument. If it has none, or
// if there are several void methods to tell apart, it adds its name.
func (k *stub) logs(method *Method) (logs, logsArgument bool) {
	if k.CallLog == nil || !method.isVoid() {
		return false, false
	}
	return true, !strings.HasPrefix(method.Desc, "()") &&
		!slices.ContainsFunc(k.Methods, func(other Method) bool { return other.Member != method.Member && other.isVoid() })
}

func (k *stub) Write(w *input.Writer, s *input.Step, args []testcase.Value) testcase.Value {
	out := statement(testcase.Stub, s, args[:k.superParams:k.superParams])
	for i := range k.Methods {
		method := &k.Methods[i]
		answer := testcase.Answer{Name: method.Name, Desc: method.Desc}
		if logs, logsArgument := k.logs(method); logs && args[k.superParams].Kind != testcase.Null {
			answer.CallLog, answer.LogsArgument = args[k.superParams], logsArgument
		}
		if i < k.scripted {
			answer.Replies = describeReplies(w, args[len(args)-k.scripted+i])
		}
		if answer.Replies != nil || !answer.CallLog.IsZero() || k.Concrete {
			out.Answers = append(out.Answers, answer)
		}
	}
	return w.Add(out)
}

// mistyped is the topic of the machine's note on a stub that was passed an argument which its type arguments rule out.
const mistyped = "mistyped stub"

func noteMistyped(m *vm.Machine, casts []string, args []vm.Value) {
	for i, desc := range casts {
		if arg := args[i+1].Bits; len(desc) > 1 && arg != 0 && !m.Object(arg).Class.Extends(m.Type(desc)) {
			m.Notes()[vm.Note{Ref: args[0].Bits, Topic: mistyped}] = true
		}
	}
}

// LoosenStubs changes the type arguments of the stubs in the test of an executor's last run, wherever the printed test
// would otherwise run differently. If the run did not finish, that may be so of any stub.
//
// The stubs of the interpreter and of the JVM worker are raw, and a printed one differs in two ways. It casts what it is
// passed, so that a Comparator<Integer> refuses a Long: a stub that got such an argument has Object for its type arguments.
// And reflection can see the type arguments of its superclass: a stub that may have been looked at in that way is made raw.
func LoosenStubs(e *execute.Executor, t testcase.Test) {
	r := e.Result()
	unknown := r.Status != vm.Finished
	reflects := unknown || slices.Contains(r.Foreign, "java.lang.Class.getGenericSuperclass")
	for product, i := range execute.ProductStatements(t) {
		stub := &t.Steps[i]
		if stub.Kind != testcase.Stub || stub.Signature == "" {
			continue
		}
		class := stub.Member.Class
		switch {
		case reflects && !e.Space.Scope.IsInterface(class):
			stub.Signature = javatype.Descriptor(class)
		case unknown || product >= len(r.Products) || e.Machine.Notes()[vm.Note{Ref: r.Products[product].Bits, Topic: mistyped}] != nil:
			stub.Signature = "L" + class + "<" + strings.Repeat(javatype.ObjectDesc, len(javatype.Parse(stub.Signature).Args)) + ">;"
		}
	}
}
