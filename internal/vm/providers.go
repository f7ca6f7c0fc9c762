package vm

import "strings"

// HasProvider reports whether the classpath or a property may name an implementation of one of the JDK's services.
func (m *Machine) HasProvider(service string) bool {
	note := Note{Topic: "a provider of " + service}
	has, known := m.facts[note].(bool)
	if !known {
		name := strings.ReplaceAll(service, "/", ".")
		resources, ok := m.config.Classes.(interface{ Resources(name string) [][]byte })
		has = !ok || m.config.Properties[name] != "" || len(resources.Resources("META-INF/services/"+name)) > 0
		m.facts[note] = has
	}
	return has
}
