package classfile

import "strings"

// Among a declaration's annotations, Deprecated stands for either way to deprecate it, and ForRemoval comes with it if that element is true.
const (
	Deprecated = "java/lang/Deprecated"
	ForRemoval = "java/lang/Deprecated.forRemoval"
)

// isForRemoval reads a Deprecated annotation, whose elements are all constants.
func isForRemoval(r reader) bool {
	r.take(2) // its type
	for range r.count(5) {
		name := r.utf8()
		r.take(1) // the kind of constant
		tag, value := r.pool.entry(r.u2())
		if name == "forRemoval" && tag == tagInteger {
			return value[3] != 0
		}
	}
	return false
}

// The attributes that Parse leaves for later, since few classes are ever asked about them.
type lateAnnotations struct {
	parameters, types [][]byte
	visible           []byte
}

func (l *lateAnnotations) keep(attribute string, data []byte) *lateAnnotations {
	ofParameters, isVisible := strings.HasSuffix(attribute, "isibleParameterAnnotations"), attribute == "RuntimeVisibleAnnotations"
	if !ofParameters && !isVisible && !strings.HasSuffix(attribute, "isibleTypeAnnotations") {
		return l
	}
	if l == nil {
		l = new(lateAnnotations)
	}
	switch {
	case isVisible:
		l.visible = data
	case ofParameters:
		l.parameters = append(l.parameters, data)
	default:
		l.types = append(l.types, data)
	}
	return l
}

// The targets of type annotations (JVMS 4.7.20) that are asked for.
const (
	onClassBound, onMethodBound = 0x11, 0x12
	onParameter                 = 0x16
)

// eachType visits the annotations on whole types, and not on their arguments or elements.
func (l *lateAnnotations) eachType(pool *Pool, visit func(target, index int, name string)) {
	l.eachTypePart(pool, func(target, index int, path string, a *Instance) {
		if path == "" {
			visit(target, index, a.Class)
		}
	})
}

// ParamAnnotations returns the annotations of one of a descriptor's parameters, and of its type, by their class names.
// The first hidden parameters are the compiler's own, such as an outer instance.
func (m *Method) ParamAnnotations(param, hidden int) (names []string) {
	if m.late == nil {
		return nil
	}
	params, _, _ := ParseDescriptor(m.Desc) // Parse has checked it.
	for _, data := range m.late.parameters {
		r := reader{data: data, pool: m.pool}
		for i := len(params) - r.u1(); i < len(params); i++ {
			for range r.count(4) {
				if name := r.annotation(0); i == param && r.err == nil {
					names = append(names, name)
				}
			}
		}
	}
	m.late.eachType(m.pool, func(target, index int, name string) {
		if target == onParameter && index+hidden == param {
			names = append(names, name)
		}
	})
	return names
}

// BoundAnnotations returns the annotations on the bounds of the type parameters of a class, and of one of its methods.
func (c *Class) BoundAnnotations(m *Method) (names []string) {
	for _, late := range []*lateAnnotations{c.late, m.late} {
		late.eachType(&c.Pool, func(target, _ int, name string) {
			if target == onClassBound || target == onMethodBound {
				names = append(names, name)
			}
		})
	}
	return names
}

// SimpleName is what follows the last slash or dollar of a class's name.
func SimpleName(class string) string { return class[strings.LastIndexAny(class, "/$")+1:] }

// Annotated reports whether a list of annotations has one of some simple names.
func Annotated(annotations []string, simpleNames ...string) bool {
	for _, annotation := range annotations {
		for _, name := range simpleNames {
			if SimpleName(annotation) == name {
				return true
			}
		}
	}
	return false
}
