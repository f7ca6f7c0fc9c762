package web

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/vm"
)

const (
	validation = "org/springframework/validation/"
	// Errors is the interface that Spring reports a form's errors to.
	Errors = validation + "Errors"
	// BeanErrors is its usual implementation.
	BeanErrors = validation + "BeanPropertyBindingResult"

	objectDesc = javatype.ObjectDesc
	stringDesc = "Ljava/lang/String;"
)

// Intrinsics stand in for the parts of Spring that work by introspection, which the interpreter would leave to a JVM.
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
	}
}

// fieldOfTarget reads a property of the form that some errors are about. The path may have dots.
func fieldOfTarget(m *vm.Machine, errors, path vm.Value) (v vm.Value, desc string) {
	if path.Bits == 0 {
		return v, ""
	}
	v = m.CallNamed(validation+"BindingResult", "getTarget", "()"+objectDesc, errors)
	for name := range strings.SplitSeq(m.Text(path.Bits).String(), ".") {
		if m.Thrown() != nil {
			return vm.Value{}, ""
		}
		getter := getterOf(m, v, name)
		if getter == nil {
			m.Cut("an error about a property that the form does not have")
		}
		v, desc = m.CallVirtual(getter, v), getter.Result
		v = m.Adapt(v, desc, javatype.Box(desc))
	}
	return v, desc
}

// getterOf returns the method that reads a property of an object, or nil.
func getterOf(m *vm.Machine, object vm.Value, property string) *vm.Method {
	o := m.Object(object.Bits)
	if o == nil {
		return nil
	}
	for class := o.Class; class != nil; class = class.Super {
		if class.File == nil {
			continue
		}
		if getter := declaredGetter(class.File, property); getter != nil {
			return m.Method(class, getter.Name, getter.Desc)
		}
	}
	return nil
}

// RejectedFields lists the fields that some errors are about, each once.
func RejectedFields(m *vm.Machine, errors vm.Value) (fields []string) {
	for _, e := range elements(m, m.CallNamed(Errors, "getFieldErrors", "()Ljava/util/List;", errors)) {
		if field := m.Text(m.GetField(e.Bits, "field").Bits).String(); !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return fields
}

// StatusGetter returns ResponseEntity's getStatusCode, whose result is an HttpStatus before Spring 6.
func StatusGetter(m *vm.Machine) *classfile.Method {
	return declaredGetter(m.Class("org/springframework/http/ResponseEntity").File, "statusCode")
}

// elements lists those of a collection or of an array of objects. It gives none for null, or if an exception is pending.
func elements(m *vm.Machine, collection vm.Value) (list []vm.Value) {
	if collection.Bits != 0 && m.Thrown() == nil && m.Object(collection.Bits).Class.Elem == nil {
		collection = m.CallNamed("java/util/Collection", "toArray", "()["+objectDesc, collection)
	}
	if collection.Bits == 0 || m.Thrown() != nil {
		return nil
	}
	array := m.Object(collection.Bits)
	for i := range m.Pin(m.Length(array)) {
		list = append(list, m.Get(array, i))
	}
	return list
}
