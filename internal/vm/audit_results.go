package vm

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/ir"
	"clew/internal/logic/term"
)

// A proof that two versions are the same must account for what a run leaves, and not only for its path. So a machine
// with [Config.Compared] also notes what is printed, and how each string was made.
//
// The terms of a joined string hold only for the present lengths of its pieces, and there is no end of lengths. A recipe
// holds for all: it lists the pieces, each either constant chars or a fingerprint of the function and the arguments that
// gave it. Strings with one recipe are equal. Any other string has none, and is compared by its terms.

type resultState struct {
	// written holds the arrays among the arguments that the run has written to.
	written []*Object
	printed []Root
	// stream names the standard stream that the run has read, or is bothStreams.
	stream string
	// awaited is the recipe of the result of a call, which the frame at this depth finds in a register when it goes on.
	awaited struct {
		recipe       string
		depth        int
		ip, register int32
	}
}

const (
	recipeTopic, stringBuilder = "recipe", "java/lang/StringBuilder"
	// emptyRecipe starts each recipe, so that none is "".
	emptyRecipe = "+"
	bothStreams = "both"
)

// recipeOf returns that of a string or a StringBuilder, or "".
func (m *Machine) recipeOf(ref uint64) string {
	if recipe, ok := m.notes[Note{ref, recipeTopic}].(string); ok || !m.IsString(m.objects[ref]) {
		return recipe
	}
	o, s := m.objects[ref], m.Bytes(ref).shadow
	switch {
	case s == nil:
		return emptyRecipe + constantPiece(m.Text(ref).Chars)
	case o.Literal && !o.derived && s.length != nil && s.deferred == nil: // An input, which its variables name.
		id := s.length.ID()
		for i := range m.Span(m.Bytes(ref)) {
			id = id.Mix(m.Lift(m.Get(m.Bytes(ref), i), term.Int).ID())
		}
		return emptyRecipe + piece("input", id)
	}
	return ""
}

func constantPiece(chars []uint16) string {
	var b strings.Builder
	for _, c := range chars {
		b.Write([]byte{'c', byte(c >> 8), byte(c)})
	}
	return b.String()
}

func piece(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return "f" + string(sum[:16])
}

// pieceOf returns the pieces of String.valueOf for a value, if they are known and no code of the user's would run.
func (m *Machine) pieceOf(desc string, v Value) (pieces string, ok bool) {
	switch {
	case len(desc) == 1 && v.Term == nil && desc == "C":
		return constantPiece([]uint16{uint16(v.Bits)}), true
	case len(desc) == 1:
		return piece(desc, m.Lift(v, RegisterSort(desc[0])).ID()), true
	case m.IsNull(v):
		return piece("null"), true
	}
	o := m.objects[v.Bits]
	switch primitive := o.Class.boxed(); {
	case m.standIns[o].whole:
		return "", false
	case primitive != 0:
		return m.pieceOf(string(primitive), m.Unbox(v))
	case m.IsString(o):
		return strings.CutPrefix(m.recipeOf(v.Bits), emptyRecipe)
	}
	return "", false
}

// noteConcat gives the result of a concatenation its recipe. The constants stand before, between and after the arguments.
func (m *Machine) noteConcat(result uint64, constants [][]uint16, params []string, args []Value) {
	recipe := emptyRecipe + constantPiece(constants[0])
	for i, arg := range args {
		pieces, ok := m.pieceOf(params[i], arg)
		if !ok {
			return
		}
		recipe += pieces + constantPiece(constants[i+1])
	}
	m.notes[Note{result, recipeTopic}] = recipe
}

// auditResults is called before each instruction of an audited run on a compared machine.
func (m *Machine) auditResults(f *frame, in *ir.Instr) {
	if a := &m.awaited; a.recipe != "" && len(m.frames) <= a.depth {
		if len(m.frames) == a.depth && f.ip == a.ip+1 {
			ref := m.regs[f.base+a.register]
			if o := m.objects[ref]; o != nil && m.IsString(o) && m.recipeOf(ref) == "" {
				m.notes[Note{ref, recipeTopic}] = a.recipe
			}
		}
		a.recipe = ""
	}
	switch in.Op {
	case ir.GetGlobal:
		m.noteStream(m.objects[in.B], int(in.C))
	case ir.StoreRef:
		m.loseSightOf(m.regs[f.base+in.A])
	case ir.CallStatic, ir.CallSpecial, ir.CallVirtual, ir.CallDynamic:
		m.noteCall(f, in)
	}
}

func (m *Machine) noteStream(statics *Object, slot int) {
	if statics.Class.Name != "java/lang/System" || !statics.Class.staticAt(slot).isStream() {
		return
	}
	if name := statics.Class.staticAt(slot).Name; m.stream == "" || m.stream == name {
		m.stream = name
	} else {
		m.stream = bothStreams
	}
}

func (f Field) isStream() bool { return f.Desc == "Ljava/io/PrintStream;" }

// loseSightOf is for a reference that goes where an intrinsic could use it, unseen by the audit.
func (m *Machine) loseSightOf(ref uint64) {
	if m.IsConsole(ref) {
		m.Doubt(unknownOutput)
	} else if o := m.objects[ref]; o != nil && o.Class.Name == stringBuilder {
		delete(m.notes, Note{ref, recipeTopic})
	}
}

const unknownOutput = "output that a proof cannot compare"

func (m *Machine) noteCall(f *frame, in *ir.Instr) {
	callee, slots := f.method.Refs[in.B], f.method.Args[in.C:]
	params, _, _ := classfile.ParseDescriptor(callee.Desc) // Lowering has read it.
	var receiver Value
	if in.Op == ir.CallVirtual || in.Op == ir.CallSpecial {
		receiver, slots = m.register(f, slots[0]), slots[1:]
	}
	args := make([]Root, len(params))
	for i, desc := range params {
		args[i], slots = Root{Desc: desc, Value: m.register(f, slots[0])}, slots[1:]
		if desc == "J" || desc == "D" {
			slots = slots[1:]
		} else if len(desc) > 1 {
			m.loseSightOf(args[i].Bits)
		}
	}
	switch o := m.objects[receiver.Bits]; {
	case callee.Name == "printStackTrace":
		m.Doubt(unknownOutput)
	case m.IsConsole(receiver.Bits):
		m.notePrint(callee, args)
	case o != nil && o.Class.Name == stringBuilder:
		if !f.method.Class.inJDK || !o.Class.Extends(f.method.Class) {
			m.noteBuilderCall(f, in, receiver.Bits, args)
		}
	case !f.method.Class.inJDK && isTextFunction(callee) && in.Op != ir.CallDynamic && (o != nil || in.Op == ir.CallStatic):
		if o != nil {
			args = append(args, Root{Desc: objectDesc, Value: receiver})
		}
		if pieces, ok := m.piecesOf(args); ok {
			m.await(f, in, emptyRecipe+piece(callee.Class, callee.Name, callee.Desc, pieces))
		}
	}
}

// isTextFunction reports whether a method gives a string that depends only on its arguments and the default locale.
func isTextFunction(callee ir.Ref) bool {
	classes := []string{stringClass, integerClass, "java/lang/Long", "java/lang/Double", "java/lang/Float", "java/lang/Boolean", "java/lang/Character"}
	return slices.Contains(classes, callee.Class) && strings.HasSuffix(callee.Desc, ")L"+stringClass+";")
}

// piecesOf describes the arguments of a function. An Object[] of a fixed length stands for its elements, as in a call of format.
func (m *Machine) piecesOf(args []Root) (all []string, ok bool) {
	for _, arg := range args {
		if arg.Desc == "["+objectDesc && !m.IsNull(arg.Value) {
			array := m.objects[arg.Bits]
			for i := range m.Pin(m.Length(array)) {
				element := m.Get(array, i)
				pieces, ok := m.pieceOf(objectDesc, element)
				if !ok {
					return nil, false
				}
				all = append(all, m.classNameOf(element), pieces)
			}
			continue
		}
		pieces, ok := m.pieceOf(arg.Desc, arg.Value)
		if !ok {
			return nil, false
		}
		all = append(all, pieces)
	}
	return all, true
}

func (m *Machine) classNameOf(v Value) string {
	if v.Bits == 0 {
		return ""
	}
	return m.objects[v.Bits].Class.Name
}

func (m *Machine) await(f *frame, in *ir.Instr, recipe string) {
	m.awaited.recipe, m.awaited.depth, m.awaited.ip, m.awaited.register = recipe, len(m.frames), f.ip, in.A
}

// noteBuilderCall follows a StringBuilder for as long as it is only appended to.
func (m *Machine) noteBuilderCall(f *frame, in *ir.Instr, builder uint64, args []Root) {
	name, recipe := f.method.Refs[in.B].Name, m.recipeOf(builder)
	delete(m.notes, Note{builder, recipeTopic})
	if name == "<init>" {
		recipe = emptyRecipe
	}
	switch {
	case recipe == "":
		return
	case name == "toString":
		m.await(f, in, recipe)
	case name == "length", name == "<init>" && (len(args) == 0 || args[0].Desc == "I"):
	case (name == "<init>" || name == "append") && len(args) == 1 && args[0].Desc != "[C":
		pieces, ok := m.pieceOf(args[0].Desc, args[0].Value)
		if !ok {
			return
		}
		recipe += pieces
	default:
		return
	}
	m.notes[Note{builder, recipeTopic}] = recipe
}

// notePrint makes a root of each call on a standard stream. The machine has one object for both, so only the reads of
// System's fields tell which is meant.
func (m *Machine) notePrint(callee ir.Ref, args []Root) {
	if m.stream == "" || m.stream == bothStreams {
		m.Doubt(unknownOutput)
	}
	m.printed = append(m.printed, Root{Name: m.stream + "." + callee.Name + callee.Desc, Desc: "I"})
	for _, arg := range args {
		values := []Root{arg}
		if o := m.objectOf(arg); o != nil && arg.Desc == "["+objectDesc {
			values = nil
			for i := range m.Pin(m.Length(o)) {
				values = append(values, Root{Desc: objectDesc, Value: m.Get(o, i)})
			}
		}
		for _, v := range values {
			// Any other object may have changed by the end of the run.
			if o := m.objectOf(v); o != nil && !m.IsString(o) && o.Class.boxed() == 0 {
				m.Doubt(unknownOutput)
			}
		}
		m.printed = append(m.printed, values...)
	}
}

// objectOf returns nil for null and for a primitive.
func (m *Machine) objectOf(r Root) *Object {
	if len(r.Desc) == 1 {
		return nil
	}
	return m.objects[r.Bits]
}
