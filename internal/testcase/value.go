package testcase

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf16"
)

// The recording limits. Whatever records an outcome, the interpreter or the JVM
// worker, keeps to them, so that the two can be compared.
const (
	// MaxElements bounds the sum of the lengths of an array and of all the arrays in it.
	// Beyond it the outermost array is recorded as an Object.
	MaxElements = 100
	// MaxNesting bounds the depth of arrays in arrays, where a flat array has depth 1.
	// Beyond it, and so for every cycle, the outermost array is recorded as an Object.
	MaxNesting = 4
	// MaxStringLength bounds a string, in UTF-16 units. A longer one is recorded as an
	// Object, and an array that holds it stays an Array.
	MaxStringLength = 1000
	// MaxContents bounds the elements, keys and values in a List, Set or Map, with those of the ones in it.
	MaxContents = 20
)

// StringType is the descriptor of java.lang.String.
const StringType = "Ljava/lang/String;"

// A ValueKind says which fields of a [Value] matter.
type ValueKind uint8

const (
	// Null has the static type in Type: that of the parameter, the result or the array's elements.
	Null ValueKind = iota
	// Primitive has Type and Bits.
	Primitive
	// Boxed has a Type such as Ljava/lang/Integer; and the primitive's Bits. It is made by valueOf.
	Boxed
	// String has Text. As an argument it is a literal, so it is interned.
	String
	// Array has Type and Elems. As an argument it is a fresh array.
	Array
	// Enum has Type, the class that declares the constant, and the constant's name in Text.
	Enum
	// Result is the result of the earlier Step.
	Result
	// Object occurs only in outcomes: any other object, or one beyond the recording limits.
	// Type is the runtime class, or Ljava/lang/Object; for a lambda, proxy or stub, whose name varies.
	Object
	// List has Elems. Like the next two, it occurs only as the value of a check, and among the arguments of a [MockCall].
	List
	// Set has Elems, in the order of [Value.Sorted].
	Set
	// Map has each key followed by its value in Elems, in the same order.
	Map
)

// A Value is an argument or a recorded result. The zero Value stands for no value at all.
type Value struct {
	Kind ValueKind
	Type string
	// Bits holds a boolean as 0 or 1; a byte, short, int or long sign-extended; a char
	// zero-extended; a float's IEEE bits in the low half; a double's IEEE bits.
	Bits  uint64
	Text  []uint16
	Elems []Value
	Step  int
}

// Int returns an int value.
func Int(n int32) Value { return Value{Kind: Primitive, Type: "I", Bits: uint64(int64(n))} }

// Text returns a string value.
func Text(s string) Value {
	return Value{Kind: String, Type: StringType, Text: utf16.Encode([]rune(s))}
}

// ResultOf returns a reference to the result of an earlier step.
func ResultOf(step int) Value { return Value{Kind: Result, Step: step} }

// IsZero reports whether v is no value at all, such as the result of a void method.
func (v Value) IsZero() bool { return v.Kind == Null && v.Type == "" }

// Name returns Text as a Go string, such as the name of an enum constant.
// A lone surrogate becomes U+FFFD.
func (v Value) Name() string { return string(utf16.Decode(v.Text)) }

// PrimitiveType returns the descriptor of a Primitive, or of the primitive in a Boxed.
// It returns 0 for any other value.
func (v Value) PrimitiveType() byte {
	switch {
	case v.Kind == Primitive && len(v.Type) == 1:
		return v.Type[0]
	case v.Kind == Boxed:
		return Unbox(v.Type)
	}
	return 0
}

// Unbox returns the primitive descriptor for that of a box class, or 0 if typ is no box.
func Unbox(typ string) byte {
	switch typ {
	case "Ljava/lang/Boolean;":
		return 'Z'
	case "Ljava/lang/Byte;":
		return 'B'
	case "Ljava/lang/Character;":
		return 'C'
	case "Ljava/lang/Short;":
		return 'S'
	case "Ljava/lang/Integer;":
		return 'I'
	case "Ljava/lang/Long;":
		return 'J'
	case "Ljava/lang/Float;":
		return 'F'
	case "Ljava/lang/Double;":
		return 'D'
	}
	return 0
}

// Float returns the number in a float or double, boxed or not.
func (v Value) Float() float64 {
	if v.PrimitiveType() == 'F' {
		return float64(math.Float32frombits(uint32(v.Bits)))
	}
	return math.Float64frombits(v.Bits)
}

func (v Value) isNaN() bool {
	t := v.PrimitiveType()
	return (t == 'F' || t == 'D') && math.IsNaN(v.Float())
}

// Equal reports whether two values are the same. All NaNs of a type are equal, 0.0 differs from
// -0.0, and nulls are equal whatever their static types.
func (v Value) Equal(w Value) bool {
	if v.Kind != w.Kind {
		return false
	}
	switch v.Kind {
	case Null:
		return v.IsZero() == w.IsZero()
	case Primitive, Boxed:
		return v.Type == w.Type && (v.Bits == w.Bits || v.isNaN() && w.isNaN())
	case String:
		return slices.Equal(v.Text, w.Text)
	case Array, List, Set, Map:
		return v.Type == w.Type && slices.EqualFunc(v.Elems, w.Elems, Value.Equal)
	case Enum:
		return v.Type == w.Type && slices.Equal(v.Text, w.Text)
	case Result:
		return v.Step == w.Step
	case Object:
	}
	return v.Type == w.Type
}

// Sorted returns a Set or a Map with its entries in an order that does not depend on hashes, and any other value as it is.
func (v Value) Sorted() Value {
	if v.Kind != Set && v.Kind != Map {
		return v
	}
	entries := slices.Collect(slices.Chunk(v.Elems, 1+int(v.Kind-Set)))
	slices.SortFunc(entries, func(x, y []Value) int { return x[0].compare(y[0]) })
	v.Elems = slices.Concat(entries...)
	return v
}

func (v Value) compare(w Value) int {
	if v.Kind == Null && w.Kind == Null {
		return 0
	}
	return cmp.Or(cmp.Compare(v.Kind, w.Kind), cmp.Compare(v.Type, w.Type), cmp.Compare(int64(v.Bits), int64(w.Bits)),
		slices.Compare(v.Text, w.Text), slices.CompareFunc(v.Elems, w.Elems, Value.compare))
}
