package rerun

import (
	"slices"

	"clew/internal/input/lookup"
	"clew/internal/input/step"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/vm"
)

// instance returns an object whose class overrides each method of a type that it can. No constructor runs.
func (k *mockito) instance(m *vm.Machine, parent *vm.Class, bodyOf func(*classfile.Method) vm.Intrinsic) vm.Value {
	return k.instanceIn(m, k.classes, parent, bodyOf)
}

// partialMock stands for a mock with CALLS_REAL_METHODS, the only default answer that the printer gives.
func (k *mockito) partialMock(m *vm.Machine, args []vm.Value) vm.Value {
	return k.instanceIn(m, k.partials, m.Object(args[0].Bits).Mirrors, func(method *classfile.Method) vm.Intrinsic {
		if method.Flags.Has(classfile.Abstract) {
			return k.mockMethod(method)
		}
		return nil
	})
}

// instanceIn is instance for one of the sets of subclasses. A method without a body stays as it is.
func (k *mockito) instanceIn(m *vm.Machine, classes map[*vm.Class]*vm.Class, parent *vm.Class, bodyOf func(*classfile.Method) vm.Intrinsic) vm.Value {
	class := classes[parent]
	if class == nil {
		class = m.Subclass(parent, 0)
		seen := map[string]bool{}
		var override func(*vm.Class)
		override = func(c *vm.Class) {
			if c == nil || c.Name == vm.ObjectClass {
				return
			}
			for _, method := range c.File.Methods {
				fixed := method.Flags&(classfile.Static|classfile.Private|classfile.Synthetic) != 0 || method.Flags.Has(classfile.Final) && !k.inline ||
					slices.Contains([]string{"<init>", "equals", "hashCode"}, method.Name)
				if !fixed && !seen[method.Name+method.Desc] {
					if body := bodyOf(method); body != nil {
						m.Override(class, method.Name, method.Desc, body)
					}
				}
				// A bridge that only makes an inherited method public leaves that method to be overridden.
				seen[method.Name+method.Desc] = seen[method.Name+method.Desc] || !lookup.IsVisibilityBridge(c.File, method)
			}
			for _, above := range append([]*vm.Class{c.Super}, c.Interfaces...) {
				override(above)
			}
		}
		override(parent)
		classes[parent] = class
	}
	return vm.Value{Bits: m.New(class)}
}

// mock returns a mock of a class, whose calls go to receive.
func (k *mockito) mock(m *vm.Machine, class *vm.Class) vm.Value {
	if class.File == nil {
		m.Unsupported("a mock of %s", class.JavaName())
	}
	return k.instance(m, class, k.mockMethod)
}

// mockMethod returns the code of a mock's method, whose first argument is the mock.
func (k *mockito) mockMethod(method *classfile.Method) vm.Intrinsic {
	params, result, _ := classfile.ParseDescriptor(method.Desc) // Parse has checked it.
	signature := lookup.OverrideKey(method.Name, method.Desc)
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		args = slices.Clone(args)
		c := &call{mock: args[0].Bits, method: signature}
		for i, desc := range params {
			c.args = append(c.args, m.Adapt(args[i+1], desc, javatype.ObjectDesc))
		}
		value, answered := k.receive(m, c)
		switch {
		case m.Thrown() != nil || result == "V":
			return vm.Value{}
		case answered:
			return m.Adapt(value, javatype.ObjectDesc, result)
		}
		return step.MockDefault(m, result)
	}
}

// inject fills a test's fields that are annotated with Mock and InjectMocks.
func (k *mockito) inject(m *vm.Machine, test vm.Value) {
	class := m.Object(test.Bits).Class
	var mocks []namedMock
	for _, field := range class.File.Fields {
		if classfile.Annotated(field.Annotations, "Mock") {
			mock := k.mock(m, m.Type(field.Desc))
			m.SetField(test.Bits, field.Name, mock)
			mocks = append(mocks, namedMock{mock, field.Name})
		}
	}
	for _, field := range class.File.Fields {
		if classfile.Annotated(field.Annotations, "InjectMocks") && m.Thrown() == nil {
			m.SetField(test.Bits, field.Name, construct(m, m.Type(field.Desc), mocks))
		}
	}
}

type namedMock struct {
	vm.Value
	name string
}

// construct does what InjectMocks asks: it calls the longest constructor with the mocks that suit its parameters.
// If that constructor has none, it fills the fields.
func construct(m *vm.Machine, class *vm.Class, mocks []namedMock) vm.Value {
	suiting := func(desc, name string) (found vm.Value) {
		for _, mock := range mocks {
			if (found.Bits == 0 || mock.name == name) && m.Object(mock.Bits).Class.Extends(m.Type(desc)) {
				found = mock.Value
			}
		}
		return found
	}
	longest := m.Method(class, "<init>", longestConstructor(class.File))
	var args []vm.Value
	for _, desc := range longest.Params {
		args = append(args, suiting(desc, ""))
	}
	instance := m.Construct(longest, args...)
	for c := class; c != nil && len(args) == 0 && m.Thrown() == nil; c = c.Super {
		for _, field := range c.File.Fields {
			if mock := suiting(field.Desc, field.Name); mock.Bits != 0 && field.Flags&(classfile.Static|classfile.Final) == 0 {
				m.Set(m.Object(instance.Bits), m.Field(c, field.Name, field.Desc).Slot, mock)
			}
		}
	}
	return instance
}

func longestConstructor(class *classfile.Class) string {
	desc, most := "()V", 0
	for _, method := range class.Methods {
		if params, _, _ := classfile.ParseDescriptor(method.Desc); method.Name == "<init>" && len(params) > most {
			desc, most = method.Desc, len(params)
		}
	}
	return desc
}
