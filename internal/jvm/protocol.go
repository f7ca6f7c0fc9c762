package jvm

// This file defines what Go and the worker's Java must agree on. So do packages testcase and foreign, with their kinds.
//
// Clew first sends the worker's setup (process.go), and the worker answers with replyDone once its guard is up. Each later
// frame starts with a request or a reply. To add a request, add a constant, run go generate, and give it a case in Worker.java.

//go:generate go run clew/internal/platform/wire/javaconst java/Protocol.java clew.worker protocol.go ../testcase/*.go ../testcase/foreign/*.go

// A request says what a frame from Clew asks for.
type request uint8

const (
	// requestReplay holds a batch of tests. Each test gets a reply as it ends, with its outcome (replay.go).
	requestReplay request = iota
	// requestCall holds a call for the interpreter, and gets one reply (fallback.go).
	requestCall
	// requestService is for the worker's [Service]. It gets any number of replyEvent, then one other reply (service.go).
	requestService
	// requestHarmAnswer answers a replyHarmQuestion, and gets no reply.
	requestHarmAnswer
)

// A reply says what a frame from the worker means.
type reply uint8

const (
	// replyDone holds a result. The JVM can take more work.
	replyDone reply = iota
	// replyRestart holds a result, but the JVM must be replaced.
	replyRestart
	// replyRetry is replyRestart for a result that something left by an earlier test may have caused.
	replyRetry
	// replyEvent holds a service's report of its progress.
	replyEvent
	// replyCrash holds the stack trace of an exception that a service did not catch.
	replyCrash
	// replyHarmQuestion asks, at any time, what harm some code could do. It holds a guard.Code.
	replyHarmQuestion
)

// The files that the worker reads.
const (
	// guardFile, in the worker's JAR, holds the classes of the guard's checks and then the patches of the JDK.
	guardFile = "guard.bin"
	// forbiddenFile, in the worker's directory, holds further patches, for the JDK's methods that the user forbids.
	forbiddenFile = "forbidden.bin"
	// serviceJar, in the worker's directory, holds the classes of its [Service].
	serviceJar = "service.jar"
)
