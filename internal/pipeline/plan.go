package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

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
	m, err := openModule(p.run, part.Module, cmp.Or(part.JDK, p.run.jdk))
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
	build, err := p.run.describeBuild(ctx)
	if err != nil {
		return err
	}
	return p.divideModules(ctx, build)
}

// divideModules gives each target to the module of a build that compiles it.
func (p *plan) divideModules(ctx context.Context, build *buildtool.Build) error {
	opts, jdk := p.run.opts, p.run.jdk
	modules, err := build.Compiled(len(opts.Targets) > 0, opts.Log)
	if err == nil {
		modules, err = p.run.withProperties(ctx, modules)
	}
	if err != nil {
		return err
	}
	var classes []string
	for _, m := range modules {
		classes = append(classes, m.Classes...)
		if m.JDK.Version > jdk.Version {
			jdk = m.JDK // It can read the classes of every module.
		}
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
		built := slices.Clone(classes)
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
	var taken []buildtool.Module
	var refusals []error
	for _, m := range modules {
		part := part{withOptions(m.Module, opts), slices.DeleteFunc(slices.Clone(targets), func(t project.Target) bool { return !m.Has(t) })}
		if len(build.Modules) == 1 {
			part.Name = ""
		}
		if len(part.targets) == 0 {
			continue
		}
		if err := part.fitTo(m, opts); err != nil {
			refusals = append(refusals, err)
			continue
		}
		p.parts, taken = append(p.parts, part), append(taken, m)
	}
	p.leavesModulesOut = len(p.parts) < len(slices.DeleteFunc(build.Modules, func(m buildtool.Module) bool { return len(m.Classes) == 0 }))
	if len(p.parts) == 0 && len(refusals) > 0 {
		return refusals[0]
	}
	for _, err := range refusals {
		opts.Log.Warn(err.Error())
	}
	buildtool.Caveats(taken, opts.Log)
	return nil
}

// fitTo chooses the JUnit that the module's build runs. If the tests go into the build, it fails if there is none,
// since they could break it, and it warns of tests that the build would leave out.
func (p *part) fitTo(m buildtool.Module, opts *Options) error {
	if p.Tests == "" {
		return nil
	}
	junit, err := m.JUnit()
	if err != nil {
		return err
	}
	if len(junit.Runs) > 0 {
		p.JUnit = junit.Runs[0]
	}
	p.TestNG = junit.TestNG
	switch {
	case opts.Output != "":
		return nil
	case opts.JUnit == 0 && junit.Refusal != nil && !(p.TestNG && opts.allowsTestNG()):
		return junit.Refusal
	case opts.JUnit != 0 && !slices.Contains(junit.Runs, opts.JUnit):
		opts.Log.Warn(fmt.Sprintf("the build of %s does not run tests for JUnit %d\nwithout --junit-version, Clew writes those that it runs, or says what it lacks", m.Name, opts.JUnit))
	}
	tests := make([]string, len(p.targets))
	for i, t := range p.targets {
		tests[i] = strings.TrimPrefix(t.Package+"."+t.Name[strings.LastIndex(t.Name, ".")+1:]+"Test", ".")
	}
	if err := m.Unrun(tests); err != nil {
		opts.Log.Warn(err.Error())
	}
	return nil
}

// withOptions returns a build's module with the directory of tests and the classpath that the options ask for.
func withOptions(m project.Module, opts *Options) project.Module {
	m.OwnTests, m.Tests = m.Tests, cmp.Or(opts.Output, project.FromHere(m.Tests))
	if opts.Verification.On {
		m.Tests = opts.Output
		// A verdict is about the code, not about the values or the assertions that the build chooses for its tests.
		m.JVMArgs = slices.DeleteFunc(slices.Clone(m.JVMArgs), func(arg string) bool { return !strings.HasPrefix(arg, "--") })
		m.Environment, m.PathProperties = nil, nil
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
	if i := slices.IndexFunc(typed, project.IsSource); i >= 0 && opts.Replace {
		return nil, project.Missing(path, typed[i]) // The tools that Clew stands in for take only classes.
	}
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
