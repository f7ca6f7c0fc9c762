package buildtool

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"clew/internal/java/classpath"
)

// A toolchain has the java programs of the JDKs that a build names for a module.
type toolchain struct {
	// java runs the tests, and compilerJava is beside the javac that compiles them. Either may be "".
	java, compilerJava string
	// failure is the tool's complaint if it found no such JDK.
	failure string
	// warning says why the module does not get that JDK.
	warning string
}

// chooseJDK gives the module the JDK that runs its tests. If Clew cannot use that one, the user's stands in.
func (m *Module) chooseJDK(users classpath.JDK) {
	t := &m.toolchain
	if m.Release > users.Version {
		t.java = cmp.Or(t.java, t.compilerJava)
	}
	jdk, err := users, error(nil)
	if t.failure != "" {
		jdk, err = classpath.JDK{}, errors.New(shorten(t.failure))
	} else if t.java != "" {
		jdk, err = classpath.JDKOf(t.java)
	}
	m.JDK = jdk
	switch {
	case err == nil:
	case jdk.Version > 0 && jdk.Version < users.Version:
		m.JDK, m.Release = users, min(cmp.Or(m.Release, jdk.Version), jdk.Version)
		// The standing-in javac must hide the API that the toolchain lacks.
		m.Javac = append(m.Javac, "--release="+strconv.Itoa(max(m.Release, 8)))
		t.warning = fmt.Sprintf("Clew cannot run on the build's toolchain: %v\nit writes tests for Java %d, and observes them on Java %d; one fails if the two JDKs behave differently",
			err, m.Release, users.Version)
	default:
		m.JDK = users
		t.warning = fmt.Sprintf("Clew cannot use the build's toolchain: %v\nit observes the tests on Java %d instead", err, users.Version)
	}
	m.Javac = relevantFlags(m.Javac, m.JDK.Version)
}
