package vm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// Each run starts from the statics that the initializers left. A method of a running
// program does not, so an audited run may read only those that nothing can change.

// auditInitializer runs a class's initializer, and keeps any doubt about it for the runs that use the class.
// No doubt is kept of the JDK's, since a run may read only those of their statics that are declared exact.
func (m *Machine) auditInitializer(c *Class, initializer *Method) {
	caveat, undeclared, lost, varies, approximate := m.caveat, m.undeclared, m.lost, m.run.Varies, m.run.Approximate
	m.caveat, m.undeclared, m.lost, m.run.Varies, m.run.Approximate = "", "", "", false, false
	for _, parent := range c.ancestors {
		m.noteCycle(parent)
	}
	m.Call(initializer)
	c.caveat = ""
	if !c.inJDK && !m.isTrusted(c) {
		m.doubtKeptTexts(c)
		if m.Caveat() != "" {
			c.caveat = m.Caveat() + " in the static initializer of " + c.JavaName()
		}
	}
	m.caveat, m.undeclared, m.lost, m.run.Varies, m.run.Approximate = caveat, undeclared, lost, varies, approximate
}

// doubtKeptTexts raises the doubts that are deferred on the strings which a class's statics lead to. Deferred pins and
// doubts are dropped when the initializer ends, so this is the last chance.
func (m *Machine) doubtKeptTexts(c *Class) {
	var pending []uint64
	for _, f := range c.fields {
		if f.Flags.Has(classfile.Static) && len(f.Desc) > 1 {
			pending = append(pending, m.objects[c.statics].Data[f.Slot])
		}
	}
	for seen := map[uint64]bool{0: true}; len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		seen[pending[0]] = true
		o := m.objects[pending[0]]
		if o.shadow != nil {
			m.Doubt(Text{Deferred: o.shadow.deferred}.Lost())
		}
		for cell, word := range o.Data {
			if o.Class.pointsAt(cell) {
				pending = append(pending, word)
			}
		}
	}
}

// dropShadows removes the terms of the objects that an audited initializer made, which are those from an id on. Terms must
// not outlive a run.
func (m *Machine) dropShadows(first int) {
	for _, o := range m.objects[first:m.reserve] {
		o.shadow = nil
	}
	for _, s := range m.overwritten {
		s.object.shadow = nil
	}
}

func (c *Class) initCaveat() string {
	if c.state == initializedOnJVM {
		return "the static initializer of " + c.JavaName() + ", which ran on the JVM"
	}
	// A parent's initializer runs first, and if that throws, so does each use of the class.
	for _, parent := range c.ancestors {
		if parent.caveat != "" {
			return parent.caveat
		}
	}
	return c.caveat
}

// AuditStatic is for a read of a static field that no instruction makes.
func (m *Machine) AuditStatic(statics *Object, slot int) {
	if m.config.Audit && m.tracing {
		m.auditStatic(statics, slot)
	}
}

func (m *Machine) auditStatic(statics *Object, slot int) {
	c := statics.Class
	if m.ofProgram(c) {
		return
	}
	if m.initializing && !c.inJDK {
		m.noteCycle(c)
		m.auditEarlyRead(c, slot)
	}
	if c.state == initializing {
		return
	}
	reason, known := c.unstable[slot]
	if !known {
		reason = cmp.Or(c.initCaveat(), m.whyUnstable(statics, slot))
		if c.unstable == nil {
			c.unstable = map[int]string{}
		}
		c.unstable[slot] = reason
	}
	if c.inJDK {
		m.suspect(reason)
	} else {
		m.Doubt(reason)
	}
}

// whyUndeclared is whyUnstable for a static of the JDK.
func (m *Machine) whyUndeclared(f Field) string {
	generated := f.Name
	if strings.HasPrefix(f.Name, "$SwitchMap$") {
		generated = "$SwitchMap"
	}
	switch {
	case m.isExact(f.key(), "*#"+generated):
		return ""
	case !f.Flags.Has(classfile.Final):
		return f.asMutable()
	case m.isExact(f.Owner.Name + "#*"):
		return ""
	case f.Owner.Name == "java/util/ImmutableCollections":
		return "the order of Set.of or Map.of"
	}
	return "the JDK's static " + f.fullName()
}

func (c *Class) staticAt(slot int) Field {
	return c.fields[slices.IndexFunc(c.fields, func(f Field) bool { return f.Slot == slot && f.Flags.Has(classfile.Static) })]
}

func (f Field) asMutable() string { return "the mutable static " + f.fullName() }

func (m *Machine) whyUnstable(statics *Object, slot int) string {
	c, ref := statics.Class, statics.Data[slot]
	f := c.staticAt(slot)
	if c.inJDK {
		return m.whyUndeclared(f)
	} else if m.isTrusted(c) {
		return ""
	}
	private := f.Flags.Has(classfile.Private)
	stable := f.Flags.Has(classfile.Final) || private && !isReassigned(m.nestOf(c), f)
	if len(f.Desc) == 1 {
		ref = 0
	}
	switch o := m.objects[ref]; {
	case !stable || o == nil:
	case o.Class.Elem != nil && (f.Flags.Has(classfile.Synthetic) || private && isConfined(m.nestOf(c), f)):
		stable = m.holdsImmutables(o, map[*Object]bool{})
	default:
		stable = m.isImmutable(o, map[*Object]bool{})
	}
	if stable {
		return ""
	}
	return f.asMutable()
}

// immutableClasses lists immutable classes of the JDK that do not look it: they have a field that caches a result, or a
// private array.
var immutableClasses = [...]string{
	stringClass, "java/lang/Class", "java/math/BigInteger", "java/math/BigDecimal", "java/util/regex/Pattern",
	"java/util/Locale", "java/util/logging/Logger",
}

func (m *Machine) isImmutable(o *Object, seen map[*Object]bool) bool {
	if o == nil || seen[o] || slices.Contains(immutableClasses[:], o.Class.Name) {
		return true
	}
	seen[o] = true
	if o.Class.File == nil || len(o.Data) != o.Class.slots {
		return len(o.Data) == 0 && o.Class.behind == nil
	}
	collection := strings.HasPrefix(o.Class.Name, "java/util/ImmutableCollections$")
	for c := o.Class; c != nil; c = c.Super {
		if c.Name == "java/lang/Enum" || collection && c.Name == "java/util/AbstractMap" {
			continue // They only cache.
		}
		for _, f := range c.fields {
			if f.Flags.Has(classfile.Static) {
				continue
			}
			if !f.Flags.Has(classfile.Final) {
				return false
			}
			if len(f.Desc) == 1 {
				continue
			}
			holds := m.isImmutable
			if collection && f.Desc[0] == '[' {
				holds = m.holdsImmutables
			}
			if !holds(m.objects[o.Data[f.Slot]], seen) {
				return false
			}
		}
	}
	return true
}

func (m *Machine) holdsImmutables(array *Object, seen map[*Object]bool) bool {
	return array.Class.Elem.Primitive != 0 ||
		!slices.ContainsFunc(array.Data, func(ref uint64) bool { return !m.isImmutable(m.objects[ref], seen) })
}

// nestOf lists the classes that can use a class's private members. It is nil if one of them cannot be read.
func (m *Machine) nestOf(c *Class) []*classfile.Class {
	nest := []*classfile.Class{c.File}
	top, _, _ := strings.Cut(c.Name, "$")
	for i := 0; i < len(nest); i++ {
		names := []string{nest[i].EnclosingClass}
		for _, inner := range nest[i].InnerClasses {
			names = append(names, inner.Name, inner.Outer)
		}
		for _, name := range names {
			if name != top && !strings.HasPrefix(name, top+"$") || slices.ContainsFunc(nest, func(k *classfile.Class) bool { return k.Name == name }) {
				continue
			}
			member, err := m.config.Classes.Load(name)
			if err != nil {
				return nil
			}
			nest = append(nest, member)
		}
	}
	return nest
}
