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
		"printStackTrace()V":                      nothing,
		"getOurStackTrace":                        unsupported("a stack trace"),
		"getMessage":                              exceptionMessage,
	}), of("java/lang/NullPointerException", vm.Intrinsics{
		"fillInStackTrace":      self,
		"getExtendedNPEMessage": nothing,
	}), vm.Intrinsics{
		"*.registerNatives": nothing,
		"*.initIDs":         nothing,
	})
}

func identityHash(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[0]) {
		return vm.Value{}
	}
	m.Vary()
	return vm.Int(int32(args[0].Bits * 0x9e3779b97f4a7c15 >> 33))
}

func clone(m *vm.Machine, args []vm.Value) vm.Value {
	o := m.Object(args[0].Bits)
	if !o.Class.Extends(m.Class("java/lang/Cloneable")) {
		m.Throw("java/lang/CloneNotSupportedException", o.Class.JavaName())
		return vm.Value{}
	}
	return reference(m.Clone(o))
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
