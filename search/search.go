// Package search is the public API for search strategies.
//
// Symbolic execution keeps a frontier of pending states, one worklist for all
// the methods of a class. The engine takes a state from the frontier, runs it
// to its next fork, and adds the successors. A [Strategy] owns that frontier
// and so decides the order of exploration; it sees forks, never single
// instructions.
//
// Strategy will not gain methods: further callbacks come as separate, optional
// interfaces. Only the engine implements [Target], which may gain methods.
package search

import "strings"

// A Target is a pending state: a path from a method's entry up to and
// including one side of a fork. Targets are comparable, so they can be map keys.
type Target interface {
	// Depth is the number of symbolic decisions on the path.
	Depth() int
	// CallDepth is the number of calls in progress at the last fork.
	CallDepth() int
}

// A Strategy holds the frontier and picks the next state to explore.
// The engine never calls a Strategy from two goroutines at once.
type Strategy interface {
	// Add puts a target on the frontier.
	Add(Target)
	// Next removes a target from the frontier and returns it.
	// It returns nil only when the frontier is empty.
	Next() Target
	// Len is the number of targets on the frontier.
	Len() int
}

// A Registration names a strategy for the command line.
type Registration struct {
	Name    string
	Aliases []string
	// New returns a strategy with an empty frontier.
	New func() Strategy
}

func shipped() []Registration {
	return []Registration{
		{Name: "DFS", Aliases: []string{"DepthFirst", "DepthFirstSearch"}, New: NewDFS},
		{Name: "BFS", Aliases: []string{"BreadthFirst", "BreadthFirstSearch"}, New: NewBFS},
	}
}

// Lookup finds a shipped strategy by its name or an alias, in any letter case.
func Lookup(name string) (Registration, bool) {
	for _, r := range shipped() {
		for _, spelling := range append([]string{r.Name}, r.Aliases...) {
			if strings.EqualFold(spelling, name) {
				return r, true
			}
		}
	}
	return Registration{}, false
}

// Names lists the short names of the shipped strategies.
func Names() []string {
	var names []string
	for _, r := range shipped() {
		names = append(names, r.Name)
	}
	return names
}
