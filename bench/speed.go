package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"clew/internal/report"
)

// timeTo returns when the search first had the given percentage of the class's branches, start-up included.
func timeTo(t trial, percent int) string {
	for _, sample := range t.reported.Stats.Timeline {
		if 100*sample.Branches >= percent*t.branches.total {
			return fmt.Sprintf("%.3f s", t.reported.Stats.Seconds(report.StartUp)+sample.Seconds)
		}
	}
	return "-"
}

// printSpeed prints the rates of each trial that has statistics, and then where each tool's time went.
func printSpeed(out io.Writer, trials []trial, tools []tool) {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.reported == nil || t.reported.Stats == nil })
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\nclass\ttool\tto 80%\tto 90%\tto 100%\tpaths\tpaths/s\tsteps/s\tqueries\t")
	for _, t := range trials {
		searching := t.reported.Stats.Seconds(report.Searching, report.Solving)
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%d\t%.0f\t%.1f M\t%d\t\n", t.class, t.tool, timeTo(t, 80), timeTo(t, 90), timeTo(t, 100),
			t.reported.Stats.Paths, float64(t.reported.Stats.Paths)/searching, float64(t.reported.Stats.Steps)/searching/1e6, t.reported.Stats.Queries)
	}
	_ = table.Flush() // As with every row, a closed output is no reason to stop.
	for _, tool := range tools {
		if own := slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.tool != tool.name }); len(own) > 0 {
			printShares(out, own)
		}
	}
}

func printShares(out io.Writer, trials []trial) {
	var phases, stageTimes, answers shares
	var wall, queries, logRates float64
	for _, t := range trials {
		wall, queries = wall+t.wall.Seconds(), queries+float64(t.reported.Stats.Queries)
		logRates += math.Log(float64(max(t.reported.Stats.Paths, 1)) / t.reported.Stats.Seconds(report.Searching, report.Solving))
		for _, phase := range t.reported.Stats.Phases {
			phases.add(phase.Name, phase.Seconds)
		}
		for _, stage := range t.reported.Stats.Stages {
			stageTimes.add(stage.Name, stage.Seconds)
			answers.add(stage.Name, float64(stage.Answered))
		}
	}
	phases.add("process start and exit", wall-phases.sum)
	answers.add("undecided", queries-answers.sum)
	fmt.Fprintf(out, "\n%s: %.0f paths/s, as a geometric mean\n", trials[0].tool, math.Exp(logRates/float64(len(trials))))
	fmt.Fprintf(out, "  wall time: %s\n  of which solving: %s\n  answers to %.0f queries: %s\n", phases.of(wall), stageTimes.of(wall), queries, answers.of(queries))
}

// shares sums amounts by name, in the order in which the names first come.
type shares struct {
	names   []string
	amounts []float64
	sum     float64
}

func (s *shares) add(name string, amount float64) {
	if !slices.Contains(s.names, name) {
		s.names, s.amounts = append(s.names, name), append(s.amounts, 0)
	}
	s.amounts[slices.Index(s.names, name)] += amount
	s.sum += amount
}

func (s *shares) of(whole float64) string {
	var parts []string
	for i, name := range s.names {
		if s.amounts[i] > 0 {
			parts = append(parts, fmt.Sprintf("%s %.1f%%", name, 100*s.amounts[i]/whole))
		}
	}
	if parts == nil {
		return "none"
	}
	return strings.Join(parts, ", ")
}
