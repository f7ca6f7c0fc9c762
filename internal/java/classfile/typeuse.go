package classfile

// IntoElement is the step of a type annotation's path (JVMS 4.7.20.2) from an array to its element.
const IntoElement = "\x00\x00"

// IntoArgument returns the step from a type to one of its type arguments.
func IntoArgument(i int) string { return string([]byte{3, byte(i)}) }

// ParamTypeInstances returns the annotations on the part of a parameter's type that a path of such steps leads to.
func (m *Method) ParamTypeInstances(param int, path string) (list Instances) {
	m.late.eachTypePart(m.pool, func(target, index int, at string, a *Instance) {
		if target == onParameter && index == param && at == path {
			list = append(list, a)
		}
	})
	return list
}

// eachTypePart visits the annotations on types. Their paths leave out the steps into inner classes. It stops at a damaged one.
func (l *lateAnnotations) eachTypePart(pool *Pool, visit func(target, index int, path string, a *Instance)) {
	if l == nil {
		return
	}
	// The sizes of the targets that a class or a method may have.
	sizes := map[int]int{0x00: 1, 0x01: 1, 0x10: 2, onClassBound: 2, onMethodBound: 2, 0x14: 0, 0x15: 0, onParameter: 1, 0x17: 2}
	for _, data := range l.types {
		r := reader{data: data, pool: pool}
		for range r.count(6) {
			target, path := r.u1(), ""
			size, known := sizes[target]
			info := r.take(size)
			for range r.u1() {
				const intoInnerClass = "\x01\x00"
				if step := string(r.take(2)); step != intoInnerClass {
					path += step
				}
			}
			a := r.instance(0)
			if r.err != nil || !known {
				break
			}
			if size > 0 {
				visit(target, int(info[0]), path, a)
			}
		}
	}
}
