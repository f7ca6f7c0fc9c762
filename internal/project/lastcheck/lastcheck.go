// Package lastcheck compiles the text of a test class with the real javac, and runs it as the build would.
//
// The earlier stages work on a model of Java and of JUnit, and this one catches their mistakes. It is also how a later
// run learns which of its old tests still pass. One guarded JVM (java/, protocol.go) keeps the compiler, JUnit and Mockito
// warm, and gives each test class a fresh class loader. Its working directory is the build's, and all that it writes is
// in its own scratch directory.
package lastcheck

import (
	"context"
	"crypto/rand"
	"embed"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/testfile"
	"clew/internal/jvm"
	"clew/internal/platform/stamp"
	"clew/internal/project"
)

//go:embed java/*.java
var sources embed.FS

// Options say how the build compiles and runs a module's tests.
type Options struct {
	// Path is the module's. It must stay open until the checker is closed.
	Path   *classpath.Path
	Module project.Module
	// Args and Forbidden are as for the JVM that replays tests.
	Args      []string
	Forbidden map[string][]*classfile.Method
	// Pool, if set, may have a warm JVM, and gets it back.
	Pool *jvm.Pool
	Log  *slog.Logger
}

// A Checker checks the test classes of one module. It is safe for concurrent use, and does one at a time.
type Checker struct {
	Options
	worker *jvm.Worker

	// used says that Check has been called, so that a warm-up would come too late.
	used atomic.Bool

	mutex sync.Mutex
	// standIns holds the classes of Clew's own JUnit, by version, once they are unpacked.
	standIns map[int]map[string][]byte
	// id tells the checker from the others that its JVM has served, and inputs tells what it compiles against from what they did.
	id, inputs string
}

// Start starts the JVM in the background. The caller must call [Checker.Close].
func Start(ctx context.Context, opts Options) *Checker {
	c, m := &Checker{Options: opts, standIns: map[int]map[string][]byte{}}, opts.Module
	c.Path = opts.Path.Prepend(m.TestDirs())
	c.id = rand.Text()
	if opts.Pool.Keeps() {
		c.inputs = fmt.Sprint(stamp.Of(c.Path.Entries()...), c.Path.CompileEntries(), m.Javac, m.Patched)
	}
	service := &jvm.Service{
		Class: "clew.check.Check", Flags: slices.Concat([]string{"-Xms48m", "-Xmx512m"}, c.compilerArchive(ctx), c.mockitoAgent()),
		Program: jvm.Program{Name: "checker", Sources: sources},
		// JUnit and Mockito are loaded once, with their settings; see Frameworks.java.
		ReadsOnce: []string{
			"junit-platform.properties", "mockito-extensions", "META-INF/services",
			"junit", "org/junit", "org/opentest4j", "org/hamcrest", "org/assertj", "org/mockito", "org/objenesis", "net/bytebuddy",
		},
	}
	if slices.Contains(m.Javac, "--enable-preview") {
		service.Flags = append(service.Flags, "--enable-preview")
	}
	opts.Log.Debug("the last check starts", "javac", m.Javac, "module", m.Patched, "dir", m.WorkDir, "runtime", m.Runtime)
	c.worker = opts.Pool.Start(jvm.Options{Path: c.Path, Args: opts.Args, Environment: m.Environment, Forbidden: opts.Forbidden, Dir: m.WorkDir, Service: service, Log: opts.Log})
	return c
}

// home waits for the JVM to start, and returns a directory for the checker's files, which Close removes.
func (c *Checker) home() (string, error) {
	if err := c.worker.Ready(context.Background()); err != nil {
		return "", err
	}
	return c.worker.Dir(), nil
}

// mockitoAgent returns the flag that loads Byte Buddy's agent, if the tests have it. Mockito
// would otherwise attach it from a process of its own, which the guard forbids.
func (c *Checker) mockitoAgent() []string {
	for _, entry := range c.Path.Entries() {
		if strings.Contains(entry, "byte-buddy-agent") && slices.Contains(c.Path.NamesIn(entry), "net/bytebuddy/agent/Installer") {
			return []string{"-agentlib:instrument=" + entry}
		}
	}
	return nil
}

// Close kills the JVM, or gives it back to the pool.
func (c *Checker) Close() { c.Pool.Release(c.worker) }

// sample uses what most tests use, so that checking it loads most of what a check needs.
const sample = `import static ASSERTIONS.assertEquals;
import java.util.Arrays;
import TEST;
public class WarmUpTest {
    @Test
    public void sample() throws Exception {
        java.util.function.Supplier<String> text = () -> Arrays.asList("a", "b").get(new int[] {1}[0]);
        assertEquals("b", text.get());
    }
}`

// WarmUp checks a small class, so that the first real check finds javac and JUnit loaded. It does nothing once a
// real check has begun. It ignores failures, which the real check will report.
func (c *Checker) WarmUp(ctx context.Context) {
	if c.worker.Ready(ctx) != nil || c.worker.IsWarm(ctx) || c.used.Load() {
		return
	}
	names := strings.NewReplacer("ASSERTIONS", "org.junit.jupiter.api.Assertions", "TEST", "org.junit.jupiter.api.Test")
	if c.Module.TestNG {
		names = strings.NewReplacer("ASSERTIONS", "org.testng.Assert", "TEST", "org.testng.annotations.Test")
	} else if c.Module.JUnit == 4 {
		names = strings.NewReplacer("ASSERTIONS", "org.junit.Assert", "TEST", "org.junit.Test")
	}
	_, _ = c.Check(ctx, testfile.Parse(names.Replace(sample)), project.ByClew)
}

// A Result is the verdict on a file.
type Result struct {
	Faults []Fault
	// Sound is the file without the tests that have a fault.
	Sound *testfile.File
	// Classes are the compiled classes, by file name, with Clew's own JUnit if they needed that. They may hold tests that Sound lacks.
	Classes map[string][]byte
}

// A Fault is why a test cannot be kept.
type Fault struct {
	Test *testfile.Member
	Kind FaultKind
	// Reason is javac's message, the guard's reason, the message of the exception, or why the test did not end.
	Reason string
	// Exception is the class of what the test threw, if it did, and Line the line of Test where that came from, or 0.
	Exception string
	Line      int
	// Row counts from 0 the runs of a parameterized test, each of which may have a fault.
	Row int
}

// A FaultKind is the step at which a test went wrong.
type FaultKind int

// The kinds of fault.
const (
	DoesNotCompile FaultKind = iota
	Fails
	Stopped
)

// Check compiles and runs a file, and does so again without the tests that have a fault, until none has.
// A file that a person wrote is only compiled, since it may start a container or take minutes.
// Check fails if ctx ends, if the JVM cannot be used, or with [ErrCannotCompile].
func (c *Checker) Check(ctx context.Context, file *testfile.File, author project.Author) (*Result, error) {
	c.used.Store(true)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	r := &Result{Sound: file}
	for len(r.Sound.Tests) > 0 {
		began := time.Now()
		classes, faults, broken, err := c.compile(ctx, r.Sound, author)
		compiled := time.Now()
		if err == nil && classes != nil && author != project.ByPerson {
			faults, err = c.run(ctx, r.Sound, classes)
		}
		if err != nil {
			return nil, err
		}
		c.Log.Debug("checked", "class", file.Class, "tests", len(r.Sound.Tests), "compiling", compiled.Sub(began), "running", time.Since(compiled))
		r.Classes = classes
		if classes != nil && len(faults) == 0 {
			break
		}
		for _, fault := range faults {
			broken = append(broken, fault.Test)
		}
		r.Faults, r.Sound = append(r.Faults, faults...), r.Sound.Without(broken...)
	}
	if author == project.ByClew && file.Stamp().Subject == "" {
		if err := c.tryDisabled(ctx, r); err != nil {
			return nil, err
		}
	}
	if c.Pool.Keeps() && author == project.ByClew { // The next run may find this file.
		return r, c.keep(r, author)
	}
	return r, nil
}
