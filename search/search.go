// Package search is the public API for search strategies and heuristics.
//
// The engine keeps a frontier of pending [Target]s. It takes one, runs it to its
// next fork, and adds the successors. A [Strategy] owns that frontier and so decides
// the order of exploration; it sees forks, never single instructions. A [Heuristic]
// only weighs targets, for the shipped probabilistic strategy to choose among.
// A [Registration] gives either one a name for the command line.
//
// Each class gets new instances, and so does each occurrence of a name. The engine
// never calls the instances of one search from two goroutines at once. If an instance
// is an [io.Closer], it is closed when the search ends.
//
// A search fails if an instance panics, calls [Env.Fail], gives a target that is not
// pending or a weight that is not valid, or fails to close. The tests found so far are
// then written, and the run ends with an error that names the instance.
//
// The interfaces that an extension implements will not gain methods: further callbacks
// come as separate, optional interfaces. Those that the engine implements ([Target],
// [Constraint], [Coverage] and [Options]) may gain methods, and structs may gain fields.
package search

// A Strategy holds the frontier and picks the next target to explore.
type Strategy interface {
	// Add puts a target on the frontier.
	Add(Target)
	// Next removes a target from the frontier and returns it, or returns nil if it has
	// none to give. Other workers may be busy, so more may still be added.
	Next() Target
	// Remove takes out a target that an interleaved strategy has picked.
	Remove(Target)
	// Reset empties the frontier. A concrete-driven search calls it before it turns to a method.
	Reset()
}

// A Heuristic weighs targets. If it also has a method Reset(), that is called with its strategy's.
type Heuristic interface {
	// Weight is finite and not negative. A target's chance is in proportion to it.
	Weight(Target) float64
}

// A BatchHeuristic weighs all the candidates of one selection at once.
// The shipped strategies then call Weights in place of Weight.
type BatchHeuristic interface {
	Heuristic
	// Weights sets weights[i] for targets[i]. It must keep neither slice.
	Weights(targets []Target, weights []float64)
}

// A Mode is a way to drive the search.
type Mode uint8

// The modes.
const (
	// Symbolic explores all methods together. Each side of a fork is a target.
	Symbolic Mode = iota
	// Concrete explores one method at a time. It runs an input to its end, and each
	// side that the run did not take is a target.
	Concrete
)

// String returns "symbolic" or "concrete".
func (m Mode) String() string {
	if m == Concrete {
		return "concrete"
	}
	return "symbolic"
}
