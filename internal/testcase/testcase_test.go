package testcase

import (
	"math"
	"testing"
)

func TestEqual(t *testing.T) {
	double := func(bits uint64) Value { return Value{Kind: Primitive, Type: "D", Bits: bits} }
	float := func(bits uint64) Value { return Value{Kind: Boxed, Type: "Ljava/lang/Float;", Bits: bits} }
	long := func(bits uint64) Value { return Value{Kind: Primitive, Type: "J", Bits: bits} }
	ints := func(elems ...Value) Value { return Value{Kind: Array, Type: "[I", Elems: elems} }
	for name, c := range map[string]struct {
		a, b Value
		want bool
	}{
		"double NaNs":               {double(0x7ff8000000000000), double(0xfff8000000000001), true},
		"boxed float NaNs":          {float(0x7fc00000), float(0xffc00001), true},
		"longs that look like NaNs": {long(0x7ff8000000000000), long(0xfff8000000000001), false},
		"signed zeros":              {double(0), double(math.Float64bits(math.Copysign(0, -1))), false},
		"int and long":              {Int(1), long(1), false},
		"nulls":                     {Value{Type: "[I"}, Value{Type: StringType}, true},
		"null and void":             {Value{Type: "[I"}, Value{}, false},
		"same arrays":               {ints(Int(1)), ints(Int(1)), true},
		"different arrays":          {ints(Int(1)), ints(Int(2)), false},
		"strings":                   {Text("a"), Text("b"), false},
	} {
		if got := c.a.Equal(c.b); got != c.want {
			t.Errorf("%s: Equal = %v, want %v", name, got, c.want)
		}
	}
}

func TestString(t *testing.T) {
	test := Test{Steps: []Step{
		{Kind: New, Member: Member{Class: "a/B"}, Args: []Value{Text("x"), {Type: "[I"}}},
		{Kind: Call, Member: Member{Class: "a/B", Name: "f"}, Receiver: ResultOf(0), Args: []Value{Int(-1)}},
	}}
	if got, want := test.String(), `$0 = new a/B("x", null); $0.f(-1)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	stub := Step{Kind: Stub, Member: Member{Class: "a/C", Desc: "()V"}, Answers: []Answer{
		{Name: "next", Desc: "()I", Replies: []Reply{{Value: Int(1)}, {Value: ResultOf(0), Throws: true}}},
	}}
	if got, want := stub.String(), "stub a/C() {next()I -> 1, throw $0}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	outcome := Outcome{Kind: Blocked, Step: 1, Reason: "writes a file"}
	if got, want := outcome.String(), "blocked at step 1: writes a file"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
