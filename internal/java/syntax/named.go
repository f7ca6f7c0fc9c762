package syntax

// namedNumbers has the text from which the box classes parse each of their constants that [ConstantName] gives.
var namedNumbers = map[string]string{
	"Byte.MIN_VALUE": "-128", "Byte.MAX_VALUE": "127", "Short.MIN_VALUE": "-32768", "Short.MAX_VALUE": "32767",
	"Integer.MIN_VALUE": "-2147483648", "Integer.MAX_VALUE": "2147483647",
	"Long.MIN_VALUE": "-9223372036854775808", "Long.MAX_VALUE": "9223372036854775807",
	"Float.NaN": "NaN", "Float.POSITIVE_INFINITY": "Infinity", "Float.NEGATIVE_INFINITY": "-Infinity",
	"Float.MIN_VALUE": "1.4e-45", "Float.MIN_NORMAL": "1.17549435e-38", "Float.MAX_VALUE": "3.4028235e38",
	"Double.NaN": "NaN", "Double.POSITIVE_INFINITY": "Infinity", "Double.NEGATIVE_INFINITY": "-Infinity",
	"Double.MIN_VALUE": "4.9e-324", "Double.MIN_NORMAL": "2.2250738585072014e-308", "Double.MAX_VALUE": "1.7976931348623157e308",
}

// NamedNumber returns the text of the number that an expression such as Long.MAX_VALUE names, or "" for any other expression.
func NamedNumber(expression string) string { return namedNumbers[expression] }

// NameOfNumber undoes [NamedNumber] for the values of a float or a double that no literal has. It gives "" for any other text.
func NameOfNumber(text, typ string) string {
	name := map[string]string{"NaN": ".NaN", "Infinity": ".POSITIVE_INFINITY", "-Infinity": ".NEGATIVE_INFINITY"}[text]
	if name == "" || typ != "float" && typ != "double" {
		return ""
	}
	return Capitalize(typ) + name
}
