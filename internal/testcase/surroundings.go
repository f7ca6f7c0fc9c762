package testcase

import "slices"

// What a [Provide] step gives a test, as the Name of its Member.
const (
	// DirectExecutor is an Executor or an ExecutorService, as Member.Class says, that runs each task in the caller's thread.
	DirectExecutor = "directExecutor"
	// StandardInput makes System.in read the text Args[0].
	StandardInput = "standardInput"
	// Output and ErrorOutput start to collect what goes to System.out and to System.err. As inspections, they read that.
	Output      = "output"
	ErrorOutput = "errorOutput"

	// The others give the Path, the File or the String, as Member.Class says, of Args[0] in the test's temporary directory.

	// MissingFile leaves nothing there.
	MissingFile = "missingFile"
	// TextFile writes the text Args[1] there.
	TextFile = "textFile"
	// Directory makes a directory. With more arguments, it holds a file of the name Args[1] and the text Args[2].
	Directory = "directory"
)

// What a [ByInspection] access reads, as the Name of its Member. Text has \n for each \r\n.
const (
	// FileText and FileExists are of the file Args[0] in the test's temporary directory.
	FileText   = "fileText"
	FileExists = "fileExists"
	// RuntimeClass is the internal name of an object's class.
	RuntimeClass = "runtimeClass"
	// Elements is a List of those of a Stream or a Collection, as Member.Class says. A test makes it once for each.
	Elements = "elements"
	// Failure is the exception with which a Future has ended.
	Failure = "failure"
)

// FutureSeconds is how long a test waits for a Future.
const FutureSeconds = 5

// Provides reports whether the step is a [Provide] of one of some things.
func (s Step) Provides(names ...string) bool {
	return s.Kind == Provide && slices.Contains(names, s.Member.Name)
}

// Inspects reports whether the access is the inspection of one of some things.
func (a Access) Inspects(names ...string) bool {
	return a.Kind == ByInspection && slices.Contains(names, a.Member.Name)
}

// CapturesOutput reports whether the test collects what is printed. Its first run may differ from the later ones, since a
// static initializer may keep the stream.
func (t Test) CapturesOutput() bool {
	return slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Provides(Output, ErrorOutput) })
}

// IgnoresLineEnds reports whether the check reads a text with \n in place of the system's line separator. No other check calls replace.
func (c Check) IgnoresLineEnds() bool {
	return len(c.Path) > 0 && c.Path[len(c.Path)-1].Member.Class == "java/lang/String" && c.Path[len(c.Path)-1].Member.Name == "replace"
}
