package program

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Properties returns the system properties, each as name=value, under which [Stubs] replay the values that a run drew.
// There is one for each kind.
func Properties(drawn []Value) []string {
	var lists [Kinds][]string
	for _, v := range drawn {
		lists[v.Kind] = append(lists[v.Kind], v.seed())
	}
	properties := make([]string, Kinds)
	for kind := range Kinds {
		properties[kind] = "concolic." + kind.String() + "s="
		if kind == String && lists[kind] != nil {
			properties[kind] += "[b64]"
		}
		properties[kind] += strings.Join(lists[kind], ",")
	}
	return properties
}

// Literal returns the value for a reader.
func (v Value) Literal() string {
	switch v.Kind {
	case String:
		return quote(v.Text, '"')
	case Char:
		return quote([]uint16{uint16(v.Bits)}, '\'')
	}
	return v.seed()
}

func quote(text []uint16, mark byte) string {
	quoted := []byte{mark}
	for _, c := range text {
		switch {
		case c == uint16(mark) || c == '\\':
			quoted = append(quoted, '\\', byte(c))
		case c < ' ' || c > '~':
			quoted = fmt.Appendf(quoted, `\u%04x`, c)
		default:
			quoted = append(quoted, byte(c))
		}
	}
	return string(append(quoted, mark))
}

func (v Value) seed() string {
	switch v.Kind {
	case String:
		// Each half of a surrogate pair gets three bytes of its own, so that a lone one can travel too.
		var text []byte
		for _, c := range v.Text {
			if utf16.IsSurrogate(rune(c)) {
				text = append(text, 0xed, byte(0x80|c>>6&0x3f), byte(0x80|c&0x3f))
			} else {
				text = append(text, string(rune(c))...)
			}
		}
		return base64.StdEncoding.EncodeToString(text)
	case Bool:
		return strconv.FormatBool(v.Bits != 0)
	case Float, Double:
		x := v.Kind.Sort().Decode(v.Bits)
		if math.IsInf(x, 0) {
			return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+") + "inity"
		}
		return strconv.FormatFloat(x, 'g', -1, v.Kind.Sort().Width())
	}
	return strconv.FormatInt(int64(v.Bits), 10)
}
