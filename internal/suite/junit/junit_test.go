package junit

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/javatest"
	"clew/internal/suite/junit/code"
	"clew/internal/testcase"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const (
	calls      = "awkward/Calls"
	signatures = "hazards/Signatures"
)

func static(class, name, desc string, args ...testcase.Value) testcase.Test {
	member := testcase.Member{Class: class, Name: name, Desc: desc, Static: true}
	return testcase.Test{Steps: []testcase.Step{{Kind: testcase.Call, Member: member, Args: args}}}
}

func onNew(class, name, desc string, args ...testcase.Value) testcase.Test {
	return testcase.Test{Steps: []testcase.Step{
		{Kind: testcase.New, Member: testcase.Member{Class: class, Name: "<init>", Desc: "()V"}},
		{Kind: testcase.Call, Member: testcase.Member{Class: class, Name: name, Desc: desc}, Receiver: testcase.ResultOf(0), Args: args},
	}}
}

func ints(numbers ...int32) testcase.Value {
	v := testcase.Value{Kind: testcase.Array, Type: "[I"}
	for _, n := range numbers {
		v.Elems = append(v.Elems, testcase.Int(n))
	}
	return v
}

func double(x float64) testcase.Value {
	return testcase.Value{Kind: testcase.Primitive, Type: "D", Bits: math.Float64bits(x)}
}

func boxed(n int32) testcase.Value {
	return testcase.Value{Kind: testcase.Boxed, Type: "Ljava/lang/Integer;", Bits: uint64(n)}
}

// samples returns cases that show the style. The last three throw: an expected exception, then two unexpected ones.
func (l *lab) samples() []testcase.Case {
	const echo = "(Ljava/lang/Object;)Ljava/lang/Object;"
	long := make([]int32, 40)
	for i := range long {
		long[i] = int32(1000 - i)
	}
	yes := testcase.Value{Kind: testcase.Primitive, Type: "Z", Bits: 1}
	cases := l.replay(
		static("java/lang/Math", "sin", "(D)D", double(1)),
		static(calls, "sort", "([I)V", ints(1, 0)),
		static(calls, "sort", "([I)V", ints(long...)),
		static(calls, "sum", "([I)I", ints(math.MaxInt32, 0)),
		static(calls, "sum", "([I)I", ints(20, 1)),
		static(calls, "sum", "([I)I", ints(30)),
		static(calls, "echo", echo, boxed(-1)),
		static(calls, "echoPlain", "(D)D", double(math.Copysign(0, -1))),
		static(calls, "over", "(Ljava/lang/Number;)I", boxed(1)),
		static(calls, "secret", "()Lawkward/Calls$Secret;"),
		onNew(signatures, "pick", "([I)I", testcase.Value{Type: "[I"}),
		onNew(signatures, "ordered", "(Ljava/lang/Number;Ljava/lang/Number;)Z", boxed(1), boxed(2)),
		static(calls, "quiet", "(Z)V", yes),
		static(calls, "sort", "([I)V", testcase.Value{Type: "[I"}),
		onNew(signatures, "reveal", "(Z)Lhazards/Signatures$Hidden;", yes),
	)
	cases[0].Approximate, cases[len(cases)-3].Expected = true, true
	return cases
}

func (l *lab) compare(name, got string) {
	l.Helper()
	golden := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			l.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
		l.Errorf("%s (%v), -want +got:\n%s", golden, err, diff)
	}
}

func TestStyleAndExceptionOracles(t *testing.T) {
	t.Parallel()
	l := newLab(t, javatest.Default(t))
	cases := l.samples()
	throwing := cases[len(cases)-3:]
	suites := []struct {
		name  string
		cases []testcase.Case
		opts  Options
	}{
		{"Default", cases, Options{Package: "awkward", Version: 5}},
		{"Vintage", cases[6:], Options{Version: 4, NumberedTests: true, Timeout: time.Minute}},
		{"Propagating", throwing, Options{Version: 5, PropagateUnexpected: true, Timeout: time.Minute}},
		{"Suppressed", append(cases[1:4:4], throwing...), Options{Version: 5, SuppressOracles: true}},
	}
	total := 0
	for _, s := range suites {
		l.compare(s.name, l.write(calls, s.name, s.cases, s.opts))
		total += len(s.cases)
	}
	// The two unexpected exceptions escape in each of the last two suites.
	l.run(total-4, 4)
}

func TestOraclesNoticeAChange(t *testing.T) {
	t.Parallel()
	l := newLab(t, javatest.Default(t))
	negativeZero := double(math.Copysign(0, -1))
	doubles := func(v testcase.Value) testcase.Value {
		return testcase.Value{Kind: testcase.Array, Type: "[D", Elems: []testcase.Value{v}}
	}
	returns := func(test testcase.Test, v testcase.Value) testcase.Case {
		return testcase.Case{Test: test, Outcome: testcase.Outcome{Value: v}}
	}
	const echo = "(Ljava/lang/Object;)Ljava/lang/Object;"
	wrong := []testcase.Case{
		returns(static(calls, "echoPlain", "(D)D", double(0)), negativeZero),
		returns(static(calls, "echoPlain", "(D)D", double(1)), double(math.NaN())),
		returns(static(calls, "echoPlain", "(D)D", double(1)), double(math.Nextafter(1, 2))),
		returns(static(calls, "echoPlain", "([D)[D", doubles(double(0))), doubles(negativeZero)),
		returns(static(calls, "echo", echo, boxed(1)), testcase.Value{Kind: testcase.Boxed, Type: "Ljava/lang/Long;", Bits: 1}),
		returns(static(calls, "echo", echo, ints(1)), ints(2)),
		{Test: static(calls, "sort", "([I)V", ints(1, 0)), Outcome: testcase.Outcome{After: []testcase.Value{ints(1, 0)}}},
		{Test: static(calls, "echoPlain", "(D)D", double(1)), Outcome: testcase.Outcome{Value: double(1.0001)}, Approximate: true},
	}
	right := []testcase.Case{
		{Test: static(calls, "echoPlain", "(D)D", double(1e30)), Outcome: testcase.Outcome{Value: double(1e30 + 1e17)}, Approximate: true},
		{Test: static(calls, "echoPlain", "(D)D", double(1)), Outcome: testcase.Outcome{Value: double(2)}, Unstable: true},
	}
	l.write(calls, "Four", append(wrong, right...), Options{Version: 4})
	l.write(calls, "Five", append(wrong, right...), Options{Version: 5})
	l.run(2*len(right), 2*len(wrong))
}

func TestEveryCharacterSurvivesJavac(t *testing.T) {
	t.Parallel()
	var all []uint16
	for c := range 1 << 16 {
		all = append(all, uint16(c))
	}
	hard := []uint16{'\\', 'u', '"', '\n', '7', 0, 0xe9, 0xd800, 0xdc00}
	for _, a := range hard {
		for _, b := range hard {
			for _, c := range hard {
				all = append(all, a, b, c, 0xe9)
			}
		}
	}
	for _, jdk := range javatest.JDKs(t) {
		l := newLab(t, jdk)
		var tests []testcase.Test
		for text := all; len(text) > 0; text = text[min(len(text), code.MaxString):] {
			v := testcase.Value{Kind: testcase.String, Text: text[:min(len(text), code.MaxString)]}
			tests = append(tests, static("java/util/Objects", "hashCode", "(Ljava/lang/Object;)I", v))
		}
		l.write(calls, "Characters", l.replay(tests...), Options{Version: 5})
		l.run(len(tests), 0)
	}
}

func TestSuiteTooLargeForOneClassIsSplit(t *testing.T) {
	t.Parallel()
	l := newLab(t, javatest.Default(t))
	// Each long takes two of a constant pool's 65,535 entries.
	tests := make([]testcase.Test, 9)
	for i := range tests {
		longs := testcase.Value{Kind: testcase.Array, Type: "[J"}
		for j := range 4000 {
			longs.Elems = append(longs.Elems, testcase.Value{Kind: testcase.Primitive, Type: "J", Bits: uint64(i*4000 + j)})
		}
		tests[i] = static("java/util/Arrays", "hashCode", "([J)I", longs)
	}
	cases := l.replay(tests...)
	l.write(calls, "Four", cases, Options{Version: 4})
	l.write(calls, "Five", cases, Options{Version: 5})
	if r := l.jdk.RunJUnit(t, l.classes, l.dir); r.Failed > 0 || r.Passed < 2*len(tests) {
		t.Errorf("want every test to pass:\n%s", r.Output)
	}
}

func TestCasesThatJavaCannotExpress(t *testing.T) {
	l := newLab(t, javatest.Default(t))
	suite, opts := Suite{Subject: calls, ClassName: "CallsTest", Classes: l.path}, Options{Version: 5}
	checker, err := NewChecker(suite, opts)
	if err != nil {
		t.Fatal(err)
	}
	const echo = "(Ljava/lang/Object;)Ljava/lang/Object;"
	secret := testcase.Value{Kind: testcase.Enum, Type: "Lawkward/Calls$Secret;", Text: testcase.Text("ONE").Text}
	for want, c := range map[string]testcase.Case{
		"cannot call awkward.Calls.guarded": {Test: onNew(calls, "guarded", "()I")},
		"cannot name the constant":          {Test: static(calls, "echo", echo, secret)},
		"cannot call awkward.Calls.a":       {Test: static(calls, "a\n\\u000a", "()V")},
		"too long for a literal":            {Test: static(calls, "echo", echo, testcase.Text(strings.Repeat("é", 40000)))},
		"too many for one method":           {Test: static(calls, "sort", "([I)V", ints(make([]int32, 20000)...))},
		"cannot be an argument":             {Test: static(calls, "echo", echo, testcase.ResultOf(3))},
		"does not end with a call":          {},
		"timed out":                         {Test: static(calls, "lambda", "()Ljava/lang/Runnable;"), Outcome: testcase.Outcome{Kind: testcase.TimedOut}},
	} {
		if err := checker.Check(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		source := l.write(calls, "CallsTest", []testcase.Case{c}, opts)
		_, body, _ := strings.Cut(source, "{\n")
		if !strings.Contains(body, want) || strings.Count(body, "\n") != 2 || strings.Contains(body, `\`) {
			t.Errorf("want only a comment with %q:\n%s", want, source)
		}
	}
}

func TestBadSuites(t *testing.T) {
	l := newLab(t, javatest.Default(t))
	for _, c := range []struct {
		subject, name, pkg string
		version            int
		want               string
	}{
		{calls, "T", "", 3, "choose JUnit 4 or JUnit 5"},
		{calls, "T", "a; import b", 5, "not a Java package name"},
		{calls, "T", "com.int", 5, "not a Java package name"},
		{calls, "T {", "", 5, "not a name"},
		{"Plain", "T", "p", 5, "default package"},
		{"awkward/Base", "T", "", 5, "--package-name awkward"},
		{"awkward/Calls$Secret", "T", "awkward", 5, "private"},
		{"awkward/Absent", "T", "", 5, "not found"},
	} {
		_, err := Print(Suite{Subject: c.subject, ClassName: c.name, Classes: l.path}, Options{Package: c.pkg, Version: c.version})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
