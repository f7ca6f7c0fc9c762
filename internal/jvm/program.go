package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"clew/internal/java/classpath"
)

// A Program is Java source that Clew embeds, and compiles with the user's JDK on first use.
type Program struct {
	// Name follows "the JVM" in messages, and starts the name of the cached JAR.
	Name string
	// Sources has the files java/*.java, and Flags are for javac.
	Sources fs.FS
	Flags   []string
	// Libraries, if set, finds the classpath to compile against. It is not called if the cache has the JAR.
	Libraries func() (string, error)
	// Pack returns the files of the JAR. Key is whatever they depend on, besides the sources and the JDK's version.
	Pack func(classes fs.FS) (map[string][]byte, error)
	Key  []byte
}

// Jar returns the program's JAR. Unless the cache has it, it is built in dir.
func (p Program) Jar(ctx context.Context, jdk classpath.JDK, dir string, log *slog.Logger) ([]byte, error) {
	texts, err := ReadFiles(p.Sources, "java/*.java")
	if err != nil {
		return nil, err
	}
	names := slices.Sorted(maps.Keys(texts))
	hash := sha256.New()
	hash.Write(p.Key)
	for _, name := range names {
		hash.Write(texts[name])
	}
	name := fmt.Sprintf("%s-%d-%x.jar", p.Name, jdk.Version, hash.Sum(nil)[:10])
	cache, cacheErr := CacheDir()
	if cacheErr == nil {
		if jar, err := os.ReadFile(filepath.Join(cache, name)); err == nil && intact(jar) {
			return jar, nil
		}
	}

	start := time.Now()
	if err := p.compile(ctx, jdk, dir, names); err != nil {
		return nil, err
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

// intact reports whether a JAR's checksums hold.
func intact(jar []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return false
	}
	return !slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		r, err := f.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, r)
		}
		return err != nil
	})
}

// compile writes the classes to the directory "classes" in dir.
func (p Program) compile(ctx context.Context, jdk classpath.JDK, dir string, files []string) error {
	if err := os.CopyFS(dir, p.Sources); err != nil {
		return fmt.Errorf("cannot unpack the JVM %s: %w; set TMPDIR to a writable directory", p.Name, err)
	}
	libraries := "classes"
	if p.Libraries != nil {
		var err error
		if libraries, err = p.Libraries(); err != nil {
			return err
		}
	}
	cmd := exec.CommandContext(ctx, jdk.Tool("javac"), slices.Concat([]string{
		"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xms32m",
		// By default concatenation uses invokedynamic, which is slow to link.
		"-XDstringConcat=inline",
		"-proc:none", "-classpath", libraries, "-d", "classes",
	}, p.Flags, files)...)
	cmd.Dir, cmd.Env = dir, Environment(dir)
	detach(cmd)
	if out, err := cmd.CombinedOutput(); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s has no javac; set JAVA_HOME to a full JDK, version 17 or later", jdk.Home)
	} else if err != nil {
		return fmt.Errorf("%s cannot compile the JVM %s: %w\n%s", cmd.Path, p.Name, err, out)
	}
	return nil
}

// ReadFiles maps the names that match a pattern to their contents. The map is never nil.
func ReadFiles(dir fs.FS, pattern string) (map[string][]byte, error) {
	files := map[string][]byte{}
	names, err := fs.Glob(dir, pattern)
	for _, name := range names {
		data, readErr := fs.ReadFile(dir, name)
		files[name], err = data, errors.Join(err, readErr)
	}
	return files, err
}

// Zip builds a JAR. Nothing is compressed, which spares each start the inflater.
func Zip(files map[string][]byte) ([]byte, error) {
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = w.Write(files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return jar.Bytes(), err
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
	if err = errors.Join(err, f.Close(), os.Chmod(f.Name(), 0o644)); err != nil {
		return err
	}
	return os.Rename(f.Name(), filepath.Join(dir, name))
}
