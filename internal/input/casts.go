package input

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A stub that is printed with type arguments casts what it is passed: a Comparator<Integer> refuses a Long. Neither the
// interpreter's stubs nor the worker's do. So a stub that gets such an argument is printed with Object for its type arguments.
// Their superclasses are raw too, which reflection can see. So a stub that may be looked at in that way is printed raw.

// mistyped is the topic of a note on such a stub.
const mistyped = "mistyped stub"

// castsOf lists the erased types of the parameters that a method has in a stub of the type.
func (c *catalog) castsOf(t *Type, m member) (casts []string) {
	b := binding{}
	if owner := c.as(t.generic, m.owner.Name); owner != nil {
		b = c.bindingOf(owner)
	}
	for _, param := range methodDeclaration(m.Method).types {
		casts = append(casts, b.bind(param).closed(0).erasure())
	}
	return casts
}

// watchingCasts returns a stub's method that also notes an argument which one of the casts would refuse.
func watchingCasts(answer vm.Intrinsic, casts []string) vm.Intrinsic {
	return func(m *vm.Machine, args []vm.Value) vm.Value {
		for i, desc := range casts {
			if arg := args[i+1].Bits; len(desc) > 1 && arg != 0 && !m.Object(arg).Class.Extends(m.Type(desc)) {
				m.Notes()[vm.Note{Ref: args[0].Bits, Topic: mistyped}] = true
			}
		}
		return answer(m, args)
	}
}

// Loosen changes the type arguments of the stubs in the last run's test, wherever those of its input would make the printed
// test run otherwise. If the run did not finish, that may be so of any stub.
func (e *Executor) Loosen(t testcase.Test) {
	unknown := e.result.Status != vm.Finished
	reflects := unknown || slices.Contains(e.result.Foreign, "java.lang.Class.getGenericSuperclass")
	for made, i := range productSteps(t) {
		step := &t.Steps[i]
		if step.Kind != testcase.Stub || step.Signature == "" {
			continue
		}
		switch typ := (&signatureReader{rest: step.Signature}).read(); {
		case reflects && !e.space.catalog.load(typ.class()).Flags.Has(classfile.Interface):
			step.Signature = typ.erasure()
		case unknown || made >= len(e.made) || e.Machine.Notes()[vm.Note{Ref: e.made[made].Bits, Topic: mistyped}] != nil:
			step.Signature = classType(typ.class(), slices.Repeat([]*generic{classType(objectClass)}, len(typ.args))...).String()
		}
	}
}
