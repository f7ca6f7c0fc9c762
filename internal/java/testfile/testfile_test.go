package testfile

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const cart = Marker + `. Mind it.
package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class CartTest {
    private final Runnable noise = () -> { String brace = "}\"{"; char quote = '"'; };

    @Test
    @Timeout(value = 2)
    void totalReturnsOne() {
        int result = Cart.total(List.of("a, b"),
                2);

        assertEquals(1, result);
    }

    @Test
    void caf\u00e9Throws() {
        // This throws NullPointerException, which is unexpected and could be a bug.
        assertThrows(NullPointerException.class, () -> Cart.caf\u00e9(null));
    }
}
`

func ids(f *File) (list []string) {
	for _, test := range f.Tests {
		list = append(list, test.ID())
	}
	return list
}

func TestParse(t *testing.T) {
	f := Parse(strings.Replace(cart, "    @Test\n    void caf", "    @Nested class Part { @org.junit.Test void inner() {} }\n    @Test\n    void caf", 1))
	if diff := cmp.Diff([]string{"CartTest#totalReturnsOne", "CartTest$Part#inner", "CartTest#caféThrows"}, ids(f)); diff != "" || f.Package != "shop" {
		t.Fatalf("package %q; tests: %s", f.Package, diff)
	}
	if a := f.Tests[0].AssertionAt(19); a.Call != `Cart.total(List.of("a, b"), 2)` || a.Expected != "1" {
		t.Errorf("got the assertion %+v", a)
	}
	if exception, caught := f.Tests[2].Unexpected(); exception != "NullPointerException" || !caught {
		t.Errorf("got the exception %q, caught: %v", exception, caught)
	}
}

func TestWhatIsAnEdit(t *testing.T) {
	stamped := Parse(cart).Stamped("shop.Café")
	for change, isEdit := range map[[2]string]bool{
		{"    ", "\t"}:                         false,
		{"\n", "\r\n"}:                         false,
		{"// Generated", "\ufeff// Generated"}: false,
		{"// Generated", "/*\n * Licensed [yyyy].\n */\n// Generated"}: false,
		{" v2:", "\n// v2:"}: false,
		{"which is unexpected", "which\n// is unexpected"}: false,
		{"import java.util.List;", "import java.util.*;"}:  false,
		{"(1, result)", "( 1,result )"}:                    false,
		{"(1, result)", "(2, result)"}:                     true,
		{`"a, b"`, `"a,b"`}:                                true,
		{"int result", "intresult"}:                        true,
		{"class CartTest", "/** Mine. */ class CartTest"}:  true,
		{"package shop", "package till"}:                   true,
		{"Mind it", "Mine now"}:                            true,
	} {
		text := strings.ReplaceAll(stamped, change[0], change[1])
		if stamp := Parse(text).Stamp(); text == stamped || stamp.Subject != "shop.Café" || stamp.Unedited == isEdit {
			t.Errorf("%q: got %+v", change, stamp)
		}
	}
}

func TestWithoutThenWithGivesTheFileBack(t *testing.T) {
	f := Parse(cart)
	first, second := f.Without(f.Tests[1]), f.Without(f.Tests[0])
	if strings.Contains(first.Text, "assertThrows") || strings.Contains(second.Text, "List") || !strings.HasSuffix(first.Text, "result);\n    }\n}\n") {
		t.Errorf("a test has left something behind:\n%s\n%s", first.Text, second.Text)
	}
	joined, _ := first.With(second)
	if diff := cmp.Diff(cart, joined.Text); diff != "" {
		t.Error(diff)
	}
	if _, names := f.With(second); names["caféThrows"] != "caféThrows2" {
		t.Errorf("got the names %v", names)
	}
}

func TestTestsThatCannotShareAClass(t *testing.T) {
	const setUp = "    @BeforeEach void setUp() { save(1); }\n    private"
	base := strings.Replace(cart, "    private", setUp, 1)
	for _, change := range [][2]string{
		{"java.util.List", "java.awt.List"}, {"import java.util.List;", ""}, {"final Runnable", "final Thread"},
		{"class CartTest", "@ExtendWith(X.class) class CartTest"}, {"setUp() { save(1)", "prepare() { save(2)"},
	} {
		if joined, _ := Parse(base).With(Parse(strings.Replace(base, change[0], change[1], 1))); joined != nil {
			t.Errorf("%q: joined them", change)
		}
	}
	if joined, _ := Parse(base).With(Parse(cart)); joined == nil || len(joined.Tests) != 4 {
		t.Error("tests that need no set-up did not join those that have one")
	}
}

func TestAnyTextCanBeReadAndEdited(t *testing.T) {
	random, whole := rand.New(rand.NewPCG(1, 2)), Parse(cart)
	for range 5000 {
		from := random.IntN(len(cart))
		text := cart[:from] + cart[min(len(cart), from+random.IntN(1+random.IntN(200))):]
		if random.IntN(4) == 0 {
			text = cart[:from]
		}
		f := Parse(text)
		f.Stamp()
		f.With(whole)
		whole.With(f)
		for _, test := range f.Tests {
			test.AssertionAt(random.IntN(30))
			for _, s := range test.Statements() {
				f.Rewritten("", Change{s.Code, "run(" + s.Value.String() + ");"})
				s.Value.Calls()
			}
		}
		if len(f.Without(f.Tests...).Text) > len(text) {
			t.Fatalf("removing its tests lengthens %q", text)
		}
	}
}

func TestEditsKeepEveryOtherByte(t *testing.T) {
	saved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") + "// \xff" }
	f := Parse(saved(strings.Replace(cart, "(1, result)", `("one", result)`, 1)))
	updated := f.Rewritten("", Change{f.Tests[0].Statements()[1].Code, `assertEquals("é\"\u0001\n", result);`})
	want := saved(strings.NewReplacer("(1, result)", `("\u00e9\"\u0001\n", result)`, "CartTest", `Caf\u00e9Test`).Replace(cart))
	if diff := cmp.Diff(want, updated.Renamed("CaféTest").Text); diff != "" {
		t.Error(diff)
	}
}
