package cover

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

const small = `class Small {
    static int clamp(int n) {
        if (n < 0)
            n = 0;
        return Math.abs(n);
    }
    static int pick(int n) {
        switch (n) {
            case 1: n++;
            case 2: case 3: return n;
            default: return 0;
        }
    }
    static void guarded(int n) {
        try {
            n /= n;
        } finally {
            if (n > 0) n++;
        }
    }
    static void asserts(int n) { assert n > 0; }
    native void elsewhere();
}`

func compile(t *testing.T, name, source string) []*classfile.Class {
	t.Helper()
	jdk := javatest.Default(t)
	return family(t, openPath(t, jdk, jdk.Compile(t, map[string]string{name + ".java": source})), name)
}

func TestPlan(t *testing.T) {
	class := compile(t, "Small", small)[0]
	m := mapOf(t, class, class)
	// Probe 0 is the constructor's.
	for name, want := range map[string]*Plan{
		// 0 iload, 1 ifge 4, 2 iconst, 3 istore, 4 iload, 5 invokestatic, 6 ireturn
		"clamp": {
			Jump: map[[2]int]int{{1, 4}: 1}, Fall: map[int]int{3: 2}, Exit: map[int]int{6: 3}, Site: map[int]int{1: 0},
		},
		// 0 iload, 1 switch, 2 iinc, 3 iload, 4 ireturn, 5 iconst, 6 ireturn
		"pick": {
			Jump: map[[2]int]int{{1, 3}: 4}, Fall: map[int]int{2: 5}, Exit: map[int]int{4: 6, 6: 7}, Site: map[int]int{1: 2},
		},
	} {
		if diff := cmp.Diff(want, m.Plan(class.Method(name, "(I)I"))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	if plan := m.Plan(class.Method("elsewhere", "()V")); plan != nil {
		t.Errorf("a native method has the plan %+v", plan)
	}
	if e := m.Edges()[4]; e != (Edge{Class: class, Method: class.Method("pick", "(I)I"), Instr: 1, Line: 8, First: 2, Ways: 3, Counted: true}) {
		t.Errorf("the last edge of the switch is %+v", e)
	}
}

func TestProbesCoverTheGoalsOfTheirEdges(t *testing.T) {
	class := compile(t, "Small", small)[0]
	m := mapOf(t, class)
	// The probes are those of TestPlan. The switch's edges are 2 (default), 3 (case 1) and 4 (cases 2 and 3).
	for probe, edge := range map[int]int{1: 1, 2: 0, 4: 4, 5: 3, 7: 2} {
		covered := slices.Collect(m.Goals(setOf(m.Probes(), probe)).All())
		branches := slices.DeleteFunc(covered, func(goal int) bool { return !m.IsBranch(goal) })
		if !slices.Equal(branches, m.EdgeGoals(edge)) {
			t.Fatalf("probe %d covers the branches %v, but edge %d stands for %v", probe, branches, edge, m.EdgeGoals(edge))
		}
		e := m.Edges()[edge]
		if c, method, line := m.Describe(branches[0]); c != class || method != e.Method || line != e.Line {
			t.Errorf("the goal of edge %d is in %s at line %d", edge, method.Name, line)
		}
	}
}

func TestEdgesAfterFilters(t *testing.T) {
	m := mapOf(t, compile(t, "Small", small)...)
	goals := map[string][][]int{}
	for id, e := range m.Edges() {
		goals[e.Method.Name] = append(goals[e.Method.Name], m.EdgeGoals(id))
		if e.Counted != (len(m.EdgeGoals(id)) > 0) {
			t.Errorf("edge %d: Counted is %v, but its goals are %v", id, e.Counted, m.EdgeGoals(id))
		}
	}
	if g := goals["guarded"]; len(g) != 4 || !cmp.Equal(g[:2], g[2:]) || slices.Equal(g[0], g[1]) {
		t.Errorf("two copies of a finally block should share two goals, but have %v", g)
	}
	if g := goals["asserts"]; len(g) != 4 || g[0] != nil || g[1] != nil || g[2] == nil || g[3] == nil {
		t.Errorf("only the condition of an assert should have goals, but its edges have %v", g)
	}
}

func TestReachable(t *testing.T) {
	classes := compile(t, "Calls", `import java.util.*;
class Calls {
    static int direct() { return callee() + Math.abs(1); }
    private static int callee() { return 1; }
    private static int abs(int n) { return n; }
    static Runnable lambda() { return () -> callee(); }
    static java.util.function.IntSupplier reference() { return Calls::callee; }
    static int virtual(Base b) { return b.size(); }
    static int inherited() { return Derived.shared(); }
    static int touch() { return Lazy.value; }
    static Object callback() { return new TreeSet<>(List.of(new Key())); }
    static Object unknownSuper() { return new Listing(); }
    static class Base { int size() { return 0; } static int shared() { return 2; } }
    static class Derived extends Base { int size() { return 1; } int size(int n) { return n; } }
    static class Lazy { static int value = callee(); }
    static class Key implements Comparable<Key> {
        public int compareTo(Key k) { return 0; }
        public String toString() { return ""; }
        public int unrelated() { return 0; }
    }
    static class Listing extends AbstractList<Object> {
        public Object get(int i) { return null; }
        public int size() { return 0; }
        private void hidden() {}
    }
}`)
	m := mapOf(t, classes...)
	for root, want := range map[string][]string{
		"direct":       {".callee", ".direct"},
		"lambda":       {".callee", ".lambda", ".lambda$lambda$0"},
		"reference":    {".callee", ".reference"},
		"virtual":      {"$Base.size", "$Derived.size", "$Listing.size", ".virtual"},
		"inherited":    {"$Base.shared", ".inherited"},
		"touch":        {"$Lazy.<clinit>", ".callee", ".touch"},
		"callback":     {"$Key.<init>", "$Key.compareTo", "$Key.toString", ".callback"},
		"unknownSuper": {"$Listing.<init>", "$Listing.get", "$Listing.size", ".unknownSuper"},
	} {
		i := slices.IndexFunc(classes[0].Methods, func(m *classfile.Method) bool { return m.Name == root })
		var got []string
		for goal := range m.Reachable(classes[0].Methods[i : i+1]).All() {
			class, method, _ := m.Describe(goal)
			got = append(got, class.Name[len("Calls"):]+"."+method.Name)
		}
		slices.Sort(got)
		got = slices.Compact(got)
		if !slices.Equal(got, want) {
			t.Errorf("%s reaches %v, want %v", root, got, want)
		}
	}
}

func classWithCode(code ...byte) *classfile.Class {
	return &classfile.Class{Name: "A", Methods: []*classfile.Method{{Name: "m", Desc: "()V", Code: &classfile.Code{Bytes: code}}}}
}

func TestMalformedCodeIsAnError(t *testing.T) {
	if _, err := New([]*classfile.Class{classWithCode(byte(classfile.OpGoto), 0, 1)}); !errors.Is(err, classfile.ErrMalformed) {
		t.Errorf("got %v", err)
	}
}

func TestSubroutineIsCountedOnce(t *testing.T) {
	const jsr, ret, astore, exit = classfile.OpJsr, classfile.OpRet, classfile.OpAstore, classfile.OpReturn
	class := classWithCode(byte(jsr), 0, 7, byte(jsr), 0, 4, byte(exit), byte(astore), 0, byte(ret), 0)
	m := mapOf(t, class)
	if got := m.Count(setOf(m.Probes(), 0, 1)); got != (Counts{Instructions: 5, InstructionsCovered: 5}) {
		t.Errorf("got %+v", got)
	}
}

// FuzzNew checks that whatever parses can be mapped, though no verifier has seen it.
func FuzzNew(f *testing.F) {
	for _, s := range samplesIn(f, "", javatest.Default(f).CompileDir(f, "testdata/constructs", "-g:none")) {
		f.Add(s.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		class, err := classfile.Parse(data)
		if err != nil {
			return
		}
		m, err := New([]*classfile.Class{class})
		if err != nil {
			return
		}
		all := NewSet(m.Probes())
		for probe := range m.Probes() {
			all.Add(probe)
		}
		if !m.Reachable(class.Methods).Contains(m.Goals(all)) {
			t.Error("a goal can be covered, but no method reaches it")
		}
	})
}

func BenchmarkNew(b *testing.B) {
	classes := family(b, openPath(b, javatest.Default(b), ""), "java/util/regex/Pattern")
	for b.Loop() {
		mapOf(b, classes...)
	}
}

func BenchmarkGoals(b *testing.B) {
	m := mapOf(b, family(b, openPath(b, javatest.Default(b), ""), "java/util/regex/Pattern")...)
	probes := NewSet(m.Probes())
	for i := range 50 {
		probes.Add(i * m.Probes() / 50)
	}
	for b.Loop() {
		m.Goals(probes)
	}
}
