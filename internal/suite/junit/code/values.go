package code

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

const (
	// MaxInline is the width of the longest literal that stays inside a call.
	MaxInline = 48
	// MaxString is the most UTF-16 units that are sure to fit one constant of a class file.
	MaxString = math.MaxUint16 / 3
)

// Values spells the values of a test: literals, and the results of earlier steps.
type Values struct {
	// Results holds an expression for the result of each step so far.
	Results []Expr
	// Count is the number of values spelled, which is a measure of the method's code.
	Count int

	body *Body
}

// Exact returns an expression of exactly the value's type.
func (vs *Values) Exact(v testcase.Value) Expr {
	b := vs.body
	vs.Count++
	switch v.Kind {
	case testcase.Null:
		return Expr{Text: "null", Erased: javatype.NullDesc}
	case testcase.Primitive:
		return vs.Primitive(v)
	case testcase.Boxed:
		return Expr{Text: b.Types.Erased(v.Type) + ".valueOf(" + vs.Primitive(v).Text + ")", Erased: v.Type}
	case testcase.String:
		if len(v.Text) > MaxString {
			b.Fail("a string of %d characters is too long for a literal", len(v.Text))
		}
		b.Constants += 2
		if terms := vs.terms(v.Text); terms != nil {
			return Expr{Text: strings.Join(terms, " + "), Erased: testcase.StringType, IsSum: len(terms) > 1}
		}
		return Expr{Text: syntax.StringLiteral(v.Text), Erased: testcase.StringType}
	case testcase.Array:
		if text := vs.shortArray(v); text != "" {
			return Expr{Text: text, Erased: v.Type}
		}
		return Expr{Text: "new " + b.Types.Erased(v.Type) + " " + braces(vs.elements(v)), Erased: v.Type}
	case testcase.Enum:
		if !vs.CanName(v) {
			b.Fail("the test cannot name the constant %s", v)
			return Expr{Erased: javatype.NullDesc}
		}
		b.Types.Uses.Declaration(b.Scope.Class(javatype.ClassOf(v.Type)).Field(v.Name()).Annotations)
		return b.noteEnum(Expr{Text: b.Types.Erased(v.Type) + "." + v.Name(), Erased: v.Type})
	case testcase.Result:
		if vs.CanName(v) {
			return vs.Results[v.Step]
		}
	case testcase.Object, testcase.List, testcase.Set, testcase.Map:
	}
	b.Fail("the value %s cannot be an argument", v)
	return Expr{Erased: javatype.NullDesc}
}

// Loose is like [Values.Exact], for a place where Java boxes a primitive by itself.
func (vs *Values) Loose(v testcase.Value) Expr {
	if v.Kind == testcase.Boxed {
		vs.Count++
		return Expr{Text: vs.Primitive(v).Text, Erased: v.Type}
	}
	return vs.Exact(v)
}

// Quote returns a string literal.
func (vs *Values) Quote(text string) string { return vs.Exact(testcase.Text(text)).Text }

// CanName is false for an enum constant that the test cannot name, a result that has no expression yet, and an object
// that was only seen in an outcome.
func (vs *Values) CanName(v testcase.Value) bool {
	if v.Kind == testcase.Enum {
		scope := vs.body.Scope
		return scope.CanNameErased(v.Type) && classfile.IsIdentifier(v.Name()) && scope.Class(javatype.ClassOf(v.Type)).Field(v.Name()) != nil
	}
	return v.Kind != testcase.Object && (v.Kind != testcase.Result || v.Step >= 0 && v.Step < len(vs.Results) && vs.Results[v.Step].Text != "")
}

// Operand returns a short value as a literal, and declares a variable for a long one, or if shared is set: the test
// will then refer to the same object again.
func (vs *Values) Operand(v testcase.Value, name string, shared bool) Expr {
	b := vs.body
	count, constants := vs.Count, b.Constants
	e := vs.Exact(v)
	if shared || e.Alias != nil || len(e.Text) > MaxInline && !(b.Idiomatic && b.willShrink(e)) {
		b.NeedVariable(e)
	}
	if v.Kind != testcase.Array && v.Kind != testcase.String || len(e.Text) <= MaxInline && !shared {
		return e
	}
	vs.Count, b.Constants = count, constants
	hidden := b.Types.Hidden
	b.Types.Hidden = nil // The variable is outside any anonymous class.
	defer func() { b.Types.Hidden = hidden }()
	return b.Declare(e, name, vs.Initializer(v))
}

// Boxed returns a primitive as a box if it is for a reference type, and any other value as it is.
func Boxed(v testcase.Value, desc string) testcase.Value {
	if v.Kind == testcase.Primitive && !javatype.IsPrimitive(desc) {
		v.Kind, v.Type = testcase.Boxed, javatype.Box(v.Type)
	}
	return v
}

// Holds reports whether v, or anything in it, matches.
func Holds(v testcase.Value, matches func(testcase.Value) bool) bool {
	return matches(v) || slices.ContainsFunc(v.Elems, func(elem testcase.Value) bool { return Holds(elem, matches) })
}

// elements returns the items of an array's initializer.
func (vs *Values) elements(array testcase.Value) []string {
	items := make([]string, len(array.Elems))
	for i, v := range array.Elems {
		switch {
		case v.Kind == testcase.Array && "["+v.Type == array.Type:
			items[i] = braces(vs.elements(v))
		case v.Kind == testcase.Primitive && "["+v.Type == array.Type:
			vs.Count++
			items[i] = vs.Number(v)
		default:
			items[i] = vs.body.As(vs.Loose(v), strings.TrimPrefix(array.Type, "[")).Text
		}
	}
	return items
}

func braces(items []string) string { return "{" + strings.Join(items, ", ") + "}" }

// Initializer returns what follows the "=" in the declaration of a variable of the value's type, on several lines if it is long.
func (vs *Values) Initializer(v testcase.Value) string {
	const room = WrapWidth - 16
	if v.Kind != testcase.Array {
		flat := vs.Loose(v).Text
		if v.Kind != testcase.String || len(flat) <= room {
			return flat
		}
		if terms := vs.terms(v.Text); terms != nil {
			return strings.Join(terms, Continuation+"+ ")
		}
		// A sum of literals is a constant, so it is still interned.
		return `"` + strings.Join(fill(vs.pieces(syntax.Escape(v.Text, '"'))), `"`+Continuation+`+ "`) + `"`
	}
	if text := vs.shortArray(v); text != "" {
		return text
	}
	items := vs.elements(v)
	if flat := braces(items); len(flat) <= room {
		return flat
	}
	for i := range items {
		items[i] += ", "
	}
	text := "{"
	for _, row := range fill(items) {
		text += "\n" + syntax.Indent + strings.TrimSuffix(row, " ")
	}
	return text + "\n}"
}

// pieces joins the characters of each word of an idiomatic body's string, so that a line does not end within one.
func (vs *Values) pieces(chars []string) (pieces []string) {
	const longestWord = 48
	for i, char := range chars {
		if !vs.body.Idiomatic || i == 0 || chars[i-1] == " " || chars[i-1] == `\n` || len(pieces[len(pieces)-1]) >= longestWord {
			pieces = append(pieces, "")
		}
		pieces[len(pieces)-1] += char
	}
	return pieces
}

// fill joins pieces into rows of at most WrapWidth.
func fill(pieces []string) []string {
	rows := []string{""}
	for _, piece := range pieces {
		if last := rows[len(rows)-1]; last != "" && len(last)+len(piece) > WrapWidth {
			rows = append(rows, "")
		}
		rows[len(rows)-1] += piece
	}
	return rows
}

// Primitive returns the primitive in v, boxed or not, with its exact type.
func (vs *Values) Primitive(v testcase.Value) Expr {
	e := Expr{Text: vs.Number(v), Erased: string(v.PrimitiveType())}
	if (e.Erased == "B" || e.Erased == "S") && syntax.ConstantName(v) == "" {
		return vs.body.castText(e.Text, e.Erased)
	}
	return e
}

// Number is like [Values.Primitive], but leaves a byte or a short as an int.
func (vs *Values) Number(v testcase.Value) string {
	desc, n := string(v.PrimitiveType()), int64(v.Bits)
	if name := syntax.ConstantName(v); name != "" {
		return vs.body.Types.Erased(javatype.Box(desc)) + "." + name
	}
	if desc == "J" || syntax.IsFloating(v) || n != int64(int16(n)) {
		vs.body.Constants += 2
	}
	switch desc {
	case "Z":
		return strconv.FormatBool(n != 0)
	case "C":
		return "'" + syntax.Escape([]uint16{uint16(n)}, '\'')[0] + "'"
	case "B", "S", "I":
		return strconv.FormatInt(n, 10)
	case "J":
		return strconv.FormatInt(n, 10) + "L"
	case "F", "D":
		return syntax.Floating(v.Float(), desc)
	}
	vs.body.Fail("%q is not a primitive type", v.Type)
	return ""
}

// CollectionName returns "List", "Set" or "Map" for a value of that kind.
func CollectionName(v testcase.Value) string {
	return [...]string{"List", "Set", "Map"}[v.Kind-testcase.List]
}

// Collection returns an expression for a literal or a collection of them, by the API of a Java release.
func (vs *Values) Collection(v testcase.Value, release int) string {
	if v.Kind < testcase.List {
		return vs.Loose(v).Text
	}
	items := make([]string, len(v.Elems))
	for i, element := range v.Elems {
		items[i] = vs.Collection(element, release)
	}
	class := func(name string) string { return vs.body.Types.Class("java/util/" + name) }
	kind, args := CollectionName(v), "("+strings.Join(items, ", ")+")"
	switch {
	case release >= 9 && !slices.Contains(items, "null"):
		return class(kind) + ".of" + args
	case len(items) == 0:
		return class("Collections") + ".empty" + kind + "()"
	case v.Kind == testcase.Map && len(items) > 2:
		vs.body.Fail("no one expression makes this map")
	case v.Kind == testcase.Map || len(items) == 1:
		return class("Collections") + ".singleton" + strings.TrimSuffix(kind, "Set") + args
	case v.Kind == testcase.Set:
		return "new " + class("HashSet") + "<>(" + class("Arrays") + ".asList" + args + ")"
	}
	return class("Arrays") + ".asList" + args
}

// Class returns an expression for the java.lang.Class of a class, even of one that the test cannot name.
func (vs *Values) Class(class string) string {
	if vs.body.Scope.CanName(class) {
		return vs.body.Types.Class(class) + ".class"
	}
	return vs.body.Types.Class("java/lang/Class") + ".forName(" + vs.Quote(classfile.JavaName(class)) + ")"
}
