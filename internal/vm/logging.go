package vm

import (
	"slices"
	"strings"

	"clew/internal/java/ir"
)

// loggingPackages hold the logging libraries and their facades.
var loggingPackages = strings.Fields("org/slf4j/ ch/qos/logback/ org/apache/logging/ org/apache/log4j/ org/apache/commons/logging/ org/jboss/logging/ org/tinylog/")

func inLoggingLibrary(c *Class) bool {
	return slices.ContainsFunc(loggingPackages, func(prefix string) bool { return strings.HasPrefix(c.Name, prefix) })
}

// isLogging reports whether an alteration is a logging library's own housekeeping: setting itself up, making a logger or
// writing a line. A change of a level is not, and nor is anything in a library that is itself the subject.
func (m *Machine) isLogging(a alteration) bool {
	fields := a.fields()
	return !(a.kind == assigned && mentions(a.field.Name, "level")) && slices.ContainsFunc(fields, func(f Field) bool {
		return inLoggingLibrary(f.Owner) && !m.isSubject(f.Owner)
	})
}

// NeedsRealLogging reports whether the caller of the intrinsic in progress is a part of a logging library that is under
// test, or casts what it gets to a class of such a library's, as in (ch.qos.logback.classic.Logger) getLogger(name).
func (m *Machine) NeedsRealLogging() bool {
	caller := m.callingClass()
	if caller == nil {
		return false
	}
	if inLoggingLibrary(caller) {
		return !caller.inLibrary
	}
	return slices.ContainsFunc(m.top().method.Refs, func(ref ir.Ref) bool {
		return strings.HasPrefix(ref.Class, "ch/qos/logback/") || strings.HasPrefix(ref.Class, "org/apache/logging/log4j/core/")
	})
}

// LogsDebugLines reports whether the tests' JVM has the level DEBUG enabled. Only a Logback with no configuration is taken to.
func (m *Machine) LogsDebugLines() bool {
	resources, ok := m.config.Classes.(interface{ Resources(name string) [][]byte })
	return ok && len(resources.Resources("ch/qos/logback/classic/Logger.class")) > 0 &&
		len(resources.Resources("logback-test.xml"))+len(resources.Resources("logback.xml")) == 0
}
