package web

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/vm"
)

const (
	validation = spring + "validation/"
	// Errors is the interface that Spring reports a form's errors to.
	Errors = validation + "Errors"
	// BeanErrors is its usual implementation.
	BeanErrors = validation + "BeanPropertyBindingResult"

	uriBuilder = spring + "web/servlet/support/ServletUriComponentsBuilder"
)

// Intrinsics stand in for the parts of Spring that work by introspection, or that ask for the current request.
func Intrinsics() vm.Intrinsics {
	const result = validation + "AbstractPropertyBindingResult."
	return vm.Intrinsics{
		result + "getActualFieldValue": func(m *vm.Machine, args []vm.Value) vm.Value {
			v, _ := fieldOfTarget(m, args[0], args[1])
			return v
		},
		result + "getFieldType": func(m *vm.Machine, args []vm.Value) vm.Value {
			if _, desc := fieldOfTarget(m, args[0], args[1]); desc != "" {
				return vm.Value{Bits: m.Mirror(m.Type(desc))}
			}
			return vm.Value{}
		},
		result + "formatFieldValue":                    func(_ *vm.Machine, args []vm.Value) vm.Value { return args[2] },
		validation + "DataBinder.registerCustomEditor": func(*vm.Machine, []vm.Value) vm.Value { return vm.Value{} },

		uriBuilder + ".fromCurrentRequest":        currentURI(true),
		uriBuilder + ".fromCurrentRequestUri":     currentURI(true),
		uriBuilder + ".fromCurrentContextPath":    currentURI(false),
		uriBuilder + ".fromCurrentServletMapping": currentURI(false),
	}
}

func currentURI(hasPath bool) vm.Intrinsic {
	return func(m *vm.Machine, _ []vm.Value) vm.Value {
		x, isServing := m.Notes()[current].(*exchange)
		if !isServing {
			return m.Decline()
		} else if hasPath {
			return baseURI(m, x.expand(x.handler.Path))
		}
		return baseURI(m, "")
	}
}

// baseURI returns a builder for a path on MockMvc's host.
func baseURI(m *vm.Machine, path string) vm.Value {
	const class = spring + "web/util/UriComponentsBuilder"
	builder := construct(m, uriBuilder)
	for _, part := range [][2]string{{"scheme", "http"}, {"host", "localhost"}, {"path", path}} {
		m.CallNamed(class, part[0], "("+stringDesc+")L"+class+";", builder, newString(m, part[1]))
	}
	return builder
}

// fieldOfTarget reads a property of the form that some errors are about. The path may have dots.
func fieldOfTarget(m *vm.Machine, errors, path vm.Value) (v vm.Value, desc string) {
	if path.Bits == 0 {
		return v, ""
	}
	v = m.CallNamed(validation+"BindingResult", "getTarget", "()"+objectDesc, errors)
	for name := range strings.SplitSeq(text(m, path), ".") {
		v, desc = property(m, v, name)
		if desc == "" && m.Thrown() == nil {
			m.Refuse("an error about a property that the form does not have")
		}
	}
	return v, desc
}

// ReadProperty returns the boxed value of an object's getter. It reports false if there is none, or if that throws.
func ReadProperty(m *vm.Machine, object vm.Value, name string) (v vm.Value, ok bool) {
	v, desc := property(m, object, name)
	return v, m.Catch().Bits == 0 && desc != ""
}

// property calls a getter, and boxes its result. desc is the result's, or "" if there is no getter or an exception is pending.
func property(m *vm.Machine, object vm.Value, name string) (v vm.Value, desc string) {
	if object.Bits == 0 || m.Thrown() != nil {
		return v, ""
	}
	for class := m.Object(object.Bits).Class; class != nil; class = class.Super {
		if class.File == nil {
			continue
		}
		if declared := declaredGetter(class.File, name); declared != nil {
			getter := m.Method(class, declared.Name, declared.Desc)
			return box(m, m.CallVirtual(getter, object), getter.Result), getter.Result
		}
	}
	return v, ""
}

// RejectedFields lists the fields that some errors are about, each once.
func RejectedFields(m *vm.Machine, errors vm.Value) []string {
	fields, _ := fieldErrors(m, errors)
	return fields
}

// fieldErrors also gives the code of each field's error, or "" where it has several.
func fieldErrors(m *vm.Machine, errors vm.Value) (fields []string, codes map[string]string) {
	codes = map[string]string{}
	for _, e := range Elements(m, m.CallNamed(Errors, "getFieldErrors", "()Ljava/util/List;", errors)) {
		field := text(m, m.GetField(e.Bits, "field"))
		if slices.Contains(fields, field) {
			codes[field] = ""
			continue
		}
		code, _ := property(m, e, "code")
		fields, codes[field] = append(fields, field), text(m, code)
	}
	return fields, codes
}

// StatusGetter returns ResponseEntity's getStatusCode, whose result is an HttpStatus before Spring 6.
func StatusGetter(m *vm.Machine) *classfile.Method {
	return declaredGetter(m.Class(responseEntity).File, "statusCode")
}
