package buildtool

import (
	"context"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/platform/stamp"
	"clew/internal/project"
)

// A Cache remembers a tool's last description, for as long as the files that it came from stay as they are.
// Its calls must share their directory, their arguments and their JDK.
type Cache struct {
	build *Build
	stamp string
}

// Describe is [Describe]. It also reports whether the tool had to be asked.
func (c *Cache) Describe(ctx context.Context, dir string, args []string, jdk classpath.JDK, log *slog.Logger) (b *Build, asked bool, err error) {
	if c.build != nil {
		// The description is read again, since it may name directories that the build has made or removed meanwhile.
		b = &Build{Tool: c.build.Tool, Root: c.build.Root, Dir: c.build.Dir, args: c.build.args, description: c.build.description}
		b.readDescription(query{b, os.TempDir(), jdk, log})
		if stamp.Of(b.inputs()...) == c.stamp {
			return b, false, nil
		}
	}
	c.build = nil
	began := time.Now()
	b, err = Describe(ctx, dir, args, jdk, log)
	// Whatever kept the tool from an answer may be mended where no stamp shows it, as in a repository.
	if err != nil || slices.ContainsFunc(b.Modules, func(m Module) bool { return m.unresolved != "" || m.toolchain.failure != "" }) {
		return b, true, err
	}
	after := stamp.Of(b.inputs()...)
	if !slices.ContainsFunc(b.scripts(), func(file string) bool { return changedSince(file, began) }) {
		c.build, c.stamp = b, after
	}
	return b, true, nil
}

// changedSince ignores a date in the future, which says nothing.
func changedSince(file string, then time.Time) bool {
	info, err := os.Stat(file)
	return err == nil && info.ModTime().After(then) && info.ModTime().Before(time.Now())
}

// inputs lists the files that the description depends on, whether they exist or not. A JAR may bring other dependencies when it changes.
func (b *Build) inputs() []string {
	files := b.scripts()
	for _, m := range b.Modules {
		for _, entry := range slices.Concat(m.Classpath, m.Runtime) {
			if filepath.Ext(entry) == ".jar" {
				files = append(files, entry)
			}
		}
		for _, dir := range m.Sources {
			files = append(files, filepath.Join(dir, "module-info.java"))
		}
		// Maven compiles the tests into a Java module only once that is compiled itself.
		if m.Patched == "" {
			for _, dir := range m.Classes {
				files = append(files, filepath.Join(dir, "module-info.class"))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

var (
	// scriptExtensions are those of the files that a build may read as it is configured, outside its modules' sources.
	scriptExtensions = []string{".xml", ".config", ".properties", ".gradle", ".kts", ".toml", ".lockfile", ".groovy", ".kt", ".java", ".jar"}
	// outputDirs hold what the usual tools and IDEs produce.
	outputDirs = []string{"target", "build", "bin", "out", "node_modules"}
)

// scripts lists the files that people write to configure the build: its own, those of the projects around it, and the user's.
func (b *Build) scripts() (files []string) {
	home, _ := os.UserHomeDir() // Without one, the tools have no settings either.
	gradleHome := os.Getenv("GRADLE_USER_HOME")
	if gradleHome == "" {
		gradleHome = filepath.Join(home, ".gradle")
	}
	for _, name := range []string{"settings.xml", "toolchains.xml"} {
		files = append(files, filepath.Join(home, ".m2", name))
	}
	for _, name := range []string{"gradle.properties", "init.gradle", "init.gradle.kts", "init.d"} {
		files = append(files, filepath.Join(gradleHome, name))
	}
	for _, arg := range b.args {
		if info, err := os.Stat(arg); err == nil && !info.IsDir() {
			files = append(files, arg)
		}
	}
	for _, dir := range project.CheckoutAbove(b.Dir) {
		for _, name := range slices.Concat(maven.files, gradle.files) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	code := map[string]bool{}
	for _, m := range b.Modules {
		for _, name := range b.files { // A module may lie outside the root.
			files = append(files, filepath.Join(m.Dir, name))
		}
		for _, dir := range slices.Concat(m.Sources, m.Classes, m.Fixtures, []string{m.Tests, filepath.Join(m.Dir, "src")}) {
			code[dir] = true
		}
	}
	// What cannot be read is not there for the tool either.
	_ = filepath.WalkDir(b.Root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == b.Root:
		case !entry.IsDir():
			if slices.Contains(scriptExtensions, filepath.Ext(path)) && entry.Name() != "clew.toml" {
				files = append(files, path)
			}
		case code[path], strings.HasPrefix(entry.Name(), ".") && entry.Name() != ".mvn",
			// A package of a build's own plugin may have such a name too.
			slices.Contains(outputDirs, entry.Name()) && !strings.Contains(filepath.ToSlash(path[len(b.Root):]), "/src/"):
			return fs.SkipDir
		}
		return nil
	})
	return files
}
