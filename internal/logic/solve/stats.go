package solve

import "time"

// A Stage is one link of the chain.
type Stage uint8

// The stages, in the order in which a query meets them.
const (
	StageSlice Stage = iota
	StageCache
	StageInterval
	StageOrder
	StageSearch
	StageRecent
	StageLinear
	StageBits
	StageNewton
	StageSplit
	StageCases
	StageExternal
	stageCount
)

// String returns the stage's name.
func (s Stage) String() string {
	return [stageCount]string{"slice", "cache", "interval", "order", "search", "recent", "linear", "bits", "newton", "split", "cases", "external"}[s]
}

// Stats counts a chain's work. Queries is Sat plus Unsat plus all Unknowns.
type Stats struct {
	Queries, Sat, Unsat int
	// Stages is indexed by Stage.
	Stages [stageCount]StageStats
	// Unknowns counts undecided queries by Result.Reason.
	Unknowns map[string]int
}

// StageStats counts the queries that a stage decided, and the time that it
// spent on all queries.
type StageStats struct {
	Answered int
	Time     time.Duration
}

// Add adds other to s.
func (s *Stats) Add(other Stats) {
	s.Queries += other.Queries
	s.Sat += other.Sat
	s.Unsat += other.Unsat
	for i, stage := range other.Stages {
		s.Stages[i].Answered += stage.Answered
		s.Stages[i].Time += stage.Time
	}
	for reason, n := range other.Unknowns {
		s.addUnknown(reason, n)
	}
}

// Time returns the time spent in all stages.
func (s Stats) Time() time.Duration {
	var total time.Duration
	for _, stage := range s.Stages {
		total += stage.Time
	}
	return total
}

func (s *Stats) addUnknown(reason string, n int) {
	if s.Unknowns == nil {
		s.Unknowns = make(map[string]int)
	}
	s.Unknowns[reason] += n
}
