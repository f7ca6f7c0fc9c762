package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"clew/internal/input"
	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/project/buildtool"
)

// A part is a module and its share of the targets.
type part struct {
	project.Module
	targets []project.Target
}

// divide resolves the targets, and gives each to its module. Without a build, the flags describe the only one.
func (r *run) divide(ctx context.Context) ([]part, error) {
	var entries []string
	selfContained := len(r.Targets) > 0 && (r.Output != "" || r.Verification.On)
	for _, typed := range r.Targets {
		if entry := project.EntryOf(typed, r.Classpath != ""); entry == "" {
			selfContained = false
		} else if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	if r.Classpath == "" && !selfContained {
		return r.divideBuild(ctx)
	}
	for _, entry := range entries {
		if err := classpath.Check(r.jdk, entry); err != nil {
			return nil, fmt.Errorf("%s %w", entry, err)
		}
	}
	r.root = r.Output
	only := project.Module{Classpath: append(entries, r.Classpath), Runtime: []string{r.RuntimeClasspath}, Tests: r.Output}
	if err := r.enter(only); err != nil {
		return nil, err
	}
	targets, err := r.selectTargets(ctx, r.path, r.Targets)
	if err != nil || len(targets) == 0 {
		return nil, err
	}
	return []part{{r.module, targets}}, nil
}

func (r *run) selectTargets(ctx context.Context, path *classpath.Path, typed []string) ([]project.Target, error) {
	targets, err := project.Resolve(path, typed, r.Method, r.Package)
	if err != nil {
		return nil, err
	}
	targets, idle, err := project.Exclude(targets, r.Exclude)
	if err != nil {
		return nil, err
	}
	for _, pattern := range idle {
		r.Log.Warn(fmt.Sprintf("--exclude %s matches no class", pattern))
	}
	if r.ChangedSince != "" {
		files, err := project.ChangedFiles(ctx, r.ChangedSince)
		if err != nil {
			return nil, err
		}
		if targets = project.CompiledFrom(targets, files); len(targets) == 0 {
			r.Log.Info("no class has changed since " + r.ChangedSince)
		}
	}
	return targets, r.checkVerification(targets)
}

// divideBuild asks the build in the working directory for its modules.
func (r *run) divideBuild(ctx context.Context) (parts []part, err error) {
	build, err := buildtool.Describe(ctx, ".", r.jdk, r.Log)
	if err != nil {
		return nil, err
	}
	modules, err := build.Compiled(len(r.Targets) > 0, r.Log)
	if err != nil {
		return nil, err
	}
	var classes []string
	for _, m := range modules {
		classes = append(classes, m.Classes...)
	}
	own, err := classpath.Open(r.jdk, project.JoinPath(classes...))
	if err != nil {
		return nil, err
	}
	defer own.Close()
	typed := r.Targets
	if len(typed) == 0 {
		typed = []string{build.Root}
		if slices.ContainsFunc(classes, func(dir string) bool { return !project.Within(dir, build.Root) }) {
			typed = classes
		}
	}
	targets, err := r.selectTargets(ctx, own, typed)
	if err != nil {
		return nil, err
	}

	r.root = cmp.Or(r.Output, project.FromHere(build.Root))
	var lacking []error
	for _, m := range modules {
		p := part{m, slices.DeleteFunc(slices.Clone(targets), func(t project.Target) bool { return !m.Has(t) })}
		if p.Tests = cmp.Or(r.Output, project.FromHere(m.Tests)); r.Verification.On {
			p.Tests = r.Output
		}
		if p.Runtime = append(p.Runtime, r.RuntimeClasspath); len(build.Modules) == 1 {
			p.Name = ""
		}
		if r.Steering.NamesCode() {
			p.Classpath = append(p.Classpath, m.Fixtures...)
		}
		switch {
		case len(p.targets) == 0:
		case r.Output == "" && r.JUnit == 0 && p.Tests != "" && m.JUnitOn(r.jdk) == 0:
			// Tests that do not compile would break the build.
			lacking = append(lacking, build.NeedsJUnit(m))
		default:
			parts = append(parts, p)
		}
	}
	r.leavesModulesOut = len(parts) < len(slices.DeleteFunc(build.Modules, func(m project.Module) bool { return len(m.Classes) == 0 }))
	if len(parts) == 0 && len(lacking) > 0 {
		return nil, lacking[0]
	}
	for _, err := range lacking {
		r.Log.Warn(err.Error())
	}
	return parts, nil
}

// enter makes a module the one in hand, unless one is open already.
func (r *run) enter(m project.Module) (err error) {
	if r.path != nil {
		return nil
	}
	if r.path, err = classpath.OpenWith(r.jdk, project.JoinPath(m.Classpath...), project.JoinPath(m.Runtime...)); err != nil {
		return err
	}
	for _, warning := range r.path.Warnings() {
		if !slices.Contains(r.warned, warning) {
			r.warned = append(r.warned, warning)
			r.Log.Warn(warning)
		}
	}
	if m.JUnit = cmp.Or(r.JUnit, m.JUnit); m.JUnit == 0 {
		m.JUnit = cmp.Or(project.JUnitIn(r.path), 5)
	}
	r.module, r.libraries, r.digests = m, map[classpath.Classes]*input.Library{}, map[string][sha256.Size]byte{}
	r.steering, r.steeringFaults = r.Steering.Resolve(r.path)
	return r.findIndirect()
}
