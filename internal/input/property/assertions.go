package property

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

// assertionPackages hold the libraries of assertions.
var assertionPackages = []string{"org/junit/", "org/opentest4j/", "org/assertj/", "org/hamcrest/"}

// IsAssertionLibrary reports whether a class is part of one.
func IsAssertionLibrary(class string) bool {
	return slices.ContainsFunc(assertionPackages, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
}

// trustAssertions lets a proof take the statics of those libraries for constants, since they hold only settings for messages.
func trustAssertions(exact vm.Exactness) {
	for _, prefix := range assertionPackages {
		exact[prefix+"**"] = nil
	}
}

// failures lists the methods that a library calls only once an assertion has failed, to word its message.
var failures = []string{
	"org/junit/jupiter/api/AssertionFailureBuilder.build", "org/junit/jupiter/api/AssertionUtils.failNotEqual",
	"org/junit/Assert.failNotEquals",
	"org/assertj/core/internal/Failures.failure", "org/assertj/core/error/ShouldBeEqual.shouldBeEqual",
}

func (r *Runner) addAssertions(table vm.Intrinsics) {
	nothing := func(*vm.Machine, []vm.Value) vm.Value { return vm.Value{} }
	fail := func(m *vm.Machine, _ []vm.Value) vm.Value {
		r.hasShortCut = true
		m.Raise(m.Construct(m.Method(m.Class("java/lang/AssertionError"), "<init>", "()V")).Bits)
		return vm.Value{}
	}
	for _, key := range failures {
		table[key] = fail
	}
	table["org/hamcrest/StringDescription.<init>"] = func(m *vm.Machine, args []vm.Value) vm.Value {
		if caller, _ := m.Caller(0); caller != nil && caller.Name == "assertThat" {
			return fail(m, args)
		}
		return m.Decline()
	}
	table["org/hamcrest/internal/ReflectiveTypeFinder.findExpectedType"] = findExpectedType
	// These only prepare for messages, by reflection and service loaders.
	table["org/assertj/core/configuration/Services.get"] = func(_ *vm.Machine, args []vm.Value) vm.Value { return args[1] }
	table["org/assertj/core/configuration/Services.getAll"] = func(m *vm.Machine, _ []vm.Value) vm.Value {
		return m.Construct(m.Method(m.Class(implementations[listClass]), "<init>", "()V"))
	}
	table["org/assertj/core/error/AssertionErrorCreator.<init>"] = nothing
	// A soft assertion fails its try in the end, so it may as well do that at once. That needs no generated proxy.
	table["org/assertj/core/api/SoftProxies.<clinit>"] = nothing
	table["org/assertj/core/api/SoftAssertionsProvider.assertSoftly"] = func(m *vm.Machine, args []vm.Value) vm.Value {
		softly := m.Construct(m.Method(m.Object(args[0].Bits).Mirrors, "<init>", "()V"))
		return m.CallNamed("java/util/function/Consumer", "accept", "(Ljava/lang/Object;)V", args[1], softly)
	}
	table["org/assertj/core/api/AbstractSoftAssertions.proxy"] = func(m *vm.Machine, args []vm.Value) vm.Value {
		return m.Construct(m.Method(m.Object(args[1].Bits).Mirrors, "<init>", "("+m.Object(args[2].Bits).Mirrors.Descriptor()+")V"), args[3])
	}
	// To interpret Mockito would take the time of all the other properties.
	table["org/mockito/Mockito.<clinit>"] = nothing
	for _, key := range []string{"Mockito.mock", "Mockito.spy", "Mockito.mockStatic", "MockitoAnnotations.openMocks", "MockitoAnnotations.initMocks"} {
		table["org/mockito/"+key] = func(*vm.Machine, []vm.Value) vm.Value {
			r.giveUp("a mock of Mockito's")
			return vm.Value{}
		}
	}
	table[statistics+".collect"], table[statistics+".label"] = r.collect, r.collect
}

const statistics = jqwikAPI + "statistics/Statistics"

// collect stands for the methods of jqwik's statistics. They change no try, but throw in a test that jqwik does not run.
func (r *Runner) collect(*vm.Machine, []vm.Value) vm.Value {
	r.result.Unwritable = "a failure after a call of Statistics, which works only inside jqwik"
	return r.standIn(statistics+"Collector", func(*classfile.Method) vm.Intrinsic { return r.collect })
}

// findExpectedType reads from class files what Hamcrest does by reflection: the type that a matcher's method takes.
func findExpectedType(m *vm.Machine, args []vm.Value) vm.Value {
	name := m.PeekText(m.GetField(args[0].Bits, "methodName").Bits).String()
	count, index := int(m.GetField(args[0].Bits, "expectedNumberOfParameters").Bits), m.GetField(args[0].Bits, "typedParameter").Bits
	for class := m.Object(args[1].Bits).Mirrors; class != nil && class.File != nil; class = class.Super {
		for _, f := range class.File.Methods {
			if params, _, _ := classfile.ParseDescriptor(f.Desc); f.Name == name && len(params) == count && !f.Flags.Has(classfile.Synthetic) {
				return vm.Value{Bits: m.Mirror(m.Type(params[index]))}
			}
		}
	}
	return m.Decline()
}
