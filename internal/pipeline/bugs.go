package pipeline

import (
	"path"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/java/testfile"
	"clew/internal/report"
	"clew/internal/testcase"
)

// A sighting is a test that shows a possible bug. Only the strategy auto gives it a note.
type sighting struct {
	testfile.Note
	// test is "" if it was not written, since another test has its key or the team has accepted that.
	test string
	call []string
	// exception is "" if the test is disabled. The place of such a test is known only to the run that finds it.
	exception string
	place     testcase.Frame
	// passesNull and size choose among the tests that have no note.
	passesNull bool
	size       int
}

// notedSighting reads a test that has a note.
func notedSighting(name string, test *testfile.Member, exception string, place testcase.Frame) sighting {
	note, _ := test.Note()
	call := test.Call()
	return sighting{Note: note, test: name, call: call, exception: exception, place: place, size: len(strings.Join(call, ""))}
}

func (s sighting) method() string {
	method, _, _ := strings.Cut(s.Key, ":")
	return method
}

func (s sighting) rule() string { return strings.TrimPrefix(s.Key, s.method()+":") }

// sharesCause reports whether one mistake is likely to explain both. A line that throws may break a contract by that,
// and a number that overflows is then out of range.
func (s sighting) sharesCause(other sighting) bool {
	if s.Key == "" || other.Key == "" {
		return s.Key == other.Key && s.place == other.place && s.exception == other.exception
	}
	explains := func(a, b sighting) bool {
		return !b.Disabled && a.Kind != testcase.EndlessLoop && a.place.Line > 0 && a.place.Line == b.place.Line || a.Kind == testcase.Overflow && b.rule() == testcase.OutOfRange
	}
	return s.Key == other.Key || s.method() == other.method() && (explains(s, other) || explains(other, s))
}

func (s sighting) hasNullArgument() bool {
	return s.exception == "java/lang/NullPointerException" && s.passesNull
}

// groupByCause puts each sighting into the first group that has its cause.
func groupByCause(sightings []sighting) (groups [][]sighting) {
	for _, s := range sightings {
		if i := slices.IndexFunc(groups, func(group []sighting) bool { return slices.ContainsFunc(group, s.sharesCause) }); i >= 0 {
			groups[i] = append(groups[i], s)
		} else {
			groups = append(groups, []sighting{s})
		}
	}
	return groups
}

// guessPlace returns the place of another sighting with the same key, or else the start of the key's method, if the subject has that.
func (c *class) guessPlace(s sighting, all []sighting) testcase.Frame {
	if i := slices.IndexFunc(all, func(other sighting) bool { return other.Key == s.Key && other.place.Class != "" }); i >= 0 {
		return all[i].place
	}
	for _, class := range c.scope.classes {
		for _, m := range class.Methods {
			place := testcase.Frame{Class: class.Name, Method: m.Name, File: class.SourceFile}
			if m.Code != nil && m.Flags&classfile.Synthetic == 0 && place.Key() == s.method() {
				place.Line = m.Code.LineAt(0)
				return place
			}
		}
	}
	return testcase.Frame{}
}

// bugOf shows a group by the most telling of its sightings.
func bugOf(group []sighting) report.Bug {
	weigh := func(s sighting) []int {
		isWorse := map[bool]int{true: 1}
		return []int{isWorse[s.test == ""], int(s.Kind), isWorse[s.hasNullArgument()], s.size}
	}
	s := slices.MinFunc(group, func(a, b sighting) int { return slices.Compare(weigh(a), weigh(b)) })
	at := s.place
	bug := report.Bug{
		Key: s.Key, Exception: classfile.JavaName(s.exception), Message: s.Text, Class: classfile.JavaName(at.Class), File: at.File, Line: at.Line,
		Test: s.test, Disabled: s.Disabled, Call: s.call, NullArgument: s.hasNullArgument(),
	}
	if s.Key != "" {
		names := strings.Split(s.method(), ".")
		bug.Kind, bug.Method = s.Kind.String(), strings.Join(names[max(0, len(names)-2):], ".")
	}
	if s.Disabled {
		bug.Rule = s.rule()
	}
	if at.Class != "" {
		bug.Method = strings.ReplaceAll(path.Base(at.Class), "$", ".") + "." + at.SourceMethod()
	}
	for _, other := range group {
		symptom := report.Symptom{Key: other.Key, Line: other.place.Line}
		if (symptom.Key != bug.Key || symptom.Line != bug.Line) && !slices.Contains(bug.Also, symptom) {
			bug.Also = append(bug.Also, symptom)
		}
	}
	slices.SortStableFunc(bug.Also, func(a, b report.Symptom) int { return a.Line - b.Line })
	return bug
}

// acceptedKeys returns the keys of some new cases that the team has accepted, by name or as a symptom of one that it names.
func (c *class) acceptedKeys(cases []testcase.Case) map[string]bool {
	var sightings []sighting
	for _, tc := range cases {
		if tc.Flaw != nil {
			sightings = append(sightings, sighting{Note: testfile.NoteOf(tc), place: tc.Flaw.Place})
		}
	}
	isNamed := func(s sighting) bool {
		_, isNamed := c.opts.Steering.Accepted[s.Key]
		return isNamed
	}
	accepted := map[string]bool{}
	for _, group := range groupByCause(sightings) {
		for _, s := range group {
			accepted[s.Key] = accepted[s.Key] || slices.ContainsFunc(group, isNamed)
		}
	}
	return accepted
}

// summarizeBugs lists the possible bugs of the class's tests, given the sightings of all but the earlier disabled ones.
func (c *class) summarizeBugs(sightings []sighting) {
	for _, test := range c.earlier.disabled {
		sightings = append(sightings, notedSighting(test.Name, test, "", testcase.Frame{}))
	}
	for i, s := range sightings {
		if s.place.Class == "" && s.Key != "" {
			sightings[i].place = c.guessPlace(s, sightings)
		}
	}
	summary := &c.summary
	summary.Bugs, summary.AcceptedBugs = nil, nil
	for _, group := range groupByCause(sightings) {
		summary.Bugs = append(summary.Bugs, bugOf(group))
	}
	summary.AcceptBugs(c.opts.Steering.Accepted)
	// A bug that another test shows is not fixed. That a test has been enabled is news all the same.
	summary.Fixed = slices.DeleteFunc(slices.Clone(c.earlier.fixed), func(f report.Fix) bool {
		return f.How != report.Enabled && slices.ContainsFunc(sightings, func(s sighting) bool { return s.Key == f.Key })
	})
}

// locateBugs finds the source files of the class's bugs. No run record has their paths, which lead from the working directory.
func (c *class) locateBugs() {
	find := func(class, file string) string {
		found, _ := c.module.sources.Find(strings.ReplaceAll(class, ".", "/"), file, 0)
		return found
	}
	summary := &c.summary
	_, subjectFile := path.Split(summary.Source)
	for _, bugs := range [][]report.Bug{summary.Bugs, summary.AcceptedBugs} {
		for i, bug := range bugs {
			bugs[i].Path, summary.SourcePath = find(bug.Class, bug.File), find(summary.Name, subjectFile)
		}
	}
}
