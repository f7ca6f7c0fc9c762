package lastcheck

import (
	"context"
	"embed"
	"maps"
	"path/filepath"
	"strings"

	"clew/internal/jvm"
	"clew/internal/project"
)

//go:embed standin/java
var standInSources embed.FS

// standIn returns the classes of Clew's own small JUnit, by file name, if the classpath lacks that version.
// They are also in the directory that it returns. They declare what the printer uses, and no more.
func (c *Checker) standIn(ctx context.Context, home string, version int) (classes map[string][]byte, dir string, err error) {
	marker, name := "org/junit/jupiter/api/Test", "junit5"
	if version == 4 {
		marker, name = "org/junit/Test", "junit4"
	}
	if version == noJUnit || project.CanName(c.Path, marker) {
		return nil, "", nil
	}
	dir = filepath.Join(home, name)
	if c.standIns[version] != nil {
		return c.standIns[version], dir, nil
	}
	jar, err := jvm.Program{Name: "junit", Sources: standInSources, Flags: []string{"--release", "8", "-nowarn"}}.Jar(ctx, c.Path.JDK(), dir+"-build", c.Log)
	if err != nil {
		return nil, "", err
	}
	classes, err = jvm.Unzip(jar)
	if err != nil {
		return nil, "", err
	}
	// The JAR has both versions.
	maps.DeleteFunc(classes, func(file string, _ []byte) bool {
		return strings.HasPrefix(file, "org/") && strings.Contains(file, "/jupiter/") != (version == 5)
	})
	if err := jvm.WriteFiles(dir, classes); err != nil {
		return nil, "", err
	}
	c.standIns[version] = classes
	return classes, dir, nil
}
