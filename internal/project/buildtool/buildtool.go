// Package buildtool asks Maven or Gradle what a project consists of.
//
// Only the tool itself knows: a classpath depends on parents, profiles, conflicts and scripts. So Clew runs it once,
// with a small extension (java/Describe.java) or an init script (describe.gradle), and no step of the build. Both write
// the same description: lines of a key, a tab and a value, where "module" starts the next module.
package buildtool

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/jvm/child"
	"clew/internal/project"
)

// A Tool is a build tool.
type Tool struct {
	Name string
	// files mark a directory as one of its projects.
	files []string
	// program is its name on PATH, and wrapper that of the script with which a project pins its version.
	program, wrapper string
	// root returns the top of the build that a project may belong to.
	root func(dir string) string
	// ask runs the tool, to write its description.
	ask func(ctx context.Context, q query) error
	// compile is the argument that compiles a project, and junit tells a user what to add to get JUnit.
	compile, junit string
}

// A query is one run of a tool, which is to write its description into files under scratch/description.
type query struct {
	*Build
	scratch string
	jdk     classpath.JDK
	log     *slog.Logger
}

func (q query) descriptionDir() string { return filepath.Join(q.scratch, "description") }

// A Build is a project and its modules.
type Build struct {
	*Tool
	// Root is the top of the build, and Dir the nearest project at or above the working directory.
	Root, Dir string
	Modules   []project.Module
}

// ErrNoProject means that there is no build file at or above a directory.
var ErrNoProject = errors.New("no pom.xml or build.gradle here or above")

// Find returns the build that a directory is in, without its modules.
func Find(dir string) (*Build, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	for _, dir := range project.CheckoutAbove(dir) {
		for _, tool := range []*Tool{maven, gradle} {
			if hasAny(dir, tool.files...) {
				return &Build{Tool: tool, Root: tool.root(dir), Dir: dir}, nil
			}
		}
	}
	return nil, ErrNoProject
}

func hasAny(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// Program returns the project's wrapper, or else the tool on PATH.
func (b *Build) Program() (string, error) {
	for _, dir := range project.CheckoutAbove(b.Root) {
		if path, err := exec.LookPath(filepath.Join(dir, b.wrapper)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(b.program)
	if err != nil {
		return "", fmt.Errorf("%s is a %s project, but %s is not on PATH and there is no %s to run\n  install %[2]s, or give --classpath and --output-path",
			b.Root, b.Name, b.program, b.wrapper)
	}
	return path, nil
}

// Describe finds the build that dir is in, and asks its tool for the modules.
func Describe(ctx context.Context, dir string, jdk classpath.JDK, log *slog.Logger) (*Build, error) {
	b, err := Find(dir)
	if err != nil {
		return nil, fmt.Errorf("%w\n  run Clew in a Maven or Gradle project, or give --classpath and --output-path", err)
	}
	log.Info("asking " + b.Name + " for the project's classpath")
	if err := b.describe(ctx, jdk, log); err != nil {
		return nil, err
	}
	// A project may lie inside another and be no module of it.
	if b.Root != b.Dir && !slices.ContainsFunc(b.Modules, func(m project.Module) bool { return m.Dir == b.Dir }) {
		b.Root, b.Modules = b.Dir, nil
		err = b.describe(ctx, jdk, log)
	}
	return b, err
}

func (b *Build) describe(ctx context.Context, jdk classpath.JDK, log *slog.Logger) error {
	scratch, err := jvm.ScratchDir()
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	q := query{b, scratch, jdk, log}
	if err := os.Mkdir(q.descriptionDir(), 0o700); err != nil {
		return err
	}
	if err := b.ask(ctx, q); err != nil {
		return err
	}
	files, err := jvm.ReadFiles(os.DirFS(q.descriptionDir()))
	for _, text := range files {
		b.Modules = append(b.Modules, parse(string(text))...)
	}
	for i := range b.Modules {
		b.Modules[i].Javac = relevantFlags(b.Modules[i].Javac, jdk.Version)
		b.Modules[i].RunBuild = q.run
	}
	if err != nil || len(b.Modules) == 0 {
		return fmt.Errorf("%s described no module of %s\n  give --classpath and --output-path", b.Name, b.Root)
	}
	slices.SortFunc(b.Modules, func(x, y project.Module) int { return strings.Compare(x.Dir, y.Dir) })
	return nil
}

// parse reads a description. It ignores keys that it does not know.
func parse(description string) (modules []project.Module) {
	m := new(project.Module)
	for line := range strings.Lines(description) {
		key, value, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		lists := map[string]*[]string{"classes": &m.Classes, "sources": &m.Sources, "classpath": &m.Classpath, "runtime": &m.Runtime, "fixtures": &m.Fixtures}
		switch key {
		case "module":
			modules = append(modules, project.Module{Name: value})
			m = &modules[len(modules)-1]
		case "directory":
			m.Dir = value
		case "tests":
			m.Tests = value
		case "workdir":
			// The build may make the directory only when it runs the tests.
			m.WorkDir = m.Dir
			if hasAny(value, ".") {
				m.WorkDir = value
			}
		case "patched":
			m.Patched = value
		case "plugin":
			m.Plugins = append(m.Plugins, value)
		case "task":
			m.Tasks = append(m.Tasks, value)
		case "javac":
			m.Javac = append(m.Javac, value)
		case "release":
			m.Release, _ = strconv.Atoi(strings.TrimPrefix(value, "1.")) // With 0, the version of the class files decides.
		case "junit":
			m.JUnit, _ = strconv.Atoi(value)
		default:
			// Skip a missing directory: a build names those for resources and other languages even if it never makes them.
			if list := lists[key]; list != nil && (hasAny(value, ".") || filepath.Ext(value) == ".jar") {
				*list = append(*list, value)
			}
		}
	}
	return modules
}

// toolTimeout leaves time to download a large project's dependencies.
const toolTimeout = 15 * time.Minute

// run runs the tool at the top of the build, and returns what it printed.
func (q query) run(ctx context.Context, args ...string) ([]byte, error) {
	program, err := q.Program()
	if err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, toolTimeout)
	defer cancel()
	cmd := exec.CommandContext(limited, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = q.Root, child.WithLocaleFor(os.Environ(), q.Root, q.scratch), time.Second
	if runtime.GOOS != "windows" {
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	}
	q.log.Debug("running", "command", cmd)
	output, err := cmd.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		err = fmt.Errorf("no answer in %v", toolTimeout)
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // A daemon may keep the pipe open.
		return output, nil
	}
	return nil, fmt.Errorf("%s failed in %s (%w)\n%sget \"%s\" to work, or give --classpath and --output-path", q.Name, q.Root, err, excerpt(output), q.compileCommand())
}

// compileCommand returns what a user would type to compile the project.
func (b *Build) compileCommand() string {
	if hasAny(b.Root, b.wrapper) {
		return "./" + b.wrapper + " " + b.compile
	}
	return b.program + " " + b.compile
}

// excerpt quotes the first lines of a tool's complaint. The later ones are advice on the tool's own flags.
func excerpt(output []byte) string {
	const maxLines, maxWidth = 8, 400
	var lines []string
	for line := range bytes.Lines(output) {
		text := strings.TrimSpace(strings.TrimPrefix(string(line), "[ERROR]"))
		if len(lines) == maxLines || strings.HasPrefix(text, "* Try:") || strings.HasPrefix(text, "To see the full stack") {
			break
		}
		if chars := []rune(text); len(chars) > 0 {
			lines = append(lines, "| "+string(chars[:min(len(chars), maxWidth)])+"\n")
		}
	}
	return strings.Join(lines, "")
}
