// Package compare runs several configurations over classes and seeds, and reports how they differ.
//
// A trial is one configuration on one class with one seed. It is a whole run of the
// pipeline, with a JVM and a solver of its own, so that its result does not depend on
// which trials came before. Each result is stored as it comes (store.go), under a
// fingerprint of all that it depends on. So a comparison resumes by being run again.
//
// The results are analysed once (analysis.go), and then printed as CSV files, as an
// HTML page and as a table for the terminal.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"clew/internal/java/classpath"
	"clew/internal/pipeline"
	"clew/internal/project"
	"clew/internal/report"
)

// A Configuration is one setting of the search, to compare with others.
type Configuration struct {
	Name string
	// Flags are the ones that bear on its results, and Files are the files that they name.
	Flags, Files []string
	// Options are what the flags mean. All configurations have the same subjects,
	// output directory, first seed and limits on time and steps.
	Options pipeline.Options
}

// A Plan describes a comparison.
type Plan struct {
	Run            func(context.Context, pipeline.Options) error // makes one trial
	Configurations []Configuration
	Seeds          int
	Command        string // as the page shows it
	Log            *slog.Logger
	Table          io.Writer // receives the summary
}

// A trial is one run. It has a result or an error once it has been made.
type trial struct {
	configuration int
	class         string
	seed          int64
	result        *result
	err           error
}

type comparison struct {
	Plan
	shared  pipeline.Options
	classes []string
	stores  []store // one for each configuration
	trials  []trial
}

// Run makes the trials that are not yet stored, and writes the reports.
// After an interrupt or a failure, those hold the trials that are complete.
func Run(ctx context.Context, plan Plan) error {
	c := &comparison{Plan: plan, shared: plan.Configurations[0].Options}
	if err := c.prepare(); err != nil {
		return err
	}
	if err := c.dryRun(ctx); err != nil {
		return err
	}
	err := c.makeTrials(ctx)
	return errors.Join(c.publish(), err)
}

// prepare finds the classes and the stored results.
func (c *comparison) prepare() error {
	jdk, err := classpath.FindJDK()
	if err != nil {
		return err
	}
	path, err := classpath.Open(jdk, c.shared.Classpath)
	if err != nil {
		return err
	}
	defer path.Close()
	targets, err := project.Resolve(path, c.shared.Targets, c.shared.Method, c.shared.Package)
	if err != nil {
		return err
	}
	for _, target := range targets {
		if target.Skip != "" {
			c.Log.Info("skipping " + target.Name + ": " + target.Skip)
		} else {
			c.classes = append(c.classes, target.Name)
		}
	}
	c.stores, err = openStores(c.shared.Output, path, c.Configurations)
	if err != nil {
		return err
	}
	if err := project.Prepare(c.shared.Output); err != nil {
		return err
	}
	for i, s := range c.stores {
		if s.replacesAnother() {
			c.Log.Info("the stored runs of " + c.Configurations[i].Name + " with other settings, classes or programs are kept, but not used")
		}
	}

	// Configurations take turns, so that a change in the machine's load falls on all
	// of them, and an interrupt leaves samples of like size.
	for n := range c.Seeds {
		for _, class := range c.classes {
			for i, s := range c.stores {
				t := trial{configuration: i, class: class, seed: int64(c.shared.Seed) + int64(n)}
				t.result, err = s.load(class, t.seed)
				if err != nil {
					c.Log.Warn(fmt.Sprintf("%s will be run again: %v", c.describe(&t), err))
				}
				c.trials = append(c.trials, t)
			}
		}
	}
	return nil
}

// dryRun starts each configuration that has trials to make, for one step. So a mistake in the last
// one costs no waiting, and the first one does not pay for filling the caches.
func (c *comparison) dryRun(ctx context.Context) error {
	dir, err := os.MkdirTemp(c.shared.Output, ".clew-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for i, configuration := range c.Configurations {
		if !slices.ContainsFunc(c.trials, func(t trial) bool { return t.configuration == i && t.result == nil }) {
			continue
		}
		opts := configuration.Options
		opts.Targets, opts.Output, opts.MaxSteps = c.classes[:1], dir, 1
		opts.Log, opts.Report = slog.New(slog.DiscardHandler), func(report.Class) {}
		if err := c.Run(ctx, opts); ctx.Err() != nil {
			return errors.New("interrupted")
		} else if err != nil {
			return fmt.Errorf("configuration %s: %w", configuration.Name, err)
		}
	}
	return nil
}

func (c *comparison) describe(t *trial) string {
	return fmt.Sprintf("%s on %s with seed %d", c.Configurations[t.configuration].Name, t.class, t.seed)
}

func (c *comparison) makeTrials(ctx context.Context) error {
	done, failed := c.complete(), 0
	if done > 0 {
		c.Log.Info(fmt.Sprintf("resuming: %d of %d runs are stored", done, len(c.trials)))
	}
	for i := range c.trials {
		t := &c.trials[i]
		if t.result != nil {
			continue
		}
		err := c.makeTrial(ctx, t)
		if err != nil && ctx.Err() != nil {
			return fmt.Errorf("interrupted after %d of %d runs\n  the same command resumes the comparison", c.complete(), len(c.trials))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.describe(t), err)
		}
		done++
		if t.err != nil {
			failed++
			c.Log.Error(fmt.Sprintf("%d/%d %s: %v", done, len(c.trials), c.describe(t), t.err))
		} else {
			c.Log.Info(fmt.Sprintf("%d/%d %s: %d of %d branches", done, len(c.trials), c.describe(t), t.result.BranchesCovered, t.result.Branches))
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d runs failed, and are left out of the statistics\n  the same command tries them again", failed, len(c.trials))
	}
	return nil
}

func (c *comparison) complete() (n int) {
	for _, t := range c.trials {
		if t.result != nil {
			n++
		}
	}
	return n
}

// makeTrial runs a trial and stores its result. The error is one that ends the comparison.
func (c *comparison) makeTrial(ctx context.Context, t *trial) error {
	// The limit on memory is checked against the last collection, which must not be that of another trial.
	runtime.GC()
	var summary report.Class
	s, opts := c.stores[t.configuration], c.Configurations[t.configuration].Options
	opts.Targets, opts.Seed, opts.Output = []string{t.class}, uint64(t.seed), s.dirOf(t.class, t.seed)
	opts.Timeline, opts.Log, opts.Report = true, c.Log, func(class report.Class) { summary = class }
	err := c.Run(ctx, opts)
	switch {
	case ctx.Err() != nil:
		return ctx.Err() // A search that was cut short is no result.
	case summary.Err != nil:
		t.err = cmp.Or(err, summary.Err) // When a strategy fails, the run's error has the cause.
		return nil
	case err != nil:
		return err
	}
	t.result = newResult(summary)
	return s.save(t.class, t.seed, t.result)
}

// publish writes the reports, unless there is nothing to put in them.
func (c *comparison) publish() error {
	a := c.analyse()
	if a.Complete == 0 && len(a.Failures) == 0 {
		return nil
	}
	for _, file := range []struct {
		name  string
		print func(*analysis) ([]byte, error)
	}{{"runs.csv", runsCSV}, {"timeline.csv", timelineCSV}, {"medians.csv", mediansCSV}, {"pairs.csv", pairsCSV}, {pageFile, page}} {
		data, err := file.print(a)
		if err == nil {
			err = project.WriteFile(filepath.Join(c.shared.Output, file.name), data)
		}
		if err != nil {
			return err
		}
	}
	return printTable(c.Table, a)
}
