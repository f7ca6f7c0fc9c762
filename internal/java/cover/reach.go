package cover

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
)

// Reachable returns the goals that a test which calls roots might cover. It errs toward too many, but it sees only the
// map's classes: other code is assumed to call nothing in them but methods that override its own. Reflection is not
// followed.
func (m *Map) Reachable(roots []*classfile.Method) Set {
	r := &reach{Map: m, seen: map[*body]bool{}, instantiated: map[string]bool{}}
	for _, root := range roots {
		r.enter(root)
		if b := m.bodies[root]; b != nil && !root.Flags.Has(classfile.Static) {
			r.instantiate(b.class.Name)
		}
	}
	probes := NewSet(len(m.probes))
	for len(r.pending) > 0 {
		b := r.pending[0]
		r.pending = r.pending[1:]
		r.scan(b)
		for probe := b.firstProbe; probe < b.endProbe; probe++ {
			probes.Add(probe)
		}
		for _, probe := range b.pathProbes {
			probes.Add(probe)
		}
	}
	return m.credits(probes)
}

type reach struct {
	*Map
	seen         map[*body]bool
	instantiated map[string]bool
	pending      []*body
}

func (r *reach) enter(method *classfile.Method) {
	if b := r.bodies[method]; b != nil && !r.seen[b] {
		r.seen[b], r.pending = true, append(r.pending, b)
	}
}

// scan follows what b refers to. It skips a malformed pool entry, which a JVM could not follow either.
func (r *reach) scan(b *body) {
	r.initialize(b.class.Name)
	if b.method.Name == "<init>" {
		r.instantiate(b.class.Name)
	}
	pool := &b.class.Pool
	linked := NewSet(len(b.class.Bootstraps))
	for _, in := range b.instrs {
		switch in.Op {
		case classfile.OpGetstatic, classfile.OpPutstatic:
			field, _ := pool.Member(int(in.A))
			r.initialize(field.Class)
		case classfile.OpInvokestatic, classfile.OpInvokespecial:
			callee, _ := pool.Member(int(in.A))
			r.callDirect(callee)
		case classfile.OpInvokevirtual, classfile.OpInvokeinterface:
			callee, _ := pool.Member(int(in.A))
			r.callVirtual(callee)
		case classfile.OpInvokedynamic:
			if site, err := pool.Dynamic(int(in.A)); err == nil {
				r.link(b.class, site.Bootstrap, linked)
				if _, made, ok := strings.Cut(site.Desc, ")L"); ok { // a lambda is an instance of its interface
					r.instantiate(strings.TrimSuffix(made, ";"))
				}
			}
		case classfile.OpLdc:
			r.constant(b.class, int(in.A), linked)
		}
	}
}

func (r *reach) link(class *classfile.Class, bootstrap int, linked Set) {
	if bootstrap >= len(class.Bootstraps) || linked.Has(bootstrap) {
		return
	}
	linked.Add(bootstrap)
	r.handle(class.Bootstraps[bootstrap].Method)
	for _, arg := range class.Bootstraps[bootstrap].Args {
		r.constant(class, arg, linked)
	}
}

func (r *reach) constant(class *classfile.Class, index int, linked Set) {
	switch c, _ := class.Pool.Constant(index); c.Kind {
	case classfile.ConstMethodHandle:
		r.handle(c.Handle)
	case classfile.ConstDynamic:
		r.link(class, c.Dynamic.Bootstrap, linked)
	case classfile.ConstClass: // EnumSet.allOf(Color.class) initializes Color
		r.initialize(c.Name)
	}
}

func (r *reach) handle(h classfile.Handle) {
	switch h.Kind {
	case classfile.RefInvokeVirtual, classfile.RefInvokeInterface:
		r.callVirtual(h.Member)
	case classfile.RefInvokeStatic, classfile.RefInvokeSpecial, classfile.RefNewInvokeSpecial:
		r.callDirect(h.Member)
	default:
		r.initialize(h.Member.Class)
	}
}

func (r *reach) callDirect(callee classfile.Member) {
	inMap, _ := r.supertypes(callee.Class)
	for _, class := range inMap {
		if method := r.declared(class, callee.Name, callee.Desc); method != nil {
			r.enter(method)
			if class.Name == callee.Class {
				return
			}
		}
	}
}

// declared returns the method with code that a class itself declares, or nil.
func (r *reach) declared(class *classfile.Class, name, desc string) *classfile.Method {
	for _, b := range r.byName[name] {
		if b.class == class && b.method.Desc == desc {
			return b.method
		}
	}
	return nil
}

func (r *reach) callVirtual(callee classfile.Member) {
	for _, b := range r.byName[callee.Name] {
		if b.method.Desc == callee.Desc && (overridable(b.method) || b.class.Name == callee.Class) {
			r.enter(b.method)
		}
	}
}

func overridable(method *classfile.Method) bool {
	return method.Flags&(classfile.Private|classfile.Static) == 0 && !strings.HasPrefix(method.Name, "<")
}

func (r *reach) initialize(name string) {
	inMap, _ := r.supertypes(name)
	for _, class := range inMap {
		r.enter(r.declared(class, "<clinit>", "()V"))
	}
}

// declaredMethods names the methods that a class can override in the commonest supertypes. Any other supertype
// outside the map might declare anything.
var declaredMethods = map[string][]string{
	"java/lang/Object":        {"toString", "equals", "hashCode", "clone", "finalize"},
	"java/lang/Record":        {"toString", "equals", "hashCode", "clone", "finalize"},
	"java/lang/Enum":          {"toString"},
	"java/lang/Cloneable":     {},
	"java/io/Serializable":    {},
	"java/lang/Comparable":    {"compareTo"},
	"java/lang/Runnable":      {"run"},
	"java/lang/AutoCloseable": {"close"},
	"java/lang/Iterable":      {"iterator", "forEach", "spliterator"},
	"java/util/Iterator":      {"hasNext", "next", "remove", "forEachRemaining"},
}

// instantiate enters the methods that other code may call on an instance of the class.
func (r *reach) instantiate(name string) {
	if r.instantiated[name] {
		return
	}
	r.instantiated[name] = true
	methods, known := r.entered.Load(name)
	if !known {
		methods, _ = r.entered.LoadOrStore(name, r.overriding(name))
	}
	for _, method := range methods.([]*classfile.Method) {
		r.enter(method)
	}
}

// overriding lists the methods of a class and of its supertypes that may override another.
func (r *reach) overriding(name string) (methods []*classfile.Method) {
	inMap, outside := r.supertypes(name)
	for i, class := range inMap {
		for _, method := range class.Methods {
			declaredOutside := func(super string) bool {
				names, known := declaredMethods[super]
				return !known || slices.Contains(names, method.Name)
			}
			declaredAbove := func(super *classfile.Class) bool { return super.Method(method.Name, method.Desc) != nil }
			if overridable(method) && (slices.ContainsFunc(outside, declaredOutside) || slices.ContainsFunc(inMap[i+1:], declaredAbove)) {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// supertypes returns the named class and its supertypes, nearest first, as far as they are in the map; and the names
// at which the hierarchy leaves the map.
func (r *reach) supertypes(name string) (inMap []*classfile.Class, outside []string) {
	for _, super := range javatype.Supertypes(name, func(name string) *classfile.Class { return r.classes[name] }) {
		if class := r.classes[super]; class != nil {
			inMap = append(inMap, class)
		} else {
			outside = append(outside, super)
		}
	}
	return inMap, outside
}
