package vm

import (
	"slices"
	"strings"
)

// FixDefaults says whether later runs have the default time zone and locale that a test can set for its duration; see
// [testcase.FixedDefaults]. Otherwise those differ from world to world.
func (m *Machine) FixDefaults(fixed bool) { m.fixesDefaults = fixed }

// ReadDefault notes a look at the default time zone or locale, and reports whether that is fixed. It never is for a
// static initializer, which may run before any test has set it.
func (m *Machine) ReadDefault() (isFixed bool) {
	if m.initializing {
		m.initializedWithDefault = m.initializedWithDefault || slices.ContainsFunc(m.frames, func(f frame) bool { return !f.method.Class.inJDK })
		return false
	}
	m.run.ReadsDefault = m.run.ReadsDefault || m.fixesDefaults
	return m.fixesDefaults
}

// MayKeepDefault reports whether the last run, or any initializer, may have kept a fixed default in a static field. Tests
// of other classes would then see it, or would have put theirs there first.
func (m *Machine) MayKeepDefault() bool {
	return m.run.ReadsDefault && (m.initializedWithDefault || m.HasChangedStatics())
}

// noteDefaultsOf takes a call that the JVM answers for a look at the defaults, if its class has formats or calendars.
func (m *Machine) noteDefaultsOf(method string) {
	if strings.HasPrefix(method, "java.text.") || strings.Contains(method, "Calendar.") {
		m.ReadDefault()
	}
}
