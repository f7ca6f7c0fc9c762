package vm

import "clew/internal/classfile"

// A StaticChange is a static field of the user's that a run has changed.
type StaticChange struct {
	Field
	// WasNull says that the field had no object before.
	WasNull bool
	// Holder is set if the field is as it was, and the object in it has changed.
	Holder *Class
}

// StaticChanges lists what the last run did to the user's static fields, and to the objects that they hold.
func (m *Machine) StaticChanges() []StaticChange {
	if len(m.journal) == 0 {
		return nil
	}
	before := map[*Object][]uint64{}
	for _, s := range m.journal {
		before[s.object] = s.data
	}
	var changes []StaticChange
	for _, c := range m.classes {
		if c == nil || c.statics == 0 || m.InJDK(c) {
			continue
		}
		statics := m.objects[c.statics]
		for _, f := range c.fields {
			if !f.Flags.Has(classfile.Static) || f.Flags.Has(classfile.Synthetic) {
				continue
			}
			now := statics.Data[f.Slot]
			if old, written := before[statics]; written && old[f.Slot] != now {
				changes = append(changes, StaticChange{Field: f, WasNull: len(f.Desc) > 1 && old[f.Slot] == 0})
			} else if len(f.Desc) > 1 && now != 0 && m.changedNear(m.objects[now], before, 2) {
				changes = append(changes, StaticChange{Field: f, Holder: m.objects[now].Class})
			}
		}
	}
	return changes
}

// changedNear reports whether a number in an object has changed, as a collection's size or count of changes does, or
// anything in the arrays and objects that it points to.
func (m *Machine) changedNear(o *Object, before map[*Object][]uint64, depth int) bool {
	old, written := before[o]
	for cell, word := range o.Data[:min(len(o.Data), 64)] {
		isReference := (o.Class.Elem != nil || cell < o.Class.slots) && o.Class.holdsReference(cell)
		// A map that fills in a null has only cached a view of itself.
		if written && old[cell] != word && (!isReference || old[cell] != 0 || o.Class.Elem != nil) {
			return true
		}
		if isReference && word != 0 && depth > 0 && m.changedNear(m.objects[word], before, depth-1) {
			return true
		}
	}
	return false
}
