package input

import (
	"slices"

	"clew/internal/classfile"
)

// A usage is what the subject's code does with other classes. It says which inputs could make a difference.
type usage struct {
	// tested lists the types that it tests for or casts to, and named the classes whose literals it has.
	tested []*generic
	named  []string
	// caught lists the exceptions that it catches.
	caught []string
	// called holds the names of the methods that it calls.
	called map[string]bool
	// collaborators lists the classes whose methods it calls.
	collaborators []string
}

func newUsage(subject []*classfile.Class) usage {
	u := usage{called: map[string]bool{}}
	var tested, cast []string
	note := func(list *[]string, name string) {
		if name != "" && !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	for _, class := range subject {
		eachInstruction(class, func(in classfile.Instr) {
			switch index := int(in.A); {
			case in.Op == classfile.OpInstanceof:
				name, _ := class.Pool.ClassName(index)
				note(&tested, name)
			case in.Op == classfile.OpCheckcast:
				name, _ := class.Pool.ClassName(index)
				note(&cast, name)
			case in.Op == classfile.OpLdc:
				if c, err := class.Pool.Constant(index); err == nil && c.Kind == classfile.ConstClass {
					note(&u.named, c.Name)
				}
			case in.Op >= classfile.OpInvokevirtual && in.Op <= classfile.OpInvokeinterface:
				if callee, err := class.Pool.Member(index); err == nil {
					u.called[callee.Name] = true
					note(&u.collaborators, callee.Class)
				}
			}
		})
		for _, m := range class.Methods {
			if m.Code != nil {
				for _, h := range m.Code.Handlers {
					note(&u.caught, h.Type)
				}
			}
		}
		// Method references, and the labels of pattern switches.
		for _, b := range class.Bootstraps {
			for _, index := range b.Args {
				if c, err := class.Pool.Constant(index); err == nil && c.Kind == classfile.ConstClass {
					note(&tested, c.Name)
				} else if err == nil && c.Kind == classfile.ConstMethodHandle {
					u.called[c.Handle.Member.Name] = true
				}
			}
		}
	}
	for _, name := range append(cast, u.named...) {
		note(&tested, name)
	}
	for _, name := range tested {
		u.tested = append(u.tested, namedType(name))
	}
	return u
}

// namedType reads a class constant, which is an internal name or an array's descriptor.
func namedType(name string) *generic {
	if name[0] == '[' {
		return erasedType(name)
	}
	return classType(name)
}
