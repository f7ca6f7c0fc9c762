package verify

import (
	"slices"
	"strings"
	"sync"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// guards tells the exceptions by which a method refuses its arguments or its receiver. Such a guard states a precondition,
// so it is no failure. A nil *guards knows of none.
//
// A mistake here cannot prove a method that depends on global state, since the audit doubts each read of that.
type guards struct {
	// isOwn tells the project's classes from those of libraries and the JDK.
	isOwn func(class string) bool

	// mutex guards the rest.
	mutex   sync.Mutex
	classes *javatype.Hierarchy
	// stateful caches readsState.
	stateful map[guard]bool
}

// A guard is a throw that a target may get to.
type guard struct {
	target *classfile.Method
	throw  vm.Place
}

// refused reports whether a run has ended by breaking a precondition.
func (g *guards) refused(r *execute.Result) bool {
	if g == nil || !r.ThrewOnPurpose() {
		return g != nil && lacksCollaborator(r)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.isOnInput(r.Input.Target, r.Thrower)
}

// lacksCollaborator reports whether a run may have crashed on a null that the stub of one of its receiver's collaborators gave.
// The receiver is then only a sample, so no proof rests on this.
func lacksCollaborator(r *execute.Result) (lacks bool) {
	if r.GotNullReply && r.Thrown.Name == "java/lang/NullPointerException" && r.Input.Target.Step.HasReceiver {
		for _, argument := range r.Input.Root.Children[0].Children {
			argument.Visit(func(n *input.Node) { lacks = lacks || n.Step != nil && n.Step.RepliesNull })
		}
	}
	return lacks
}

// refusedOnJVM is refused for a run that the interpreter could not follow. It goes by the line that made the exception.
func (g *guards) refusedOnJVM(t *input.Target, o testcase.Outcome) bool {
	if g == nil {
		return false
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	class := g.classes.Class(o.Thrower.Class)
	if class == nil {
		return false
	}
	for _, m := range class.Methods {
		for _, in := range lookup.Instructions(m) {
			if in.Op != classfile.OpNew || m.Name != o.Thrower.Method || m.Code.LineAt(in.PC) != o.Thrower.Line {
				continue
			}
			if made, _ := class.Pool.ClassName(int(in.A)); made == o.Exception[0] {
				return g.isOnInput(t, vm.Place{Method: m, PC: in.PC})
			}
		}
	}
	return false
}

// isOnInput reports whether a caller's input, and not global state, decides whether a target gets to a throw.
func (g *guards) isOnInput(t *input.Target, throw vm.Place) bool {
	key := guard{t.Method, throw}
	if _, known := g.stateful[key]; !known {
		const depth = 4
		g.stateful[key], _ = g.readsState(classfile.Member{Class: t.Class(), Name: t.Method.Name, Desc: t.Method.Desc}, throw, depth)
	}
	return len(t.Step.Params) > 0 && !g.stateful[key]
}

// settings are the JDK's methods that read how the JVM was started.
var settings = []string{"java/lang/System.getProperty", "java/lang/System.getenv", "java/lang/Boolean.getBoolean", "java/lang/Integer.getInteger"}

// readsState follows a method and its callees, in the order of their code, until it arrives at a throw. It reports whether
// they have read global state by then. A static that is then assigned, as a counter is, does not count.
func (g *guards) readsState(callee classfile.Member, throw vm.Place, depth int) (reads, arrived bool) {
	class, m := g.classes.Implementation(callee.Class, callee.Name, callee.Desc)
	if m == nil || depth == 0 || !g.isOwn(class.Name) {
		return slices.Contains(settings, callee.Class+"."+callee.Name), m == throw.Method
	}
	read := map[classfile.Member]bool{}
	for _, in := range lookup.Instructions(m) {
		if arrived || m == throw.Method && in.PC == throw.PC {
			return reads || len(read) > 0, true
		}
		member, ok := memberOf(class, in)
		switch {
		case in.Op == classfile.OpPutstatic:
			delete(read, member)
		case in.Op == classfile.OpGetstatic && g.isState(member):
			read[member] = true
		case ok && strings.HasPrefix(member.Desc, "("):
			var inner bool
			inner, arrived = g.readsState(member, throw, depth-1)
			// A call with no result can decide nothing but its own throw.
			reads = reads || inner && (arrived || !strings.HasSuffix(member.Desc, ")V"))
		}
	}
	return reads || len(read) > 0, arrived
}

// memberOf returns the field or the method that an instruction names.
func memberOf(class *classfile.Class, in classfile.Instr) (member classfile.Member, ok bool) {
	if in.Op < classfile.OpGetstatic || in.Op > classfile.OpInvokeinterface {
		return member, false
	}
	member, err := class.Pool.Member(int(in.A))
	return member, err == nil
}

// mutators start the names of the methods that change a collection or a holder.
var mutators = []string{"put", "add", "remove", "clear", "set", "compareAndSet"}

// isState reports whether a static of the project's changes while it runs: it is not final, or its class changes its contents.
func (g *guards) isState(static classfile.Member) bool {
	class := g.classes.Class(static.Class)
	if class == nil || class.Field(static.Name) == nil || !g.isOwn(class.Name) || strings.Contains(static.Desc, "/Log") {
		return false
	}
	return !class.Field(static.Name).Flags.Has(classfile.Final) || slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool {
		isRead := false
		return m.Name != "<clinit>" && slices.ContainsFunc(lookup.Instructions(m), func(in classfile.Instr) bool {
			member, _ := memberOf(class, in)
			isRead = isRead || member == static
			return isRead && "L"+member.Class+";" == static.Desc && slices.ContainsFunc(mutators, func(verb string) bool { return strings.HasPrefix(member.Name, verb) })
		})
	})
}
