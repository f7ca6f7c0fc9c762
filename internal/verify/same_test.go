package verify_test

import (
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/pipeline"
	"clew/internal/report"
)

var pairs = flag.Int("pairs", 50, "how many random methods TestNoMethodThatDiffersIsProvedTheSame edits")

// resultForms adds to the forms of texts all that a call can leave for its caller. R stands for a result.
func resultForms() grammar {
	forms := maps.Clone(textForms)
	forms['T'] = append(slices.Clone(forms['T']), "(T + T)", "(T + I)", "(B ? T : T)", "String.valueOf(I)", `String.format("%s-%d", T, I)`,
		"new StringBuilder().append(T).append((char) I).append(B).toString()", "new StringBuilder(T).insert(0, 'b').toString()")
	forms['S'] = []string{
		"", "", "x = I;", "y += I;", "t[1] = I;", "t[I & 1] += I;", "System.out.println(T);",
		"if (B) { S } else { S }", "if (B) return R;", "if (B) throw new IllegalStateException();", "System.err.print(I);", "S S",
	}
	forms['R'] = []string{
		"I", "T", "T", "t", "B", "(long) I", "(I * 0.0)",
		"new Box(I, T)", "new int[] {I, I}", "new int[I & 3]", "t.clone()", "java.util.Arrays.asList(R, R)", "(B ? (Object) R : R)", "new StringBuilder(T)",
	}
	return forms
}

// slips are small edits, of which many change nothing.
var slips = [][2]string{
	{" < ", " <= "}, {" > ", " >= "}, {" + ", " - "}, {" += ", " = "}, {" & ", " | "}, {" == ", " != "}, {`([^"'\w])a\b`, "${1}b"}, {`\bx\)`, "a)"}, {`\by\b`, "x"}, {`([^%\w])s\b`, `${1}"a"`},
	{`\bc\b`, "!c"}, {`\bt\b`, "t.clone()"}, {`\.out\.`, ".err."}, {`\.trim\(\)`, ""}, {`\b1\b`, "2"}, {`\(([sab]) \+ ([^()]+)\)`, "($2 + $1)"}, {`([^%\w])s\b`, `${1}(s + "")`},
	{"State", "Argument"},
}

// randomPair returns a method, and the same with one slip. A slip may keep it from compiling, so only those of a few kinds touch a string.
func randomPair(index int) (before, after string) {
	w := writer{rand.New(rand.NewPCG(*seed, uint64(index))), resultForms()}
	before = w.make('S', w.IntN(2)) + " return " + w.make('R', 1+w.IntN(2)) + ";"
	after = before
	for _, i := range w.Perm(len(slips)) {
		pattern := regexp.MustCompile(slips[i][0])
		if places := pattern.FindAllStringSubmatchIndex(before, -1); len(places) > 0 && (slips[i][0] != " + " || !strings.ContainsAny(before, `s"`)) {
			at := places[w.IntN(len(places))]
			after = before[:at[0]] + string(pattern.ExpandString(nil, slips[i][1], before, at)) + before[at[1]:]
			break
		}
	}
	head := fmt.Sprintf("public static Object m%d(byte a, byte b, boolean c, String s, int[] t) { int x = a, y = b; ", index)
	if w.IntN(2) == 0 {
		head += "if (s == null || t == null || s.length() > 2 || t.length > 2) return null; "
	}
	return head + before + " }\n", head + after + " }\n"
}

func TestNoMethodThatDiffersIsProvedTheSame(t *testing.T) {
	java := javatest.Default(t)
	t.Setenv("JAVA_HOME", java.Home)
	sources, err := javatest.ReadSources("testdata/same")
	if err != nil {
		t.Fatal(err)
	}
	referee, counts := java.Compile(t, sources), map[string]int{}
	for first := 0; first < *pairs; first += methodsPerClass {
		var before, after strings.Builder
		shown := map[string]string{}
		for i := first; i < first+methodsPerClass; i++ {
			was, is := randomPair(i)
			before.WriteString(was)
			after.WriteString(is)
			shown[fmt.Sprint("Pairs.m", i)] = was + is
		}
		compile := func(methods *strings.Builder) string {
			return java.Compile(t, map[string]string{"Pairs.java": "public class Pairs {\npublic record Box(int n, String text) {}\n" + methods.String() + "}"}, "-nowarn")
		}
		old, current := compile(&before), compile(&after)
		differing, err := exec.CommandContext(t.Context(), java.Tool("java"), "-XX:TieredStopAtLevel=1", "-cp", referee, "Referee", old, current).Output()
		if err != nil {
			t.Fatal(err)
		}
		diff, err := pipeline.Diff(t.Context(), pipeline.Options{
			Classpath: current, Comparison: pipeline.Comparison{OldClasspath: old}, Strategy: pipeline.StrategyAuto, ConfigFile: "none", Workers: 1,
			MaxSteps: 20_000_000, MaxMemory: 1 << 30, MaxArraySize: 20, Verification: pipeline.Verification{DeepenArrays: true}, Solver: javatest.Z3(t), Log: slog.New(slog.DiscardHandler),
		})
		if err != nil {
			t.Fatal(err)
		}
		verdicts := map[string]string{}
		for _, m := range diff.Methods {
			verdicts[m.Method] = m.Verdict
			counts[m.Verdict]++
		}
		for name := range strings.FieldsSeq(string(differing)) {
			counts["seen to differ"]++
			switch verdicts[name] {
			case report.Differs:
			case report.Bounded:
				counts["missed"]++
				t.Logf("no difference is found:\n%s", shown[name])
			default:
				t.Errorf("these differ on a JVM, but the verdict is %q:\n%s", verdicts[name], shown[name])
			}
		}
	}
	t.Log(counts)
	if counts[report.Same] < *pairs/20 || counts["missed"] > counts["seen to differ"]/10 {
		t.Error("too few methods are proved the same, or too many differences are missed")
	}
}
