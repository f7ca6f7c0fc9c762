package jvm

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/testcase"
)

const (
	sample  = "trials/Sample"
	effects = "hazards/Effects"
)

func openPath(t testing.TB, jdk javatest.JDK, more ...string) *classpath.Path {
	t.Helper()
	compiler, trials := javatest.Default(t), filepath.Join(t.TempDir(), "größe 1%")
	err := os.CopyFS(trials, os.DirFS(compiler.CompileDir(t, "testdata")))
	err = errors.Join(err, os.Remove(filepath.Join(trials, "trials", "Loading$Missing.class")))
	if err != nil {
		t.Fatal(err)
	}
	hazards := compiler.CompileDir(t, filepath.Join(javatest.Root(), "testdata", "subjects", "hazards"), "-encoding", "UTF-8")
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, strings.Join(append(more, trials, hazards), string(filepath.ListSeparator)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

func start(t testing.TB, jdk javatest.JDK) *Worker {
	t.Helper()
	return startWith(t, Options{Path: openPath(t, jdk)})
}

func startWith(t testing.TB, opts Options) *Worker {
	t.Helper()
	w := Start(opts)
	t.Cleanup(w.Close)
	if err := w.Ready(t.Context()); err != nil {
		t.Fatal(err)
	}
	return w
}

func onEachJDK(t *testing.T, test func(t *testing.T, w *Worker)) {
	for _, jdk := range javatest.JDKs(t) {
		t.Run(jdk.String(), func(t *testing.T) { test(t, start(t, jdk)) })
	}
}

func call(class, name, desc string, args ...testcase.Value) testcase.Step {
	return testcase.Step{Kind: testcase.Call, Member: testcase.Member{Class: class, Name: name, Desc: desc, Static: true}, Args: args}
}

func callOn(receiver int, class, name, desc string, args ...testcase.Value) testcase.Step {
	step := call(class, name, desc, args...)
	step.Member.Static, step.Receiver = false, testcase.ResultOf(receiver)
	return step
}

func construct(class, desc string, args ...testcase.Value) testcase.Step {
	return testcase.Step{Kind: testcase.New, Member: testcase.Member{Class: class, Name: "<init>", Desc: desc}, Args: args}
}

func echo(v testcase.Value) testcase.Step {
	return call(sample, "echo", "(Ljava/lang/Object;)Ljava/lang/Object;", v)
}

func array(typ string, elems ...testcase.Value) testcase.Value {
	return testcase.Value{Kind: testcase.Array, Type: typ, Elems: elems}
}

// A trial is a test and the beginning of its outcome's text.
type trial struct {
	want string
	test testcase.Test
}

func expect(want string, steps ...testcase.Step) trial {
	return trial{want, testcase.Test{Steps: steps}}
}

func replay(t *testing.T, w *Worker, opts ReplayOptions, trials ...trial) []testcase.Outcome {
	t.Helper()
	var tests []testcase.Test
	for _, trial := range trials {
		tests = append(tests, trial.test)
	}
	if opts.Timeout == 0 {
		opts.Timeout = time.Minute
	}
	outcomes, err := w.Replay(t.Context(), tests, opts)
	if err != nil || len(outcomes) != len(tests) {
		t.Fatalf("%d outcomes for %d tests: %v", len(outcomes), len(tests), err)
	}
	for i, o := range outcomes {
		if !strings.HasPrefix(o.String(), trials[i].want) {
			t.Errorf("%.200s\n got %.200s\nwant %s", tests[i], o, trials[i].want)
		}
	}
	return outcomes
}

func TestValuesComeBackAsTheyWent(t *testing.T) {
	number := func(kind testcase.ValueKind, typ string, bits int64) testcase.Value {
		return testcase.Value{Kind: kind, Type: typ, Bits: uint64(bits)}
	}
	nested := func(depth int) testcase.Value {
		v := array("[I")
		for range depth - 1 {
			v = array("[Ljava/lang/Object;", v)
		}
		return v
	}
	zeros := func(n int) testcase.Value { return array("[I", slices.Repeat([]testcase.Value{testcase.Int(0)}, n)...) }
	text := func(n int) testcase.Value { return testcase.Text(strings.Repeat("x", n)) }
	object := func(typ string) testcase.Value { return testcase.Value{Kind: testcase.Object, Type: typ} }

	var pairs [][2]testcase.Value
	for _, v := range []testcase.Value{
		{Type: "Ljava/lang/Object;"},
		{Kind: testcase.String, Text: []uint16{0, 0xd800, 0xe9}},
		{Kind: testcase.Enum, Type: "Ltrials/Sample$Mode;", Text: testcase.Text("FANCY").Text},
		number(testcase.Boxed, "Ljava/lang/Short;", -2), number(testcase.Boxed, "Ljava/lang/Long;", math.MinInt64),
		number(testcase.Boxed, "Ljava/lang/Boolean;", 1), number(testcase.Boxed, "Ljava/lang/Double;", math.MinInt64),
		array("[B", number(testcase.Primitive, "B", -128)), array("[C", number(testcase.Primitive, "C", 0xffff)),
		array("[[F", array("[F", number(testcase.Primitive, "F", 0x80000000)), testcase.Value{Type: "[F"}),
		nested(testcase.MaxNesting), array("[[I", zeros(testcase.MaxElements-1)), text(testcase.MaxStringLength),
	} {
		pairs = append(pairs, [2]testcase.Value{v, v})
	}
	pairs = append(pairs, [][2]testcase.Value{
		{nested(testcase.MaxNesting + 1), object("[Ljava/lang/Object;")},
		{array("[[I", zeros(testcase.MaxElements)), object("[[I")},
		{array("[Ljava/lang/String;", text(testcase.MaxStringLength+1)), array("[Ljava/lang/String;", object(testcase.StringType))},
	}...)
	onEachJDK(t, func(t *testing.T, w *Worker) {
		for _, pair := range pairs {
			if got := replay(t, w, ReplayOptions{}, expect("returned", echo(pair[0])))[0]; !got.Value.Equal(pair[1]) || got.After != nil {
				t.Errorf("got %s, want %s", got, pair[1])
			}
		}
	})
}

func TestSteps(t *testing.T) {
	const same = "(Ljava/lang/Object;Ljava/lang/Object;)Z"
	one, first := testcase.Int(1), testcase.ResultOf(0)
	let := testcase.Step{Kind: testcase.Let, Args: []testcase.Value{array("[I", one, testcase.Int(0))}}
	shared := testcase.Step{Kind: testcase.GetField, Member: testcase.Member{Class: sample, Name: "SHARED", Desc: "Ltrials/Sample;", Static: true}}
	set := testcase.Step{Kind: testcase.SetField, Member: testcase.Member{Class: sample, Name: "size", Desc: "I"}, Receiver: first, Args: []testcase.Value{testcase.Int(5)}}
	inner := construct(sample+"$Inner", "(Ltrials/Sample;)V", first)
	onEachJDK(t, func(t *testing.T, w *Worker) {
		outcomes := replay(t, w, ReplayOptions{},
			expect("threw java/lang/IllegalArgumentException at step 1", let, construct(sample, "(I)V", testcase.Int(-1)), echo(one)),
			expect("threw java/lang/AssertionError", call(sample, "check", "(I)V", testcase.Int(0))),
			expect("threw java/lang/NullPointerException at step 1", echo(testcase.Value{Type: "[I"}), callOn(0, "java/lang/Object", "hashCode", "()I")),
			expect("returned void", call(sample, "check", "(I)V", one)),
			expect("returned <trials/Sample>", construct(sample, "(I)V", one)),
			expect("returned 9", shared, inner, callOn(1, sample+"$Inner", "size", "()I")),
			expect("returned 5", construct(sample, "(I)V", one), set, inner, callOn(2, sample+"$Inner", "size", "()I")),
			expect("returned 4", call(sample, "inherited", "()I")),
			expect("returned 0", construct("java/lang/StringBuilder", "()V"), callOn(0, "java/lang/StringBuilder", "length", "()I")),
			expect("returned true", let, call(sample, "same", same, first, first)),
			expect("returned true", call(sample, "same", same, testcase.Text("a"), testcase.Text("a"))),
			expect("returned false", call(sample, "same", same, array("[I"), array("[I"))),
			expect("returned void, left argument 0 as {0, 1}", let, call("java/util/Arrays", "sort", "([I)V", first)),
			expect("returned <java/lang/Object>", call(sample, "lambda", "()Ljava/lang/Runnable;")),
			expect("returned <[Ljava/lang/Object;>", call("hazards/Literals", "cyclic", "()[Ljava/lang/Object;")),
		)
		want := []string{"java/lang/IllegalArgumentException", "java/lang/RuntimeException", "java/lang/Exception", "java/lang/Throwable"}
		if got := outcomes[0].Exception; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestStaticState(t *testing.T) {
	count, settings := call(sample, "count", "()I"), call(sample, "settingsAreFresh", "()Z")
	onEachJDK(t, func(t *testing.T, w *Worker) {
		replay(t, w, ReplayOptions{}, expect("returned 1", count), expect("returned 2", count), expect("returned true", settings), expect("returned true", settings))
		replay(t, w, ReplayOptions{Isolate: true}, expect("returned 1", count), expect("returned 1", count), expect("returned true", settings))
		// So many tests take several requests, which must share one loader.
		const many = 5000
		outcomes := replay(t, w, ReplayOptions{}, slices.Repeat([]trial{expect("returned", count)}, many)...)
		if last := outcomes[many-1].Value; !last.Equal(testcase.Int(many)) {
			t.Errorf("the count ends at %s", last)
		}
	})
}

func TestLoadingErrors(t *testing.T) {
	const broken = "failed at step 0: the static initializer of trials.Loading$Broken threw java.lang.NumberFormatException"
	const partial = "trials/Loading$Partial"
	onEachJDK(t, func(t *testing.T, w *Worker) {
		replay(t, w, ReplayOptions{},
			expect(broken, call("trials/Loading$Broken", "one", "()I")),
			expect(broken, call("trials/Loading$Broken", "one", "()I")),
			expect("failed at step 0: the static initializer of trials.Loading$Asserting threw java.lang.AssertionError", call("trials/Loading$Asserting", "one", "()I")),
			expect("failed at step 0: class no.Such is not on the classpath", call("no/Such", "one", "()I")),
			expect("failed at step 0: java.lang.NoSuchMethodException", call(sample, "absent", "()I")),
			expect("failed at step 0: class trials.Loading$Missing is not on the classpath", call(partial, "needs", "()I")),
			expect("returned 1", call(partial, "one", "()I")),
			expect("returned 2", construct(partial, "()V"), callOn(0, partial, "two", "([I)I", array("[I"))),
		)
	})
}

func TestRunawayCodeCostsOneTest(t *testing.T) {
	effect := func(name, result string, x int32) testcase.Step {
		return call(effects, name, "(I)"+result, testcase.Int(x))
	}
	stable := expect("returned 1", effect("stable", "I", 41))
	onEachJDK(t, func(t *testing.T, w *Worker) {
		t.Parallel()
		replay(t, w, ReplayOptions{},
			expect("threw java/lang/StackOverflowError", effect("recurse", "I", 7)), stable,
			expect("failed at step 0: runs out of memory", effect("allocate", "I", math.MaxInt32/2)), stable,
			expect("failed at step 0: runs out of memory", call(sample, "hoard", "()V")), stable,
			expect("blocked at step 0: leaves a thread behind", effect("linger", "V", 8)), stable,
			expect("blocked at step 0: floods the console", effect("console", "I", 10)), stable,
			expect("blocked at step 0: reads standard input", effect("console", "I", 11)), stable,
			expect("returned -1", call(sample, "rawStreams", "()I")), stable,
			expect("failed at step 0: kills the JVM", call(sample, "crash", "()V")), stable,
		)
		replay(t, w, ReplayOptions{Timeout: 500 * time.Millisecond},
			expect("timed out at step 1: runs longer than 500ms", effect("stable", "I", 0), effect("spin", "I", 6), effect("stable", "I", 0)),
			expect("timed out", effect("linger", "V", 9)),
			expect("blocked at step 0: ends the JVM", call(sample, "insist", "()V")),
		)
		replay(t, w, ReplayOptions{}, stable)
	})
}

// cancelWhenAsked is a context that ends when Replay has looked at it a number of times.
type cancelWhenAsked struct {
	context.Context
	cancel func()
	left   int
}

func (c *cancelWhenAsked) Done() <-chan struct{} {
	c.left--
	if c.left == 0 {
		c.cancel()
	}
	return c.Context.Done()
}

func TestEndedContextKeepsThePrefix(t *testing.T) {
	w := start(t, javatest.Default(t))
	stable, spin := expect("returned 0", call(effects, "stable", "(I)I", testcase.Int(0))), expect("", call(effects, "spin", "(I)I", testcase.Int(6)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Replay waits once for the JVM, then once for each test.
	outcomes, err := w.Replay(&cancelWhenAsked{ctx, cancel, 4}, []testcase.Test{stable.test, stable.test, spin.test, stable.test}, ReplayOptions{Timeout: time.Hour})
	if len(outcomes) != 2 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", outcomes, err)
	}
	replay(t, w, ReplayOptions{}, stable)
}

func TestConcurrentReplaysAndClose(t *testing.T) {
	w := start(t, javatest.Default(t))
	count := call(sample, "count", "()I")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { replay(t, w, ReplayOptions{}, expect("returned 1", count), expect("returned 2", count)) })
	}
	group.Wait()
	group.Go(func() {
		spin := expect("", call(effects, "spin", "(I)I", testcase.Int(6)))
		if _, err := w.Replay(t.Context(), []testcase.Test{spin.test}, ReplayOptions{Timeout: time.Hour}); !errors.Is(err, ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	})
	w.Close()
	group.Wait()
	if _, err := os.Stat(w.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the scratch directory is left: %v", err)
	}
}

func TestJVMEndsWhenItsPipeCloses(t *testing.T) {
	w := start(t, javatest.Default(t))
	request, _ := encodeBatch([]testcase.Test{expect("", call(effects, "spin", "(I)I", testcase.Int(6))).test}, ReplayOptions{Timeout: time.Hour}, nil, false)
	if err := w.jvm.Send(request); err != nil {
		t.Fatal(err)
	}
	w.jvm.HangUp() // This is all that the JVM sees when Clew is killed.
	if _, alive := <-w.jvm.replies; alive {
		t.Error("the JVM answered")
	}
	if _, err := os.Stat(w.dir); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the scratch directory is left: %v", err)
	}
}

func BenchmarkStart(b *testing.B) {
	for _, jdk := range javatest.JDKs(b) {
		path := start(b, jdk).opts.Path
		b.Run(jdk.String(), func(b *testing.B) {
			var cpu time.Duration
			for b.Loop() {
				w := Start(Options{Path: path})
				if _, err := w.Replay(b.Context(), []testcase.Test{expect("", call(sample, "count", "()I")).test}, ReplayOptions{}); err != nil {
					b.Fatal(err)
				}
				w.Close()
				cpu += w.jvm.Cmd.ProcessState.UserTime() + w.jvm.Cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "jvm-cpu-ms/op")
		})
	}
}

func BenchmarkReplay(b *testing.B) {
	test := expect("", construct(sample, "(I)V", testcase.Int(1)), echo(array("[I", testcase.Int(1), testcase.Int(2)))).test
	tests := slices.Repeat([]testcase.Test{test}, 1000)
	w := start(b, javatest.Default(b))
	for name, opts := range map[string]ReplayOptions{"shared": {}, "isolated": {Isolate: true}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := w.Replay(b.Context(), tests, opts); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*len(tests))/b.Elapsed().Seconds(), "tests/s")
		})
	}
}
