package vm

import (
	"cmp"
	"path"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// A comparison of references is exact only where the language, or bytecode alone, settles its answer. It does
// not for an input that a caller could have shared, nor for what a JVM may keep and hand out again: strings,
// boxes, lambdas, the exceptions of hot code, and the objects of a package that is not declared.

const (
	integerClass = "java/lang/Integer"
	// maxCachedInteger is the least that a JVM's cache of Integers may reach (JLS 5.1.7).
	maxCachedInteger = 127

	computedString = "== on a computed string"
	integerCache   = "the size of the JVM's cache of Integers"
	lambdaIdentity = "the identity of a lambda or of its class"
)

// Pass says that an array is an argument. The search tries each aliasing among those, but a caller could also pass a constant.
func (m *Machine) Pass(array uint64) { m.objects[array].Marks |= argument }

// constructed notes a string or a box that the user's own "new" has made.
func constructed(ref uint64) Note { return Note{ref, "constructed"} }

func aliasingOf(o *Object) string {
	return "the aliasing of " + classfile.TypeName(o.Class.Descriptor()) + " inputs"
}

// isLambda reports whether a class has no file, and is neither an array nor a primitive type.
func (c *Class) isLambda() bool { return c.File == nil && c.Elem == nil && c.Primitive == 0 }

// mayBeReused reports whether a JVM decides for itself when to make another such lambda, or class of one.
func (o *Object) mayBeReused() bool {
	return o.Class.isLambda() && len(o.Data) == 0 || o.Mirrors != nil && o.Mirrors.isLambda()
}

// isShortCut reports whether a method compares two strings or boxes with == only to avoid a call of equals.
func (m *Machine) isShortCut(f *Method, x, y uint64) bool {
	isValue := func(o *Object) bool { return o != nil && (m.IsString(o) || o.Class.boxed() != 0) }
	return f.Class.inJDK && isValue(m.objects[x]) && isValue(m.objects[y]) && m.isExact(f.Class.Name+"."+f.Name+">==")
}

// auditComparison is AuditIdentity for an instruction.
func (m *Machine) auditComparison(f *frame, in *ir.Instr) {
	a, b := m.register(f, in.A), m.register(f, in.B)
	reason := m.whyComparisonVaries(a, b)
	if x, y := m.objects[a.Bits], m.objects[b.Bits]; reason != "" && m.IsString(x) && m.IsString(y) && !m.standIns[x].whole && !m.standIns[y].whole {
		if m.chooseSameString(f, in.A, in.B, reason) {
			return
		}
	}
	m.Doubt(reason)
}

// AuditIdentity is for an intrinsic that compares two references.
func (m *Machine) AuditIdentity(a, b Value) { m.Doubt(m.whyComparisonVaries(a, b)) }

func (m *Machine) whyComparisonVaries(a, b Value) string {
	if aNull, bNull := m.IsNull(a), m.IsNull(b); aNull || bNull {
		return ""
	}
	x, y := m.objects[a.Bits], m.objects[b.Bits]
	shared := cmp.Or(m.standIns[x].reason, m.standIns[y].reason)
	switch {
	case m.standIns[x].whole:
		return m.standIns[x].reason
	case m.standIns[y].whole:
		return m.standIns[y].reason
	case m.IsConsole(a.Bits) && y.Class.Extends(x.Class), m.IsConsole(b.Bits) && x.Class.Extends(y.Class):
		return ConsoleState
	case x.mayBeReused() && y.mayBeReused():
		return lambdaIdentity
	case x.Class != y.Class:
		return ""
	case x != y && m.IsString(x) && m.mayBeOneString(a.Bits, b.Bits):
		return cmp.Or(shared, computedString)
	case m.IsString(x):
		return m.whyClassShares(x.Class)
	case shared != "" && (x != y || x.Class.boxed() != 0):
		return shared // Two boxes from the cache are one object here, though each may stand for a box of its own.
	case x == y:
		return ""
	case x.Marks&argument != 0 && m.isLasting(b.Bits), y.Marks&argument != 0 && m.isLasting(a.Bits):
		return aliasingOf(x)
	case x.Marks&y.Marks&Preallocated != 0:
		return FastThrow
	case x.Class.Name == integerClass && m.mayBeOneInteger(a, b):
		return integerCache
	}
	return m.whyClassShares(x.Class)
}

// isLasting reports whether an object is on the permanent heap.
func (m *Machine) isLasting(ref uint64) bool { return ref < uint64(m.reserve) }

func (m *Machine) whyClassShares(c *Class) string {
	if !c.inJDK || enumClass(c) != nil || m.isExact(path.Dir(c.Name)+"/==") {
		return ""
	}
	return "the identity of a " + c.JavaName()
}

// WhyIdentityVaries says why an object may be the same as another on a JVM, though it is not here, or returns "".
// It is for an identity hash, which tells two objects apart with no comparison of them.
func (m *Machine) WhyIdentityVaries(ref uint64) string {
	switch o := m.objects[ref]; {
	case o == nil:
		return ""
	case m.standIns[o].reason != "":
		return m.standIns[o].reason
	case m.IsConsole(ref):
		return ConsoleState
	case o.mayBeReused():
		return lambdaIdentity
	case o.Marks&argument != 0:
		return aliasingOf(o)
	case o.Marks&Preallocated != 0:
		return FastThrow
	case m.IsString(o) || o.Class.boxed() != 0:
		return "the identity of a string or a box"
	default:
		return m.whyClassShares(o.Class)
	}
}

// mayBeOneString reports whether two strings might be the same object on a JVM: they are equal, and how they were made does
// not settle their identity. The JDK is free to return an existing string instead of a new one. The test of equality is
// recorded as a decision.
func (m *Machine) mayBeOneString(a, b uint64) bool {
	x, y := m.objects[a], m.objects[b]
	isNew := m.notes[constructed(a)] != nil || m.notes[constructed(b)] != nil
	// With other inputs, a derived string may be the receiver that it came from.
	if x.Marks&y.Marks&fromConstantPool != 0 || isNew && !x.derived && !y.derived {
		return false
	}
	condition, equal := m.EqualStrings(a, b)
	if condition != nil {
		m.Decide(8, condition, equal)
	}
	return equal
}

// AuditIntern is for a call of String.intern, whose result depends on what the JVM has interned before.
func (m *Machine) AuditIntern(receiver, result uint64) {
	m.objects[result].Marks |= m.objects[receiver].Marks & fromConstantPool
	delete(m.notes, constructed(m.identity(receiver))) // The result may be the receiver itself, and then so may a later literal.
}

// mayBeOneInteger decides whether two boxes hold one value that a larger cache would reach.
func (m *Machine) mayBeOneInteger(a, b Value) bool {
	if m.notes[constructed(a.Bits)] != nil || m.notes[constructed(b.Bits)] != nil {
		return false
	}
	p, q := m.Unbox(a), m.Unbox(b)
	holds := p.Bits == q.Bits && int64(p.Bits) > maxCachedInteger
	if t := m.Terms; p.Term != nil || q.Term != nil {
		value := m.Lift(p, term.Int)
		m.Decide(6, t.Binary(term.And, t.Eq(value, m.Lift(q, term.Int)), t.Lt(t.Int(maxCachedInteger), value)), holds)
	}
	return holds
}
