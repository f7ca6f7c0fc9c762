package jdk

import (
	"slices"
	"strings"

	"clew/internal/vm"
)

// The JDK's XML parsers are plain Java. They would go to the JVM only to find their provider, their configuration and their
// messages, and there each call on a document would be a round trip, and a handler's branches would be out of sight.
func xmlIntrinsics() vm.Intrinsics {
	table := vm.Intrinsics{
		"jdk/xml/internal/SecuritySupport.readJAXPProperty": nothing,
		"jdk/xml/internal/SecuritySupport.readConfig":       nothing,
		"jdk/xml/internal/JdkXmlConfig.loadConfig": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.SetField(a[0].Bits, "jaxpConfig", construct(m, "java/util/Properties", "()V"))
			return vm.Value{}
		},
		// A message is in the default locale, so no test asserts it. Its key will do.
		"com/sun/org/apache/xerces/internal/impl/msg/XMLMessageFormatter.formatMessage": func(m *vm.Machine, a []vm.Value) vm.Value {
			m.Vary()
			return a[2]
		},
	}
	for class, finders := range map[string]string{
		"javax/xml/parsers/DocumentBuilderFactory": "newInstance", "javax/xml/parsers/SAXParserFactory": "newInstance",
		"javax/xml/xpath/XPathFactory": "newInstance", "javax/xml/stream/XMLInputFactory": "newInstance newFactory",
	} {
		desc, own := "()L"+class+";", "newDefaultInstance"
		if strings.Contains(finders, "newFactory") {
			own = "newDefaultFactory"
		}
		each(table, class+".", finders, desc, func(m *vm.Machine, _ []vm.Value) vm.Value {
			if m.HasProvider(class) {
				return m.Decline()
			}
			return m.Call(m.Method(m.Class(class), own, desc))
		})
	}
	return table
}

// asksForXMLSetting reports whether the JDK's XML code is reading a property that only the user's options would set: a limit or a switch.
func asksForXMLSetting(m *vm.Machine, key string) bool {
	caller, _ := m.Caller(0)
	return caller != nil && m.InJDK(caller.Class) && (strings.Contains(caller.Class.Name, "/xml/") || strings.HasPrefix(caller.Class.Name, "com/sun/org/apache/")) &&
		!slices.ContainsFunc(properties, func(p [2]string) bool { return p[0] == key })
}
