package lastcheck

import (
	"testing"

	"clew/internal/java/testfile"
)

// The messages are those of AssertJ 3.11 and 3.27, and of TestNG 6.14.
func TestOutcomeInOtherLibraries(t *testing.T) {
	const thrownBy = `assertThatThrownBy(() -> f()).isInstanceOf(IllegalStateException.class).hasMessage("a")`
	for _, c := range []struct{ statement, message, expected, outcome string }{
		{"assertThat(f()).isEqualTo(499L)", "\nExpecting:\n <599L>\nto be equal to:\n <499L>\nbut was not.", "499L", "599L"},
		{`assertThat(f()).isEqualTo("a\nb")`, "\nexpected: \n  \"a\n  b\"\n but was: \n  \"a\n  c\"", `"a\nb"`, `"a\nc"`},
		{"assertThat(f()).hasSize(1)", "\nExpected size: 1 but was: 2 in:\n[1, 2]", "1", "2"},
		{"assertThat(f()).isEmpty()", "\nExpecting empty but was: [1]", "empty", "[1]"},
		{"assertThat(f()).isNotNull()", "\nExpecting actual not to be null", "not null", "null"},
		{thrownBy, "\nExpecting code to raise a throwable.", "throws IllegalStateException", "no exception"},
		{
			thrownBy, "\nExpecting:\n <java.lang.Error: x>\nto be an instance of:\n <java.lang.IllegalStateException>\nbut was:\n <\"java.lang.Error: x\n\tat F.f\">",
			"throws IllegalStateException", "throws java.lang.Error: x",
		},
		{thrownBy, "\nExpecting message to be:\n  \"a\"\nbut was:\n  \"b\"\n\nThrowable that failed the check:\n\nx", `"a"`, `"b"`},
		{`assertEquals(f(), "a")`, "expected [a] but found [b]", `"a"`, `"b"`},
		{"expectThrows(Error.class, () -> f())", "Expected Error to be thrown, but nothing was thrown", "throws Error", "no exception"},
	} {
		file := testfile.Parse("import org.testng.annotations.Test; class FTest { @Test public void f() { " + c.statement + "; } }")
		fault := Fault{Test: file.Tests[0], Kind: Fails, Reason: c.message, Exception: "java.lang.AssertionError", Line: 1}
		if expected, outcome := fault.Assertion().Expected, fault.Outcome(); expected != c.expected || outcome != c.outcome {
			t.Errorf("%s: was %s, now %s; want %s and %s", c.statement, expected, outcome, c.expected, c.outcome)
		}
	}
}
