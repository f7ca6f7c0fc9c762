package input

import "clew/internal/testcase"

// A Law is a contract that the subject should keep, and that needs no specification. Package contract checks it.
type Law struct {
	Rule Rule
	// Target is never called. The parameters of its step are the values that the law is about, and none can be null.
	Target *Target
	// Calls are the members that the law is about, where its Rule leaves them open.
	Calls []testcase.Member
	// Place is the code to blame for a breach.
	Place testcase.Frame
}

// A Rule is a kind of [Law]. Its text is a part of the key by which a user accepts a breach, so it never changes.
type Rule string

// The rules, each with its parameters and its calls.
const (
	ToStringReturns  Rule = "toString-returns"  // a
	HashCodeReturns  Rule = "hashCode-returns"  // a
	EqualsReturns    Rule = "equals-returns"    // a, b
	EqualsNull       Rule = "equals-null"       // a
	EqualsReflexive  Rule = "equals-reflexive"  // a
	EqualsSymmetric  Rule = "equals-symmetric"  // a, b
	EqualsTransitive Rule = "equals-transitive" // a, b, c
	EqualsHashCode   Rule = "equals-hashCode"   // a, b

	OrderAntisymmetric Rule = "order-antisymmetric" // a comparator or none, a, b; compare or compareTo
	OrderTransitive    Rule = "order-transitive"    // a comparator or none, a, b, c; compare or compareTo

	CollectionSize     Rule = "collection-size"     // a; size and, if it has one, isEmpty
	CollectionContains Rule = "collection-contains" // a; contains or containsKey
	CollectionLacks    Rule = "collection-lacks"    // a, an element; contains or containsKey

	RoundTrip Rule = "round-trip" // a receiver or none, a; the call there, and the call back
	Copy      Rule = "copy"       // a; what copies it
)
