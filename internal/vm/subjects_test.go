package vm_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/input"
	"clew/internal/input/catalog"
	"clew/internal/input/fuzz"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/cover"
	"clew/internal/java/javatest"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// To test more of Java, add a class to testdata/javaN, where N is the oldest
// release that compiles it. Each public method of each public class in the unnamed
// package then gets random inputs. It must finish on all of them, and its result
// must not depend on earlier calls, on identity hashes or on the JVM's own messages.

// A subject is one of those classes, ready to run.
type subject struct {
	name   string
	space  *input.Space
	config vm.Config
}

func open(t testing.TB, java javatest.JDK, dirs ...string) *classpath.Path {
	t.Helper()
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, strings.Join(dirs, string(filepath.ListSeparator)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

// onEachBuild runs a test on all that each JDK can compile, and on what javac makes for Java 8.
func onEachBuild(t *testing.T, test func(*testing.T, *classpath.Path)) {
	for _, java := range javatest.JDKs(t) {
		t.Run(java.String(), func(t *testing.T) {
			t.Parallel()
			test(t, build(t, java))
		})
	}
	t.Run("release8", func(t *testing.T) {
		t.Parallel()
		java := javatest.Default(t)
		test(t, open(t, java, java.CompileDir(t, "testdata/java8", "--release", "8", "-Xlint:-options")))
	})
}

func build(t *testing.T, java javatest.JDK) *classpath.Path {
	dirs := []string{assemble(t)}
	for release := 8; release <= java.Version; release++ {
		dir := fmt.Sprintf("testdata/java%d", release)
		if _, err := os.Stat(dir); err == nil {
			dirs = append(dirs, java.CompileDir(t, dir, "-Xlint:all", "-Werror"))
		}
	}
	return open(t, java, dirs...)
}

func load(t testing.TB, path *classpath.Path, name string) *classfile.Class {
	t.Helper()
	class, err := path.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return class
}

func subjects(t *testing.T, path *classpath.Path) (all []subject) {
	for _, name := range path.Names() {
		if strings.ContainsAny(name, "/$") {
			continue
		}
		class := load(t, path, name)
		coverage, err := cover.New(append(path.Nested(class), class))
		if err != nil {
			t.Fatal(err)
		}
		space := catalog.NewSpace(lookup.NewLibrary(path), []*classfile.Class{class}, catalog.Options{MaxArraySize: 8, MaxStringLength: 8, MaxNesting: 3, MaxCalls: 3})
		if len(space.Targets) == 0 || len(space.Untestable) > 0 {
			t.Fatalf("%s has %d targets, and these cannot be called: %v", name, len(space.Targets), space.Untestable)
		}
		all = append(all, subject{name, space, vm.Config{Classes: path, Intrinsics: jdk.Intrinsics(), Coverage: coverage, SeekZeroDivisors: true}})
	}
	return all
}

// fuzzer is seeded by the target's name, so that a new method leaves the others' inputs alone.
func (s subject) fuzzer(target *input.Target) *fuzz.Fuzzer {
	h := fnv.New64a()
	_, _ = h.Write([]byte(target.String()))
	return fuzz.New(s.space, rand.New(rand.NewPCG(*seed, h.Sum64())))
}

func TestSubjectsUseEveryInstruction(t *testing.T) {
	path := build(t, javatest.Default(t))
	var used [256]bool
	for _, name := range path.Names() {
		for _, method := range load(t, path, name).Methods {
			if method.Code == nil {
				continue
			}
			instrs, err := method.Code.Decode()
			if err != nil {
				t.Fatal(err)
			}
			for _, in := range instrs {
				used[method.Code.Bytes[in.PC]] = true // Op would fold the short and wide encodings.
			}
		}
	}
	for op := range jsrW + 1 {
		if !used[op] {
			t.Errorf("no subject uses %v", classfile.Opcode(op))
		}
	}
}
