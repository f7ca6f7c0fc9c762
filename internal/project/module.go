package project

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"clew/internal/java/classpath"
)

// A Module is a part of a build whose classes share a classpath and a directory of tests.
type Module struct {
	Name, Dir string
	// Classes are the directories that it compiles to, and Sources those that it compiles.
	Classes, Sources []string
	// Classpath is all that its tests may name, and Runtime what else they need to run.
	Classpath, Runtime []string
	// Fixtures are the directories of its compiled tests.
	Fixtures []string
	// Tests is the directory of its tests' sources.
	Tests string
	// OwnTests is the build's directory of those, wherever the run writes its own. It is "" if there is no build.
	OwnTests string
	// Release is the tests' language level, and JUnit the version that the build runs. Either is 0 if it does not say.
	Release, JUnit int
	// TestNG says that the build runs tests for that.
	TestNG bool
	// Javac has the build's flags that bear on whether a test compiles.
	Javac []string
	// Patched is the directory of the Java module that the tests are compiled into, if they are.
	Patched string
	// JDK is the one that runs its tests. It is zero if there is no build.
	JDK classpath.JDK
	// JVMArgs and Environment, as NAME=value, are what the build gives the JVM of its tests, less secrets and what the guard cannot allow.
	JVMArgs, Environment []string
	// PathProperties are further -D options, whose values hold a path of this machine. No test may assert those.
	PathProperties []string
	// WorkDir is where the build runs the tests, or "" for the working directory.
	WorkDir string
	// Plugins are those of a Maven module, as group:artifact, and Tasks the names of the tasks of a Gradle project and its parents.
	Plugins, Tasks []string
	// RunBuild runs the build tool at the top of the build with the user's arguments, and returns what it printed, even if it fails.
	// It is nil if there is no build.
	RunBuild func(ctx context.Context, args ...string) ([]byte, error)
	// BuildCommand returns the command that RunBuild would run, for a caller that talks to the tool. It too is nil if there is no build.
	BuildCommand func(ctx context.Context, args ...string) (*exec.Cmd, error)
}

// Has reports whether the module compiles a class.
func (m Module) Has(t Target) bool {
	for _, dir := range m.Classes {
		if _, err := os.Stat(filepath.Join(dir, filepath.FromSlash(internalName(t.Name))+".class")); err == nil {
			return true
		}
	}
	return false
}

const junit4, junit5 = "org/junit/Test", "org/junit/jupiter/api/Test"

// JUnitIn returns the newest JUnit that tests can use, or 0.
func JUnitIn(path *classpath.Path) int {
	switch {
	case CanName(path, junit5):
		return 5
	case CanName(path, junit4):
		return 4
	}
	return 0
}

// CanName reports whether tests can use a class.
func CanName(path *classpath.Path, class string) bool {
	_, err := path.Load(class)
	return !errors.Is(err, classpath.ErrNotFound) && path.Exported(class)
}

// JoinPath makes a classpath of entries.
func JoinPath(entries ...string) string { return strings.Join(entries, string(filepath.ListSeparator)) }

// Within reports whether a path is dir or lies below it. Both must be absolute.
func Within(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// RealPath returns a path as Git and the build tools give it: absolute, and without links.
func RealPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// FromHere shortens a path for the user.
func FromHere(path string) string {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if relative, relErr := filepath.Rel(here, path); err == nil && relErr == nil {
		return relative
	}
	return path
}
