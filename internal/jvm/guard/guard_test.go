package guard

import (
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

// The checks themselves are tested on a running JVM, in package jvm.
func TestMissingHookPointIsAnError(t *testing.T) {
	jdk := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()
	for _, h := range []hooks{in("java/io/File", on("shred", "Files.delete", this)), in("java/io/Shredder", on("run", "Files.alter"))} {
		if _, err := patchAll(path, []hooks{h}); err == nil || !strings.Contains(err.Error(), "cannot guard the JDK") {
			t.Errorf("%s: got %v", h.class, err)
		}
	}
}
