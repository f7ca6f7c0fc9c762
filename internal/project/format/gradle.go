package format

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"clew/internal/jvm"
	"clew/internal/project"
)

//go:embed confine.gradle
var gradleScript []byte

func (s Style) runGradle(ctx context.Context, formatters []gradleFormatter, files []string) error {
	scratch, err := jvm.ScratchDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var tasks, packages []string
	for _, f := range formatters {
		tasks, packages = append(tasks, f.apply), append(packages, f.javaPackage)
	}
	text, err := json.Marshal(map[string]any{"module": s.Module.Dir, "files": files, "tasks": tasks, "packages": packages})
	if err != nil {
		return err
	}
	script, requestFile := filepath.Join(scratch, "confine.gradle"), filepath.Join(scratch, "request.json")
	if err := errors.Join(project.WriteFile(script, gradleScript), project.WriteFile(requestFile, text)); err != nil {
		return err
	}
	// The script changes the tasks of every project, which the configuration cache and its relatives do not allow for.
	_, err = s.runBuild(ctx, "--quiet", "--console=plain", "--no-build-cache", "--no-configure-on-demand",
		"-Dorg.gradle.configuration-cache=false", "-Dorg.gradle.unsafe.isolated-projects=false", "-Dorg.gradle.isolated-projects=false",
		"--init-script", script, "-Pclew.format="+requestFile, ":clewFormat")
	return err
}
