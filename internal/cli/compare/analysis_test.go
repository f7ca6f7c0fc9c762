package compare

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"clew/internal/pipeline"
	"clew/internal/report"
)

// twoClasses has a limit of 1,000 steps. The second seed of "late" failed on class B.
func twoClasses() *analysis {
	covers := func(branches, of int, steps int64) *result {
		return &result{Branches: of, BranchesCovered: branches, Timeline: []report.Sample{{Steps: 10, Branches: 1}, {Steps: steps, Branches: branches}}}
	}
	c := &comparison{
		Plan:    Plan{Configurations: []Configuration{{Name: "early"}, {Name: "late"}}, Seeds: 2},
		shared:  pipeline.Options{MaxSteps: 1000},
		classes: []string{"A", "B"},
		trials: []trial{
			{0, "A", 0, covers(4, 4, 100), nil}, {0, "B", 0, covers(5, 10, 500), nil},
			{0, "A", 1, covers(2, 4, 100), nil}, {0, "B", 1, covers(5, 10, 500), nil},
			{1, "A", 0, covers(4, 4, 2000), nil}, {1, "B", 0, covers(10, 10, 2000), nil},
			{1, "A", 1, covers(4, 4, 2000), nil}, {1, "B", 1, nil, errors.New("<boom>")},
		},
	}
	return c.analyse()
}

func TestMeansTakeOnlyCompleteSeeds(t *testing.T) {
	a := twoClasses()
	mean, classA := a.Groups[0], a.Groups[1]
	for name, test := range map[string]struct{ got, want []float64 }{
		"mean of early":           {mean.Series[0].values[0], []float64{75, 50}},
		"mean of late":            {mean.Series[1].values[0], []float64{100}},
		"area":                    {classA.Series[0].values[1], []float64{25*0.99 + 75*0.9, 25*0.99 + 25*0.9}},
		"area, without leftovers": {classA.Series[1].values[1], []float64{24.75, 24.75}},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
	if p := classA.against(0, 1, 0); p.U != 3 || p.A12 != 0.75 {
		t.Errorf("late against early: %+v", p)
	}
}

func TestCurveRisesWhereCoverageDoes(t *testing.T) {
	a := twoClasses()
	// The axis runs from 10 to 1,000 steps, so 100 is its middle. The median is 25%, then 75%.
	if got, want := a.Plot(a.Groups[1]).Curves[0].Line, "M 0,195 300,195 300,65 600,65"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFailedRunsAreReported(t *testing.T) {
	a := twoClasses()
	if runs, err := runsCSV(a); err != nil || !strings.HasSuffix(string(runs), "\nlate,B,1,failed,<boom>,,,,,,,,,\n") {
		t.Errorf("runs.csv: %v\n%s", err, runs)
	}
	if html, err := page(a); err != nil || !strings.Contains(string(html), "late on B with seed 1: &lt;boom&gt;") {
		t.Errorf("the page: %v\n%s", err, html)
	}
}
