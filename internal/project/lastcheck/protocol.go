package lastcheck

// This file defines what Go and the Java in java/ must agree on. The JVM carries out a request, and reports events as it goes.

//go:generate go run clew/internal/platform/wire/javaconst java/Protocol.java clew.check protocol.go

// A request starts each message to the JVM. Check.java dispatches them.
type request uint8

const (
	// requestCompile holds a source file, a classpath, the classes of the module to patch or "", and javac's flags.
	// Each of its events is an error: a line, or noLine, and a message.
	requestCompile request = iota
	// requestRun holds an archive of classes, the test class, the version of JUnit or noJUnit, the ids of the tests to run or none
	// for all, and a count of rows, each of which is a parameterized test's id and its cells. Each of its events is a status
	// and a test's id, or "" for the whole class. Each row starts and ends as a test does.
	requestRun
)

// A status says what has become of a test. Results.java reports them.
type status uint8

const (
	statusStarted status = iota
	statusPassed
	// statusFailed is followed by the exception's message, its line in the test or noLine, and its class and superclasses.
	statusFailed
	// statusStopped is followed by the guard's reason.
	statusStopped
)

// noJUnit is the version of JUnit for tests that TestNG runs.
const noJUnit = 0

// noLine is the line of what happened outside the file, or outside the test.
const noLine = 0
