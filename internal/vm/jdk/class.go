package jdk

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

func classIntrinsics() vm.Intrinsics {
	return of("java/lang/Class", vm.Intrinsics{
		"getPrimitiveClass": primitiveClass,
		"forName":           forName,
		"getModule":         unsupported("the module system"),
		"getClassLoader":    onClass(classLoader),
		"reflectionData":    unsupported("reflection"),
		"isHidden":          nothing,

		// In newer JDKs these read fields that the JVM fills in.
		"getProtectionDomain": unsupported("a class loader"),
		"getSigners":          unsupported("a class loader"),

		// Clew's tests run with -ea, which leaves the JDK's own assertions off.
		"desiredAssertionStatus": onClass(func(m *vm.Machine, c *vm.Class) vm.Value { return vm.Bool(!m.InJDK(c)) }),
		"getName":                onClass(className),
		"getSimpleName":          onClass(func(m *vm.Machine, c *vm.Class) vm.Value { return newString(m, c.SimpleName()) }),
		"getCanonicalName":       onClass(canonicalName),
		"getModifiers":           onClass(func(_ *vm.Machine, c *vm.Class) vm.Value { return vm.Int(int(modifiers(c))) }),
		"getSuperclass":          onClass(superclass),
		"getEnumConstantsShared": onClass(enumConstants),
		"isArray":                onClass(func(_ *vm.Machine, c *vm.Class) vm.Value { return vm.Bool(c.Elem != nil) }),
		"isPrimitive":            onClass(func(_ *vm.Machine, c *vm.Class) vm.Value { return vm.Bool(c.Primitive != 0) }),
		"isInterface":            onClass(func(_ *vm.Machine, c *vm.Class) vm.Value { return vm.Bool(c.IsInterface()) }),
		"isRecord":               onClass(func(_ *vm.Machine, c *vm.Class) vm.Value { return vm.Bool(c.File != nil && c.File.IsRecord) }),

		"getInterfaces()[Ljava/lang/Class;": onClass(interfaces),
		"getDeclaringClass":                 onClass(declaringClass),
		"isMemberClass":                     onNesting(func(n classfile.InnerClass) bool { return n.Outer != "" }),
		"isLocalClass":                      onNesting(func(n classfile.InnerClass) bool { return n.Outer == "" && n.SimpleName != "" }),
		"isAnonymousClass":                  onNesting(func(n classfile.InnerClass) bool { return n.SimpleName == "" }),
		"getPackageName":                    onClass(packageName),

		"isInstance": func(m *vm.Machine, a []vm.Value) vm.Value {
			return vm.Bool(!m.IsNull(a[1]) && m.Object(a[1].Bits).Class.Extends(m.Object(a[0].Bits).Mirrors))
		},
		"isAssignableFrom": func(m *vm.Machine, a []vm.Value) vm.Value {
			other := m.Deref(a[1])
			return vm.Bool(other != nil && other.Mirrors.Extends(m.Object(a[0].Bits).Mirrors))
		},
	}, vm.Intrinsics{
		"java/util/HashMap.comparableClassFor":                      comparableClass,
		"java/util/concurrent/ConcurrentHashMap.comparableClassFor": comparableClass,
		"jdk/internal/reflect/Reflection.getCallerClass":            callerClass,
	})
}

// comparableClass answers what a map asks of the keys in a crowded bucket, where
// the bytecode uses reflection: the key's class, if it is "C implements Comparable<C>".
func comparableClass(m *vm.Machine, args []vm.Value) vm.Value {
	if m.IsNull(args[0]) {
		return vm.Value{}
	}
	c := m.Object(args[0].Bits).Class
	if c.File == nil || !slices.Contains(c.File.Interfaces, "java/lang/Comparable") ||
		!strings.Contains(c.File.Signature, "Ljava/lang/Comparable<"+c.Descriptor()+">;") {
		return vm.Value{}
	}
	return reference(m.Mirror(c))
}

func onClass(f func(*vm.Machine, *vm.Class) vm.Value) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value { return f(m, m.Object(args[0].Bits).Mirrors) }
}

func onNesting(test func(classfile.InnerClass) bool) vm.Intrinsic {
	return onClass(func(_ *vm.Machine, c *vm.Class) vm.Value {
		if c.File == nil {
			return vm.Bool(false)
		}
		nesting, nested := c.File.Nesting()
		return vm.Bool(nested && test(nesting))
	})
}

func declaringClass(m *vm.Machine, c *vm.Class) vm.Value {
	if c.File != nil {
		if nesting, _ := c.File.Nesting(); nesting.Outer != "" {
			return reference(m.Mirror(m.Class(nesting.Outer)))
		}
	}
	return vm.Value{}
}

func interfaces(m *vm.Machine, c *vm.Class) vm.Value {
	ref := m.NewArray(m.Class("[Ljava/lang/Class;"), vm.Int(len(c.Interfaces)))
	for i, parent := range c.Interfaces {
		m.Set(m.Object(ref), i, reference(m.Mirror(parent)))
	}
	return reference(ref)
}

func packageName(m *vm.Machine, c *vm.Class) vm.Value {
	for c.Elem != nil {
		c = c.Elem
	}
	name := c.JavaName()
	if c.Primitive != 0 {
		name = "java.lang." + name
	}
	return reference(m.NewLiteral(vm.TextOf(name[:max(strings.LastIndexByte(name, '.'), 0)])))
}

// forName serves only the JDK's way of initializing a class of its own that it cannot name.
func forName(m *vm.Machine, args []vm.Value) vm.Value {
	if caller, _ := m.Caller(0); caller == nil || caller.Class.Name != "jdk/internal/access/SharedSecrets" {
		m.Unsupported("reflection (Class.forName)")
	}
	c := m.Class(strings.ReplaceAll(m.Text(args[0].Bits).String(), ".", "/"))
	m.Initialize(c)
	return reference(m.Mirror(c))
}

// callerClass returns the class that called the method that asks.
func callerClass(m *vm.Machine, _ []vm.Value) vm.Value {
	caller, _ := m.Caller(1)
	if caller == nil {
		m.Unsupported("the class of the test itself")
	}
	return reference(m.Mirror(caller.Class))
}

func primitiveClass(m *vm.Machine, args []vm.Value) vm.Value {
	name := m.Text(args[0].Bits).String()
	for _, desc := range strings.Split("ZBSCIJFDV", "") {
		if classfile.TypeName(desc) == name {
			return reference(m.Mirror(m.Type(desc)))
		}
	}
	return vm.Value{}
}

// classLoader knows only the boot loader, which is null. The charsets ask, and so does printing a double.
func classLoader(m *vm.Machine, c *vm.Class) vm.Value {
	within := func(prefix string) bool { return strings.HasPrefix(c.Name, prefix) }
	if !slices.ContainsFunc([]string{"java/lang/", "java/util/", "java/io/", "java/nio/", "sun/nio/"}, within) {
		m.Unsupported("a class loader")
	}
	return vm.Value{}
}

func className(m *vm.Machine, c *vm.Class) vm.Value {
	if c.File == nil && c.Elem == nil && c.Primitive == 0 {
		m.Vary() // A lambda's name has an address in it.
	}
	return reference(m.NewLiteral(vm.TextOf(c.JavaName())))
}

func canonicalName(m *vm.Machine, c *vm.Class) vm.Value {
	suffix := ""
	for ; c.Elem != nil; c = c.Elem {
		suffix += "[]"
	}
	for c.File != nil {
		nesting, nested := c.File.Nesting()
		if !nested {
			break
		}
		if nesting.Outer == "" {
			return vm.Value{} // A local or anonymous class has none.
		}
		suffix, c = "."+nesting.SimpleName+suffix, m.Class(nesting.Outer)
	}
	return newString(m, c.JavaName()+suffix)
}

func modifiers(c *vm.Class) classfile.Flags {
	const visibility = classfile.Public | classfile.Protected | classfile.Private
	switch {
	case c.Elem != nil:
		return modifiers(c.Elem)&visibility | classfile.Abstract | classfile.Final
	case c.Primitive != 0:
		return classfile.Public | classfile.Abstract | classfile.Final
	case c.File == nil:
		return classfile.Synthetic | classfile.Final
	}
	if nesting, ok := c.File.Nesting(); ok {
		return nesting.Flags
	}
	return c.File.Flags &^ classfile.Synchronized // In a class file, that bit is ACC_SUPER.
}

func superclass(m *vm.Machine, c *vm.Class) vm.Value {
	if c.Super == nil || c.IsInterface() {
		return vm.Value{}
	}
	return reference(m.Mirror(c.Super))
}

func enumConstants(m *vm.Machine, c *vm.Class) vm.Value {
	if c.Super == nil || c.Super.Name != "java/lang/Enum" {
		return vm.Value{}
	}
	return m.CallNamed(c.Name, "values", "()["+c.Descriptor())
}
