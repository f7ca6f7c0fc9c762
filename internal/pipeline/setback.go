package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/input/catalog"
	"clew/internal/platform/memlimit"
	"clew/internal/report"
	"clew/internal/suite"
)

// enoughShare is the part of its time that a search must get, for its class to count as done.
const enoughShare = 0.5

// fewSteps is less than a search takes in any time at all, even if none of its paths can become a test.
const fewSteps = 10_000

// noteSetbacks says in the summary what, if anything, kept the search and its replays from doing their work.
// kills is how many of the module's JVMs had been killed before the search.
func (g *generation) noteSetbacks(tests *suite.Suite, kills int) {
	found, summary := g.found, &g.summary
	ranOut := found.Stop == budget.ErrTime.Error() || found.Stop == explore.ErrPlateau.Error()
	switch failure := g.module.jvms.fallback.TakeFailure(); {
	case failure != nil:
		summary.Setback = &report.Setback{Cause: "the search had no JVM for its calls", Remedy: failure.Error()}
	case g.module.jvms.kills() > kills:
		summary.Setback = &report.Setback{Cause: "its JVM was killed from outside", Remedy: "check that the machine has memory to spare, and run the same command again"}
	// A strategy keeps every pending state, so the limit is its usual end.
	case found.Stop == budget.ErrMemory.Error() && (g.opts.isAuto() || len(found.Findings) == 0):
		summary.Setback, summary.Needs = &report.Setback{Cause: "the search ran out of memory", Remedy: g.run.heap.remedy}, nil
	case ranOut && len(found.Findings)+len(found.Gaps) == 0 && found.Steps < fewSteps:
		summary.Setback, summary.Needs = &report.Setback{Cause: "the search was starved: it ran no path to its end in its time", Remedy: "give it a larger budget"}, nil
	case tests.Late > 0:
		summary.Setback = &report.Setback{Cause: "the run had to end before all its tests were replayed", Remedy: "run the same command again"}
	case ranOut && g.share < enoughShare:
		g.noteStarvation()
	}
}

// noteStarvation notes that the machine was too busy. Under a tight CPU quota it always is, so the shares of successive runs add up.
func (g *generation) noteStarvation() {
	g.record.Searched = g.searchedBefore + g.share
	if g.record.Searched < 1 {
		g.summary.Needs, g.summary.Setback = nil, &report.Setback{
			Cause:  fmt.Sprintf("the search was starved: the machine was busy, and gave it %.0f%% of the CPU time that its budget assumes", 100*g.share),
			Remedy: "run the same command again",
		}
	}
}

// readSearched returns [report.Record.Searched] of the class's last run, if that was starved.
func (c *class) readSearched() float64 {
	record := c.module.records.load(c.target)
	if record == nil || record.Outcome != report.Incomplete {
		return 0
	}
	return record.Searched
}

// shareOf returns the part of a time that is left after a loss.
func shareOf(took, lost time.Duration) float64 { return max(0, 1-lost.Seconds()/took.Seconds()) }

// noteErrors gives a class that has no tests a setback, if an error is the cause. failures are those of its replays.
func (c *class) noteErrors(failures []string) {
	summary := &c.summary
	if summary.Tests > 0 || summary.Setback != nil {
		return
	}
	for _, gap := range summary.Gaps {
		switch {
		case gap.Kind == report.Untestable && strings.HasSuffix(gap.Reason, catalog.IsMissing):
			failures = append(failures, strings.TrimSuffix(gap.Reason, catalog.IsMissing)+notOnClasspath)
		case gap.Kind == report.Unsupported && strings.HasPrefix(gap.Reason, anInitializer):
			failures = append(failures, "no test gets past "+gap.Reason)
		case gap.Kind == report.Fault:
			failures = append(failures, internalError+": "+gap.Reason)
		}
	}
	if len(summary.Rejected) > 0 && strings.Contains(summary.Rejected[0].Reason, "not compile") {
		failures = append(failures, lastCheckRejects+": "+summary.Rejected[0].Reason)
	}
	if len(failures) > 0 {
		summary.Setback, summary.Needs = setbackOf(failures[0]), nil
	}
}

// The words by which the causes of errors are told apart. The first three are the JVM's and the interpreter's.
const (
	notOnClasspath   = " is not on the classpath"
	killsJVM         = "kills the JVM"
	anInitializer    = "the static initializer of "
	internalError    = "an internal error"
	lastCheckRejects = "the last check rejects every test"
)

// remedies has what to do about a cause that contains some words. The first match counts.
var remedies = [][2]string{
	{lastCheckRejects, "check that the classpath is the one that the build's tests have; -l DEBUG shows the tests"},
	{internalError, "please report it, with the output of -l DEBUG"},
	{notOnClasspath, "add the JAR or the directory that has it to --classpath, or to the build's dependencies"},
	{"NoClassDefFoundError", "add the JAR or the directory that has that class to --classpath, or to the build's dependencies"},
	{"runs out of memory", "give the JVM a larger heap, as with --jvm-arg=-Xmx1g"},
	{killsJVM, "check that the machine has memory to spare, or leave the class out with --exclude"},
	{"needs a newer JDK", "set JAVA_HOME to that JDK"},
	{"UnsatisfiedLinkError", "name the native library's directory with --jvm-arg=-Djava.library.path=DIR"},
	{anInitializer, "give the initializer what it needs, such as a property with --jvm-arg=-DNAME=VALUE, or leave the class out with --exclude"},
}

// setbackOf adds the remedy to the cause of an error.
func setbackOf(cause string) *report.Setback {
	// These reasons are written to follow the name of a method.
	if verb, _, _ := strings.Cut(cause, " "); verb == "runs" || verb == "kills" || verb == "needs" {
		cause = "its code " + cause
	}
	s := &report.Setback{Cause: cause, Remedy: "compile the classes again, and check that the classpath has the versions that they were compiled against"}
	if i := slices.IndexFunc(remedies, func(r [2]string) bool { return strings.Contains(cause, r[0]) }); i >= 0 {
		s.Remedy = remedies[i][1]
	}
	if limit, isLimited := memlimit.Tightest(); isLimited && strings.Contains(cause, killsJVM) {
		s.Remedy = limit.Remedy()
	}
	return s
}

// kills counts the JVMs for replays and for the fallback that were killed from outside.
func (j *jvms) kills() int { return j.replay.Kills() + j.fallback.Kills() }
