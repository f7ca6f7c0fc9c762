package pipeline

import (
	"cmp"
	"context"
	"errors"

	"clew/internal/project"
	"clew/internal/report"
)

// generateOnRecord is generate, between two versions of the class's run record.
func (r *run) generateOnRecord(ctx context.Context, target project.Target, summary *report.Class) error {
	record := report.NewRecord(r.invocationID, target.Name, r.Strategy, int64(r.Seed), r.configuration(target))
	save := func() error {
		text, err := record.JSON()
		if err != nil {
			return err
		}
		return project.WriteRecord(project.RecordPath(r.Output, target, r.MAZENames), text)
	}
	if err := save(); err != nil {
		return err
	}
	err := r.generate(ctx, target, summary)
	failure := err
	if failure == nil && ctx.Err() != nil {
		failure = errors.New("interrupted")
	}
	record.Finish(*summary, failure)
	return cmp.Or(err, save())
}

// configuration gives the settings under the names of their flags.
func (r *run) configuration(target project.Target) map[string]any {
	return map[string]any{
		"classpath": r.Classpath, "output-path": r.Output, "method-name": r.Method, "package-name": target.Package,
		"junit-version": r.JUnit, "test-timeout": r.TestTimeout.Seconds(), "minimization": r.Minimize,
		"suppress-regression-oracles": r.SuppressOracles, "propagate-unexpected-exceptions": r.PropagateUnexpected,
		"time-budget": r.Budget.Seconds(), "max-depth": r.MaxDepth, "max-array-size": r.MaxArraySize,
		"check-division-by-zero": r.CheckDivisionByZero, "constrain-fp-params-to-normal-numbers": r.NormalFloats,
		"allow-field-changes-by-reflection": r.Reflection, "workers": r.Workers, "max-steps": r.MaxSteps,
		"max-memory": r.MaxMemory, "solver": r.solver,
	}
}
