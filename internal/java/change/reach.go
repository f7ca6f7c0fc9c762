package change

import "clew/internal/java/classfile"

// A walk collects the edits that one call can meet.
type walk struct {
	*graph
	number int
	edits  []*Edit
	// calls are still to be visited. The earlier calls that set up their objects wait until there are none.
	calls, earlier []*method
	// given has the classes whose objects may be there before the call, and read the instance fields that it reads.
	given []*class
	read  []*field
}

// classState is what one walk knows of a class.
type classState struct {
	walk                     int
	isLive, isGiven, isTaken bool
	live                     []*class // its subtypes of which there may be objects
	sites                    []*site  // the calls on its type
}

func (w *walk) state(c *class) *classState {
	if s := &c.state; s.walk != w.number {
		*s = classState{walk: w.number, live: s.live[:0], sites: s.sites[:0]}
	}
	return &c.state
}

func (g *graph) reach(c *class, k key) []*Edit {
	g.walks++
	w := &walk{graph: g, number: g.walks}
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
	w.take(w.graph.read(m).parameters...)
}

func (w *walk) call(methods ...*method) {
	for _, m := range methods {
		if m.seen != w.number {
			m.seen, w.calls = w.number, append(w.calls, m)
		}
	}
}

func (w *walk) visit(m *method) {
	b := w.graph.read(m)
	if b.edit != nil {
		w.edits = append(w.edits, b.edit)
	}
	if m.is(classfile.Abstract) {
		w.take(b.parameters...) // A mock may return any object.
	}
	w.call(b.calls...)
	for _, c := range b.makes {
		w.make(c)
	}
	w.take(b.casts...)
	for _, s := range b.sites {
		if s.seen != w.number {
			state := w.state(s.class)
			s.seen, state.sites = w.number, append(state.sites, s)
			for _, c := range state.live {
				w.dispatch(s, c)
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

func (w *walk) dispatch(s *site, c *class) {
	targets := w.resolve(c, s.key)
	w.call(targets...)
	// An inherited method that is not read, such as AbstractList.contains, may call any that the class overrides.
	if last := len(targets) - 1; s.key == (key{}) || last >= 0 && targets[last].class.opaque && targets[last].class.name != object {
		w.call(w.callbacks(c)...)
	}
}

// make notes that there may be objects of exactly this class.
func (w *walk) make(c *class) {
	if c.opaque || w.state(c).isLive {
		return
	}
	w.state(c).isLive = true
	add(&w.edits, c.edit)
	for _, super := range c.supers {
		state := w.state(super)
		state.live = append(state.live, c)
		for _, s := range state.sites {
			w.dispatch(s, c)
		}
	}
}

// give is make for objects that were made, and perhaps changed, before the call.
func (w *walk) give(c *class) {
	if w.state(c).isGiven {
		return
	}
	w.state(c).isGiven, w.given = true, append(w.given, c)
	w.make(c)
	writers := w.writersOf(c)
	for _, f := range w.read {
		w.precede(writers[f])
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
	w.read = append(w.read, f)
	for _, c := range w.given {
		w.precede(c.writers[f])
	}
	w.take(f.types...)
}

func (w *walk) precede(writers []*method) {
	for _, m := range writers {
		if m.entered != w.number {
			m.entered, w.earlier = w.number, append(w.earlier, m)
		}
	}
}
