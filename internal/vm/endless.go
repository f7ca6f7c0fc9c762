package vm

import (
	"encoding/binary"
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/flow"
	"clew/internal/java/ir"
	"clew/internal/logic/term"
	"clew/internal/testcase"
)

// A Cycle is a loop or a recursion of the subject that provably never ends.
type Cycle struct {
	Place       Place
	Source      testcase.Frame
	IsRecursion bool
	// Counts says that a counter goes on changing, but that no value of it leads out of the loop.
	Counts bool
}

// FindCycle calls call, within a run that is not traced. If the subject gets into a cycle, it stores that and cuts the run.
//
// A loop never ends if it comes back to its head with the same live variables and the same reachable heap, and has
// consulted nothing else meanwhile. The frames below do not matter, so the same goes for a method that calls itself.
func (m *Machine) FindCycle(found **Cycle, call func()) {
	m.decided.clear()
	m.run.Steps -= m.fuel
	m.tracing, m.fuel, m.limits.Decisions = true, 0, int(m.limits.Steps)
	m.monitored(&cycleWatch{Machine: m, found: found}, call)
}

func (f *Method) loopsOf() []*flow.Loop {
	if f.loops == nil {
		f.loops = flow.Loops(f.Class.File, f.file.Code)
	}
	return f.loops
}

type cycleWatch struct {
	*Machine
	found **Cycle
	// laps has the loops that the run is in.
	laps []*laps
	// depth and pc are those of the last step.
	depth, pc int
	// outside counts the steps that may get another answer from the same state.
	outside int
	// lastRead holds, for each buffer, the last step at which it was used for more than appending.
	lastRead map[uint64]int64
}

// laps is what is known of a loop that is under way.
type laps struct {
	*flow.Loop
	depth, count int
	began        int64
	// earlier is the state at the last lap whose number is a power of two (Brent's algorithm).
	earlier loopState
	// path and lastPath are hashes of the steps of this lap and of the one before.
	path, lastPath uint64
	// counters are the variables that stand for any value, and decisions is how many the run had made when this lap began.
	counters  []int32
	decisions int
}

// A loopState is all that the rest of a loop depends on.
type loopState struct {
	// numbers has an entry for each live variable, which is 0 for a reference.
	numbers []uint64
	heap    uint64
	outside uint64
}

func (w *cycleWatch) reset() { w.lastRead = map[uint64]int64{} }

func (w *cycleWatch) step(f *frame, in *ir.Instr) (done bool) {
	depth, pc := len(w.frames), f.pc()
	w.laps = slices.DeleteFunc(w.laps, func(l *laps) bool { return l.depth > depth || l.depth == depth && (in.Op == ir.Return || !l.Has(pc)) })
	if hasJumpedBack := depth == w.depth && pc < w.pc; f.method.subject && in.Op != ir.Return && (hasJumpedBack || depth > w.depth) {
		// A load is no instruction here, so the step may be a little past the head.
		var head *flow.Loop
		for _, l := range f.method.loopsOf() {
			if l.IsMethod != hasJumpedBack && l.Has(pc) && (head == nil || l.Head > head.Head) {
				head = l
			}
		}
		if head != nil && !head.Serves {
			w.beginLap(f, head)
		}
	}
	for _, l := range w.laps {
		l.path = l.path*31 + uint64(f.site())
	}
	w.depth, w.pc = depth, pc
	if w.asksOutside(f, in) {
		w.outside++
	}
	if ref := w.receiverOf(f, in); w.isBuffer(ref) && !w.objects[ref].Class.Extends(f.method.Class) {
		if name := f.method.Refs[in.B].Name; name != "append" && name != "add" {
			w.lastRead[ref] = w.Steps()
		}
	}
	return false
}

var (
	buffers = []string{"java/lang/StringBuilder", "java/lang/StringBuffer", "java/util/ArrayList"}
	// waitingClass matches the classes through which code waits for another thread or process.
	waitingClass = regexp.MustCompile(`^java/(lang/(Thread$|Process|ref/)|util/concurrent/|io/(File|RandomAccessFile|Piped)|nio/(file|channels)/|net/Socket)`)
)

// asksOutside reports whether an instruction consults the test's stubs, or something that another thread could change.
func (w *cycleWatch) asksOutside(f *frame, in *ir.Instr) bool {
	switch op := in.Op; {
	case !f.method.Class.inJDK && (op == ir.CheckNull || f.method.Flags.Has(classfile.Synchronized)):
		return true
	case op == ir.GetSlot || op == ir.GetGlobal:
		ref, _ := f.method.Class.File.Pool.Member(int(binary.BigEndian.Uint16(f.method.file.Code.Bytes[f.pc()+1:]))) // It has been linked.
		return w.Field(w.Class(ref.Class), ref.Name, ref.Desc).Flags.Has(classfile.Volatile)
	case !isCall(in):
		return false
	}
	callee, receiver := f.method.links[in.B].method, w.objects[w.receiverOf(f, in)]
	isStaticMock := in.Op == ir.CallStatic && callee != nil && callee.intrinsic != nil && !callee.Class.inJDK
	return isStaticMock || receiver != nil && strings.HasSuffix(receiver.Class.Name, stubSuffix) || waitingClass.MatchString(f.method.Refs[in.B].Class)
}

// receiverOf returns null unless the instruction is a virtual call.
func (w *cycleWatch) receiverOf(f *frame, in *ir.Instr) uint64 {
	if in.Op != ir.CallVirtual {
		return 0
	}
	return w.regs[f.base+f.method.Args[in.C]]
}

func (w *cycleWatch) isBuffer(ref uint64) bool {
	return ref != 0 && slices.Contains(buffers, w.objects[ref].Class.Name)
}

// countedLap is the lap after which a loop's counters are made symbolic. Most loops end sooner.
const countedLap = 32

func (w *cycleWatch) beginLap(f *frame, head *flow.Loop) {
	i := slices.IndexFunc(w.laps, func(l *laps) bool { return l.Loop == head })
	if i < 0 {
		w.laps = append(w.laps, &laps{Loop: head, depth: len(w.frames), began: w.Steps()})
		return
	}
	l := w.laps[i]
	l.count++
	now := loopState{numbers: make([]uint64, len(l.Live)), outside: uint64(w.outside + len(w.run.Foreign))}
	for _, reads := range w.run.worldReads {
		now.outside += reads
	}
	for i, load := range l.Live {
		if load.Op != classfile.OpAload {
			now.numbers[i] = w.regs[f.base+load.A]
		}
	}
	isRecorded, hasSameNumbers := l.count&(l.count-1) == 0, l.count > 1 && slices.Equal(now.numbers, l.earlier.numbers)
	isCounted := !l.IsMethod && l.count > countedLap && l.count <= countedLap+3
	if isRecorded || hasSameNumbers || isCounted {
		now.heap = w.reachableHeap(f, l)
		hasSameRest := now.heap == l.earlier.heap && now.outside == l.earlier.outside && !w.run.Varies
		if hasSameRest && hasSameNumbers || isCounted && w.ignoresCounters(f, l, now, hasSameRest) {
			*w.found = &Cycle{Place{f.method.file, l.Head}, f.method.source(l.Head), l.IsMethod, !hasSameNumbers}
			w.Cut("an endless loop")
		}
	}
	if isRecorded {
		l.earlier, l.depth = now, len(w.frames)
	}
	l.path, l.lastPath = 0, l.path
}

// reachableHeap hashes what a loop can read. A buffer to which it only appends cannot end it.
func (w *cycleWatch) reachableHeap(f *frame, l *laps) (hash uint64) {
	var roots []Value
	for _, load := range l.Live {
		ref := w.regs[f.base+load.A]
		if load.Op == classfile.OpAload && (!w.isBuffer(ref) || w.lastRead[ref] >= l.began) {
			roots = append(roots, Value{Bits: ref})
		}
	}
	for _, changed := range w.journal {
		o := changed.object
		for _, word := range o.Data {
			hash = hash*31 + word
			if word >= uint64(w.floor) && word < uint64(w.next) { // It may be a reference to an object of this run.
				roots = append(roots, Value{Bits: word})
			}
		}
	}
	w.Charge(min(w.cells, stepSlice))
	return hash + w.Digest(w.next, roots...)
}

// ignoresCounters takes three laps to show that a loop goes the same way whatever the values of the variables that it changes.
// The first makes those symbolic, the second confines them to the values that a lap can leave, and the third must decide nothing.
func (w *cycleWatch) ignoresCounters(f *frame, l *laps, now loopState, hasSameRest bool) bool {
	isFirst := l.count == countedLap+1
	for i, load := range l.Live {
		sort, isInteger := map[classfile.Opcode]term.Sort{classfile.OpIload: term.Int, classfile.OpIinc: term.Int, classfile.OpLload: term.Long}[load.Op]
		switch hasChanged := now.numbers[i] != l.earlier.numbers[i]; {
		case isFirst && hasChanged && isInteger && hasSameRest:
			w.shadows[f.base+load.A] = w.Terms.Var(term.VarID(w.Steps())<<16+term.VarID(i), sort)
			l.counters = append(l.counters, load.A)
		case !slices.Contains(l.counters, load.A):
			hasSameRest = hasSameRest && !hasChanged && w.shadows[f.base+load.A] == nil
		}
	}
	if !hasSameRest {
		l.counters = nil
	}
	hasDecided := len(w.run.Decisions) > l.decisions
	l.decisions = len(w.run.Decisions)
	w.decided.clear()
	return l.count == countedLap+3 && l.counters != nil && !hasDecided && l.path == l.lastPath && w.lost == ""
}
