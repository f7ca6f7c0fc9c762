package strategy

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"clew/internal/explore/searchconfig"
	"clew/internal/java/flow"
	"clew/search"
)

// Setting is what the instances of one search share.
type Setting struct {
	Mode search.Mode
	Seed uint64
	// Progress may be nil if each strategy [IgnoresBlocks].
	Progress *flow.Progress
	// SeeksPaths says that the user asked for path coverage.
	SeeksPaths bool
	// Budget is the search's, or 0. If Repeatable is set, nothing depends on the clock.
	Budget     time.Duration
	Repeatable bool
	// Fail ends the search. Its error names the instance.
	Fail func(error)
}

// A Search is a configuration's instances, as one strategy.
type Search struct {
	search.Strategy
	// Instances describes them, each strategy after its heuristics.
	Instances []searchconfig.Instance

	Setting
	catalog Catalog
	closers []func()
	// made counts the instances begun, to give each its own random numbers.
	made uint64
}

// Build makes a new instance of each component.
func Build(catalog Catalog, components []searchconfig.Component, setting Setting) (*Search, error) {
	s := &Search{Setting: setting, catalog: catalog}
	var members []search.Strategy
	for _, c := range components {
		inner, g, err := construct(s, c, "strategy", catalog.Strategy)
		if err != nil {
			s.Close()
			return nil, err
		}
		members = append(members, &guardedStrategy{g, inner})
	}
	s.Strategy = members[0]
	if len(members) > 1 {
		s.Strategy = newInterleaved(members, setting)
	}
	return s, nil
}

func (s *Search) heuristic(c searchconfig.Component) (search.BatchHeuristic, error) {
	inner, g, err := construct(s, c, "heuristic", s.catalog.Heuristic)
	if err != nil {
		return nil, err
	}
	if u, ok := inner.(uniform); ok {
		return u, nil // Without a guard, a strategy can recognize the uniform heuristic and skip the weighing.
	}
	return &guardedHeuristic{g, batched(inner), inner}, nil
}

func construct[T any](s *Search, c searchconfig.Component, kind string, find func(string) (search.Registration[T], error)) (instance T, g *guard, err error) {
	r, err := find(c.Name)
	if err != nil {
		return instance, nil, fmt.Errorf("%s: %w", c.Where, err)
	}
	s.made++
	g = &guard{name: fmt.Sprintf("the %s %s (%s)", kind, r.Name, c.Location), report: s.Fail}
	options := searchconfig.NewOptions(c, s.heuristic)
	env := search.Env{Mode: s.Mode, Options: options, Share: c.Weight, Rand: rand.New(rand.NewPCG(s.Seed, ^s.made)), Fail: g.fail}
	if s.Progress != nil {
		env.Methods, env.Coverage = s.Progress.Methods(), coverage{s.Progress, s.SeeksPaths}
	}

	switch {
	case len(r.Modes) > 0 && !slices.Contains(r.Modes, s.Mode):
		err = search.ErrMode
	case r.New == nil:
		err = errors.New("its registration has no New")
	default:
		func() {
			defer catch(func(panicked error) { err = panicked })
			instance, err = r.New(env)
			if err == nil && any(instance) == nil {
				err = errors.New("its New returned nil")
			}
		}()
	}
	if closer, ok := any(instance).(io.Closer); ok && err == nil {
		s.closers = append(s.closers, func() {
			defer catch(g.fail)
			if err := closer.Close(); err != nil {
				g.fail(err)
			}
		})
	}
	switch {
	case errors.Is(err, search.ErrMode) && s.Mode == search.Concrete:
		err = fmt.Errorf("%s: the %s %s does not support concrete-driven mode\n  leave out --concrete-driven (-C), or use another", c.Where, kind, r.Name)
	case errors.Is(err, search.ErrMode):
		err = fmt.Errorf("%s: the %s %s does not support symbolic-driven mode\n  add --concrete-driven (-C), or use another", c.Where, kind, r.Name)
	case err != nil:
		err = fmt.Errorf("%s: cannot make the %s %s: %w", c.Where, kind, r.Name, err)
	}
	// If an instance fails, report a bad option instead, as the likely cause. An unread option is more likely an effect of
	// the failure.
	err = cmp.Or(options.Err(), err)
	effective, unread := options.Finish()
	s.Instances = append(s.Instances, searchconfig.Instance{Location: c.Location, Name: c.Name, Implementation: r.Name, Weight: c.Weight, Options: effective})
	return instance, g, cmp.Or(err, unread)
}

// coverage is the [search.Coverage] that instances get. Those that are shipped can see the target paths in it.
type coverage struct {
	*flow.Progress
	seeksPaths bool
}

// Close closes the instances that can be closed, the last made first. One that fails to is reported to Fail.
func (s *Search) Close() {
	for _, closeOne := range slices.Backward(s.closers) {
		closeOne()
	}
	s.closers = nil
}
