package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"clew/internal/testcase"
)

// StringLiteral returns the literal for a text, in ASCII.
func StringLiteral(text []uint16) string { return `"` + strings.Join(Escape(text, '"'), "") + `"` }

// Escape spells each character for a literal in the given quotes. Java turns a Unicode escape into its character before
// it reads the literal, so a line break, a quote or a backslash must never be written as one.
func Escape(text []uint16, quote uint16) []string {
	const special, letters = "\b\t\n\f\r\\", `btnfr\`
	out := make([]string, len(text))
	for i, c := range text {
		switch at := strings.IndexRune(special, rune(c)); {
		case c == '\\' && i > 0 && utf16.IsSurrogate(rune(text[i-1])):
			// javac loses count of backslashes when it looks past a surrogate for its partner.
			out[i] = `\134`
		case at >= 0:
			out[i] = `\` + letters[at:at+1]
		case c == quote:
			out[i] = `\` + string(rune(c))
		case c < ' ' || c > '~':
			out[i] = unicodeEscape(c)
		default:
			out[i] = string(rune(c))
		}
	}
	return out
}

// ConstantName returns the field of the box class that holds the value, if there is one.
func ConstantName(v testcase.Value) string {
	var lowest, highest int64
	switch v.PrimitiveType() {
	case 'B':
		lowest, highest = math.MinInt8, math.MaxInt8
	case 'S':
		lowest, highest = math.MinInt16, math.MaxInt16
	case 'I':
		lowest, highest = math.MinInt32, math.MaxInt32
	case 'J':
		lowest, highest = math.MinInt64, math.MaxInt64
	case 'F':
		return floatName(v.Float(), math.SmallestNonzeroFloat32, 0x1p-126, math.MaxFloat32)
	case 'D':
		return floatName(v.Float(), math.SmallestNonzeroFloat64, 0x1p-1022, math.MaxFloat64)
	default:
		return ""
	}
	switch int64(v.Bits) {
	case lowest:
		return "MIN_VALUE"
	case highest:
		return "MAX_VALUE"
	}
	return ""
}

func floatName(x, smallest, smallestNormal, largest float64) string {
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.IsInf(x, 1):
		return "POSITIVE_INFINITY"
	case math.IsInf(x, -1):
		return "NEGATIVE_INFINITY"
	case x == smallest:
		return "MIN_VALUE"
	case x == smallestNormal:
		return "MIN_NORMAL"
	case x == largest:
		return "MAX_VALUE"
	}
	return ""
}

// decimal returns the shortest literal that reads back as x, with an exponent where Java would print one.
func decimal(x float64, bits int) string {
	if size := math.Abs(x); size != 0 && (size < 1e-3 || size >= 1e7) {
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', -1, bits), "e")
		power, _ := strconv.Atoi(exponent)
		return digits + "e" + strconv.Itoa(power)
	}
	text := strconv.FormatFloat(x, 'f', -1, bits)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// Floating returns the literal for a finite number of the type "F" or "D".
func Floating(x float64, typ string) string {
	if typ == "F" {
		return decimal(x, 32) + "f"
	}
	return decimal(x, 64)
}

// IsFloating reports whether a value is a float or a double, boxed or not.
func IsFloating(v testcase.Value) bool { return v.PrimitiveType() == 'F' || v.PrimitiveType() == 'D' }

// IsNegativeZero reports whether a value is -0.0, which == does not tell from 0.0.
func IsNegativeZero(v testcase.Value) bool {
	return IsFloating(v) && v.Float() == 0 && math.Signbit(v.Float())
}
