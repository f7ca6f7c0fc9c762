// Package classfile reads Java class files, from Java 1.0 to Java 25 (JVMS chapter 4).
//
// A run loads hundreds of JDK classes and executes few of their methods, so the work is split in two. [Parse] makes
// one pass that checks the file's structure, indexes the constant pool and lists the members. The rest is done on
// demand: the accessors of [Pool] resolve one entry, and [Code.Decode] turns one method into instructions. Those
// return errors too, because Parse has not looked at what they read. No input makes any of them panic.
//
// The package is not a verifier: it does not check types, stack depths or access rights.
//
// Class names are internal names, such as "java/lang/String". A parsed class is never changed, so goroutines may
// share it.
package classfile

// Flags holds the access flags of a class, a field or a method.
type Flags uint16

// The access flags. Some bits mean one thing on a field and another on a method.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Synchronized Flags = 0x0020
	Bridge       Flags = 0x0040
	Volatile     Flags = 0x0040
	Varargs      Flags = 0x0080
	Transient    Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
)

// Has reports whether every flag of want is set.
func (f Flags) Has(want Flags) bool { return f&want == want }

// A Class is a parsed class file.
type Class struct {
	Major, Minor   uint16
	Flags          Flags
	Name, Super    string // Super is empty for java/lang/Object and for module-info
	Interfaces     []string
	Fields         []*Field
	Methods        []*Method
	Pool           Pool
	Bootstraps     []Bootstrap
	InnerClasses   []InnerClass // every nested class that the file mentions, not only its own
	SourceFile     string
	Signature      string   // the generic signature, if there is one
	EnclosingClass string   // of a local or anonymous class
	Permitted      []string // the subclasses of a sealed class
	Record         []RecordComponent
	IsRecord       bool
	Annotations    []string // the annotations' class names, whether or not they are visible at run time
	Module         *Module  // of a module-info

	late *lateAnnotations
}

// An InnerClass describes a nested class as its source declared it.
type InnerClass struct {
	Name       string
	Outer      string // empty for a local or anonymous class
	SimpleName string // empty for an anonymous class
	Flags      Flags
}

// A RecordComponent is one component of a record class.
type RecordComponent struct{ Name, Desc, Signature string }

// A Bootstrap links a dynamic call site or constant.
type Bootstrap struct {
	Method Handle
	Args   []int // pool indexes
}

// A Field is a field's declaration.
type Field struct {
	Flags                 Flags
	Name, Desc, Signature string
	Constant              int // the pool index of its ConstantValue, or 0
	Annotations           []string

	late *lateAnnotations
}

// A Method is a method's declaration and its code.
type Method struct {
	Flags                 Flags
	Name, Desc, Signature string
	Exceptions            []string // its throws clause
	Annotations           []string
	Code                  *Code // nil if the method is abstract or native

	pool       *Pool
	parameters []byte // the MethodParameters attribute, unparsed
	locals     []byte // the LocalVariableTable attribute, unparsed
	localTypes []byte // the LocalVariableTypeTable attribute, unparsed
	late       *lateAnnotations
}

// Method returns the method that c itself declares with that name and descriptor, or nil.
func (c *Class) Method(name, desc string) *Method {
	for _, m := range c.Methods {
		if m.Name == name && m.Desc == desc {
			return m
		}
	}
	return nil
}

// Field returns the field that c itself declares with that name, or nil.
func (c *Class) Field(name string) *Field {
	for _, f := range c.Fields {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// Nesting returns c's own entry in InnerClasses. A top-level class has none.
func (c *Class) Nesting() (InnerClass, bool) {
	for _, inner := range c.InnerClasses {
		if inner.Name == c.Name {
			return inner, true
		}
	}
	return InnerClass{}, false
}

// Release returns the Java version that c was compiled for, such as 8 or 17.
func (c *Class) Release() int { return int(c.Major) - majorOfRelease0 }

// ParamNames returns one name for each parameter in the descriptor. It returns nil unless the file names them all,
// which takes javac's -parameters or -g.
func (m *Method) ParamNames() []string {
	params, _, err := ParseDescriptor(m.Desc)
	if err != nil || len(params) == 0 {
		return nil
	}
	if names := m.declaredNames(len(params)); names != nil {
		return names
	}
	return m.localNames(params)
}

func (m *Method) declaredNames(count int) []string {
	r := reader{data: m.parameters, pool: m.pool}
	if r.u1() != count {
		return nil
	}
	names := make([]string, count)
	for i := range names {
		names[i] = r.utf8()
		r.take(2)
	}
	if r.err != nil {
		return nil
	}
	return names
}

func (m *Method) localNames(params []string) []string {
	r := reader{data: m.locals, pool: m.pool}
	bySlot := map[int]string{}
	for range r.count(10) {
		start, _, name, _, slot := r.u2(), r.u2(), r.utf8(), r.u2(), r.u2()
		if start == 0 {
			bySlot[slot] = name
		}
	}
	slot := 1
	if m.Flags.Has(Static) {
		slot = 0
	}
	names := make([]string, len(params))
	for i, param := range params {
		names[i] = bySlot[slot]
		if names[i] == "" {
			return nil
		}
		slot++
		if param == "J" || param == "D" {
			slot++
		}
	}
	return names
}
