package lastcheck

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"clew/internal/jvm"
	"clew/internal/jvm/child"
)

// compilerArchive returns the flag that gives a JVM the compiler's classes ready to use (class data sharing), which
// saves a third of the first compilation. It makes the archive on first use. On any failure it returns no flag, since the check works without.
func (c *Checker) compilerArchive(ctx context.Context) []string {
	cache, err := jvm.CacheDir()
	if err == nil {
		cache, err = filepath.Abs(cache)
	}
	modules, statErr := os.Stat(filepath.Join(c.Path.JDK().Home, "lib", "modules"))
	if err != nil || statErr != nil {
		return nil
	}
	key := sha256.Sum256(fmt.Append(nil, c.Path.JDK().Home, modules.Size(), modules.ModTime().Unix()))
	file := filepath.Join(cache, fmt.Sprintf("javac-%d-%x.jsa", c.Path.JDK().Version, key[:10]))
	if _, err := os.Stat(file); err != nil {
		if err := c.makeArchive(ctx, file); err != nil {
			c.Log.Debug("cannot archive the compiler's classes", "cause", err)
			return nil
		}
	}
	return []string{"-XX:SharedArchiveFile=" + file}
}

// makeArchive has javac compile Clew's own JUnit, and keeps the classes which that loads.
func (c *Checker) makeArchive(ctx context.Context, file string) error {
	dir, err := os.MkdirTemp(filepath.Dir(file), "javac-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, standInSources); err != nil {
		return err
	}
	names, err := fs.Glob(standInSources, "standin/java/*.java")
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, c.Path.JDK().Tool("java"), append([]string{
		"-XX:ArchiveClassesAtExit=archive", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx512m",
		"-m", "jdk.compiler/com.sun.tools.javac.Main", "-proc:none", "-d", "classes",
		// Any JAR makes javac load the code that reads one.
		"-classpath", filepath.Join(c.Path.JDK().Home, "lib", "jrt-fs.jar"),
	}, names...)...)
	cmd.Dir, cmd.Env = dir, child.Environment(dir)
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return os.Rename(filepath.Join(dir, "archive"), file)
}
