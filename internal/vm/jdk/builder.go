package jdk

import (
	"clew/internal/vm"
)

const builderClass = "java/lang/AbstractStringBuilder"

// StringBuilder and StringBuffer share their code. Appending keeps the count concrete, or every later append would fork on
// the capacity. The pins for that are deferred.
func builderIntrinsics() vm.Intrinsics {
	const result = ")L" + builderClass + ";"
	table := vm.Intrinsics{
		"<init>(I)V":                         newBuilder,
		"<init>(Ljava/lang/String;)V":        newBuilderOf,
		"append(Ljava/lang/String;" + result: appendString,
		"append(C" + result:                  appendChar,
		"ensureCapacityInternal":             pinArgument(1),
		"ensureCapacitySameCoder":            pinArgument(2),
		"ensureCapacityNewCoder":             pinArgument(3),
		"capacity": func(m *vm.Machine, a []vm.Value) vm.Value {
			pinCapacity(m, a[0].Bits)
			return m.Decline()
		},
	}
	for _, desc := range []string{"Z", "I", "J", "F", "D"} {
		table["append("+desc+result] = func(m *vm.Machine, args []vm.Value) vm.Value {
			return appendText(m, args[0], m.Format(desc, args[1]))
		}
	}
	return of(builderClass, table, vm.Intrinsics{
		"java/lang/StringBuilder.toString": builderString,
		"java/lang/StringBuffer.toString":  builderString,
	})
}

// pinArgument keeps the bytecode from comparing a symbolic size with the capacity.
func pinArgument(i int) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		if args[i].Term != nil {
			_, builder := m.Caller(0)
			pinCapacity(m, builder)
			args[i] = vm.Int(m.Pin(args[i]))
		}
		return m.Decline()
	}
}

func capacityNote(builder uint64) vm.Note { return vm.Note{Ref: builder, Topic: "capacity"} }

// pinCapacity pins the capacity that a builder started with.
func pinCapacity(m *vm.Machine, builder uint64) {
	if capacity, ok := m.Notes()[capacityNote(builder)].(vm.Value); ok {
		m.Pin(capacity)
	}
}

// pinCount undoes what a method such as setLength may have made symbolic.
func pinCount(m *vm.Machine, builder *vm.Object) {
	if m.Tracing() {
		layout, deferred := m.BuilderLayout(), m.TakeDeferred(builder)
		m.Set(builder, layout.Count, vm.Int(m.Pin(m.Get(builder, layout.Count))))
		m.Pin(m.Length(m.Object(builder.Data[layout.Value])))
		m.Defer(builder, deferred)
	}
}

// reserve gives a builder a new array for so many chars, which starts with those that it has.
func reserve(m *vm.Machine, builder *vm.Object, capacity int) *vm.Object {
	layout := m.BuilderLayout()
	ref := m.NewArray(layout.Bytes, vm.Int(2*capacity))
	if count := int(builder.Data[layout.Count]); count > 0 {
		copyCells(m, m.Object(builder.Data[layout.Value]), 0, m.Object(ref), 0, 2*count)
	}
	m.Set(builder, layout.Value, reference(ref))
	m.Set(builder, layout.Coder, vm.Int(1))
	return m.Object(ref)
}

// newBuilder sets aside the term of a capacity, which seldom matters.
func newBuilder(m *vm.Machine, args []vm.Value) vm.Value {
	capacity := args[1]
	if capacity.Term != nil {
		m.Notes()[capacityNote(args[0].Bits)] = capacity
		m.Check(m.Terms.Le(m.Terms.Int(0), capacity.Term), int64(capacity.Bits) >= 0)
	}
	if int64(capacity.Bits) < 0 {
		m.ThrowVaguely("java/lang/NegativeArraySizeException")
	} else {
		reserve(m, m.Object(args[0].Bits), int(capacity.Bits))
	}
	return vm.Value{}
}

func newBuilderOf(m *vm.Machine, args []vm.Value) vm.Value {
	const spare = 16
	if m.Deref(args[1]) != nil {
		reserve(m, m.Object(args[0].Bits), len(m.Bytes(args[1].Bits).Data)/2+spare)
		appendString(m, args)
	}
	return vm.Value{}
}

// extend adds to a builder's count, and returns its array and where the new chars go.
func extend(m *vm.Machine, builder *vm.Object, more int) (bytes *vm.Object, at int) {
	pinCount(m, builder)
	layout := m.BuilderLayout()
	bytes, at = m.Object(builder.Data[layout.Value]), int(builder.Data[layout.Count])
	if capacity := len(bytes.Data) / 2; at+more > capacity {
		bytes = reserve(m, builder, max(at+more, 2*capacity+2))
	}
	m.Set(builder, layout.Count, vm.Int(at+more))
	return bytes, at
}

func appendText(m *vm.Machine, this vm.Value, t vm.Text) vm.Value {
	builder := m.Object(this.Bits)
	m.FixLength(&t)
	bytes, at := extend(m, builder, len(t.Chars))
	for i := range t.Chars {
		m.SetChar(bytes, at+i, t.At(i))
	}
	m.Defer(builder, t.Deferred)
	return this
}

func appendString(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Tracing() || args[1].Bits == 0 {
		return appendText(m, args[0], m.Format("L", args[1]))
	}
	from := m.Bytes(args[1].Bits)
	bytes, at := extend(m, m.Object(args[0].Bits), len(from.Data)/2)
	copyCells(m, from, 0, bytes, 2*at, len(from.Data))
	return args[0]
}

func appendChar(m *vm.Machine, args []vm.Value) vm.Value {
	bytes, at := extend(m, m.Object(args[0].Bits), 1)
	m.SetChar(bytes, at, args[1])
	return args[0]
}

func builderString(m *vm.Machine, args []vm.Value) vm.Value {
	pinCount(m, m.Object(args[0].Bits))
	builder, layout := m.Object(args[0].Bits), m.BuilderLayout()
	size := 2 * int(builder.Data[layout.Count])
	ref := m.NewArray(layout.Bytes, vm.Int(size))
	copyCells(m, m.Object(builder.Data[layout.Value]), 0, m.Object(ref), 0, size)
	deferred := m.TakeDeferred(builder)
	m.Defer(builder, deferred)
	m.Defer(m.Object(ref), deferred)
	return reference(m.StringOver(ref))
}
