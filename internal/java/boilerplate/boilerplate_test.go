package boilerplate

import (
	"os"
	"path/filepath"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

// Lombok gives all that it writes the line of its annotation, so Data has one line.
const source = `@interface Generated {}
class Bean {
	static int total;
	int n;
	long wide;
	Bean next;
	Bean(int n) { this.n = n; }
	int getter() { return n; }
	int plusOne() { return n + 1; }
	int ofNext() { return next.n; }
	int ofArgument(Bean other) { return other.n; }
	static int ofClass() { return total; }
	void setter(long wide) { this.wide = wide; }
	void setsNegated(int n) { this.n = -n; }
	void setsConstant(int n) { this.n = 1; }
	void setsArgument(Bean other) { other.next = this; }
	Bean fluent(Bean next) { this.next = next; return this; }
	Bean returnsArgument(Bean next) { this.next = next; return next; }
	@Generated int marked() { return n > 0 ? 1 : 2; }
	@Deprecated int markedOtherwise() { return n > 0 ? 1 : 2; }
	native int withoutCode();
}
class Data { boolean canEqual(Object o) { return o instanceof Data; } public boolean equals(Object o) { return canEqual(o); } public int hashCode() { return 59; } int own() { return 1; }
	public String toString() { return "by hand"; }
}
class Handwritten {
	boolean canEqual(Object o) { return o instanceof Handwritten; }
	public boolean equals(Object o) { return canEqual(o); }
}`

func TestOf(t *testing.T) {
	dir := javatest.Default(t).Compile(t, map[string]string{"Bean.java": source})
	// Any other method is None.
	want := map[string]Kind{
		"Bean.getter": Getter, "Bean.setter": Setter, "Bean.fluent": Setter, "Bean.marked": Generated,
		"Data.canEqual": Generated, "Data.equals": Generated, "Data.hashCode": Generated,
	}
	for _, name := range []string{"Bean", "Data", "Handwritten"} {
		data, err := os.ReadFile(filepath.Join(dir, name+".class"))
		if err != nil {
			t.Fatal(err)
		}
		class, err := classfile.Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range class.Methods {
			key := name + "." + m.Name
			if got := Of(class, m); got != want[key] {
				t.Errorf("%s: got kind %d, want %d", key, got, want[key])
			}
			delete(want, key)
		}
	}
	if len(want) > 0 {
		t.Errorf("the source lacks %v", want)
	}
}
