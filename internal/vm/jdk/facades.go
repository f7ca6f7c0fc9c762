package jdk

import (
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

// The factories of the logging facades give loggers that write nothing. A real one takes millions of steps to set up, and
// reads the clock and the thread's name for each line, on which no result depends.
func facadeIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{}
	for factories, logger := range map[string]string{
		"org/slf4j/LoggerFactory.getLogger":            "org/slf4j/Logger",
		"org/apache/commons/logging/LogFactory.getLog": "org/apache/commons/logging/Log",
		"java/lang/System.getLogger":                   "java/lang/System$Logger",

		"org/apache/logging/log4j/LogManager.getLogger org/apache/logging/log4j/LogManager.getFormatterLogger": "org/apache/logging/log4j/Logger",
	} {
		each(table, "", factories, "", unlessSubject(func(m *vm.Machine, _ []vm.Value) vm.Value { return newSink(m, m.Class(logger)) }))
	}
	for _, context := range []string{"org/slf4j/MDC.", "org/apache/logging/log4j/ThreadContext."} {
		each(table, context, "<clinit> put putAll remove removeAll clear clearAll clearMap setContextMap", "", unlessSubject(nothing))
		each(table, context, "get getCopyOfContextMap containsKey", "", unlessSubject(varying(0)))
	}
	return table
}

// unlessSubject declines if the project is itself a logging library, or uses more of one than its facade.
func unlessSubject(intrinsic vm.Intrinsic) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if m.NeedsRealLogging() {
			return m.Decline()
		}
		return intrinsic(m, args)
	}
}

// newSink returns the machine's one silent implementation of a logger's interface.
func newSink(m *vm.Machine, logger *vm.Class) vm.Value {
	note := vm.Note{Topic: logger.Name}
	class, known := m.Facts(0)[note].(*vm.Class)
	if !known {
		class = m.Subclass(logger, 0)
		overrideLogger(m, class, logger)
		m.Facts(0)[note] = class
	}
	return reference(m.Singleton(class))
}

func overrideLogger(m *vm.Machine, sink, logger *vm.Class) {
	for _, method := range logger.File.Methods {
		if method.Flags.Has(classfile.Abstract) {
			m.Override(sink, method.Name, method.Desc, sinkBody(m, method))
		}
	}
	for _, parent := range logger.Interfaces {
		overrideLogger(m, sink, parent)
	}
}

// sinkBody has the levels from INFO up enabled, as most configurations do.
func sinkBody(m *vm.Machine, method *classfile.Method) vm.Intrinsic {
	params, result, _ := classfile.ParseDescriptor(method.Desc) // Override reports a malformed one.
	switch {
	case result == "V" || strings.HasPrefix(method.Name, "isTrace") || method.Name == "traceEntry":
		return nothing
	case strings.HasPrefix(method.Name, "isDebug"):
		return constant(int64(vm.Bool(m.LogsDebugLines()).Bits))
	case result == "Z":
		return constant(1)
	case len(params) > 0 && params[len(params)-1] == result: // as Log4j's throwing and traceExit do
		return func(_ *vm.Machine, args []vm.Value) vm.Value { return args[len(args)-1] }
	case method.Name == "getName":
		return func(m *vm.Machine, _ []vm.Value) vm.Value {
			m.Vary()
			return newString(m, "logger")
		}
	}
	return unsupported("the configuration of a logger")
}
