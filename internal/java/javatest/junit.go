package javatest

import (
	_ "embed"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

const listSeparator = string(filepath.ListSeparator)

//go:embed RandomOrder.java
var runnerSource string

// A JUnitResult is the outcome of running a directory of tests.
type JUnitResult struct {
	Passed int
	Failed int    // tests, and classes whose set-up failed
	Output string // what the tests printed, their failures, and the seed of their order
}

var junitCounts = regexp.MustCompile(`(?m)^JUnit with seed \d+: (\d+) passed and (\d+) failed`)

// RunJUnit compiles every .java file under testSourceDir against classpath, whose entries must be absolute,
// and runs the JUnit 4 and JUnit 5
// tests among them in random order with assertions on. Failing tests are counted in the result;
// sources that do not compile, or a JVM that ends early, fail t.
func (j JDK) RunJUnit(t testing.TB, classpath, testSourceDir string, jvmFlags ...string) JUnitResult {
	t.Helper()
	sources, err := ReadSources(testSourceDir)
	if err != nil {
		t.Fatal(err)
	}
	runner, err := j.RunnerClasspath()
	if err != nil {
		t.Fatal(err)
	}
	classpath = runner + listSeparator + classpath
	classes, err := j.javac(t.TempDir(), sources, []string{"-cp", classpath})
	if err != nil {
		t.Fatal(err)
	}
	args := append([]string{"-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}, jvmFlags...)
	args = append(args, "-cp", classes+listSeparator+classpath, "clew.javatest.RandomOrder", classes, strconv.Itoa(rand.IntN(1e9)))
	java := exec.Command(j.Tool("java"), args...)
	java.Dir = t.TempDir() // The classes under test may write files there.
	out, err := java.CombinedOutput()
	result := JUnitResult{Output: string(out)}
	counts := junitCounts.FindStringSubmatch(result.Output)
	if counts == nil {
		t.Fatalf("the JVM ended before JUnit did (%v)\n%s", err, out)
	}
	result.Passed, _ = strconv.Atoi(counts[1]) // the pattern admits only digits
	result.Failed, _ = strconv.Atoi(counts[2])
	return result
}

// RunnerClasspath returns a classpath with JUnit and the class clew.javatest.RandomOrder.
func (j JDK) RunnerClasspath() (string, error) {
	junit, err := FindJar("junit")
	if err != nil {
		return "", err
	}
	classes, err := j.Build(map[string]string{"RandomOrder.java": runnerSource}, "-cp", junit)
	return classes + listSeparator + junit, err
}
