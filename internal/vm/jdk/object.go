package jdk

import "clew/internal/vm"

func objectIntrinsics() vm.Intrinsics {
	return of(vm.ObjectClass, vm.Intrinsics{
		"<init>":    nothing,
		"getClass":  func(m *vm.Machine, a []vm.Value) vm.Value { return reference(m.Mirror(m.Object(a[0].Bits).Class)) },
		"hashCode":  identityHash,
		"clone":     clone,
		"wait":      hang,
		"notify":    nothing,
		"notifyAll": nothing,
	}, of("java/lang/Throwable", vm.Intrinsics{
		"fillInStackTrace()Ljava/lang/Throwable;": self,
		"printStackTrace()V":                      printStackTrace,
		"getOurStackTrace":                        stackTrace,
		"getMessage":                              exceptionMessage,
	}), of("java/lang/NullPointerException", vm.Intrinsics{
		"fillInStackTrace":      self,
		"getExtendedNPEMessage": nothing,
	}), vm.Intrinsics{
		"java/lang/Enum.hashCode": identityHash, // The JDK may keep it in a field, where it would seem not to vary.

		"*.registerNatives": nothing,
		"*.initIDs":         nothing,
	})
}

func identityHash(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[0]) {
		return vm.Value{}
	}
	m.Vary()
	return addressHash(args[0].Bits + m.World()<<20)
}

func addressHash(ref uint64) vm.Value { return vm.Int(int32(ref * 0x9e3779b97f4a7c15 >> 33)) }

func clone(m *vm.Machine, args []vm.Value) vm.Value {
	o := m.Object(args[0].Bits)
	if !o.Class.Extends(m.Class("java/lang/Cloneable")) {
		m.Throw("java/lang/CloneNotSupportedException", o.Class.JavaName())
		return vm.Value{}
	}
	return reference(m.Clone(o))
}

func printStackTrace(m *vm.Machine, args []vm.Value) vm.Value {
	if m.Auditing() {
		throwable, class := m.Class("java/lang/Throwable"), m.Object(args[0].Bits).Class
		for _, name := range []string{"toString", "getMessage", "getLocalizedMessage"} {
			if !m.InJDK(m.Select(class, m.Method(throwable, name, "()Ljava/lang/String;")).Class) {
				m.Doubt("the message of a printed exception")
			}
		}
	}
	return vm.Value{}
}

// stackTrace returns the trace that was set, or else a made-up one.
func stackTrace(m *vm.Machine, args []vm.Value) vm.Value {
	const element = "java/lang/StackTraceElement"
	throwable := m.Class("java/lang/Throwable")
	statics, slot := m.Static(throwable, "UNASSIGNED_STACK")
	set, unassigned := m.Get(m.Object(args[0].Bits), m.Field(throwable, "stackTrace", "").Slot), m.Get(statics, slot)
	if set.Bits == 0 {
		return unassigned // The trace is not writable.
	} else if set != unassigned {
		return set
	}
	m.VaryLastingly()
	var frames []vm.Value
	constructor := m.Method(m.Class(element), "<init>", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I)V")
	for depth := 1; ; depth++ {
		f, _ := m.Caller(depth)
		if f == nil {
			break
		}
		frames = append(frames, m.Construct(constructor, newString(m, f.Class.JavaName()), newString(m, f.Name), vm.Value{}, vm.Int(-1)))
	}
	frames = append(frames, m.Construct(constructor, newString(m, "Test"), newString(m, "test"), vm.Value{}, vm.Int(-1)))
	ref := m.NewArray(m.Class("[L"+element+";"), vm.Int(len(frames)))
	for i, frame := range frames {
		m.Set(m.Object(ref), i, frame)
	}
	return reference(ref)
}

func exceptionMessage(m *vm.Machine, args []vm.Value) vm.Value {
	exception := m.Object(args[0].Bits)
	if exception.Quotes {
		m.Concretize("a number turned into a string")
	}
	if !exception.Vague {
		return m.Decline()
	}
	m.Vary()
	return newString(m, "(worded by the JVM)")
}
