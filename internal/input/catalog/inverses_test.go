package catalog

import "testing"

func TestNamesInverse(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"encode", "decode"}:             true,
		{"encodeHexString", "decodeHex"}: true,
		{"toString", "fromString"}:       true,
		{"toString", "valueOf"}:          true,
		{"decode", "encode"}:             false,
		{"escapeXml10", "unescapeXml"}:   false,
		{"toHexString", "fromHex"}:       false,
		{"toShortString", "parse"}:       false,
	} {
		if got := namesInverse(pair[0], pair[1]); got != want {
			t.Errorf("namesInverse(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}
