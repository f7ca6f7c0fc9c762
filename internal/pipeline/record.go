package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"syscall"
	"time"

	"clew/internal/platform/parallel"
	"clew/internal/project"
	"clew/internal/report"
)

// generateOnRecord is generate, between two versions of the class's run record. It does the search, and returns the rest of
// the work, which may go on beside the next class's search. Only a class that completes has a CSV file afterwards.
func (r *run) generateOnRecord(ctx context.Context, target project.Target, earlier *earlierTests, summary *report.Class) (rest func() error, err error) {
	start, record := time.Now(), r.newRecord(target)
	if err := cmp.Or(r.removeCSV(target), r.save(target, record)); err != nil {
		return nil, err
	}
	var s tracked
	var deliver func() error
	err = survive(func() (err error) {
		if r.Verification.On {
			return r.verify(ctx, target, &s, summary)
		}
		deliver, err = r.generate(ctx, target, earlier, &s, summary)
		return err
	}, r.Log)
	searchErr, interrupted := err, ctx.Err() != nil
	return func() (err error) {
		// A search that fails still gives the tests that it has found.
		if deliver != nil {
			err = survive(deliver, r.Log)
		}
		err, summary.Time = cmp.Or(searchErr, err), time.Since(start)
		if err == nil && !interrupted && r.Exports.Summary {
			err = project.WriteRecord(r.csvPath(target), summary.CSV())
		}
		failure := err
		if failure == nil && interrupted {
			failure = errors.New("interrupted")
		}
		record.Search.Instances = append(record.Search.Instances, s.instances...)
		record.Finish(*summary, failure)
		// A change is reported again until somebody accepts it.
		if failure == nil && !r.Verification.On && !summary.HasChanged() {
			record.Inputs = r.inputsOf(target, s.loaded.names(), summary.Files())
		}
		if err = cmp.Or(err, r.save(target, record)); err != nil || failure != nil {
			err = cmp.Or(err, r.removeCSV(target))
		}
		return err
	}, err
}

// survive turns a fault of Clew's own into the failure of one class.
func survive(work func() error, log *slog.Logger) (err error) {
	if fault := parallel.Catch(func() { err = work() }); fault != nil {
		log.Debug("internal error", "stack", string(fault.Stack))
		return fmt.Errorf("internal error: %v\n  --exclude leaves the class out; please report it, with the output of -l DEBUG", fault)
	}
	return err
}

// recordFailure replaces the results of an earlier run, if this one failed before it got to its class.
// Only MAZE's form knows that class for sure.
func (r *run) recordFailure(failure error) {
	if !r.MAZENames || len(r.Targets) != 1 || strings.ContainsAny(r.Targets[0], `/\:`) {
		return
	}
	if info, err := os.Stat(r.Output); err != nil || !info.IsDir() {
		return
	}
	r.module.Tests = r.Output
	target := project.Target{Name: r.Targets[0]}
	record := r.newRecord(target)
	record.Finish(report.Class{}, failure)
	_, _ = r.removeCSV(target), r.save(target, record) // The failure itself is what the user needs to hear of.
}

func (r *run) csvPath(target project.Target) string {
	return r.beside(target, target.Name+"-test-summary.csv")
}

func (r *run) removeCSV(target project.Target) error {
	if r.module.Tests == "" {
		return nil
	}
	if err := os.Remove(r.csvPath(target)); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("cannot remove the summary of an earlier run: %w\n  move it, or choose another --output-path", err)
	}
	return nil
}

func (r *run) save(target project.Target, record *report.Record) error {
	text, err := record.JSON()
	if err != nil || r.module.Tests == "" {
		return err
	}
	return project.WriteRecord(project.RecordPath(r.module.Tests, target, r.MAZENames), text)
}

func (r *run) newRecord(target project.Target) *report.Record {
	record := report.NewRecord(r.invocationID, target.Name)
	record.Mode, record.Seed, record.Settings = r.mode().String(), int64(r.Seed), r.configuration(target)
	record.RequestedSearch = report.SearchRequest{
		Strategies: []string{}, Heuristics: append([]string{}, r.Heuristics...), Weights: append([]float64{}, r.Weights...),
		Plugins: []string{}, ConfigFile: r.SearchConfig,
	}
	if r.SearchConfig == "" {
		record.RequestedSearch.Strategies = strings.Split(r.Strategy, ",")
	}
	for _, plugin := range r.plugins {
		record.RequestedSearch.Plugins, record.Search.Plugins = append(record.RequestedSearch.Plugins, plugin.Path), append(record.Search.Plugins, plugin)
	}
	components, _ := r.components() // startSearch reports the error.
	for _, c := range components {
		record.Configuration = append(record.Configuration, report.Strategy{Name: c.Name, Options: c.Options()})
	}
	if r.isAuto() {
		record.Configuration = []report.Strategy{{Name: StrategyAuto, Options: map[string]any{}}}
	}
	return record
}

// configuration gives the settings under the names of their flags.
func (r *run) configuration(target project.Target) map[string]any {
	return map[string]any{
		"classpath": r.Classpath, "output-path": r.module.Tests, "method-name": r.Method, "package-name": target.Package,
		"junit-version": cmp.Or(r.module.JUnit, r.JUnit), "release": cmp.Or(r.Release, r.module.Release), "total-budget": r.TotalBudget.Seconds(),
		"last-check": r.LastCheck, "test-timeout": r.TestTimeout.Seconds(), "minimization": r.Minimize,
		"suppress-regression-oracles": r.SuppressOracles, "propagate-unexpected-exceptions": r.PropagateUnexpected,
		"time-budget": r.Budget.Seconds(), "max-depth": r.MaxDepth, "max-array-size": r.MaxArraySize,
		"check-division-by-zero": r.CheckDivisionByZero, "constrain-fp-params-to-normal-numbers": r.NormalFloats,
		"allow-field-changes-by-reflection": r.Reflection, "workers": r.Workers, "max-steps": r.MaxSteps,
		"max-memory": r.MaxMemory, "solver": r.solver,
		"verification": r.Verification.On, "max-violations": r.Verification.MaxViolations,
		"random-seeding": r.RandomSeeding, "max-replay-steps": r.ReplaySteps, "indirect-target": r.IndirectTarget,
		"path-length-coverage": r.PathLength, "target-path-aging": *cmp.Or(r.PathAging, new(-1)),
	}
}
