package search

import (
	"errors"
	"math/rand/v2"
)

// Extensions are strategies and heuristics to offer beside the shipped ones.
type Extensions struct {
	Strategies []Registration[Strategy]
	Heuristics []Registration[Heuristic]
}

// A Registration names a [Strategy] or a [Heuristic] for the command line and for --search-config.
type Registration[T any] struct {
	// Name and Aliases match in any letter case.
	Name    string
	Aliases []string
	// Modes lists the modes that it supports, or is empty for all. Any other is refused before the search starts.
	Modes []Mode
	// New makes an instance for one class. An error fails the run before the search starts.
	New func(Env) (T, error)
}

// ErrMode is what New returns if, with its options, an instance does not support [Env.Mode].
var ErrMode = errors.New("the mode is not supported")

// An Env is what an instance is given.
type Env struct {
	Mode Mode
	// Options can be read only until New returns.
	Options Options
	// Rand is the instance's own, and follows from --seed.
	Rand *rand.Rand
	// Share is a heuristic's share in its mixture, which the strategy applies.
	Share float64
	// Methods are those of the class, of its nested classes and of --indirect-target.
	Methods  []*Method
	Coverage Coverage
	// Fail ends the search as failed. Any goroutine may call it.
	Fail func(error)
}

// Options are an instance's "options" in --search-config.
//
// A reader returns its last argument if the key is absent. If the value is of another type it
// does so too, and the run fails once New returns, with the place in the file. So does a key
// that New has not read.
type Options interface {
	// Int reads a whole number of 32 bits, and Long one of 64.
	Int(key string, otherwise int) int
	Long(key string, otherwise int64) int64
	Double(key string, otherwise float64) float64
	Bool(key string, otherwise bool) bool
	String(key string, otherwise string) string
	// Heuristics makes the heuristics of a list. If the key is absent, it makes the uniform one.
	Heuristics(key string) []Weighted
	// Require makes it an error if the key is absent.
	Require(key string)
	// Err returns the first error so far.
	Err() error
}

// A Weighted is a heuristic with its share in a mixture.
type Weighted struct {
	Heuristic BatchHeuristic
	// Share is the "weight" in --search-config, or the value of -w. It is finite and positive.
	Share float64
}
