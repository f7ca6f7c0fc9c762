package cover

import "clew/internal/java/classfile"

// A finallyBlock is the copy of a finally block that runs after an exception:
//
//	astore thrown; the block; aload thrown; athrow
//
// javac puts another copy on each of the other ways out of the try statement.
type finallyBlock struct{ start, size int }

// finallyCopies merges the copies of the finally block that handler n leads to, if it does.
func (f *filtered) finallyCopies(n int) {
	catchAll := f.handlers[n]
	block := f.finallyAt(catchAll.Target)
	if block.size == 0 {
		return
	}
	guarded := NewSet(len(f.instrs))
	for _, h := range f.handlers {
		for i := h.Start; i < h.End && h.Target == catchAll.Target; i++ {
			guarded.Add(i)
		}
	}
	leave := func(to int) {
		if !guarded.Has(to) {
			f.mergeCopy(block, to)
		}
	}
	for other, h := range f.handlers {
		if h.Target == catchAll.Target {
			for _, in := range f.instrs[h.Start:h.End] {
				if in.Op.IsJump() {
					leave(in.Target)
				}
			}
			if last := f.op(h.End - 1); !exits(last) && last != classfile.OpGoto {
				leave(h.End)
			}
		}
		// An empty catch block has nothing to guard: its copy follows the store of the exception.
		if other != n && h.Start == catchAll.Start && h.End == catchAll.End {
			leave(h.Target + 1)
		}
	}
}

func (f *filtered) finallyAt(handler int) finallyBlock {
	store := f.instrs[handler]
	if store.Op != classfile.OpAstore {
		return finallyBlock{}
	}
	for i := handler + 1; i < len(f.instrs); i++ {
		if f.op(i) == classfile.OpAload && f.instrs[i].A == store.A {
			if f.op(i+1) == classfile.OpAthrow {
				return finallyBlock{start: handler + 1, size: i - handler - 1}
			}
			break
		}
	}
	return finallyBlock{}
}

// mergeCopy merges the code at start into block, if it is a copy.
func (f *filtered) mergeCopy(block finallyBlock, start int) {
	if start+block.size > len(f.instrs) {
		return
	}
	for i := range block.size {
		if f.shape(block.start+i) != f.shape(start+i) {
			return
		}
	}
	for i := range block.size {
		if original, duplicate := f.original(block.start+i), f.original(start+i); original != duplicate {
			f.copyOf[duplicate] = original
		}
	}
	end := block.start + block.size
	f.ignored.Add(block.start - 1)
	f.ignore(end, end+2)
	if f.op(start+block.size) == classfile.OpGoto {
		f.ignored.Add(start + block.size)
	}
}

// shape returns what JaCoCo compares to recognize a copy: the opcode, with the encodings of constants and switches
// kept apart.
func (b *body) shape(i int) byte {
	switch in := b.instrs[i]; in.Op {
	case classfile.OpIconst, classfile.OpLconst, classfile.OpFconst, classfile.OpDconst, classfile.OpSwitch:
		return b.method.Code.Bytes[in.PC]
	default:
		return byte(in.Op)
	}
}
