package classpath

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/javatest"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

func TestFindJDK(t *testing.T) {
	for _, jdk := range javatest.JDKs(t) {
		home, err := filepath.EvalSymlinks(jdk.Home)
		if err != nil {
			t.Fatal(err)
		}
		links := t.TempDir()
		if err := os.Symlink(jdk.Tool("java"), filepath.Join(links, "java")); err != nil {
			t.Fatal(err)
		}
		shims := writeFiles(t, map[string]string{"java": "#!/bin/sh\nexec '" + jdk.Tool("java") + "' \"$@\"\n"})
		for _, env := range [][2]string{{home, ""}, {"", links}, {"", shims}} {
			t.Setenv("JAVA_HOME", env[0])
			t.Setenv("PATH", env[1])
			if got, err := FindJDK(); err != nil || got != (JDK{home, jdk.Version}) {
				t.Errorf("with JAVA_HOME and PATH %q: got %v, %v", env, got, err)
			}
		}
	}
}

func TestFindJDKErrors(t *testing.T) {
	fake := func(version string, tools ...string) string {
		files := map[string]string{"release": "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"" + version + "\"\n"}
		for _, tool := range tools {
			files["bin/"+tool] = ""
		}
		return writeFiles(t, files)
	}
	good := fake("21", "java", "javac")
	stub := writeFiles(t, map[string]string{"java": "#!/bin/sh\necho 'Unable to locate a Java Runtime.' >&2\nexit 1\n"})
	for _, c := range []struct{ home, path, want string }{
		{"", t.TempDir(), "no java on PATH"},
		{"", stub, "Unable to locate a Java Runtime."},
		{"", filepath.Join(fake("17.0.1", "java"), "bin"), "is a JRE"},
		{filepath.Join(good, "gone"), "", "does not exist"},
		{filepath.Join(good, "bin"), "", "but " + good + " holds Java 21"},
		{t.TempDir(), "", "is not the home of a JDK"},
		{fake("21"), "", "has no bin/java"},
		{fake("1.8.0_392", "java", "javac"), "", "Java 8, which is too old"},
		{fake("11.0.2", "java", "javac"), "", "Java 11, which is too old"},
		{fake("99-ea", "java", "javac"), "", "Java 99, whose classes are too new"},
	} {
		t.Setenv("JAVA_HOME", c.home)
		t.Setenv("PATH", c.path)
		_, err := FindJDK()
		wantError(t, err, c.want, "set JAVA_HOME")
	}
}
