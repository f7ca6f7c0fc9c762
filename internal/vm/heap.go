package vm

import (
	"slices"

	"clew/internal/logic/term"
)

// An Object is an instance, an array, or the statics of a class.
type Object struct {
	Class *Class
	// Data holds the fields or elements in canonical form. Write it only through Set or Writable.
	Data []uint64
	// Mirrors is the class that an instance of java.lang.Class stands for.
	Mirrors *Class
	shadow  *shadow
	// frozen marks a permanent object that this run has not written.
	frozen bool
	// epoch is that of the last set-up that made or wrote this permanent object.
	epoch uint16
	// Literal marks an interned string. Equal literals are the same object to Java code.
	Literal bool
	// Vague marks an exception whose message a real JVM words differently.
	Vague bool
	// Quotes marks an exception whose message holds numbers without their terms.
	Quotes bool
	Marks  Marks
	// derived marks a string from Derive, and original is the object that it is to Java code, if that is another.
	derived  bool
	original uint32
}

// IsPermanent reports whether a static initializer made the object, and the run has not changed it.
func (o *Object) IsPermanent() bool { return o.frozen }

const (
	// maxCells caps a run's allocation, and maxPermanentCells that of all initializers, in words.
	maxCells          = 2 << 20
	maxPermanentCells = 8 << 20
	objectCells       = 8
	// reservedIDs are kept free for permanent objects that are made in the middle of a run.
	reservedIDs = 256
)

// A heap numbers its objects: null, the permanent ones, a reserve, then those of the run.
type heap struct {
	objects        []*Object
	reserve, floor int // the first reserved id, and the first of the run
	next           int
	arena          []uint64
	shadowSlab     slab[shadow]
	termSlab       slab[*term.Term]
	cells          int
	permanentCells int
	journal        []saved
	permanent      bool // allocate permanent objects, and write to them in place

	// Each set-up of the permanent heap is an epoch, which can be undone as a run can.
	epoch       uint16
	epochCells  int
	overwritten []saved
}

// A saved is a permanent object's data from before the run wrote to it.
type saved struct {
	object *Object
	data   []uint64
}

func newHeap() heap {
	return heap{objects: []*Object{nil}, reserve: 1, floor: 1, next: 1}
}

// rollBack undoes the last run.
func (h *heap) rollBack() {
	for _, s := range h.journal {
		s.object.Data, s.object.shadow, s.object.frozen = s.data, nil, true
	}
	h.journal, h.arena, h.cells = h.journal[:0], h.arena[:0], 0
	h.shadowSlab.reset()
	h.termSlab.reset()
	h.floor = h.reserve + reservedIDs
	h.next = h.floor
}

func (h *heap) beginEpoch() {
	h.epoch, h.epochCells, h.overwritten = max(h.epoch+1, 1), h.permanentCells, nil
}

// undoEpoch restores the older objects. The epoch's own stay, but nothing reaches them.
func (h *heap) undoEpoch() {
	for _, s := range h.overwritten {
		copy(s.object.Data, s.data)
	}
	h.permanentCells = h.epochCells
}

// Object returns the object that a reference points to, or nil for null.
func (h *heap) Object(ref uint64) *Object { return h.objects[ref] }

func (h *heap) slot(id int) *Object {
	for id >= len(h.objects) {
		chunk := make([]Object, 256)
		for i := range chunk {
			h.objects = append(h.objects, &chunk[i])
		}
	}
	return h.objects[id]
}

func (m *Machine) allocate(class *Class, cells int) uint64 {
	if cells <= maxCells { // More is refused at no cost.
		m.Charge(cells)
	}
	if m.permanent {
		return m.allocatePermanent(class, cells)
	}
	id := m.next
	m.next++
	*m.slot(id) = Object{Class: class, Data: m.take(cells)}
	return uint64(id)
}

// take returns zeroed cells that last until the next run.
func (m *Machine) take(cells int) []uint64 {
	m.cells += cells + objectCells
	if m.cells > maxCells {
		m.Cut("the limit on one path's memory")
	}
	used := len(m.arena)
	if used+cells > cap(m.arena) {
		m.arena, used = make([]uint64, 0, min(maxCells, max(2*cap(m.arena), 2*cells, 1<<12))), 0
	}
	m.arena = m.arena[:used+cells]
	data := m.arena[used : used+cells : used+cells]
	clear(data)
	return data
}

func (m *Machine) allocatePermanent(class *Class, cells int) uint64 {
	if m.reserve >= m.floor && !m.initializing {
		panic(restart{})
	}
	if m.permanentCells+cells+objectCells > maxPermanentCells {
		m.Cut("the limit on one path's memory")
	}
	m.permanentCells += cells + objectCells
	id := m.reserve
	m.reserve++
	*m.slot(id) = Object{Class: class, Data: make([]uint64, cells), frozen: true, epoch: m.epoch}
	return uint64(id)
}

// permanently makes an object that outlives the run. The function must run no
// Java code, and point the object only at other permanent ones.
func (m *Machine) permanently(build func() uint64) uint64 {
	was := m.permanent
	m.permanent = true
	ref := build()
	m.permanent, m.objects[ref].epoch = was, 0 // It outlives the epoch too.
	return ref
}

// Writable returns an object's data for writing in bulk. It leaves the terms alone.
func (m *Machine) Writable(o *Object) []uint64 {
	if o.frozen {
		m.thaw(o)
	}
	return o.Data
}

func (m *Machine) thaw(o *Object) {
	if m.permanent {
		if m.initializing && o.epoch != m.epoch {
			o.epoch, m.overwritten = m.epoch, append(m.overwritten, saved{o, slices.Clone(o.Data)})
		}
		return
	}
	m.Charge(len(o.Data))
	data := m.take(len(o.Data))
	copy(data, o.Data)
	m.journal = append(m.journal, saved{o, o.Data})
	o.Data, o.frozen = data, false
}

// New allocates an instance with zeroed fields, after initializing its class. It runs no constructor.
func (m *Machine) New(class *Class) uint64 {
	m.ready(class)
	return m.Blank(class)
}

// Blank is New without the class's initialization.
func (m *Machine) Blank(class *Class) uint64 { return m.allocate(class, class.slots) }

// maxSymbolicLength keeps the solver from asking for arrays that no run could allocate.
const maxSymbolicLength = 1 << 12

// NewArray allocates an array of the given array class, or throws and returns null.
func (m *Machine) NewArray(class *Class, length Value) uint64 {
	n, t := int64(length.Bits), length.Term
	if t != nil {
		m.Check(m.Terms.Le(m.Terms.Int(0), t), n >= 0)
	}
	if n < 0 {
		m.throwQuoting("java/lang/NegativeArraySizeException", itoa(n))
		return 0
	}
	if t != nil {
		m.bound(m.Terms.Le(t, m.Terms.Int(maxSymbolicLength)), n <= maxSymbolicLength, "the limit on the length of new arrays")
	}
	ref := m.allocate(class, int(n))
	m.Bind(m.objects[ref], t, nil)
	return ref
}

// newArrays allocates nested arrays. No length is used until all are checked (JVMS 6.5).
func (m *Machine) newArrays(class *Class, lengths []Value) uint64 {
	for _, n := range lengths {
		if int64(n.Bits) < 0 {
			return m.NewArray(class, n)
		}
		if n.Term != nil {
			m.Check(m.Terms.Le(m.Terms.Int(0), n.Term), true)
		}
	}
	ref := m.NewArray(class, lengths[0])
	if len(lengths) > 1 {
		rows := m.objects[ref].Data
		m.Pin(lengths[0])
		for i := range rows {
			rows[i] = m.newArrays(class.Elem, lengths[1:])
		}
	}
	return ref
}

// Clone returns a shallow copy, terms included.
func (m *Machine) Clone(o *Object) uint64 {
	ref := m.allocate(o.Class, len(o.Data))
	clone := m.objects[ref]
	copy(clone.Data, o.Data)
	if s := o.shadow; s != nil && m.tracing {
		clone.shadow = &shadow{terms: slices.Clone(s.terms), length: s.length, writes: slices.Clone(s.writes), deferred: s.deferred, open: s.open}
	}
	return ref
}
