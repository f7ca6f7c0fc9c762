package jdk

import "clew/internal/vm"

const sunUnsafe = "sun/misc/Unsafe"

// Libraries such as Guava use sun.misc.Unsafe. Its bytecode passes most calls on to the JDK's own Unsafe.
func sunMiscIntrinsics() vm.Intrinsics {
	return of(sunUnsafe, vm.Intrinsics{
		"<clinit>":           bootSunUnsafe,
		"beforeMemoryAccess": nothing, // It looks at the stack, to warn.
		"objectFieldOffset":  reflectedOffset,
	})
}

// bootSunUnsafe leaves out the initializer's use of reflection, which serves only the warning.
func bootSunUnsafe(m *vm.Machine, _ []vm.Value) vm.Value {
	c, internal := m.Class(sunUnsafe), m.Class("jdk/internal/misc/Unsafe")
	for _, f := range c.File.Fields {
		if _, ok := internal.Field(f.Name, ""); ok && f.Desc == "I" && f.Constant == 0 {
			setStatic(m, c, f.Name, m.Get(m.Static(internal, f.Name)))
		}
	}
	setStatic(m, c, "theInternalUnsafe", m.Get(m.Static(internal, "theUnsafe")))
	setStatic(m, c, "theUnsafe", reference(m.New(c)))
	return vm.Value{}
}

// reflectedOffset gives our offset of a Field, which is on the JVM.
func reflectedOffset(m *vm.Machine, args []vm.Value) vm.Value {
	const field = "java/lang/reflect/Field"
	owner := m.CallNamed(field, "getDeclaringClass", "()Ljava/lang/Class;", args[1])
	if m.Thrown() != nil {
		return vm.Value{}
	}
	name := m.Text(m.CallNamed(field, "getName", "()Ljava/lang/String;", args[1]).Bits).String()
	return vm.Int(headerBytes + fieldBytes*m.Field(m.Object(owner.Bits).Mirrors, name, "").Slot)
}
