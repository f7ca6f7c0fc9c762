package vm

import (
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
)

// Some intrinsics belong to a call site rather than to a method. The key "java/util/HashMap.getNode>equals" stands in for
// each virtual call of equals that getNode makes. Such an intrinsic cannot Decline; it calls Proceed to make the original
// call.

const objectDesc = "L" + ObjectClass + ";"

// StringSwitch is the key, in an [Exactness], of the machine's own intrinsic for a switch on a string.
const StringSwitch = "*>hashCode"

// linkSite returns a stand-in for the callee of a virtual call, or nil if there is none.
func (m *Machine) linkSite(caller *Method, ref ir.Ref) *Method {
	table, key := m.config.Intrinsics, caller.Class.Name+"."+caller.Name+">"+ref.Name
	intrinsic := table[key]
	if ref.Class == stringClass && ref.Name == "hashCode" {
		intrinsic, key = m.linkStringSwitch(caller), StringSwitch
	}
	polymorphic := table[ref.Class+".<polymorphic>"+ref.Name]
	if intrinsic == nil && polymorphic == nil {
		return nil
	}
	// Nothing overrides a private method.
	f := m.newMethod(m.Class(ref.Class), ref.Name, ref.Desc, classfile.Private)
	if polymorphic != nil {
		f.intrinsic, key = boxing(f, polymorphic), ref.Class+".<polymorphic>"+ref.Name
	} else {
		f.intrinsic, f.original = intrinsic, m.Method(f.Class, ref.Name, ref.Desc)
	}
	m.auditIntrinsic(f, key)
	return f
}

// Proceed makes the call that a call site's intrinsic stands in for.
func (m *Machine) Proceed(args ...Value) Value {
	f := m.top()
	return m.CallVirtual(f.method.links[f.method.Code[f.ip-1].B].method.original, args...)
}

// boxing serves a signature-polymorphic method (JVMS 2.9.3). Its intrinsic, keyed as
// "java/lang/invoke/VarHandle.<polymorphic>get", takes and returns only references.
func boxing(site *Method, intrinsic Intrinsic) Intrinsic {
	return func(m *Machine, args []Value) Value {
		for i, desc := range site.Params {
			args[i+1] = m.adapt(args[i+1], desc, objectDesc)
		}
		v := intrinsic(m, args)
		if m.thrown != 0 || site.Result == "V" {
			return Value{}
		}
		if len(site.Result) > 1 && site.Result != objectDesc && !m.IsNull(v) && !m.objects[v.Bits].Class.Extends(m.Type(site.Result)) {
			m.ThrowVaguely("java/lang/ClassCastException")
		}
		return m.adapt(v, objectDesc, site.Result)
	}
}

// comparesKeys reports whether a method's == is only a short cut for an equals that an intrinsic has taken over.
func (m *Machine) comparesKeys(f *Method) bool {
	return !f.subject && m.config.Intrinsics[f.Class.Name+"."+f.Name+">equals"] != nil
}

// linkStringSwitch serves the hashCode that a compiler calls for a switch on a string.
// The path decides which label the string equals, and the hash needs no term.
func (m *Machine) linkStringSwitch(caller *Method) Intrinsic {
	next := caller.Code[m.top().ip:]
	for next[0].Op == ir.Watch || next[0].Op == ir.Visit {
		next = next[1:]
	}
	if next[0].Op != ir.Switch {
		return nil
	}
	keys := caller.Tables[next[0].B].Keys
	var labels [][]uint16
	unmatched := slices.Clone(keys)
	for _, in := range caller.Code {
		if in.Op != ir.Constant {
			continue
		}
		k := m.poolConstant(caller.Class, caller.Refs[in.C].Pool)
		var hash int32
		for _, c := range k.Text {
			hash = 31*hash + int32(c)
		}
		if k.Kind == classfile.ConstString && slices.Contains(keys, hash) {
			labels = append(labels, k.Text)
			unmatched = slices.DeleteFunc(unmatched, func(key int32) bool { return key == hash })
		}
	}
	if len(unmatched) > 0 || m.config.Audit && !onlyComparesLabels(caller, &caller.Tables[next[0].B]) {
		return nil // The source itself switches on a hash.
	}
	return func(m *Machine, args []Value) (hash Value) {
		if m.Symbolic(m.Bytes(args[0].Bits)) {
			for i, label := range labels {
				text := m.textUpTo(args[0].Bits, len(label))
				if condition, equal := m.EqualTexts(text, Text{Chars: label}); condition != nil && m.Decide(uint32(i)<<4, condition, equal) {
					break
				}
			}
		}
		m.Concretely(func() { hash = m.Proceed(args...) })
		return hash
	}
}

// onlyComparesLabels reports whether a switch on a hash does nothing with a string that
// equals no label: each case compares it with some, and then goes where the default does.
func onlyComparesLabels(f *Method, table *ir.Table) bool {
	land := func(i int32) int32 {
		for range len(f.Code) {
			if f.Code[i].Op != ir.Goto {
				break
			}
			i = f.Code[i].C
		}
		return i
	}
	otherwise := land(table.Targets[len(table.Keys)])
	return !slices.ContainsFunc(table.Targets, func(i int32) bool {
		for range len(f.Code) {
			i = land(i)
			if i == otherwise {
				return false
			}
			code := f.Code[i:]
			if len(code) < 3 || code[0].Op != ir.Constant || code[1].Op != ir.CallVirtual || f.Refs[code[1].B].Name != "equals" || code[2].Op != ir.IfEq {
				break
			}
			i = code[2].C
		}
		return true
	})
}
