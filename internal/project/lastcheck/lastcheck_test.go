package lastcheck

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/testfile"
	"clew/internal/project"
)

const subject = `package shop;
public class Till {
    static int opened;
    public static String name() { return "the till of the shop on the corner"; }
    public static int share(int n) { return 10 / n; }
    public static boolean hasFile() { return new java.io.File("marker").exists(); }
    public static class Wiper {
        static { new java.io.File("marker").delete(); }
        public static int one() { return 1; }
    }
}`

const tests = `package shop;

import static ASSERTIONS.assertEquals;
import static ASSERTIONS.assertTrue;
import ANNOTATIONS.BEFORE;
import ANNOTATIONS.OFF;
import ANNOTATIONS.Test;
import shop.Gone;

public class TillTest {
    private int ready;
    @BEFORE public void setUp() { ready = 5; }
    @Test public void passes() { assertEquals(ready, Till.share(2)); }
    @Test public void runsInTheBuildsDirectory() { assertTrue(Till.hasFile()); }
    @Test public void meantToFail() {
        // This throws ArithmeticException, which is unexpected and could be a bug.
        Till.share(0);
    }
    @Test public void meantToFailOtherwise() {
        // This throws NullPointerException, which is unexpected and could be a bug.
        Till.share(0);
    }
    @Test public void meantToFailButPasses() {
        // This throws ArithmeticException, which is unexpected and could be a bug.
        Till.share(1);
    }
    @Test @OFF("Possible bug: a \"b\" [contract shop.Till.share:rule]") public void disabled() { assertEquals(3, Till.share(5)); }
    @Test @OFF("Possible bug [contract shop.Till.share:rule]") public void disabledButPasses() { assertEquals(2, Till.share(5)); }
    @Test @OFF("Possible bug [loop shop.Till.share:endless-loop]") public void disabledAndNeverRun() { Till.Wiper.one(); }
    @Test @OFF("Possible bug: throws ArithmeticException [contract shop.Till.share:rule]") public void disabledAndThrows() { Till.share(0); }
    @Test @OFF("Possible bug [contract shop.Till.share:rule]") public void disabledButThrows() { assertEquals(3, Till.share(0)); }
    @Test @OFF("Possible bug [contract shop.Till.share:rule]") public void disabledButFailsEarly() {
        assertEquals(3, Till.share(5));
        assertEquals(4, Till.share(5));
    }
    @Test @OFF public void disabledByAPerson() { Till.Wiper.one(); }
    @Test public void wrongNumber() { assertEquals(3, Till.share(5)); }
    @Test public void wrongText() { assertEquals("the till of the shop on the square", Till.name()); }
    @Test public void wrongTruth() { assertTrue(Till.share(1) == 2); }
    @Test public void needsAnImport() { new Gone(); }
    @Test public void needsACatch() { Thread.sleep(1); }
    @Test public void stopped() { Till.Wiper.one(); }
    @Test public void stoppedToo() { Till.Wiper.one(); }
}`

func TestEachRunnerFindsTheSameFaults(t *testing.T) {
	want := map[string]string{
		"meantToFailOtherwise":  "throws java.lang.ArithmeticException: / by zero",
		"meantToFailButPasses":  "passes, though it is meant to throw ArithmeticException",
		"disabledButPasses":     "passes, though it is meant to show a bug",
		"disabledButThrows":     "fails, but not as its reason says: throws java.lang.ArithmeticException: / by zero",
		"disabledButFailsEarly": "fails, but not as its reason says: 2",
		"wrongNumber":           "2",
		"wrongText":             `"the till of the shop on the corner"`,
		"wrongTruth":            "false",
		"needsAnImport":         "does not compile: cannot find symbol",
		"needsACatch":           "does not compile: unreported exception java.lang.InterruptedException",
		"stopped":               "deletes the project's marker in a static initializer",
		"stoppedToo":            "deletes the project's marker in a static initializer",
	}
	jdks := javatest.JDKs(t)
	for name, c := range map[string]struct {
		jdk     javatest.JDK
		version int
		jars    []string
	}{
		"JUnit 5":          {jdks[len(jdks)-1], 5, []string{javatest.Jar(t, "junit")}},
		"JUnit 4":          {jdks[0], 4, []string{javatest.Jar(t, "junit4"), javatest.Jar(t, "hamcrest")}},
		"Clew's own for 5": {jdks[0], 5, nil},
		"Clew's own for 4": {jdks[0], 4, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "marker"), nil, 0o600); err != nil {
				t.Fatal(err)
			}
			module := project.Module{Classpath: append(c.jars, c.jdk.Compile(t, map[string]string{"Till.java": subject})), WorkDir: dir}
			path, err := classpath.Open(classpath.JDK{Home: c.jdk.Home, Version: c.jdk.Version}, project.JoinPath(module.Classpath...))
			if err != nil {
				t.Fatal(err)
			}
			defer path.Close()
			checker := Start(t.Context(), Options{Path: path, Module: module, Log: slog.New(slog.DiscardHandler)})
			defer checker.Close()
			names := strings.NewReplacer("ASSERTIONS", "org.junit.jupiter.api.Assertions", "ANNOTATIONS", "org.junit.jupiter.api", "BEFORE", "BeforeEach", "OFF", "Disabled")
			if c.version == 4 {
				names = strings.NewReplacer("ASSERTIONS", "org.junit.Assert", "ANNOTATIONS", "org.junit", "BEFORE", "Before", "OFF", "Ignore")
			}
			result, err := checker.Check(t.Context(), testfile.Parse(names.Replace(tests)), project.ByClew)
			if err != nil {
				t.Fatal(err)
			}
			got := map[string]string{}
			for _, fault := range result.Faults {
				got[fault.Test.Name], _, _ = strings.Cut(fault.Outcome(), ";")
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
			if len(result.Sound.Tests) != 7 || strings.Contains(result.Sound.Text, "Gone") {
				t.Errorf("what is left:\n%s", result.Sound.Text)
			}
			if files, _ := os.ReadDir(dir); len(files) != 1 {
				t.Errorf("the build's directory now has %v", files)
			}
		})
	}
}
