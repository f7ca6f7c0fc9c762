package rerun

import (
	"context"
	"maps"
	"strings"

	"clew/internal/input/observe"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/testfile"
	"clew/internal/vm"
)

// A runner runs the tests of one file.
type runner struct {
	file    *testfile.File
	machine *vm.Machine
	classes *overlay
	mockito *mockito
	// expected has the exception of each test that is meant to fail. Such a test passes here if it throws that.
	expected map[*testfile.Member]string
}

func (l *Ledger) newRunner(file *testfile.File, compiled map[string][]byte) *runner {
	r := &runner{file: file, classes: newOverlay(l.config.Classes, compiled, l.subject), mockito: newMockito(l.inlineMocks)}
	r.expected = map[*testfile.Member]string{}
	for _, test := range file.Tests {
		r.expected[test] = test.MeantToThrow()
	}
	config := l.config
	config.Classes, config.Intrinsics = r.classes, maps.Clone(config.Intrinsics)
	maps.Copy(config.Intrinsics, r.mockito.intrinsics())
	maps.Copy(config.Intrinsics, mockMvcIntrinsics(r.classes))
	config.Intrinsics[r.internalName(file.Class)+".setField(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)V"] = setField
	config.Intrinsics["org/springframework/test/util/ReflectionTestUtils.setField(Ljava/lang/Object;Ljava/lang/String;Ljava/lang/Object;)V"] = setNearestField
	config.Intrinsics[r.internalName(file.Class)+".callMethod(Ljava/lang/Object;Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Object;)V"] = callMethod
	// The fields are filled before the set-up too, but one for TestNG first empties some.
	for _, open := range []string{"openMocks", "initMocks"} {
		config.Intrinsics["org/mockito/MockitoAnnotations."+open] = func(m *vm.Machine, args []vm.Value) vm.Value {
			r.mockito.inject(m, args[0])
			return vm.Value{}
		}
	}
	config.Intrinsics["org/junit/rules/TemporaryFolder.getRoot"] = temporaryRoot
	config.Intrinsics[r.internalName(file.Class)+".createTempDir()V"] = createTempDir
	config.Intrinsics["org/junit/jupiter/api/Assertions.assertTimeoutPreemptively(Ljava/time/Duration;Lorg/junit/jupiter/api/function/Executable;)V"] = execute
	r.machine = vm.New(config)
	return r
}

func (r *runner) internalName(class string) string {
	return strings.ReplaceAll(r.file.QualifiedName(class), ".", "/")
}

// execute runs the code of an assertion that would take a thread for it.
func execute(m *vm.Machine, args []vm.Value) vm.Value {
	return m.CallVirtual(m.Method(m.Class("org/junit/jupiter/api/function/Executable"), "execute", "()V"), args[1])
}

// setField stands in for the printer's helper of that name, whose reflection would set the field of a copy on the JVM.
func setField(m *vm.Machine, args []vm.Value) vm.Value {
	owner, name := m.Object(args[1].Bits).Mirrors, m.Text(args[2].Bits).String()
	for _, field := range owner.File.Fields {
		if field.Name != name || field.Flags.Has(classfile.Static) {
			continue
		}
		if target := m.Deref(args[0]); target != nil {
			m.Set(target, m.Field(owner, name, field.Desc).Slot, m.Adapt(args[3], javatype.ObjectDesc, field.Desc))
		}
		return vm.Value{}
	}
	return m.Decline()
}

// setNearestField stands in for Spring's helper, which looks for the field from the object's own class upwards.
func setNearestField(m *vm.Machine, args []vm.Value) vm.Value {
	target, name := m.Deref(args[0]), m.Text(args[1].Bits).String()
	if target == nil {
		return vm.Value{}
	}
	for class := target.Class; class != nil; class = class.Super {
		if class.File != nil && class.File.Field(name) != nil {
			return setField(m, []vm.Value{args[0], {Bits: m.Mirror(class)}, args[1], args[2]})
		}
	}
	return m.Decline()
}

// callMethod stands in for the printer's helper of that name, as setField does.
func callMethod(m *vm.Machine, args []vm.Value) vm.Value {
	target, owner, name, pairs := args[0], m.Object(args[1].Bits).Mirrors, m.Text(args[2].Bits).String(), m.Object(args[3].Bits)
	params, values := "(", []vm.Value{target}
	for i := 0; i+1 < len(pairs.Data); i += 2 {
		desc := m.Object(m.Get(pairs, i).Bits).Mirrors.Descriptor()
		params, values = params+desc, append(values, m.Adapt(m.Get(pairs, i+1), javatype.ObjectDesc, desc))
	}
	for _, method := range owner.File.Methods {
		if method.Name == name && strings.HasPrefix(method.Desc, params+")") && method.Flags&(classfile.Static|classfile.Bridge) == 0 {
			m.CallVirtual(m.Method(owner, name, method.Desc), values...)
			return vm.Value{}
		}
	}
	return m.Decline()
}

// run runs one test. It leaves out the methods that save and restore global state, since each run starts with fresh statics.
func (r *runner) run(ctx context.Context, test invocation, steps int64) (run *vm.Run, passed bool) {
	m := r.machine
	run = m.Run(ctx, vm.Limits{Steps: steps}, func() {
		passed = false
		r.mockito.reset()
		class := m.Class(r.internalName(test.Owner))
		instance := r.setUp(class)
		if m.Thrown() == nil {
			test.invoke(m, class, instance)
		}
		if thrown := m.Thrown(); thrown != nil {
			passed = testfile.HasSimpleName(thrown.Class.Lineage(), r.expected[test.Member])
		} else {
			passed = r.expected[test.Member] == "" && !r.mockito.failsStrictly()
		}
	})
	return run, passed && run.Status == vm.Finished
}

// passesInEachWorld reports whether a test of so many steps also passes at other times and with other random numbers.
func (r *runner) passesInEachWorld(ctx context.Context, test invocation, steps int64) bool {
	defer r.machine.SetWorld(0)
	for world := int64(1); world < observe.AllWorlds && (world < observe.FewWorlds || world*steps < maxSteps); world++ {
		r.machine.SetWorld(uint64(world))
		if _, passed := r.run(ctx, test, maxSteps); !passed {
			return false
		}
	}
	return true
}

// setUp returns an instance of a test class that is ready for a test. An exception may be pending.
func (r *runner) setUp(class *vm.Class) (instance vm.Value) {
	m := r.machine
	if name := javatype.EnclosingInstance(class.File); name != "" {
		outer := m.Class(name)
		enclosing := r.setUp(outer)
		if m.Thrown() == nil {
			instance = m.Construct(m.Method(class, "<init>", "("+outer.Descriptor()+")V"), enclosing)
		}
	} else {
		instance = m.Construct(m.Method(class, "<init>", "()V"))
	}
	if m.Thrown() != nil {
		return instance
	}
	r.mockito.strict = r.mockito.strict || classfile.Annotated(class.File.Annotations, "ExtendWith")
	r.mockito.inject(m, instance)
	fillTempDir(m, class, instance)
	for _, method := range class.File.Methods {
		if m.Thrown() != nil || method.Desc != "()V" || method.Name == "saveGlobalState" {
			continue
		}
		if classfile.Annotated(method.Annotations, "BeforeAll", "BeforeClass") && method.Flags.Has(classfile.Static) {
			m.Call(m.Method(class, method.Name, method.Desc))
		} else if classfile.Annotated(method.Annotations, "BeforeEach", "Before", "BeforeMethod") {
			m.Call(m.Method(class, method.Name, method.Desc), instance)
		}
	}
	return instance
}
