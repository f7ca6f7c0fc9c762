package compare

import (
	"fmt"
	"math"
	"slices"

	"clew/internal/report"
	"clew/internal/report/stats"
)

// A metric is a percentage that is measured for each trial.
type metric struct{ Key, Title string }

var metrics = [...]metric{{"branch-coverage", "Branch coverage of the tests"}, {"area", "Area under the coverage curve"}}

// allClasses names the group of means. No class can have that name.
const allClasses = "(mean of classes)"

// An analysis is all that the reports say.
type analysis struct {
	*comparison
	Axis            axis
	Complete, Total int
	Failures        []string
	// Groups has the mean of the classes first. A class without branches is in no group.
	Groups []group
}

// An axis measures how far a search has come: in seconds, or in steps if it has no time budget.
type axis struct {
	Steps bool
	Limit float64
}

func (x axis) of(s report.Sample) float64 {
	if x.Steps {
		return float64(s.Steps)
	}
	return s.Seconds
}

// A group compares the configurations on one class, or on the mean of all.
type group struct {
	Name     string
	Branches int
	Series   []series // one for each configuration
	Pairs    [len(metrics)][]pair
}

// A series is a configuration's sample in a group.
type series struct {
	Name string
	// observations has one entry for each seed: the results of the group's classes, whose mean is one value of the sample.
	observations [][]*result
	values       [len(metrics)][]float64
	Medians      [len(metrics)]stats.Median
}

// N is the size of the sample.
func (s series) N() int { return len(s.observations) }

// A pair compares two series, given by their indexes.
type pair struct {
	first, second int
	stats.Difference
	// Holm is P, adjusted for the other pairs of the group and metric.
	Holm float64
}

func (c *comparison) analyse() *analysis {
	a := &analysis{comparison: c, Axis: axis{Limit: c.shared.Budget.Seconds()}, Complete: c.complete(), Total: len(c.trials)}
	if c.shared.Budget == 0 {
		a.Axis = axis{Steps: true, Limit: float64(c.shared.MaxSteps)}
	}
	type cell struct {
		configuration int
		class         string
		seed          int64
	}
	results, branches := map[cell]*result{}, map[string]int{}
	for _, t := range c.trials {
		if t.result != nil {
			results[cell{t.configuration, t.class, t.seed}], branches[t.class] = t.result, t.result.Branches
		} else if t.err != nil {
			a.Failures = append(a.Failures, fmt.Sprintf("%s: %v", c.describe(&t), t.err))
		}
	}

	add := func(name string, classes ...string) {
		g := group{Name: name}
		for _, class := range classes {
			g.Branches += branches[class]
		}
		for i, configuration := range c.Configurations {
			s := series{Name: configuration.Name}
			for n := range c.Seeds {
				var observation []*result
				for _, class := range classes {
					observation = append(observation, results[cell{i, class, int64(c.shared.Seed) + int64(n)}])
				}
				// A seed counts only if all the classes have a result, since means over different classes cannot be compared.
				if !slices.Contains(observation, nil) {
					s.observations = append(s.observations, observation)
				}
			}
			s.measure(a.Axis)
			g.Series = append(g.Series, s)
		}
		g.test()
		a.Groups = append(a.Groups, g)
	}
	measurable := slices.DeleteFunc(slices.Clone(c.classes), func(class string) bool { return branches[class] == 0 })
	if len(measurable) > 1 {
		add(allClasses, measurable...)
	}
	for _, class := range measurable {
		add(class, class)
	}
	return a
}

func (s *series) measure(x axis) {
	for m, measure := range [len(metrics)]func(*result) float64{(*result).coverage, x.area} {
		s.values[m] = s.sample(measure)
		if s.N() > 0 {
			s.Medians[m] = stats.MedianOf(s.values[m])
		}
	}
}

func (s *series) sample(measure func(*result) float64) []float64 {
	var values []float64
	for _, observation := range s.observations {
		sum := 0.0
		for _, r := range observation {
			sum += measure(r)
		}
		// Equal means must tie, whatever the order in which their terms were rounded.
		values = append(values, math.Round(sum/float64(len(observation))*1e9)/1e9)
	}
	return values
}

// test compares each pair of series by each metric.
func (g *group) test() {
	for m := range metrics {
		var p []float64
		for i, first := range g.Series {
			for j, second := range g.Series {
				if i < j && first.N() > 0 && second.N() > 0 {
					difference := stats.Compare(first.values[m], second.values[m])
					g.Pairs[m], p = append(g.Pairs[m], pair{first: i, second: j, Difference: difference}), append(p, difference.P)
				}
			}
		}
		for i, adjusted := range stats.Holm(p) {
			g.Pairs[m][i].Holm = adjusted
		}
	}
}

func (r *result) percent(branches int) float64 { return 100 * float64(branches) / float64(r.Branches) }

func (r *result) coverage() float64 { return r.percent(r.BranchesCovered) }

// coverageAt is what the search had covered when it had come so far.
func (x axis) coverageAt(r *result, at float64) float64 {
	covered := 0
	for _, s := range r.Timeline {
		if x.of(s) > at {
			break
		}
		covered = s.Branches
	}
	return r.percent(covered)
}

// area is the search's mean coverage up to the limit. A search that ends early keeps what it has.
func (x axis) area(r *result) float64 {
	area, covered := 0.0, 0
	for _, s := range r.Timeline {
		area += r.percent(s.Branches-covered) * max(0, 1-x.of(s)/x.Limit)
		covered = s.Branches
	}
	return area
}
