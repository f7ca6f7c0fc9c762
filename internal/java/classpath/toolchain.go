package classpath

import (
	"os/exec"
	"path/filepath"
)

// JDKOf returns the JDK of a java program that a build names. If Clew cannot use that JDK, the error says why,
// and the result still has its version, if that is known.
func JDKOf(java string) (JDK, error) {
	java, err := exec.LookPath(java)
	if err != nil {
		return JDK{}, err
	}
	home, err := homeOf(java)
	if err != nil {
		return JDK{}, err
	}
	if filepath.Base(home) == "jre" { // Java 8 keeps its JVM there.
		home = filepath.Dir(home)
	}
	jdk, err := jdkAt(home)
	if err != nil {
		return JDK{Version: featureVersion(home)}, err
	}
	return jdk, nil
}
