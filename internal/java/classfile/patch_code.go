package classfile

import "encoding/binary"

// A rewriter copies what it reads to out, and moves code positions on the way.
type rewriter struct {
	reader
	out []byte
}

func (w *rewriter) put(u2 int) { w.out = binary.BigEndian.AppendUint16(w.out, uint16(u2)) }

func (w *rewriter) pass(n int) { w.out = append(w.out, w.take(n)...) }

func (w *rewriter) passU2() int {
	n := w.u2()
	w.put(n)
	return n
}

// rewriteAttributes copies a table of attributes. edit rewrites the front of a body, or none of it, and says whether
// to keep the attribute.
func (w *rewriter) rewriteAttributes(edit func(name string, body *rewriter) (keep bool)) {
	countAt, kept := len(w.out), 0
	for range w.passU2() {
		index := w.u2()
		name := w.keep(w.pool.utf8(index))
		body := &rewriter{reader: reader{data: w.take(int(w.s4())), pool: w.pool}}
		if !edit(name, body) {
			continue
		}
		body.pass(len(body.data))
		w.fail(body.err)
		w.put(index)
		w.out = append(binary.BigEndian.AppendUint32(w.out, uint32(len(body.out))), body.out...)
		kept++
	}
	binary.BigEndian.PutUint16(w.out[countAt:], uint16(kept))
}

func (w *rewriter) member(p prologue) {
	if p.codeName != 0 {
		w.replaceBody(p)
		return
	}
	w.pass(6) // flags, name, descriptor
	w.rewriteAttributes(func(name string, body *rewriter) bool {
		if name == "Code" && p.code != nil {
			body.prepend(p)
		}
		return true
	})
}

// replaceBody rewrites a method so that the prologue is all its code.
func (w *rewriter) replaceBody(p prologue) {
	w.put(w.u2() &^ int(Native))
	w.pass(4) // name, descriptor
	countAt := len(w.out)
	w.rewriteAttributes(func(name string, _ *rewriter) bool { return name != "Code" })
	binary.BigEndian.PutUint16(w.out[countAt:], binary.BigEndian.Uint16(w.out[countAt:])+1)

	const overhead = 12 // Two limits, the code's length, and two empty tables.
	w.put(p.codeName)
	w.out = binary.BigEndian.AppendUint32(w.out, uint32(overhead+len(p.code)))
	w.put(p.maxStack)
	w.put(p.maxLocals)
	w.out = append(binary.BigEndian.AppendUint32(w.out, uint32(len(p.code))), p.code...)
	w.put(0) // handlers
	w.put(0) // attributes
}

// prepend rewrites a Code attribute. Jumps are relative, so only the tables need to change.
func (w *rewriter) prepend(p prologue) {
	shift := len(p.code)
	w.put(max(w.u2(), p.maxStack))
	w.pass(2) // max_locals
	size := int(w.s4())
	if size+shift > maxCodeSize {
		w.fail(malformed("a method is too long to patch"))
	}
	w.out = append(binary.BigEndian.AppendUint32(w.out, uint32(size+shift)), p.code...)
	w.pass(size)
	for range w.passU2() { // handlers: start, end, target, type
		for range 3 {
			w.put(w.u2() + shift)
		}
		w.pass(2)
	}
	w.rewriteAttributes(func(name string, body *rewriter) bool {
		switch name {
		case "StackMapTable":
			body.shiftFrames(shift)
		case "LineNumberTable":
			for range body.passU2() {
				body.put(body.u2() + shift)
				body.pass(2)
			}
		default:
			// Tables of local variables and type annotations hold positions too, and the JVM runs without them.
			return false
		}
		return true
	})
}

// The frame types of a StackMapTable (JVMS 4.7.4).
const (
	frameOneItem         = 64
	frameReserved        = 128
	frameOneItemExtended = 247
	frameSameExtended    = 251
	frameFull            = 255
)

// shiftFrames moves the first frame, to which the others are relative, and the positions of "new" instructions in all.
func (w *rewriter) shiftFrames(shift int) {
	for i := range w.passU2() {
		// The short forms have little room for an offset, so each becomes its extended form.
		kind, delta := w.u1(), 0
		switch {
		case kind < frameOneItem:
			kind, delta = frameSameExtended, kind
		case kind < frameReserved:
			kind, delta = frameOneItemExtended, kind-frameOneItem
		default:
			delta = w.u2()
		}
		if i == 0 {
			delta += shift
		}
		w.out = append(w.out, byte(kind))
		w.put(delta)
		switch {
		case kind == frameOneItemExtended:
			w.shiftFrameTypes(1, shift)
		case kind == frameFull:
			w.shiftFrameTypes(w.passU2(), shift) // locals
			w.shiftFrameTypes(w.passU2(), shift) // stack
		case kind > frameSameExtended:
			w.shiftFrameTypes(kind-frameSameExtended, shift)
		}
	}
}

func (w *rewriter) shiftFrameTypes(n, shift int) {
	const object, uninitialized = 7, 8
	for range n {
		tag := w.u1()
		w.out = append(w.out, byte(tag))
		switch tag {
		case object:
			w.pass(2)
		case uninitialized:
			w.put(w.u2() + shift)
		}
	}
}
