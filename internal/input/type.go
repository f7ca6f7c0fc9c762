package input

import "clew/internal/java/javatype"

// A Shape says which fields of a [Node] hold a value of some type. Java fixes the set: a new way to make a value is a
// kind of step, which gives an Object.
type Shape uint8

// The shapes.
const (
	Primitive      Shape = iota // in Bits
	Box                         // in Bits
	String                      // in Values
	PrimitiveArray              // in Values
	ReferenceArray              // in Children
	Replies                     // in Children: how one method of a stub or a mock ends, call by call
	Object                      // made by Step from Children, and then set up by Calls
)

// IsScalar reports whether a value is one primitive, boxed or not.
func (s Shape) IsScalar() bool { return s == Primitive || s == Box }

// IsLiteral reports whether a value is one literal, whose identity a test cannot choose.
func (s Shape) IsLiteral() bool { return s.IsScalar() || s == String }

// A Type is the static type of a parameter, with the ways to make a value of it.
type Type struct {
	// Java has the type arguments, and Desc is the descriptor of its erasure.
	Java  javatype.Type
	Desc  string
	Shape Shape
	// Primitive is the descriptor of the primitive, or of those in the box, string or array. Otherwise it is 0.
	Primitive byte
	// Element is the type of the elements of a ReferenceArray or of Replies.
	Element *Type

	// NonNull rules out null, as for a receiver.
	NonNull bool
	// Base is the type that this one copies but for NonNull, or else the type itself. Types with one base share values.
	Base *Type

	// Generators give a new object, the simplest first. Modifiers may then be called on it.
	Generators, Modifiers []*Step
	// Read lists the modifiers that set what the subject reads, and Stored those that a saved entity has had called too.
	Read, Stored []*Step
	// Filling lists the modifiers that together make a complete object: all of a builder's, or those of any property that the subject reads.
	Filling []*Step
	// Height is the least effort of making an object, with that of the objects that it needs.
	// Simplest counts the first generators, which need no more than that.
	Height, Simplest int
	// Light, which only a Base of a realistic Space has, says that a small value needs no null at any depth. Null is then never the simpler choice.
	Light bool
	// IsContainer says that the only modifier adds an element. SetsFields says that each assigns a field, and is always called.
	IsContainer, SetsFields bool

	// IsKeyed says that Replies answer a getter that takes a name, such as that of a column.
	IsKeyed bool

	// UserValues are what the user has supplied for a literal. Those of an object are among its generators.
	UserValues []*Node
	// Examples are objects as the project builds them, the smallest first. Only a Base has them.
	Examples []Example
	// Invalid holds values that the constraints of bean validation are likely to refuse.
	Invalid []*Node
	// Low and High, if they differ, confine an int to that range. Words, if not nil, confines a string.
	Low, High int32
	Words     [][]uint64
}

// IsConfined reports whether the type has only some of the values of its Java type.
func (t *Type) IsConfined() bool { return t.High > t.Low || t.Words != nil }

// InRange reports whether a scalar is within the type's range, if it has one.
func (t *Type) InRange(bits uint64) bool {
	return !t.IsConfined() || int64(bits) >= int64(t.Low) && int64(bits) <= int64(t.High)
}

// UserValue returns a new node for one of the user's values.
func (t *Type) UserValue(i int) *Node {
	n := t.UserValues[i].Clone()
	n.Type = t
	return n
}

// Convert returns a value as one of type t, or nil if it cannot be. It may add or remove the step that chooses a subtype.
func (t *Type) Convert(n *Node) *Node {
	switch {
	case n.Null || n.IsAlias() || n.Type.IsConfined() || n.Type.Shape == Replies:
		return nil
	case n.Type.Base == t.Base:
		same := n.Clone()
		same.Type = t
		return same
	case n.Step != nil && n.Step.Transparent && len(n.Children) == 1 && len(n.Calls) == 0 && n.Children[0].Type.Base == t.Base:
		return t.Convert(n.Children[0])
	}
	for _, s := range t.Generators {
		if s.Transparent && len(s.Params) == 1 && s.Params[0].Base == n.Type.Base {
			return &Node{Type: t, Step: s, Children: []*Node{s.Params[0].Convert(n)}}
		}
	}
	return nil
}
