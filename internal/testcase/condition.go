package testcase

// A Condition is something that the call under test found to hold. It serves only to name the test.
type Condition struct {
	// Words spell it for a method's name, as in AmountIsAbove900.
	Words string
	// Usual says that it holds of most inputs, such as that an argument is not null.
	Usual bool
	// Enum, if set, is the type of a value that the call switched on. Words then lack its constant, as in StatusIs.
	Enum string
}
