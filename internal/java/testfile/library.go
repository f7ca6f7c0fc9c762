package testfile

import (
	"slices"
	"strings"
)

// Imports reports whether the file imports something from one of some packages or classes, which have qualified names.
func (f *File) Imports(names ...string) bool {
	return slices.ContainsFunc(f.imports, func(m *Member) bool {
		imported := strings.TrimPrefix(oneLine(m.tokens[1:len(m.tokens)-1]), "static ") + "."
		return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(imported, name+".") })
	})
}

// UsesAssertJ reports whether the file has AssertJ's assertions.
func (f *File) UsesAssertJ() bool { return f.Imports("org.assertj") }

// UsesTestNG reports whether the file's tests are for TestNG. If the subject is called Test, the annotation is not imported.
func (f *File) UsesTestNG() bool {
	return f.Imports("org.testng.annotations") || strings.Contains(f.Text, "@org.testng.annotations.Test")
}

// IsForTestNG reports whether the test's file is.
func (m *Member) IsForTestNG() bool { return m.isTestNG }

// HasAssertions reports whether the file imports the assertions of any library that Clew prints.
func (f *File) HasAssertions() bool {
	return f.UsesAssertJ() || f.Imports("org.junit.Assert", "org.junit.jupiter.api.Assertions", "org.testng.Assert")
}
