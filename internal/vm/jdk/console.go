package jdk

import "clew/internal/vm"

const printStream = "java/io/PrintStream"

// console returns System.out and System.err: a blank stream that discards what it gets.
func console(m *vm.Machine) vm.Value { return reference(m.Singleton(m.Class(printStream))) }

func consoleIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{}
	each(table, "", "print println flush write(I)V append(C)L"+printStream+";", "", onConsole(self))
	each(table, "", "printf format append write", "", onConsole(func(m *vm.Machine, a []vm.Value) vm.Value {
		m.Doubt("output to the console that may throw")
		return a[0]
	}))
	each(table, "", "printf format", "(Ljava/lang/String;[Ljava/lang/Object;)L"+printStream+";", onConsole(func(m *vm.Machine, a []vm.Value) vm.Value {
		if m.Auditing() {
			formatString(m, a[1], a[2]) // It may throw, or call the subject's toString.
		}
		return a[0]
	}))
	table["close"] = onConsole(func(m *vm.Machine, _ []vm.Value) vm.Value {
		m.Refuse("closing a standard stream")
		return vm.Value{}
	})
	for _, name := range []string{"print", "println"} {
		table[name+"(Ljava/lang/Object;)V"] = onConsole(func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Format("L", a[1]) // toString may be the subject's own.
			return vm.Value{}
		})
		table[name+"([C)V"] = onConsole(func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Deref(a[1])
			return vm.Value{}
		})
	}
	return of(printStream, table, of("java/io/FileInputStream", vm.Intrinsics{
		"read": unsupported("standard input"), "available": unsupported("standard input"),
	}))
}

func onConsole(f vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if args[0].Bits != console(m).Bits {
			return m.Decline()
		}
		return f(m, args)
	}
}
