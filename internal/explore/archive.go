package explore

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"clew/internal/input"
	"clew/internal/java/cover"
	"clew/internal/vm"
)

// A Finding is an input that may become a test.
type Finding struct {
	Input *input.Input
	Mark  Mark
	Grade Grade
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

// A Mark is a kind of ending. Each is worth a test, even if it covers nothing new.
type Mark struct {
	// Target is set unless the run threw.
	Target *input.Target
	// Exception is the class thrown, or Unsupported what the interpreter lacked, and Origin is where.
	Exception, Unsupported string
	Origin                 vm.Place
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
func GradeOf(r *input.Result) Grade {
	switch {
	case r.Status != vm.Finished || r.Varies:
		return Unsure
	case r.Thrown != nil:
		return Throws
	}
	return Returns
}

// MarkOf says how a run ended. It reports false for a run that cannot be a test.
func MarkOf(r *input.Result) (Mark, bool) {
	switch {
	case r.Status == vm.Unsupported:
		return Mark{Target: r.Input.Target, Unsupported: r.Reason, Origin: r.Origin}, true
	case r.Status != vm.Finished || !r.Called || r.BlamesMock():
		return Mark{}, false
	case r.Thrown == nil && r.Input.Target.IsConstructor():
		return Mark{}, true // The tests of methods show that constructors return.
	case r.Thrown == nil:
		return Mark{Target: r.Input.Target}, true
	}
	mark := Mark{Exception: r.Thrown.Name, Origin: r.Origin}
	if mark.Exception == "java/lang/NullPointerException" && r.Input.HasNull() {
		mark.Origin.PC = 0 // One test for a method is enough to show that it refuses null.
	}
	return mark, true
}

// markOf is MarkOf, less the divisions by zero that the user did not ask for and that chance found.
func (x *exploration) markOf(r *input.Result) (Mark, bool) {
	mark, ok := MarkOf(r)
	return mark, ok && (x.Machine.SeekZeroDivisors || !mark.dividesByZero())
}

func (m Mark) dividesByZero() bool {
	return m.Exception == "java/lang/ArithmeticException" && m.Origin.IsDivision()
}

// A novelty remembers what runs have shown. Each worker has its own, so that the usual run takes no lock.
type novelty struct {
	// probes[g] holds the probes fired by runs of grade g or better.
	probes [grades]cover.Set
	marks  map[Mark]Grade
	last   Mark
}

func newNovelty(coverage *cover.Map) novelty {
	n := novelty{marks: map[Mark]Grade{{}: Returns}}
	for g := range n.probes {
		n.probes[g] = cover.NewSet(coverage.Probes())
	}
	return n
}

// add reports whether a run shows something that no run as good has shown.
func (n *novelty) add(r *input.Result, mark Mark) (isNew bool) {
	grade := GradeOf(r)
	if !n.probes[grade].Contains(r.Probes) {
		for _, set := range n.probes[grade:] {
			set.Union(r.Probes)
		}
		isNew = true
	}
	if mark != n.last {
		if best, ok := n.marks[mark]; !ok || grade < best {
			n.marks[mark], isNew = grade, true
		}
		if grade < Unsure {
			n.last = mark
		}
	}
	return isNew
}

// An archive holds the findings.
type archive struct {
	mutex    sync.Mutex
	known    novelty
	findings []*Finding
	paths    int
	// slow holds, by target, the slow run that got furthest.
	slow map[int]*Finding
}

func newArchive(coverage *cover.Map) archive {
	return archive{known: newNovelty(coverage), slow: map[int]*Finding{}}
}

// NewFinding records a run.
func NewFinding(r *input.Result, mark Mark) *Finding {
	return &Finding{Input: r.Input, Mark: mark, Grade: GradeOf(r), Probes: r.Probes.Clone(), Own: r.Own.Clone(), Steps: r.Steps}
}

func (a *archive) add(r *input.Result, mark Mark) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.known.add(r, mark) {
		a.findings = append(a.findings, NewFinding(r, mark))
	}
}

// maxSlowSteps keeps slow findings cheap to run again.
const maxSlowSteps = 200_000

// addSlow offers a run that passed its limit on steps. It counts for nothing while the search goes on, since it may never end.
func (a *archive) addSlow(r *input.Result) {
	if !r.Called || r.Steps > maxSlowSteps {
		return
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	best := a.slow[r.Input.Target.Index]
	if best == nil || cmp.Or(r.Probes.Count()-best.Probes.Count(), best.Input.Size()-r.Input.Size()) > 0 {
		best = NewFinding(r, Mark{})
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
func (a *archive) addPath(r *input.Result, mark Mark) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.paths == MaxPathTests {
		return false
	}
	a.paths++
	i := slices.IndexFunc(a.findings, func(f *Finding) bool { return f.Input == r.Input })
	if i < 0 {
		i, a.findings = len(a.findings), append(a.findings, NewFinding(r, mark))
	}
	a.findings[i].EndsPath = true
	return true
}

// covered returns the probes that findings fire, and a number that grows when they may have changed.
func (a *archive) covered(since int) (probes cover.Set, version int) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if since == len(a.findings) {
		return nil, since
	}
	return a.known.probes[Unsure].Clone(), len(a.findings)
}
