package jdk

import "clew/internal/vm"

const builderClass = "java/lang/AbstractStringBuilder"

// StringBuilder and StringBuffer share their code. Its count stays concrete,
// or every later append would fork on the capacity.
func builderIntrinsics() vm.Intrinsics {
	const result = ")L" + builderClass + ";"
	return of(builderClass, vm.Intrinsics{
		"append(Ljava/lang/String;" + result: appendString,
		"append(C" + result:                  appendChar,
		"append(I" + result:                  appendFormatted("I"),
		"append(J" + result:                  appendFormatted("J"),
		"append(F" + result:                  appendFormatted("F"),
		"append(D" + result:                  appendFormatted("D"),
	})
}

func appendString(m *vm.Machine, args []vm.Value) vm.Value {
	if !m.IsNull(args[1]) && m.CharCount(m.Bytes(args[1].Bits)).Term != nil {
		text := m.Text(args[1].Bits)
		text.Terms, text.Length = text.Terms[:m.Pin(text.Len())], nil
		args[1] = reference(m.NewString(text))
	}
	return m.Decline()
}

// appendChar is a short cut for when there is room.
func appendChar(m *vm.Machine, args []vm.Value) vm.Value {
	builder, class := m.Object(args[0].Bits), m.Class(builderClass)
	countSlot := m.Field(class, "count", "").Slot
	count, bytes := m.Get(builder, countSlot), m.Object(builder.Data[m.Field(class, "value", "").Slot])
	if count.Term != nil || m.Length(bytes).Term != nil || 2*int(count.Bits) >= len(bytes.Data) {
		return m.Decline()
	}
	m.SetChar(bytes, int(count.Bits), args[1])
	m.Set(builder, countSlot, vm.Value{Bits: count.Bits + 1})
	return args[0]
}

func appendFormatted(desc string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		appendText := m.Method(m.Class(builderClass), "append", "(Ljava/lang/String;)L"+builderClass+";")
		return m.Call(appendText, args[0], reference(m.NewString(m.Format(desc, args[1]))))
	}
}
