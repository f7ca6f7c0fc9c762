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
	"clew/internal/project/revision"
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

// divideClasspaths plans the comparison of two classpaths.
func (v *versions) divideClasspaths(ctx context.Context) error {
	opts := v.opts
	v.diff.Old, v.diff.New = opts.Comparison.OldClasspath, opts.Classpath
	specOf := func(path, tests string) (project.Module, error) {
		entries, err := v.plan.applications.entries(path)
		return project.Module{Classpath: entries, Runtime: []string{opts.RuntimeClasspath}, Tests: tests}, err
	}
	spec, err := specOf(opts.Comparison.OldClasspath, "")
	if err != nil {
		return fmt.Errorf("--old: %w", err)
	}
	old, err := classpath.OpenWith(v.jdk, project.JoinPath(spec.Classpath...), opts.RuntimeClasspath)
	if err != nil {
		return fmt.Errorf("--old: %w", err)
	}
	defer old.Close()
	v.old = []project.Module{spec}
	var only part
	only.Module, err = specOf(opts.Classpath, opts.Output)
	if err != nil {
		return err
	}
	return v.plan.withModule(only, func(m *module) (err error) {
		if typed := v.targetsAmong(old, m.path); len(typed) > 0 {
			only.targets, err = selectTargets(ctx, opts, m.path, m.path, typed)
			v.plan.parts = []part{only}
		}
		return err
	})
}

// targetsAmong returns the targets for two classpaths. If the user names none, they are the entries that only the new one has.
func (v *versions) targetsAmong(old, current *classpath.Path) []string {
	oldOnly, newOnly := project.EntriesBeyond(old, current.Entries()), project.EntriesBeyond(current, old.Entries())
	if len(v.opts.Targets) == 0 {
		v.findRemoved(old, current, oldOnly...)
		if len(newOnly) == 0 && v.opts.Comparison.AllMethods {
			return project.EntriesBeyond(current, nil)
		}
		return newOnly
	}
	return v.withoutRemoved(v.plan.applications.targets(v.opts.Targets), old, current, func(typed string) []string {
		if slices.ContainsFunc(newOnly, func(entry string) bool { return project.SameContent(entry, typed) }) {
			return oldOnly
		}
		return []string{typed}
	})
}

// divideBuilds plans the comparison of a revision with the working tree.
func (v *versions) divideBuilds(ctx context.Context) error {
	opts := v.opts
	v.diff.Old, v.diff.New = opts.Comparison.Revision, "the working tree"
	builds, err := revision.Open(ctx, revision.Options{
		Revision: opts.Comparison.Revision, AllMethods: opts.Comparison.AllMethods, Args: opts.BuildArgs, JDK: v.jdk, Log: opts.Log,
	})
	if builds == nil {
		return err
	}
	v.diff.Old, v.release = builds.Name, builds.Close
	old, err := builds.Old.OpenClasses(v.jdk)
	if err != nil {
		return err
	}
	defer old.Close()
	current, err := builds.New.OpenClasses(v.jdk)
	if err != nil {
		return err
	}
	defer current.Close()
	for _, m := range builds.Old.Modules {
		if len(m.Classes) > 0 {
			m.Module = withOptions(m.Module, opts)
			m.Tests = ""
			v.old = append(v.old, m.Module)
		}
	}
	if len(v.old) == 0 {
		v.old = []project.Module{{}}
	}

	if len(opts.Targets) == 0 {
		v.findRemoved(old, current, builds.Old.Like(builds.Dir))
		return v.plan.divideModules(ctx, builds.New.Build)
	}
	// A directory or a class file of the working tree stands for its like in each build.
	targets, inOld := slices.Clone(opts.Targets), map[string][]string{}
	for i, typed := range targets {
		if _, err := project.Resolve(current, []string{typed}, "", nil); err != nil {
			targets[i] = builds.New.Like(typed)
		}
		inOld[targets[i]] = []string{typed, builds.Old.Like(typed)}
	}
	opts.Targets = v.withoutRemoved(targets, old, current, func(typed string) []string { return inOld[typed] })
	if len(opts.Targets) == 0 {
		return nil
	}
	return v.plan.divideModules(ctx, builds.New.Build)
}

// withoutRemoved lists the classes that targets name only in the old version, and drops each target that now names none.
// inOld says what a target stands for there.
func (v *versions) withoutRemoved(targets []string, old, current *classpath.Path, inOld func(typed string) []string) []string {
	return slices.DeleteFunc(slices.Clone(targets), func(typed string) bool {
		if !v.findRemoved(old, current, inOld(typed)...) {
			return false
		}
		_, err := project.Resolve(current, []string{typed}, "", nil)
		return err != nil
	})
}

// findRemoved lists the classes of some targets that only the old version has, and reports whether there are any.
func (v *versions) findRemoved(old, current *classpath.Path, targets ...string) (found bool) {
	for _, typed := range targets {
		// A target need not name anything in the old version.
		classes, _ := project.Resolve(old, []string{typed}, v.opts.Method, nil)
		classes, _, _ = project.Exclude(classes, v.opts.Exclude)
		for _, class := range classes {
			if _, err := class.On(current); class.Skip == "" && errors.Is(err, classpath.ErrNotFound) {
				found = true
				if !slices.Contains(v.diff.Removed, class.Name) {
					v.diff.Removed = append(v.diff.Removed, class.Name)
				}
			}
		}
		current.Trim()
	}
	return found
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
