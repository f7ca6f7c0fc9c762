package vm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase/foreign"
)

// A Fallback makes calls on a real JVM. Machines share it.
type Fallback interface {
	// Recall returns the reply to an encoded request that was made before, or nil.
	Recall(request []byte) *foreign.Reply
	// Call fails only if ctx ends or there is no JVM.
	Call(ctx context.Context, call *foreign.Call) (*foreign.Reply, error)
}

const (
	// A round trip takes about as long as tripSteps steps, and a remembered reply as recallSteps.
	tripSteps, recallSteps = 40_000, 200
	// maxTrips bounds the round trips of one run. They are not charged to its limit
	// on steps, because the same run costs far less once the replies are known.
	maxTrips = 300
)

// fallbackState is a machine's side of its fallback.
type fallbackState struct {
	// serial numbers the calls of Run.
	serial uint64
	// extraSteps is what this call of Run has cost beyond its last attempt.
	extraSteps int64
	trips      int
	// refusal says why the attempt's last call could not go to the JVM.
	refusal string

	// permanent is what static initializers have left on the JVM, and current what this attempt has added.
	permanent, current remoteObjects
	// made counts the attempt's calls that made objects which stay on the JVM, by ID.
	made map[uint64]int

	constants map[uint64]Field // the static final field that holds a permanent object
	unnamed   map[string]*Class
	outgoing  outgoing
}

// beginAttempt forgets the objects of the last attempt.
func (s *fallbackState) beginAttempt() {
	s.refusal, s.current.setting = "", nil
	if len(s.current.handles)+len(s.current.shared)+len(s.made) > 0 {
		clear(s.current.handles)
		clear(s.current.shared)
		clear(s.made)
	}
}

// settings are the methods whose effect on the JVM outlasts the call, and reaches all later ones.
var settings = [...]string{
	"java.lang.System.setProperty", "java.lang.System.clearProperty", "java.util.Locale.setDefault", "java.util.TimeZone.setDefault",
	"java.security.Security.addProvider",
}

// callJVM makes a call on the JVM, and applies its effects. If the arguments cannot be sent, nothing has happened, and
// m.remote.refusal says why.
func (m *Machine) callJVM(f *Method, action foreign.Action, args []Value) (result Value, ok bool) {
	m.warmIfLazy()
	name := f.fullName()
	refuse := func(why string) (Value, bool) {
		m.remote.refusal = fmt.Sprintf("a call of %s that %s", name, why)
		return Value{}, false
	}
	out := m.newRequest(action, f.Class, f.Name, f.Desc)
	if f.looksAtCaller() {
		caller := m.callingClass()
		if caller == nil || m.InJDK(caller) {
			return refuse("must come from outside the JDK")
		}
		out.Caller = caller.Name
	}
	var this uint64
	params := f.Params
	switch {
	case f.Name == "<init>":
		this, args = args[0].Bits, args[1:]
	case !f.Flags.Has(classfile.Static):
		out.addArgument(m, "L", args[0])
		args = args[1:]
	}
	for i, v := range args {
		out.addArgument(m, params[i], v)
	}
	if why := out.describe(m); why != "" {
		return refuse(why)
	}

	// Building the reply's objects may run code that makes calls of its own.
	sent, symbolic, vague := slices.Clone(out.refs), out.symbolic, out.vague
	isSetting := slices.Contains(settings[:], name)
	reply := m.ask(name, m.initializing && !isSetting)
	if reply.Ending == foreign.Refused {
		return refuse(reply.Reason)
	}
	if this != 0 && reply.Ending == foreign.Returned && !m.canBecome(this, f.Class, reply) {
		return refuse("cannot serve a subclass")
	}
	m.run.Foreign = append(m.run.Foreign, name)
	if reply.Ending == foreign.Stopped {
		panic(stop{status: Unsupported, reason: fmt.Sprintf("a call of %s that %s", name, reply.Reason), final: true})
	}
	m.Doubt("a call of " + name + " on the JVM")
	if symbolic {
		m.Concretize("a call of " + name + " on the JVM")
		if reply.Ending == foreign.Threw && m.IsRealistic() { // It has branched on what it was given.
			m.run.Concretized = cmp.Or(m.run.Concretized, m.lost)
		}
	}
	if reply.Varies || vague || isSetting {
		m.Vary()
		m.tainted = true
	}
	if reply.Varies && slices.Contains(machineQuestions[:], name) {
		m.VaryWithMachine()
	}
	if isSetting {
		m.remoteObjects().setting = reply.Call
	}
	if reply.Ending == foreign.Threw {
		m.Raise(m.receive(reply, sent, 0, true))
		return Value{}, true
	}
	return Value{Bits: m.receive(reply, sent, this, this != 0 || len(f.Result) > 1)}, true
}

func (f *Method) fullName() string {
	if f.label == "" {
		f.label = f.String()
	}
	return f.label
}

func (f *Method) looksAtCaller() bool {
	return f.file != nil && slices.Contains(f.file.Annotations, "jdk/internal/reflect/CallerSensitive")
}

// callingClass returns the class that called the intrinsic in progress, or nil.
// A method reference calls from the class where it was written.
func (m *Machine) callingClass() *Class {
	if n := len(m.natives) - 2; n >= 0 && m.natives[n].depth == len(m.frames) {
		if host, ok := strings.CutSuffix(m.natives[n].method.Class.Name, lambdaSuffix); ok {
			return m.Class(host)
		}
	}
	if len(m.frames) == 0 {
		return nil
	}
	return m.top().method.Class
}

// CalledFromOutside reports whether code outside the JDK and the libraries called the intrinsic in progress.
func (m *Machine) CalledFromOutside() bool {
	caller := m.callingClass()
	return caller == nil || !m.InJDK(caller) && !caller.inLibrary
}

// Refuse is [Machine.Unsupported] for what the JVM's guard would stop, so that no call is diverted.
func (m *Machine) Refuse(what string) { panic(stop{status: Unsupported, reason: what, final: true}) }

// ask gets the reply to the outgoing request.
func (m *Machine) ask(name string, lasting bool) *foreign.Reply {
	remote, out := &m.remote, &m.remote.outgoing
	m.noteDefaultsOf(name)
	for {
		out.encoded = out.Append(out.encoded[:0])
		m.Charge(4*recallSteps + len(out.encoded))
		reply := m.config.Fallback.Recall(out.encoded)
		if reply == nil {
			reply = m.roundTrip(foreign.NewCall(&out.Request, out.encoded, name, lasting))
		}
		if out.Repeat > 0 || !slices.ContainsFunc(reply.Objects, isFreshHandle) {
			return reply
		}
		if remote.made == nil {
			remote.made = map[uint64]int{}
		}
		out.Repeat = remote.made[reply.Call.ID]
		remote.made[reply.Call.ID]++
		if out.Repeat == 0 {
			return reply
		}
	}
}

// isFreshHandle reports whether an object is one that an equal call would make anew, and that calls change.
func isFreshHandle(o foreign.Object) bool {
	return o.Kind == foreign.Handle && o.Identity == 0 && o.Traits&foreign.Stateless == 0
}

func (m *Machine) roundTrip(call *foreign.Call) *foreign.Reply {
	m.remote.trips++
	if m.remote.trips > maxTrips && !m.initializing {
		m.Cut("the limit on calls to the JVM")
	}
	m.remote.extraSteps += tripSteps
	reply, err := m.config.Fallback.Call(m.ctx, call)
	if err != nil && m.ctx.Err() != nil {
		panic(stop{status: Interrupted})
	} else if err != nil {
		panic(stop{status: Unsupported, reason: fmt.Sprintf("a JVM to call %s (%v)", call.Method, err), final: true})
	}
	return reply
}
