package buildtool

import (
	"context"
	_ "embed"
	"path/filepath"

	"clew/internal/project"
)

//go:embed describe.gradle
var gradleScript []byte

var gradleSettings = []string{"settings.gradle", "settings.gradle.kts"}

var gradle = &Tool{
	Name: "Gradle", files: append([]string{"build.gradle", "build.gradle.kts"}, gradleSettings...), program: "gradle", wrapper: "gradlew", compile: "classes",
	compileTests: "testClasses", sampleArg: "-Pname=value",
	root: gradleRoot, ask: askGradle,
}

func gradleRoot(dir string) string {
	for _, above := range project.CheckoutAbove(dir) {
		if hasAny(above, gradleSettings...) {
			return above
		}
	}
	return dir
}

func askGradle(ctx context.Context, q query) error {
	script := filepath.Join(q.scratch, "describe.gradle")
	if err := project.WriteFile(script, gradleScript); err != nil {
		return err
	}
	// The script's task looks at the projects as it runs, which the configuration cache forbids.
	args := []string{
		"--quiet", "--console=plain", "-Dorg.gradle.configuration-cache=false",
		"-Dorg.gradle.unsafe.isolated-projects=false", "-Dorg.gradle.isolated-projects=false",
		"--init-script", script, "-Pclew.description=" + q.descriptionDir(),
	}
	if q.compiles {
		args = append(args, q.compile)
	}
	_, err := q.run(ctx, append(args, "clewDescribe")...)
	return err
}
