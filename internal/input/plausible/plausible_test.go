package plausible

import (
	"slices"
	"testing"
)

func ruled(change func(*Rule)) *Rule {
	r := NewRule()
	change(r)
	return r
}

func TestTheFirstTextSuitsTheSlot(t *testing.T) {
	hinted := func(pattern string) *Rule { return ruled(func(r *Rule) { r.Hints = []string{pattern} }) }
	for want, slot := range map[string]Slot{
		"alice@example.com":        {Name: "billingEmail"},
		"Leo":                      {Owner: "Pet", Name: "name"},
		"USD":                      {Owner: "CurrencyCode", Name: "value"},
		"USNYC":                    {Owner: "UnLocode", Name: "countryAndLocation", Rule: hinted("[a-zA-Z]{2}[a-zA-Z2-9]{3}")},
		"AB-345":                   {Name: "key", Rule: hinted(`^\p{Upper}{2}+-(?!000)\d{3}$`)},
		"https://example.com/home": {Name: "target", Rule: hinted(`https?://.+`)},
		"+12025550123":             {Name: "phone", Rule: ruled(func(r *Rule) { r.Pattern = `\+\d+` })},
		"MapleMaple":               {Name: "name", Rule: ruled(func(r *Rule) { r.Low = 10 })},
		"Al":                       {Name: "first_name", Rule: ruled(func(r *Rule) { r.Pattern, r.High = "(", 2 })},
	} {
		if groups := Texts(slot); len(groups) == 0 || groups[0][0] != want {
			t.Errorf("%s.%s: got %q, want %q first", slot.Owner, slot.Name, groups, want)
		}
	}
	if groups := Texts(Slot{Owner: "Stack", Name: "item"}); groups != nil {
		t.Errorf("an unknown name got %q", groups)
	}
}

func TestNumbersKeepTheirBounds(t *testing.T) {
	for _, c := range []struct {
		name      string
		low, high int64
		want      []int64
	}{
		{"age", 40, 99, []int64{45, 62}},
		{"stars", 1, 3, []int64{1, 2, 3}},
		{"offset", -9, -1, []int64{-4, -3, -2, -1}},
		{"count", 0, 99, nil},
	} {
		if got := Numbers(Slot{Name: c.name, Rule: &Rule{Low: c.low, High: c.high}}); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
