package project

import (
	"path/filepath"
	"slices"
	"testing"

	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

func TestOnlyTestsWithPropertiesBecomeTargets(t *testing.T) {
	m := Module{OwnTests: t.TempDir()}
	for name, text := range map[string]string{
		"Plain":  "class Plain {}",
		"Laws":   "class Laws { class Group {} }",
		"Broken": "class Broken { @Property void holds(Missing m) {} }",
	} {
		if err := WriteFile(filepath.Join(m.OwnTests, name+".java"), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	jdk := javatest.Default(t)
	libraries, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, javatest.Jar(t, "junit"))
	if err != nil {
		t.Fatal(err)
	}
	defer libraries.Close()

	tests, uncompiled, err := m.OfProperties(t.Context(), libraries, t.TempDir(), func(_ *classpath.Path, classes []*classfile.Class) bool {
		return slices.ContainsFunc(classes, func(c *classfile.Class) bool { return c.Name == "Laws$Group" })
	})
	if err != nil || !tests.Has(Target{Name: "Laws"}) || !tests.Has(Target{Name: "Laws$Group"}) || tests.Has(Target{Name: "Plain"}) {
		t.Errorf("the module has the wrong classes in %q, or the error %v", tests.Classes, err)
	}
	if len(uncompiled) != 1 || filepath.Base(uncompiled[0]) != "Broken.java" {
		t.Errorf("%q count as not compiled, want Broken.java", uncompiled)
	}
}
