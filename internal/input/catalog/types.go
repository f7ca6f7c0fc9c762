package catalog

import (
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
)

// A typeKey identifies a shared type.
type typeKey struct {
	signature string
	nulls     nullPolicy
}

type nullPolicy uint8

const (
	nullAllowed nullPolicy = iota
	nullRefused
	nullAsLastResort // refused, unless there turns out to be no other value
)

// classOf returns nil for a type that is no class, or whose class does not load.
func (c *catalog) classOf(t *input.Type) *classfile.Class { return c.Class(t.Java.ClassName()) }

// typeOf returns the shared type that has every value of a Java type, and null.
func (c *catalog) typeOf(java javatype.Type) *input.Type {
	java = closed(java, 0)
	if class := c.Class(java.ClassName()); class != nil && len(java.Args) == 0 {
		java = c.instantiate(class, javatype.Binding{}) // A raw type takes the usual arguments.
	}
	key := typeKey{java.String(), nullAllowed}
	if t := c.shared[key]; t != nil {
		return t
	}
	t := newType(java, input.Object)
	c.shared[key] = t
	switch desc := t.Desc; {
	case javatype.IsPrimitive(desc):
		t.Shape, t.Primitive = input.Primitive, desc[0]
	case desc == testcase.StringType:
		t.Shape, t.Primitive = input.String, 'C'
	case testcase.Unbox(desc) != 0:
		t.Shape, t.Primitive = input.Box, testcase.Unbox(desc)
	case javatype.IsArray(desc) && javatype.IsPrimitive(desc[1:]):
		t.Shape, t.Primitive = input.PrimitiveArray, desc[1]
	case javatype.IsArray(desc) && c.CanNameErased(desc):
		t.Shape, t.Element = input.ReferenceArray, c.typeOf(java.Args[0])
	default:
		c.objects = append(c.objects, t)
		return t
	}
	addUserValues(t, c.options.Steering.Values[t.Desc])
	return t
}

// nonNull is typeOf without null.
func (c *catalog) nonNull(java javatype.Type) *input.Type {
	return c.withoutNull(c.typeOf(java), nullRefused)
}

// withoutNull returns the shared copy of a shared type that has a policy for null. Ranking brings the copy up to date.
func (c *catalog) withoutNull(base *input.Type, nulls nullPolicy) *input.Type {
	key := typeKey{base.Java.String(), nulls}
	if c.shared[key] == nil {
		t := *base
		t.NonNull = true
		c.shared[key] = &t
	}
	return c.shared[key]
}

func (c *catalog) isShared(t *input.Type) bool {
	return t.Base == c.shared[typeKey{t.Java.String(), nullAllowed}]
}

// newType returns a type that shares values with no other.
func newType(java javatype.Type, shape input.Shape) *input.Type {
	t := &input.Type{Java: java, Desc: java.Erasure(), Shape: shape}
	t.Base = t
	return t
}

// customLiteral returns a type for one place, with the values of a type that is no object, apart from null and the user's.
func customLiteral(like *input.Type) *input.Type {
	t := newType(like.Java, like.Shape)
	t.Primitive, t.NonNull = like.Primitive, true
	return t
}

// customObject returns an object type for one place, which has only these generators and is never null.
func (c *catalog) customObject(java javatype.Type, generators ...*input.Step) *input.Type {
	t := newType(java, input.Object)
	t.NonNull, t.Generators = true, generators
	c.custom = append(c.custom, t)
	return t
}
