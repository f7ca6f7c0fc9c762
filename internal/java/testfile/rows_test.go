package testfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const withRows = `import static org.junit.jupiter.api.Assertions.assertEquals;
class RatesTest {
    @ParameterizedTest
    @CsvSource({
        "1, GOLD, 'a, b', x",
        "-2, SILVER, " + "'', y"
    })
    @Timeout(5)
    void labelVaries(int weight, Tier tier, String code, String expected) {
        assertEquals(expected, Rates.weight(weight, tier, code));
    }
    @ParameterizedTest @ValueSource(longs = {1L, -20L}) void costIsFlat(long cents) { assertEquals(49, Rates.cost(cents)); }
    @ParameterizedTest @CsvSource({"1,,2"}) void hasNull(int a, String b, int c) {}
    @ParameterizedTest @CsvSource(value = {"1;2"}, delimiter = ';') void hasDelimiter(String a) {}
    @ParameterizedTest @MethodSource("all") void hasMethod(int a) {}
}`

func TestRows(t *testing.T) {
	var got [][][]string
	for _, test := range Parse(withRows).Tests {
		got = append(got, test.Rows())
	}
	want := [][][]string{{{"1", "GOLD", "a, b", "x"}, {"-2", "SILVER", "", "y"}}, {{"1"}, {"-20"}}, nil, nil, nil}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRewrittenRows(t *testing.T) {
	file := Parse(withRows)
	varies := file.Tests[0]
	a := varies.AssertionInRow(10, 1)
	if a.Call != `Rates.weight(-2, SILVER, "")` || a.Expected != `"y"` {
		t.Errorf("the second row expects %s of %s", a.Expected, a.Call)
	}
	if next := file.WithCell(varies, 1, "expected", `"\"), evil(\""`); next != nil {
		t.Errorf("a cell took quotes:\n%s", next.Text)
	}
	if next := file.WithCell(varies, 1, "expected", `"by air"`); !strings.Contains(next.Text, `"-2, SILVER, '', 'by air'"`+"\n") {
		t.Errorf("the cell gave:\n%s", next.Text)
	}
	next, alone := file.Detached(varies, 0, "labelOfGold")
	if want := `@Test void labelOfGold() { assertEquals("x", Rates.weight(1, Tier.GOLD, "a, b")); }`; alone.Source() != want || len(next.Tests[0].Rows()) != 1 {
		t.Errorf("the row gave:\n%s", next.Text)
	}
}

func TestProvidedRows(t *testing.T) {
	file := Parse(`import org.testng.annotations.DataProvider;
class RatesTest {
    @DataProvider
    public Object[][] costCases() { return new Object[][] {{-1, Rates.Tier.GOLD, 5L}, {2, Rates.Tier.SILVER, 7L}}; }

    @Test(dataProvider = "costCases")
    public void cost(int weight, Rates.Tier tier, long expected) { assertEquals(Rates.cost(weight, tier), expected); }
}`)
	test := file.Tests[0]
	if diff := cmp.Diff([][]string{{"-1", "GOLD", "5"}, {"2", "SILVER", "7"}}, test.Rows()); diff != "" {
		t.Error(diff)
	}
	if next := file.WithCell(test, 1, "expected", "8L"); !strings.Contains(next.Text, "{2, Rates.Tier.SILVER, 8L}") {
		t.Errorf("the update gave:\n%s", next.Text)
	}
	if rest := file.Without(test).Text; strings.Contains(rest, "DataProvider") {
		t.Errorf("the provider outlived its test:\n%s", rest)
	}
}
