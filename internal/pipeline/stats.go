package pipeline

import (
	"time"

	"clew/internal/explore"
	"clew/internal/logic/solve"
	"clew/internal/report"
	"clew/internal/suite"
)

// newStats divides a class's time, from its start until now, into phases. Its search began and ended in between.
func newStats(start, began, ended time.Time, workerCount int, found *explore.Result, tests *suite.Suite, timeline []report.Sample) *report.Stats {
	s := &report.Stats{
		Paths: found.Paths, Steps: found.Steps, Queries: found.Solver.Queries,
		Stages: []report.Phase{}, Timeline: append([]report.Sample{}, timeline...),
	}
	workers := time.Duration(workerCount)
	for stage, work := range found.Solver.Stages {
		if work.Time > 0 || work.Answered > 0 {
			s.Stages = append(s.Stages, report.Phase{Name: solve.Stage(stage).String(), Seconds: (work.Time / workers).Seconds(), Answered: work.Answered})
		}
	}
	add := func(name string, took time.Duration) {
		s.Phases = append(s.Phases, report.Phase{Name: name, Seconds: took.Seconds()})
	}
	solving, took := found.Solver.Time()/workers, tests.Took
	add(report.StartUp, began.Sub(start))
	add(report.Searching, ended.Sub(began)-solving)
	add(report.Solving, solving)
	add(report.Shrinking, took.Shrinking)
	add(report.Mutants, took.Mutants)
	add(report.Replay, took.Replay)
	add(report.Printing, time.Since(ended)-took.Shrinking-took.Mutants-took.Replay)
	return s
}
