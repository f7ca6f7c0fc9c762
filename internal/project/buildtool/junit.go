package buildtool

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/project"
)

// A runner is what runs a module's tests.
type runner struct {
	// name is surefire, or Gradle's framework. It is "" if the build does not say.
	name string
	// version is Surefire's or Gradle's, and dependencies are the artifacts that the POM adds to Surefire.
	version      string
	dependencies []string
	// These select among the engines of the JUnit Platform.
	includedEngines, excludedEngines []string
}

// The runners. All but the first are Gradle's frameworks, and also stand for Surefire's providers.
const (
	surefire = "surefire"
	junit4   = "junit4"
	platform = "platform"
	testNG   = "testng"
)

// The versions in Clew's advice. They run on Java 8.
const (
	advisedJupiter      = "5.14.1"
	advisedJUnit4       = "4.13.2"
	advisedSurefire     = "3.5.2"
	advisedTestNGEngine = "1.0.6"
)

// JUnit says which versions of JUnit a module's build compiles and runs.
type JUnit struct {
	// Runs has 5, 4, both in that order, or neither.
	Runs []int
	// Refusal is the cause and the remedy if it has neither.
	Refusal error
	// TestNG says that it compiles and runs tests for that, whatever it does with JUnit's.
	TestNG bool
}

// String names the frameworks that tests may be written for.
func (j JUnit) String() string {
	var names []string
	if len(j.Runs) > 0 {
		names = append(names, fmt.Sprint("JUnit ", j.Runs[0]))
	}
	if j.TestNG {
		names = append(names, "TestNG")
	}
	return strings.Join(names, " and ")
}

// testLibraries says what a module's tests have on their classpaths.
type testLibraries struct {
	jupiter, junit4, testNG                bool // which tests can name
	jupiterEngine, vintageEngine, launcher bool
}

// JUnit works out which tests the module's build runs. It opens the classpath.
func (m Module) JUnit() (JUnit, error) {
	runtime := m.Runtime
	if m.runner.name == surefire {
		runtime = nil // Those are what Clew has fetched for itself.
	}
	path, err := m.Shelf.Open(m.JDK, project.JoinPath(m.Classpath...), project.JoinPath(runtime...))
	if err != nil {
		return JUnit{}, err
	}
	defer path.Close()
	has := func(class string) bool {
		_, err := path.Bytes("org/junit/" + class)
		return err == nil
	}
	return m.junitWith(testLibraries{
		jupiter: project.CanName(path, "org/junit/jupiter/api/Test"), junit4: project.CanName(path, "org/junit/Test"),
		testNG:        project.CanName(path, "org/testng/annotations/Test"),
		jupiterEngine: has("jupiter/engine/JupiterTestEngine"), vintageEngine: has("vintage/engine/VintageTestEngine"), launcher: has("platform/launcher/Launcher"),
	}), nil
}

func (m Module) junitWith(has testLibraries) (j JUnit) {
	runs, advice, edit := m.gradleRuns, m.gradleAdvice, "add this to the end of %s:\n%s"
	if m.runner.name == surefire {
		runs, advice, edit = m.surefireRuns, m.surefireAdvice, "put this in %s, in place of any other version:\n%s"
	}
	j.TestNG = has.testNG && m.runsTestNG(has)
	five, four := runs(has)
	if five && has.jupiter {
		j.Runs = append(j.Runs, 5)
	}
	if four && has.junit4 {
		j.Runs = append(j.Runs, 4)
	}
	if len(j.Runs) > 0 {
		return j
	}
	cause, addition := advice(has)
	remedy := fmt.Sprintf(edit, project.FromHere(m.script), addition)
	switch {
	case !has.jupiter && !has.junit4:
		cause = "it has neither JUnit 5 nor JUnit 4"
	case has.jupiter && !m.runner.allows("junit-jupiter"):
		cause, remedy = "its build leaves out Jupiter's engine", "let its tests use the engine junit-jupiter, in "+project.FromHere(m.script)
	case !has.jupiter && !m.runner.allows("junit-vintage"):
		cause, remedy = "its build leaves out JUnit 4's engine", "let its tests use the engine junit-vintage, in "+project.FromHere(m.script)
	}
	j.Refusal = fmt.Errorf("%s gets no tests, because %s\n%s", m.Name, cause, remedy)
	return j
}

// runsTestNG reports whether the build would run TestNG's tests, by itself or as an engine of the JUnit Platform.
func (m Module) runsTestNG(has testLibraries) bool {
	const engine = "testng-engine"
	r := m.runner
	runners, launches := []string{r.name}, has.launcher || isBefore(r.version, 9)
	if r.name == surefire {
		runners, launches = m.providers(), !m.outgrowsSurefire()
	}
	hasEngine := versionOf(engine, slices.Concat(m.Classpath, m.Runtime)) != "" || slices.Contains(r.dependencies, engine)
	return slices.Contains(runners, testNG) || slices.Contains(runners, platform) && launches && hasEngine && r.allows("testng")
}

func (r runner) allows(engine string) bool {
	return (len(r.includedEngines) == 0 || slices.Contains(r.includedEngines, engine)) && !slices.Contains(r.excludedEngines, engine)
}

// versionOf returns the version of an artifact among some JARs, which both tools name for it, or "".
func versionOf(artifact string, entries []string) string {
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(filepath.Base(entry), artifact+"-")
		if ok && rest != "" && rest[0] >= '0' && rest[0] <= '9' {
			return strings.TrimSuffix(rest, ".jar")
		}
	}
	return ""
}

// jupiterVersion returns the version that suits the parts of the JUnit Platform that the module has. Platform 1.x belongs to Jupiter 5.x.
func (m Module) jupiterVersion() string {
	version := versionOf("junit-platform-commons", slices.Concat(m.Classpath, m.Runtime))
	if minor, ok := strings.CutPrefix(version, "1."); ok {
		return "5." + minor
	}
	return cmp.Or(version, advisedJupiter)
}

var number = regexp.MustCompile(`\d+`)

// isBefore compares the numbers in a version with the given ones. A version that has none is taken to be recent.
func isBefore(version string, limit ...int) bool {
	var numbers []int
	for _, digits := range number.FindAllString(version, len(limit)) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return len(numbers) > 0 && slices.Compare(numbers, limit[:len(numbers)]) < 0
}
