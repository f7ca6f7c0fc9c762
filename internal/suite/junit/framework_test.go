package junit

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clew/internal/java/javatest"
	"clew/internal/testcase"
)

func TestUsesOnlyWhatAnOldJUnitHas(t *testing.T) {
	if testing.Short() {
		t.Skip("Maven fetches the old versions")
	}
	jdk := javatest.Default(t)
	classes := jdk.Compile(t, map[string]string{"Flags.java": `public class Flags {
		public static boolean[] split(int n) { return new boolean[] {n > 0, n > 9}; }
		public static Integer size(int n) { return n; }
		public static Double half(int n) { return n / 2.0; }
		public static float third(int n) { return n / 3f; }
		public static void check(int n) { if (n < 0) throw new IllegalArgumentException(); }
	}`})
	var tests []testcase.Test
	for _, method := range []string{"split(I)[Z", "size(I)Ljava/lang/Integer;", "half(I)Ljava/lang/Double;", "third(I)F", "check(I)V"} {
		name, _, _ := strings.Cut(method, "(")
		member := testcase.Member{Class: "Flags", Name: name, Desc: method[len(name):], Static: true}
		for _, n := range []int32{-1, 1} {
			tests = append(tests, testcase.Test{Steps: []testcase.Step{{Kind: testcase.Call, Member: member, Args: []testcase.Value{testcase.Int(n)}}}})
		}
	}
	const jupiter = "org.junit.jupiter:junit-jupiter-api:"
	for coordinates, version := range map[string]int{"junit:junit:4.11": 4, jupiter + "5.3.2": 5, jupiter + "5.4.2": 5} {
		t.Run(coordinates, func(t *testing.T) {
			t.Parallel()
			jar, err := javatest.FetchJar(filepath.Join(javatest.Root(), "build", "tools"), coordinates+":jar")
			if err != nil {
				t.Fatal(err)
			}
			l := openLab(t, jdk, classes+string(filepath.ListSeparator)+jar)
			source := l.write("Flags", "FlagsTest", l.replay(tests...), Options{Version: version, Timeout: time.Minute})
			if !strings.Contains(source, "60000") {
				t.Errorf("the tests have no time limit:\n%s", source)
			}
			javac := exec.Command(jdk.Tool("javac"), "-J-XX:TieredStopAtLevel=1", "-cp", l.classes, "-d", t.TempDir(), filepath.Join(l.dir, "FlagsTest.java"))
			if out, err := javac.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			l.run(len(tests), 0)
		})
	}
}
