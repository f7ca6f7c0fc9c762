package report

import (
	"crypto/rand"
	"fmt"
	"time"

	"clew/internal/explore/searchconfig"
)

// RecordVersion is the format of a [Record]. It grows when a key goes or changes its meaning.
const RecordVersion = 1

// A Record is the run record of one class. Its keys are MAZE's, but for formatVersion, settings, clew, inputs and searched.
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
	Clew            *Class         `json:"clew,omitempty"`
	Inputs          *Inputs        `json:"inputs,omitempty"`
	// Searched is the part of one budget that the class has had, over its starved searches in a row.
	Searched float64 `json:"searched,omitempty"`
}

// Incomplete is the outcome of a class that has a [Setback].
const Incomplete = "incomplete"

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
	Instances []searchconfig.Instance `json:"instances"`
	Plugins   []searchconfig.Plugin   `json:"plugins"`
}

// Inputs identify all that a class's tests were made from.
type Inputs struct {
	// Classes are the user's classes that the search read, by their internal names.
	Classes []string `json:"classes"`
	// Digest covers their bytes and the settings.
	Digest string `json:"digest"`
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
		Configuration: []Strategy{}, Search: Search{Instances: []searchconfig.Instance{}, Plugins: []searchconfig.Plugin{}}, Outcome: "running",
	}
}

// Finish adds what came of the class. The error, if there is one, is why its run is not complete.
func (r *Record) Finish(c Class, err error) {
	r.FinishedAt, r.Outcome = time.Now().UTC(), "completed"
	if err != nil {
		r.Outcome, r.Error = "failed", err.Error()
	}
	r.Clew = &c
}

// JSON returns the record as its file holds it.
func (r *Record) JSON() ([]byte, error) { return Encode(r, "  ") }
