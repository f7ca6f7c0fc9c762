package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"clew/internal/java/javatest"
)

const mock = "testdata/mock.sh"

// signClasses has p.Sign, with 4 branches and 2 in a nested class, and p.Twin, with 2.
func signClasses(t *testing.T) string {
	return javatest.Default(t).Compile(t, map[string]string{
		"Twin.java": "package p; public class Twin { public static int of(int n) { return n > 0 ? 1 : 0; } }",
		"Sign.java": `package p;
			public class Sign {
				public static int calls;
				public static int of(int n) {
					calls++;
					if (n > 0) return Twin.of(n);
					return n < 0 ? -1 : 0;
				}
				public static class Inner {
					public static boolean isOdd(int n) { return n % 2 != 0; }
				}
			}`,
	})
}

// bench runs the command with the mock in Clew's place. Runs of spaces in its output become one.
func bench(t *testing.T, wantCode int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code := run(t.Context(), append([]string{"-clew", mock, "-grace", "1h"}, args...), &out, &errs)
	if code != wantCode {
		t.Fatalf("bench %q: exit %d, want %d\n%s%s", args, code, wantCode, &out, &errs)
	}
	return regexp.MustCompile(" +").ReplaceAllString(out.String(), " "), errs.String()
}

func wantMatches(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			t.Errorf("no match for %s in\n%s", pattern, text)
		}
	}
}

func peers(behaviours ...string) (args []string) {
	for _, behaviour := range behaviours {
		args = append(args, "-peer", behaviour+"="+mock+" "+behaviour)
	}
	return args
}

func TestMeasuresEachSuiteAlone(t *testing.T) {
	classes := signClasses(t)
	for _, jdk := range javatest.JDKs(t) {
		keep := t.TempDir()
		out, _ := bench(t, 0, append(peers("junit4", "pollutes", "fresh"), "-jdk", jdk.Home, "-classpath", classes,
			"p.Sign", "p.Twin", "-missed", "-keep", keep, "-budget", "3", "-seed", "7", "-args", "-s BFS")...)
		wantMatches(t, out,
			`^p.Sign clew 5/6 83.3% 22/29 75.8% 1 0 3 \S+ s .* ok\n p/Sign.java:10: missed 1 of 2$`,
			`^p.Sign junit4 1/6 16.6% .* 1 0 3 .* ok$`,
			`^p.Sign fresh 0/6 0.0% .* ok$`,
			`^p.Twin clew 1/2 50.0% `,
			`^p.Twin pollutes 0/2 0.0% `,
			`^total clew 6/8 75.0% .* 2 0 6 .* 4 ok\nmean clew 66.6% `,
			`^total junit4 .* - ok$`)

		for file, want := range map[string]string{
			"clew/p.Sign/p/SignTest.java": `isOdd`,
			"clew/p.Sign/output.log":      `: generate -c .+ -o .+ -b 3 --seed 7 -s BFS p.Sign$`,
			"junit4/p.Twin/output.log":    `: junit4 -c .+ -n p.Twin -o .+ -b 3$`,
		} {
			text, err := os.ReadFile(filepath.Join(keep, file))
			if err != nil {
				t.Fatal(err)
			}
			wantMatches(t, string(text), want)
		}
	}
}

func TestShowsEveryProblem(t *testing.T) {
	out, errs := bench(t, 1, append(peers("fails", "garbles", "exits", "crashes", "idles", "junit4"), "-classpath", signClasses(t), "p.Sign")...)
	wantMatches(t, out,
		`^p.Sign fails 1/6 .* 1 1 3 .* FAIL: tests fail$`,
		`^p.Sign garbles 0/6 .* FAIL: does not compile$`,
		`^p.Sign exits 0/6 .* FAIL: tests ended the JVM$`,
		`^p.Sign crashes 0/6 .* FAIL: exit status 3, no tests$`,
		`^p.Sign idles 0/6 .* FAIL: no tests$`,
		`^p.Sign junit4 1/6 .* ok$`,
		`^total idles 0/6 .* FAIL: 1 of 1 classes$`)
	wantMatches(t, errs, "wrong oracle", "incompatible types", "out of luck", "5 of 7 runs had a problem")
}

func TestScoresMutantsAndRepeatsRuns(t *testing.T) {
	out, errs := bench(t, 1, append(peers("local"), "-mutation", "-runs", "3", "-missed", "-classpath", signClasses(t), "p.Sign")...)
	wantMatches(t, out, `^p.Sign clew 5/6 .* ok mutants [1-9]\d*/\d+ `, `^ Sign.java:5: survived: Replaced integer addition`,
		`^p.Sign local .* FAIL: tests fail in another run mutants 0/\d+ `)
	wantMatches(t, errs, "locale tr-TR")
}

func TestReadsJars(t *testing.T) {
	dir := filepath.Dir(pack(t, signClasses(t)))
	out, _ := bench(t, 0, "-classpath", "stale"+listSeparator+filepath.Join(dir, "*"), "p.Sign")
	wantMatches(t, out, `^p.Sign clew 5/6 `)
}

func TestFiltersSuiteAndQuotesSource(t *testing.T) {
	out, _ := bench(t, 1, "-suite", "guards", "-missed", "Chain") // the mock has no tests for it
	wantMatches(t, out, `^ guards/Chain.java:13: missed 4 of 4 if \(next == null`, `^total clew 0/16 `)
}

func TestJudgeGivesUpOnHangingTests(t *testing.T) {
	j, err := newJudge(t.Context(), javatest.Default(t), subjects{classpath: signClasses(t), classes: []string{"p.Sign"}}, 1, 1, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer j.stop()
	dir := t.TempDir()
	source := "class Hangs { @org.junit.jupiter.api.Test void test() throws Exception { Thread.sleep(Long.MAX_VALUE); } }"
	if err := writeFiles(dir, map[string]string{"Hangs.java": source}); err != nil {
		t.Fatal(err)
	}
	j.timeout = 100 * time.Millisecond
	if v, err := j.run(t.Context(), "p.Sign", dir); err != nil || v.fault != "tests hang" || v.branches != (counter{0, 6}) {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestEachSuiteHasItsBudget(t *testing.T) {
	for args, want := range map[string]int{
		"": 2, "-suite subjects": 2, "-suite guards": 5, "-suite everyday": 10, "-suite library": 10, "-budget 2 -suite library": 2,
	} {
		if opts, err := parseOptions(strings.Fields(args), io.Discard); err != nil || opts.budget != want {
			t.Errorf("%q: budget %d, %v; want %d", args, opts.budget, err, want)
		}
	}
}

func TestRejectsBadInput(t *testing.T) {
	for _, c := range []struct {
		code int
		want string
		args []string
	}{
		{2, "at least 1 second", []string{"-budget", "0"}},
		{2, "want NAME=COMMAND", []string{"-peer", "java -Da=b"}},
		{2, "name clew is taken", []string{"-peer", "clew=true"}},
		{2, "needs the qualified names", []string{"-classpath", "."}},
		{2, "not both", []string{"-classpath", ".", "-suite", "guards", "A"}},
		{2, "-sample needs -suite library", []string{"-sample", "2"}},
		{2, "-jar needs -suite jar", []string{"-jar", "guava"}},
		{2, "one of commons-lang3, .*joda-time, or", []string{"-suite", "jar", "-jar", "guave"}},
		{2, "no class and no -peer", []string{"-suite", "jar", "-jar", "guava", "A"}},
		{1, "cannot list the classes of .*absent.jar", []string{"-suite", "jar", "-jar", "absent.jar"}},
		{1, `no suite "gards"`, []string{"-suite", "gards"}},
		{1, "no class Quicksort; it has .*subjects.QuickSort", []string{"Quicksort"}},
		{1, "not the home of a JDK", []string{"-jdk", "."}},
		{1, "class not found: p.Absent", []string{"-classpath", ".", "p.Absent"}},
	} {
		_, errs := bench(t, c.code, c.args...)
		wantMatches(t, errs, c.want)
	}
}
