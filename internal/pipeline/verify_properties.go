package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"clew/internal/input/property"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/project"
	"clew/internal/project/buildtool"
	"clew/internal/verify"
)

// properties returns those of the user's that the class has, and that the options select. A class that has any at all
// is a test, whose other methods get no verdict.
func (c *class) properties() (selected []*property.Property, isTest bool) {
	if c.opts.IgnoreAnnotations {
		return nil, false
	}
	all := property.Find(c.module.path, c.scope.subject)
	return slices.DeleteFunc(all, func(p *property.Property) bool {
		return c.opts.Method != "" && !p.Method.Matches(c.opts.Method) || c.scope.line != nil && !c.scope.leadsToLine(p.Method)
	}), len(all) > 0 || property.IsTest(c.scope.subject)
}

func (c *class) verifyProperties(ctx context.Context, subject verify.Subject, properties []*property.Property) error {
	claims, err := verify.Properties(ctx, subject, properties, c.verifyOptions())
	if err != nil {
		return err
	}
	c.summary.Stop = "verification has ended"
	return c.reportClaims(ctx, claims)
}

// withProperties adds, for a verification, a module for the properties among the tests of each of a build's.
func (r *run) withProperties(ctx context.Context, modules []buildtool.Module) ([]buildtool.Module, error) {
	if !r.opts.Verification.On || r.opts.isDiff() || r.opts.IgnoreAnnotations {
		return modules, nil
	}
	var all []buildtool.Module
	for _, m := range modules {
		tests, err := r.propertiesOf(ctx, m)
		if err != nil {
			return nil, err
		}
		all = append(all, m)
		if len(tests.Classes) > 0 {
			m.Module = tests
			all = append(all, m)
		}
	}
	return all, nil
}

func (r *run) propertiesOf(ctx context.Context, m buildtool.Module) (tests project.Module, err error) {
	libraries, err := r.session.jars.Open(cmp.Or(m.JDK, r.jdk), project.JoinPath(m.Classpath...), "")
	if err != nil {
		return tests, err
	}
	defer libraries.Close()
	if m.Tests == "" || !property.HasFramework(libraries) {
		return tests, nil
	}
	scratch, err := r.session.scratchFor(m.Tests)
	if err != nil {
		return tests, err
	}
	m.OwnTests = m.Tests
	tests, uncompiled, err := m.OfProperties(ctx, libraries, scratch, func(path *classpath.Path, classes []*classfile.Class) bool {
		return len(property.Find(path, classes)) > 0
	})
	if len(uncompiled) > 0 {
		r.opts.Log.Warn("not compiled, so their properties are left out: " + strings.Join(uncompiled, ", ") + "\ncompile the tests with the build first")
	}
	return tests, err
}
