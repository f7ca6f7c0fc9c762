package pipeline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"clew/internal/project"
	"clew/internal/report"
)

// A recordDir is where the run records and the exports of a module go.
type recordDir struct {
	tests string // the module's directory of tests, or "" if nothing is to be written
	flat  bool   // see [Conventions.FlatOutput]
}

func (d recordDir) recordPath(target project.Target) string {
	return project.RecordPath(d.tests, target, d.flat)
}

// file returns the path of an export.
func (d recordDir) file(name string) string {
	return filepath.Join(filepath.Dir(d.recordPath(project.Target{})), name)
}

func (d recordDir) csvPath(target project.Target) string {
	return d.file(target.Name + "-test-summary.csv")
}

func (d recordDir) removeCSV(target project.Target) error {
	if d.tests == "" {
		return nil
	}
	if err := os.Remove(d.csvPath(target)); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
		return fmt.Errorf("cannot remove the summary of an earlier run: %w\n  move it, or choose another --output-path", err)
	}
	return nil
}

// load returns the record of an earlier run, or nil if there is none that can be read.
func (d recordDir) load(target project.Target) *report.Record {
	var record report.Record
	data, err := os.ReadFile(d.recordPath(target))
	if err != nil || json.Unmarshal(data, &record) != nil {
		return nil
	}
	return &record
}

func (d recordDir) save(target project.Target, record *report.Record) error {
	text, err := record.JSON()
	if err != nil || d.tests == "" {
		return err
	}
	return project.WriteRecord(d.recordPath(target), text)
}

// recordEarlyFailure replaces the results of an earlier run, when this one has failed before it got to its class.
func (r *run) recordEarlyFailure(failure error) {
	opts := r.opts
	if len(opts.Targets) != 1 || strings.ContainsAny(opts.Targets[0], `/\:`) {
		return
	}
	if info, err := os.Stat(opts.Output); err != nil || !info.IsDir() {
		return
	}
	dir, target := recordDir{opts.Output, opts.FlatOutput}, project.Target{Name: opts.Targets[0]}
	record := r.newRecord(project.Module{Tests: opts.Output, JUnit: opts.JUnit, Release: opts.Release}, target)
	record.Finish(report.Class{}, failure)
	_, _ = dir.removeCSV(target), dir.save(target, record) // The failure itself is what the user needs to hear of.
}

// newRecord returns the run record of a class whose search starts now.
func (r *run) newRecord(m project.Module, target project.Target) *report.Record {
	o := r.opts
	record := report.NewRecord(r.invocationID, target.Name)
	record.Mode, record.Seed, record.Configuration = o.mode().String(), int64(o.Seed), r.strategies.configuration()
	record.RequestedSearch = report.SearchRequest{
		Strategies: []string{}, Heuristics: append([]string{}, o.Heuristics...), Weights: append([]float64{}, o.Weights...),
		Plugins: []string{}, ConfigFile: o.SearchConfig,
	}
	if o.SearchConfig == "" {
		record.RequestedSearch.Strategies = strings.Split(o.Strategy, ",")
	}
	for _, jar := range r.strategies.jars() {
		record.RequestedSearch.Plugins, record.Search.Plugins = append(record.RequestedSearch.Plugins, jar.Path), append(record.Search.Plugins, jar)
	}
	// These are for people and scripts to read, under the names of their flags. No later run depends on them.
	record.Settings = map[string]any{
		"classpath": o.Classpath, "output-path": m.Tests, "method-name": o.Method, "package-name": target.Package,
		"junit-version": m.JUnit, "release": m.Release, "total-budget": o.TotalBudget.Seconds(),
		"last-check": o.LastCheck, "test-timeout": o.TestTimeout.Seconds(), "minimization": o.Minimize,
		"suppress-regression-oracles": o.SuppressOracles, "propagate-unexpected-exceptions": o.PropagateUnexpected,
		"time-budget": o.Budget.Seconds(), "max-depth": o.MaxDepth, "max-array-size": o.MaxArraySize,
		"check-division-by-zero": o.CheckDivisionByZero, "constrain-fp-params-to-normal-numbers": o.NormalFloats,
		"allow-field-changes-by-reflection": o.Reflection, "workers": o.Workers, "max-steps": o.MaxSteps,
		"max-memory": o.MaxMemory, "solver": r.solverPath,
		"verification": o.Verification.On, "max-violations": o.Verification.MaxViolations,
		"random-seeding": o.RandomSeeding, "max-replay-steps": o.ReplaySteps, "indirect-target": o.IndirectTarget,
		"path-length-coverage": o.PathLength, "target-path-aging": *cmp.Or(o.PathAging, new(-1)),
	}
	return record
}
