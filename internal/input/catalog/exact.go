package catalog

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// In a Space for a proof, a type is complete if its values are all that any caller can pass: a primitive, a box, a String,
// an enum, a final and immutable class with no constructor hidden, or an array of those. An argument of any other type is
// only a sample. This file works out which is which.

// isComplete reports whether a type, chosen for a declared one, gives every value of that. Nothing deeper may be an array.
func (c *catalog) isComplete(t *input.Type, declared string, depth int) bool {
	if t.Desc != declared || t.IsConfined() {
		return false
	}
	switch t.Shape {
	case input.Primitive, input.Box, input.String:
		return true
	case input.PrimitiveArray:
		return depth == 0
	case input.ReferenceArray:
		return depth == 0 && c.isComplete(t.Element, declared[1:], 0)
	case input.Object, input.Replies:
	}
	return c.isCompleteClass(t, depth)
}

func (c *catalog) isCompleteClass(t *input.Type, depth int) bool {
	class, err := c.options.Actual(t.Java.ClassName())
	if err != nil || depth >= c.options.MaxNesting {
		return false
	}
	made := func(name, desc string) *input.Step {
		i := slices.IndexFunc(t.Generators, func(s *input.Step) bool {
			return s.Member.Class == class.Name && s.Member.Name == name && s.Member.Desc == desc
		})
		if i < 0 {
			return nil
		}
		return t.Generators[i]
	}
	if class.Flags.Has(classfile.Enum) {
		return !slices.ContainsFunc(class.Fields, func(f *classfile.Field) bool { return f.Flags.Has(classfile.Enum) && made(f.Name, f.Desc) == nil })
	}
	if !class.Flags.Has(classfile.Final) || class.Super != javatype.Object && !class.IsRecord || len(t.Modifiers) > 0 {
		return false
	}
	for _, f := range class.Fields {
		if !f.Flags.Has(classfile.Static) && (!f.Flags.Has(classfile.Final) || !c.isImmutable(f.Desc, t, depth)) {
			return false
		}
	}
	if class.Method("finalize", "()V") != nil {
		return false // It could hand on an object whose constructor has thrown.
	}
	return !slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		return m.Name == "<init>" && (made(m.Name, m.Desc) == nil || !c.takesComplete(made(m.Name, m.Desc), depth+1))
	})
}

// isImmutable reports whether a field of an owner holds a value that nothing changes.
func (c *catalog) isImmutable(desc string, owner *input.Type, depth int) bool {
	if javatype.IsPrimitive(desc) || desc == testcase.StringType || testcase.Unbox(desc) != 0 {
		return true
	}
	return slices.ContainsFunc(owner.Generators, func(s *input.Step) bool {
		return slices.ContainsFunc(s.Params, func(p *input.Type) bool { return c.isComplete(p, desc, depth+1) })
	})
}

func (c *catalog) takesComplete(s *input.Step, depth int) bool {
	for i, desc := range declaredParams(s) {
		if !c.isComplete(s.Params[i], desc, depth) {
			return false
		}
	}
	return true
}

// isWired reports whether a verification takes a parameter for a collaborator, which no caller leaves out of a service.
func (c *catalog) isWired(m lookup.Method, param int) bool {
	if !c.options.Preconditions || m.Name != "<init>" {
		return false
	}
	params, _, _ := classfile.ParseDescriptor(m.Desc) // It has been read once already.
	class := c.Class(javatype.ClassOf(params[param]))
	return IsComponent(m.Owner) || c.isServiceWithin(m.Owner, 2) && (c.isDependency(class) || c.isServiceWithin(class, 1))
}

// declaredParams gives the descriptor of each of a step's Params, as the class file has it.
func declaredParams(s *input.Step) []string {
	declared, _, _ := classfile.ParseDescriptor(s.Member.Desc) // It has been read once already.
	if s.HasReceiver {
		declared = append([]string{s.Params[0].Desc}, declared...)
	}
	// A generic signature leaves out the parameters that the compiler adds.
	return declared[max(0, len(declared)-len(s.Params)):]
}

// markSamples works out which arguments of a target are only samples of their types.
func (c *catalog) markSamples(t *input.Target) {
	t.Samples = make([]string, len(t.Step.Params))
	for i, desc := range declaredParams(t.Step) {
		p := t.Step.Params[i]
		if c.isComplete(p, desc, 0) {
			continue
		}
		name := classfile.TypeName(desc)
		t.Samples[i] = "the states and subtypes of " + name
		if class := c.classOf(p); class != nil && class.Flags.Has(classfile.Final) && p.Desc == desc {
			t.Samples[i] = "the states of " + name
		}
		for p.Shape == input.ReferenceArray {
			p = p.Element
		}
		if p.Shape == input.Object && len(p.Generators) == 0 {
			t.Omits = "a " + name + " that Clew cannot make"
		}
	}
}
