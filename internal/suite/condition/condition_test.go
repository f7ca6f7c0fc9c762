package condition

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/javatest"
)

func TestTheWordsOfEachCondition(t *testing.T) {
	// Each want has what holds if the condition is true, and if it is false.
	conditions := []struct{ source, want string }{
		{"amount > 900", "AmountIsAbove900 AmountIsAtMost900"},
		{"900 > amount", "AmountIsBelow900 AmountIsAtLeast900"},
		{"amount <= 0", "AmountIsNotPositive AmountIsPositive"},
		{"rate >= 2.5", "RateIsAtLeast2Point5 RateIsBelow2Point5"},
		{"amount > balance", "AmountIsAboveBalance AmountIsAtMostBalance"},
		{"frozen", "Frozen NotFrozen"},
		{"!other.frozen", "OtherIsNotFrozen OtherIsFrozen"},
		{"other == this", "GivenItself GivenAnother"},
		{"code == null", "CodeIsNull CodeIsNotNull"},
		{`"gold".equals(code.trim())`, "CodeIsGold CodeIsNotGold"},
		{`code.startsWith("eu")`, "CodeStartsWithEu CodeDoesNotStartWithEu"},
		{"code.length() > 0", "CodeIsNotEmpty CodeIsEmpty"},
		{"code.length() < 1", "CodeIsEmpty CodeIsNotEmpty"},
		{"price.compareTo(java.math.BigDecimal.ZERO) < 0", "PriceIsNegative PriceIsNotNegative"},
		{"other.findParent(code) == null", "ParentIsNotFound ParentIsFound"},
		{"amount + 1 > 5", ""},
		{"(amount = amount * 2) > 5 == true", ""},
	}
	source := "class A { boolean frozen; long balance; A findParent(String s) { return null; }\n"
	for i, c := range conditions {
		source += fmt.Sprintf("void m%d(long amount, double rate, String code, A other, java.math.BigDecimal price) { if (%s) balance++; }\n", i, c.source)
	}
	data, err := os.ReadFile(filepath.Join(javatest.Default(t).Compile(t, map[string]string{"A.java": source + "}"}, "-g"), "A.class"))
	if err != nil {
		t.Fatal(err)
	}
	class, err := classfile.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range conditions {
		branches := Read(class, class.Methods[2+i]).Branches
		first := branches[slices.Min(slices.Collect(maps.Keys(branches)))]
		if got := strings.TrimSpace(first[0].Words + " " + first[1].Words); got != c.want {
			t.Errorf("%s: got %q, want %q", c.source, got, c.want)
		}
	}
}
