package vm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/logic/term"
)

// A Snapshot is what a traced run has left for its caller, with a term for each number. It outlasts the run, and has no
// addresses, so it can be compared with one from a machine that runs another version of the classes (snapshot_compare.go).
type Snapshot struct {
	roots []part
	// nodes holds the objects. The first stands for null.
	nodes []node
}

// A Root is a value that a caller can see. Its name pairs it with one of another snapshot.
type Root struct {
	Name, Desc string
	Value
}

// A part is a root, a field or an element. It has a term if it is a primitive, and otherwise the index of a node.
type part struct {
	name, desc string
	value      *term.Term
	node       int
}

type node struct {
	// label has the class, and all else that two objects must have in common before their parts are worth a look.
	label string
	// isValue marks a string or a box, whose identity is the JVM's choice.
	isValue bool
	// recipe, if set, stands for the chars of a string.
	recipe string
	// length is set for an array or a string, whose parts are then the elements that the longest one would have.
	length *term.Term
	parts  []part
	// unknown says why the object cannot be compared.
	unknown string
}

// maxSnapshotParts bounds a snapshot.
const maxSnapshotParts = 20_000

type photographer struct {
	*Machine
	Snapshot
	inFull  bool
	indexes map[uint64]int
	pending []uint64
	room    int
	// passed has, for each argument, its position.
	passed map[uint64]int
}

// Snapshot reads the arguments of a call, its other roots and what it has printed. It must be called within the run, since
// to read an object is to depend on its shape: on what is null, and on the lengths of what was joined to make a string.
// Unless it is to read in full, it spares those decisions where the audit can vouch for an object in another way.
func (m *Machine) Snapshot(args, others []Root, inFull bool) *Snapshot {
	p := photographer{Machine: m, inFull: inFull, indexes: map[uint64]int{}, passed: map[uint64]int{}, room: maxSnapshotParts}
	p.nodes = []node{{label: "null", isValue: true}}
	for i, arg := range args {
		if len(arg.Desc) == 1 || arg.Bits == 0 {
			continue
		}
		o := m.objects[arg.Bits]
		p.passed[arg.Bits] = i
		// In an audited run, to change any other argument is a doubt.
		if !m.config.Audit || o.Marks&argument != 0 {
			p.roots = append(p.roots, part{name: arg.Name, desc: arg.Desc, node: p.indexOf(arg.Value)})
		}
	}
	for _, root := range slices.Concat(others, m.printed) {
		p.roots = append(p.roots, p.part(root.Name, root.Desc, root.Value))
	}
	for i := 1; i < len(p.nodes); i++ {
		if ref := p.pending[i-1]; ref != 0 {
			n := p.node(ref)
			p.nodes[i] = n
		}
	}
	if m.config.Audit && slices.ContainsFunc(m.journal, func(s saved) bool { return !s.object.Class.inJDK }) {
		m.Doubt("a change of static state")
	}
	if m.choices.single > 0 { // Each version numbers these for itself, so one variable could stand for two choices.
		m.Doubt("the identity of equal strings")
	}
	return &p.Snapshot
}

// Unshared returns a sample in a form that a snapshot can tell from all else. On a compared machine, that is a copy of
// one which the run could also come by in another way, such as a constant.
func (m *Machine) Unshared(sample uint64) uint64 {
	if !m.config.Compared || sample == 0 || !m.isLasting(sample) {
		return sample
	}
	unshared := m.Clone(m.objects[sample])
	m.objects[unshared].Mirrors = m.objects[sample].Mirrors
	return unshared
}

func (p *photographer) part(name, desc string, v Value) part {
	p.room--
	switch {
	case len(desc) == 1:
		return part{name: name, desc: desc, value: p.Lift(v, RegisterSort(desc[0]))}
	case p.IsNull(v):
		return part{name: name, desc: desc}
	}
	o := p.objects[v.Bits]
	if primitive := o.Class.boxed(); primitive != 0 && !p.standIns[o].whole {
		return part{name: name, desc: desc, node: p.add(0, node{label: o.Class.Name, isValue: true, parts: []part{p.part("value", string(primitive), p.Unbox(v))}})}
	}
	return part{name: name, desc: desc, node: p.indexOf(v)}
}

// add adds a node, which is filled in later from the object, if there is one.
func (p *photographer) add(ref uint64, n node) int {
	p.nodes, p.pending = append(p.nodes, n), append(p.pending, ref)
	return len(p.nodes) - 1
}

func (p *photographer) indexOf(v Value) int {
	if p.indexes[v.Bits] == 0 {
		p.indexes[v.Bits] = p.add(v.Bits, node{})
	}
	return p.indexes[v.Bits]
}

func (p *photographer) node(ref uint64) node {
	o := p.objects[ref]
	n := node{label: o.Class.Name}
	position, isPassed := p.passed[ref]
	switch sample := p.standIns[o]; {
	case p.room < 0:
		n.unknown = "a result of more than " + strconv.Itoa(maxSnapshotParts) + " parts"
	case sample.whole, isPassed && o.Marks&argument != 0 && !slices.Contains(p.written, o) && !p.inFull:
		n.label = "argument " + strconv.Itoa(position)
	case p.IsString(o):
		p.text(&n, ref)
	case o.Mirrors != nil:
		n.label += " " + o.Mirrors.Name
	case enumClass(o.Class) != nil:
		n.label = enumClass(o.Class).Name + " " + Text{Chars: p.enumName(ref)}.String()
	default:
		if sample.reason != "" {
			n.label += " of an argument"
		} else if p.config.Audit && p.isLasting(ref) {
			n.label += " in " + p.holdersOf(ref)
		}
		if o.Class.Elem != nil {
			p.elements(&n, o, isPassed)
		} else {
			p.fields(&n, ref)
		}
	}
	return n
}

func (p *photographer) text(n *node, ref uint64) {
	n.isValue = true
	if !p.inFull {
		n.recipe = p.recipeOf(ref)
	}
	if n.recipe != "" {
		return
	}
	t := p.Text(ref)
	n.length = p.Lift(t.Len(), term.Int)
	for i := range t.Span() {
		n.parts = append(n.parts, p.part("", "C", t.At(i)))
	}
}

func (p *photographer) elements(n *node, o *Object, isPassed bool) {
	length, count, desc := p.Length(o), p.Span(o), o.Class.Name[1:]
	// An array may be longer than its terms reach. No write goes there, so the rest is zero, or is what the caller passed.
	if len(desc) > 1 || o.isOpen() && !isPassed {
		count = p.Pin(length)
	}
	n.length = p.Lift(length, term.Int)
	for i := 0; i < count && p.room >= 0; i++ {
		n.parts = append(n.parts, p.part("", desc, p.Get(o, i)))
	}
	if p.room < 0 {
		n.unknown = "a large array"
	}
}

func (p *photographer) fields(n *node, ref uint64) {
	o := p.objects[ref]
	c := o.Class
	if c.File == nil || c.behind != nil || len(o.Data) > c.slots || c.singleton == ref || o.Vague || o.Quotes || p.hasNotes(ref) {
		n.unknown = "a result that holds a function, or an object that Clew only models"
		return
	}
	// The methods of such a class have no verdicts of their own.
	isPrivate := func(inner classfile.InnerClass) bool {
		return inner.Name == c.Name && inner.Flags.Has(classfile.Private)
	}
	if p.config.Audit && !c.inJDK && (c.File.EnclosingClass != "" || slices.ContainsFunc(c.File.InnerClasses, isPrivate)) {
		n.unknown = "the methods of the " + c.JavaName() + " that it returns"
		return
	}
	for ; c != nil; c = c.Super {
		for _, f := range c.fields {
			if !f.Flags.Has(classfile.Static) {
				n.parts = append(n.parts, p.part(f.Name, f.Desc, p.Get(o, f.Slot)))
			}
		}
	}
}

// hasNotes reports whether an intrinsic keeps a part of an object's state outside its fields.
func (m *Machine) hasNotes(ref uint64) bool {
	for note := range m.notes {
		if note.Ref == ref && note.Topic != recipeTopic {
			return true
		}
	}
	return false
}

// holdersOf names the statics that lead to a constant, since two constants with the same contents are still not the same.
func (m *Machine) holdersOf(ref uint64) string {
	var names []string
	for _, c := range m.classes {
		if c == nil || c.statics == 0 {
			continue
		}
		for _, f := range c.fields {
			if f.Flags.Has(classfile.Static) && len(f.Desc) > 1 && m.objects[c.statics].Data[f.Slot] == ref {
				names = append(names, f.fullName())
			}
		}
	}
	slices.Sort(names)
	return cmp.Or(strings.Join(names, " "), "a constant")
}
