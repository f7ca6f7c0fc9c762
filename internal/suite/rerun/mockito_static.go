package rerun

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

// mockStatic returns a MockedStatic, which stands for the class in the calls of its static methods until it is closed.
func (k *mockito) mockStatic(m *vm.Machine, args []vm.Value) vm.Value {
	class := m.Object(args[0].Bits).Mirrors
	if class.File == nil || m.InJDK(class) {
		m.Unsupported("a static mock of %s", class.JavaName())
	}
	m.Initialize(class)
	for _, method := range class.File.Methods {
		if method.Flags&(classfile.Static|classfile.Private|classfile.Native|classfile.Synthetic) != classfile.Static || method.Name == "<clinit>" {
			continue
		}
		body := k.mockMethod(method)
		m.Intercept(m.Method(class, method.Name, method.Desc), func(m *vm.Machine, args []vm.Value) vm.Value {
			if k.statics[class] == 0 {
				return m.Decline()
			}
			return body(m, slices.Concat([]vm.Value{{Bits: k.statics[class]}}, args))
		})
	}
	mock := k.instance(m, m.Class("org/mockito/MockedStatic"), k.mockedStaticMethod)
	k.statics[class] = mock.Bits
	return mock
}

// mockedStaticMethod returns the code of a method of MockedStatic.
func (k *mockito) mockedStaticMethod(method *classfile.Method) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) (result vm.Value) {
		args = slices.Clone(args)
		mock := args[0]
		makeCall := func() { m.CallNamed("org/mockito/MockedStatic$Verification", "apply", "()V", args[1]) }
		switch method.Name {
		case "when":
			makeCall()
			k.lenient = true // The extension does not watch static mocks.
			return k.when(m, nil)
		case "verify":
			k.verify(m, slices.Concat(args[:1], args[2:]))
			makeCall()
		case "verifyNoInteractions", "verifyNoMoreInteractions":
			if slices.ContainsFunc(k.calls, func(c *call) bool {
				return c.mock == mock.Bits && (!c.verified || method.Name == "verifyNoInteractions")
			}) {
				m.Throw("java/lang/AssertionError", "")
			}
		case "close":
			for class, open := range k.statics {
				if open == mock.Bits {
					delete(k.statics, class)
				}
			}
		default:
			m.Unsupported("MockedStatic.%s", method.Name)
		}
		return result
	}
}
