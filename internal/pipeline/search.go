package pipeline

import (
	"context"
	"errors"
	"strings"
	"time"

	"clew/internal/explore"
	"clew/internal/explore/searchconfig"
	"clew/internal/explore/strategy"
	"clew/search"
)

// SearchOptions are the settings of a search beyond the names in [Options.Strategy].
type SearchOptions struct {
	Heuristics   []string  // for each PS
	Weights      []float64 // of the first of those
	SearchConfig string    // a file that replaces the strategies, the heuristics and the weights

	Concrete      bool  // concrete-driven
	RandomSeeding bool  // start a concrete-driven search from random inputs
	ReplaySteps   int64 // instructions of one run that are traced; 0 for no limit
	KeepWrites    bool  // --skip-IO-writes=false

	IndirectTarget string // another class whose coverage counts
	PathLength     int    // edges in a target path: 0 for no targets, or flow.Prime
	PathAging      *int   // picks before a target path is dropped: nil for never, 0 for the number of instructions

	// Extensions are a Go program's own strategies and heuristics.
	Extensions search.Extensions

	Plugins       []string      // JARs of Java strategies and heuristics
	PluginTimeout time.Duration // for one of their callbacks; 0 for none
}

func (o SearchOptions) mode() search.Mode {
	if o.Concrete {
		return search.Concrete
	}
	return search.Symbolic
}

// catalog is where every name of a strategy or a heuristic is looked up, whether it comes from a flag or from
// --search-config: among the shipped ones, then the extensions, and then by the run's loader of plugins.
func (r *run) catalog() strategy.Catalog {
	return strategy.Catalog{Extensions: r.Extensions, Loader: r.loader}
}

// warnOfIdleFlags names the settings that can have no effect in this run. MAZE accepts them, so they are no error.
func (r *run) warnOfIdleFlags() {
	noPaths := r.PathLength == 0
	for _, idle := range []struct {
		is      bool
		warning string
	}{
		{r.RandomSeeding && !r.Concrete, "--random-seeding has no effect without --concrete-driven"},
		{r.PathAging != nil && noPaths, "--target-path-aging has no effect without --path-length-coverage"},
		{r.PathAging != nil && r.isAuto(), "--target-path-aging has no effect on the strategy auto"},
		{noPaths && (r.Exports.TargetPaths != Nowhere || r.Exports.PathCoverage != Nowhere), "there are no target paths to export without --path-length-coverage"},
		{r.KeepWrites, "--skip-IO-writes=false has no effect: the search never shows what the subject prints"},
	} {
		if idle.is {
			r.Log.Warn(idle.warning)
		}
	}
}

// isAuto reports whether the search is the auto driver's, which has no strategy.
func (r *run) isAuto() bool { return r.Strategy == StrategyAuto && r.SearchConfig == "" }

// readSearch returns the strategies that the user asked for. There are none for auto.
func (r *run) readSearch() ([]searchconfig.Component, error) {
	switch {
	case r.isAuto():
		return nil, nil
	case r.SearchConfig != "":
		return searchconfig.Read(r.SearchConfig)
	}
	return searchconfig.FromFlags(strings.Split(r.Strategy, ","), r.Heuristics, r.Weights, strategy.TakesHeuristics), nil
}

// A searchError comes from the configuration of the search or from one of its instances.
// The next class would fare no better, so it ends the run.
type searchError struct{ error }

func (e searchError) Unwrap() error { return e.error }

// errPartial is what the summary says of a class whose search has failed. The run's error gives the cause.
var errPartial = errors.New("the search did not complete")

// startSearch makes the strategy for one class, and puts it in opts. The search must run under the context
// that it returns. finish closes the instances, and returns the search's failure, if any.
func (r *run) startSearch(ctx context.Context, s *tracked, opts *explore.Options) (_ context.Context, finish func() error, err error) {
	components, err := r.components()
	if err != nil {
		return nil, nil, searchError{err}
	}
	opts.Concrete, opts.RandomSeeding, opts.Machine.TracedSteps = r.Concrete, r.RandomSeeding, r.ReplaySteps
	if s.followed {
		opts.Flow, opts.Machine.Flow, opts.PathAging = s.progress, s.progress.Graph, r.agingLimit(s)
	}
	if components == nil {
		return ctx, func() error { return nil }, nil
	}
	// The failure is kept apart from ctx, so that an interrupt cannot hide it.
	failure, fail := context.WithCancelCause(context.Background())
	ctx, stop := context.WithCancel(ctx)
	built, err := strategy.Build(r.catalog(), components, strategy.Setting{
		Mode: r.mode(), Seed: r.Seed, Progress: s.progress, SeeksPaths: r.PathLength != 0,
		Budget: r.allowance.budget, Repeatable: r.allowance.budget == 0 && r.MaxSteps > 0,
		Fail: func(err error) {
			fail(searchError{err})
			stop()
		},
	})
	if err != nil {
		stop()
		return nil, nil, searchError{err}
	}
	opts.Strategy, s.instances = built, built.Instances
	return ctx, func() error {
		built.Close()
		stop()
		return context.Cause(failure)
	}, nil
}
