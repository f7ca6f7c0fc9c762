package input

// A realistic Space also has values beyond its bounds: whole documents, and the long ones that a branch waits for. Only
// the fuzzer makes them. Their lengths are no variables, and the solver can change only their first primitives.

// The most primitives, and the most objects or calls, in such a value. They are a little more than the limits that are common.
const maxLongValues, maxLongParts = 17_000, 1_100

// Length counts the characters, the elements or the set-up calls of a value.
func (n *Node) Length() int {
	if n.Step != nil {
		return len(n.Calls)
	}
	return len(n.Values) + len(n.Children)
}

// limit is the bound on [Node.Length] for the solver and for random values.
func (b *Bounds) limit(t *Type) int {
	if t.Shape == Object {
		return b.MaxCallsOn(t)
	}
	return b.MaxLength(t)
}

// Longest is the greatest [Node.Length] of any value of a type.
func (b *Bounds) Longest(t *Type) int {
	isArray := t.Shape == PrimitiveArray || t.Shape == ReferenceArray || t.IsContainer
	switch {
	case !b.Realistic || b.Exact || t.IsConfined() || t.SetsFields || t.Shape == Replies || isArray && !b.LongArrays:
		return b.limit(t)
	case t.Primitive != 0:
		return max(b.limit(t), maxLongValues)
	}
	return max(b.limit(t), maxLongParts)
}

// IsLong reports whether a value is beyond the bounds.
func (b *Bounds) IsLong(n *Node) bool {
	return b.Realistic && !b.Exact && n.Type != nil && n.Type.Words == nil && n.Length() > b.limit(n.Type)
}

// IsFixed reports whether a value has no variables.
func (b *Bounds) IsFixed(n *Node) bool {
	return n.Language != nil && n.Language.IsOpaque && !b.Exact || b.IsLong(n) && n.Values == nil
}
