package suite

import (
	"context"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/shrink"
)

// replaceNullReplies has the mocks of the candidate, whose input has just run, return objects where they can.
// No simpler input may then undo that: a test that passes null along checks nothing.
func (s *shrinker) replaceNullReplies(ctx context.Context) {
	if !s.Space.Realistic {
		return
	}
	if s.w.Result().Mocks.Nulls > 0 {
		fuzzer, filler := s.newFuzzer(), s.filler(ctx)
		filler.Random = func(list *input.Type, kind *input.Step) *input.Node {
			return fuzzer.Reply(s.c.Input.Target, list, kind)
		}
		s.c.Input = filler.Fill(s.c.Input)
		s.w.Run(ctx, s.c.Input, s.limits)
	}
	s.limitsNulls, s.nulls = true, s.w.Result().Mocks.Nulls
}

func (s *shrinker) filler(ctx context.Context) shrink.Filler {
	return shrink.Filler{
		Space: s.Space,
		Keeps: func(in *input.Input) bool { return s.serves(ctx, in) },
		Demands: func(in *input.Input) []execute.Demand {
			s.w.Run(ctx, in, s.limits)
			return s.w.Demands()
		},
	}
}
