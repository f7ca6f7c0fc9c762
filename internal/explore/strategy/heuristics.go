package strategy

import (
	"math"
	"slices"

	"clew/search"
)

// batched gives a heuristic the batch form, if it lacks one.
func batched(h search.Heuristic) search.BatchHeuristic {
	if batch, ok := h.(search.BatchHeuristic); ok {
		return batch
	}
	return oneByOne{h}
}

type oneByOne struct{ search.Heuristic }

func (h oneByOne) Weights(targets []search.Target, weights []float64) {
	for i, t := range targets {
		weights[i] = h.Weight(t)
	}
}

type uniform struct{}

func newUniform(search.Env) (search.Heuristic, error) { return uniform{}, nil }

func (uniform) Weight(search.Target) float64 { return 1 }

func (h uniform) Weights(targets []search.Target, weights []float64) {
	oneByOne{h}.Weights(targets, weights)
}

// An exponential weighs a target as e to the power of rate times a measure. The rates are MAZE's.
type exponential struct {
	rate    float64
	measure func(search.Target) float64
}

const (
	// maxExponent keeps a weight finite and above 0.
	maxExponent = 700
	// negligible is the exponent, relative to the greatest, below which a chance is lost in rounding.
	negligible = -40
)

func (h exponential) Weight(t search.Target) float64 {
	return math.Exp(min(max(h.rate*h.measure(t), -maxExponent), maxExponent))
}

// Weights are relative to the greatest, so their ratios hold however large the measures are.
func (h exponential) Weights(targets []search.Target, weights []float64) {
	for i, t := range targets {
		weights[i] = h.rate * h.measure(t)
	}
	if len(weights) == 0 {
		return
	}
	greatest := slices.Max(weights)
	for i, exponent := range weights {
		weights[i] = 0
		if exponent-greatest > negligible {
			weights[i] = math.Exp(exponent - greatest)
		}
	}
}

func by(rate float64, measure func(search.Target) int) (search.Heuristic, error) {
	return exponential{rate, func(t search.Target) float64 { return float64(measure(t)) }}, nil
}

func smallestDepth(search.Env) (search.Heuristic, error) { return by(-0.3, search.Target.Depth) }
func greatestDepth(search.Env) (search.Heuristic, error) { return by(0.3, search.Target.Depth) }
func smallestCallDepth(search.Env) (search.Heuristic, error) {
	return by(-0.25, search.Target.CallDepth)
}
func greatestCallDepth(search.Env) (search.Heuristic, error) {
	return by(0.25, search.Target.CallDepth)
}
func shortestWait(search.Env) (search.Heuristic, error) { return by(-0.3, search.Target.WaitingTime) }
func longestWait(search.Env) (search.Heuristic, error)  { return by(0.3, search.Target.WaitingTime) }

func queryCost(search.Env) (search.Heuristic, error) {
	return exponential{-0.3, search.Target.QueryCost}, nil
}

// proximity measures the decisions since a path last explored a new block.
func proximity(search.Env) (search.Heuristic, error) {
	const never = -100
	return by(-0.3, func(t search.Target) int {
		if depths := t.NewCoverageDepths(); len(depths) > 0 {
			return t.Depth() - depths[len(depths)-1]
		}
		return t.Depth() - never
	})
}

// density counts the recent depths at which a path explored a new block.
type density struct{}

func newDensity(search.Env) (search.Heuristic, error) { return density{}, nil }

func (density) Weight(t search.Target) float64 {
	const window = 10
	depths := t.NewCoverageDepths()
	old, _ := slices.BinarySearch(depths, t.Depth()-window)
	return float64(len(depths) - old)
}
