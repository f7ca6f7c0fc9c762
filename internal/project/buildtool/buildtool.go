// Package buildtool asks Maven or Gradle what a project consists of.
//
// Only the tool itself knows: a classpath depends on parents, profiles, conflicts and scripts. So Clew runs it once,
// with a small extension (java/Describe.java) or an init script (describe.gradle), and no step of the build. Both write
// the same description: lines of a key, a tab and a value, where "module" starts the next module (description.go).
//
// For a copy of a project, the same run also compiles it, and the description is kept for later runs (record.go).
//
// The tool gives facts, and this package draws the conclusions: which JUnit the build runs (junit.go), which test classes
// it leaves out (filter.go), on which JDK (toolchain.go) and with which options (jvm_settings.go). Only the question
// whether a value may be a secret is settled inside the tool, so that no secret reaches Clew.
package buildtool

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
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
	// compile is the argument that compiles a project, and compileTests the one that compiles its tests too.
	compile, compileTests string
	// argsVariable is the environment variable with further arguments, if there is one. sampleArg is one that builds often need.
	argsVariable, sampleArg string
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
	Modules   []Module
	// compiles says that the run of the tool which describes the build compiles it first.
	compiles bool
	// args are the user's, for each run of the tool.
	args []string
	// description is the tool's, by file.
	description map[string][]byte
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

// Describe finds the build that dir is in, and asks its tool for the modules. The tool gets args whenever it runs.
func Describe(ctx context.Context, dir string, args []string, jdk classpath.JDK, log *slog.Logger) (*Build, error) {
	b, err := Find(dir)
	if err != nil {
		return nil, fmt.Errorf("%w\n  run Clew in a Maven or Gradle project, or give --classpath and --output-path", err)
	}
	log.Info("asking " + b.Name + " for the project's classpath")
	return b.withModules(ctx, args, jdk, log)
}

func (b *Build) withModules(ctx context.Context, args []string, jdk classpath.JDK, log *slog.Logger) (*Build, error) {
	b.args = withAbsoluteFiles(args)
	err := b.describe(ctx, jdk, log)
	// A project may lie inside another and be no module of it, or build by itself while a sibling's build file is broken.
	if b.Root != b.Dir && ctx.Err() == nil && !slices.ContainsFunc(b.Modules, func(m Module) bool { return m.Dir == b.Dir }) {
		alone := &Build{Tool: b.Tool, Root: b.Dir, Dir: b.Dir, compiles: b.compiles, args: b.args}
		aloneErr := alone.describe(ctx, jdk, log)
		if err == nil || aloneErr == nil && alone.Modules[0].unresolved == "" {
			return alone, aloneErr
		}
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
	b.description, err = jvm.ReadFiles(os.DirFS(q.descriptionDir()))
	b.readDescription(q)
	if err != nil || len(b.Modules) == 0 {
		return fmt.Errorf("%s described no module of %s\n  give --classpath and --output-path", b.Name, b.Root)
	}
	return nil
}

// readDescription sets the modules.
func (b *Build) readDescription(q query) {
	for _, text := range b.description {
		b.Modules = append(b.Modules, parse(string(text))...)
	}
	for i := range b.Modules {
		b.Modules[i].chooseJDK(q.jdk)
		b.Modules[i].takeJVMSettings(b.Root)
		b.Modules[i].RunBuild, b.Modules[i].BuildCommand = q.run, q.prepare
	}
	slices.SortFunc(b.Modules, func(x, y Module) int { return strings.Compare(x.Dir, y.Dir) })
}
