package vm

import (
	"hash/fnv"
	"path"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/flow"
	"clew/internal/java/ir"
)

// An Intrinsic stands in for a method. It gets one value for each parameter,
// after the receiver if there is one, and the receiver is never null. To throw,
// it calls Throw and returns; to let the method's bytecode run after all, it
// returns Decline. Changes that it has made to args then apply.
type Intrinsic func(m *Machine, args []Value) Value

// Intrinsics are keyed as "java/lang/Math.abs(I)I". A key with no descriptor
// serves every overload, and one with no class ("*.registerNatives") every native of that name.
type Intrinsics map[string]Intrinsic

// Decline is what an intrinsic returns to hand the call to the method's bytecode.
func (m *Machine) Decline() Value {
	m.declined = true
	return Value{}
}

type signature struct{ name, desc string }

// A Method is a method of a loaded class.
type Method struct {
	Class      *Class
	Name, Desc string
	Flags      classfile.Flags
	// Params and Result are descriptors. Params leaves out the receiver.
	Params []string
	Result string

	file      *classfile.Method
	intrinsic Intrinsic
	original  *Method // what a place's intrinsic stands in for
	diversion *diversion
	warmed    bool   // it has been tried as a lazy getter
	label     string // String, once it is needed often
	// argSlots is the register of each argument, the receiver included, and slots their total width.
	argSlots []int32
	slots    int

	// The rest is set when the method first runs.
	*ir.Func
	links   []link
	subject bool
	hash    uint32

	// These are worked out on demand.
	loops []*flow.Loop
	mixes *bool
}

func (f *Method) String() string { return f.Class.JavaName() + "." + f.Name }

func (m *Machine) newMethod(c *Class, name, desc string, flags classfile.Flags) *Method {
	f := &Method{Class: c, Name: name, Desc: desc, Flags: flags}
	var err error
	f.Params, f.Result, err = classfile.ParseDescriptor(desc)
	if err != nil {
		m.Unsupported("%v, which is malformed (%v)", f, err)
	}
	if !flags.Has(classfile.Static) {
		f.argSlots, f.slots = append(f.argSlots, 0), 1
	}
	for _, p := range f.Params {
		f.argSlots = append(f.argSlots, int32(f.slots))
		f.slots++
		if p == "J" || p == "D" {
			f.slots++
		}
	}
	return f
}

// declared returns the method that c itself declares, or nil.
func (m *Machine) declared(c *Class, sig signature) *Method {
	if f, ok := c.methods[sig]; ok || c.File == nil {
		return f
	}
	file := c.File.Method(sig.name, sig.desc)
	if file == nil {
		return nil
	}
	f := m.newMethod(c, sig.name, sig.desc, file.Flags)
	f.file = file
	table, key := m.config.Intrinsics, c.Name+"."+sig.name
	f.intrinsic = table[key+sig.desc]
	if f.intrinsic == nil {
		f.intrinsic = table[key]
	}
	if f.intrinsic == nil && file.Flags.Has(classfile.Native) && m.config.Classes.InJDK(c.Name) {
		f.intrinsic = table["*."+sig.name]
	}
	if m.config.Fallback != nil && standIns[key] {
		m.preferJVM(f)
	}
	if len(m.config.Properties) > 0 && key == "java/lang/System.getProperty" {
		answerFirstFrom(m.config.Properties, f)
	}
	if len(m.config.Environment) > 0 && key == "java/lang/System.getenv" && strings.HasPrefix(sig.desc, "(L") {
		answerFirstFrom(m.config.Environment, f)
	}
	if m.config.Audit {
		m.auditIntrinsic(f, key+sig.desc, key)
		if s, ok := ambientCalls[key]; ok {
			m.auditCallsOf(f, s)
		}
	}
	if len(m.config.Forbidden) > 0 && m.config.Forbidden[key+sig.desc] {
		f.intrinsic = func(m *Machine, _ []Value) Value {
			m.Cut("a call of " + f.String() + ", which is never to be called")
			return Value{}
		}
	}
	c.define(f)
	return f
}

func (c *Class) define(f *Method) {
	if c.methods == nil {
		c.methods = map[signature]*Method{}
	}
	c.methods[signature{f.Name, f.Desc}] = f
}

// Method resolves a method that c declares or inherits (JVMS 5.4.3.3).
func (m *Machine) Method(c *Class, name, desc string) *Method {
	sig := signature{name, desc}
	for k := c; k != nil; k = k.Super {
		if f := m.declared(k, sig); f != nil {
			return f
		}
	}
	f := m.fromInterfaces(c, sig)
	if f == nil && path.Dir(c.Name) == "java/lang/invoke" {
		m.Unsupported("a call through a %s", path.Base(c.Name))
	} else if f == nil {
		m.Unsupported("method %s.%s, which does not exist", c.JavaName(), name)
	}
	return f
}

// fromInterfaces returns the most specific interface method, a default one if there is a choice.
func (m *Machine) fromInterfaces(c *Class, sig signature) *Method {
	var best *Method
	for _, parent := range c.ancestors {
		if !parent.IsInterface() {
			continue
		}
		f := m.declared(parent, sig)
		if f == nil || f.Flags.Has(classfile.Static) || f.Flags.Has(classfile.Private) {
			continue
		}
		if best == nil || parent.Extends(best.Class) || best.Flags.Has(classfile.Abstract) && !best.Class.Extends(parent) {
			best = f
		}
	}
	return best
}

// Select returns the method that a virtual call runs on a receiver of class c (JVMS 5.4.6).
func (m *Machine) Select(c *Class, resolved *Method) *Method {
	if resolved.Class == c || resolved.Flags.Has(classfile.Private) {
		return resolved
	}
	f := c.selected[resolved]
	if f == nil {
		if c.behind != nil {
			f = m.remoteMethod(c, resolved)
		} else {
			f = m.overrider(c, resolved)
			if f == nil {
				f = m.fromInterfaces(c, signature{resolved.Name, resolved.Desc})
			}
		}
		if f == nil {
			m.Unsupported("method %s.%s, which does not exist", c.JavaName(), resolved.Name)
		}
		if c.selected == nil {
			c.selected = map[*Method]*Method{}
		}
		c.selected[resolved] = f
	}
	return f
}

// overrider returns the lowest method in c's superclass chain that overrides
// resolved. It works downwards, because a package-private method can be
// overridden from another package by way of a more visible override.
func (m *Machine) overrider(c *Class, resolved *Method) *Method {
	if c == nil {
		return nil
	}
	if c == resolved.Class {
		return resolved
	}
	above := m.overrider(c.Super, resolved)
	f := m.declared(c, signature{resolved.Name, resolved.Desc})
	if f == nil || f.Flags.Has(classfile.Static) || f.Flags.Has(classfile.Private) {
		return above
	}
	if resolved.visibleTo(c) || above != nil && above.visibleTo(c) {
		return f
	}
	return above
}

func (f *Method) visibleTo(subclass *Class) bool {
	return f.Flags.Has(classfile.Public) || f.Flags.Has(classfile.Protected) || path.Dir(f.Class.Name) == path.Dir(subclass.Name)
}

// lower prepares a method's code.
func (m *Machine) lower(f *Method) {
	if f.file == nil || f.file.Code == nil || m.needsJVM(f) {
		m.natives = append(m.natives, nativeCall{f, len(m.frames)})
		switch {
		case m.needsJVM(f):
			m.Unsupported("%s", f.Class.failure)
		case f.Flags.Has(classfile.Native):
			m.Unsupported("the native method %v", f)
		}
		m.Unsupported("method %v, which has no code", f)
	}
	var hooks ir.Hooks
	f.subject = m.ofProgram(f.Class)
	if m.config.Coverage != nil {
		if plan := m.config.Coverage.Plan(f.file); plan != nil {
			hooks, f.subject = ir.Hooks{Start: plan.Start, Exit: plan.Exit, Fall: plan.Fall, Jump: plan.Jump, Site: plan.Site}, true
			if graph := m.config.Flow; graph != nil && graph.Body(f.file) != nil {
				hooks.Visit = graph.Body(f.file).Starts
			}
		}
	}
	if m.mutation.set != nil {
		hooks.Site, hooks.Visit, hooks.Mutants = nil, nil, m.mutation.set.Sites(f.file)
	}
	code, err := ir.Lower(f.Class.File, f.file, hooks)
	if err != nil {
		m.Unsupported("code that cannot be read (%v)", err)
	}
	if code.Registers > len(window{}) {
		m.Unsupported("method %v, which needs too many registers", f)
	}
	h := fnv.New32a()
	_, _ = h.Write([]byte(f.Class.Name + f.Name + f.Desc)) // A hash never fails.
	f.Func, f.links, f.hash = code, make([]link, len(code.Refs)), h.Sum32()
}
