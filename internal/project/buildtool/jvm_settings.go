package buildtool

import (
	"regexp"
	"slices"
	"strings"
)

// jvmSettings are what a build gives the JVM of its tests. The tool has already left out the values that may be secrets.
type jvmSettings struct {
	args, variables []string
	// withheld names the properties, as -Dname, and the variables whose values were left out.
	withheld []string
}

var (
	// These options change what code does. The others load agents, write files or tune the JVM, which is for the guard to do.
	plainOption = regexp.MustCompile(`^(--enable-preview|-Xss\d+[kKmMgG]?|-(ea|da|enableassertions|disableassertions)(:.*)?|` +
		`-XX:[+-]ShowCodeDetailsInExceptionMessages|--add-modules=((java\.|jdk\.|ALL-SYSTEM|ALL-DEFAULT)[\w.]*,?)+)$`)
	// Clew runs tests on the classpath, where only the JDK has modules.
	accessOption = regexp.MustCompile(`^(--add-(?:opens|exports)=(?:java|jdk)\.[\w.]+/[\w.]+|--enable-native-access)=`)
	takesValue   = regexp.MustCompile(`^--(add-(opens|exports|modules)|enable-native-access)$`)

	// The guard sets these itself, or they would start code or open ports before it is up.
	reservedProperty = regexp.MustCompile(`^-D(java\.(io\.tmpdir|home|class\.path|awt\.headless|system\.class\.loader|security\.manager|nio\.file\.spi\..*)|` +
		`user\.dir|sun\.(jnu|boot|reflect)\..*|jdk\.(module|attach|reflect)\..*|com\.sun\.management\..*|clew\..*)(=|$)`)
	reservedVariable = regexp.MustCompile(`^(_?JAVA_(TOOL_)?OPTIONS|JDK_JAVA_OPTIONS|CLASSPATH|LANG|(LC|LD|DYLD)_\w+)=`)
)

// takeJVMSettings gives the module those of the settings that a guarded JVM can have. root is the top of the build.
func (m *Module) takeJVMSettings(root string) {
	isWithheld := func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(m.jvm.withheld, name)
	}
	for i, arg := range m.jvm.args {
		if takesValue.MatchString(arg) && i+1 < len(m.jvm.args) {
			arg += "=" + m.jvm.args[i+1]
		}
		isProperty := strings.HasPrefix(arg, "-D") && !reservedProperty.MatchString(arg) && !isWithheld(arg)
		switch access := accessOption.FindString(arg); {
		case isProperty && strings.Contains(arg, root):
			m.PathProperties = append(m.PathProperties, arg)
		case isProperty || plainOption.MatchString(arg):
			m.JVMArgs = append(m.JVMArgs, arg)
		case access != "":
			m.JVMArgs = append(m.JVMArgs, access+"ALL-UNNAMED")
		}
	}
	var unknown []string
	for _, setting := range m.jvm.withheld {
		if name, isProperty := strings.CutPrefix(setting, "-D"); isProperty {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		// Otherwise a test would assert that they are unset. The guard takes any variable to be set elsewhere.
		slices.Sort(unknown)
		m.JVMArgs = append(m.JVMArgs, "-Dclew.withheld="+strings.Join(slices.Compact(unknown), ","))
	}
	for _, variable := range m.jvm.variables {
		// A test must not assert a path of this machine.
		if !reservedVariable.MatchString(variable) && !strings.Contains(variable, root) {
			m.Environment = append(m.Environment, variable)
		}
	}
	slices.Sort(m.Environment)
}
