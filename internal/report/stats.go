package report

import (
	"fmt"
	"strings"
)

// Stats say where a class's time went.
type Stats struct {
	// Paths are those that a strategy completed, or the inputs that auto ran. Steps are the instructions of the search.
	Paths int64 `json:"paths"`
	Steps int64 `json:"steps"`
	// Phases divide the wall time.
	Phases []Phase `json:"phases"`
	// Queries counts those of the search. Stages divides the solving phase among the stages of the solver chain that were used.
	Queries  int      `json:"queries"`
	Stages   []Phase  `json:"solverStages"`
	Timeline []Sample `json:"timeline"`
}

// A Phase is a part of the wall time. Time that workers spend in parallel is averaged over them.
type Phase struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
	// Answered counts the queries that a stage of the solver decided.
	Answered int `json:"answered,omitempty"`
}

// The names of the phases.
const (
	StartUp   = "start-up"
	Searching = "search"
	Solving   = "solving"
	Shrinking = "shrinking"
	Mutants   = "mutants"
	Replay    = "replay"
	Printing  = "printing"
	Checking  = "last check"
)

// Seconds sums the phases with the given names.
func (s *Stats) Seconds(names ...string) (seconds float64) {
	for _, phase := range s.Phases {
		for _, name := range names {
			if phase.Name == name {
				seconds += phase.Seconds
			}
		}
	}
	return seconds
}

func (s *Stats) lines() []string {
	if s == nil {
		return nil
	}
	var phases, stages []string
	for _, phase := range s.Phases {
		phases = append(phases, fmt.Sprintf("%s %.3f s", phase.Name, phase.Seconds))
	}
	undecided := s.Queries
	for _, stage := range s.Stages {
		undecided -= stage.Answered
		if stage.Answered > 0 {
			stages = append(stages, fmt.Sprintf(", %d by %s", stage.Answered, stage.Name))
		}
	}
	return []string{
		"time: " + strings.Join(phases, ", "),
		fmt.Sprintf("search: %d paths, %d steps", s.Paths, s.Steps),
		fmt.Sprintf("queries: %d%s, %d undecided", s.Queries, strings.Join(stages, ""), undecided),
	}
}
