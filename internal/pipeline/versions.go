package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/report"
)

// A Comparison says what [Diff] takes for the old version. The other options describe the new one.
type Comparison struct {
	// Revision is one of the Git repository in the working directory. If it is "", OldClasspath has the old version.
	Revision, OldClasspath string
	// AllMethods compares even the methods that reach no edit. Only their resources, or Clew itself, can make those differ.
	AllMethods bool
	// Report, if set, is called as each class is done, with all that is found so far.
	Report func(*report.Diff)
}

func (o *Options) isDiff() bool { return o.Comparison.Revision+o.Comparison.OldClasspath != "" }

// Diff compares two versions of the classes that opts describes. Even if it fails or ctx is cancelled, it returns what it has found.
func Diff(ctx context.Context, opts Options) (*report.Diff, error) {
	began := time.Now()
	opts.Verification.On = true
	if opts.Comparison.Report == nil {
		opts.Comparison.Report = func(*report.Diff) {}
	}
	v := &versions{run: newRun(&opts), diff: new(report.Diff), release: func() {}}
	if v.session.jars == nil {
		v.session.jars = new(classpath.Shelf) // The versions share most of theirs.
	}
	defer func() {
		v.close()
		v.release()
	}()
	divide := v.divideClasspaths
	if opts.Comparison.Revision != "" {
		divide = v.divideBuilds
	}
	err := v.prepare(ctx, divide)
	if err == nil {
		err = v.compareParts(ctx)
	}
	slices.Sort(v.diff.Added)
	slices.Sort(v.diff.Removed)
	v.diff.Time = time.Since(began)
	return v.diff, err
}

// versions is a run that has an old version beside the new one, which its plan describes.
type versions struct {
	*run
	old  []project.Module
	diff *report.Diff
	// release gives up the files of the builds.
	release func()
}

func (v *versions) compareParts(ctx context.Context) error {
	defer v.start(ctx)()
	for _, part := range v.plan.parts {
		for i, targets := range v.byOldModule(part) {
			if len(targets) == 0 {
				continue
			}
			if err := v.plan.withModule(part, func(m *module) error { return v.compareModules(ctx, v.old[i], m, targets) }); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// byOldModule divides a part's targets by the old module that has them, since a class may have moved.
// If several have it, that is the part's namesake. Any module will do for a class that none has.
func (v *versions) byOldModule(part part) [][]project.Target {
	shares := make([][]project.Target, len(v.old))
	namesake := max(0, slices.IndexFunc(v.old, func(m project.Module) bool { return m.Name == part.Name }))
	for _, target := range part.targets {
		i := slices.IndexFunc(v.old, func(m project.Module) bool { return m.Has(target) })
		if i < 0 || v.old[namesake].Has(target) {
			i = namesake
		}
		shares[i] = append(shares[i], target)
	}
	return shares
}

// compareModules passes on the targets that both versions have, and accounts for the others.
func (v *versions) compareModules(ctx context.Context, spec project.Module, current *module, targets []project.Target) error {
	// With one JDK for both, every difference is the change's.
	old, err := openModule(v.run, spec, current.path.JDK())
	if err != nil {
		return fmt.Errorf("the old version: %w", err)
	}
	defer old.close()
	var shared []project.Target
	for _, target := range targets {
		old.trim()
		switch before, err := target.On(old.path); {
		case target.Broken:
			return fmt.Errorf("cannot compare %s: %s", target.Name, target.Skip)
		case target.Skip != "":
			if v.opts.Method == "" {
				v.opts.Log.Warn("not compared: " + target.Name + ": " + target.Skip)
			}
		case errors.Is(err, classpath.ErrNotFound):
			v.diff.Added = append(v.diff.Added, target.Name)
		case err != nil:
			return fmt.Errorf("cannot read the old version of %s: %w\n  compile it again, or fetch a fresh copy", target.Name, err)
		case before.Class.Release() > old.path.JDK().Version:
			return fmt.Errorf("the old version of %s is compiled for Java %d\n  set JAVA_HOME to a JDK %[2]d or later", target.Name, before.Class.Release())
		default:
			shared = append(shared, target)
			continue
		}
		v.schedule.finish(target)
	}
	if len(shared) == 0 {
		return nil
	}
	return cmp.Or(v.diffModule(ctx, old, current, shared, v.diff), ctx.Err())
}
