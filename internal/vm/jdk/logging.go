package jdk

import "clew/internal/vm"

const loggerClass = "java/util/logging/Logger"

// A Logger here has a name, the default level and no handlers.
func loggingIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{
		"<clinit>":           nothing,
		"getLogger":          newLogger,
		"getAnonymousLogger": func(m *vm.Machine, _ []vm.Value) vm.Value { return reference(m.New(m.Class(loggerClass))) },
		"getGlobal":          func(m *vm.Machine, _ []vm.Value) vm.Value { return newLogger(m, []vm.Value{newString(m, "global")}) },
		"isLoggable":         func(m *vm.Machine, a []vm.Value) vm.Value { return isLoggable(m, a[1]) },
		"log(Ljava/util/logging/LogRecord;)V": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Deref(a[1])
			return vm.Value{}
		},
	}
	each(table, "", "log logp logrb", "", logMessage)
	each(table, "", "<init> setLevel getLevel addHandler removeHandler getHandlers getParent setParent setFilter getFilter "+
		"setUseParentHandlers getUseParentHandlers getResourceBundle setResourceBundle", "", unsupported("the configuration of a logger"))
	return of(loggerClass, table, vm.Intrinsics{
		"java/util/logging/Level$KnownLevel.add": nothing,
		"java/util/logging/Level.parse":          unsupported("the configuration of a logger"),
		"java/util/logging/LogManager.<clinit>":  unsupported("the configuration of a logger"),
	})
}

func newLogger(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Deref(args[0]) == nil {
		return vm.Value{}
	}
	ref := m.New(m.Class(loggerClass))
	m.SetField(ref, "name", args[0])
	return reference(ref)
}

func isLoggable(m *vm.Machine, level vm.Value) vm.Value {
	const info = 800
	l := logic{m}
	return l.boolean(l.le(vm.Int(info), m.CallNamed("java/util/logging/Level", "intValue", "()I", level)))
}

// logMessage runs a message's supplier, which is the user's code, if a JVM would.
func logMessage(m *vm.Machine, args []vm.Value) vm.Value {
	const supplier = "java/util/function/Supplier"
	loggable, last := isLoggable(m, args[1]), args[len(args)-1]
	if o := m.Object(last.Bits); o != nil && o.Class.Extends(m.Class(supplier)) {
		m.Doubt("the configuration of a logger")
	}
	if m.Thrown() == nil && loggable.Bits != 0 && last.Bits != 0 && m.Object(last.Bits).Class.File == nil && m.Object(last.Bits).Class.Extends(m.Class(supplier)) {
		m.CallNamed(supplier, "get", "()"+objectType, last)
	}
	return vm.Value{}
}
