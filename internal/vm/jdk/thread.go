package jdk

import "clew/internal/vm"

func threadIntrinsics() vm.Intrinsics {
	const thread = "java/lang/Thread"
	current := func(m *vm.Machine, _ []vm.Value) vm.Value { return reference(m.Singleton(m.Class(thread))) }
	refersTo := func(m *vm.Machine, a []vm.Value) vm.Value {
		return vm.Bool(m.GetField(a[0].Bits, "referent").Bits == a[1].Bits)
	}
	return of(thread, vm.Intrinsics{
		"currentThread":        current,
		"currentCarrierThread": current,
		"<init>":               unsupported("a second thread"),
		"getName":              unsupported("a thread's name"),
		"getId":                varying(1),
		"threadId":             varying(1),
		"sleep(J)V":            sleep,
		"interrupt0":           nothing,
		"clearInterruptEvent":  nothing,
		"yield":                nothing,
		"holdsLock":            unsupported("Thread.holdsLock"),
	}, of("java/lang/ref/Reference", vm.Intrinsics{
		"<clinit>":  nothing, // It starts the thread that serves the garbage collector.
		"refersTo0": refersTo,
		"clear0": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.SetField(a[0].Bits, "referent", vm.Value{})
			return vm.Value{}
		},
	}), vm.Intrinsics{
		"java/util/concurrent/atomic/AtomicLong.VMSupportsCS8": constant(1),
	})
}

// longestSleep is the most that a test may sleep in one call, in milliseconds.
const longestSleep = 20

func sleep(m *vm.Machine, args []vm.Value) vm.Value {
	const stepsPerMillisecond = 10_000
	switch millis := int64(args[0].Bits); {
	case millis < 0:
		m.Throw("java/lang/IllegalArgumentException", "timeout value is negative")
	case millis > longestSleep:
		m.Hang()
	default:
		m.Charge(4 * stepsPerMillisecond * int(millis))
	}
	concretize(m, "Thread.sleep", args)
	return vm.Value{}
}

func hang(m *vm.Machine, _ []vm.Value) vm.Value {
	m.Hang()
	return vm.Value{}
}
