package vm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A route is the shortest way from one of the user's static fields to a permanent object.
type route struct {
	ref uint64
	// from is the route to the object that points to this one, or nil if a static field does.
	from *route
	// field is the user's field that points to it. It is zero for an element, and for a field of the JDK's.
	field Field
	// whole is set if the object is a private part of one of the JDK's, as a node is of a map.
	whole *route
	// reflective says that the route has only the user's fields, so that a test can follow it by their names.
	reflective bool
}

// sharedState is an index of the permanent objects that the user's static fields lead to. It is good for one epoch.
type sharedState struct {
	epoch  uint16
	routes map[*Object]*route
	// fillings holds the changes that each lazy getter makes on its first call.
	fillings map[getterCall][]alteration
	uses     map[Field][]fieldUse
}

// shared returns the index. The view must show the heap as it was before the run.
func (m *Machine) shared(before heapView) *sharedState {
	key := Note{Topic: "shared state"}
	if known, ok := m.facts[key].(*sharedState); ok && known.epoch == m.epoch {
		return known
	}
	s := &sharedState{epoch: m.epoch, routes: map[*Object]*route{}, fillings: map[getterCall][]alteration{}, uses: map[Field][]fieldUse{}}
	m.facts[key] = s

	// Reflective routes go first, so that an object gets one if there is one.
	var direct, indirect []*route
	offer := func(r route) {
		switch {
		case r.ref == 0 || isInert(m.objects[r.ref].Class):
		case r.reflective:
			direct = append(direct, &r)
		default:
			indirect = append(indirect, &r)
		}
	}
	for _, c := range m.classesWithStatics() {
		for _, f := range c.fields {
			if f.Flags.Has(classfile.Static) && !f.Flags.Has(classfile.Synthetic) && len(f.Desc) > 1 {
				offer(route{ref: before.of(m.objects[c.statics])[f.Slot], field: f, reflective: true})
			}
		}
	}
	for _, queue := range []*[]*route{&direct, &indirect} {
		for i := 0; i < len(*queue); i++ {
			r := (*queue)[i]
			if o := m.objects[r.ref]; s.routes[o] == nil {
				s.routes[o] = r
				m.extendRoute(r, before.of(o), offer)
			}
		}
	}
	return s
}

// classesWithStatics lists the user's initialized classes, by name.
func (m *Machine) classesWithStatics() (classes []*Class) {
	for _, c := range m.classes {
		if c != nil && c.statics != 0 && !m.InJDK(c) {
			classes = append(classes, c)
		}
	}
	slices.SortFunc(classes, func(a, b *Class) int { return cmp.Compare(a.Name, b.Name) })
	return classes
}

// extendRoute offers a route for each reference among the cells of a route's object.
func (m *Machine) extendRoute(r *route, cells []uint64, offer func(route)) {
	class := m.objects[r.ref].Class
	if class.Elem != nil && class.Elem.Primitive != 0 {
		return
	}
	whole := cmp.Or(r.whole, r)
	for cell, ref := range cells {
		if ref == 0 || !class.pointsAt(cell) {
			continue
		}
		switch f := class.fieldAt(cell); {
		case f.Owner != nil && !f.Owner.inJDK:
			offer(route{ref: ref, from: r, field: f, reflective: r.reflective && class.fieldNamed(f.Name) == f})
		case f.Owner != nil && isInert(f.Owner):
		case isPartOf(m.objects[whole.ref].Class, class, m.objects[ref].Class):
			offer(route{ref: ref, from: r, whole: whole})
		default:
			offer(route{ref: ref, from: r})
		}
	}
}

// pointsAt reports whether a cell of the class's instances holds a reference.
func (c *Class) pointsAt(cell int) bool {
	return (c.Elem != nil || cell < c.slots) && c.holdsReference(cell)
}

// fieldAt returns the instance field in a cell. It is zero for an element, and for what a lambda has captured.
func (c *Class) fieldAt(cell int) Field {
	return c.instanceField(func(f Field) bool { return f.Slot == cell })
}

func (c *Class) fieldNamed(name string) Field {
	return c.instanceField(func(f Field) bool { return f.Name == name })
}

func (c *Class) instanceField(matches func(Field) bool) Field {
	for ; c != nil; c = c.Super {
		for _, f := range c.fields {
			if f.Field != nil && !f.Flags.Has(classfile.Static) && matches(f) {
				return f
			}
		}
	}
	return Field{}
}

// inertClasses are the starts of the names of the JDK's classes whose instances change only to fill a cache or to take
// a lock. What a soft or weak reference holds is a cache too.
var inertClasses = strings.Fields(`java/lang/String; java/lang/Class java/lang/Module java/lang/Package java/lang/Enum; java/lang/Thread;
	java/lang/Integer java/lang/Long java/lang/Short java/lang/Byte java/lang/Character java/lang/Boolean java/lang/Float java/lang/Double
	java/lang/ref/ java/lang/reflect/ java/lang/invoke/ java/math/ java/time/ java/net/ java/io/File; java/nio/charset/ java/nio/file/
	java/util/Locale java/util/Currency java/util/regex/ java/util/logging/ java/util/concurrent/locks/
	java/util/concurrent/ForkJoinPool sun/nio/ sun/util/locale/ jdk/`)

func isInert(c *Class) bool {
	if !c.inJDK {
		return false
	}
	return slices.ContainsFunc(inertClasses, func(start string) bool {
		name, exact := strings.CutSuffix(start, ";")
		return c.Name == name || !exact && strings.HasPrefix(c.Name, start)
	})
}

func isContainer(c *Class) bool { return c.Is("java/util/Collection") || c.Is("java/util/Map") }

// isPartOf reports whether an object is a private part of one of the JDK's, and not something that this was given to
// hold. The holder, which points to it, is the whole itself or another part.
func isPartOf(whole, holder, object *Class) bool {
	switch base := jdkBase(whole); {
	case base.Name == ObjectClass || base.Name == "java/util/Optional" || base.Name == "java/util/concurrent/atomic/AtomicReference":
		return false
	case !isContainer(base):
		return object.Elem != nil || object.inJDK
	case isContainer(holder) && (object.Elem != nil || object.inJDK && isContainer(object)):
		return true
	}
	// The nodes of the JDK's collections are nested classes.
	return object.inJDK && strings.HasPrefix(object.Name, "java/util/") && strings.Contains(object.Name, "$") && !isContainer(object)
}

// jdkBase returns the nearest of a class and its superclasses that comes with the JDK.
func jdkBase(c *Class) *Class {
	for !c.inJDK && c.Super != nil {
		c = c.Super
	}
	return c
}

// fields lists the user's fields on the route, from the static one on.
func (r *route) fields() (fields []Field) {
	for ; r != nil; r = r.from {
		if r.field.Owner != nil {
			fields = append(fields, r.field)
		}
	}
	slices.Reverse(fields)
	return fields
}
