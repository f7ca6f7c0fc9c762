package catalog

import (
	"maps"
	"strings"
	"testing"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
	"clew/internal/java/javatype"
)

func TestEveryRecipeGivesItsGenerators(t *testing.T) {
	for _, java := range javatest.JDKs(t) {
		path, err := classpath.Open(classpath.JDK{Home: java.Home, Version: java.Version}, java.CompileDir(t, "../testdata/shapes"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = path.Close() })
		subject, err := path.Load("shapes/Shapes")
		if err != nil {
			t.Fatal(err)
		}
		c := newCatalog(lookup.NewLibrary(path), []*classfile.Class{subject}, Options{Package: "shapes", Realistic: true})
		all := maps.Clone(recipes)
		maps.Copy(all, furtherRecipes)
		for name, entries := range all {
			class := c.Class(name)
			if class == nil {
				if name != "java/util/SequencedCollection" || java.Version >= 21 {
					t.Errorf("JDK %d has no %s", java.Version, name)
				}
				continue
			}
			generators, _ := c.recipeGenerators(c.typeOf(javatype.ClassType(name)), class)
			if len(generators) != len(entries) {
				t.Errorf("JDK %d: %s has %d generators for its %d entries", java.Version, name, len(generators), len(entries))
				continue
			}
			for i, entry := range entries {
				for j, hint := range strings.Fields(entry)[1:] {
					if strings.ContainsAny(hint, ".|") != generators[i].Params[j].IsConfined() {
						t.Errorf("%s: the hint %s did not take", name, hint)
					}
				}
			}
		}
	}
}
