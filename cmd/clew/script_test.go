package main

import (
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"clew/internal/java/javatest"
	"clew/internal/vm"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare with cmp")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"clew": clewWithDefectLog})
}

// TestScripts runs the files in testdata/script, in parallel. They have
// testscript's commands, the program clew, and these:
//
//	exits CODE PROGRAM ARG...     run a program; check its exit code, and that Clew counts no disagreement, rejection or fault
//	trips KIND PROGRAM ARG...     check that "exits 0" fails, on a count of that kind; see defects_test.go
//	compile SRC OUT [FLAG...]     compile the Java files under SRC into OUT, with a cache
//	junit CP DIR PASSED [FAILED]  compile and run the tests under DIR; a count is N, or N+ for at least N
//	jdk VERSION                   use that JDK from here on; guard it with the condition [jdk:VERSION]
//	plugin SRC JAR                compile the Java files under SRC against the JAR of "clew plugin-api", and pack them
//	gobuild SRC PROGRAM           build the Go files of SRC in a module of their own, which requires Clew's
//	patch FILE OFFSET HEX         overwrite bytes of a file
//	truncate FILE SIZE            cut a file off
//	interrupt TEXT ARG...         run clew, and press Ctrl-C once its standard error has TEXT; guard it with [linux]
//
// A script starts on the oldest JDK. $SUBJECTS is testdata/subjects in $REPOSITORY,
// and $CLEW is the program's path, for a script that changes PATH.
// The jars of scripts/jars.txt have variables such as $JUNIT and $JACOCO_CLI; $MOCKITO and $TESTNG include their dependencies,
// and junit gives its JVM the flags in $JVM_FLAGS.
func TestScripts(t *testing.T) {
	jdks := javatest.JDKs(t)
	for i, jdk := range jdks {
		jdks[i] = jdk.Warm(t)
	}
	installed := func(version string) int {
		return slices.IndexFunc(jdks, func(jdk javatest.JDK) bool { return strconv.Itoa(jdk.Version) == version })
	}
	// One cache for all, so that the JVM worker is compiled once.
	cache, junit := t.TempDir(), javatest.Jar(t, "junit")
	defectLogs := t.TempDir()
	program, err := exec.LookPath("clew")
	if err != nil {
		t.Fatal(err)
	}

	before, _ := filepath.Glob("*") // The pattern is well formed.
	t.Cleanup(func() {
		if after, _ := filepath.Glob("*"); !slices.Equal(before, after) {
			t.Errorf("the scripts left a file in the package's directory: it had %q, and has %q", before, after)
		}
	})

	testscript.Run(t, testscript.Params{
		Dir:                filepath.Join("testdata", "script"),
		UpdateScripts:      *update,
		RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("JAVA_HOME", jdks[0].Home)
			env.Setenv("CLEW", program)
			env.Setenv(defectLogVariable, filepath.Join(defectLogs, filepath.Base(env.WorkDir)))
			env.Setenv("JUNIT", junit)
			env.Setenv("CLEW_CACHE", cache)
			env.Setenv("SUBJECTS", filepath.Join(javatest.Root(), "testdata", "subjects"))
			env.Setenv("REPOSITORY", javatest.Root())
			// These builds are over too soon to gain from the optimizing compiler.
			env.Setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
			env.Setenv("GRADLE_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
			env.Setenv("GRADLE_USER_HOME", filepath.Join(javatest.Root(), "build", "tools", "gradle-home"))
			for _, name := range []string{"junit4", "hamcrest", "mockito-jupiter", "jacoco-agent", "jacoco-cli", "kotlin", "scala", "assertj", "slf4j", "jqwik"} {
				env.Setenv(strings.ToUpper(strings.ReplaceAll(name, "-", "_")), javatest.Jar(t, name))
			}
			for _, names := range [][]string{{"mockito", "byte-buddy", "byte-buddy-agent", "objenesis"}, {"testng", "jcommander", "slf4j"}} {
				var jars []string
				for _, name := range names {
					jars = append(jars, javatest.Jar(t, name))
				}
				env.Setenv(strings.ToUpper(names[0]), strings.Join(jars, string(filepath.ListSeparator)))
			}
			env.Values[testKey{}], env.Values[jdksKey{}] = env.T(), jdks
			return nil
		},
		Condition: func(condition string) (bool, error) {
			if version, ok := strings.CutPrefix(condition, "jdk:"); ok {
				return installed(version) >= 0, nil
			}
			if condition == "mcp-client" {
				_, err := os.Stat(filepath.Join(javatest.Root(), "build", "tools", "mcp-client"))
				return err == nil, nil
			}
			if condition == "mounts" {
				return exec.Command("unshare", "--map-root-user", "--mount", "true").Run() == nil, nil
			}
			return false, fmt.Errorf("unknown condition %q", condition)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":     command(2, exits),
			"trips":     command(2, trips),
			"compile":   command(2, compile),
			"junit":     command(3, runJUnit),
			"interrupt": command(2, interrupt),
			"plugin":    command(2, buildPlugin),
			"gobuild":   command(2, goBuild),
			"patch":     command(3, patch),
			"truncate":  command(2, truncate),
			"jdk": command(1, func(ts *testscript.TestScript, args []string) {
				i := installed(args[0])
				if i < 0 {
					ts.Fatalf("JDK %s is not installed", args[0])
				}
				ts.Setenv("JAVA_HOME", jdks[i].Home)
			}),
		},
	})
}

// testKey finds a script's own testing.TB among its values.
type testKey struct{}

// jdksKey finds the installed JDKs there.
type jdksKey struct{}

func command(minArgs int, run func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) < minArgs {
			ts.Fatalf("this command takes at least %d arguments and no !; see TestScripts", minArgs)
		}
		run(ts, args)
	}
}

func number(ts *testscript.TestScript, text string) int {
	n, err := strconv.Atoi(text)
	ts.Check(err)
	return n
}

func currentJDK(ts *testscript.TestScript) javatest.JDK {
	jdks := ts.Value(jdksKey{}).([]javatest.JDK)
	i := slices.IndexFunc(jdks, func(jdk javatest.JDK) bool { return jdk.Home == ts.Getenv("JAVA_HOME") })
	if i < 0 {
		ts.Fatalf("JAVA_HOME is none of %v", jdks)
	}
	return jdks[i]
}

func exits(ts *testscript.TestScript, args []string) {
	ts.Check(runGated(ts, number(ts, args[0]), args[1:]))
}

func trips(ts *testscript.TestScript, args []string) {
	if err := runGated(ts, 0, args[1:]); err == nil || !strings.Contains(err.Error(), strconv.Quote(args[0])) {
		ts.Fatalf("the gate gave %v, want a count of %s", err, args[0])
	}
}

// runGated runs a program and checks its exit code. Its error lists the defects that Clew has counted.
func runGated(ts *testscript.TestScript, wantCode int, command []string) error {
	defectLog := ts.Getenv(defectLogVariable)
	ts.Check(os.WriteFile(defectLog, nil, 0o666))
	code := 0
	err := ts.Exec(command[0], command[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if code != wantCode {
		ts.Fatalf("exit code %d, want %d", code, wantCode)
	}
	// A Go panic exits with 2, as a usage error does.
	if strings.Contains(ts.ReadFile("stderr"), "\ngoroutine ") {
		ts.Fatalf("the program panicked")
	}
	// "clew exec" and "clew dse" have no classes to count for. They give a fault as the cause of an aborted path.
	if strings.Contains(ts.ReadFile("stdout"), vm.InternalError) {
		ts.Fatalf("the interpreter has a fault")
	}
	if counts := ts.ReadFile(defectLog); counts != "" {
		return fmt.Errorf("the run met defects of Clew's own:\n%s", counts)
	}
	return nil
}

func compile(ts *testscript.TestScript, args []string) {
	sources, err := javatest.ReadSources(ts.MkAbs(args[0]))
	ts.Check(err)
	classes, err := currentJDK(ts).Build(sources, args[2:]...)
	ts.Check(err)
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(classes)))
}

func runJUnit(ts *testscript.TestScript, args []string) {
	entries := filepath.SplitList(args[0])
	for i, entry := range entries {
		entries[i] = ts.MkAbs(entry)
	}
	t := ts.Value(testKey{}).(testing.TB)
	result := currentJDK(ts).RunJUnit(t, strings.Join(entries, string(filepath.ListSeparator)), ts.MkAbs(args[1]), strings.Fields(ts.Getenv("JVM_FLAGS"))...)
	fmt.Fprint(ts.Stdout(), result.Output)

	passed, failed := args[2], "0"
	if len(args) > 3 {
		failed = args[3]
	}
	matches := func(got int, want string) bool {
		want, orMore := strings.CutSuffix(want, "+")
		return got == number(ts, want) || orMore && got > number(ts, want)
	}
	if !matches(result.Passed, passed) || !matches(result.Failed, failed) {
		ts.Fatalf("%d passed and %d failed, want %s and %s", result.Passed, result.Failed, passed, failed)
	}
}

func patch(ts *testscript.TestScript, args []string) {
	replacement, err := hex.DecodeString(args[2])
	ts.Check(err)
	data := []byte(ts.ReadFile(args[0]))
	copy(data[number(ts, args[1]):], replacement)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

func truncate(ts *testscript.TestScript, args []string) {
	ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(number(ts, args[1]))))
}
