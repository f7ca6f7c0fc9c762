package vm

import (
	"context"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A field that is filled on first use, such as a cache, changes nothing that a caller can see, so no test has to restore it.
// This file tells such state from the rest.

// A getterCall is a method with no parameters, and the route to its receiver if it has one.
type getterCall struct {
	method *classfile.Method
	on     *route
}

// filling returns all the changes that a lazy getter makes on its first call, if the alteration is one of them. It may make
// runs.
func (m *Machine) filling(ctx context.Context, shared *sharedState, a alteration) []alteration {
	owner, getter := a.field.Owner, (*classfile.Method)(nil)
	switch a.kind {
	case assigned:
		getter = shared.lazyGetter(a.field)
	case localized:
		owner = m.classes["java/lang/ThreadLocal"]
		getter = owner.File.Method("get", "()Ljava/lang/Object;")
	case refilled, grown:
	}
	if getter == nil {
		return nil
	}
	call := getterCall{getter, a.at}
	changes, known := shared.fillings[call]
	if !known {
		changes = m.tryGetter(ctx, owner, call)
		// The run may have initialized a class, and so have made a new index.
		for i, change := range changes {
			if change.at != nil {
				changes[i].at = shared.routes[m.objects[change.at.ref]]
			}
		}
		shared.fillings[call] = changes
	}
	return changes
}

// tryGetter calls a method twice on a fresh heap. It returns what the first call changed, if the second gives the same
// result and changes no more.
func (m *Machine) tryGetter(ctx context.Context, owner *Class, call getterCall) []alteration {
	const maxSteps = 1_000_000
	var changes [2][]alteration
	var results [2]uint64
	threw := false
	run := m.Run(ctx, Limits{Steps: maxSteps}, func() {
		method := m.Method(owner, call.method.Name, call.method.Desc)
		for i := range changes {
			if call.on == nil {
				results[i] = m.Call(method).Bits
			} else {
				results[i] = m.Call(method, Value{Bits: call.on.ref}).Bits
			}
			threw = m.Catch().Bits != 0
			if threw {
				return
			}
			changes[i], _ = m.alterations()
		}
	})
	isSteady := results[0] == results[1] && slices.EqualFunc(changes[0], changes[1], func(a, b alteration) bool { return a.digest == b.digest })
	if run.Status != Finished || threw || !isSteady {
		return nil
	}
	return changes[0]
}

// lazyGetter returns the method of a field's class that seems to fill it on first use, as in "if (instance == null)
// instance = ...". There is none if a caller could tell whether it has run.
func (s *sharedState) lazyGetter(field Field) *classfile.Method {
	uses := s.usesOf(field)
	i := slices.IndexFunc(uses, func(use fieldUse) bool {
		return use.reads && use.writes && strings.HasPrefix(use.Desc, "()") && use.Flags.Has(classfile.Static) == field.Flags.Has(classfile.Static)
	})
	if i < 0 || field.Flags.Has(classfile.Public) || slices.ContainsFunc(uses, func(use fieldUse) bool {
		return !use.writes && !use.Flags.Has(classfile.Private) && !use.calls(uses[i].Name)
	}) {
		return nil
	}
	return uses[i].Method
}

// A fieldUse is what a method does with a field, and the names of all the methods that it calls.
type fieldUse struct {
	*classfile.Method
	reads, writes bool
	callees       []string
}

func (use fieldUse) calls(names ...string) bool {
	return slices.ContainsFunc(use.callees, func(name string) bool { return slices.Contains(names, name) })
}

// usesOf lists the methods of a field's class that use it. Constructors and initializers do not count, since they run
// before any caller can look.
func (s *sharedState) usesOf(field Field) []fieldUse {
	uses, known := s.uses[field]
	if known {
		return uses
	}
	for _, method := range field.Owner.File.Methods {
		if method.Code == nil || strings.HasPrefix(method.Name, "<") {
			continue
		}
		if use := useOf(method, field); use.reads || use.writes {
			uses = append(uses, use)
		}
	}
	s.uses[field] = uses
	return uses
}

func useOf(method *classfile.Method, field Field) fieldUse {
	use := fieldUse{Method: method}
	instrs, _ := method.Code.Decode() // Code that cannot be read uses nothing.
	for _, in := range instrs {
		if in.Op < classfile.OpGetstatic || in.Op > classfile.OpInvokeinterface {
			continue
		}
		switch member, err := field.Owner.File.Pool.Member(int(in.A)); {
		case err != nil:
		case in.Op >= classfile.OpInvokevirtual:
			use.callees = append(use.callees, member.Name)
		case member.Name != field.Name || member.Desc != field.Desc:
		case in.Op == classfile.OpGetstatic || in.Op == classfile.OpGetfield:
			use.reads = true
		default:
			use.writes = true
		}
	}
	return use
}

// looksBeforeWriting reports whether a field is assigned only by methods that also read it, and by one at least.
func (s *sharedState) looksBeforeWriting(field Field) bool {
	writers := slices.DeleteFunc(slices.Clone(s.usesOf(field)), func(use fieldUse) bool { return !use.writes })
	return len(writers) > 0 && !slices.ContainsFunc(writers, func(use fieldUse) bool { return !use.reads })
}

// isStore reports whether a field's class lets callers put what they like into the collection in it: some method adds to it
// without a look-up, or with no result. A cache is filled by the method that looks in it and returns what it finds.
func (s *sharedState) isStore(field Field) bool {
	return slices.ContainsFunc(s.usesOf(field), func(use fieldUse) bool {
		return !use.Flags.Has(classfile.Private) && use.calls("put", "putAll", "putIfAbsent", "add", "addAll", "set", "merge") &&
			(!use.calls("get", "contains", "containsKey", "computeIfAbsent", "putIfAbsent") || strings.HasSuffix(use.Desc, ")V"))
	})
}

func mentions(name string, words ...string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// isNamedCache reports whether an alteration is in a field that is called a cache, and that is used as one.
func (s *sharedState) isNamedCache(a alteration) bool {
	fields := a.fields()
	last := fields[len(fields)-1]
	isNamed := func(f Field) bool { return mentions(f.Name, "cache") }
	if a.kind == assigned {
		return isNamed(last) && (len(last.Desc) > 1 || s.looksBeforeWriting(last))
	}
	return a.kind != localized && isNamed(last) && !s.isStore(last)
}

// seemsCache is a weaker test than isNamedCache. It is used only for an alteration that no test could restore, where the
// alternative is to lose the test.
func (m *Machine) seemsCache(s *sharedState, a alteration) bool {
	fields := a.fields()
	last := fields[len(fields)-1]
	switch {
	case a.kind == grown && a.at.field == last && m.objects[a.at.ref].Class.Is("java/util/Map") && !s.isStore(last):
		return true
	case a.kind == assigned && a.wasZero && (len(last.Desc) > 1 && s.looksBeforeWriting(last) || mentions(last.Name, "hash")):
		return true
	}
	return slices.ContainsFunc(fields, func(f Field) bool {
		return mentions(f.Name+" "+f.Owner.SimpleName(), "cache", "pool", "memoi", "scratch", "recycl", "interner")
	})
}

func (m *Machine) isSubject(c *Class) bool {
	if m.config.Coverage == nil {
		return false
	}
	_, end := m.config.Coverage.ProbesOf(c.File)
	return end > 0
}
