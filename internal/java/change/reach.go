package change

import (
	"slices"

	"clew/internal/java/classfile"
)

// maxClasses is how many classes a walk takes for the receivers of virtual calls, the nearest first. After those it takes
// only classes that have an edit. Among Guava's collections, each iterator or toString leads to the next, and so to all.
const maxClasses = 64

// A walk collects the edits that one call can meet.
type walk struct {
	*graph
	number int
	edits  []*Edit
	// calls are still to be visited. The earlier calls that set up their objects wait until there are none.
	calls, earlier []*method
	// receiver is the class of the first call.
	receiver *class
	// isEarlier says that the walk has come to the earlier calls. How their own objects came about is not followed:
	// in a library such as Guava that would lead from anywhere to everywhere.
	isEarlier bool
	classes   int // how many are live
}

// classState is what one walk knows of a class.
type classState struct {
	walk                     int
	isLive, isGiven, isTaken bool
	live                     []*class // its subtypes of which there may be objects
	given                    []*class // those of them whose objects may be there before the call
	sites                    []*site  // the calls on its type
	read                     []*field // its instance fields that are read
}

func (w *walk) state(c *class) *classState {
	if s := &c.state; s.walk != w.number {
		*s = classState{walk: w.number, live: s.live[:0], given: s.given[:0], sites: s.sites[:0], read: s.read[:0]}
	}
	return &c.state
}

func (g *graph) reach(c *class, k key) []*Edit {
	g.walks++
	w := &walk{graph: g, number: g.walks, receiver: c}
	for _, m := range g.resolve(c, k) {
		w.enter(m)
		switch {
		case m.is(classfile.Static):
		case k.name == "<init>":
			w.make(c)
		case c.file().Flags&(classfile.Abstract|classfile.Enum) != 0:
			w.take(c)
		default:
			w.give(c)
		}
	}
	for len(w.calls)+len(w.earlier) > 0 {
		if len(w.calls) == 0 {
			w.isEarlier = true
			w.enter(w.earlier[0])
			w.earlier = w.earlier[1:]
			continue
		}
		m := w.calls[0]
		w.calls = w.calls[1:]
		w.visit(m)
	}
	return w.edits
}

// enter starts at a method that a caller calls with arguments of its choice.
func (w *walk) enter(m *method) {
	w.call(m)
	w.take(w.read(m).parameters...)
}

func (w *walk) call(methods ...*method) {
	for _, m := range methods {
		if m.seen != w.number {
			m.seen, w.calls = w.number, append(w.calls, m)
		}
	}
}

func (w *walk) visit(m *method) {
	b := w.read(m)
	add(&w.edits, b.edit)
	if m.is(classfile.Abstract) {
		w.take(b.parameters...) // A mock may return any object.
	}
	w.call(b.calls...)
	for _, c := range b.makes {
		w.make(c)
	}
	// Farther off, a cast is nearly always of an object that the walk knows.
	if slices.Contains(w.receiver.supers, m.class) {
		w.take(b.casts...)
	}
	for _, s := range b.sites {
		if s.seen != w.number {
			state := w.state(s.class)
			s.seen, state.sites = w.number, append(state.sites, s)
			for _, c := range state.live {
				w.call(w.dispatch(s, c)...)
			}
			if w.classes >= maxClasses && !s.class.opaque {
				w.call(w.dispatch(s, s.class)...)
			}
		}
	}
	for _, f := range b.reads {
		if f.seen != w.number {
			f.seen = w.number
			w.load(f)
		}
	}
}

// make notes that there may be objects of exactly this class.
func (w *walk) make(c *class) {
	if c.opaque || w.state(c).isLive || w.classes >= maxClasses && !slices.ContainsFunc(c.supers, w.isEdited) {
		return
	}
	w.state(c).isLive = true
	w.classes++
	add(&w.edits, c.edit)
	for _, super := range c.supers {
		state := w.state(super)
		state.live = append(state.live, c)
		for _, s := range state.sites {
			w.call(w.dispatch(s, c)...)
		}
	}
}

// give is make for objects that were made, and perhaps changed, before the call.
func (w *walk) give(c *class) {
	w.make(c)
	if w.isEarlier || w.state(c).isGiven || !w.state(c).isLive {
		return
	}
	w.state(c).isGiven = true
	for _, super := range c.supers {
		state := w.state(super)
		state.given = append(state.given, c)
		for _, f := range state.read {
			w.inherit(c, f)
		}
	}
}

// take is give for all the subtypes of some types.
func (w *walk) take(types ...*class) {
	for _, t := range types {
		if !t.opaque && !w.state(t).isTaken {
			w.state(t).isTaken = true
			for _, c := range w.subtypesOf(t) {
				w.give(c)
			}
		}
	}
}

func (w *walk) load(f *field) {
	add(&w.edits, f.edit)
	if f.static {
		w.precede(w.writersOf(f.class)[f])
		return
	}
	state := w.state(f.class)
	state.read = append(state.read, f)
	for _, c := range state.given {
		w.inherit(c, f)
	}
}

// inherit follows what a given object may have in a field.
func (w *walk) inherit(c *class, f *field) {
	w.precede(w.writersOf(c)[f])
	w.take(f.types...)
}

func (w *walk) precede(writers []*method) {
	for _, m := range writers {
		if m.entered != w.number {
			m.entered, w.earlier = w.number, append(w.earlier, m)
		}
	}
}
