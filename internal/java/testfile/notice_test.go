package testfile

import (
	"strings"
	"testing"
)

func TestTheStampHoldsBelowTheImports(t *testing.T) {
	plain := Parse(Parse(cart).Stamped("shop.Cart"))
	styled := plain.WithHeader("/* MIT */\n")
	if !strings.HasPrefix(styled.Text, "/* MIT */\npackage shop;") || !strings.Contains(styled.Text, "Test;\n\n"+Marker) || styled.Stamp() != plain.Stamp() {
		t.Fatalf("got the stamp %+v in\n%s", styled.Stamp(), styled.Text)
	}
	if again := styled.WithHeader("/* GPL */\n"); again.Text != styled.Text {
		t.Errorf("a second header changed it:\n%s", again.Text)
	}
	for change, isEdit := range map[[2]string]bool{
		{"/* MIT */", "// Another licence"}:               false,
		{" [shop.Cart ", "\n// [shop.Cart\n// "}:          false,
		{`"a, b"`, "\"a,\"\n + \" b\""}:                   false,
		{`"a, b"`, `"a," + "b"`}:                          true,
		{"class CartTest", "/** Mine. */ class CartTest"}: true,
	} {
		if stamp := Parse(strings.Replace(styled.Text, change[0], change[1], 1)).Stamp(); stamp.Subject != "shop.Cart" || stamp.Unedited == isEdit {
			t.Errorf("%q: got %+v", change, stamp)
		}
	}
}

func TestAStringMayBreakElsewhere(t *testing.T) {
	broken := Parse(Parse(strings.Replace(cart, `"a, b"`, `"a" + ", b"`, 1)).Stamped("shop.Cart"))
	if !Parse(strings.Replace(broken.Text, `"a" + ", b"`, `"a," + " b"`, 1)).Stamp().Unedited {
		t.Error("moving the break is an edit")
	}
	older := strings.Replace(broken.Text, broken.Stamp().Checksum, broken.checksum(". Mind it.", broken.tokens[broken.code:]), 1)
	if older == broken.Text || !Parse(older).Stamp().Unedited {
		t.Error("a checksum that counts the break is not read")
	}
}

func TestEditsKeepAWrappedNoticeAndTheHeader(t *testing.T) {
	text := Parse(Parse(cart).Stamped("shop.Cart")).WithHeader("/* MIT */\n").Text
	styled := Parse(strings.Replace(text, " v2:", "\n// v2:", 1))
	for name, edited := range map[string]*File{"Without": styled.Without(styled.Tests[0]), "Under": Parse(cart).WithHeaderOf(styled), "Under twice": styled.WithHeaderOf(styled)} {
		f := Parse(edited.Stamped("shop.Cart"))
		if !f.Stamp().Unedited || f.Header() != "/* MIT */\n" || strings.Count(f.Text, Marker) != 1 || !strings.Contains(f.Text, "Cart\n// v2:") {
			t.Errorf("%s gave\n%s", name, f.Text)
		}
	}
}
