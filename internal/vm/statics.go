package vm

import (
	"context"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// StaticChanges is what a run has done to the state that tests share: the user's static fields, all that they lead to,
// and the values of ThreadLocals. Caches and whatever else fills itself on first use are not in it.
type StaticChanges struct {
	// Fixture would put the changes back, by reflection on the fields of the classes in Owners.
	Fixture testcase.Fixture
	Owners  []string
	// Spoiled names a static field, as Class.field, that leads to a change which no fixture can put back.
	Spoiled string
}

// HasChangedStatics reports whether the run has changed shared state so far, if only a cache of the user's.
func (m *Machine) HasChangedStatics() bool {
	all, _ := m.alterations()
	return len(all) > 0
}

// StaticChanges returns those of the last run. It may make runs of its own, so that run's result is no longer valid afterwards.
func (m *Machine) StaticChanges(ctx context.Context) (changes StaticChanges) {
	all, shared := m.alterations()
	all = slices.DeleteFunc(all, func(a alteration) bool { return m.isLogging(a) || m.isHousekeeping(shared, a) })
	// The changes of one lazy getter are restored all together or not at all. Restoring a table, but not the flag that says
	// it is filled, would break the class.
	var harmless, firstUses []alteration
	for _, a := range all {
		filling := m.filling(ctx, shared, a)
		if !slices.ContainsFunc(filling, func(b alteration) bool {
			return !slices.ContainsFunc(all, func(c alteration) bool { return c.samePlace(b) && c.digest == b.digest })
		}) {
			harmless = append(harmless, filling...)
		} else if len(filling) == 1 && a.wasZero && len(a.field.Desc) > 1 {
			firstUses = append(firstUses, a)
		}
	}
	all = slices.DeleteFunc(all, func(a alteration) bool { return slices.ContainsFunc(harmless, a.samePlace) || shared.isNamedCache(a) })

	// Likewise, do not restore part of a cache if the rest of it cannot be restored.
	var caches []Field
	for _, a := range all {
		if m.restorer(a) != "" {
			continue
		}
		if root := a.fields()[0]; m.seemsCache(shared, a) {
			caches = append(caches, root)
		} else if changes.Spoiled == "" {
			changes.Spoiled = root.Owner.SimpleName() + "." + root.Name
		}
	}
	for _, a := range all {
		member := testcase.Member{Desc: m.restorer(a), Static: true}
		fields := a.fields()
		if member.Desc == "" || slices.Contains(caches, fields[0]) && m.seemsCache(shared, a) {
			continue
		}
		var names []string
		for _, f := range fields {
			names, changes.Owners = append(names, f.Name), append(changes.Owners, f.Owner.Name)
		}
		member.Class, member.Name = fields[0].Owner.Name, strings.Join(names, ".")
		if slices.Contains(firstUses, a) {
			member.Desc = testcase.MadeOnFirstUse
		} else if a.kind == assigned {
			changes.Fixture.Fields = append(changes.Fixture.Fields, member)
			continue
		}
		changes.Fixture.Containers = append(changes.Fixture.Containers, member)
	}
	return changes
}

// restorer returns the type through which a fixture can undo an alteration, or "".
func (m *Machine) restorer(a alteration) string {
	if a.at != nil && !a.at.reflective || a.isInLibrary() {
		return ""
	}
	if a.kind == assigned {
		if a.field.Flags.Has(classfile.Final) || a.at != nil && m.objects[a.at.ref].Class.fieldNamed(a.field.Name) != a.field {
			return ""
		}
		return a.field.Desc
	}
	class := m.objects[a.at.ref].Class
	base := jdkBase(class)
	switch {
	case a.kind == localized:
		return testcase.ThreadLocal
	case class.Elem != nil && class.Elem.Primitive == 0:
		return "[L" + ObjectClass + ";"
	case class.Elem != nil:
		return class.Name
	case slices.Contains(testcase.Holders(), base.Descriptor()):
		return base.Descriptor()
	case !canRefill(class):
		return ""
	case base.Is("java/util/Map"):
		return "Ljava/util/Map;"
	}
	return "Ljava/util/Collection;"
}

// canRefill reports whether an object is a map or a collection that is sure to be as before once it is cleared and filled from a copy.
func canRefill(class *Class) bool {
	base := jdkBase(class)
	for c := class; c != base; c = c.Super {
		if c.File == nil || slices.ContainsFunc(c.File.Methods, func(method *classfile.Method) bool {
			return slices.Contains([]string{"clear", "put", "putAll", "add", "addAll"}, method.Name)
		}) {
			return false
		}
	}
	isView := strings.Contains(base.Name, "$") && !strings.Contains(base.Name, "$Synchronized") && !strings.Contains(base.Name, "$KeySetView") &&
		!strings.Contains(base.Name, "$SetFromMap")
	return isContainer(base) && !base.File.Flags.Has(classfile.Abstract) && !isView && base.Name != "java/util/IdentityHashMap"
}

// IsShared reports whether an object was made by a static initializer that has ended, so that all the tests in a JVM share it.
func (m *Machine) IsShared(ref uint64) bool { return ref < uint64(m.reserve) && !m.initializing }
