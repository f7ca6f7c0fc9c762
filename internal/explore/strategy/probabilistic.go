package strategy

import (
	"math/rand/v2"
	"slices"

	"clew/search"
)

// sampleSize bounds the targets that are weighed for one pick.
const sampleSize = 1000

// probabilistic picks a heuristic by its share, and then a target by that heuristic's weights. That is the
// same as to add up each heuristic's normalized weights, times its share, but only one need be asked.
type probabilistic struct {
	bag
	random  *rand.Rand
	mixture []search.Weighted
	shares  []float64

	// Scratch space.
	sample           []search.Target
	weights, untried []float64
}

func newProbabilistic(env search.Env) (search.Strategy, error) {
	return mix(env, env.Options.Heuristics("heuristics")), nil
}

func mix(env search.Env, mixture []search.Weighted) *probabilistic {
	s := &probabilistic{random: env.Rand, mixture: mixture, sample: make([]search.Target, sampleSize), weights: make([]float64, sampleSize)}
	for _, h := range mixture {
		s.shares = append(s.shares, h.Share)
	}
	return s
}

// A part is a heuristic of a preset.
type part struct {
	construct func(search.Env) (search.Heuristic, error)
	share     float64
}

func preset(parts ...part) func(search.Env) (search.Strategy, error) {
	return func(env search.Env) (search.Strategy, error) {
		var mixture []search.Weighted
		for _, p := range parts {
			h, err := p.construct(env)
			if err != nil {
				return nil, err
			}
			mixture = append(mixture, search.Weighted{Heuristic: batched(h), Share: p.share})
		}
		return mix(env, mixture), nil
	}
}

func (s *probabilistic) Reset() {
	s.bag = bag{}
	for _, h := range s.mixture {
		reset(h.Heuristic)
	}
}

func (s *probabilistic) Next() search.Target {
	size := len(s.targets)
	if size == 0 {
		return nil
	}
	// A heuristic that gives every target the weight 0 is skipped.
	s.untried = append(s.untried[:0], s.shares...)
	for h := draw(s.random, s.untried); h >= 0 && size > 1; h = draw(s.random, s.untried) {
		heuristic := s.mixture[h].Heuristic
		if _, ok := heuristic.(uniform); ok {
			break
		}
		// The sample is evenly spaced from a random start, so each target is as likely to be in it.
		sample, start := s.sample[:min(size, sampleSize)], s.random.IntN(size)
		place := func(i int) int { return (start + i*size/len(sample)) % size }
		for i := range sample {
			sample[i] = s.targets[place(i)]
		}
		heuristic.Weights(sample, s.weights[:len(sample)])
		if i := draw(s.random, s.weights[:len(sample)]); i >= 0 {
			return s.take(place(i))
		}
		s.untried[h] = 0
	}
	return s.takeAny(s.random)
}

// draw picks an index with a chance in proportion to its weight. It returns -1 if all are 0.
func draw(random *rand.Rand, weights []float64) (picked int) {
	greatest := slices.Max(weights)
	if greatest == 0 {
		return -1
	}
	var total float64
	for _, weight := range weights {
		total += weight / greatest // Unscaled, the sum could overflow.
	}
	left := random.Float64() * total
	for i, weight := range weights {
		if weight > 0 {
			picked, left = i, left-weight/greatest
			if left < 0 {
				break
			}
		}
	}
	return picked
}
