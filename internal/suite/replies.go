package suite

import (
	"context"
	"math/rand/v2"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/input/shrink"
)

// replaceNullReplies has the mocks of the candidate, whose input has just run, return objects where they can.
// No simpler input may then undo that: a test that passes null along checks nothing.
func (s *shrinker) replaceNullReplies(ctx context.Context) {
	if !s.Space.Realistic {
		return
	}
	if s.w.Result().Mocks.Nulls > 0 {
		fuzzer := fuzz.New(s.Space, rand.New(rand.NewPCG(s.Mutation.Seed, uint64(s.c.Input.Target.Index))))
		fuzzer.Learn(s.w.Executor)
		s.c.Input = s.withReplies(ctx, s.c.Input, func(list *input.Type, kind *input.Step) *input.Node {
			return fuzzer.Reply(s.c.Input.Target, list, kind)
		})
		s.w.Run(ctx, s.c.Input, s.limits)
	}
	s.limitsNulls, s.nulls = true, s.w.Result().Mocks.Nulls
}

// withReplies applies a [shrink.Filler] to an input.
func (s *shrinker) withReplies(ctx context.Context, in *input.Input, random func(*input.Type, *input.Step) *input.Node) *input.Input {
	return shrink.Filler{
		Space: s.Space, Random: random,
		Keeps: func(in *input.Input) bool { return s.serves(ctx, in) },
		Demands: func(in *input.Input) []execute.Demand {
			s.w.Run(ctx, in, s.limits)
			return s.w.Demands()
		},
	}.Fill(in)
}
