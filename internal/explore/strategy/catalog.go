// Package strategy holds the shipped strategies and heuristics, and makes a search out of a configuration.
//
// To add one, give it a file and a row in a table of this one. A [Catalog] finds a name among them, among a Go
// program's extensions, or in plugins. [Build] makes the instances, puts a guard around each (guard.go) and
// interleaves them.
package strategy

import (
	"fmt"
	"slices"
	"strings"

	"clew/internal/platform/spelling"
	"clew/search"
)

type (
	strategyEntry  = search.Registration[search.Strategy]
	heuristicEntry = search.Registration[search.Heuristic]
)

// shipped registers a component under its short name, its long name, and that with a suffix.
func shipped[T any](short, long, suffix string, construct func(search.Env) (T, error), modes ...search.Mode) search.Registration[T] {
	return search.Registration[T]{Name: short, Aliases: []string{long, long + suffix}, Modes: modes, New: construct}
}

func shippedStrategies() []strategyEntry {
	const suffix = "Search"
	return []strategyEntry{
		shipped("DFS", "DepthFirst", suffix, func(search.Env) (search.Strategy, error) { return NewDFS(), nil }),
		shipped("BFS", "BreadthFirst", suffix, func(search.Env) (search.Strategy, error) { return NewBFS(), nil }),
		shipped("RPS", "RandomPath", suffix, newRandomPath),
		shipped("SGS", "SubpathGuided", suffix, newSubpathGuided),
		shipped("PCS", "PathCover", suffix, newPathCover, search.Symbolic),
		shipped("PS", "Probabilistic", suffix, newProbabilistic),
		shipped("URS", "UniformRandom", suffix, preset(part{newUniform, 1})),
		shipped("COS", "CoverageOptimized", suffix, preset(part{newDistanceToUncovered, 0.6}, part{newDensity, 0.2}, part{proximity, 0.2})),
		shipped("FOS", "FeasibilityOptimized", suffix, preset(part{queryCost, 0.7}, part{smallestDepth, 0.3})),
	}
}

func shippedHeuristics() []heuristicEntry {
	const suffix = "Heuristic"
	density := shipped("RCDH", "RecentCoverageDensity", suffix, newDensity)
	// MAZE renamed this heuristic, and its command line kept the first names.
	density.Aliases = append(density.Aliases, "RCH", "RecentCoverage", "RecentCoverageHeuristic")
	return []heuristicEntry{
		shipped("UH", "Uniform", suffix, newUniform),
		shipped("DTUH", "DistanceToUncovered", suffix, newDistanceToUncovered),
		density,
		shipped("RCPH", "RecentCoverageProximity", suffix, proximity),
		shipped("QCH", "QueryCost", suffix, queryCost),
		shipped("SDH", "SmallestDepth", suffix, smallestDepth),
		shipped("GDH", "GreatestDepth", suffix, greatestDepth),
		shipped("SCDH", "SmallestCallDepth", suffix, smallestCallDepth),
		shipped("GCDH", "GreatestCallDepth", suffix, greatestCallDepth),
		shipped("SWTH", "ShortestWaitingTime", suffix, shortestWait),
		shipped("LWTH", "LongestWaitingTime", suffix, longestWait),
	}
}

// A Loader finds the strategies and heuristics of plugins. It is asked only for a name that nothing else has.
type Loader interface {
	Strategy(name string) (search.Registration[search.Strategy], error)
	Heuristic(name string) (search.Registration[search.Heuristic], error)
}

// A Catalog resolves names. The zero Catalog has the shipped ones.
type Catalog struct {
	Extensions search.Extensions
	// Loader may be nil.
	Loader Loader
}

// Strategies lists the shipped strategies and the extensions.
func (c Catalog) Strategies() []search.Registration[search.Strategy] {
	return append(shippedStrategies(), c.Extensions.Strategies...)
}

// Heuristics lists the shipped heuristics and the extensions.
func (c Catalog) Heuristics() []search.Registration[search.Heuristic] {
	return append(shippedHeuristics(), c.Extensions.Heuristics...)
}

// Strategy finds a strategy by its name or an alias.
func (c Catalog) Strategy(name string) (search.Registration[search.Strategy], error) {
	if strings.EqualFold(name, "IS") || strings.EqualFold(strings.TrimSuffix(name, "Search"), "Interleaved") {
		return strategyEntry{}, fmt.Errorf("%s is not a strategy of its own\n  to interleave strategies, name several: -s BFS,DFS", name)
	}
	r, err := lookup("strategy", name, c.Strategies())
	if err != nil && r.Name == "" && c.Loader != nil {
		return c.Loader.Strategy(name)
	}
	return r, err
}

// Heuristic finds a heuristic by its name or an alias.
func (c Catalog) Heuristic(name string) (search.Registration[search.Heuristic], error) {
	r, err := lookup("heuristic", name, c.Heuristics())
	if err != nil && r.Name == "" && c.Loader != nil {
		return c.Loader.Heuristic(name)
	}
	return r, err
}

// lookup returns a registration together with an error if the name is not its alone.
func lookup[T any](kind, name string, among []search.Registration[T]) (found search.Registration[T], err error) {
	var spellings []string
	for _, r := range among {
		own := append([]string{r.Name}, r.Aliases...)
		spellings = append(spellings, own[:min(len(own), 2)]...)
		if !slices.ContainsFunc(own, func(spelling string) bool { return strings.EqualFold(spelling, name) }) {
			continue
		}
		if found.Name != "" {
			return found, fmt.Errorf("%q names both the %s %s and the %s %s\n  register the second under another name", name, kind, found.Name, kind, r.Name)
		}
		found = r
	}
	if found.Name != "" {
		return found, nil
	}
	remedy := spelling.DidYouMean(spelling.Nearest(name, spellings))
	if strings.Contains(name, ".") {
		remedy = "\n  if it is a Java class, name its JAR with --plugin"
	}
	return found, fmt.Errorf("unknown %s %q; use one of %s%s", kind, name, strings.Join(Names(among), ", "), remedy)
}

// Names lists the names of some registrations, without their aliases.
func Names[T any](registrations []search.Registration[T]) []string {
	names := make([]string, len(registrations))
	for i, r := range registrations {
		names[i] = r.Name
	}
	return names
}

// isShipped reports whether a name is that of one of the given shipped strategies.
func isShipped(name string, among ...string) bool {
	r, err := lookup("strategy", name, shippedStrategies())
	return err == nil && slices.Contains(among, r.Name)
}

// TakesHeuristics reports whether -u and -w configure the named strategy.
func TakesHeuristics(name string) bool { return isShipped(name, "PS") }

// IgnoresBlocks reports whether the named strategy never asks where a target stands or what is covered.
// The engine then need not keep track.
func IgnoresBlocks(name string) bool {
	return isShipped(name, "DFS", "BFS", "RPS", "SGS", "URS", "FOS")
}
