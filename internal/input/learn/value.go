package learn

import (
	"encoding/binary"
	"hash/fnv"
	"slices"
	"unicode/utf16"

	"clew/internal/testcase"
)

// A Kind says which fields of a [Value] hold it.
type Kind uint8

// The kinds of value.
const (
	// Number is a primitive in Bits. A 0 is also null, since bytecode alone does not tell them apart.
	Number Kind = iota
	// Box is a primitive in Bits, and Class is that of its box.
	Box
	// Text is a string in Text.
	Text
	// Time is a point in time, in seconds since 1970, and FromNow one in seconds from the present. Both are in Bits.
	Time
	FromNow
	// Array has its elements in Args.
	Array
	// Container is a collection or a map of the JDK. Each of its Calls adds an element, or a key and a value.
	Container
	// Made is what a constructor or a method makes of Args, of which a receiver is the first, or what a static field holds.
	Made
)

// A Value is an expression in the project's code, with variables replaced by what they hold. It never changes.
// A nil Value is one that the code does not spell out, such as a parameter or what a database returns.
type Value struct {
	Kind Kind
	// Class is that of an object, as far as its maker declares it.
	Class  string
	Bits   uint64
	Text   []uint16
	Member testcase.Member
	Args   []*Value
	// Calls are the calls on an object since it was made, and the assignments to its fields. Their Args have no receiver.
	Calls []*Value
	// Body is the expression that a static field or method stands for, or nil.
	Body *Value

	// size counts the nodes of the tree, and literals those that are a literal or a constant.
	size, literals int
	hash           uint64
	// hasSecret says that the code has a secret in this value, which the tree leaves out.
	hasSecret bool
	// needsLibrary says that a static method of some library makes a part of it, such as a mock or random data.
	needsLibrary bool
}

// maxSize bounds a value. Objects that refer to each other would otherwise grow without end.
const maxSize = 600

// sealed works out what follows from a new value's fields. It returns nil if the value is too large.
func sealed(v Value) *Value {
	v.size, v.literals = 1, 0
	if v.isLiteral() || v.Kind == Time || v.isField() && v.Member.Static {
		v.literals = 1
	}
	data := binary.LittleEndian.AppendUint64([]byte(v.Class+v.Member.Class+v.Member.Name+v.Member.Desc), v.Bits)
	for _, c := range v.Text {
		data = binary.LittleEndian.AppendUint16(data, c)
	}
	for _, part := range slices.Concat(v.Args, v.Calls) {
		if part == nil {
			part = &Value{size: 1}
		}
		v.size, v.literals, v.hasSecret = v.size+part.size, v.literals+part.literals, v.hasSecret || part.hasSecret
		v.needsLibrary = v.needsLibrary || part.needsLibrary
		data = binary.LittleEndian.AppendUint64(data, part.hash)
	}
	if v.Body != nil {
		v.literals, v.hasSecret = max(v.literals, v.Body.literals), v.hasSecret || v.Body.hasSecret
		v.needsLibrary = v.needsLibrary || v.Body.needsLibrary
	}
	if v.size > maxSize {
		return nil
	}
	hash := fnv.New64a()
	hash.Write(data)
	v.hash = hash.Sum64()
	return &v
}

func (v *Value) isLiteral() bool { return v.Kind == Number || v.Kind == Box || v.Kind == Text }

func (v *Value) text() string { return string(utf16.Decode(v.Text)) }

func (v *Value) isField() bool { return v.Member.Desc != "" && v.Member.Desc[0] != '(' }

// asPart returns an object as a part of another. It leaves out the calls with large arguments: an event needs
// its order, but not that order's earlier events.
func (v *Value) asPart() *Value {
	const largest = 30
	isLarge := func(call *Value) bool { return call.size > largest }
	if v == nil || v.Kind != Made || !slices.ContainsFunc(v.Calls, isLarge) {
		return v
	}
	part := *v
	part.Calls = slices.DeleteFunc(slices.Clone(v.Calls), isLarge)
	return sealed(part)
}

// A variable is what a register or a field refers to. Calls change it, so that all who refer to it see them.
// A nil variable is unknown.
type variable struct {
	value *Value
	// fields is not nil for the instance whose methods are being read.
	fields map[string]*variable
}

func holding(v Value) *variable { return &variable{value: sealed(v)} }

func (x *variable) get() *Value {
	if x == nil {
		return nil
	}
	return x.value
}

// apply notes a call on the variable's object.
func (x *variable) apply(member testcase.Member, args ...*Value) {
	const maxCalls = 32
	v, call := x.get(), sealed(Value{Kind: Made, Member: member, Args: args})
	if v == nil || call == nil || v.Kind != Made && v.Kind != Container || len(v.Calls) == maxCalls {
		return
	}
	next := *v
	next.Calls = append(slices.Clip(v.Calls), call)
	if grown := sealed(next); grown != nil {
		x.value = grown
	}
}
