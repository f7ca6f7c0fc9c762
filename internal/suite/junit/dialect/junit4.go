package dialect

import (
	"clew/internal/java/javatype"
	"clew/internal/suite/junit/code"
)

type junit4 struct{ assertions junitAssertions }

func newJUnit4(choice Choice, classes *javatype.Hierarchy) Framework {
	const class = "org/junit/Assert"
	assert := classes.Class(class)
	return junit4{junitAssertions{
		class:           class,
		noThrows:        choice.NoAssertThrows || lacks(assert, "assertThrows("), // before 4.13
		noBooleanArrays: lacks(assert, "assertArrayEquals([Z[Z)"),                // before 4.12
		noDoesNotThrow:  true,
		noInstanceOf:    true,
		noMixedEquals:   true,
		needsDelta:      true,
	}}
}

func (j junit4) Assertions() Assertions { return j.assertions }

func (junit4) Conventions() Conventions {
	return Conventions{Public: true, Before: "org/junit/Before", After: "org/junit/After"}
}

func (junit4) Test(t *code.Types, body string, m Marking) (annotations, limited string) {
	test := "@" + t.Library("org/junit/Test")
	if m.Limit > 0 {
		test += "(timeout = " + milliseconds(m.Limit) + ")"
	}
	return test + "\n" + m.disabledBy(t, "org/junit/Ignore"), body
}

const runWith = "org/junit/runner/RunWith"

func (junit4) Nest(t *code.Types) (outer, inner string) {
	return "@" + t.Library(runWith) + "(" + t.Library("org/junit/experimental/runners/Enclosed") + ".class)\n", "public static "
}

func (junit4) MockRunner(mayNest bool) MockRunner {
	if mayNest {
		return MockRunner{} // A class has one runner, which it needs for the nested ones.
	}
	return MockRunner{Annotation: runWith, Class: "org/mockito/junit/MockitoJUnitRunner"}
}

func (junit4) TempDir(t *code.Types) (field, path string) {
	folder := t.Library("org/junit/rules/TemporaryFolder")
	return "@" + t.Library("org/junit/Rule") + "\npublic final " + folder + " " + TempDirField + " = new " + folder + "();\n", TempDirField + ".getRoot().toPath()"
}
