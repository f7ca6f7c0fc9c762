package dialect

import (
	"fmt"
	"strings"
	"time"

	"clew/internal/java/javatype"
	"clew/internal/java/syntax"
	"clew/internal/suite/junit/code"
)

const jupiter = "org/junit/jupiter/api/"

type junit5 struct {
	assertions junitAssertions
	// noTimeout says that there is no annotation for a time limit, as before 5.5.
	noTimeout        bool
	noTempDir        bool // before 5.4
	mockitoExtension bool
}

func newJUnit5(choice Choice, classes *javatype.Hierarchy) Framework {
	assertions := classes.Class(jupiter + "Assertions")
	return junit5{
		assertions: junitAssertions{
			class:          jupiter + "Assertions",
			noDoesNotThrow: lacks(assertions, "assertDoesNotThrow("),                // before 5.2
			noMixedEquals:  lacks(assertions, "assertEquals(ILjava/lang/Integer;)"), // before 5.4
			noInstanceOf:   lacks(assertions, "assertInstanceOf("),                  // before 5.8
		},
		noTempDir:        assertions != nil && classes.Class(jupiter+"io/TempDir") == nil,
		noTimeout:        assertions != nil && classes.Class(jupiter+"Timeout") == nil,
		mockitoExtension: choice.Mockito.Extension,
	}
}

func (j junit5) Assertions() Assertions { return j.assertions }

func (junit5) Conventions() Conventions {
	return Conventions{Before: jupiter + "BeforeEach", After: jupiter + "AfterEach"}
}

func (j junit5) Test(t *code.Types, body string, m Marking) (annotations, limited string) {
	test, limit := "@"+t.Library(jupiter+"Test")+"\n"+m.disabledBy(t, jupiter+"Disabled"), m.Limit
	switch {
	case limit <= 0:
		return test, body
	case j.noTimeout || m.Preempts:
		header := fmt.Sprintf("%s(%s.ofMillis(%dL), () ->",
			t.Static(j.assertions.class, "assertTimeoutPreemptively"), t.Library("java/time/Duration"), max(1, limit.Milliseconds()))
		return test, strings.TrimSuffix(syntax.Block(header, body), "\n") + ");\n"
	}
	test += "@" + t.Library(jupiter+"Timeout")
	if limit%time.Second == 0 && limit < time.Hour {
		return fmt.Sprintf("%s(%d)\n", test, limit/time.Second), body
	}
	return test + "(value = " + milliseconds(limit) + ", unit = " + t.Library("java/util/concurrent/TimeUnit") + ".MILLISECONDS)\n", body
}

func (junit5) Nest(t *code.Types) (outer, inner string) {
	return "", "@" + t.Library(jupiter+"Nested") + "\n"
}

func (j junit5) MockRunner(bool) MockRunner {
	if !j.mockitoExtension {
		return MockRunner{}
	}
	return MockRunner{Annotation: jupiter + "extension/ExtendWith", Class: "org/mockito/junit/jupiter/MockitoExtension", Strict: true}
}

func (j junit5) TempDir(t *code.Types) (field, path string) {
	if j.noTempDir {
		return "", ""
	}
	return "@" + t.Library(jupiter+"io/TempDir") + "\n" + t.Library("java/nio/file/Path") + " " + TempDirField + ";\n", TempDirField
}
