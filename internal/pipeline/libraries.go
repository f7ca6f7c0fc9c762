package pipeline

import (
	"cmp"
	"slices"

	"clew/internal/project"
	"clew/internal/suite/junit/dialect"
)

// readHabits finds which libraries the module's own tests use, of those that its classpath has.
func (m *module) readHabits() {
	if m.opts.isRealistic() && project.CanName(m.path, dialect.AssertJClass) {
		m.habits = project.HabitsOf(cmp.Or(m.OwnTests, m.Tests))
	}
}

// habits returns the libraries for a class's new tests. They join the file of an earlier run, so they keep to what that has.
func (c *class) habits() project.Habits {
	habits := c.module.habits
	if c.earlier == nil || !c.opts.isRealistic() {
		return habits
	}
	i := slices.IndexFunc(c.earlier.files, func(f *earlierFile) bool { return f.Author == project.ByClew && f.HasAssertions() })
	if i >= 0 {
		habits.AssertJ = c.earlier.files[i].UsesAssertJ()
	}
	return habits
}
