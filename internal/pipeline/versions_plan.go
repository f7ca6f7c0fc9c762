package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/project/revision"
)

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
		return v.divideModules(ctx, builds.New.Build)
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
	return v.divideModules(ctx, builds.New.Build)
}

// divideModules puts each module after those that it uses, so that an edit gets its example where it is.
// Each has the sources of all, since the edit that causes a difference may be in another.
func (v *versions) divideModules(ctx context.Context, build *buildtool.Build) error {
	err := v.plan.divideModules(ctx, build)
	uses := map[string]int{}
	for i := range v.plan.parts {
		p := &v.plan.parts[i]
		p.Sources = slices.Clone(p.Sources)
		for _, m := range build.Modules {
			p.Sources = append(p.Sources, m.Sources...)
			if len(m.Classes) > 0 && slices.Contains(slices.Concat(p.Classpath, p.Runtime), m.Classes[0]) {
				uses[p.Dir]++
			}
		}
	}
	slices.SortStableFunc(v.plan.parts, func(a, b part) int { return uses[a.Dir] - uses[b.Dir] })
	return err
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
