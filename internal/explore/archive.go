package explore

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// A Finding is an input that may become a test.
type Finding struct {
	Input  *input.Input
	Ending Ending
	Grade  Grade
	// Probes are those that its run fired, and Steps is how long that took.
	Probes cover.Set
	Steps  int64
	// Own leaves out the probes that only its set-up fired.
	Own cover.Set
	// EndsPath says that the finding stands for a completed path, whatever it covers.
	EndsPath bool
	// Slow says that the run passed its limit on steps. A JVM may finish it all the same.
	Slow bool
}

// An Ending is a way for a run to end: a target returns, a place throws some exception, or the interpreter cannot go on.
// Each is worth a test, even if that covers nothing new, but for the zero Ending and the incidental ones.
type Ending struct {
	// Target is set unless the run threw.
	Target *input.Target
	// Exception is the class thrown, or Unsupported what the interpreter lacked, and Origin is where.
	Exception, Unsupported string
	Origin                 vm.Place
	// Response is the kind of response to a request.
	Response string
	// Incidental says that the ending is no reason for a test by itself.
	Incidental bool
	// PassedOn says, in a realistic Space, that the exception is that of another class's validation.
	PassedOn bool
}

// A Grade says how good a test a run makes. Lower is better.
type Grade uint8

// The grades.
const (
	Returns Grade = iota
	Throws
	// Unsure is a run that the interpreter could not finish, or whose course may differ on a JVM.
	Unsure
	grades
)

// GradeOf grades a run.
func GradeOf(r *execute.Result) Grade {
	switch {
	case r.Status != vm.Finished || r.Varies:
		return Unsure
	case r.Thrown != nil:
		return Throws
	}
	return Returns
}

// EndingOf says how a run ended. It reports false for a run that cannot be a test.
func EndingOf(r *execute.Result) (Ending, bool) {
	switch {
	case r.Refused && !r.Called:
		return Ending{}, false
	case r.Status == vm.Unsupported:
		return Ending{Target: r.Input.Target, Unsupported: r.Reason, Origin: r.Origin}, true
	case r.Status != vm.Finished || !r.Called || r.BlamesMock() || isMisuse(r):
		return Ending{}, false
	case r.Response != nil && r.Thrown == nil:
		return Ending{Target: r.Input.Target, Response: r.Response.Kind, Incidental: r.Response.IsIncidental}, !r.Response.IsMoot
	case r.Thrown == nil && r.Input.Target.GivesFunction && r.Final().Bits != 0:
		return Ending{}, false // The test that calls the function shows more.
	case r.Thrown == nil && r.Input.Target.IsConstructor():
		return Ending{}, true // The tests of methods show that constructors return.
	case r.Thrown == nil:
		return Ending{Target: r.Input.Target, Incidental: isIncidental(r)}, true
	}
	ending := Ending{Exception: r.Thrown.Name, Origin: r.Origin, PassedOn: isPassedOn(r)}
	ending.Incidental = ending.PassedOn || isIncidental(r)
	if ending.Exception == nullPointer && r.Input.HasNull() {
		ending.Origin.PC = 0 // One test for a method is enough to show that it refuses null.
	}
	return ending, true
}

// endingOf is [EndingOf], but refuses a division by zero unless the user has asked for those.
func (x *exploration) endingOf(r *execute.Result) (Ending, bool) {
	ending, ok := EndingOf(r)
	return ending, ok && (x.Machine.SeekZeroDivisors || !ending.dividesByZero())
}

func (m Ending) dividesByZero() bool {
	return m.Exception == "java/lang/ArithmeticException" && m.Origin.IsDivision()
}

// A novelty remembers what runs have shown. Each worker has its own, so that the usual run takes no lock.
type novelty struct {
	// probes[g] holds the probes fired by runs of grade g or better.
	probes  [grades]cover.Set
	endings map[Ending]Grade
	// last spares most runs a look into the map.
	last Ending
}

func newNovelty(coverage *cover.Map) novelty {
	n := novelty{endings: map[Ending]Grade{{}: Returns}}
	for g := range n.probes {
		n.probes[g] = cover.NewSet(coverage.Probes())
	}
	return n
}

// lacks reports whether add would take a run for new.
func (n *novelty) lacks(r *execute.Result, ending Ending) bool {
	best, ok := n.endings[ending]
	return !ok || GradeOf(r) < best || n.lacksProbes(r)
}

// lacksProbes reports whether a run fires a probe that none as good has. What the guard has stopped will be no test,
// so the search must go on to find another way there.
func (n *novelty) lacksProbes(r *execute.Result) bool {
	return !r.Refused && !n.probes[GradeOf(r)].Contains(r.Probes)
}

// add reports whether a run shows something that no run as good has shown.
func (n *novelty) add(r *execute.Result, ending Ending) (isNew bool) {
	grade := GradeOf(r)
	if n.lacksProbes(r) {
		for _, set := range n.probes[grade:] {
			set.Union(r.Probes)
		}
		isNew = true
	}
	if ending != n.last {
		if best, ok := n.endings[ending]; !ok || grade < best {
			n.endings[ending], isNew = grade, true
		}
		if grade < Unsure {
			n.last = ending
		}
	}
	return isNew
}

// An archive holds the findings of all workers.
type archive struct {
	mutex    sync.Mutex
	known    novelty
	findings []*Finding
	// paths counts the findings that addPath has kept.
	paths int
	// slow holds, by target, the slow run that got furthest.
	slow map[int]*Finding
	cut  []cutRun
}

func newArchive(coverage *cover.Map) archive {
	return archive{known: newNovelty(coverage), slow: map[int]*Finding{}}
}

// NewFinding records a run.
func NewFinding(r *execute.Result, ending Ending) *Finding {
	return &Finding{Input: r.Input, Ending: ending, Grade: GradeOf(r), Probes: r.Probes.Clone(), Own: r.Own.Clone(), Steps: r.Steps}
}

func (a *archive) add(r *execute.Result, ending Ending) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	isNew := a.known.add(r, ending)
	if isNew {
		a.findings = append(a.findings, NewFinding(r, ending))
	}
}

// maxSlowSteps keeps slow findings cheap to run again.
const maxSlowSteps = 200_000

// addSlow offers a run that passed its limit on steps. It counts for nothing while the search goes on, since it may never end.
func (a *archive) addSlow(r *execute.Result) {
	if !r.Called || r.Steps > maxSlowSteps {
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	best := a.slow[r.Input.Target.Index]
	if best == nil || cmp.Or(r.Probes.Count()-best.Probes.Count(), best.Input.Size()-r.Input.Size()) > 0 {
		best = NewFinding(r, Ending{})
		best.Slow, a.slow[r.Input.Target.Index] = true, best
	}
}

// all returns the findings, and then the slow ones that cover more.
func (a *archive) all(coverage *cover.Map) []*Finding {
	findings, covered := a.findings, coverage.Goals(a.known.probes[Unsure])
	for _, target := range slices.Sorted(maps.Keys(a.slow)) {
		if f := a.slow[target]; !covered.Contains(coverage.Goals(f.Probes)) {
			findings = append(findings, f)
		}
	}
	return findings
}

// MaxPathTests bounds the tests that add nothing but a path. A search can complete
// millions of paths, and a Java class holds only some thousands of methods.
const MaxPathTests = 1000

// addPath keeps a completed path, and reports whether there was room.
func (a *archive) addPath(r *execute.Result, ending Ending) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.paths == MaxPathTests {
		return false
	}
	a.paths++
	i := slices.IndexFunc(a.findings, func(f *Finding) bool { return f.Input == r.Input })
	if i < 0 {
		i, a.findings = len(a.findings), append(a.findings, NewFinding(r, ending))
	}
	a.findings[i].EndsPath = true
	return true
}

// covered returns the probes that findings fire, and a version that grows when they may have changed.
// The probes are nil if the version is still the given one.
func (a *archive) covered(since int) (probes cover.Set, version int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if since == len(a.findings) {
		return nil, since
	}
	return a.known.probes[Unsure].Clone(), len(a.findings)
}
