package verify_test

import (
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/project"
)

func TestProperties(t *testing.T) {
	java := javatest.Default(t)
	t.Setenv("JAVA_HOME", java.Home)
	var jars []string
	for _, name := range []string{"jqwik", "jazzer", "jazzer-api", "jazzer-junit", "junit", "assertj", "byte-buddy"} {
		jars = append(jars, javatest.Jar(t, name))
	}
	libraries := project.JoinPath(jars...)
	classes := java.CompileDir(t, "testdata/properties", "-cp", libraries)
	checkClaims(t, verdicts(t, project.JoinPath(classes, libraries), 3_000_000, nil, "properties"), true)
}
