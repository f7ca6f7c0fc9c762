package junit

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/javatype"
	"clew/internal/jvm"
	"clew/internal/testcase"
)

// A lab holds compiled subjects and a worker for them, and collects printed tests.
type lab struct {
	*testing.T
	jdk     javatest.JDK
	classes string
	path    *classpath.Path
	worker  *jvm.Worker
	dir     string
}

func newLab(t *testing.T, jdk javatest.JDK) *lab {
	t.Helper()
	compiler := javatest.Default(t)
	return openLab(t, jdk, compiler.CompileDir(t, "testdata", "-g", "-encoding", "UTF-8")+string(filepath.ListSeparator)+
		compiler.CompileDir(t, filepath.Join(javatest.Root(), "testdata", "subjects", "hazards"), "-encoding", "UTF-8"))
}

func openLab(t *testing.T, jdk javatest.JDK, classes string) *lab {
	t.Helper()
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, classes)
	if err != nil {
		t.Fatal(err)
	}
	worker := jvm.Start(jvm.Options{Path: path})
	t.Cleanup(func() {
		worker.Close()
		_ = path.Close()
	})
	return &lab{t, jdk, classes, path, worker, t.TempDir()}
}

// replay returns the tests that get as far as their last step, with their outcomes.
func (l *lab) replay(tests ...testcase.Test) (cases []testcase.Case) {
	l.Helper()
	outcomes, err := l.worker.Replay(l.Context(), tests, jvm.ReplayOptions{})
	if err != nil {
		l.Fatal(err)
	}
	for i, o := range outcomes {
		if o.Kind == testcase.Returned || o.Kind == testcase.Threw && o.Step == len(tests[i].Steps)-1 {
			cases = append(cases, testcase.Case{Test: tests[i], Outcome: o})
		}
	}
	return cases
}

func (l *lab) invent(subject, pkg string, n int, seed uint64, stock ...string) []testcase.Case {
	v := &inventor{Scope: javatype.NewHierarchy(l.path).Scope(l.path, subject, pkg), random: rand.New(rand.NewPCG(seed, 0)), stock: stock}
	cases := l.replay(v.tests(subject, n)...)
	for i := range cases {
		cases[i].Expected, cases[i].Approximate, cases[i].Unstable = i%2 == 0, i%5 == 0, i%23 == 22
	}
	return cases
}

// write prints a suite into the lab's directory.
func (l *lab) write(subject, name string, cases []testcase.Case, opts Options) string {
	l.Helper()
	source, err := Print(Suite{Subject: subject, ClassName: name, Cases: cases, Classes: l.path}, opts)
	if err != nil {
		l.Fatal(err)
	}
	if i := bytes.IndexFunc(source, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }); i >= 0 {
		l.Errorf("%s has the byte %#x, which is not printable ASCII", name, source[i])
	}
	if err := os.WriteFile(filepath.Join(l.dir, name+".java"), source, 0o644); err != nil {
		l.Fatal(err)
	}
	return string(source)
}

func (l *lab) run(passed, failed int) {
	l.Helper()
	if r := l.jdk.RunJUnit(l, l.classes, l.dir); r.Passed != passed || r.Failed != failed {
		l.Errorf("%d passed and %d failed, want %d and %d\n%s", r.Passed, r.Failed, passed, failed, r.Output)
	}
}

// lint fails if a test needs a @SuppressWarnings that it lacks, or uses anything newer than Java 8's syntax.
func (l *lab) lint() {
	l.Helper()
	files, _ := filepath.Glob(filepath.Join(l.dir, "*.java"))
	args := []string{
		"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-source", "8", "-target", "8", "-Xlint:rawtypes,unchecked,-options", "-Werror",
		"-cp", l.classes + string(filepath.ListSeparator) + javatest.Jar(l, "junit"), "-d", l.TempDir(),
	}
	if out, err := exec.Command(l.jdk.Tool("javac"), append(args, files...)...).CombinedOutput(); err != nil {
		l.Errorf("%v\n%s", err, out)
	}
}

func TestInventedTestsCompileAndPass(t *testing.T) {
	stock := []string{"awkward/Generics$Version", "awkward/Generics$Numbers", "awkward/Generics$IntBox", "awkward/Calls$Color", "java/util/ArrayList"}
	subjects := []struct {
		class, pkg string
		n          int
	}{
		{"hazards/Signatures", "hazards", 3}, {"hazards/Signatures$Inner", "", 2}, {"hazards/Literals", "", 6}, {"hazards/Test", "hazards", 2},
		{"hazards/Test", "", 2}, {"awkward/Calls", "awkward", 2}, {"awkward/Calls", "awkward.other", 3}, {"awkward/Generics", "", 8},
		{"awkward/Generics$IntBox", "", 5}, {"awkward/Generics$Box$Lid", "awkward", 6}, {"awkward/Generics$Version", "", 5},
		{"awkward/Generics$Pair", "", 4}, {"Plain", "", 8}, {stubs, "awkward", 8}, {stubs, "", 4}, {stubs + "$Eager", "", 3}, {stubs + "$Both", "", 3},
	}
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) {
			t.Parallel()
			l, total := newLab(t, jdk), 0
			for i, s := range subjects {
				for _, version := range []int{4, 5} {
					cases := l.invent(s.class, s.pkg, s.n, uint64(jdk.Version*version), stock...)
					opts := Options{Package: s.pkg, Version: version, NumberedTests: i%3 == 0, Timeout: time.Duration(i%3) * 30500 * time.Millisecond}
					source := l.write(s.class, "Suite"+string(rune('A'+i))+string(rune('0'+version)), cases, opts)
					if _, reason, _ := strings.Cut(source, "left out"); len(cases) == 0 || reason != "" {
						t.Errorf("%s has %d cases, not all of them printed%.200s", s.class, len(cases), reason)
					}
					total += len(cases)
				}
			}
			l.run(total, 0)
			l.lint()
		})
	}
}
