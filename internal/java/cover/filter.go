package cover

import (
	"maps"
	"slices"

	"clew/internal/java/classfile"
)

// A filtered is a body, with what JaCoCo's filters make of its instructions: which are not counted, and which are copies.
type filtered struct {
	*body
	ignored    Set
	exhaustive Set         // the switches whose default is not a branch
	copyOf     map[int]int // from a copy in a finally block to the instruction that it is counted as
	// replaced has the number of branches of each instruction that counts other instructions' exits in place of its own.
	replaced map[int]int
	// countsAs maps each of those exits to the instruction and the branch that it covers.
	countsAs map[exit]exit
}

func filter(b *body) *filtered {
	f := &filtered{body: b, ignored: NewSet(len(b.instrs)), exhaustive: NewSet(len(b.instrs)), copyOf: map[int]int{}}
	if slices.ContainsFunc(methodFilters, func(generated func(*body) bool) bool { return generated(b) }) {
		f.ignore(0, len(b.instrs))
		return f
	}
	for n, h := range b.handlers {
		switch h.Type {
		case "":
			f.monitorRelease(h)
			f.ecjResourceClosing(h.Target)
			f.finallyCopies(n)
		case throwable:
			f.resourceClosing(h.Target)
			f.recordPatternFailure(h.Target)
		}
	}
	for i := range b.instrs {
		switch b.op(i) {
		case classfile.OpSwitch:
			f.stringSwitch(i)
			f.exhaustiveSwitch(i)
		case classfile.OpAstore:
			if next := b.op(i + 1); next == classfile.OpInvokevirtual || next == classfile.OpAload {
				f.directStringSwitch(i)
			}
		case classfile.OpGetstatic:
			f.assertionGuard(i)
		case classfile.OpPutstatic:
			f.assertionSetup(i)
		}
	}
	return f
}

// ignore leaves the instructions from start up to, but not including, end out of the count.
func (f *filtered) ignore(start, end int) {
	for i := start; i < end; i++ {
		f.ignored.Add(i)
	}
}

// replaceBranches gives an instruction a branch for each distinct target of some exits. Any exit to it covers that branch.
func (f *filtered) replaceBranches(i int, targets map[exit]int) {
	if f.replaced == nil {
		f.replaced, f.countsAs = map[int]int{}, map[exit]exit{}
	}
	distinct := slices.Compact(slices.Sorted(maps.Values(targets)))
	f.replaced[i] = len(distinct)
	for from, target := range targets {
		f.countsAs[from] = exit{i, slices.Index(distinct, target)}
	}
}

// original returns the instruction that i is counted as: itself, unless it is a copy.
func (f *filtered) original(i int) int {
	for {
		next, isCopy := f.copyOf[i]
		if !isCopy {
			return i
		}
		i = next
	}
}

const (
	throwable          = "java/lang/Throwable"
	matchException     = "java/lang/MatchException"
	matchExceptionDesc = "(Ljava/lang/String;Ljava/lang/Throwable;)V"
	assertionsDisabled = "$assertionsDisabled"
)

// monitorRelease ignores the handler that unlocks when a synchronized block throws.
func (f *filtered) monitorRelease(h classfile.Handler) {
	m := f.matchAt(h.Target).store("thrown").ops(classfile.OpAload, classfile.OpMonitorexit).rethrow("thrown")
	if !m.ok { // ecj leaves the exception on the stack.
		m = f.matchAt(h.Target).ops(classfile.OpAload, classfile.OpMonitorexit, classfile.OpAthrow)
	}
	if m.ok && h.Start != h.Target {
		f.ignore(h.Target, m.at)
	}
}

// recordPatternFailure ignores the handler that wraps what a record's accessor throws while a pattern is matched.
func (f *filtered) recordPatternFailure(handler int) {
	m := f.matchAt(handler).store("cause").allocate(matchException).
		load("cause").call(throwable, "toString", "()Ljava/lang/String;").
		load("cause").construct(matchException, matchExceptionDesc).ops(classfile.OpAthrow)
	if m.ok {
		f.ignore(handler, m.at)
	}
}

// assertionGuard ignores the jump that skips an assert statement when assertions are off.
func (f *filtered) assertionGuard(i int) {
	m := f.matchAt(i).member(classfile.OpGetstatic, f.class.Name, assertionsDisabled, "Z").ops(classfile.OpIfne)
	// JaCoCo's pattern starts one step early, so it needs an instruction or a label before the guard. A method that was
	// compiled with -g:none may have neither.
	if m.ok && (i > 0 || f.lineStarts[0] != 0 || f.arrivals()[0] > 1) {
		f.ignored.Add(i + 1)
	}
}

// assertionSetup ignores the initialization of the flag behind assert statements, which ends at instruction last.
func (f *filtered) assertionSetup(last int) {
	start := last - 6
	m := f.matchAt(start)
	m.take() // the class
	m.call("java/lang/Class", "desiredAssertionStatus", "()Z").ops(classfile.OpIfne).
		with(classfile.OpIconst, 1).ops(classfile.OpGoto).with(classfile.OpIconst, 0).
		member(classfile.OpPutstatic, f.class.Name, assertionsDisabled, "Z")
	if m.ok && f.method.Name == "<clinit>" {
		f.ignore(start, m.at)
	}
}

// stringSwitch ignores the first of the two switches that a switch on a string becomes. It goes by the hash code, and
// finds the number of the case for the second.
func (f *filtered) stringSwitch(i int) {
	second := f.instrs[i].Switch.Default
	m := f.matchAt(i-4).with(classfile.OpIconst, -1).local(classfile.OpIstore, "case").
		load("text").call("java/lang/String", "hashCode", "()I").ops(classfile.OpSwitch)
	for j := i - 3; j <= i; j++ {
		m.require(f.lineStarts[j] == 0)
	}
	for m.ok {
		m.load("text").ops(classfile.OpLdc).call("java/lang/String", "equals", "(Ljava/lang/Object;)Z").ops(classfile.OpIfeq)
		m.take() // the number
		m.local(classfile.OpIstore, "case")
		if m.at == second {
			break
		}
		jump := m.take()
		m.require(jump.Op == classfile.OpGoto && jump.Target == second)
	}
	m.local(classfile.OpIload, "case").ops(classfile.OpSwitch)
	if m.ok {
		f.ignore(i, second)
	}
}

// exhaustiveSwitch ignores the default that javac adds to a switch that names every case.
func (f *filtered) exhaustiveSwitch(i int) {
	const before21 = "java/lang/IncompatibleClassChangeError"
	start := f.instrs[i].Switch.Default
	if line := f.lineStarts[start]; line != 0 && line != f.line(i) {
		return // a line of its own: somebody wrote it
	}
	m := f.matchAt(start).allocate(matchException).ops(classfile.OpAconstNull, classfile.OpAconstNull).
		construct(matchException, matchExceptionDesc)
	if !m.ok {
		m = f.matchAt(start).allocate(before21).construct(before21, "()V")
	}
	m.ops(classfile.OpAthrow)
	if m.ok {
		f.ignore(start, m.at)
		f.exhaustive.Add(i)
	}
}
