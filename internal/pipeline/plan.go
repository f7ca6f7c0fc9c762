package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/verify"
)

// A plan says which classes a run has, and in which modules.
type plan struct {
	run   *run
	parts []part
	// root is the output directory, or else the build's root. A shard's result is relative to it.
	root string
	// leavesModulesOut says that the build has modules with no target.
	leavesModulesOut bool
	// only is the module of a plan that has just one. It stays open, so that its classpath is read once.
	only         *module
	applications applications
}

// A part is the description of a module, and its share of the targets.
type part struct {
	project.Module
	targets []project.Target
}

// withModule opens a part's module for the length of a call. So a build of many modules has one at a time in memory.
func (p *plan) withModule(part part, use func(*module) error) error {
	if p.only != nil {
		return use(p.only)
	}
	m, err := openModule(p.run, part.Module, p.run.jdk)
	if err != nil {
		return err
	}
	if len(p.parts) > 1 {
		defer m.close()
	} else {
		p.only = m
	}
	return use(m)
}

func (p *plan) close() {
	if p.only != nil {
		p.only.close()
	}
	p.applications.close()
}

// divide resolves the targets, and gives each to its module. Without a build, the flags describe the only one.
func (p *plan) divide(ctx context.Context) error {
	opts := p.run.opts
	// Targets that are JARs, directories or class files bring their own classpath.
	var entries []string
	selfContained := len(opts.Targets) > 0 && (opts.Output != "" || opts.Verification.On)
	for _, typed := range opts.Targets {
		if entry := project.EntryOf(typed, opts.Classpath != ""); entry == "" {
			selfContained = false
		} else if !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	if opts.Classpath == "" && !selfContained {
		return p.divideBuild(ctx)
	}
	for _, entry := range entries {
		if err := classpath.Check(p.run.jdk, entry); err != nil {
			return fmt.Errorf("%s %w", entry, err)
		}
	}
	entries, err := p.applications.entries(project.JoinPath(append(entries, opts.Classpath)...))
	if err != nil {
		return err
	}
	only := part{Module: project.Module{Classpath: entries, Runtime: []string{opts.RuntimeClasspath}, Tests: opts.Output}}
	return p.withModule(only, func(m *module) (err error) {
		only.targets, err = selectTargets(ctx, opts, m.path, m.path, p.applications.targets(opts.Targets))
		if len(only.targets) > 0 {
			p.parts = []part{only}
		}
		return err
	})
}

// divideBuild asks the build in the working directory for its modules.
func (p *plan) divideBuild(ctx context.Context) error {
	opts, jdk := p.run.opts, p.run.jdk
	build, err := buildtool.Describe(ctx, ".", jdk, opts.Log)
	if err != nil {
		return err
	}
	modules, err := build.Compiled(len(opts.Targets) > 0, opts.Log)
	if err != nil {
		return err
	}
	var classes []string
	for _, m := range modules {
		classes = append(classes, m.Classes...)
	}
	own, err := classpath.Open(jdk, project.JoinPath(classes...))
	if err != nil {
		return err
	}
	defer own.Close()
	typed := opts.Targets
	if len(typed) == 0 {
		typed = []string{build.Root}
		if slices.ContainsFunc(classes, func(dir string) bool { return !project.Within(dir, build.Root) }) {
			typed = classes
		}
	}
	all := own
	if opts.ChangedSince != "" {
		// A change can reach a class from a module that the run leaves out.
		var built []string
		for _, m := range build.Modules {
			built = append(built, m.Classes...)
		}
		all, err = classpath.Open(jdk, project.JoinPath(built...))
		if err != nil {
			return err
		}
		defer all.Close()
	}
	targets, err := selectTargets(ctx, opts, own, all, typed)
	if err != nil {
		return err
	}

	p.root = cmp.Or(opts.Output, project.FromHere(build.Root))
	var lackJUnit []error
	for _, m := range modules {
		part := part{withOptions(m, opts), slices.DeleteFunc(slices.Clone(targets), func(t project.Target) bool { return !m.Has(t) })}
		if len(build.Modules) == 1 {
			part.Name = ""
		}
		switch {
		case len(part.targets) == 0:
		case opts.Output == "" && opts.JUnit == 0 && part.Tests != "" && m.JUnitOn(jdk) == 0:
			// Tests that do not compile would break the build.
			lackJUnit = append(lackJUnit, build.NeedsJUnit(m))
		default:
			p.parts = append(p.parts, part)
		}
	}
	p.leavesModulesOut = len(p.parts) < len(slices.DeleteFunc(build.Modules, func(m project.Module) bool { return len(m.Classes) == 0 }))
	if len(p.parts) == 0 && len(lackJUnit) > 0 {
		return lackJUnit[0]
	}
	for _, err := range lackJUnit {
		opts.Log.Warn(err.Error())
	}
	return nil
}

// withOptions returns a build's module with the directory of tests and the classpath that the options ask for.
func withOptions(m project.Module, opts *Options) project.Module {
	m.Tests = cmp.Or(opts.Output, project.FromHere(m.Tests))
	if opts.Verification.On {
		m.Tests = opts.Output
	}
	m.Runtime = append(m.Runtime, opts.RuntimeClasspath)
	if opts.Steering.NamesCode() {
		m.Classpath = append(m.Classpath, m.Fixtures...)
	}
	return m
}

// selectTargets finds the classes that the user typed, less those that the options leave out.
// It follows a change through the classes of all.
func selectTargets(ctx context.Context, opts *Options, path, all *classpath.Path, typed []string) ([]project.Target, error) {
	targets, err := project.Resolve(path, typed, opts.Method, opts.Package)
	if err != nil {
		return nil, err
	}
	targets, unmatched, err := project.Exclude(targets, opts.Exclude)
	if err != nil {
		return nil, err
	}
	for _, pattern := range unmatched {
		opts.Log.Warn(fmt.Sprintf("--exclude %s matches no class", pattern))
	}
	if opts.ChangedSince != "" {
		change, err := project.ChangeSince(ctx, opts.ChangedSince)
		if err != nil {
			return nil, err
		}
		targets = project.Affected(all, targets, change)
		if len(targets) == 0 {
			opts.Log.Info("no class has changed since " + opts.ChangedSince)
		}
	}
	if opts.Verification.Property >= verify.ValidAssert && len(targets) != 1 {
		return nil, fmt.Errorf("--property is for one program, but %d classes are named\n  name its main class", len(targets))
	}
	return targets, nil
}
