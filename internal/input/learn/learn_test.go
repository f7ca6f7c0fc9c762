package learn

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/testcase"
)

const order = `package shop;
public class Order {
    public Order(String code) {}
    public Order note(String text) { return this; }
    public void setLines(java.util.List<Long> lines) {}
    public void setDue(java.time.LocalDate day) {}
    public void login(String user, String password) {}
    public void set(String key, String value) {}
    public int total() { return 0; }
}`

const orderTest = `package shop;
import java.time.LocalDate;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
class OrderTest {
    private static final String API_KEY = "opensesame";
    private Order order;
    private Order make(String code) { return new Order(code).note("gift"); }
    @BeforeEach void create() { order = make("A-1"); }
    @Nested class WithLines {
        @Test void sums() {
            order.setLines(java.util.List.of(5L, 7L));
            order.setDue(LocalDate.parse("1970-01-02").plusDays(1));
            order.total();
        }
    }
    @Test void logsIn() { order.login("ann", "letmein"); order.note(API_KEY); order.set("db.password", "pw"); order.note("postgres://ann:pw@db/shop"); }
    @ParameterizedTest @ValueSource(strings = {"B-2"}) void accepts(String code) { new Order(code); }
    @Test void refuses() { Assertions.assertThrows(Exception.class, () -> new Order("?")); }
}`

func open(t *testing.T, entries string) *classpath.Path {
	jdk := javatest.Default(t)
	path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, entries)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = path.Close() })
	return path
}

func show(values ...*Value) string {
	var parts []string
	for _, v := range values {
		switch {
		case v == nil:
			parts = append(parts, "?")
		case v.Kind == Text:
			parts = append(parts, v.text())
		case v.isLiteral() || v.isTime():
			parts = append(parts, fmt.Sprint(v.Bits))
		case len(v.Calls) > 0:
			parts = append(parts, v.Member.Name+"("+show(v.Args...)+"){"+show(v.Calls...)+"}")
		default:
			parts = append(parts, v.Member.Name+"("+show(v.Args...)+")")
		}
	}
	return strings.Join(parts, " ")
}

func TestReadFollowsValuesThroughSetUpAndHelpers(t *testing.T) {
	classes := javatest.Default(t).Compile(t, map[string]string{"shop/Order.java": order, "shop/OrderTest.java": orderTest}, "-g", "-cp", javatest.Jar(t, "junit"))
	p := Read(t.Context(), Code{Classes: open(t, classes), Main: []string{"shop/Order"}, Tests: []string{"shop/OrderTest", "shop/OrderTest$WithLines"}})
	member := func(name, desc string) testcase.Member {
		return testcase.Member{Class: "shop/Order", Name: name, Desc: desc}
	}
	const text = testcase.StringType
	for _, c := range []struct {
		got  []*Value
		want string
	}{
		{p.Calls(member("total", "()I")), "total(<init>(A-1){note(gift) setLines((){(5) (7)}) setDue(172800)})"},
		{p.Literals(member("<init>", "("+text+")V"), 0), "A-1 B-2"},
		{p.LiteralsNamed("user"), "ann"},
		{p.LiteralsNamed("value"), ""},
		{p.Literals(member("login", "("+text+text+")V"), 1), ""},
		{p.Literals(member("note", "("+text+")Lshop/Order;"), 0), "gift"},
	} {
		if got := show(c.got...); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

// A large library has every kind of code that a compiler writes.
func TestReadTakesAnyCode(t *testing.T) {
	path := open(t, javatest.Jar(t, "kotlin"))
	names := slices.DeleteFunc(path.Names(), func(name string) bool { return strings.Contains(name, "Arrays") }) // These are huge, and all alike.
	p := Read(t.Context(), Code{Classes: path, Tests: names[:len(names)/2], Main: names[len(names)/2:]})
	if !slices.ContainsFunc(names, func(name string) bool { return len(p.Makers(name)) > 0 }) {
		t.Error("no class has a maker")
	}
}

func TestLooksSecret(t *testing.T) {
	for text, want := range map[string]bool{
		"DE89370400440532013000": false, "123e4567-e89b-12d3-a456-426614174000": false, "https://example.com/a?b=c": false, "110 W. Liberty St.": false,
		"AKIA" + strings.Repeat("A", 16): true, "Bearer abcdefghij": true, "jdbc:h2:mem:x;PASSWORD=pw": true, strings.Repeat("aB3", 8): true,
	} {
		if looksSecret(text) != want {
			t.Errorf("looksSecret(%q) is %v", text, !want)
		}
	}
}
