package pipeline

import (
	"context"
	"errors"
	"strings"
	"sync"

	"clew/internal/explore"
	"clew/internal/explore/plugin"
	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/internal/java/classpath"
	"clew/internal/report"
)

// strategies are those that a run's options name, and the means to make them anew for each class.
// The JVM of plugins belongs here and not to a module: it runs none of the user's classes, and its statics last for the run.
type strategies struct {
	opts *Options
	// components describes the strategies. There are none for auto.
	components func() ([]searchconfig.Component, error)
	// catalog looks a name up among the shipped strategies and heuristics, then the extensions, and then the plugins.
	catalog strategy.Catalog
	plugins *plugin.Loader // nil if there are none
}

func newStrategies(opts *Options) *strategies {
	read := func() ([]searchconfig.Component, error) {
		switch {
		case opts.isAuto():
			return nil, nil
		case opts.SearchConfig != "":
			return searchconfig.Read(opts.SearchConfig)
		}
		return searchconfig.FromFlags(strings.Split(opts.Strategy, ","), opts.Heuristics, opts.Weights, strategy.TakesHeuristics), nil
	}
	return &strategies{opts: opts, components: sync.OnceValues(read), catalog: strategy.Catalog{Extensions: opts.Extensions}}
}

func (s *strategies) openPlugins(ctx context.Context, jdk classpath.JDK) error {
	if len(s.opts.Plugins) == 0 {
		return nil
	}
	loader, err := plugin.Open(ctx, plugin.Options{Jars: s.opts.Plugins, Timeout: s.opts.PluginTimeout, JDK: jdk, Log: s.opts.Log})
	if err == nil {
		s.plugins, s.catalog.Loader = loader, loader
	}
	return err
}

func (s *strategies) close() {
	if s.plugins != nil {
		s.plugins.Close()
	}
}

func (s *strategies) jars() []searchconfig.Plugin {
	if s.plugins == nil {
		return nil
	}
	return s.plugins.Jars
}

// configuration lists the strategies as a configuration file would.
func (s *strategies) configuration() []report.Strategy {
	if s.opts.isAuto() {
		return []report.Strategy{{Name: StrategyAuto, Options: map[string]any{}}}
	}
	list := []report.Strategy{}
	components, _ := s.components() // startStrategy reports the error.
	for _, c := range components {
		list = append(list, report.Strategy{Name: c.Name, Options: c.Options()})
	}
	return list
}

// A strategyError comes from the configuration of the search, or from a strategy or a heuristic.
// The next class would fare no better, so it ends the run.
type strategyError struct{ error }

func (e strategyError) Unwrap() error { return e.error }

// errPartial is what the summary says of a class whose strategy has failed. The run's error gives the cause.
var errPartial = errors.New("the search did not complete")

// startStrategy makes the strategy for one class, and puts it in opts. The search must run under the context
// that it returns. stop closes the strategy, and returns its failure, if any.
func (c *class) startStrategy(ctx context.Context, opts *explore.Options) (_ context.Context, stop func() error, err error) {
	components, err := c.run.strategies.components()
	if err != nil {
		return nil, nil, strategyError{err}
	}
	if components == nil {
		return ctx, func() error { return nil }, nil
	}
	// The failure is kept apart from ctx, so that an interrupt cannot hide it.
	failure, fail := context.WithCancelCause(context.Background())
	ctx, cancel := context.WithCancel(ctx)
	built, err := strategy.Build(c.run.strategies.catalog, components, strategy.Setting{
		Mode: c.opts.mode(), Seed: c.opts.Seed, Progress: c.scope.progress, SeeksPaths: c.opts.PathLength != 0,
		Budget: c.allowance.budget, Repeatable: c.limits().Repeatable(),
		Fail: func(err error) {
			fail(strategyError{err})
			cancel()
		},
	})
	if err != nil {
		cancel()
		return nil, nil, strategyError{err}
	}
	opts.Strategy, c.instances = built, built.Instances
	return ctx, func() error {
		built.Close()
		cancel()
		return context.Cause(failure)
	}, nil
}
