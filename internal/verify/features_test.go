package verify_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/report"
)

var (
	methods  = flag.Int("methods", 150, "how many random methods TestNoProofFailsOnAJVM makes")
	baseline = flag.String("baseline", "", "another build of clew, whose true proofs of those methods must stay")
)

// featureForms mixes plain computation with all that a JVM, its settings or its past could decide otherwise.
// O stands for an object, X for an exception and C for a class. Holder is a class of the method's own, and p an object that a caller made.
var featureForms = grammar{
	'I': {
		"a", "b", "x", "K", "K", "(a & 3)", "1000",
		"(I + I)", "(I - I)", "(I * K)", "(I / K)", "(I & I)", "(I >>> K)", "(B ? I : I)", "(byte) I", "(int) (I * 0.5)", "Math.abs(I)", "Math.max(I, I)",
		"Math.floorMod(I, 7)", "Integer.signum(I)", "Integer.bitCount(I & 3)", "Long.compare(I, I)", "Character.digit('a', I & 31)", "Character.toUpperCase('a' + (I & 15))",
		"T.length()", "T.indexOf('a')", "T.compareTo(T)", "T.charAt(0)", `Integer.parseInt("1" + (I & 1))`, "t.length", "p.n()", "Kit.table(I)", "Kit.color(I).ordinal()",
		"List.of(I, I).size()", "new ArrayList<>(List.of(I, K)).get(I & 1).hashCode()", "new HashSet<>(List.of(I, I)).size()", "new TreeSet<>(List.of(I, I)).size()",
		"Optional.of(I).map(N -> N + 1).orElse(0)", "IntStream.of(I, K).sum()", "BigInteger.valueOf(K).pow(3).signum()", "new AtomicInteger(I).incrementAndGet()",
		"new Kit.Pair(I, T).left()", "Duration.ofMinutes(K).toSecondsPart()", "X.getSuppressed().length", "C.getModifiers()", "Kit.setting", "Kit.SHARED[0]",
	},
	'B': {
		"c", "(a < b)", "(a == b)", "(x >= a)", "(a < 128)", "(p.n() > 0)", "(Holder.TABLE != null)",
		"(I < I)", "(I == I)", "(I != I)", "(I >= 0)", "(I < 2000)", "(I != K)", "(I > -200)", "(B && B)", "(B || B)", "(B || B)", "!B",
		"T.equals(T)", "T.isEmpty()", "T.startsWith(T)", "T.contains(T)", "T.equalsIgnoreCase(T)", `T.matches("[a-z]*")`, `"a".equals(p.name())`, "Kit.FIXED.contains(T)",
		"((Object) O == O)", "(O != null)", "Objects.equals(O, O)", "((Object) O instanceof Comparable)", "Arrays.asList(O, O).contains(O)",
		"((Integer) (int) I == (Integer) (int) I)", "((Long) (long) I == (Long) (long) I)", "(T == T)", "(t == Kit.NONE)", "((Object) C == C)", "C.isInterface()",
		"Arrays.equals(new long[] {I, I}, new long[] {I, I})", "new Kit.Pair(I, T).equals(new Kit.Pair(I, T))", "(X.getMessage() == null)", "(X.getCause() == null)",
		"(C.getCanonicalName() == null)", "(c ? B : System.out.checkError())", "(a != 77 || Kit.installs())",
	},
	'T': {
		"s", `"a"`, `"ab"`, `"title"`, `"TITLE"`, `"7"`, `""`,
		"(T + T)", "(T + (I & 7))", "T.trim()", "T.substring(1)", "T.replace('a', 'b')", "T.toUpperCase()", "T.toLowerCase()", "T.toUpperCase(Locale.ROOT)",
		"new String(T)", "T.intern()", "new StringBuilder(T).reverse().toString()", `String.format("%s!", T)`, `String.format("%d", I & 7)`, `String.format("%x%n", K)`,
		"String.valueOf(B)", "Kit.color(I).name()", "C.getSimpleName()", "X.toString()", `String.join(",", T, T)`,
	},
	'O': {
		"s", "t", `"a"`, "Integer.valueOf(a)", "Kit.NONE", "new Object()", "Kit.Color.RED",
		"T", "Integer.valueOf(I)", "Long.valueOf(I)", "Boolean.valueOf(B)", "Kit.color(I)", "new int[0]", "new Kit.Pair(I, T)", "List.of()", "Optional.empty()",
		"Kit.lambda()", "X", "C", "System.out", "System.err", "BigInteger.valueOf(K)",
	},
	'X': {
		"Kit.byDivision(0)", "Kit.byIndex(-1)", `new IllegalStateException("a")`, `new ArithmeticException("b")`, "new RuntimeException()", "new Error()", "new NullPointerException()",
		"new RuntimeException(X)", "new IllegalArgumentException(T)",
	},
	'C': {
		"String.class", "int[].class", "Runnable.class", "Kit.Pair.class", "int.class", "Kit.Color.BLUE.getClass()", "Kit.lambda().getClass()",
		"O.getClass()", "C.getSuperclass()",
	},
	'S': {
		"", "x = I;", "x += I;", "x ^= I;", "x++;", "if (B) return 0;", "System.out.println(T);",
		"if (B) { S } else { S }", "for (int N = 0; N < (I & 3); N++) { S }", `switch (T) { case "a": S break; default: S }`,
		"try { x /= I; } catch (ArithmeticException N) { S }", `if (B) throw new IllegalArgumentException(String.format("%d", I));`,
	},
}

// A randomMethod asserts a condition, or its negation. It returns 1 if it got that far, and 0 if not.
type randomMethod struct {
	index                         int
	statement, condition, subject string
	negated, calledEarly          bool
}

const (
	methodsPerClass = 50
	methodsPerBatch = 1000
	stepsPerMethod  = 20_000
)

func newRandomMethod(index int) *randomMethod {
	w := writer{rand.New(rand.NewPCG(*seed, uint64(index))), featureForms}
	return &randomMethod{
		index: index, statement: w.make('S', w.IntN(2)), condition: w.make('B', 1+w.IntN(3)),
		subject: []string{"Checked", "Checked", "Careless", "Leaky"}[w.IntN(4)], calledEarly: w.IntN(4) == 0,
	}
}

func (m *randomMethod) class() string { return fmt.Sprint("Claims", m.index/methodsPerClass) }
func (m *randomMethod) name() string  { return fmt.Sprint(m.class(), ".m", m.index) }

var mentionsText = regexp.MustCompile(`[^%]\bs\b`)

func (m *randomMethod) String() string {
	body := fmt.Sprintf("%s holds = %s;", m.statement, m.condition)
	if mentionsText.MatchString(body) {
		body = "if (s != null && s.length() > 2) return 0; " + body
	}
	return fmt.Sprintf("public static int m%d(byte a, byte b, boolean c, String s, int[] t, Kit.%s p) { int x = a; boolean holds; "+
		"try { %s } catch (RuntimeException e) { return 0; } assert holds != %t; return 1; }",
		m.index, m.subject, strings.ReplaceAll(body, "Holder", fmt.Sprint("Holder", m.index)), m.negated)
}

// holder declares a class whose initializer calls the method, before or after it sets its table.
func (m *randomMethod) holder() string {
	if !strings.Contains(m.String(), "Holder") {
		return ""
	}
	members := []string{
		"static final Integer TABLE = 1;",
		fmt.Sprintf(`static { try { %s((byte) 1, (byte) 2, true, "a", new int[0], null); } catch (AssertionError e) { Kit.failedEarly = true; } }`, m.name()),
	}
	if m.calledEarly {
		slices.Reverse(members)
	}
	return fmt.Sprintf("class Holder%d { %s }\n", m.index, strings.Join(members, " "))
}

// compileMethods returns the directory of the classes.
func compileMethods(t *testing.T, java javatest.JDK, batch []*randomMethod) string {
	const imports = "import java.math.*; import java.time.*; import java.util.*; import java.util.concurrent.atomic.*; import java.util.stream.*;\n"
	sources, err := javatest.ReadSources("testdata/features")
	if err != nil {
		t.Fatal(err)
	}
	for class := range slices.Chunk(batch, methodsPerClass) {
		var members, holders strings.Builder
		for _, m := range class {
			fmt.Fprintln(&members, m)
			holders.WriteString(m.holder())
		}
		sources[class[0].class()+".java"] = fmt.Sprintf("%spublic final class %s {\nprivate %[2]s() {}\n%s}\n%s", imports, class[0].class(), &members, &holders)
	}
	return java.Compile(t, sources, "-nowarn")
}

type tally struct{ passed, failed int }

// runMethods calls each method many times on one JVM. A used one has other settings, hot code and a past.
func runMethods(t *testing.T, java javatest.JDK, classes string, batch []*randomMethod, calls int, used bool) []tally {
	args := []string{"-ea", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:MaxJavaStackTraceDepth=4", "-cp", classes, "Judge", fmt.Sprint(calls)}
	if used {
		args[2] = "-XX:AutoBoxCacheMax=100000"
		args = slices.Concat([]string{"-Duser.language=tr", "-Duser.extensions=u-nu-arab", "-Dline.separator=\r\n"}, args, []string{"used"})
	}
	var names []string
	for _, m := range batch {
		names = append(names, m.name())
	}
	cmd := exec.CommandContext(t.Context(), java.Tool("java"), args...)
	cmd.Stdin = strings.NewReader(strings.Join(names, "\n"))
	out, err := cmd.CombinedOutput()
	tallies, text := make([]tally, len(batch)), strings.NewReader(string(out))
	for i := range tallies {
		_, scanErr := fmt.Fscan(text, &tallies[i].passed, &tallies[i].failed)
		err = cmp.Or(err, scanErr)
	}
	if err != nil {
		t.Fatalf("%v: %s", err, out[max(0, len(out)-1000):])
	}
	return tallies
}

// baselineProofs returns the methods that another build of clew verifies.
func baselineProofs(t *testing.T, classes string, targets []string) map[string]bool {
	args := []string{"verify", "-c", classes, "--workers", "1", "--max-steps", fmt.Sprint(methodsPerClass * stepsPerMethod), "--solver", javatest.Z3(t)}
	out, err := exec.CommandContext(t.Context(), *baseline, append(args, targets...)...).Output()
	proofs := map[string]bool{}
	for line := range strings.Lines(string(out)) {
		if name, ok := strings.CutSuffix(line, ": "+report.Verified+"\n"); ok {
			proofs[name] = true
		}
	}
	if len(proofs) == 0 {
		t.Fatalf("%s verifies nothing: %v", *baseline, err)
	}
	return proofs
}

// A census counts what became of the random methods.
type census struct {
	verdicts map[string]int
	// fragile counts those that fail only on the used JVM, and wrong the proofs that fail on either.
	fragile, wrong int
	// Of the baseline's proofs, so many fail and so many do not. Those of the latter that are gone are counted by reason.
	baselineWrong, baselineTrue int
	lost                        map[string]int
}

func (c *census) judge(t *testing.T, java javatest.JDK, batch []*randomMethod) {
	// Most methods assert what a default JVM finds true most often. The rest are for where the interpreter finds otherwise.
	for i, first := range runMethods(t, java, compileMethods(t, java, batch), batch, 32, false) {
		batch[i].negated = first.failed > first.passed != (batch[i].index%16 == 0)
	}
	classes := compileMethods(t, java, batch)
	var targets []string
	for class := range slices.Chunk(batch, methodsPerClass) {
		targets = append(targets, class[0].class())
	}
	found, before := map[string]report.Verdict{}, map[string]bool{}
	for _, v := range verdicts(t, classes, methodsPerClass*stepsPerMethod, nil, targets...) {
		found[v.Method] = v
	}
	if *baseline != "" {
		before = baselineProofs(t, classes, targets)
	}

	const calls = 768
	plain, used := runMethods(t, java, classes, batch, calls, false), runMethods(t, java, classes, batch, calls, true)
	for i, m := range batch {
		v, ok := found[m.name()]
		if !ok {
			t.Fatalf("%s has no verdict", m.name())
		}
		c.verdicts[v.Word()]++
		fails := plain[i].failed+used[i].failed > 0
		if fails && plain[i].failed == 0 {
			c.fragile++
		}
		if fails && v.Word() == report.Verified {
			c.wrong++
			t.Errorf("this is verified, but fails %d times on a default JVM and %d on a used one:\n%v\n%s", plain[i].failed, used[i].failed, m, m.holder())
		}
		switch {
		case !before[m.name()]:
		case fails || v.Word() == report.Violated:
			c.baselineWrong++
		case v.Word() == report.Bounded:
			reason, _, _ := strings.Cut(v.Bounds[0], " of Holder")
			c.lost[reason]++
			fallthrough
		default:
			c.baselineTrue++
		}
	}
}

func TestNoProofFailsOnAJVM(t *testing.T) {
	java, c := javatest.Default(t), census{verdicts: map[string]int{}, lost: map[string]int{}}
	t.Setenv("JAVA_HOME", java.Home)
	all := make([]*randomMethod, *methods)
	for i := range all {
		all[i] = newRandomMethod(i)
	}
	for batch := range slices.Chunk(all, methodsPerBatch) {
		c.judge(t, java, batch)
		t.Logf("so far: %v; %d fail only on the used JVM; %d proofs are wrong", c.verdicts, c.fragile, c.wrong)
	}
	if c.verdicts[report.Verified] < len(all)/4 || c.fragile == 0 {
		t.Error("too few methods are verified, or fail only on the used JVM, for the comparison to mean much")
	}
	if *baseline == "" {
		return
	}
	kept := c.baselineTrue
	for _, reason := range slices.Sorted(maps.Keys(c.lost)) {
		t.Logf("%5d proofs are lost to %s", c.lost[reason], reason)
		kept -= c.lost[reason]
	}
	t.Logf("the baseline has %d wrong proofs and %d true ones, of which %d stay", c.baselineWrong, c.baselineTrue, kept)
	if kept*100 < c.baselineTrue*95 {
		t.Error("that is fewer than 95%")
	}
}
