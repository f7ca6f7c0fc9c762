package verify

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestPropertyFilesReadAlikeHoweverTheyWereSaved(t *testing.T) {
	inUTF16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"clean":                func(text string) string { return text },
		"UTF-8 with a mark":    func(text string) string { return "\ufeff" + text },
		"CRLF":                 func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"UTF-16 little-endian": inUTF16(unicode.LittleEndian),
		"UTF-16 big-endian":    inUTF16(unicode.BigEndian),
	} {
		for text, want := range map[string]Property{
			"CHECK( init(büro.Main.main()),\n\tLTL(G assert) )\n\n":                        ValidAssert,
			"CHECK(init(büro.Main.main()), LTL(G ! uncaught(java.lang.RuntimeException)))": NoRuntimeException,
		} {
			if got, main, err := ParseProperty([]byte(save(text))); got != want || main != "büro.Main" || err != nil {
				t.Errorf("%s: %q gives %v, %q, %v", name, text, got, main, err)
			}
		}
	}
}

func TestBadPropertyFilesAreRefused(t *testing.T) {
	const valid, noProperty = "CHECK( init(Main.main()), LTL(G assert) )", "does not hold one property"
	for text, want := range map[string]string{
		"":                                     noProperty,
		"G assert":                             noProperty,
		"CHECK( init(main()), LTL(G assert) )": noProperty,
		valid + "\n" + valid:                   noProperty,
		"\xca\xfe\xba\xbe\x00\x00":             noProperty,
		strings.Join(strings.Split(valid, ""), "\x00"): noProperty, // UTF-16 with no mark
		"CHECK( init(Main.main()), LTL(G !deadlock) )": "its formula is not one",
	} {
		if _, _, err := ParseProperty([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want %q", text, err, want)
		}
	}
}
