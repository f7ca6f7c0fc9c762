package classfile_test

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

// extremes returns a class that needs the wide encodings, and the opcodes that libraries seldom use.
func extremes() string {
	var locals strings.Builder
	for i := range 130 {
		fmt.Fprintf(&locals, "long v%d = %d;\n", i, i)
	}
	return `class Extremes {
    void wide() {` + locals.String() + `int i = -1; i += 1000; i -= 200; float f = i; double d = f; Object o = d; }
    void far(int n) { while (n > 0) {` + strings.Repeat("n += 1000;", 6000) + `} }
    Object rare(float f, double d, long[] a, int n) {
        f = -f % 2f - 1f; d %= (long) f; a[0] = a[1]++; n = (short) (byte) (char) (int) f;
        switch (n) { case -2: case -1: case 1: n++; }
        switch (n) { case Integer.MIN_VALUE: case 7: n--; }
        return new int[n][2][];
    }
}`
}

// javapRules rewrite javap's spelling of an instruction into that of spell.
var javapRules = []struct {
	pattern     *regexp.Regexp
	replacement string
}{
	{regexp.MustCompile(`//.*|[#,{]`), ""},
	{regexp.MustCompile(`\s+`), " "},
	{regexp.MustCompile(`2?_w `), " "},
	{regexp.MustCompile(`_m1`), " -1"},
	{regexp.MustCompile(`(const|load|store)_(\d)`), "$1 $2"},
	{regexp.MustCompile(`[bs]ipush`), "iconst"},
	{regexp.MustCompile(`(table|lookup)switch`), "switch"},
	{regexp.MustCompile(`(invoke(?:interface|dynamic) \d+) \d+`), "$1"},
}

func spell(instrs []classfile.Instr) []string {
	var lines []string
	for _, in := range instrs {
		line := fmt.Sprintf("%d: %v", in.PC, in.Op)
		switch op := in.Op; {
		case op.IsJump():
			line += fmt.Sprint(" ", instrs[in.Target].PC)
		case op == classfile.OpIinc, op == classfile.OpMultianewarray:
			line += fmt.Sprint(" ", in.A, in.B)
		case op == classfile.OpNewarray:
			line += " " + strings.Fields("boolean char float double byte short int long")[in.A-4]
		case in.A != 0, op >= classfile.OpIconst && op <= classfile.OpAload, op >= classfile.OpIstore && op <= classfile.OpAstore:
			line += fmt.Sprint(" ", in.A)
		}
		lines = append(lines, line)
		if s := in.Switch; s != nil {
			for i, key := range s.Keys {
				lines = append(lines, fmt.Sprintf("%d: %d", key, instrs[s.Targets[i]].PC))
			}
			lines = append(lines, fmt.Sprint("default: ", instrs[s.Default].PC))
		}
	}
	return lines
}

func TestDecodeAgreesWithJavap(t *testing.T) {
	names := []string{"Extremes", "java/math/BigDecimal", "java/lang/Math", "java/util/Arrays", "java/util/concurrent/ConcurrentHashMap"}
	instrLine := regexp.MustCompile(`(?m)^ +(-?\d+|default): .*$`)
	for _, jdk := range javatest.JDKs(t) {
		dir := jdk.Compile(t, map[string]string{"Extremes.java": extremes()})
		listing, err := exec.Command(jdk.Tool("javap"), append([]string{"-J-XX:TieredStopAtLevel=1", "-c", "-p", "-cp", dir}, names...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		want := instrLine.FindAllString(string(listing), -1)
		got := spellClasses(t, jdk, dir, names)
		if len(got) != len(want) || len(got) == 0 {
			t.Fatalf("JDK %d: got %d lines, javap has %d", jdk.Version, len(got), len(want))
		}
		for i, line := range want {
			for _, rule := range javapRules {
				line = rule.pattern.ReplaceAllString(line, rule.replacement)
			}
			if got[i] != strings.TrimSpace(line) {
				t.Fatalf("JDK %d: got %q, javap has %q", jdk.Version, got[i], want[i])
			}
		}
	}
}

func spellClasses(t *testing.T, jdk javatest.JDK, dir string, names []string) []string {
	t.Helper()
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, dir)
	if err != nil {
		t.Fatal(err)
	}
	defer path.Close()
	var lines []string
	for _, name := range names {
		c, err := path.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range c.Methods {
			if m.Code == nil {
				continue
			}
			instrs, err := m.Code.Decode()
			if err != nil {
				t.Fatal(err)
			}
			lines = append(lines, spell(instrs)...)
		}
	}
	return lines
}

func TestDecodeSubroutines(t *testing.T) {
	code := classfile.Code{Bytes: []byte("\xa8\x00\x08" + "\xc9\x00\x00\x00\x05" + "\xa9\x01" + "\xc4\xa9\x01\x00")}
	instrs, err := code.Decode()
	expect(t, err, nil)
	expect(t, spell(instrs), []string{"0: jsr 8", "3: jsr 8", "8: ret 1", "10: ret 256"})
	expect(t, classfile.IndexOf(instrs, len(code.Bytes)), 4)
}

func TestDistinct(t *testing.T) {
	s := classfile.Switch{Keys: []int32{1, 2, 3, 4}, Targets: []int{9, 5, 9, 2}, Default: 5}
	expect(t, s.Distinct(), []int{5, 9, 2})
}

const zeroWord = "\x00\x00\x00\x00"

var malformedCode = []struct{ bytes, want string }{
	{"\x11\x00", "too short"},
	{"\xca", "unknown opcode 202"},
	{"\xa7\x00\x01", "pc 1"},
	{"\xa7\x00\x03", "pc 3"},
	{"\xa7\xff\xff", "pc -1"},
	{"\xc4\x60\x00\x00", "cannot modify iadd"},
	{"\xbc\x03", "unknown type"},
	{"\xc5\x00\x01\x00", "no dimensions"},
	{"\xaa\x00\x00\x00" + zeroWord + "\x80\x00\x00\x00\x7f\xff\xff\xff", "4294967296 cases"},
	{"\xab\x00\x00\x00" + zeroWord + "\x00\x00\x00\x02" + strings.Repeat(zeroWord, 4), "do not ascend"},
}

func TestMalformedCode(t *testing.T) {
	for _, c := range malformedCode {
		_, err := (&classfile.Code{Bytes: []byte(c.bytes)}).Decode()
		if !errors.Is(err, classfile.ErrMalformed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%x: got %v, want %q", c.bytes, err, c.want)
		}
	}
	for _, h := range []classfile.Handler{{Start: 1, End: 2}, {End: 1}, {End: 4}, {End: 2, Target: 3}, {Start: 2, End: 2}} {
		if _, err := (&classfile.Code{Bytes: []byte("\x10\x00\xac"), Handlers: []classfile.Handler{h}}).Decode(); err == nil {
			t.Errorf("the handler %+v passes", h)
		}
	}
}

// checkDecoded checks what callers of Decode rely on.
func checkDecoded(t *testing.T, code *classfile.Code) {
	t.Helper()
	instrs, err := code.Decode()
	if err != nil && !errors.Is(err, classfile.ErrMalformed) {
		t.Fatal(err)
	}
	for i, in := range instrs {
		targets := []int{in.Target}
		if in.Op == classfile.OpSwitch {
			targets = in.Switch.Distinct()
		}
		for _, target := range targets {
			if target < 0 || target >= len(instrs) {
				t.Errorf("%+v jumps out of %d instructions", in, len(instrs))
			}
		}
		if classfile.IndexOf(instrs, in.PC) != i || strings.HasPrefix(in.Op.String(), "opcode") {
			t.Errorf("instruction %d is %+v", i, in)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range malformedCode {
		f.Add([]byte(c.bytes))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkDecoded(t, &classfile.Code{Bytes: data}) })
}
