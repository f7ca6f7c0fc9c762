package buildtool

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"clew/internal/jvm"
	"clew/internal/project"
)

//go:embed java/*.java
var mavenSources embed.FS

var maven = &Tool{
	Name: "Maven", files: []string{"pom.xml"}, program: "mvn", wrapper: "mvnw", compile: "compile",
	compileTests: "test-compile", argsVariable: "MAVEN_ARGS", sampleArg: "-Pprofile",
	root: mavenRoot, ask: askMaven,
}

// aggregator matches a POM that lists modules, or one of Maven 4 that may leave them to be discovered.
var aggregator = regexp.MustCompile(`(?s)<module>|<subproject>|(POM/|<modelVersion>\s*)4\.[1-9].*<packaging>\s*pom\b`)

// mavenRoot returns the outermost project that has modules.
func mavenRoot(dir string) (root string) {
	root = dir
	for _, above := range project.CheckoutAbove(dir) {
		if pom, err := os.ReadFile(filepath.Join(above, "pom.xml")); err == nil && aggregator.Match(pom) {
			root = above
		}
	}
	return root
}

// components registers the extension with Maven's container.
const components = `<component-set><components><component>
  <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
  <role-hint>clew</role-hint>
  <implementation>clew.maven.Describe</implementation>
  <requirements><requirement>
    <role>org.apache.maven.project.ProjectDependenciesResolver</role>
    <field-name>resolver</field-name>
  </requirement><requirement>
    <role>org.eclipse.aether.RepositorySystem</role>
    <field-name>repositories</field-name>
  </requirement><requirement>
    <role>org.codehaus.plexus.PlexusContainer</role>
    <field-name>container</field-name>
  </requirement></requirements>
</component><component>
  <role>org.apache.maven.execution.MojoExecutionListener</role>
  <role-hint>clew</role-hint>
  <implementation>clew.maven.Selection</implementation>
  <requirements><requirement>
    <role>org.apache.maven.toolchain.ToolchainManager</role>
    <field-name>toolchains</field-name>
  </requirement></requirements>
</component></components></component-set>
`

var mavenHome = regexp.MustCompile(`Maven home: (.+)`)

// askMaven uses an extension, not a plugin's goal: a goal can see the other modules only if the same run builds them.
func askMaven(ctx context.Context, q query) error {
	jar, err := jvm.Program{
		Name: "extension", Sources: mavenSources, Key: []byte(components), Flags: []string{"--release", "8", "-nowarn"},
		Libraries: func() (string, error) { return mavenLibraries(ctx, q) },
		Pack: func(classes fs.FS) (map[string][]byte, error) {
			files, err := jvm.ReadFiles(classes)
			files["META-INF/plexus/components.xml"] = []byte(components)
			return files, err
		},
	}.Jar(ctx, q.jdk, q.scratch, q.log)
	if err != nil {
		return err
	}
	extension := filepath.Join(q.scratch, "extension.jar")
	if err := project.WriteFile(extension, jar); err != nil {
		return err
	}
	args, goal := []string{"--batch-mode", "--quiet", "-Dmaven.ext.class.path=" + extension, "-Dclew.description=" + q.descriptionDir()}, "validate"
	if q.compiles {
		args, goal = append(append(args, "-Dclew.compiles=true"), mavenSkips...), q.compile
	}
	_, err = q.run(ctx, append(args, goal)...)
	return err
}

// mavenSkips turn off the checks and reports that builds often run before they compile. They take time, and change no class.
var mavenSkips = []string{
	"-Dcheckstyle.skip", "-Dspotless.check.skip", "-Dspring-javaformat.validate.skip", "-Dpmd.skip", "-Drat.skip", "-Dcyclonedx.skip", "-Djacoco.skip",
}

// mavenLibraries returns the classpath of Maven's own JARs, against which the extension is compiled.
func mavenLibraries(ctx context.Context, q query) (string, error) {
	program, err := q.Program()
	if err != nil {
		return "", err
	}
	version, err := q.runIn(ctx, q.Root, program, "--batch-mode", "--version")
	if err == nil && !mavenHome.Match(version) {
		version, err = versionWithoutConfig(ctx, q, program)
	}
	if err != nil {
		return "", err
	}
	match := mavenHome.FindSubmatch(version)
	if match == nil {
		return "", fmt.Errorf("%s --version does not name Maven's home\n  use Maven 3.6 or later, or give --classpath and --output-path", q.program)
	}
	home := strings.TrimSpace(string(match[1]))
	jars, err := fs.Glob(os.DirFS(home), "lib/*.jar")
	for i, jar := range jars {
		jars[i] = filepath.Join(home, jar)
	}
	return project.JoinPath(jars...), err
}

// versionWithoutConfig asks for Maven's version outside the project, since --quiet in its maven.config cuts the answer short.
func versionWithoutConfig(ctx context.Context, q query, program string) ([]byte, error) {
	dir := filepath.Join(q.scratch, "version")
	if err := os.MkdirAll(filepath.Join(dir, ".mvn"), 0o700); err != nil {
		return nil, err
	}
	if strings.HasPrefix(filepath.Base(program), q.wrapper) {
		// A wrapper takes the directory that it is in for the project.
		script, err := os.ReadFile(program)
		settings := filepath.Join(filepath.Dir(program), ".mvn", "wrapper")
		if err == nil && hasAny(settings, ".") {
			err = os.CopyFS(filepath.Join(dir, ".mvn", "wrapper"), os.DirFS(settings))
		}
		program = filepath.Join(dir, filepath.Base(program))
		if err := errors.Join(err, project.WriteFile(program, script)); err != nil {
			return nil, err
		}
	}
	return q.runIn(ctx, dir, program, "--batch-mode", "--version")
}
