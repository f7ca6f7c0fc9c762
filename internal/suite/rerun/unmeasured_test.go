package rerun

import (
	"slices"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/testfile"
)

func TestUnmeasuredTestsAreNeitherRepeatedNorLost(t *testing.T) {
	const earlier = `@Test void payOnce() { pay(1); } @Test void payTwice() { pay(1); pay(2); }`
	for found, want := range map[string][]string{
		earlier: nil,
		`@Test void payA() { pay(7); } @Test void payB() { pay(-3); pay(4); }`:                                         nil,
		`@Test void payA() { pay(7); } @Test void payLate() { late(); pay(1); } @Test void payB() { pay(3); pay(4); }`: {"payLate"},
		`@Test void payLarge() { pay(900); } ` + earlier:                                                               {"payLarge"},
		`@Test void payOnce() { pay(1); } @Test void refundOnce() { refund(1); }`:                                      {"refundOnce"},
	} {
		subject := &classfile.Class{Methods: []*classfile.Method{{Name: "pay"}, {Name: "refund"}}}
		l := &Ledger{subject: []*classfile.Class{subject}, unmeasured: map[string][]*Test{}}
		add := func(members string) (added []string) {
			var tests []*Test
			for _, test := range invocationsOf(testfile.Parse("class TillTest {" + members + "}")) {
				tests = append(tests, &Test{invocation: test, Obstacle: "a native method"})
			}
			l.countUnmeasured(tests)
			for _, test := range tests {
				if test.Adds {
					added = append(added, test.Name)
				}
			}
			return added
		}
		add(earlier)
		if got := add(found); !slices.Equal(got, want) {
			t.Errorf("of %s, %v were added; want %v", found, got, want)
		}
	}
}
