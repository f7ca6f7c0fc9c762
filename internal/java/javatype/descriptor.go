package javatype

import "strings"

const (
	// Object is the name of the root of all classes.
	Object = "java/lang/Object"
	// ObjectDesc is its descriptor.
	ObjectDesc = "L" + Object + ";"
	// NullDesc stands among descriptors for the type of the null literal, which has none.
	NullDesc = "null"
)

// Descriptor returns the descriptor of a class.
func Descriptor(class string) string { return "L" + class + ";" }

// ClassOf returns the class whose methods a value of the erased type has: Object, unless the type is a class.
func ClassOf(desc string) string {
	if strings.HasPrefix(desc, "L") {
		return strings.TrimSuffix(desc[1:], ";")
	}
	return Object
}

// IsPrimitive reports whether a descriptor is that of a primitive type, or void.
func IsPrimitive(desc string) bool { return len(desc) == 1 }

// IsArray reports whether a descriptor is that of an array.
func IsArray(desc string) bool { return strings.HasPrefix(desc, "[") }

const primitives = "ZBCSIJFD"

var boxes = [len(primitives)]string{
	"Ljava/lang/Boolean;", "Ljava/lang/Byte;", "Ljava/lang/Character;", "Ljava/lang/Short;",
	"Ljava/lang/Integer;", "Ljava/lang/Long;", "Ljava/lang/Float;", "Ljava/lang/Double;",
}

// Box returns the descriptor of the class that boxes a primitive type. It returns any other descriptor as it is.
func Box(desc string) string {
	if i := strings.Index(primitives, desc); i >= 0 && IsPrimitive(desc) {
		return boxes[i]
	}
	return desc
}

// widens reports whether one primitive type is a proper subtype of another (JLS 4.10.1).
func widens(from, to string) bool {
	const order = "BSIJFD" // A char widens as a short does, and nothing widens to a char.
	i := strings.Index(order, strings.Replace(from, "C", "S", 1))
	return i >= 0 && strings.Index(order, to) > i
}

// PackageOf returns the internal name of a class's package, which is "" for the default package.
func PackageOf(class string) string { return class[:max(0, strings.LastIndexByte(class, '/'))] }

// WithoutPackage returns the rest of a class's name: Map$Entry for java/util/Map$Entry.
func WithoutPackage(class string) string { return class[strings.LastIndexByte(class, '/')+1:] }

// ResultOf returns the descriptor of a method's result. It returns a field's descriptor as it is.
func ResultOf(desc string) string { return desc[strings.IndexByte(desc, ')')+1:] }
