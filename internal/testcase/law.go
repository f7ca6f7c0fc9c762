package testcase

// A Law makes a [Test] assert what should hold, in place of its outcome. With no claims, that is only that it returns.
type Law struct {
	// Name is that of the test.
	Name string
	// First is the first of the steps that make the law's own calls. Those before it make the values that it is about.
	First int
	// Variables names the results of some steps.
	Variables map[int]string
	// Claims are its premises, and then the claim that fails. Some claim has the result of the last step.
	Claims []Claim
}

// A Claim says that two operands are equal. Arrays are compared by their elements.
type Claim struct{ Expected, Actual Operand }

// An Operand is a value or, if it has a Relation, whether that int stands in the relation to Bound.
type Operand struct {
	Value    Value
	Relation Relation
	Bound    int32
}

// A Relation is one of Java's operators that compare numbers.
type Relation string

// The relations.
const (
	Less    Relation = "<"
	AtMost  Relation = "<="
	Equal   Relation = "=="
	Greater Relation = ">"
)

// Holds reports whether x stands in the relation to y.
func (r Relation) Holds(x, y int32) bool {
	return x < y && (r == Less || r == AtMost) || x == y && (r == AtMost || r == Equal) || x > y && r == Greater
}

// MapResults returns the claim with the result of the step to(r) in place of that of r.
func (c Claim) MapResults(to func(r int) int) Claim {
	for _, v := range []*Value{&c.Expected.Value, &c.Actual.Value} {
		if v.Kind == Result {
			v.Step = to(v.Step)
		}
	}
	return c
}
