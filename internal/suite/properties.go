package suite

import (
	"context"
	"slices"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/observe"
	"clew/internal/java/boilerplate"
	"clew/internal/vm"
)

// propertyTests makes one candidate for each class that has accessors, in place of a test for each accessor. It builds an
// object, calls all its setters, and ends with a getter. The mutants of the other getters then make it check those too.
func (b *builder) propertyTests(ctx context.Context) (candidates []*candidate) {
	var classes []string
	for _, t := range b.Space.Targets {
		if t.Boilerplate == boilerplate.None || t.Boilerplate == boilerplate.Generated || slices.Contains(classes, t.Class()) {
			continue
		}
		classes = append(classes, t.Class())
		base := b.richestFinding(t.Class())
		if base == nil {
			b.suite.Omissions[Omission{"is an accessor, and no test could build its object and read it back", t}]++
			continue
		}
		c := b.newCandidate(b.withSetters(ctx, base))
		b.updateGoals(c)
		c.required, c.showsProperties = c.goals.Clone(), true
		candidates = append(candidates, c)
	}
	return candidates
}

// richestFinding returns the finding that reads an instance of a class which was made from the most arguments, or nil.
// A class with no getter, such as a builder, is read by any method that gives a result and takes nothing.
func (b *builder) richestFinding(class string) (best *explore.Finding) {
	score := func(f *explore.Finding) int {
		const getterFirst = 1000
		target := f.Input.Target
		if target.Class() != class || target.Boilerplate == boilerplate.Generated || !target.Step.HasReceiver || len(target.Step.Params) > 1 || target.IsVoid() || f.Grade == explore.Throws || f.Ending.Target == nil {
			return 0
		}
		n := 1 + len(f.Input.Root.Children[0].Children)
		if target.Boilerplate == boilerplate.Getter {
			n += getterFirst
		}
		return n
	}
	most := 0
	for _, f := range b.findings {
		if n := score(f); n > most {
			best, most = f, n
		}
	}
	return best
}

// withSetters returns a finding like f whose receiver is set up by each of its setters, and if possible by nothing else.
func (b *builder) withSetters(ctx context.Context, f *explore.Finding) *explore.Finding {
	try := func(calls []*input.Node) bool {
		receiver := f.Input.Root.Children[0].Clone()
		receiver.Calls = calls
		r := b.workers.Workers[0].Run(ctx, &input.Input{Target: f.Input.Target, Root: f.Input.Root.WithChild(0, receiver)}, worker.RerunLimits(f.Steps))
		ending, ok := explore.EndingOf(r)
		ok = ok && r.Status == vm.Finished && r.Thrown == nil
		if ok {
			observe.Settle(ctx, b.workers.Workers[0].Executor, worker.RerunLimits(f.Steps))
			f = explore.NewFinding(r, ending)
		}
		return ok
	}
	try(nil)
	for _, s := range f.Input.Root.Children[0].Type.Modifiers {
		if !slices.ContainsFunc(b.Space.Targets, func(t *input.Target) bool { return t.Boilerplate == boilerplate.Setter && t.Step.Member == s.Member }) {
			continue
		}
		for value := range b.spares.Values(b.Space, s.Params[0]) {
			if try(append(slices.Clip(f.Input.Root.Children[0].Calls), &input.Node{Step: s, Children: []*input.Node{value}})) {
				break
			}
		}
	}
	return f
}

// setAwayFromDefaults has the setters of a property test pass true for false, and one element for none. A getter
// that ignored its field would return those defaults too.
func (s *shrinker) setAwayFromDefaults(ctx context.Context) {
	for i := range s.c.Input.Root.Children[0].Calls {
		root := s.c.Input.Root
		receiver := root.Children[0].Clone()
		call := receiver.Calls[i]
		if len(call.Children) != 1 {
			continue
		}
		receiver.Calls = input.Replaced(receiver.Calls, i, call.WithChild(0, s.awayFromDefault(call.Children[0])))
		in := &input.Input{Target: s.c.Input.Target, Root: root.WithChild(0, receiver)}
		r := s.w.Run(ctx, in, s.limits)
		if ending, ok := explore.EndingOf(r); ok && ending == s.c.Ending && explore.GradeOf(r) <= s.c.Grade {
			s.c.Input = in
		}
	}
}

func (s *shrinker) awayFromDefault(n *input.Node) *input.Node {
	switch other := n.Clone(); {
	case n.Type.Shape.IsScalar() && n.Type.Primitive == 'Z':
		other.Bits = 1
		return other
	case n.Step != nil && n.Type.IsContainer && len(n.Type.Modifiers) > 0 && len(n.Calls) == 0:
		other.Calls = []*input.Node{s.Space.SimplestCall(n.Type.Modifiers[0])}
		return other
	case n.Step != nil && n.Step.Transparent && len(n.Children) == 1:
		return n.WithChild(0, s.awayFromDefault(n.Children[0]))
	}
	return n
}

// isOfAccessor reports whether a candidate only calls a getter or a setter.
func isOfAccessor(c *candidate) bool { return c.Input.Target.Boilerplate != boilerplate.None }
