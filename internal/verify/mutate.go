package verify

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"unicode/utf16"

	"clew/internal/input/program"
	"clew/internal/vm"
)

// Values that are worth a try wherever the solver is blind.
var (
	edgeIntegers = []int64{0, 1, -1, 2, 10, 100, 127, 255, 1000, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}
	edgeFloats   = []float64{0, 1, -1, 0.5, 1e-300, 1e300, math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)}
	edgeWords    = []string{"", "a", "A", " ", "0", "1", "-1", "1.5", "1e9", "true", "a b", ",", "\n", "é", "٣"}
)

// A mutator is a runner whose inputs can be changed at random.
type mutator interface {
	runner
	// mutants returns a function that makes variations of the last run's input, or nil if that had no part to change.
	mutants() func(*rand.Rand) point
}

// proveAndMutate gives the claims their verdicts, in a session whose runners are mutators.
func (s *session) proveAndMutate(ctx context.Context) ([]*Claim, error) {
	s.begin(ctx)
	for _, share := range []float64{shortShare, longShare} {
		s.prove(ctx, share)
		undecided := slices.DeleteFunc(slices.Clone(s.claims), func(c *Claim) bool { return c.start == nil || len(c.Violations) > 0 || c.IsProved() })
		for _, c := range undecided {
			s.mutate(ctx, c, share/2/float64(len(undecided)))
		}
	}
	s.prove(ctx, allThatIsLeft)
	return s.conclude(ctx)
}

// mutate searches for a violation, by running random changes of earlier inputs. That helps where a value has lost its term,
// or the solver is stuck.
func (s *session) mutate(ctx context.Context, c *Claim, share float64) {
	phase := s.startPhase(ctx, share)
	if phase == nil {
		return
	}
	r, random := s.provers[0].runner.(mutator), rand.New(rand.NewPCG(s.Seed, uint64(phase.StepsSpent())))
	// The corpus holds inputs that ran for a new number of steps, which is a cheap sign of a new path.
	const maxCorpus, patience = 1000, 20_000
	var corpus []func(*rand.Rand) point
	p, lengths := c.start, map[int64]bool{}
	for idle := 0; idle < patience && ctx.Err() == nil && len(c.Violations) == 0 && s.err == nil && !phase.IsSpent(); idle++ {
		result := r.run(ctx, p, vm.Limits{Steps: firstSteps})
		phase.Charge(prices.Run + result.Steps)
		if !lengths[result.Steps] && len(corpus) < maxCorpus {
			mutants := r.mutants()
			if mutants == nil {
				return
			}
			lengths[result.Steps], corpus, idle = true, append(corpus, mutants), 0
		}
		s.review(ctx, c, p, result)
		p = corpus[random.IntN(len(corpus))](random)
	}
}

func (r *programRunner) mutants() func(*rand.Rand) point {
	drawn := slices.Clone(r.last.Drawn)
	if len(drawn) == 0 {
		return nil
	}
	return func(random *rand.Rand) point {
		values := slices.Clone(drawn)
		for range 1 + random.IntN(3) {
			change(&values[random.IntN(len(values))], random)
		}
		return programPoint(program.Model(values))
	}
}

func change(v *program.Value, random *rand.Rand) {
	pick := random.IntN(3)
	if v.Kind == program.String {
		more := utf16.Encode([]rune(edgeWords[random.IntN(len(edgeWords))]))
		if pick == 0 {
			more = []uint16{uint16(' ' + random.IntN('~'-' '+1))}
		}
		from := random.IntN(len(v.Text) + 1)
		v.Text = slices.Concat(v.Text[:from], more, v.Text[min(from+random.IntN(2), len(v.Text)):])
		return
	}
	switch sort := v.Kind.Sort(); {
	case sort.IsFloat() && pick == 0:
		v.Bits = sort.Encode(edgeFloats[random.IntN(len(edgeFloats))])
	case sort.IsFloat():
		v.Bits = sort.Encode(random.NormFloat64() * math.Pow10(random.IntN(8)-2))
	case pick == 0:
		v.Bits = uint64(edgeIntegers[random.IntN(len(edgeIntegers))])
	case pick == 1:
		v.Bits += uint64(random.IntN(17) - 8)
	default:
		v.Bits = uint64(int64(random.Uint64()) >> random.IntN(64))
	}
	v.Bits = v.Kind.Sort().Canonical(v.Bits)
}
