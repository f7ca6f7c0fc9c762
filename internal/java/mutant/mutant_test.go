package mutant

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

const (
	condition  = "always jump, never jump"
	comparison = condition + ", boundary, opposite boundary"
)

var shortNames = [...]string{
	AlwaysJump: "always jump", NeverJump: "never jump", Boundary: "boundary", OppositeBoundary: "opposite boundary",
	Operator: "operator", SkipCall: "skip call", ReturnEmpty: "return empty", ReturnTrue: "return true",
	KeepOperand: "keep", SkipStore: "skip store", CapArgument: "cap", FirstElement: "first", AlwaysDefault: "always default", NeverDefault: "never default",
	InclusiveTime: "inclusive", DayLater: "day later", ExactText: "exact", OtherRounding: "rounding",
}

// Each member is on a line of its own. Semicolons part the instructions that have mutants, and a minor one is in brackets.
type member struct{ source, mutants string }

var members = []member{
	{"void less(int a, int b) { if (a < b) n = 1; }", comparison},
	{"void negative(int a) { if (a < 0) n = 1; }", comparison},
	{"void lessLong(long a, long b) { if (a <= b) n = 1; }", comparison},
	{"void lessDouble(double a, double b) { if (a < b) n = 1; }", condition + ", boundary"},
	{"void equal(int a, int b) { if (a == b) n = 1; }", condition},
	{"void isNull(Object a) { if (a == null) n = 1; }", condition},
	{"void asserts(boolean a) { assert a; }", condition},
	{"void switches(int a) { switch (a) { case 1: n = 1; case 2: n = 2; } }", ""},
	{"void computes(int a, double d) { n = -a << 2 & a; a++; d = d / 2; }", "operator; operator; operator; operator; operator"},
	{"void converts(long a) { n = (int) a; }", ""},
	{"void calls(java.util.List<A> a) { a.clear(); a.size(); new A(); System.gc(); }", "skip call; skip call"},
	{`void logs(java.util.logging.Logger log) { log.info(""); }`, ""},
	{"int number() { return n; }", "return empty"},
	{"int one() { return 1; }", "return empty"},
	{"int zero() { return 0; }", ""},
	{"Object none() { return null; }", ""},
	{"boolean flag(boolean a) { return a; }", "return empty, return true"},
	{"Boolean boxed(Boolean a) { return a; }", "return empty, return true"},
	{"boolean yes() { return true; }", "return empty"},
	{"boolean no() { return false; }", "return true"},
	{"boolean either(boolean a) { return !a; }", condition + "; return empty, return true"},
	{"void lambda() { Runnable r = () -> n++; }", "operator"},
	{"public String get() { return text; }", "return empty"}, // Its bridge has none.
	{`static String text = System.nanoTime() > 0 ? "a" : "b"; int n;`, ""},
}

var membersWithValues = []member{
	{"int n; void adds(int a) { n += a; }", "operator, (keep), (keep); (skip store)"},
	{"void trims(String s) { s = s.trim(); }", "(keep)"},
	{"void clamps(long a, long b) { a = Math.max(a, b); }", "keep, keep"},
	{"void defaults(java.util.Optional<A> a, A b) { b = a.orElse(b); }", "always default, never default"},
	{"void orders(java.time.LocalDate a, String s) { boolean b = a.isAfter(a); b = s.isBlank(); }", "inclusive, day later; (exact)"},
	{"void rounds(java.math.BigDecimal a) { a = a.setScale(n, null); a = a.divide(a, (java.math.RoundingMode) null); }", "(keep), (cap), (rounding); (keep), (keep), (rounding)"},
	{"void passes(A a) { adds(a.size()); }", "(skip call); skip call, (cap)"},
	{"void keeps(java.util.List<A> a) { a.add(this); a.forEach(null); }", "(skip call); skip call, (first)"},
	{"java.util.List<A> lists(java.util.List<A> a) { return a; }", "return empty, (return empty)"},
	{`void logs(java.util.logging.Logger log) { log.info("" + size()); }`, ""},
	{"int size() { return 0; } A(int a) { n = a; } public String get() { return null; }", ""},
}

func compile(t *testing.T, source string, opts Options) *Set {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(javatest.Default(t).Compile(t, map[string]string{"A.java": source}, "-g"), "A.class"))
	if err != nil {
		t.Fatal(err)
	}
	class, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return New([]*classfile.Class{class}, opts)
}

// byLine describes the mutants of each line, by way of their sites.
func byLine(set *Set) map[int]string {
	lines := map[int]string{}
	for id, m := range set.All {
		separator := ", "
		for _, ids := range set.Sites(m.Method) {
			if int(ids[0]) == id {
				separator = "; "
			}
		}
		name := shortNames[m.Kind]
		if m.Minor {
			name = "(" + name + ")"
		}
		lines[m.Line] = strings.TrimPrefix(fmt.Sprint(lines[m.Line], separator, name), "; ")
	}
	return lines
}

func TestTheMutantsOfEachInstruction(t *testing.T) {
	checkMembers(t, members, Options{})
	checkMembers(t, membersWithValues, Options{Values: true})
}

func checkMembers(t *testing.T, members []member, opts Options) {
	t.Helper()
	source := "class A implements java.util.function.Supplier<String> {\n"
	for _, m := range members {
		source += m.source + "\n"
	}
	lines := byLine(compile(t, source+"}", opts))
	if lines[1] != "" {
		t.Errorf("the code that javac wrote has the mutants %q", lines[1])
	}
	for i, m := range members {
		if got := lines[i+2]; got != m.mutants {
			t.Errorf("%s\n got %q\nwant %q", m.source, got, m.mutants)
		}
	}
}

func TestOnlyARecordsOwnCodeHasMutants(t *testing.T) {
	var methods []string
	for _, m := range compile(t, "record A(int n) { int twice() { return 2 * n; } }", Options{}).All {
		methods = append(methods, m.Method.Name)
	}
	if got := strings.Join(methods, " "); got != "twice twice" {
		t.Errorf("the mutants are in %q", got)
	}
}
