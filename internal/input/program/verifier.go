package program

import (
	"errors"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/logic/term"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// The Verifier classes of DSE and of SV-COMP.
const (
	ConcolicVerifier = "tools/aqua/concolic/Verifier"
	SVCompVerifier   = "org/sosy_lab/sv_benchmarks/Verifier"
)

// SV-COMP's programs get objects from a factory of their own.
const (
	objectFactory   = "org/sosy_lab/sv_benchmarks/ObjectFactory"
	createDesc      = "()Ljava/lang/Object;"
	fromFactoryDesc = "(Ljava/lang/Class;L" + objectFactory + ";)Ljava/lang/Object;"
	fromFactoryKey  = SVCompVerifier + ".nondetObject" + fromFactoryDesc
)

// IsVerifier reports whether a class, by its internal name, is one of the two.
func IsVerifier(class string) bool { return class == ConcolicVerifier || class == SVCompVerifier }

// withVerifiers supplies the Verifier classes and the ObjectFactory if a classpath lacks them.
type withVerifiers struct{ vm.Classes }

func (c withVerifiers) Load(name string) (*classfile.Class, error) {
	class, err := c.Classes.Load(name)
	if !IsVerifier(name) && name != objectFactory || !errors.Is(err, classpath.ErrNotFound) {
		return class, err
	}
	class = &classfile.Class{Name: name, Super: vm.ObjectClass, Flags: classfile.Public}
	if name == objectFactory {
		class.Flags |= classfile.Interface | classfile.Abstract
		class.Methods = []*classfile.Method{{Name: "createObject", Desc: createDesc, Flags: classfile.Public | classfile.Abstract}}
		return class, nil
	}
	declare := func(name, desc string) {
		class.Methods = append(class.Methods, &classfile.Method{Name: name, Desc: desc, Flags: classfile.Public | classfile.Static})
	}
	declare("assume", "(Z)V")
	declare("nondetObject", "()Ljava/lang/Object;")
	declare("nondetObject", fromFactoryDesc)
	for _, k := range kinds {
		declare(k.method, "()"+k.desc)
	}
	return class, nil
}

var exits = [...]string{"System.exit", "Runtime.exit", "Runtime.halt"}

func (r *Runner) addIntrinsics(table vm.Intrinsics) {
	nothing := func(*vm.Machine, []vm.Value) vm.Value { return vm.Value{} }
	for _, class := range []string{ConcolicVerifier, SVCompVerifier} {
		table[class+".<clinit>"] = nothing // The real ones set up random numbers or a replay.
		table[class+".assume(Z)V"], table[class+".nondetObject"] = r.assume, r.drawObject
		for k := range Kinds {
			table[class+"."+k.Method()+"()"+kinds[k].desc] = func(m *vm.Machine, _ []vm.Value) vm.Value { return r.draw(m, k) }
		}
	}
	table[fromFactoryKey] = func(m *vm.Machine, args []vm.Value) vm.Value {
		return m.CallNamed(objectFactory, "createObject", createDesc, args[1])
	}
	for _, method := range exits {
		table["java/lang/"+method] = func(m *vm.Machine, args []vm.Value) vm.Value {
			r.result.Ending, r.result.ExitStatus = Exited, int(args[len(args)-1].Bits)
			m.Exit()
			return vm.Value{}
		}
	}
	if r.options.Audit {
		table["java/lang/AssertionError.<init>"] = func(m *vm.Machine, _ []vm.Value) vm.Value {
			r.result.AssertionErrors++
			return m.Decline()
		}
	}
	if r.options.DisableAssertions {
		table["java/lang/Class.desiredAssertionStatus"] = nothing
	}
}

// exactness adds the intrinsics that define what a program is: its draws, its assumptions and its exit.
func exactness() vm.Exactness {
	exact := jdk.Exactness()
	exact[fromFactoryKey] = nil
	for _, class := range []string{ConcolicVerifier, SVCompVerifier} {
		exact[class+".<clinit>"], exact[class+".assume(Z)V"] = nil, nil
		for k := range Kinds {
			exact[class+"."+k.Method()] = nil
		}
	}
	for _, method := range append(exits[:], "AssertionError.<init>") {
		exact["java/lang/"+method] = nil
	}
	return exact
}

func (r *Runner) assume(m *vm.Machine, args []vm.Value) vm.Value {
	holds := args[0].Bits != 0
	if t := args[0].Term; t != nil {
		m.Assume(m.Terms.Not(m.Terms.Eq(t, m.Terms.Int(0))), holds)
	}
	if !holds {
		r.result.Ending = Rejected
		m.Exit()
	}
	return vm.Value{}
}

// drawObject gives null, as DSE's stub does, or lets an overload that Clew does not know run.
func (r *Runner) drawObject(m *vm.Machine, args []vm.Value) vm.Value {
	const reason = "Verifier.nondetObject, whose values are not explored"
	r.gap(reason)
	m.Doubt(reason)
	if len(args) > 0 {
		return m.Decline()
	}
	return vm.Value{}
}

func (r *Runner) gap(reason string) {
	if reason != "" && !slices.Contains(r.result.Gaps, reason) {
		r.result.Gaps = append(r.result.Gaps, reason)
	}
}

func (r *Runner) draw(m *vm.Machine, kind Kind) vm.Value {
	d := Draw{kind, r.drawn[kind]}
	r.drawn[kind]++
	if kind == String {
		return r.drawString(m, d)
	}
	v := vm.Value{Bits: kind.Sort().Canonical(r.model[d.Var()])}
	r.result.Drawn = append(r.result.Drawn, Value{Draw: d, Bits: v.Bits})
	switch b := m.Terms; {
	case !m.Tracing():
	case kind == Bool:
		v.Term = b.Ite(b.Var(d.Var(), term.Bool), b.Int(1), b.Int(0))
	default:
		v.Term = b.Convert(vm.RegisterSort(kinds[kind].desc[0]), b.Var(d.Var(), kind.Sort()))
	}
	return v
}

func (r *Runner) drawString(m *vm.Machine, d Draw) vm.Value {
	longest := r.options.MaxStringLength
	if r.options.Audit {
		longest = vm.MaxLength / 2
	}
	text := vm.Text{Chars: make([]uint16, min(max(int(int32(r.model[d.Var()])), 0), longest))}
	for i := range text.Chars {
		text.Chars[i] = uint16(r.model[d.CharVar(i)])
	}
	r.result.Drawn = append(r.result.Drawn, Value{Draw: d, Text: text.Chars})
	r.gap(StringBound)
	span := r.options.MaxStringLength
	for r.options.Audit && span <= len(text.Chars) {
		span *= 2
	}
	if b := m.Terms; m.Tracing() {
		text.Length, text.Terms = b.Bounded(d.Var(), int32(longest)), make([]*term.Term, span)
		for i := range text.Terms {
			text.Terms[i] = b.Convert(term.Int, b.Var(d.CharVar(i), term.Char))
		}
	}
	return vm.Value{Bits: m.NewString(text)}
}
