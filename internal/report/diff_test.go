package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func sampleDiff() *Diff {
	d := &Difference{
		Method: "shop.Cart.total", Place: Source{Path: "src/Cart.java", Line: 7, Text: "return n >= 100 ? 9 : 10;"},
		Input: []string{"Cart cart = new Cart();", "cart.total(100);"}, Observed: "the result", Old: "10", New: "9",
	}
	return &Diff{
		Old: "main", New: "the working tree", Differences: []*Difference{d}, Added: []string{"shop.Gift"}, Removed: []string{"shop.Cart.<init>"}, Time: time.Second,
		Methods: []MethodDiff{
			{Method: "shop.Cart.total", Verdict: Differs, Difference: d},
			{Method: "shop.Cart.size", Verdict: Same},
			{Method: "shop.Till.pay", Verdict: Differs, Difference: d},
			{Method: "shop.Till.sum", Verdict: Bounded, Reasons: []string{"the time budget"}, ChangedBranches: 2, RunOnBoth: 1},
		},
	}
}

func TestDiffSummaryPrintsEachMethodAndDifferenceOnce(t *testing.T) {
	var out strings.Builder
	s, d := NewSummary(&out), sampleDiff()
	s.AddDiff(&Diff{Methods: d.Methods[:2]})
	if err := s.FinishDiff(d, nil); err != nil {
		t.Fatal(err)
	}
	want := `shop.Cart.total: differs
  by the change at src/Cart.java:7
    | return n >= 100 ? 9 : 10;
  input:
    Cart cart = new Cart();
    cart.total(100);
  the result:
    old: 10
    new: 9
shop.Cart.size: same
shop.Till.pay: differs
  by the change at src/Cart.java:7, as shown for shop.Cart.total
shop.Till.sum: bounded (the time budget; 1/2 changed branches run on both sides)
added: shop.Gift
removed: shop.Cart.<init>
2 methods differ, 1 same, 1 bounded, 1 added, 1 removed, 1.00 s
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedComparisonDoesNotSayThatNothingChanged(t *testing.T) {
	var out strings.Builder
	d, failure := new(Diff), errors.New("no luck")
	err := NewSummary(&out).FinishDiff(d, failure)
	data, jsonErr := d.JSON(failure)
	if text := string(d.Markdown(failure)); errors.Join(err, jsonErr) != nil || out.Len() > 0 || strings.Contains(text, "nothing") ||
		!strings.Contains(text, "no luck") || !strings.Contains(string(data), `"error": "no luck"`) {
		t.Errorf("got %v, %v:\n%s\n%s\n%s", err, jsonErr, &out, text, data)
	}
}

func TestDiffJSONAndSARIFShareADifference(t *testing.T) {
	var parsed struct {
		Methods []struct{ Difference *int }
		Runs    []struct {
			Results []struct {
				RuleID  string
				Message struct{ Text string }
			}
		}
	}
	data, err := sampleDiff().JSON(nil)
	sarif, sarifErr := SARIF{Diff: sampleDiff(), WithBounded: true, Read: func(path string) (string, []byte) { return path, nil }}.JSON()
	if err := errors.Join(err, sarifErr, json.Unmarshal(data, &parsed), json.Unmarshal(sarif, &parsed)); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]struct{ Difference *int }{{new(0)}, {}, {new(0)}, {}}, parsed.Methods); diff != "" {
		t.Error(diff)
	}
	want := "[{differs {shop.Cart.total differs on this input:\nCart cart = new Cart();\ncart.total(100);\nthe result:\n  old: 10\n  new: 9\nThe change also shows in shop.Till.pay.}} " +
		"{bounded {shop.Till.sum is not proved the same: the time budget; 1/2 changed branches run on both sides.}}]"
	if diff := cmp.Diff(want, fmt.Sprint(parsed.Runs[0].Results)); diff != "" {
		t.Error(diff)
	}
}

func TestMarkdownKeepsTheUsersTextAsCode(t *testing.T) {
	d := sampleDiff()
	d.Old, d.Added, d.Differences[0].New = "`a` @team", []string{"a\n# b"}, "\"```\n<img>\""
	for _, want := range []string{"Old: `` `a` @team ``.", "- `a\\n# b`\n", "\n````\nthe result:\n  old: 10\n  new: \"```\\n<img>\"\n````\n", "also shows in `shop.Till.pay`."} {
		if text := string(d.Markdown(nil)); !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	for _, size := range []int{100, 300, 35_000} {
		long := strings.Repeat("é", size)
		d := &Diff{Old: long, New: long}
		for range 30 {
			difference := &Difference{Method: long, Input: []string{long, long}, Observed: long, Old: long, New: long + "!"}
			d.Differences, d.Added, d.Removed = append(d.Differences, difference), append(d.Added, long), append(d.Removed, long)
			d.Methods = append(d.Methods, MethodDiff{Method: long, Verdict: Same}, MethodDiff{Method: long, Verdict: Bounded, Reasons: []string{long}})
		}
		if n := len(d.Markdown(errors.New(long))); n > 65_536 {
			t.Errorf("with texts of %d, the summary has %d bytes", size, n)
		}
	}
}

func TestLongOutcomesAreCutWhereTheyPart(t *testing.T) {
	same := strings.Repeat("a", 500)
	lines := (&Difference{Observed: "the result", Old: same + "X" + same, New: same + "Y" + same}).outcomes(false)
	if !strings.Contains(lines[1], "aXa") || !strings.Contains(lines[2], "aYa") || len(lines[1]) > 2*maxInputWidth {
		t.Errorf("got %q", lines)
	}
}
