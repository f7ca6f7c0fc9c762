package observe

import (
	"context"
	"slices"

	"clew/internal/input"
	"clew/internal/java/javatype"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// Contrast looks for a reading on which two versions of a subject differ after an input's call. Each surveyor runs one
// version, and the input must end alike on both. It returns the reading, after any that it takes to reach its value, or nil.
// It passes over those that are not wanted, and those that differed before the call already.
func Contrast(ctx context.Context, a, b *Surveyor, in *input.Input, limits vm.Limits, wanted func(name string) bool) []Reading {
	for _, sides := range [][2]*Surveyor{{a, b}, {b, a}} {
		here, there := sides[0], sides[1]
		readings := here.Survey(ctx, in, limits)
		if r := here.Result(); r.Thrown != nil { // Of an exception, only the class is a part of the behaviour.
			readings = slices.DeleteFunc(readings, func(reading Reading) bool { return reading.check.Root == len(r.Products)-1 })
		}
		limits := vm.Limits{Steps: limits.Steps + SurveySteps}
		differing := readApart(ctx, there, in, limits, readings)
		slices.SortStableFunc(differing, func(i, j int) int { return readings[i].Rank - readings[j].Rank })
		for _, i := range differing {
			for _, needed := range [][]Reading{readings[i : i+1], readings[:i+1]} {
				if wanted(readings[i].Name()) && StillDiffer(ctx, a, b, in, limits, needed) {
					return withBothStreams(needed)
				}
			}
		}
	}
	return nil
}

// withBothStreams puts a reading of the other standard stream before one of the output. A test that leaves one stream
// alone may assert nothing of the other, if something is printed there.
func withBothStreams(readings []Reading) []Reading {
	path := readings[len(readings)-1].check.Path
	if len(path) == 0 || !path[0].Inspects(testcase.Output, testcase.ErrorOutput) {
		return readings
	}
	other := inspection("", testcase.Output, testcase.StringType, rankField).Access
	if path[0].Inspects(testcase.Output) {
		other.Member.Name = testcase.ErrorOutput
	}
	return append([]Reading{{check: testcase.Check{Root: testcase.NoStep, Path: []testcase.Access{other}}}}, readings...)
}

// readApart lists the readings that have other values on another version. It goes on past one that the version lacks.
func readApart(ctx context.Context, other *Surveyor, in *input.Input, limits vm.Limits, readings []Reading) (differing []int) {
	for from, retries := 0, 0; from < len(readings) && retries < maxRetries; retries++ {
		_, values := Read(ctx, other.Executor, in, limits, readings[from:])
		for i, v := range values {
			if readings[from+i].contradicts(readings[from+i].Value, v) {
				differing = append(differing, from+i)
			}
		}
		from += len(values) + 1
	}
	return differing
}

// StillDiffer reports whether an input's call makes the last of some readings differ between two versions.
func StillDiffer(ctx context.Context, a, b *Surveyor, in *input.Input, limits vm.Limits, readings []Reading) bool {
	last := len(readings) - 1
	differ := func(x, y []testcase.Value) bool {
		return len(x) > last && len(y) > last && readings[last].contradicts(x[last], y[last])
	}
	_, x := Read(ctx, a.Executor, in, limits, readings)
	_, y := Read(ctx, b.Executor, in, limits, readings)
	return differ(x, y) && !differ(ReadBefore(ctx, a.Executor, in, limits, readings), ReadBefore(ctx, b.Executor, in, limits, readings))
}

func (r *Reading) contradicts(x, y testcase.Value) bool { return Contradict(r.check, x, y) }

// Contradict reports whether two values of a check differ for a caller. It makes no difference how often a mock is asked
// one question, and an argument that is [testcase.Anything] matches all.
func Contradict(c testcase.Check, x, y testcase.Value) bool {
	if c.Kind != testcase.OfCalls || x.IsZero() || y.IsZero() {
		return x.Contradicts(y)
	}
	isAlike := func(a, b testcase.Value) bool {
		return slices.EqualFunc(a.Elems, b.Elems, func(v, w testcase.Value) bool {
			return v.Equal(testcase.Anything()) || w.Equal(testcase.Anything()) || !v.Contradicts(w)
		})
	}
	method := c.Path[0].Member
	if verb, _ := splitVerb(method.Name); javatype.ResultOf(method.Desc) == "V" || slices.Contains(commandVerbs, verb) || slices.Contains(effectVerbs, verb) {
		return !slices.EqualFunc(x.Elems, y.Elems, isAlike)
	}
	hasOther := func(these, those []testcase.Value) bool {
		return slices.ContainsFunc(these, func(call testcase.Value) bool {
			return !slices.ContainsFunc(those, func(other testcase.Value) bool { return isAlike(call, other) })
		})
	}
	return hasOther(x.Elems, y.Elems) || hasOther(y.Elems, x.Elems)
}

// Name tells a reading from others, in any input, by the members that it goes through.
func (r *Reading) Name() (name string) {
	for _, link := range r.check.Path {
		name += "." + link.Member.Name
	}
	return name
}
