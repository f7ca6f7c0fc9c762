package javatest

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A JUnitResult is the outcome of running a directory of tests.
type JUnitResult struct {
	Passed int
	Failed int // tests, and classes whose set-up failed
	Output string
}

var junitCount = regexp.MustCompile(`(?m)^\[ *(\d+) (tests successful|tests failed|containers failed) *\]`)

// RunJUnit compiles every .java file under testSourceDir against classpath, and runs the JUnit 4 and JUnit 5
// tests among them in random order with assertions on. Failing tests are counted in the result;
// sources that do not compile, or a JVM that ends early, fail t.
func (j JDK) RunJUnit(t testing.TB, classpath, testSourceDir string, jvmFlags ...string) JUnitResult {
	t.Helper()
	sources, err := ReadSources(testSourceDir)
	if err != nil {
		t.Fatal(err)
	}
	const separator = string(filepath.ListSeparator)
	classpath = Jar(t, "junit") + separator + classpath
	classes, err := j.javac(t.TempDir(), sources, []string{"-cp", classpath})
	if err != nil {
		t.Fatal(err)
	}
	args := append([]string{"-ea", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}, jvmFlags...)
	args = append(args, "-cp", classes+separator+classpath, "org.junit.platform.console.ConsoleLauncher", "execute",
		"--scan-classpath", classes, "--include-classname", ".*", "--disable-banner", "--disable-ansi-colors", "--details", "summary",
		"--config", "junit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random",
		"--config", "junit.jupiter.testclass.order.default=org.junit.jupiter.api.ClassOrderer$Random")
	out, err := exec.Command(j.Tool("java"), args...).CombinedOutput()
	result := JUnitResult{Output: string(out)}
	counts := junitCount.FindAllStringSubmatch(result.Output, -1)
	if counts == nil {
		t.Fatalf("JUnit ended without a summary: %v\n%s", err, out)
	}
	for _, count := range counts {
		n, _ := strconv.Atoi(count[1])
		if strings.HasSuffix(count[2], "failed") {
			result.Failed += n
		} else {
			result.Passed += n
		}
	}
	return result
}
