package pipeline

import (
	"cmp"

	"clew/internal/project"
	"clew/internal/suite/junit/dialect"
)

// chooseLibraries settles on those that the module's own tests use, of those that it has. spec is as the build describes it.
func (m *module) chooseLibraries(spec project.Module) {
	hasAssertJ, hasJUnit := project.CanName(m.path, dialect.AssertJClass), spec.JUnit != 0
	if spec.OwnTests == "" {
		// With no build to ask, what is on the classpath runs.
		m.TestNG, hasJUnit = project.CanName(m.path, dialect.TestNGClass), project.JUnitIn(m.path) != 0
	}
	m.TestNG = m.TestNG && m.opts.allowsTestNG()
	if m.opts.isRealistic() && (hasAssertJ || m.TestNG && hasJUnit) {
		m.habits = project.HabitsOf(cmp.Or(m.OwnTests, m.Tests))
	}
	m.habits.TestNG = m.TestNG && (m.habits.TestNG || !hasJUnit)
	m.runsBoth, m.TestNG = m.TestNG && hasJUnit, m.habits.TestNG
}

func (o *Options) allowsTestNG() bool { return o.isRealistic() && o.JUnit == 0 }

// habits returns the libraries for a class's new tests. They join the file of an earlier run, so they keep to what that has.
func (c *class) habits() project.Habits {
	habits := c.module.habits
	if c.earlier == nil || !c.opts.isRealistic() {
		return habits
	}
	for _, f := range c.earlier.files {
		if f.Author != project.ByClew {
			continue
		}
		if c.module.runsBoth {
			habits.TestNG = f.UsesTestNG()
		}
		if f.HasAssertions() {
			habits.AssertJ = f.UsesAssertJ()
		}
		break
	}
	return habits
}
