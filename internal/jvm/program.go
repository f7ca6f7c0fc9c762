package jvm

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"clew/internal/java/classpath"
	"clew/internal/jvm/child"
)

// A Program is Java source that Clew embeds, and compiles with the user's JDK on first use.
type Program struct {
	// Name follows "the JVM" in messages, and starts the name of the cached JAR.
	Name string
	// Sources holds nothing but Java files. Shared lists more such trees, from other packages. No two files have one path.
	Sources fs.FS
	Shared  []fs.FS
	// Flags are for javac.
	Flags []string
	// Libraries, if set, finds the classpath to compile against. It is not called if the cache has the JAR.
	Libraries func() (string, error)
	// Pack, if set, turns the compiled classes into the files of the JAR.
	Pack func(classes fs.FS) (map[string][]byte, error)
	// Key is whatever the JAR depends on, besides the sources and the JDK's version.
	Key []byte
}

// Jar returns the program's JAR. Unless the cache has it, it is built in dir.
func (p Program) Jar(ctx context.Context, jdk classpath.JDK, dir string, log *slog.Logger) ([]byte, error) {
	texts := map[string][]byte{}
	for _, tree := range append([]fs.FS{p.Sources}, p.Shared...) {
		files, err := ReadFiles(tree)
		if err != nil {
			return nil, err
		}
		maps.Copy(texts, files)
	}
	hash := sha256.New()
	hash.Write(p.Key)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		hash.Write(texts[name])
	}
	name := fmt.Sprintf("%s-%d-%x.jar", p.Name, jdk.Version, hash.Sum(nil)[:10])
	cache, cacheErr := CacheDir()
	if cacheErr == nil {
		if jar, err := readIntact(filepath.Join(cache, name)); err == nil {
			return jar, nil
		}
	}

	start := time.Now()
	if err := p.compile(ctx, jdk, dir, texts); err != nil {
		return nil, err
	}
	if p.Pack == nil {
		p.Pack = ReadFiles
	}
	files, err := p.Pack(os.DirFS(filepath.Join(dir, "classes")))
	if err != nil {
		return nil, err
	}
	jar, err := Zip(files)
	if err != nil {
		return nil, err
	}
	log.Debug("compiled the JVM "+p.Name, "time", time.Since(start))
	if cacheErr == nil {
		cacheErr = store(cache, name, jar)
	}
	if cacheErr != nil {
		log.Warn("cannot cache the JVM "+p.Name+", so every run compiles it; set CLEW_CACHE to a writable directory", "cause", cacheErr)
	}
	return jar, nil
}

// CacheDir returns the directory of the compiled JARs.
func CacheDir() (string, error) {
	if dir := os.Getenv("CLEW_CACHE"); dir != "" {
		return dir, nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "clew"), err
}

// readIntact reads a JAR, and fails if it is damaged.
func readIntact(file string) ([]byte, error) {
	jar, err := os.ReadFile(file)
	if err == nil {
		_, err = Unzip(jar)
	}
	return jar, err
}

// compile writes the classes to the directory "classes" in dir.
func (p Program) compile(ctx context.Context, jdk classpath.JDK, dir string, texts map[string][]byte) error {
	if err := WriteFiles(dir, texts); err != nil {
		return fmt.Errorf("cannot unpack the JVM %s: %w; set TMPDIR to a writable directory", p.Name, err)
	}
	libraries := "classes"
	if p.Libraries != nil {
		var err error
		libraries, err = p.Libraries()
		if err != nil {
			return err
		}
	}
	cmd := exec.CommandContext(ctx, jdk.Tool("javac"), slices.Concat([]string{
		"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xms32m",
		// By default concatenation uses invokedynamic, which is slow to link.
		"-XDstringConcat=inline",
		"-proc:none", "-classpath", libraries, "-d", "classes",
	}, p.Flags, slices.Sorted(maps.Keys(texts)))...)
	cmd.Dir, cmd.Env = dir, child.Environment(dir)
	child.Detach(cmd)
	if out, err := cmd.CombinedOutput(); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no javac; set JAVA_HOME to a full JDK, version 17 or later", jdk.Home)
	} else if err != nil {
		return fmt.Errorf("%s cannot compile the JVM %s: %w\n%s", cmd.Path, p.Name, err, out)
	}
	return nil
}

// store writes a file under a temporary name and renames it, so that processes that race each see a whole file.
func store(dir, name string, data []byte) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	f, err := os.CreateTemp(dir, name+".*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	err = errors.Join(err, f.Close(), os.Chmod(f.Name(), 0o644))
	if err != nil {
		return err
	}
	return os.Rename(f.Name(), filepath.Join(dir, name))
}
