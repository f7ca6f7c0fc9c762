package blame

import (
	"regexp"
	"slices"
	"strings"

	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

const (
	assertionError = "java/lang/AssertionError"
	nullPointer    = "java/lang/NullPointerException"
	arithmetic     = "java/lang/ArithmeticException"
	classCast      = "java/lang/ClassCastException"
	arrayStore     = "java/lang/ArrayStoreException"
	noSuchElement  = "java/util/NoSuchElementException"
	illegalFormat  = "java/util/IllegalFormatException"
	dateTime       = "java/time/DateTimeException"
)

// outOfRange are the exceptions for an index or a size.
var outOfRange = []string{
	"java/lang/IndexOutOfBoundsException", "java/lang/NegativeArraySizeException",
	"java/nio/BufferOverflowException", "java/nio/BufferUnderflowException",
}

var (
	cannotHappen  = regexp.MustCompile(`(?i)(should(n't| not| never)|can('t|not| never)) (happen|occur|be reached|(get|reach|be) here)|\bunreachable (code|state)`)
	zeroDivisor   = regexp.MustCompile(`by zero|Division undefined`)
	divisionName  = regexp.MustCompile(`(?i)^(floor)?(div|mod$|modulo|rem$|remainder|quotient|inver|reciprocal)`)
	takesFromEnds = []string{"next", "previous", "pop", "peek", "first", "last", "element", "remove", "top", "dequeue", "take"}
)

// isAssertion reports whether the code says that it should never have got there.
func (c *crash) isAssertion() bool {
	return c.is(assertionError) || c.onPurpose && (strings.HasSuffix(c.lineage[0], "InternalError") || cannotHappen.MatchString(c.message))
}

func (c *crash) dividesByZero() bool { return c.is(arithmetic) && zeroDivisor.MatchString(c.message) }

// isAccident reports whether an exception of the JVM or the JDK is one that code runs into. The JDK's others are its
// preconditions, which the subject leaves to it.
func (c *crash) isAccident(u usage) bool {
	name := u.test.Last().Member.Name
	verb, _ := syntax.FirstWord(name)
	switch {
	case c.is(outOfRange...) || c.is(nullPointer, arrayStore):
		return true
	case c.is(classCast):
		return !slices.Contains(syntax.Words(name), "As") // The caller says of which class it is.
	case c.dividesByZero():
		return !divisionName.MatchString(name)
	case c.callee == name: // The subject wraps an object of the JDK, and so has its contract.
		return false
	case c.is(arithmetic):
		return strings.HasPrefix(c.message, "Non-terminating") || c.message == "Rounding necessary" && !u.mentions("java/math/RoundingMode", "java/math/MathContext")
	case c.is(noSuchElement, "java/util/EmptyStackException"):
		return !slices.Contains(takesFromEnds, verb) && !strings.HasSuffix(name, "First") && !strings.HasSuffix(name, "Last")
	case c.is("java/util/ConcurrentModificationException"):
		return !u.sharesObjects()
	case c.is("java/lang/UnsupportedOperationException"):
		return !u.mentions("java/util/Collections", "java/util/Arrays", "java/nio/", "java/lang/Class")
	case c.is(illegalFormat):
		return !u.passesText('%')
	case c.is(dateTime) && !u.refusesWith(dateTime):
		return strings.HasPrefix(c.message, "Invalid date") || strings.HasPrefix(c.message, "Unsupported ") && !u.mentions("java/time/temporal/", "java/time/format/")
	}
	return c.is("java/lang/IllegalStateException") && strings.HasPrefix(c.message, "Duplicate key ")
}

var (
	// HotSpot's messages say what was null, and of which class an object was.
	nullField = regexp.MustCompile(`because "[^"(]+\.[^"(]+" is null$`)
	castFrom  = regexp.MustCompile(`^(?:class )?([^ ]+)(?: cannot be cast to|$)`)
)

// Confirm returns the level of an exception that a JVM has shown, given what [Judge] said of the interpreter's.
func (l Level) Confirm(t testcase.Test, o testcase.Outcome) Level {
	seen := crash{lineage: o.Exception}
	switch {
	case seen.is(classCast, arrayStore):
		// The test chose the class of any object but an array or one of the subject's own making.
		class := strings.ReplaceAll(castFrom.ReplaceAllString(castFrom.FindString(o.Message), "$1"), ".", "/")
		if u := (usage{test: t}); class == "" || strings.Contains(o.Message, "java.lang.Comparable") || strings.HasPrefix(class, "java/") || u.mentions(class, "java/lang/Class") {
			return None
		}
		return min(l, Doubtful)
	case seen.is(nullPointer) && nullField.MatchString(o.Message):
		return min(l, Doubtful) // Another call may have to come first.
	}
	return l
}
