package strategy

import (
	"container/heap"
	"errors"

	"clew/internal/java/flow"
	"clew/search"
)

// pathCover takes a target that is nearest to the end of an open target path.
//
// Targets at one position are equally near, so they share a group and leave it oldest first. Each pick
// moves a group one step back, or an infeasible path in a loop would get every turn. Targets that can
// reach no open path come last, breadth first.
type pathCover struct {
	progress *flow.Progress
	groups   map[flow.Position]*approach
	waiting  ranking[*approach]
	rest     deque
	// in says where each target waits.
	in map[search.Target]*deque
}

// An approach is the group of targets at one position. Its score is its distance plus the number of times it has been
// picked.
type approach struct {
	rank
	deque
	at    flow.Position
	picks int
}

// An aimer is a target of the engine's that knows its way to a target path.
type aimer interface {
	// Aim returns the position of the innermost call from which an open path can be reached.
	Aim() (at flow.Position, ok bool)
}

func newPathCover(env search.Env) (search.Strategy, error) {
	c, _ := env.Coverage.(coverage)
	if !c.seeksPaths {
		return nil, errors.New("it needs target paths\n  add --path-length-coverage=K for paths of K edges, or =-1 for prime paths")
	}
	s := &pathCover{progress: c.Progress}
	s.Reset()
	return s, nil
}

func (s *pathCover) Reset() {
	*s = pathCover{progress: s.progress, groups: map[flow.Position]*approach{}, in: map[search.Target]*deque{}}
}

func (s *pathCover) Add(t search.Target) {
	to := &s.rest
	if at, ok := t.(aimer).Aim(); ok {
		g := s.groups[at]
		if g == nil {
			g = &approach{at: at, rank: rank{tie: uint64(len(s.groups))}}
			s.groups[at] = g
		}
		to = &g.deque
		if g.slot == 0 {
			heap.Push(&s.waiting, g)
		}
	}
	to.Add(t)
	s.in[t] = to
}

func (s *pathCover) Remove(t search.Target) {
	if l := s.in[t]; l != nil {
		l.Remove(t)
		delete(s.in, t)
	}
}

func (s *pathCover) Next() (t search.Target) {
	defer func() { delete(s.in, t) }()
	// Paths only close, so a score that is out of date is too low, and only the top one need be checked.
	for len(s.waiting) > 0 {
		g := s.waiting[0]
		switch _, distance, open := s.progress.Aim(g.at); {
		case !open || len(g.targets) == 0:
			heap.Pop(&s.waiting)
			for t := g.take(false); t != nil; t = g.take(false) {
				s.Add(t) // A caller may still have an open path ahead.
			}
		case distance+g.picks > g.score:
			g.score = distance + g.picks
			heap.Fix(&s.waiting, 0)
		default:
			t = g.take(false)
			if t != nil {
				g.picks++
				return t
			}
		}
	}
	return s.rest.take(false)
}
