package report

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"time"
)

// RecordVersion is the format of a [Record]. It grows when a key goes or changes its meaning.
const RecordVersion = 1

// A Record is the run record of one class. Its keys are MAZE's, but for formatVersion, settings and clew.
type Record struct {
	FormatVersion   int            `json:"formatVersion"`
	InvocationID    string         `json:"invocationId"`
	StartedAt       time.Time      `json:"startedAt"`
	FinishedAt      time.Time      `json:"finishedAt,omitzero"`
	Target          string         `json:"target"`
	Mode            string         `json:"mode"`
	Seed            int64          `json:"seed"`
	RequestedSearch SearchRequest  `json:"requestedSearch"`
	Configuration   []Strategy     `json:"configuration"`
	Search          Search         `json:"search"`
	Settings        map[string]any `json:"settings"`
	Outcome         string         `json:"outcome"`
	Error           string         `json:"error,omitempty"`
	Clew            *Findings      `json:"clew,omitempty"`
}

// A SearchRequest holds the flags that describe the search.
type SearchRequest struct {
	Strategies []string  `json:"strategies"`
	Heuristics []string  `json:"heuristics"`
	Weights    []float64 `json:"weights"`
	Plugins    []string  `json:"plugins"`
	ConfigFile string    `json:"configFile"`
}

// A Strategy is one strategy of a configuration, with the options that it was given.
type Strategy struct {
	Name    string         `json:"name"`
	Options map[string]any `json:"options"`
}

// Search lists the strategies and heuristics that ran, and the JARs of plugins.
type Search struct {
	Instances []Instance `json:"instances"`
	Plugins   []Plugin   `json:"plugins"`
}

// An Instance is one strategy or heuristic, with the options that were in effect.
type Instance struct {
	Location string `json:"location"`
	// Name is as the user gave it, and Implementation as it is registered.
	Name           string         `json:"name"`
	Implementation string         `json:"implementation"`
	Weight         float64        `json:"weight,omitzero"`
	Options        map[string]any `json:"options"`
}

// A Plugin is one JAR.
type Plugin struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Findings is the part of a record that MAZE does not have.
type Findings struct {
	Tests           int        `json:"tests"`
	Branches        int        `json:"branches"`
	BranchesCovered int        `json:"branchesCovered"`
	TargetPaths     PathCounts `json:"targetPaths,omitzero"`
	FallbackCalls   []Tally    `json:"fallbackCalls"`
	Unsupported     []Tally    `json:"unsupported"`
	PossibleBugs    []Bug      `json:"possibleBugs"`
	Replays         int        `json:"replays"`
	Disagreements   int        `json:"disagreements"`
}

// NewInvocationID returns a random UUID.
func NewInvocationID() string {
	var id [16]byte
	_, _ = rand.Read(id[:]) // It never fails.
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
}

// NewRecord returns the record of a class whose search starts now.
func NewRecord(invocationID, class string) *Record {
	return &Record{
		FormatVersion: RecordVersion, InvocationID: invocationID, StartedAt: time.Now().UTC(), Target: class,
		Configuration: []Strategy{}, Search: Search{Instances: []Instance{}, Plugins: []Plugin{}}, Outcome: "running",
	}
}

// Finish adds what came of the class. The error, if there is one, is why its run is not complete.
func (r *Record) Finish(c Class, err error) {
	r.FinishedAt, r.Outcome = time.Now().UTC(), "completed"
	if err != nil {
		r.Outcome, r.Error = "failed", err.Error()
	}
	unsupported := map[string]int64{}
	for _, gap := range c.Gaps {
		if gap.Kind == Unsupported {
			unsupported[gap.Reason] += int64(gap.Count)
		}
	}
	r.Clew = &Findings{
		Tests: c.Tests, Branches: c.Branches, BranchesCovered: c.BranchesCovered, TargetPaths: c.TargetPaths,
		FallbackCalls: append([]Tally{}, c.FallbackCalls...), Unsupported: MostFrequentFirst(unsupported),
		PossibleBugs: append([]Bug{}, c.Bugs...), Replays: c.Replays, Disagreements: c.Disagreements,
	}
}

// JSON returns the record as its file holds it.
func (r *Record) JSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // Constructors are named <init>.
	encoder.SetIndent("", "  ")
	err := encoder.Encode(r)
	return text.Bytes(), err
}
