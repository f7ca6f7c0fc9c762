package jdk

import (
	"strings"

	"clew/internal/vm"
)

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

const vagueMessage = "(worded by the JVM)"

func exceptionMessage(m *vm.Machine, args []vm.Value) vm.Value {
	exception := m.Object(args[0].Bits)
	if exception.Marks&vm.Preallocated != 0 && m.Tracing() {
		return preallocatedMessage(m, args[0])
	}
	if exception.Quotes {
		m.Concretize("a number turned into a string")
	}
	if !exception.Vague {
		return m.Decline()
	}
	m.Vary()
	return newString(m, vagueMessage)
}

// preallocatedMessage gives an audited run a message that may be null on a JVM.
// If that only goes into the exception's toString, the doubt waits for a look at the text.
func preallocatedMessage(m *vm.Machine, exception vm.Value) vm.Value {
	caller, _ := m.Caller(0)
	for depth := 1; caller != nil && m.InJDK(caller.Class) && strings.HasSuffix(caller.Name, "Message"); depth++ {
		caller, _ = m.Caller(depth)
	}
	if caller == nil || caller.Class.Name != "java/lang/Throwable" || caller.Name != "toString" {
		m.Doubt(vm.FastThrow)
	}
	text := vm.TextOf(vagueMessage)
	if message := m.GetField(exception.Bits, "detailMessage"); message.Bits != 0 {
		text = m.Text(message.Bits)
	}
	m.DoubtText(&text, vm.FastThrow)
	return reference(m.NewString(text))
}
