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

// mutate searches a program for violations, by running random changes of earlier inputs. That helps where
// a value has lost its term, or the solver is stuck. It does nothing once the claim is proved or violated.
func (s *session) mutate(ctx context.Context, c *Claim, share float64) {
	phase := s.startPhase(ctx, share)
	if phase == nil || len(c.Violations) > 0 || len(c.gaps)+len(c.regions) == 0 {
		return
	}
	r, random := s.provers[0].runner.(*programRunner), rand.New(rand.NewPCG(s.Seed, uint64(phase.StepsSpent())))
	// The corpus holds inputs that ran for a new number of steps, which is a cheap sign of a new path.
	const maxCorpus, patience = 1000, 20_000
	corpus, lengths := [][]program.Value{nil}, map[int64]bool{}
	for idle := 0; idle < patience && ctx.Err() == nil && len(c.Violations) == 0 && s.err == nil && !phase.IsSpent(); idle++ {
		values := slices.Clone(corpus[random.IntN(len(corpus))])
		for n := 1 + random.IntN(3); n > 0 && len(values) > 0; n-- {
			change(&values[random.IntN(len(values))], random)
		}
		p := programPoint(program.Model(values))
		result := r.run(ctx, p, vm.Limits{Steps: firstSteps})
		phase.Charge(prices.Run + result.Steps)
		if !lengths[result.Steps] && len(corpus) < maxCorpus {
			lengths[result.Steps], corpus, idle = true, append(corpus, slices.Clone(r.last.Drawn)), 0
		}
		s.review(ctx, c, p, result)
		if len(r.last.Drawn) == 0 {
			return
		}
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
