package pipeline

import (
	"strings"
	"testing"

	"clew/internal/explore"
	"clew/internal/explore/budget"
	"clew/internal/jvm"
	"clew/internal/report"
	"clew/internal/suite"
)

func TestWhichSearchesAreNotDone(t *testing.T) {
	some := []*explore.Finding{{}}
	for name, c := range map[string]struct {
		stop          error
		findings      []*explore.Finding
		share, before float64
		kills, late   int
		want          string
	}{
		"had its time":           {stop: budget.ErrTime, findings: some, share: 0.6},
		"finished, though slow":  {stop: explore.ErrCovered, findings: some, share: 0.1},
		"starved":                {stop: budget.ErrTime, findings: some, share: 0.3, want: "gave it 30%"},
		"starved into a plateau": {stop: explore.ErrPlateau, findings: some, share: 0.3, want: "starved"},
		"starved often enough":   {stop: budget.ErrTime, findings: some, share: 0.3, before: 0.9},
		"ran no path":            {stop: budget.ErrTime, share: 1, want: "ran no path"},
		"out of memory":          {stop: budget.ErrMemory, share: 1, want: "raise --max-memory"},
		"lost its JVM":           {stop: explore.ErrCovered, findings: some, share: 1, kills: 1, want: "killed"},
		"cut off":                {stop: explore.ErrCovered, findings: some, share: 1, late: 1, want: "had to end"},
	} {
		g := &generation{share: c.share, found: &explore.Result{Stop: c.stop.Error(), Findings: c.findings}, class: &class{
			run: &run{heap: heapLimit{remedy: "raise --max-memory"}}, opts: &Options{Strategy: StrategyAuto}, searchedBefore: c.before, record: &report.Record{},
			module: &module{jvms: &jvms{replay: &jvm.Worker{}, fallback: jvm.NewLoneFallback(jvm.Options{})}},
		}}
		g.noteSetbacks(&suite.Suite{Late: c.late}, -c.kills)
		if got := g.summary.Setback; (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.String(), c.want) {
			t.Errorf("%s: the setback is %v, want one with %q", name, got, c.want)
		}
	}
}
