// Package vm executes Java methods, on concrete values and, when asked, on
// symbolic ones beside them.
//
// Every run is concrete: registers and heap cells are plain words, and the
// interpreter's loop knows nothing else. A traced run adds a shadow. Before each
// instruction the shadow computes a term for its result, if an operand has one,
// and records a [Decision] wherever the path depends on a term. Nothing forks.
// To take another side of a decision, a caller solves for a new input and runs
// again. So natives always have a concrete value to work with, and a pending
// state is only an input and a place in its trace.
//
// Runs are cheap because they share a permanent heap, which holds what static
// initializers built. A run's own objects come from an arena, its writes to
// permanent objects go to a journal, and the next run discards both. When a run
// needs a class that is not initialized, it is abandoned, the initializer runs on
// the permanent heap, and the run starts again. So an initializer never sees what
// a run wrote, and what it writes to other classes stays for all later runs.
//
// A Machine belongs to one goroutine. It has one Java thread, no garbage
// collector (a run's allocation is capped), no verifier and no java.lang.invoke:
// the bootstraps that javac uses are linked natively.
//
// What it cannot do goes to the [Fallback], a real JVM. The run is abandoned, the innermost call of the JDK's public API on
// its stack is diverted (divert.go), and the run starts again. A diverted call's arguments are copied to the JVM without
// their terms (send.go), and its result and its writes are copied back (receive.go). What cannot be copied stays there
// behind a handle (handle.go). A class whose initializer cannot be interpreted gets its statics from the JVM
// (remote_statics.go). If none of that helps, the run ends as [Unsupported], with the reason.
package vm

import (
	"context"
	"fmt"
	"runtime"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/flow"
	"clew/internal/logic/term"
)

// Classes finds class files.
type Classes interface {
	Load(name string) (*classfile.Class, error)
	InJDK(name string) bool
	// Exported reports whether a JDK class is in a package that all may use.
	Exported(name string) bool
}

// A Config is what the machines of one search share.
type Config struct {
	Classes    Classes
	Intrinsics Intrinsics
	// Forbidden holds the methods at which a run is cut, keyed as intrinsics are, with their descriptors.
	Forbidden map[string]bool
	// Properties are system properties that the user has set, which are the same wherever the tests run.
	Properties map[string]string
	// Environment has the variables that the build sets, of which the same is true.
	Environment map[string]string
	// IsLibrary is set for tests that a team is to keep. It tells the classes of libraries from the project's. A library
	// is then trusted as the JDK is: what it knows of the machine does not make a run vary, and its statics need no fixture.
	IsLibrary func(class string) bool
	// Fallback may be nil.
	Fallback Fallback
	// Coverage names the subject's methods, whose probes and branches runs report.
	Coverage *cover.Map
	// Flow, if set, holds the graphs of those methods. Runs then leave a trail, and fire the probes of target paths.
	Flow *flow.Graph
	// TracedSteps, if not 0, is how many steps of a run are traced before it goes on concretely.
	TracedSteps int64
	// SeekZeroDivisors makes a symbolic divisor a [Check]. Otherwise it is assumed not to be zero.
	SeekZeroDivisors bool
	// Program makes every class outside the JDK the subject, and its static initializer a part of each run (program.go).
	Program bool
	// Audit makes traced runs look out for what a proof must not overlook (audit.go).
	Audit bool
	// Exact declares what those runs may rest on.
	Exact Exactness
	// Compared says that runs are compared with those of a machine that has another version of the classes. No digest then
	// depends on an address, and an audited run notes what its [Snapshot] needs.
	Compared bool
	// BisectPins records each [Pin] as a binary search for the value, so that all runs make the same first decisions, as
	// DSE's tree requires.
	BisectPins bool
}

// Limits bound one run.
type Limits struct {
	Steps int64
	// Decisions is how many to trace before the run goes on concretely. Zero traces nothing.
	Decisions int
	// StopAtLimit cuts the run as soon as it has made that many.
	StopAtLimit bool
}

// A Status says how a run ended.
type Status uint8

// The statuses.
const (
	// Finished means that the run's body returned, whether or not Java code threw.
	Finished Status = iota
	// Cut means that the run passed a limit on steps, stack or memory.
	Cut
	// Unsupported means that the run needed something that the machine cannot do.
	Unsupported
	// Interrupted means that the context ended.
	Interrupted
)

// A Run reports on one execution. It is valid until the machine's next run.
type Run struct {
	Status Status
	Reason string
	// Refused says that the JVM would stop a test that went on from here. Only a realistic machine tells.
	Refused bool
	// Steps includes the cost of any round trips to the JVM.
	Steps int64
	// Foreign names the method of each call that the JVM answered.
	Foreign []string
	// Fault describes a defect of the interpreter that the run met, or is empty. It begins with [InternalError].
	// The run may have finished all the same, if the JVM took the call over.
	Fault string

	Feedback
	Trace
	// Trail is empty unless the machine has a graph.
	Trail []Footprint

	// Varies says that the run read a clock, a random seed, an identity hash or the like.
	Varies bool
	// ReadsWorld takes the place of Varies where the worlds simulate what was read. Only realistic intrinsics set it.
	ReadsWorld bool
	// ReadsDefault says that it has read the default time zone or locale while those were fixed.
	ReadsDefault bool
	worldReads   [sources]uint64
	// polledPath is Path at the last look at the limit on steps.
	polledPath uint64
	// Approximate says that it used a function, such as Math.sin, whose last bits differ between JVMs.
	Approximate bool
	// Origin is the subject's innermost instruction at the last throw, or where the run was stopped.
	Origin Place
	// Thrower is the innermost instruction outside the JDK at the last throw.
	Thrower                   Place
	throwerClass, thrownClass *Class
	// WritesStatics says that the run changed something that a static initializer built, even a cache of the JDK's.
	WritesStatics bool
}

// A Place is an instruction of a method.
type Place struct {
	Method *classfile.Method
	PC     int
}

// IsDivision reports whether the instruction divides integers.
func (p Place) IsDivision() bool {
	if p.Method == nil {
		return false
	}
	op := classfile.Opcode(p.Method.Code.Bytes[p.PC])
	return op == classfile.OpIdiv || op == classfile.OpIrem || op == classfile.OpLdiv || op == classfile.OpLrem
}

// A Value is a concrete word and, in a traced run, the term that it depends on.
//
// A reference's term is special. A Bool says whether it is null. Any other sort
// is the value in the box that it points to: cached boxes are shared, so the
// term cannot live in the object.
type Value struct {
	Bits uint64
	Term *term.Term
}

const (
	maxFrames    = 2500
	maxRegisters = 1 << 17
	// stepSlice is how many steps go by between looks at the limit and the context.
	stepSlice = 1 << 13
)

// A Machine runs Java code.
type Machine struct {
	// Terms builds the terms of this machine's traces.
	Terms *term.Builder

	// fuel is the steps left before the next call of refuel.
	fuel      int64
	nextPoll  int64 // the step at which to look at the context
	tracing   bool
	regs      []uint64
	shadows   []*term.Term // the term of each register
	frames    []frame
	arguments []Value // of the intrinsics in progress
	natives   []nativeCall
	thrown    uint64 // the pending exception
	lastThrow uint64
	// earlierThrow is the one before the last.
	earlierThrow throw
	declined     bool
	heap
	nativeState
	programState
	auditState

	config  Config
	ctx     context.Context
	limits  Limits
	run     Run
	decided conditionSet
	lost    string // why a term was dropped since the subject's last branch
	fault   string // of any attempt of this run

	classes      map[string]*Class
	strings      stringLayout
	valueOf      [26]*Method // by descriptor letter
	initializing bool
	unfinished   []*Class // whose initializers are in progress
	initProbes   cover.Set
	undo         []func() // reverts what the set-up in progress did to classes
	// tainted says that an initializer has met a varying value since it last stored a static.
	tainted bool
	// fixesDefaults is set by FixDefaults. initializedWithDefault says that an initializer outside the JDK has read a default.
	fixesDefaults, initializedWithDefault bool
	// confined counts the calls of Confine in progress.
	confined int

	world    uint64
	mutation mutation
	walk     walk
	monitor  monitor

	remote fallbackState
	// diverted says that the last attempt failed, but that a call on its stack was diverted.
	diverted bool
}

// New returns a machine with no classes loaded.
func New(config Config) *Machine {
	m := &Machine{
		Terms:   term.NewBuilder(),
		regs:    make([]uint64, maxRegisters+len(window{})),
		shadows: make([]*term.Term, maxRegisters),
		frames:  make([]frame, 0, maxFrames),
		heap:    newHeap(),
		config:  config,
		classes: map[string]*Class{},
	}
	m.nativeState = newNativeState()
	m.run.Feedback = newFeedback(config.Coverage)
	m.initProbes = m.run.Probes.Clone()
	return m
}

// A stop unwinds the Go stack to end a run early.
type stop struct {
	status Status
	reason string
	// final says that the JVM cannot help.
	final bool
}

// A restart abandons a run so that the permanent heap can grow.
type restart struct {
	initialize *Class
	static     *Field  // of a class that was initialized on the JVM
	getter     *Method // to warm
}

// Run calls body on a fresh heap. The body drives the machine through Call and
// the allocators. It may be abandoned at any of those and called again, so it
// must keep no state of its own between calls.
func (m *Machine) Run(ctx context.Context, limits Limits, body func()) *Run {
	m.ctx = ctx
	m.remote.serial++
	m.remote.extraSteps, m.remote.trips, m.run.Foreign = 0, 0, m.run.Foreign[:0]
	m.fault = ""
	m.persist(limits, body)
	m.run.Fault = m.fault
	m.run.Steps += m.remote.extraSteps
	return &m.run
}

// persist repeats an attempt, each time initializing the class that the last one stopped for, until one runs to its end.
func (m *Machine) persist(limits Limits, body func()) {
	for {
		reported := len(m.run.Foreign)
		again := m.attempt(limits, body)
		if again == nil && !m.diverted {
			return
		}
		// The next attempt repeats this one's calls, but not those of an initializer.
		m.run.Foreign = m.run.Foreign[:reported]
		switch {
		case m.diverted:
			m.remote.extraSteps += m.run.Steps
		case again.getter != nil:
			m.warm(again.getter)
			m.run.Foreign = m.run.Foreign[:reported]
		case *again != restart{}:
			m.setUp(again)
			if m.run.Status != Finished {
				m.run.Foreign = m.run.Foreign[:reported]
			}
		}
		if m.ctx.Err() != nil {
			m.run.Status = Interrupted
			return
		}
	}
}

func (m *Machine) attempt(limits Limits, body func()) (again *restart) {
	m.rollBack()
	m.forgetRun()
	m.forgetProgram()
	m.forgetAudit()
	m.remote.beginAttempt()
	m.frames, m.arguments, m.natives, m.diverted = m.frames[:0], m.arguments[:0], m.natives[:0], false
	m.thrown, m.lastThrow, m.earlierThrow, m.declined, m.lost = 0, 0, throw{}, false, ""
	m.limits, m.fuel, m.nextPoll, m.tracing = limits, 0, stepSlice, limits.Decisions > 0
	m.run.reset()
	m.mutation.reset()
	if m.monitor != nil {
		m.monitor.reset()
	}
	m.run = Run{Foreign: m.run.Foreign, Trail: m.run.Trail[:0], Feedback: m.run.Feedback, Trace: Trace{Decisions: m.run.Decisions[:0]}}
	if m.tracing {
		m.decided.clear()
	}

	defer func() {
		m.run.Steps -= m.fuel
		m.run.WritesStatics, m.permanent = len(m.journal) > 0, false
		switch r := recover().(type) {
		case nil:
		case stop:
			m.run.Status, m.run.Reason, m.run.Origin = r.status, r.reason, m.subjectPlace()
			m.run.Refused = r.final && m.IsRealistic()
			if r.status == Unsupported && !r.final {
				m.tryDiversion()
			}
		case restart:
			again = &r
		case runtime.Error:
			m.run.Status, m.run.Reason = Unsupported, m.explainPanic(r)
			m.tryDiversion()
		default:
			panic(r)
		}
	}()
	body()
	return nil
}

// refuel runs when the fuel is spent: once in a slice, or at each step of a traced run.
func (m *Machine) refuel() {
	m.run.Steps -= m.fuel
	m.fuel = 0
	m.allowForLibrary()
	if m.run.Steps > m.limits.Steps {
		m.warmIfLazy()
		m.Cut("the limit on one path's steps")
	}
	if m.run.Steps >= m.nextPoll {
		m.nextPoll = m.run.Steps + stepSlice
		if m.ctx.Err() != nil {
			panic(stop{status: Interrupted})
		}
	}
	if m.tracing && m.config.TracedSteps > 0 && m.run.Steps > m.config.TracedSteps {
		m.run.Truncated, m.tracing = true, false
	}
	if !m.tracing {
		m.fuel = min(stepSlice, m.limits.Steps-m.run.Steps)
		m.run.Steps += m.fuel
	}
}

// Charge counts native work on this many heap cells against the limit on steps.
func (m *Machine) Charge(cells int) {
	m.fuel -= int64(cells >> 2)
	if m.fuel < -stepSlice {
		m.refuel() // Stop before the work, not after it.
	}
}

// Cut ends the run as one that has passed a limit.
func (m *Machine) Cut(reason string) { panic(stop{status: Cut, reason: reason}) }

// Unsupported ends the run, unless the fallback can take over a call on the stack. The reason is for users: a noun phrase that names what was needed.
func (m *Machine) Unsupported(format string, args ...any) {
	panic(stop{status: Unsupported, reason: fmt.Sprintf(format, args...)})
}

// Hang ends a run that would wait for long, or for ever.
func (m *Machine) Hang() { m.Cut("a call that waits") }

// Vary notes that the run depends on something that differs between real runs.
func (m *Machine) Vary() { m.run.Varies = true }

// Approximate notes that the run used a function whose last bits differ between JVMs.
func (m *Machine) Approximate() { m.run.Approximate = true }

// Steps is how many the run under way has taken.
func (m *Machine) Steps() int64 { return m.run.Steps - m.fuel }

// Tracing reports whether values may have terms.
func (m *Machine) Tracing() bool { return m.tracing }
