package classfile_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

// The methods hold what a patch must move: a jump to the first instruction, switches, handlers, a frame with an
// uninitialized object, a first frame near the end of the short form's range, and line numbers.
const patchSubject = `public class Target {
    Target(int x) {}
    static int loop(int x) { while (x > 3) x -= 3; return x; }
    static int choose(long skip, double d, int x) {
        switch (x) { case 1: return 10; case 2: return 20; case 3: return 30; }
        switch (x) { case 100: return 40; case 9000: return 50; default: return 60; }
    }
    int caught(String s) { try { return s.length(); } catch (NullPointerException e) { return e.getStackTrace()[0].getLineNumber(); } }
    static Target make(boolean b) { return new Target(b ? 1 : 2); }
    static int far(int x) { x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; x++; if (x > 0) x++; return x; }
    public String toString() { return "target"; }
    native void absent();
    public static void main(String[] args) {
        System.out.print(loop(8) + " " + choose(7, 0.5, 9000) + " " + make(true).caught(null) + " " + far(0));
    }
}
class Spy {
    static void see() { System.out.print("see;"); }
    static void see(int x) { System.out.print(x + ";"); }
    static void see(int x, double d, long l) { System.out.print(x + "," + d + "," + l + ";"); }
    static void see(Object a, Object b) { System.out.print(a + "," + b + ";"); }
}`

func TestPatch(t *testing.T) {
	classes := javatest.Default(t).Compile(t, map[string]string{"Target.java": patchSubject}, "-g")
	original, err := os.ReadFile(filepath.Join(classes, "Target.class"))
	if err != nil {
		t.Fatal(err)
	}
	spy := func(method string, args ...int) classfile.EntryCall {
		return classfile.EntryCall{Method: method, Class: "Spy", Callee: "see", Args: args}
	}
	patched, err := classfile.Patch(original, []classfile.EntryCall{
		spy("loop", 0), spy("choose", 2, 1, 0), spy("make"), spy("<init>", 0), spy("caught", classfile.Receiver, 0), spy("far"), spy("far", 0),
	})
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "Target.class"), patched, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, jdk := range javatest.JDKs(t) {
		out, err := exec.Command(jdk.Tool("java"), "-cp", dir+string(filepath.ListSeparator)+classes, "Target").CombinedOutput()
		if want := "8;9000,0.5,7;see;1;target,null;see;0;2 50 8 19"; err != nil || !strings.HasSuffix(string(out), want) {
			t.Errorf("%s: got %q (%v), want %q", jdk, out, err, want)
		}
	}

	otherOverload := spy("loop")
	otherOverload.Params = "J"
	for _, bad := range []classfile.EntryCall{
		spy("missing"), spy("absent"), otherOverload, spy("loop", 1), spy("loop", classfile.Receiver), spy("<init>", classfile.Receiver),
	} {
		if _, err := classfile.Patch(original, []classfile.EntryCall{bad}); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestPatchUsesResults(t *testing.T) {
	classes := javatest.Default(t).Compile(t, map[string]string{"Target.java": `public class Target {
    String name = "first";
    String join(long skip, String[] words) { return words.length > 0 ? name + words[0] : ""; }
    native int count(int x);
    static String text() throws Exception { return "old"; }
    public static void main(String[] args) throws Exception {
        System.out.print(new Target().join(0, args) + " " + new Target().count(4) + " " + text());
    }
}
class Spy {
    static Object other(Object target) { Target t = new Target(); t.name = "second"; return t; }
    static Object words(Object words) { return new String[] {"!"}; }
    static int count(int x) { return 2 * x; }
    static String text() { return "new"; }
}`})
	file := filepath.Join(classes, "Target.class")
	original, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	patched, err := classfile.Patch(original, []classfile.EntryCall{
		{Method: "join", Class: "Spy", Callee: "other", Args: []int{classfile.Receiver}, Use: classfile.ReplaceArgument},
		{Method: "join", Class: "Spy", Callee: "words", Args: []int{1}, Use: classfile.ReplaceArgument},
		{Method: "count", Class: "Spy", Callee: "count", Args: []int{0}, Use: classfile.ReplaceBody},
		{Method: "text", Class: "Spy", Callee: "text", Use: classfile.ReplaceBody},
		{Method: "missing", Class: "Spy", Callee: "text", Optional: true},
	})
	dir := t.TempDir()
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "Target.class"), patched, 0o644))
	if err != nil {
		t.Fatal(err)
	}
	out, err := exec.Command(javatest.Default(t).Tool("java"), "-cp", dir+string(filepath.ListSeparator)+classes, "Target").CombinedOutput()
	if want := "second! 8 new"; err != nil || !strings.HasSuffix(string(out), want) {
		t.Errorf("got %q (%v), want %q", out, err, want)
	}
}
