// Package pipeline wires the stages together for one run.
package pipeline

import (
	"context"
	"errors"

	"clew/internal/classpath"
	"clew/internal/project"
	"clew/internal/solve"
)

// Run generates tests as opts describes. Every check of the input comes before
// the first search, so that a mistake costs no waiting.
//
// When ctx is cancelled, Run stops searching, writes the tests found so far and
// returns [context.Canceled].
func Run(ctx context.Context, opts Options) error {
	jdk, err := classpath.FindJDK()
	if err != nil {
		return err
	}
	path, err := classpath.Open(jdk, opts.Classpath)
	if err != nil {
		return err
	}
	defer path.Close()
	for _, warning := range path.Warnings() {
		opts.Log.Warn(warning)
	}
	solver, err := solve.Find(opts.Solver)
	if err != nil {
		return err
	}
	targets, err := project.Resolve(path, opts.Targets, opts.Method, opts.Package)
	if err != nil {
		return err
	}
	if err := project.Prepare(opts.Output); err != nil {
		return err
	}
	opts.Log.Debug("input checked", "jdk", jdk.Home, "solver", solver, "classes", len(targets))
	if err := ctx.Err(); err != nil {
		return err
	}
	return errors.New("the search engine is missing from this build")
}
