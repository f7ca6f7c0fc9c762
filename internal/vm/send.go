package vm

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/testcase/foreign"
)

// Limits on the graph of one request.
const maxSentObjects, maxSentCells = 5000, 1 << 18

const threadClass = "java/lang/Thread"

// imitated lists the classes whose instances here lack what a JVM's have, so that a copy would misbehave.
var imitated = [...]string{
	threadClass, "java/lang/ClassLoader", "java/lang/invoke/MethodHandles$Lookup", "java/lang/invoke/VarHandle",
	"java/security/SecureRandom", "java/util/logging/Logger", "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
	"java/util/concurrent/atomic/AtomicLongFieldUpdater", "java/util/concurrent/atomic/AtomicReferenceFieldUpdater",
}

// An outgoing is a request in the making. Its buffers serve every request of a machine.
type outgoing struct {
	foreign.Request
	refs    []uint64          // of each of Objects
	cells   map[uint64]uint64 // by reference
	data    []uint64
	encoded []byte
	// symbolic says that a term was left behind, and vague that a message was.
	symbolic, vague bool
}

func (m *Machine) newRequest(action foreign.Action, c *Class, name, desc string) *outgoing {
	out := &m.remote.outgoing
	if out.cells == nil || len(out.cells) > 64 { // Clearing a map costs as much as it ever held.
		out.cells = map[uint64]uint64{}
	}
	clear(out.cells)
	out.Request = foreign.Request{
		Action: action, Class: c.Name, Name: name, Desc: desc, Args: out.Args[:0], Objects: out.Objects[:0],
		Setting: cmp.Or(m.remote.current.setting, m.remote.permanent.setting),
	}
	if len(m.unfinished) > 0 {
		out.Initializer = m.unfinished[len(m.unfinished)-1].Name
	}
	out.refs, out.data, out.symbolic, out.vague = out.refs[:0], out.data[:0], false, false
	return out
}

func (out *outgoing) addArgument(m *Machine, desc string, v Value) {
	cell := v.Bits
	if desc[0] == 'L' || desc[0] == '[' {
		m.IsNull(v)
		cell, v.Term = out.cell(v.Bits), boxTerm(v)
	}
	out.Args, out.symbolic = append(out.Args, cell), out.symbolic || v.Term != nil
}

// cell adds an object to the graph, for describe to visit.
func (out *outgoing) cell(ref uint64) uint64 {
	cell := out.cells[ref]
	if cell == 0 && ref != 0 {
		out.refs = append(out.refs, ref)
		cell = uint64(len(out.refs))
		out.cells[ref] = cell
	}
	return cell
}

// describe adds all the objects that the arguments reach. If one cannot be sent, it returns the reason, as the rest of the
// sentence "a call that ...".
func (out *outgoing) describe(m *Machine) (why string) {
	var wrapped []wrappedObject
	for i := 0; i < len(out.refs); i++ {
		ref := out.refs[i]
		o, start := m.objects[ref], len(out.data)
		if len(out.refs) > maxSentObjects || start+len(o.Data) > maxSentCells {
			return "is given too much data to copy"
		}
		node := foreign.Object{Class: o.Class.Name}
		if o.Class.behind != nil {
			h := m.handleOf(ref)
			node.Kind, node.Origin, wrapped = foreign.Handle, h.origin, append(wrapped, h.wrapped...)
			for _, c := range h.wrapped {
				out.cell(c.ref)
			}
		} else if why := out.describeLocal(m, ref, &node); why != "" {
			return why
		}
		node.Cells = out.data[start:]
		out.Objects = append(out.Objects, node)
	}
	for _, c := range wrapped {
		if node := &out.Objects[out.cells[c.ref]-1]; node.Kind == foreign.Copy {
			node.Origin = c.origin
		}
	}
	return ""
}

func (out *outgoing) describeLocal(m *Machine, ref uint64, node *foreign.Object) (why string) {
	o := m.objects[ref]
	class := o.Class
	out.symbolic, out.vague = out.symbolic || m.Symbolic(o), out.vague || o.Vague
	if m.IsString(o) {
		if m.namesTemporaryFile(ref) {
			return "is given a temporary file"
		}
		bytes := m.Bytes(ref)
		for i := 0; i < len(bytes.Data); i += 2 {
			out.data = append(out.data, bytes.Data[i]&0xff|bytes.Data[i+1]&0xff<<8)
		}
		node.Kind, node.Class, out.symbolic = foreign.Text, "", out.symbolic || m.Symbolic(bytes)
		if o.Literal {
			node.Traits = foreign.Interned
		}
		return ""
	}
	if o.Mirrors != nil {
		if !o.Mirrors.hasName() {
			return "is given the class of a lambda or a stub"
		}
		node.Kind, node.Class = foreign.Mirror, o.Mirrors.Descriptor()
		return ""
	}
	if primitive := class.boxed(); primitive != 0 {
		node.Kind, node.Class, out.data = foreign.Box, string(primitive), append(out.data, o.Data[0])
		return ""
	}
	if class.singleton == ref && class.Name == "java/io/FileInputStream" {
		return "reads standard input"
	}
	// An array that the run has written is no longer the JVM's constant, but an instance keeps its identity.
	if field, ok := m.remote.constants[ref]; ok && (o.frozen || class.Elem == nil) {
		node.Kind, node.Class, node.Name = foreign.Constant, field.Owner.Name, field.Name
		return ""
	}
	switch {
	case class.Name == threadClass && class.singleton == ref:
		node.Kind = foreign.Thread
		return ""
	case !class.hasName():
		return "is given a lambda or a stub"
	case class.Elem == nil && len(o.Data) != class.slots || slices.ContainsFunc(imitated[:], class.inherits):
		return "is given a " + class.JavaName()
	}
	for i, cell := range o.Data {
		if class.holdsReference(i) {
			cell = out.cell(cell)
		}
		out.data = append(out.data, cell)
	}
	return ""
}

// hasName reports whether a JVM can find the class.
func (c *Class) hasName() bool {
	if c.Elem != nil {
		return c.Elem.hasName()
	}
	return c.File != nil || c.Primitive != 0
}

// boxed returns the descriptor of the primitive that the class boxes, or 0.
func (c *Class) boxed() byte {
	if c.slots != 1 || !strings.HasPrefix(c.Name, "java/lang/") {
		return 0
	}
	return testcase.Unbox(c.Descriptor())
}

// holdsReference reports whether a cell of the class's objects is a reference.
func (c *Class) holdsReference(cell int) bool {
	if c.Elem != nil {
		return c.Elem.Primitive == 0
	}
	if c.references == nil {
		c.references = make([]bool, c.slots)
		for k := c; k != nil; k = k.Super {
			for _, f := range k.fields {
				if !f.Flags.Has(classfile.Static) {
					c.references[f.Slot] = len(f.Desc) > 1
				}
			}
		}
	}
	return c.references[cell]
}

// nameConstant notes that a static field's object can be sent by the field's name, and so keep its identity.
// Of the user's objects only enum constants can, since the others may have changed.
func (m *Machine) nameConstant(f Field) {
	if !f.Flags.Has(classfile.Static|classfile.Final) || len(f.Desc) == 1 || !f.Flags.Has(classfile.Enum) && !m.InJDK(f.Owner) {
		return
	}
	if m.remote.constants == nil {
		m.remote.constants = map[uint64]Field{}
	}
	ref := m.objects[f.Owner.statics].Data[f.Slot]
	if _, named := m.remote.constants[ref]; !named && ref != 0 {
		m.remote.constants[ref] = f
	}
}
