package junit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

const (
	// maxInline is the width of the longest literal that stays inside a call.
	maxInline = 48
	// wrapWidth is the room for a literal on a line of its own.
	wrapWidth = 96
	// maxConstant is the most UTF-16 units that are sure to fit one constant of a class file.
	maxConstant = math.MaxUint16 / 3
)

// An expr is a Java expression and its static type, erased.
type expr struct {
	text, typ string
	// isCast says that it needs parentheses before a dot or an index.
	isCast bool
	// full is the type with its type arguments, if they are known. poly says that they depend on where the expression is.
	full *generic
	poly bool
	// inlined is set for an earlier step that has no variable, and points to where it can be pinned.
	inlined *bool
	// same is a variable that holds the same object, for a chain of fluent calls on it.
	same *expr
}

// fullType returns the generic type of an expression in a typed test.
func (m *method) fullType(e expr) generic {
	if e.full != nil {
		return *e.full
	}
	return m.unknown(e.typ)
}

// viewType returns the type whose members the expression has.
func (m *method) viewType(e expr) generic {
	if g := m.fullType(e); m.typed && g.form == 'L' {
		return m.capture(g)
	}
	return classType(classOf(e.typ))
}

func (e expr) primary() string {
	if e.isCast {
		return "(" + e.text + ")"
	}
	return e.text
}

func boxOf(primitive string) string {
	names := [...]string{"Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double"}
	if i := strings.Index("ZBCSIJFD", primitive); i >= 0 && isPrimitive(primitive) {
		return typeOf("java/lang/" + names[i])
	}
	return primitive
}

// value returns an expression of exactly the value's type.
func (m *method) value(v testcase.Value) expr {
	m.size++
	switch v.Kind {
	case testcase.Null:
		return expr{text: "null", typ: nullType}
	case testcase.Primitive:
		return m.primitive(v)
	case testcase.Boxed:
		return expr{text: m.typeName(v.Type) + ".valueOf(" + m.primitive(v).text + ")", typ: v.Type}
	case testcase.String:
		if len(v.Text) > maxConstant {
			m.fail("a string of %d characters is too long for a literal", len(v.Text))
		}
		m.constants += 2
		return expr{text: `"` + strings.Join(escape(v.Text, '"'), "") + `"`, typ: testcase.StringType}
	case testcase.Array:
		return expr{text: "new " + m.typeName(v.Type) + " " + braces(m.elements(v)), typ: v.Type}
	case testcase.Enum:
		if !m.hasConstant(v) {
			m.fail("the test cannot name the constant %s", v)
			return expr{typ: nullType}
		}
		m.uses.declaration(m.load(classOf(v.Type)).Field(v.Name()).Annotations)
		return expr{text: m.typeName(v.Type) + "." + v.Name(), typ: v.Type}
	case testcase.Result:
		if v.Step >= 0 && v.Step < len(m.results) && m.results[v.Step].text != "" {
			return m.results[v.Step]
		}
	}
	m.fail("the value %s cannot be an argument", v)
	return expr{typ: nullType}
}

// loosely is like value where Java may box for us.
func (m *method) loosely(v testcase.Value) expr {
	if v.Kind == testcase.Boxed {
		m.size++
		return expr{text: m.primitive(v).text, typ: v.Type}
	}
	return m.value(v)
}

func (m *method) hasConstant(v testcase.Value) bool {
	return m.nameable(v.Type) && isIdentifier(v.Name()) && m.load(classOf(v.Type)).Field(v.Name()) != nil
}

func (m *method) cast(e expr, typ string) expr {
	m.pin(e)
	// The erased type may allow a cast that the narrower one does not.
	if e.full != nil && !m.subtype(e.typ, typ) && !m.subtype(typ, e.typ) && e.typ != boxOf(typ) {
		m.fail("%s is not a %s", e.text, classfile.TypeName(typ))
	}
	if m.mayRefuseCast(e, typ) {
		e.text = "(" + m.typeName(objectType) + ") " + e.text
	}
	return expr{text: "(" + m.typeName(typ) + ") " + e.text, typ: typ, isCast: true}
}

// mayRefuseCast reports whether a subclass may give other type arguments to an expression's class than the expression
// does. javac then refuses the cast, as from a List<Integer> to an empty list that extends AbstractList<Object> (JLS 5.1.6.1).
func (m *method) mayRefuseCast(e expr, typ string) bool {
	if isArray(typ) || isPrimitive(typ) || typ == e.typ || !m.subtype(typ, e.typ) || !m.typed && isIdentifier(e.text) {
		return false
	}
	given, _ := m.argumentsAs(m.unknown(typ), classOf(e.typ))
	for i, arg := range given {
		if arg.form != '#' && (e.full == nil || i >= len(e.full.args) || e.full.args[i].form != '*' && !m.contains(maxDepth, e.full.args[i], arg)) {
			return true
		}
	}
	return false
}

// exposed returns e with a type that the test can name. javac refuses to select any member of another, even a public one that it inherits.
func (m *method) exposed(e expr) expr {
	if e.typ == nullType || m.nameable(e.typ) {
		return e
	}
	return m.cast(e, m.widen(e.typ))
}

// as returns e in a form that can be assigned to the type.
func (m *method) as(e expr, typ string) expr {
	if m.subtype(e.typ, typ) || m.subtype(boxOf(e.typ), typ) || e.typ == boxOf(typ) {
		return e
	}
	return m.cast(e, typ)
}

// elements returns the items of an array's initializer.
func (m *method) elements(array testcase.Value) []string {
	items := make([]string, len(array.Elems))
	for i, v := range array.Elems {
		switch {
		case v.Kind == testcase.Array && "["+v.Type == array.Type:
			items[i] = braces(m.elements(v))
		case v.Kind == testcase.Primitive && "["+v.Type == array.Type:
			m.size++
			items[i] = m.number(v)
		default:
			items[i] = m.as(m.loosely(v), strings.TrimPrefix(array.Type, "[")).text
		}
	}
	return items
}

func braces(items []string) string { return "{" + strings.Join(items, ", ") + "}" }

// initializer returns what follows the "=" in the declaration of a variable of the value's type.
func (m *method) initializer(v testcase.Value) string {
	const continued = "\n" + indent + indent
	switch v.Kind {
	case testcase.Array:
		items := m.elements(v)
		if flat := braces(items); len(flat) <= wrapWidth-16 {
			return flat
		}
		for i := range items {
			items[i] += ", "
		}
		rows := fill(items)
		for i := range rows {
			rows[i] = strings.TrimSuffix(rows[i], " ")
		}
		return "{\n" + indent + strings.Join(rows, "\n"+indent) + "\n}"
	case testcase.String:
		if flat := m.value(v).text; len(flat) <= wrapWidth-16 {
			return flat
		}
		// A sum of literals is a constant, so it is still interned.
		return `"` + strings.Join(fill(escape(v.Text, '"')), `"`+continued+`+ "`) + `"`
	default:
		return m.loosely(v).text
	}
}

// fill joins pieces into rows of at most wrapWidth.
func fill(pieces []string) []string {
	rows := []string{""}
	for _, piece := range pieces {
		if last := rows[len(rows)-1]; last != "" && len(last)+len(piece) > wrapWidth {
			rows = append(rows, "")
		}
		rows[len(rows)-1] += piece
	}
	return rows
}

// escape spells each character for a literal in the given quotes. Java turns a Unicode escape into its character before
// it reads the literal, so a line break, a quote or a backslash must never be written as one.
func escape(text []uint16, quote uint16) []string {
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
			out[i] = fmt.Sprintf(`\u%04x`, c)
		default:
			out[i] = string(rune(c))
		}
	}
	return out
}

// primitive returns the primitive in v, boxed or not, with its exact type.
func (m *method) primitive(v testcase.Value) expr {
	e := expr{text: m.number(v), typ: string(v.PrimitiveType())}
	if (e.typ == "B" || e.typ == "S") && !strings.HasSuffix(e.text, "_VALUE") {
		return expr{text: "(" + classfile.TypeName(e.typ) + ") " + e.text, typ: e.typ, isCast: true}
	}
	return e
}

// number is like primitive, but leaves a byte or a short as an int.
func (m *method) number(v testcase.Value) string {
	typ, n := v.PrimitiveType(), int64(v.Bits)
	if name := constantName(v); name != "" {
		return m.typeName(boxOf(string(typ))) + "." + name
	}
	if typ == 'J' || typ == 'F' || typ == 'D' || n != int64(int16(n)) {
		m.constants += 2
	}
	switch typ {
	case 'Z':
		return strconv.FormatBool(n != 0)
	case 'C':
		return "'" + escape([]uint16{uint16(n)}, '\'')[0] + "'"
	case 'B', 'S', 'I':
		return strconv.FormatInt(n, 10)
	case 'J':
		return strconv.FormatInt(n, 10) + "L"
	case 'F':
		return decimal(v.Float(), 32) + "f"
	case 'D':
		return decimal(v.Float(), 64)
	}
	m.fail("%q is not a primitive type", v.Type)
	return ""
}

// constantName returns the field of the box class that holds the value, if there is one.
func constantName(v testcase.Value) string {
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
