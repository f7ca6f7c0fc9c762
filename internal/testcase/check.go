package testcase

import "slices"

// A CheckKind says what a [Check] records of the value that it reads.
type CheckKind uint8

const (
	// OfValue records the value itself.
	OfValue CheckKind = iota
	// OfContents records a List, Set or Map whose elements are literals. The replay makes sure that it equals a copy.
	OfContents
	// OfIdentity records, as a boolean, whether it is the result of the step Same.
	OfIdentity
	// OfCalls records the calls of the one Member in the path on a mock: a List, with a List of the arguments of each.
	OfCalls
	// OfEquality records, as a boolean, whether it equals the result of the step Same.
	OfEquality
)

// NoStep is the root of a [Check] that starts with a static member.
const NoStep = -1

// A Check reads part of the state that a test's last step left, for an assertion. It starts
// from the result of a step, and follows a path of observers, as in result.getItems().size().
type Check struct {
	Kind CheckKind
	// Root is a step, or NoStep. If the last step throws, its result is the exception.
	Root int
	Path []Access
	Same int
	// Changed says that the last step changed what the check reads. It is a hint for the test's name.
	Changed bool
	// Complete says that an OfCalls check also rules out further calls with other arguments. It is a hint to the printer.
	Complete bool
}

// MapArguments returns a copy of the check whose observers get the result of the step to(r) in place of that of r.
func (c Check) MapArguments(to func(r int) int) Check {
	c.Path = slices.Clone(c.Path)
	for i, link := range c.Path {
		c.Path[i].Args = slices.Clone(link.Args)
		for j, arg := range link.Args {
			if arg.Kind == Result {
				c.Path[i].Args[j].Step = to(arg.Step)
			}
		}
	}
	return c
}

// An AccessKind says what an [Access] does.
type AccessKind uint8

const (
	// ByCall calls Member with Args, which are literals or the results of steps.
	ByCall AccessKind = iota
	// ByField reads the field Member.
	ByField
	// ByIndex reads the element Args[0] of an array.
	ByIndex
	// ByLength reads the length of an array.
	ByLength
	// ByArgument reads the argument Args[0] of the only call of Member on a mock, or of the call Args[1], from 0.
	ByArgument
	// ByInspection reads what no member shows, such as a file's text. Member.Name says what; see [FileText].
	ByInspection
)

// An Access is one link in a check's path. For an array, Member.Class is the array's type,
// and Member.Desc the type of what is read.
type Access struct {
	Kind   AccessKind
	Member Member
	Args   []Value
}

// Type returns the descriptor of what the access reads.
func (a Access) Type() string {
	if a.Kind == ByArgument {
		return parameter(a.Member.Desc, int(a.Args[0].Bits))
	}
	for i := range len(a.Member.Desc) {
		if a.Member.Desc[i] == ')' {
			return a.Member.Desc[i+1:]
		}
	}
	return a.Member.Desc
}

// Settings is a set of the JDK's global settings.
type Settings uint8

// The settings that a test can change, and a [Fixture] restore.
const (
	DefaultLocale Settings = 1 << iota
	DefaultTimeZone
	SystemProperties
	StandardStreams
	InterruptFlag
	// FixedDefaults has the fixture also set the default time zone to [FixedZone], and the default locale to US.
	FixedDefaults
)

// FixedZone needs no time zone database. It is not a whole number of hours from UTC, so that code which ignores it shows.
const FixedZone = "GMT+05:30"

// A Fixture is the global state that a test class saves before each test and restores after it.
type Fixture struct {
	// Fields are those that tests assign. A member's Name is that of a static field, and may go on through instance
	// fields, as in INSTANCE.limits.max. Containers are the fields whose object they change, and there Desc is that of
	// Map, Collection, an array or one of [Holders], or else [ThreadLocal] or [MadeOnFirstUse].
	Fields, Containers []Member
	Settings           Settings
}

// The containers that a fixture empties. Each test then gets a new object from the code that makes one on first use.
const (
	// ThreadLocal loses its value before and after each test.
	ThreadLocal = "Ljava/lang/ThreadLocal;"
	// MadeOnFirstUse is a field that is null when a test begins, and gets its old value back afterwards.
	MadeOnFirstUse = "Ljava/lang/Object;"
)

// Holders lists the containers of one value.
func Holders() []string {
	const atomic = "Ljava/util/concurrent/atomic/Atomic"
	return []string{atomic + "Integer;", atomic + "Long;", atomic + "Boolean;", atomic + "Reference;", "Ljava/lang/StringBuilder;", "Ljava/lang/StringBuffer;"}
}

// IsZero reports whether there is nothing to restore.
func (f Fixture) IsZero() bool { return len(f.Fields)+len(f.Containers) == 0 && f.Settings == 0 }

// A Frame is a place in the source.
type Frame struct {
	Class, Method string
	// File is "" and Line is 0 if the class has no debug information.
	File string
	Line int
}
