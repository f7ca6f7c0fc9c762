package jdk

import "clew/internal/vm"

// These methods tell of the machine that runs the tests. A run varies if its own code asks. What
// the JDK does with the answers, such as to format a number, shows when the replays change them.
func machineIntrinsics() vm.Intrinsics {
	return vm.Intrinsics{
		"java/lang/Runtime.availableProcessors": processors,
		"java/lang/Runtime.version":             variesIfAsked,
		"java/util/Locale.getDefault":           defaultLocale,

		"java/util/concurrent/ForkJoinPool.getCommonPoolParallelism": variesIfAsked,
		"java/util/concurrent/ForkJoinPool.getParallelism":           variesIfAsked,
	}
}

func variesIfAsked(m *vm.Machine, _ []vm.Value) vm.Value {
	if m.CalledFromOutside() {
		m.VaryWithMachine()
	}
	return m.Decline()
}

// processors gives each world another count, which shows whether a test's ending depends on it.
func processors(m *vm.Machine, _ []vm.Value) vm.Value {
	counts := [...]int{2, 1, 3, 4, 6, 8, 12, 16, 32, 64, 192}
	if !m.CalledFromOutside() {
		m.Vary()
		return vm.Int(counts[0])
	}
	m.VaryWithMachine()
	return vm.Int(counts[m.World()%uint64(len(counts))])
}

// defaultLocale gives each world but the first another of Locale's constants.
func defaultLocale(m *vm.Machine, args []vm.Value) vm.Value {
	names := [...]string{"US", "FRANCE", "GERMANY", "ITALY", "JAPAN", "KOREA", "CHINA", "UK", "CANADA_FRENCH"}
	if m.ReadDefault() {
		return m.Get(m.Static(m.Class("java/util/Locale"), "US"))
	}
	if !m.CalledFromOutside() || m.World() == 0 {
		return variesIfAsked(m, args)
	}
	m.VaryWithMachine()
	return m.Get(m.Static(m.Class("java/util/Locale"), names[m.World()%uint64(len(names))]))
}
