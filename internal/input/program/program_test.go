package program_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clew/internal/input/program"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/logic/solve"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

const source = `
import org.sosy_lab.sv_benchmarks.Verifier;
import java.util.*;

class Kinds {
	public static void main(String[] args) {
		assert !(Verifier.nondetBoolean() && Verifier.nondetByte() == -3 && Verifier.nondetShort() == -300
			&& Verifier.nondetChar() == 0xfffe && tools.aqua.concolic.Verifier.nondetInt() == 7 && Verifier.nondetInt() == 8
			&& Verifier.nondetLong() == 1L << 40 && Verifier.nondetFloat() == 1.5f && Verifier.nondetDouble() == -2.25
			&& Verifier.nondetString().equals("clew"));
	}
}

class Statics {
	static int first = Verifier.nondetInt(), runs;
	static class Late { static int second = Verifier.nondetInt() + first; static int get() { return second; } }
	enum Color { RED, GREEN; final boolean on = Verifier.nondetBoolean(); }
	public static void main(String[] args) {
		if (runs++ != 0) throw new IllegalStateException();
		if (first == 5 && Late.get() == 12 && EnumSet.allOf(Color.class).size() == 2 && Color.valueOf("GREEN").on) throw new AssertionError();
	}
}

class Failing {
	static class Bad { static int x = 1 / Verifier.nondetInt(); static void touch() {} }
	static class Heir extends Bad { Heir() {} }
	public static void main(String[] args) {
		try {
			int x = Bad.x;
			return;
		} catch (ExceptionInInitializerError e) {
			assert e.getCause() instanceof ArithmeticException;
		}
		for (Runnable use : new Runnable[] {() -> Bad.touch(), Bad::touch, () -> Bad.x++, () -> new Heir(), Heir::new}) {
			try {
				use.run();
				throw new AssertionError();
			} catch (NoClassDefFoundError expected) {
			}
		}
		Bad.touch();
	}
}

class Endings {
	public static void main(String[] args) {
		boolean wanted = Verifier.nondetBoolean();
		try {
			Verifier.assume(wanted);
			int i = Verifier.nondetInt();
			if (i == 1) System.exit(3);
			if (i == 2) for (;;);
			if (i == 3 && Math.sin(Verifier.nondetDouble()) > 2) return;
		} finally {
			if (!wanted) throw new AssertionError();
		}
	}
}
`

// open compiles the programs, and leaves the Verifier classes off the classpath.
func open(t *testing.T, java javatest.JDK) *classpath.Path {
	sources := program.Stubs()
	sources["Programs.java"] = source
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(java.Compile(t, sources))); err != nil {
		t.Fatal(err)
	}
	for _, root := range []string{"org", "tools"} {
		if err := os.RemoveAll(filepath.Join(dir, root)); err != nil {
			t.Fatal(err)
		}
	}
	path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

// endings runs every path of a program, and lists the distinct ways in which they end.
func endings(t *testing.T, r *program.Runner) []string {
	solver, found := solve.New(solve.Options{}), map[string]bool{}
	var explore func(model term.Model, from int)
	explore = func(model term.Model, from int) {
		result := r.Run(t.Context(), model, vm.Limits{Steps: 100_000, Decisions: 100})
		ending := [...]string{"returned", "threw ", "exited", "rejected", "stopped"}[result.Ending]
		if result.Ending == program.Threw {
			ending += result.Thrown.SimpleName()
		}
		found[strings.Join(append([]string{ending}, result.Gaps[:min(len(result.Gaps), 1)]...), ": ")] = true
		var path []*term.Term
		hint := program.Model(result.Drawn)
		for i, d := range slices.Clone(result.Decisions) {
			if i >= from && d.Ways() == 2 {
				answer, err := solver.Solve(t.Context(), solve.Query{Path: path, Goal: d.Otherwise(r.Machine.Terms, 1-d.Way), Hint: hint})
				if err != nil || answer.Status != solve.Sat {
					t.Fatalf("the other side of %v: %v, %v", d.Condition, answer, err)
				}
				next := maps.Clone(hint)
				maps.Copy(next, answer.Model)
				explore(next, i+1)
			}
			path = append(path, d.Condition)
		}
	}
	explore(nil, 0)
	return slices.Sorted(maps.Keys(found))
}

func TestEveryEndingIsFound(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		path := open(t, java)
		for main, want := range map[string][]string{
			"Kinds":   {"returned", "returned: " + program.StringBound, "threw AssertionError: " + program.StringBound},
			"Statics": {"returned", "threw AssertionError"},
			"Failing": {"returned", "threw NoClassDefFoundError"},
			"Endings": {"exited", "rejected", "returned", "returned: Math.sin", "stopped: the limit on one path's steps"},
		} {
			r, err := program.New(program.Options{Classes: path, Main: main})
			if err != nil {
				t.Fatal(err)
			}
			if got := endings(t, r); !slices.Equal(got, want) {
				t.Errorf("%s on %v ends in %q, want %q", main, java, got, want)
			}
		}
	}
}

func TestAMissingMainIsAnError(t *testing.T) {
	path := open(t, javatest.Default(t))
	for main, want := range map[string]string{"Absent": "not on the classpath", "Failing$Heir": "has no main method"} {
		if _, err := program.New(program.Options{Classes: path, Main: main}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", main, err, want)
		}
	}
}
