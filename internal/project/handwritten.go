package project

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/jvm/child"
	"clew/internal/platform/stamp"
)

// Bounds on the work for a module's own tests.
const (
	maxOwnSources   = 4000
	maxCompiled     = 300
	ownCompileLimit = time.Minute
)

// Handwritten holds the compiled tests that people wrote for a module, with their helpers.
type Handwritten struct {
	// Dirs hold the classes, and Classes names them.
	Dirs, Classes []string
	// Helpers is a directory with only the classes that hold no test, and that the build will have as they are. It is "" if there are none.
	Helpers string
}

// An ownSource is a Java file of a person's among the tests.
type ownSource struct {
	// class is the internal name that its path stands for.
	class, file string
	isHelper    bool
	// isBuilt says that the build has compiled it since it last changed, and isStale that it has before.
	isBuilt, isStale bool
}

// FindHandwritten returns a module's own tests, those in the packages of the targets first. It compiles those that the build has
// not, and goes without those that do not compile. Its files go in scratch, which the caller must remove.
// A later call may use the same directory, and then compiles only if something has changed.
func (m Module) FindHandwritten(ctx context.Context, libraries *classpath.Path, targets []Target, scratch string) Handwritten {
	sources := m.ownSources(targets)
	compiled, helpers := filepath.Join(scratch, "compiled"), filepath.Join(scratch, "helpers")
	var unbuilt []string
	for _, s := range sources {
		if !s.isBuilt && len(unbuilt) < maxCompiled {
			unbuilt = append(unbuilt, s.file)
		}
	}
	if len(unbuilt) == 0 {
		_ = os.RemoveAll(compiled) // It is the caller's own.
	} else {
		m.compileIfChanged(ctx, libraries, unbuilt, compiled)
	}

	own := Handwritten{Dirs: slices.Concat([]string{compiled}, m.Fixtures)}
	all := libraries.Prepend(own.Dirs)
	byOuter := map[string][]string{}
	for _, dir := range own.Dirs {
		for _, name := range all.NamesIn(absolute(dir)) {
			if outer := OutermostClass(name); !slices.Contains(byOuter[outer], name) {
				byOuter[outer] = append(byOuter[outer], name)
			}
		}
	}
	files := map[string][]byte{}
	for _, s := range sources {
		own.Classes = append(own.Classes, byOuter[s.class]...)
		// The last check would find the build's stale class first, and cannot compile into a Java module against these.
		if !s.isHelper || s.isStale || m.Patched != "" {
			continue
		}
		for _, name := range byOuter[s.class] {
			if data, err := all.Bytes(name); err == nil {
				files[name+".class"] = data
			}
		}
	}
	if len(files) > 0 && replaceTree(helpers, files) == nil {
		own.Helpers = helpers
	}
	return own
}

// replaceTree leaves a directory alone if it has just those files, so that it keeps its stamp.
func replaceTree(dir string, files map[string][]byte) error {
	if old, err := jvm.ReadFiles(os.DirFS(dir)); err == nil && maps.EqualFunc(old, files, bytes.Equal) {
		return nil
	}
	return errors.Join(os.RemoveAll(dir), jvm.WriteFiles(dir, files))
}

func absolute(file string) string {
	if abs, err := filepath.Abs(file); err == nil {
		return abs
	}
	return file
}

// OutermostClass returns the top-level class that a class is, or is nested in, going by its name.
func OutermostClass(name string) string {
	outer, _, _ := strings.Cut(name, "$")
	return outer
}

// IsGeneratedTest reports whether Clew wrote the source of a class, even if a person has edited it since.
func (m Module) IsGeneratedTest(class string) bool {
	return m.Tests != "" && ReadTests(filepath.Join(m.Tests, filepath.FromSlash(OutermostClass(class))+".java")).Author != ByPerson
}

// ownSources lists the helpers first, and then the tests in the targets' packages.
func (m Module) ownSources(targets []Target) (sources []ownSource) {
	// What cannot be read is not there for the compiler either.
	_ = fs.WalkDir(os.DirFS(m.OwnTests), ".", func(name string, entry fs.DirEntry, err error) error {
		class, isJava := strings.CutSuffix(name, ".java")
		if len(sources) == maxOwnSources {
			return fs.SkipAll
		} else if err != nil || !isJava || strings.HasSuffix(class, "-info") {
			return nil
		}
		read := ReadTests(filepath.Join(m.OwnTests, filepath.FromSlash(name)))
		info, err := entry.Info()
		if err != nil || read.Author != ByPerson || read.Text == "" {
			return nil
		}
		s := ownSource{class: class, file: absolute(read.Path), isHelper: len(read.Tests) == 0}
		for _, dir := range m.Fixtures {
			if built, err := os.Stat(filepath.Join(dir, filepath.FromSlash(class)+".class")); err == nil {
				s.isStale = info.ModTime().After(built.ModTime())
				s.isBuilt = !s.isStale
			}
		}
		sources = append(sources, s)
		return nil
	})
	near := map[string]bool{}
	for _, t := range targets {
		near[path.Dir(internalName(t.Name))] = true
	}
	distance := func(s ownSource) int {
		if s.isHelper {
			return 0
		} else if near[path.Dir(s.class)] {
			return 1
		}
		return 2
	}
	slices.SortStableFunc(sources, func(a, b ownSource) int { return distance(a) - distance(b) })
	return sources
}

// compileIfChanged is compileOwn, unless the directory was compiled from the same files, against the same classes.
func (m Module) compileIfChanged(ctx context.Context, libraries *classpath.Path, files []string, out string) {
	inputs := stamp.Of(slices.Concat(slices.Sorted(slices.Values(files)), m.Fixtures, libraries.CompileEntries())...)
	done := filepath.Join(out, inputs+".done")
	if isRegular(done) {
		return
	}
	_ = os.RemoveAll(out) // It is the caller's own.
	m.compileOwn(ctx, libraries, files, out)
	if ctx.Err() == nil {
		_ = WriteFile(done, nil) // Without it, the next call compiles again.
	}
}

var javacError = regexp.MustCompile(`(?m)^(.+\.java):\d+: error:`)

// compileOwn compiles some files into a directory. If that fails, it tries again without the files at fault, which may
// need an annotation processor: none runs, nor any other code of the project's.
func (m Module) compileOwn(ctx context.Context, libraries *classpath.Path, files []string, out string) {
	const rounds = 3
	ctx, cancel := context.WithTimeout(ctx, ownCompileLimit)
	defer cancel()
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	entries := slices.Concat(m.Fixtures, libraries.CompileEntries())
	flags := []string{"-d", out, "-g", "-nowarn", "-proc:none", "-processorpath", out, "-sourcepath", out, "-encoding", "UTF-8", "-Xmaxerrs", "100000", "-cp", JoinPath(entries...)}
	for _, flag := range m.Javac {
		if flag == "--enable-preview" || strings.HasPrefix(flag, "--release=") || strings.HasPrefix(flag, "--source=") {
			flags = append(flags, flag)
		}
	}
	for round := 0; round < rounds && len(files) > 0; round++ {
		var args strings.Builder
		for _, arg := range slices.Concat(flags, files) {
			args.WriteString(`"` + quote.Replace(arg) + "\"\n")
		}
		if errors.Join(os.MkdirAll(out, 0o700), WriteFile(out+".args", []byte(args.String()))) != nil {
			return
		}
		cmd := exec.CommandContext(ctx, libraries.JDK().Tool("javac"), "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xmx512m", "-J-Duser.language=en", "@"+out+".args")
		cmd.Env = child.Environment(slices.Concat(entries, files, []string{out})...)
		output, _ := cmd.CombinedOutput() // Its errors say all that matters.
		before := len(files)
		for _, match := range javacError.FindAllStringSubmatch(string(output), -1) {
			files = slices.DeleteFunc(files, func(file string) bool { return file == match[1] })
		}
		if len(files) == before {
			return
		}
	}
}
