package steer

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"clew/internal/input/catalog"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// parsers are the usual names of static methods that make a value from a literal, the likeliest first.
var parsers = []string{"parse", "fromString", "valueOf", "of", "create", "from", "<init>"}

// userValue reads an entry's text as a value of a type.
func (r *resolver) userValue(e Entry, desc string) (catalog.UserValue, error) {
	wrong := func(remedy string) (catalog.UserValue, error) {
		return catalog.UserValue{}, fmt.Errorf("%.60q is no value of %s\n  %s", e.Text, classfile.TypeName(desc), remedy)
	}
	switch {
	case desc == testcase.StringType && e.IsBare:
		return wrong("put it in quotes")
	case javatype.IsPrimitive(desc) || desc == testcase.StringType || testcase.Unbox(desc) != 0:
		if literal, ok := literalOf(e.Text, desc); ok {
			return catalog.UserValue{Literal: literal}, nil
		}
		return wrong(fmt.Sprintf("give a literal that fits the type; a string may have %d characters", testcase.MaxStringLength))
	}
	class := r.types.Class(javatype.Parse(desc).ClassName())
	if class == nil {
		return wrong("give values for the type of its elements, or a factory")
	}
	if f := class.Field(e.Text); f != nil && isUsableStatic(f.Flags) && f.Desc == desc {
		return catalog.UserValue{Via: testcase.Member{Class: class.Name, Name: f.Name, Desc: desc, Static: true}}, nil
	}
	if class.Flags.Has(classfile.Enum) {
		return wrong("name one of its constants")
	}
	// Text goes first, since new BigDecimal(0.1) is not 0.1.
	for _, param := range []string{testcase.StringType, "Ljava/lang/CharSequence;", "J", "I", "D"} {
		literal, fits := literalOf(e.Text, strings.Replace(param, "CharSequence", "String", 1))
		for _, name := range parsers {
			i := slices.IndexFunc(class.Methods, func(m *classfile.Method) bool {
				return m.Name == name && (m.Desc == "("+param+")"+desc && isUsableStatic(m.Flags) || m.Desc == "("+param+")V" && name == "<init>" && !m.Flags.Has(classfile.Private))
			})
			if fits && i >= 0 {
				return catalog.UserValue{Literal: literal, Via: memberOf(class, class.Methods[i])}, nil
			}
		}
	}
	return wrong("it has no constructor, and no static method such as of or parse, that takes just that; give it a factory")
}

// literalOf reads text as a string, a primitive or the primitive in a box, and reports whether it is one.
func literalOf(text, desc string) (v testcase.Value, ok bool) {
	v = testcase.Text(text)
	if desc == testcase.StringType {
		return v, len(v.Text) <= testcase.MaxStringLength
	}
	primitive := testcase.Unbox(desc)
	if javatype.IsPrimitive(desc) {
		primitive = desc[0]
	}
	chars := v.Text
	v = testcase.Value{Kind: testcase.Primitive, Type: string(primitive)}
	switch primitive {
	case 'Z':
		if text == "true" {
			v.Bits = 1
		}
		return v, text == "true" || text == "false"
	case 'C':
		if len(chars) == 1 {
			v.Bits = uint64(chars[0])
		}
		return v, len(chars) == 1
	case 'F':
		x, err := strconv.ParseFloat(text, 32)
		v.Bits = uint64(math.Float32bits(float32(x)))
		return v, err == nil
	case 'D':
		x, err := strconv.ParseFloat(text, 64)
		v.Bits = math.Float64bits(x)
		return v, err == nil
	}
	n, err := strconv.ParseInt(text, 10, map[byte]int{'B': 8, 'S': 16, 'I': 32, 'J': 64}[primitive])
	v.Bits = uint64(n)
	return v, err == nil
}
