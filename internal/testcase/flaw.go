package testcase

// A FlawKind says what is wrong with a subject. The more certain kinds come first.
type FlawKind uint8

const (
	// FailedAssertion is an AssertionError, or another Error that the code throws where it should never get.
	FailedAssertion FlawKind = iota
	// BrokenContract is a breach of a rule that needs no specification, such as that equals is symmetric.
	BrokenContract
	// EndlessLoop is a loop that comes back to a state that it had before.
	EndlessLoop
	// Crash is an exception that nobody chose to throw, from valid objects and plausible arguments.
	Crash
	// Overflow is a number that wraps around or is narrowed, and then decides an index, a size or a comparison.
	Overflow
	// RareCrash is a crash that takes an unusual argument.
	RareCrash
)

// A Flaw is a possible bug that a [Case] shows.
type Flaw struct {
	Kind FlawKind
	// Rule names what is broken in a word or two that stay the same in every release, as "equals-symmetric".
	// It is "" if the exception says it.
	Rule string
	// Text says what the JVM showed, in a short clause: "a.equals(b) is true, but b.equals(a) is false". It may be "".
	Text string
	// Place is the code at fault.
	Place Frame
	// Disabled says that the case asserts what should hold, and was seen to fail. Its test is written disabled.
	Disabled bool
	// Refusals are exceptions with which such a test passes too, since a fix may well refuse its input.
	Refusals []string
	// OnlySign says that it asserts just the sign of the result.
	OnlySign bool
}
