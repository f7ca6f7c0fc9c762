package classfile

// Local returns the name and the type that a local variable has at a pc. It returns "" unless the file says, which takes javac's -g.
func (m *Method) Local(slot, pc int) (name, desc string) { return m.findLocal(m.locals, slot, pc) }

// LocalSignature is [Method.Local] for the generic type of a variable. It returns "" if the type is not generic.
func (m *Method) LocalSignature(slot, pc int) string {
	_, signature := m.findLocal(m.localTypes, slot, pc)
	return signature
}

func (m *Method) findLocal(table []byte, slot, pc int) (name, desc string) {
	r := reader{data: table, pool: m.pool}
	for range r.count(10) {
		start, length, name, desc, index := r.u2(), r.u2(), r.utf8(), r.utf8(), r.u2()
		if index == slot && start <= pc && pc < start+length {
			return name, desc
		}
	}
	return "", ""
}
