package ir

import (
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

func open(t *testing.T, jdk javatest.JDK, source string) *classpath.Path {
	t.Helper()
	dir := jdk.Compile(t, map[string]string{"A.java": source})
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

func TestLocalsAndConstantsCostNoInstructions(t *testing.T) {
	class, err := open(t, javatest.Default(t), `class A {
		static long sum(long n) { long s = 0; for (long i = 0; i < n; i++) s += i * 3; return s; } }`).Load("A")
	if err != nil {
		t.Fatal(err)
	}
	fn, err := Lower(class, class.Method("sum", "(J)J"), Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	const want = `0: move r2 #0
1: move r4 #0
2: ifge r4 r0 @7
3: lmul r8 r4 #3
4: ladd r2 r2 r8
5: ladd r4 r4 #1
6: goto @2
7: return r2
`
	if got := fn.String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// Every register and jump of every method must be in range: the interpreter relies on it.
func TestLowersTheJDK(t *testing.T) {
	names := strings.Fields(`java/lang/String java/lang/Character java/math/BigDecimal java/math/BigInteger
		java/util/concurrent/ConcurrentHashMap java/util/regex/Pattern java/util/DualPivotQuicksort
		java/io/ObjectInputStream java/util/GregorianCalendar java/lang/invoke/MethodHandles`)
	for _, jdk := range javatest.JDKs(t) {
		path := open(t, jdk, "class A {}")
		for _, name := range names {
			class, err := path.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, method := range class.Methods {
				if method.Code != nil {
					check(t, class, method)
				}
			}
		}
	}
}

func check(t *testing.T, class *classfile.Class, method *classfile.Method) {
	t.Helper()
	fn, err := Lower(class, method, Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	limits := map[byte]int{'r': fn.Registers, 'j': len(fn.Code), 's': len(fn.Refs)}
	for i, in := range fn.Code {
		for j, operand := range [...]int32{in.A, in.B, in.C} {
			if limit, ok := limits[in.operands()[j]]; ok && (operand < 0 || int(operand) >= limit) {
				t.Fatalf("%s.%s: instruction %d is out of range:\n%v", class.Name, method.Name, i, fn)
			}
		}
	}
}

func TestMalformedCodeIsAnError(t *testing.T) {
	for want, code := range map[string][]byte{
		"underflows":   {0x60, 0xac},                   // iadd, ireturn
		"overflows":    {0x03, 0x03, 0x03, 0xac},       // three pushes
		"out of range": {0x15, 9, 0xac},                // iload 9
		"off the end":  {0x00},                         // nop
		"differs":      {0x03, 0x03, 0x99, 0xff, 0xfe}, // a loop that leaves a value each time
		"half of":      {0x09, 0xac},                   // lconst_0, ireturn
	} {
		method := &classfile.Method{Name: "m", Code: &classfile.Code{MaxStack: 2, MaxLocals: 1, Bytes: code}}
		if _, err := Lower(&classfile.Class{Name: "A"}, method, Hooks{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
