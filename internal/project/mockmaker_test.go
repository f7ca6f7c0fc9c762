package project

import (
	"archive/zip"
	"bytes"
	"path/filepath"
	"testing"

	"clew/internal/java/classpath"
	"clew/internal/java/javatest"
)

func TestTheFirstResourceChoosesTheMockMaker(t *testing.T) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	resource, err := archive.Create(mockMakerFile)
	if err == nil {
		_, err = resource.Write([]byte("mock-maker-subclass\n"))
	}
	if err != nil || archive.Close() != nil {
		t.Fatal("cannot make the JAR:", err)
	}
	dir, jdk := t.TempDir(), javatest.Default(t)
	writeUnder(t, dir, map[string]string{
		"subclass.jar":                      jar.String(),
		"inline/resources/" + mockMakerFile: "# for final classes\r\n mock-maker-inline # too\r\n",
		"empty/resources/" + mockMakerFile:  "# nothing\n",
	})
	mockito5 := javatest.Jar(t, "mockito")
	withSubclass := JoinPath(mockito5, filepath.Join(dir, "subclass.jar"))
	for _, test := range []struct {
		entries, tests string
		want           bool
	}{{mockito5, "absent", true}, {withSubclass, "absent", false}, {withSubclass, "inline", true}, {withSubclass, "empty", false}} {
		path, err := classpath.Open(classpath.JDK{Home: jdk.Home, Version: jdk.Version}, test.entries)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = path.Close() })
		if got := (Module{Tests: filepath.Join(dir, test.tests, "java")}).InlinesMocks(path); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
