package testfile

import (
	"strings"
	"testing"
)

func TestCallIsShort(t *testing.T) {
	const warning = "// This throws E, which is unexpected and could be a bug.\n// Message:\n// / by zero [crash a.B.c:E]\n"
	for body, want := range map[string]string{
		`Item item = new Item("till"); Box box = Box.of(item);` + warning + `assertThrows(E.class, () -> box.sum(1)); assertTrue(box.isEmpty());`: `Box.of(new Item("till")).sum(1)`,
		`Box box = new Box(); box.add(1);` + warning + `E thrown = expectThrows(E.class, () -> box.sum());`:                                       `box = new Box(); box.add(1); box.sum()`,
		warning + `assertThatThrownBy(() -> till.open()).isInstanceOf(E.class);`:                                                                  `till = new Till(2); till.lock(); till.open()`,
		warning + `Throwable thrown = null; try { Box.of(1); } catch (Throwable e) { thrown = e; } assertTrue(thrown instanceof E);`:              `Box.of(1)`,
		`int[] all = {1}; Runnable task = () -> {};` + warning + `Box.run(all, task);`:                                                            `all = {1}; Box.run(all, () -> {})`,
		`assertTimeoutPreemptively(ofMillis(5L), () -> { Box box = new Box(); try { box.spin(); } catch (E refused) {} });`:                       `new Box().spin()`,
		`Box a = new Box(1); assertEquals(a.hashCode(), a.copy().hashCode());`:                                                                    `a = new Box(1); assertEquals(a.hashCode(), a.copy().hashCode())`,
	} {
		test := Parse(`class T { @BeforeEach void setUp() { Mocks.open(this); till = new Till(2); till.lock(); } @Test void t() {` + body + `} }`).Tests[0]
		if got := strings.Join(test.Call(), "; "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if note, _ := test.Note(); strings.Contains(body, warning) && (note.Text != "/ by zero" || note.Key != "a.B.c:E") {
			t.Errorf("got %+v from %s", note, body)
		}
	}
}
