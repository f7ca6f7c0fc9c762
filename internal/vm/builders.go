package vm

// A BuilderLayout gives the slots of AbstractStringBuilder, and the class of its array.
type BuilderLayout struct {
	Value, Coder, Count int
	Bytes               *Class
}

// BuilderLayout spares the intrinsics for StringBuilder a search by name at each append.
func (m *Machine) BuilderLayout() *BuilderLayout {
	if m.builders.Bytes == nil {
		c := m.Class("java/lang/AbstractStringBuilder")
		m.builders = BuilderLayout{m.Field(c, "value", "").Slot, m.Field(c, "coder", "").Slot, m.Field(c, "count", "").Slot, m.Class("[B")}
	}
	return &m.builders
}

// StringOver allocates a string that owns a UTF-16 byte array.
func (m *Machine) StringOver(bytes uint64) uint64 {
	layout := m.stringLayout()
	ref := m.Blank(layout.class)
	data := m.objects[ref].Data
	data[layout.value], data[layout.coder] = bytes, utf16Coder
	return ref
}
