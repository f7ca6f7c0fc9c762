package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
)

// lacking says what the classpath's JUnit does not have, of all that tests use. If there is no JUnit on it, nothing is lacking.
type lacking struct {
	// assertThrows came with JUnit 4.13, and assertArrayEquals for booleans with 4.12.
	assertThrows, booleanArrays bool
	// mixedEquals is assertEquals for a primitive and a box, which came with Jupiter 5.4.
	mixedEquals bool
	// doesNotThrow came with Jupiter 5.2, and the annotation Timeout with 5.5.
	doesNotThrow, timeout bool
}

func (h *hierarchy) lackingIn(version int) lacking {
	if version == 4 {
		assert := h.load("org/junit/Assert")
		return lacking{
			assertThrows: lacks(assert, "assertThrows("), booleanArrays: lacks(assert, "assertArrayEquals([Z[Z)"),
			mixedEquals: true, doesNotThrow: true,
		}
	}
	assertions := h.load("org/junit/jupiter/api/Assertions")
	return lacking{
		mixedEquals: lacks(assertions, "assertEquals(ILjava/lang/Integer;)"), doesNotThrow: lacks(assertions, "assertDoesNotThrow("),
		timeout: assertions != nil && h.load("org/junit/jupiter/api/Timeout") == nil,
	}
}

// lacks reports whether the class is there, and has no method whose name and descriptor start so.
func lacks(class *classfile.Class, start string) bool {
	return class != nil && !slices.ContainsFunc(class.Methods, func(m *classfile.Method) bool { return strings.HasPrefix(m.Name+m.Desc, start) })
}
