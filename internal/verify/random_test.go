package verify_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/report"
)

var (
	seed      = flag.Uint64("seed", 1, "the seed of the random programs")
	functions = flag.Int("functions", 24, "how many random programs to make")
)

// A writer makes random Java.
type writer struct {
	*rand.Rand
	forms grammar
}

// In a form, I stands for an int, B for a boolean, S for a statement, T for a string, K for a constant and N for a new name.
// The first seven forms of each kind are leaves.
type grammar map[rune][]string

var numberForms = grammar{
	'I': {
		"a", "b", "x", "y", "K", "a", "b",
		"(I + I)", "(I - I)", "(I * K)", "(I * I)", "(I / I)", "(I % K)", "(I & I)", "(I | I)", "(I ^ I)", "(I << I)", "(I >> K)", "(I >>> I)",
		"(B ? I : I)", "(byte) I", "(char) I", "(short) (I * 1000)", "t[I & 3]", "t[I]", "(int) ((long) I * 40000000 >> 20)", "(int) (I / 2.5f)",
		"Math.abs(I)", "Math.max(I, I)", "Math.floorMod(I, K)", "Integer.compare(I, I)", "Integer.signum(I)", `("" + I).length()`,
		`"clew".charAt(I & 3)`, `"clew".indexOf(I)`, "new int[I & 7].length", "java.util.List.of(I, I).indexOf(I)",
	},
	'B': {
		"c", "(a < b)", "(x == y)", "(a > K)", "!c", "(b != K)", "(x <= K)",
		"(I < I)", "(I == I)", "(I >= K)", "(B && B)", "(B || B)", "(B ^ B)", "((Integer) (int) I == (Integer) (int) I)",
	},
	'S': {
		"x = I;", "y += I;", "x ^= I;", "t[I & 3] = I;", "y = I;", "x -= I;", "t[1] = I;",
		"if (B) { S } else { S }", "if (B) { S S }", "if (B) return I;", "for (int N = 0; N < (I & 3); N++) { S }",
		"switch (I & 7) { case 0: S case 2: case 3: S break; case 7: S default: S }", "try { S S } catch (ArithmeticException N) { S }",
	},
}

var textForms = grammar{
	'I': {
		"a", "b", "x", "y", "K", "s.length()", "t.length",
		"(I + I)", "(I & I)", "(B ? I : I)", "t[I]", "t[a & 31]", "t[t.length - 1]", "t.clone()[I]", "T.length()", "T.charAt(I)", "T.charAt(b & 31)",
		"T.indexOf('b')", "T.lastIndexOf(T)", "T.indexOf(T, I)", "T.compareTo(T)", "T.toCharArray()[I]", "java.util.Arrays.copyOf(t, 25)[I]",
	},
	'B': {
		"c", "(a < b)", "(x == y)", "(a > K)", "s.isEmpty()", "(t.length > 21)", "(s.length() > 21)",
		"(I < I)", "(I == I)", "T.equals(T)", "T.startsWith(T)", "T.startsWith(T, 19)", "T.endsWith(T)", "T.contains(T)", "T.equalsIgnoreCase(T)", "T.isBlank()",
	},
	'T': {
		"s", "s", "s", "s", `"ab"`, `"b"`, `"a"`,
		"T.substring(I)", "T.substring(18)", "T.substring(1, I)", "(T + T)", "(T + b)", "T.concat(T)", "T.trim()", "T.replace('a', 'b')", "T.toUpperCase()",
		"new StringBuilder(T).append(T).toString()", "new String(T)",
	},
	'S': {
		"x = I;", "y += I;", "x ^= I;", "t[I] = I;", "y = I;", "x -= I;", "y += B ? 1 : 2;",
		"if (B) { S } else { S }", "if (B) return I;", "x = I;", "y = I;", `switch (T) { case "a": S break; case "ab": S default: S }`,
	},
}

func (w writer) make(kind rune, depth int) string {
	const leaves = 7
	choices := w.forms[kind]
	switch {
	case kind == 'K':
		return fmt.Sprintf("(%d)", []int{1, 2, 3, 7, -1, -5, 31, 100, -128, 127}[w.IntN(10)])
	case depth <= 0:
		choices = choices[:leaves]
	}
	form, name := choices[w.IntN(len(choices))], fmt.Sprint("n", w.Uint32())
	return placeholder.ReplaceAllStringFunc(form, func(letter string) string {
		switch kind := rune(letter[0]); {
		case kind == 'N':
			return name
		case kind == 'K' || w.forms[kind] != nil:
			return w.make(kind, depth-1)
		}
		return letter
	})
}

var placeholder = regexp.MustCompile(`\b[A-Z]\b`)

// A family is a kind of random function, with the inputs that a JVM tries it on.
type family struct {
	forms grammar
	// prologue declares the locals x and y, and the array t unless it is a parameter.
	params, args, prologue string
	// inputs is a Java loop that declares the arguments, and ends in an open brace.
	inputs string
	// exhaustive says that those are all the inputs.
	exhaustive bool
}

// The oracle prints, for each function, whether any input threw, the rarest result, and the next number that was none.
const oracle = `import java.util.*;
public class Oracle {
	static final int THREW = Integer.MIN_VALUE + 12345;
	interface Function { int apply%s; }
	static void judge(Function f) {
		Map<Integer, Integer> counts = new HashMap<>();
		Random random = new Random(0);
		%s
			int result = THREW;
			try { result = f.apply%s; } catch (RuntimeException e) { }
			counts.merge(result, 1, Integer::sum);
		}
		int rare = Collections.min(new TreeMap<>(counts).entrySet(), Map.Entry.comparingByValue()).getKey(), absent = rare;
		while (counts.containsKey(absent)) absent++;
		System.out.println(counts.containsKey(THREW) + " " + rare + " " + absent);
	}
	public static void main(String[] args) { %s }
}`

func TestVerdictsMatchEveryInput(t *testing.T) {
	family{
		forms: numberForms, params: "(byte a, byte b, boolean c)", args: "(a, b, c)", prologue: "int x = a, y = 0; int[] t = {b, 1, a, 9};",
		inputs: "for (int i = 0; i < 1 << 17; i++) { byte a = (byte) i, b = (byte) (i >> 8); boolean c = i >> 16 != 0;", exhaustive: true,
	}.check(t, *functions, 90)
}

// The strings and arrays here are longer than the first bound on lengths.
func TestNoFailureOfALongInputIsVerified(t *testing.T) {
	family{
		forms: textForms, params: "(byte a, byte b, boolean c, String s, int[] t)", args: "(a, b, c, s, t)",
		prologue: "int x = a, y = 0; if (s == null || t == null || s.length() > 24 || t.length > 24) return 0;",
		inputs: `for (int i = 0; i < 20_000; i++) {
			byte a = (byte) (random.nextInt(30) - 2), b = (byte) (random.nextInt(30) - 2);
			boolean c = random.nextBoolean();
			String s = new String(random.ints(random.nextInt(25), 0, 5).map("aabB "::charAt).mapToObj(Character::toString).reduce("", String::concat)).intern();
			int[] t = random.ints(random.nextInt(25), -1, 25).toArray();`,
	}.check(t, *functions/2, 70)
}

// check makes claims of random functions, and knows from a JVM which are true. It wants a percentage of them decided.
func (f family) check(t *testing.T, count, percent int) {
	java, w := javatest.Default(t), writer{rand.New(rand.NewPCG(*seed, 0)), f.forms}
	t.Setenv("JAVA_HOME", java.Home)
	var source, calls, claims strings.Builder
	bodies := make([]string, count)
	for i := range bodies {
		bodies[i] = f.prologue + w.make('S', 3) + w.make('S', 2) + w.make('S', 2) + " return x + y;"
		fmt.Fprintf(&source, "static int raw%d%s { %s }\n", i, f.params, bodies[i])
		fmt.Fprintf(&source, "static int f%d%s { try { return raw%[1]d%[3]s; } catch (RuntimeException e) { return Oracle.THREW; } }\n", i, f.params, f.args)
		fmt.Fprintf(&calls, "judge(F::raw%d);", i)
	}
	functions := java.Compile(t, map[string]string{
		"F.java": "class F {\n" + source.String() + "}", "Oracle.java": fmt.Sprintf(oracle, f.params, f.inputs, f.args, &calls),
	})
	out, err := exec.CommandContext(t.Context(), java.Tool("java"), "-XX:+UseSerialGC", "-XX:MaxJavaStackTraceDepth=1", "-cp", functions, "Oracle").Output()
	if err != nil {
		t.Fatal(err)
	}

	want, body := map[string]string{}, map[string]string{}
	for i, line := range strings.Split(strings.TrimSpace(string(out)), "\n") {
		claim := func(name, statement string, fails bool) {
			name, verdict := fmt.Sprint(name, i), report.Violated
			if !fails && !f.exhaustive {
				return
			} else if !fails {
				verdict = report.Verified
			}
			fmt.Fprintf(&claims, "public static void %s%s { %s; }\n", name, f.params, statement)
			want["Claims."+name], body["Claims."+name] = verdict, statement+" where the function is "+bodies[i]
		}
		truth := strings.Fields(line)
		claim("throws", fmt.Sprintf("F.raw%d%s", i, f.args), truth[0] == "true")
		claim("rare", fmt.Sprintf("assert F.f%d%s != %s", i, f.args, truth[1]), true)
		claim("absent", fmt.Sprintf("assert F.f%d%s != %s", i, f.args, truth[2]), false)
	}
	classes := java.Compile(t, map[string]string{"Claims.java": "public class Claims {\n" + claims.String() + "}"}, "-cp", functions)

	decided := 0
	for _, v := range verdicts(t, classes+string(filepath.ListSeparator)+functions, 300_000*int64(count), nil, "Claims") {
		switch v.Word() {
		case want[v.Method]:
			decided++
		case report.Bounded:
			t.Logf("%s is bounded %q: %s", v.Method, v.Bounds, body[v.Method])
		default:
			t.Errorf("%s is %s, want %s: %s", v.Method, v.Word(), want[v.Method], body[v.Method])
		}
	}
	t.Logf("%d of %d claims are decided", decided, len(want))
	if decided < len(want)*percent/100 {
		t.Error("that is too few")
	}
}
