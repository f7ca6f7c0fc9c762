package vm

import (
	"cmp"
	"strings"

	"clew/internal/classfile"
	"clew/internal/ir"
)

// A proof needs more of a trace than a search does: every input that makes the same
// decisions must take the same path, on any JVM, whatever ran before. With [Config.Audit]
// set, a traced run watches for each thing that could make that false, and
// [Machine.Caveat] names the first. This file watches objects and calls; audit_statics.go
// watches static fields.

// auditState is what the audit knows of the run in progress.
type auditState struct {
	caveat   string
	standIns map[*Object]standIn
}

// A standIn is an input object that takes the place of others which the search will not try.
type standIn struct {
	reason string
	// whole says that they may differ from it in anything but being null. Otherwise they have
	// its class and contents, and differ only in which other references lead to them.
	whole bool
}

func (s *auditState) forgetAudit() {
	if s.caveat = ""; len(s.standIns) > 0 {
		clear(s.standIns)
	}
}

// Auditing reports whether the run is for a proof.
func (m *Machine) Auditing() bool { return m.config.Audit }

// Doubt notes that the run may not stand for all that make its decisions. The reason is a noun phrase for users.
func (m *Machine) Doubt(reason string) {
	if m.caveat == "" {
		m.caveat = reason
	}
}

// Caveat says why the last run, which was audited and traced to its end, may not
// stand for every input that makes the same decisions. It is empty if the run does.
func (m *Machine) Caveat() string {
	switch {
	case m.caveat != "" || m.lost != "":
		return cmp.Or(m.caveat, m.lost)
	case m.run.Varies:
		return "a value that differs from run to run"
	case m.run.Approximate:
		return "a Math function whose last bits differ between JVMs"
	}
	return ""
}

// Sample says that an object is only one of many that a caller could pass. The run may test it for null, and pass it on.
func (m *Machine) Sample(ref uint64, reason string) { m.standFor(ref, standIn{reason, true}) }

// Share says that a caller could make an object, or any that it reaches, the same as another.
// The run may read them, but not write to them or compare their identity.
func (m *Machine) Share(ref uint64) {
	o := m.objects[ref]
	if o == nil || enumClass(o.Class) != nil || m.standIns[o] != (standIn{}) {
		return
	}
	if m.standFor(ref, standIn{reason: "the aliasing of " + classfile.TypeName(o.Class.Descriptor()) + " inputs"}); m.IsString(o) {
		return
	}
	for i, cell := range o.Data {
		if o.Class.holdsReference(i) {
			m.Share(cell)
		}
	}
}

// Selects reports whether a virtual call of a method on an object runs that very method.
func (m *Machine) Selects(ref uint64, f *Method) bool { return m.Select(m.objects[ref].Class, f) == f }

func (m *Machine) standFor(ref uint64, s standIn) {
	if m.standIns == nil {
		m.standIns = map[*Object]standIn{}
	}
	if ref != 0 {
		m.standIns[m.objects[ref]] = s
	}
}

// auditStep comes before each instruction of an audited run.
func (m *Machine) auditStep(f *frame, in *ir.Instr) {
	if c := f.method.Class; !c.inJDK && c.state >= initialized {
		m.Doubt(c.initCaveat())
	}
	r := m.regs[f.base:]
	switch in.Op {
	case ir.GetGlobal:
		m.auditStatic(m.objects[in.B], int(in.C))
	case ir.IfSame:
		if x, y := r[in.A], r[in.B]; !m.isShortCut(f.method, x, y) {
			m.AuditIdentity(x, y)
		}
	case ir.CallSpecial:
		if !f.method.Class.inJDK && f.method.Refs[in.B].Class == stringClass {
			m.notes[constructed(r[f.method.Args[in.C]])] = true
		}
	}
	if len(m.standIns) == 0 {
		return
	}
	switch in.Op {
	case ir.GetSlot, ir.Length, ir.Load, ir.CheckCast, ir.InstanceOf:
		m.use(r[in.B])
	case ir.Throw, ir.StoreRef:
		m.use(r[in.A])
	case ir.PutSlot, ir.PutGlobal:
		if in.Type == 'L' {
			m.use(r[in.A]) // An intrinsic could reach it there.
		}
	case ir.CallStatic, ir.CallSpecial, ir.CallVirtual, ir.CallDynamic:
		m.auditCall(f, in)
	}
}

func (m *Machine) use(ref uint64) {
	if s := m.standIns[m.objects[ref]]; s.whole {
		m.Doubt(s.reason)
	}
}

func (m *Machine) auditWrite(o *Object) {
	if len(m.standIns) > 0 {
		m.Doubt(m.standIns[o].reason)
	}
}

// auditCall lets a sample go only to bytecode that no class could override.
func (m *Machine) auditCall(f *frame, in *ir.Instr) {
	ref, args := f.method.Refs[in.B], f.method.Args[in.C:]
	params, _, _ := classfile.ParseDescriptor(ref.Desc) // Lowering has read it.
	if in.Op == ir.CallVirtual || in.Op == ir.CallSpecial {
		params = append([]string{objectDesc}, params...)
	}
	for _, p := range params {
		if len(p) > 1 {
			if s := m.standIns[m.objects[m.regs[f.base+args[0]]]]; s.whole && !m.isFixedBytecode(in.Op, ref) {
				m.Doubt(s.reason)
			}
		}
		if args = args[1:]; p == "J" || p == "D" {
			args = args[1:]
		}
	}
}

func (m *Machine) isFixedBytecode(op ir.Op, ref ir.Ref) bool {
	if op == ir.CallDynamic {
		return false
	}
	callee := m.Method(m.Class(ref.Class), ref.Name, ref.Desc)
	return callee.intrinsic == nil && (op != ir.CallVirtual || callee.Flags&(classfile.Private|classfile.Final) != 0)
}

// isShortCut reports whether a method compares two strings or boxes only to spare a call of equals.
func (m *Machine) isShortCut(f *Method, x, y uint64) bool {
	isValue := func(o *Object) bool { return o != nil && (m.IsString(o) || o.Class.boxed() != 0) }
	return f.Class.inJDK && isValue(m.objects[x]) && isValue(m.objects[y]) &&
		(f.Class.Name == "java/util/Objects" || strings.HasPrefix(f.Class.Name, stringClass) || m.comparesKeys(f))
}

// AuditIdentity is for a comparison of two references.
func (m *Machine) AuditIdentity(a, b uint64) {
	x, y := m.objects[a], m.objects[b]
	if x == nil || y == nil {
		return
	}
	m.use(a)
	m.use(b)
	if x.Class != y.Class {
		return
	}
	// Two boxes from the cache are one object here, though each may stand for a box of its own.
	if x != y || x.Class.boxed() != 0 {
		m.Doubt(cmp.Or(m.standIns[x].reason, m.standIns[y].reason))
	}
	// Whether a JDK gives a new string or an old one is its own affair.
	if x != y && m.IsString(x) && m.mayBeOneString(a, b) {
		m.Doubt("== on a computed string")
	}
}

// constructed notes a string that the user's own "new" has made.
func constructed(ref uint64) Note { return Note{ref, "constructed"} }

func (m *Machine) mayBeOneString(a, b uint64) bool {
	switch x, y := m.objects[a], m.objects[b]; {
	case x.derived || y.derived:
		return true // With other inputs it may be the receiver that it came from.
	case x.Literal && y.Literal, m.notes[constructed(a)] != nil, m.notes[constructed(b)] != nil:
		return false
	}
	condition, equal := m.EqualStrings(a, b)
	return equal || condition != nil
}

// A surrounding is a method of the JDK whose answer, or whose effect, depends on more than its arguments.
type surrounding struct {
	reason string
	// anyCaller is false if the JDK's own calls of it are harmless.
	anyCaller bool
}

var surroundings = map[string]surrounding{
	"java/lang/Thread.currentThread":              {"the state of the thread", false},
	"java/lang/Thread.interrupted":                {"the state of the thread", true},
	"java/lang/Thread.sleep":                      {"the state of the thread", true},
	"java/lang/ThreadLocal.get":                   {"a thread-local variable", false},
	"java/lang/ScopedValue.findBinding":           {"a scoped value", true},
	"java/lang/ScopedValue.get":                   {"a scoped value", false},
	"java/lang/ScopedValue.isBound":               {"a scoped value", false},
	"java/lang/Object.notify":                     {"a monitor", true},
	"java/lang/Object.notifyAll":                  {"a monitor", true},
	"java/lang/Runtime.gc":                        {"the garbage collector", true},
	"java/lang/ref/WeakReference.<init>":          {"the garbage collector", false},
	"java/lang/ref/SoftReference.<init>":          {"the garbage collector", false},
	"java/util/WeakHashMap.<init>":                {"the garbage collector", false},
	"java/util/Locale.getDefault":                 {"the default locale", true},
	"java/util/Locale.setDefault":                 {"the default locale", true},
	"java/util/TimeZone.getDefaultRef":            {"the default time zone", true},
	"java/util/TimeZone.setDefault":               {"the default time zone", true},
	"java/nio/charset/Charset.defaultCharset":     {"the default charset", true},
	"java/lang/System.lineSeparator":              {"the line separator", false},
	"java/util/logging/Logger.isLoggable":         {"the configuration of a logger", false},
	"java/security/AccessController.doPrivileged": {"a privileged action", false},
	"java/lang/Class.isHidden":                    {"reflection", false},
	"java/lang/invoke/MethodHandles.lookup":       {"reflection", false},
	"sun/misc/Unsafe.getUnsafe":                   {"Unsafe", false},
}

func (m *Machine) auditCallsOf(f *Method, s surrounding) {
	inner := f.intrinsic
	f.intrinsic = func(m *Machine, args []Value) Value {
		if caller := m.callingClass(); (s.anyCaller || caller == nil || !m.InJDK(caller)) && !m.wrapsConsole() {
			m.Doubt(s.reason)
		}
		if inner == nil {
			return m.Decline()
		}
		return inner(m, args)
	}
}

// wrapsConsole reports whether the JDK is making a writer on System.out or System.err. Nothing reads back what that encodes.
func (m *Machine) wrapsConsole() bool {
	for i := len(m.frames) - 1; i >= 0 && m.frames[i].method.Class.inJDK; i-- {
		if f := &m.frames[i]; f.method.Name == "<init>" && strings.HasPrefix(f.method.Desc, "(Ljava/io/OutputStream;") {
			stream := m.objects[m.regs[f.base+1]]
			return stream != nil && stream.Class.singleton == m.regs[f.base+1]
		}
	}
	return false
}
