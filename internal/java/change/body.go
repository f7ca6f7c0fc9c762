package change

import (
	"cmp"
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// A body is what either version of a method does.
type body struct {
	edit          *Edit
	calls         []*method // those that need no dispatch
	sites         []*site
	makes         []*class
	casts         []*class // the types that objects from elsewhere turn out to have
	parameters    []*class // and the result's, if the method is abstract
	reads, writes []*field
	// mutates has the kinds of objects that it may change without writing a field of the user's.
	mutates []string
}

func (g *graph) read(m *method) *body {
	if m.body != nil {
		return m.body
	}
	m.body = &body{}
	if m.class.opaque {
		return m.body
	}
	signature := cmp.Or(m.file().Signature, m.file().Desc)
	if !m.is(classfile.Abstract) {
		signature, _, _ = strings.Cut(signature, ")")
	}
	m.parameters = g.typesIn(signature)
	if m.class.differs {
		m.edit = g.compare(m)
	}
	g.scan(m, after, decode(m.files[after]))
	if m.edit != nil {
		g.scan(m, before, decode(m.files[before])) // It matters too what the method no longer does, such as to write a field.
	}
	return m.body
}

// isEdited reports whether one of the methods of a class has an edit.
func (g *graph) isEdited(c *class) bool {
	if c.differs && !c.compared {
		c.compared, c.edited = true, slices.ContainsFunc(g.methodsOf(c), func(m *method) bool { return g.read(m).edit != nil })
	}
	return c.edited
}

// compare returns nil if both versions of a method mean the same.
func (g *graph) compare(m *method) *Edit {
	const meaningful = classfile.Static | classfile.Synchronized | classfile.Native | classfile.Abstract
	var listings [2]listing
	var members [2]Member
	for side, file := range m.files {
		if file != nil {
			c := m.class.files[side]
			listings[side], members[side] = g.versions[side].list(c, file), Member{c.Name, file.Name, file.Desc}
		}
	}
	spans := changedSpans(listings[before], listings[after], parameterSlots(m.file()))
	if was, is := m.files[before], m.files[after]; was != nil && is != nil && (was.Flags^is.Flags)&meaningful == 0 && len(spans[before])+len(spans[after]) == 0 {
		return nil
	}
	edit := &Edit{Member: cmp.Or(members[after], members[before]), Was: members[before], Old: spans[before], New: spans[after]}
	if len(edit.New) > 0 {
		edit.Line = listings[after].code.LineAt(edit.New[0].From)
	}
	return edit
}

func parameterSlots(m *classfile.Method) (slots int32) {
	params, _, _ := classfile.ParseDescriptor(m.Desc)
	if !m.Flags.Has(classfile.Static) {
		slots++
	}
	for _, param := range params {
		slots++
		if param == "J" || param == "D" {
			slots++
		}
	}
	return slots
}

// handleOps has the instruction that each kind of method handle stands for.
var handleOps = map[uint8]classfile.Opcode{
	classfile.RefGetField: classfile.OpGetfield, classfile.RefGetStatic: classfile.OpGetstatic,
	classfile.RefPutField: classfile.OpPutfield, classfile.RefPutStatic: classfile.OpPutstatic,
	classfile.RefInvokeVirtual: classfile.OpInvokevirtual, classfile.RefInvokeInterface: classfile.OpInvokeinterface,
	classfile.RefInvokeStatic: classfile.OpInvokestatic, classfile.RefInvokeSpecial: classfile.OpInvokespecial,
	classfile.RefNewInvokeSpecial: classfile.OpNew,
}

func (g *graph) scan(m *method, side int, instrs []classfile.Instr) {
	c, v := m.class.files[side], g.versions[side]
	inSwitch := false
	for _, in := range instrs {
		switch _, isTable := switchTable(c, in); {
		case isTable, in.Switch != nil:
			inSwitch = isTable
		case usesMember(in.Op):
			// A switch calls ordinal, but its table makes up for a new order of the constants.
			if ref, err := c.Pool.Member(int(in.A)); err == nil && (!inSwitch || ref.Name != "ordinal") {
				g.use(m, side, in.Op, ref)
			}
		case in.Op == classfile.OpNew:
			name, _ := c.Pool.ClassName(int(in.A))
			add(&m.makes, g.class(v.className(name)))
		case in.Op == classfile.OpCheckcast, in.Op == classfile.OpInstanceof:
			name, _ := c.Pool.ClassName(int(in.A))
			add(&m.casts, g.class(v.className(name)))
		case in.Op >= classfile.OpIastore && in.Op <= classfile.OpSastore:
			add(&m.mutates, arrays)
		case in.Op == classfile.OpInvokedynamic:
			// Whoever makes a lambda counts as its caller.
			for _, h := range handles(c, in) {
				g.use(m, side, handleOps[h.Kind], h.Member)
			}
			if site, err := c.Pool.Dynamic(int(in.A)); err == nil {
				g.callBack(m.body, "java/lang/invoke/CallSite", key{site.Name, site.Desc})
			}
		}
	}
}

func (g *graph) use(m *method, side int, op classfile.Opcode, ref classfile.Member) {
	switch op {
	case classfile.OpGetfield, classfile.OpGetstatic:
		add(&m.reads, g.field(side, ref))
		return
	case classfile.OpPutfield, classfile.OpPutstatic:
		add(&m.writes, g.field(side, ref))
		return
	}
	v := g.versions[side]
	owner, k := g.class(v.className(ref.Class)), v.memberKey(ref.Class, ref.Name, ref.Desc)
	if op == classfile.OpNew {
		add(&m.makes, owner)
	}
	if !owner.opaque && owner.file().Flags.Has(classfile.Enum) && (k.name == "ordinal" || k.name == "compareTo") {
		add(&m.calls, g.resolve(owner, key{"<clinit>", "()V"})...)
	}
	targets := g.resolve(owner, k)
	isVirtual := op == classfile.OpInvokevirtual || op == classfile.OpInvokeinterface
	if isVirtual && (len(targets) == 0 || !targets[0].is(classfile.Private|classfile.Final)) {
		add(&m.sites, owner.site(k))
	} else {
		add(&m.calls, targets...)
	}
	if len(targets) == 0 || targets[0].class.opaque {
		g.callBack(m.body, owner.name, k)
		add(&m.mutates, mutatedBy(owner.name, k))
	}
}

// add appends what is neither zero nor in the list.
func add[T comparable](list *[]T, items ...T) {
	var zero T
	for _, item := range items {
		if item != zero && !slices.Contains(*list, item) {
			*list = append(*list, item)
		}
	}
}
