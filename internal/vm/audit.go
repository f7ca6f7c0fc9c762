package vm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
)

// A proof needs more of a trace than a search does: every input that makes the same
// decisions must take the same path, on any JVM, whatever ran before. With [Config.Audit]
// set, a traced run watches for each thing that could make that false, and
// [Machine.Caveat] names the first. It trusts bytecode, and beyond that only what [Config.Exact]
// declares (exactness.go). This file watches inputs and calls. The others watch static fields
// (audit_statics.go), comparisons of references (audit_identity.go), the objects that the machine
// makes up (audit_fields.go), and what constructors and initializers let out early (audit_early.go).

// auditState is what the audit knows of the run in progress.
type auditState struct {
	caveat, undeclared string
	standIns           map[*Object]standIn
	// unbuilt is the argument of target whose constructor is running, or 0.
	unbuilt uint64
	target  *Method
	choices choices
	resultState
	// early outlasts the run.
	early earlyCalls
}

// A standIn is an input object that takes the place of others which the search will not try.
type standIn struct {
	reason string
	// whole says that they may differ from it in anything but being null. Otherwise they have
	// its class and contents, and differ only in which other references lead to them.
	whole bool
}

func (s *auditState) forgetAudit() {
	s.caveat, s.undeclared, s.unbuilt = "", "", 0
	s.choices, s.resultState = choices{values: s.choices.values}, resultState{}
	if len(s.standIns) > 0 {
		clear(s.standIns)
	}
}

// Auditing reports whether the run is for a proof.
func (m *Machine) Auditing() bool { return m.config.Audit }

// Doubt notes that other inputs which make the same decisions might behave differently, so this run cannot support a proof.
// The reason is a noun phrase for users.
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
	return m.undeclared
}

// IsSelfContained reports whether the last run, which was audited, ends alike on any JVM, whatever ran before.
// Unlike Caveat, it speaks only of the run's own input.
func (m *Machine) IsSelfContained() bool {
	return m.run.Status == Finished && !m.run.Truncated && !m.run.Varies && m.caveat == "" && m.undeclared == "" && !m.choices.asked
}

// TakeDoubt returns what the run has doubted so far, and forgets it. The caller must account for it.
func (m *Machine) TakeDoubt() (reason string) {
	reason, m.caveat, m.undeclared = cmp.Or(m.caveat, m.undeclared), "", ""
	return reason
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
	m.standFor(ref, standIn{reason: aliasingOf(o)})
	if m.IsString(o) {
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

// auditStep is called before each instruction of an audited run.
func (m *Machine) auditStep(f *frame, in *ir.Instr) {
	if m.inJDKInitializer() {
		return // Runs see what an initializer makes only through statics, which are audited when they are read.
	}
	if c := f.method.Class; !c.inJDK && c.state >= initialized {
		m.Doubt(c.initCaveat())
	}
	if m.initializing && !f.method.Class.inJDK {
		m.auditEarlyStep(f.method)
	}
	if m.unbuilt != 0 && f.ip == 1 && f.method.Name != "<init>" && f.method.mayServe(m.target) {
		m.auditTargetEntry(f)
	}
	if m.config.Compared && !m.initializing {
		m.auditResults(f, in)
	}
	r := m.regs[f.base:]
	switch in.Op {
	case ir.GetGlobal:
		m.auditStatic(m.objects[in.B], int(in.C))
	case ir.GetSlot, ir.PutSlot:
		m.auditField(f.method, r[in.B], int(in.C))
	case ir.IfSame:
		if !m.isShortCut(f.method, r[in.A], r[in.B]) {
			m.auditComparison(f, in)
		}
	case ir.CheckCast, ir.InstanceOf:
		if m.IsConsole(r[in.B]) {
			m.auditConsoleType(m.objects[r[in.B]].Class, m.Class(f.method.Refs[in.C].Class))
		}
	case ir.Throw:
		if compiledAway[f.method.Class.Name] {
			m.auditImplicit(m.objects[r[in.A]])
		}
	case ir.CallSpecial:
		if class := f.method.Refs[in.B].Class; !f.method.Class.inJDK && (class == stringClass || class == integerClass) {
			m.notes[constructed(r[f.method.Args[in.C]])] = true
		}
	}
	if len(m.standIns) == 0 && m.unbuilt == 0 {
		return
	}
	switch in.Op {
	case ir.GetSlot, ir.Length, ir.Load, ir.CheckCast, ir.InstanceOf:
		m.use(r[in.B])
	case ir.Throw, ir.StoreRef:
		m.letOut(r[in.A])
	case ir.PutSlot, ir.PutGlobal:
		if in.Type == 'L' {
			m.letOut(r[in.A])
		}
	case ir.CallStatic, ir.CallSpecial, ir.CallVirtual, ir.CallDynamic:
		m.auditCall(f, in)
	}
}

// letOut audits a reference that is stored or passed where an intrinsic, or a later call, could reach it.
func (m *Machine) letOut(ref uint64) {
	m.use(ref)
	m.auditEscape(ref)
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
	if o.Marks&argument != 0 && !slices.Contains(m.written, o) {
		m.written = append(m.written, o)
	}
}

// auditCall checks the arguments of a call. A sample object may be passed only to bytecode that no class could override, and
// an object under construction only to bytecode.
func (m *Machine) auditCall(f *frame, in *ir.Instr) {
	ref, args := f.method.Refs[in.B], f.method.Args[in.C:]
	params, _, _ := classfile.ParseDescriptor(ref.Desc) // Lowering has read it.
	if in.Op == ir.CallVirtual || in.Op == ir.CallSpecial {
		params = append([]string{objectDesc}, params...)
	}
	for _, p := range params {
		if len(p) > 1 {
			arg := m.regs[f.base+args[0]]
			if s := m.standIns[m.objects[arg]]; s.whole && !m.isFixedBytecode(in.Op, ref) {
				m.Doubt(s.reason)
			}
			if arg == m.unbuilt && arg != 0 && m.callsIntrinsic(f, in) {
				m.auditEscape(arg)
			}
		}
		args = args[1:]
		if p == "J" || p == "D" {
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

// callsIntrinsic reports whether a call may go to an intrinsic that keeps its arguments. Those of Object keep none, but for clone.
func (m *Machine) callsIntrinsic(f *frame, in *ir.Instr) bool {
	if in.Op == ir.CallDynamic {
		return true
	}
	ref := f.method.Refs[in.B]
	callee := m.Method(m.Class(ref.Class), ref.Name, ref.Desc)
	if in.Op == ir.CallVirtual {
		if receiver := m.objects[m.regs[f.base+f.method.Args[in.C]]]; receiver != nil {
			callee = m.Select(receiver.Class, callee)
		}
	}
	return callee.intrinsic != nil && (callee.Class.Name != ObjectClass || callee.Name == "clone")
}

// An ambientCall is a method of the JDK whose result or effect depends on more than its arguments.
type ambientCall struct {
	reason string
	// anyCaller is false if the JDK's own calls of it are harmless.
	anyCaller bool
}

var ambientCalls = map[string]ambientCall{
	"java/lang/Thread.currentThread":                 {"the state of the thread", false},
	"java/lang/Thread.interrupted":                   {"the state of the thread", true},
	"java/lang/Thread.sleep":                         {"the state of the thread", true},
	"java/lang/ThreadLocal.get":                      {"a thread-local variable", false},
	"java/lang/ScopedValue.findBinding":              {"a scoped value", true},
	"java/lang/ScopedValue.get":                      {"a scoped value", false},
	"java/lang/ScopedValue.isBound":                  {"a scoped value", false},
	"java/lang/Object.notify":                        {"a monitor", true},
	"java/lang/Object.notifyAll":                     {"a monitor", true},
	"java/lang/Runtime.gc":                           {"the garbage collector", true},
	"java/lang/ref/WeakReference.<init>":             {"the garbage collector", false},
	"java/lang/ref/SoftReference.<init>":             {"the garbage collector", false},
	"java/util/WeakHashMap.<init>":                   {"the garbage collector", false},
	"java/util/Locale.getDefault":                    {"the default locale", true},
	"java/util/Locale.setDefault":                    {"the default locale", true},
	"java/time/format/DateTimeFormatter.getLocale":   {"the default locale", false},
	"java/time/format/DateTimeFormatter.withLocale":  {"the default locale", false},
	"java/time/format/DateTimeFormatter.localizedBy": {"the default locale", false},
	"java/util/TimeZone.getDefaultRef":               {"the default time zone", true},
	"java/util/TimeZone.setDefault":                  {"the default time zone", true},
	"java/nio/charset/Charset.defaultCharset":        {"the default charset", true},
	"java/lang/System.lineSeparator":                 {"the line separator", true},
	"java/nio/ByteOrder.nativeOrder":                 {"the processor's byte order", false},
	"java/util/logging/Logger.isLoggable":            {"the configuration of a logger", false},
	"java/security/AccessController.doPrivileged":    {"a privileged action", false},
	"java/lang/Class.isHidden":                       {"reflection", false},
	"java/lang/invoke/MethodHandles.lookup":          {"reflection", false},
	"sun/misc/Unsafe.getUnsafe":                      {"Unsafe", false},
}

func (m *Machine) auditCallsOf(f *Method, s ambientCall) {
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
			return m.IsConsole(m.regs[f.base+1])
		}
	}
	return false
}
