package project

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/platform/usertext"
)

// mockMakerFile is the resource that chooses how Mockito makes mocks. mockito-inline and mockito-subclass consist of one.
const mockMakerFile = "mockito-extensions/org.mockito.plugins.MockMaker"

const inlineMockMaker = "org.mockito.internal.creation.bytebuddy.InlineByteBuddyMockMaker"

// TestDirs lists what precedes the classpath when the module's tests run: its fixtures and, if they choose a mock maker,
// the tests' resources, which the build may not have copied yet.
func (m Module) TestDirs() []string {
	resources := filepath.Join(m.Tests, "..", "resources")
	if m.Tests == "" || !isRegular(filepath.Join(resources, mockMakerFile)) {
		return m.Fixtures
	}
	return slices.Concat([]string{resources}, m.Fixtures)
}

// InlinesMocks reports whether the module's tests get Mockito's inline mock maker, whose mocks replace final methods too.
func (m Module) InlinesMocks(path *classpath.Path) bool {
	var files [][]byte
	for _, dir := range m.TestDirs() {
		files = append(files, readWithin(dir, mockMakerFile))
	}
	for _, file := range append(files, path.Resources(mockMakerFile)...) {
		for line := range strings.Lines(usertext.Decode(file)) {
			line, _, _ = strings.Cut(line, "#")
			if maker := strings.TrimSpace(line); maker != "" {
				return maker == "mock-maker-inline" || maker == inlineMockMaker
			}
		}
	}
	return defaultMockMaker(path) == inlineMockMaker
}

// defaultMockMaker returns the class that Mockito's table of default plugins names first among its mock makers, or "".
// That is the subclass maker before Mockito 5, and the inline maker since.
func defaultMockMaker(path *classpath.Path) string {
	plugins, err := path.Load("org/mockito/internal/configuration/plugins/DefaultMockitoPlugins")
	if err != nil {
		return ""
	}
	table := plugins.Method("<clinit>", "()V")
	if table == nil || table.Code == nil {
		return ""
	}
	instrs, _ := table.Code.Decode() // Damaged code names none.
	for _, in := range instrs {
		if in.Op != classfile.OpLdc {
			continue
		}
		if constant, err := plugins.Pool.Constant(int(in.A)); err == nil && constant.Kind == classfile.ConstString {
			if text := string(utf16.Decode(constant.Text)); strings.HasSuffix(text, "MockMaker") {
				return text
			}
		}
	}
	return ""
}
