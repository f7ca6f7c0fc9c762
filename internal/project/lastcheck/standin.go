package lastcheck

import (
	"context"
	"embed"
	"io/fs"
	"os"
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
	if project.CanName(c.Path, marker) {
		return nil, "", nil
	}
	dir = filepath.Join(home, name)
	if c.standIns[version] != nil {
		return c.standIns[version], dir, nil
	}
	sources, err := fs.Sub(standInSources, "standin")
	if err != nil {
		return nil, "", err
	}
	jar, err := jvm.Program{
		Name: name, Sources: sources, Flags: []string{"--release", "8", "-nowarn", "java/junit4/Test.java"},
		Pack: func(compiled fs.FS) (map[string][]byte, error) {
			return readClasses(compiled, func(file string) bool {
				return !strings.HasPrefix(file, "org/") || strings.Contains(file, "/jupiter/") == (version == 5)
			})
		},
	}.Jar(ctx, c.Path.JDK(), dir+"-build", c.Log)
	if err != nil {
		return nil, "", err
	}
	archive, err := openArchive(jar)
	if err == nil {
		err = os.CopyFS(dir, archive)
	}
	if err == nil {
		c.standIns[version], err = readClasses(archive, nil)
	}
	return c.standIns[version], dir, err
}
