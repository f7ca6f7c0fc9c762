package syntax

import (
	"testing"

	"clew/internal/java/classfile"
)

func TestNamesAreUnique(t *testing.T) {
	names, seen := Namespace{}, map[string]bool{}
	for range 12 {
		for _, name := range []string{names.Number("testF"), names.Number("testF1"), names.Claim("f"), names.Claim("f2"), names.Claim("int")} {
			if seen[name] || !classfile.IsIdentifier(name) {
				t.Errorf("%q is taken or invalid", name)
			}
			seen[name] = true
		}
	}
}

func TestASCIIRoundTrip(t *testing.T) {
	const name, escaped = "caf\u00e9\U0001d4b3", `caf\u00e9\ud835\udcb3`
	if got, back := ASCII(name), Unescape(escaped); got != escaped || back != name {
		t.Errorf("got %s and %s", got, back)
	}
}
