package jvm

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"clew/internal/classpath"
)

//go:embed java/*.java
var sources embed.FS

const manifest = `Manifest-Version: 1.0
Main-Class: clew.worker.Worker
Premain-Class: clew.worker.Worker
Can-Redefine-Classes: true
Add-Opens: java.base/jdk.internal.event
`

// jarFile is the JAR's name in a worker's directory. The JVM runs that copy by a relative path, because its options
// cannot quote a path, and so that the cache may be cleared at any time.
const jarFile = "worker.jar"

// workerJar returns a JAR that holds the compiled worker and the patched JDK classes. Unless the cache has it, it is
// built in dir.
func workerJar(ctx context.Context, path *classpath.Path, dir string, log *slog.Logger) ([]byte, error) {
	// Patching is quick, and with its result in the key no change to the JDK or to the hooks can leave a stale guard.
	patched, err := patchJDK(path, hooksFor(runtime.GOOS, path.JDK().Version))
	if err != nil {
		return nil, err
	}
	name, err := jarName(path.JDK(), patched)
	if err != nil {
		return nil, err
	}
	cache, cacheErr := cacheDir()
	if cacheErr == nil {
		if jar, err := os.ReadFile(filepath.Join(cache, name)); err == nil && intact(jar) {
			return jar, nil
		}
	}

	start := time.Now()
	classes, err := compile(ctx, path.JDK(), dir)
	if err != nil {
		return nil, err
	}
	jar, err := pack(os.DirFS(classes), patched)
	if err != nil {
		return nil, err
	}
	log.Debug("compiled the JVM worker", "time", time.Since(start))
	if cacheErr == nil {
		cacheErr = store(cache, name, jar)
	}
	if cacheErr != nil {
		log.Warn("cannot cache the JVM worker, so every run compiles it; set CLEW_CACHE to a writable directory", "cause", cacheErr)
	}
	return jar, nil
}

func jarName(jdk classpath.JDK, patched []byte) (string, error) {
	hash := sha256.New()
	hash.Write([]byte(manifest))
	hash.Write(patched)
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := sources.ReadFile(name)
		hash.Write(text)
		return err
	})
	return fmt.Sprintf("worker-%d-%x.jar", jdk.Version, hash.Sum(nil)[:10]), err
}

func cacheDir() (string, error) {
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

// compile returns the directory, under dir, of the worker's classes.
func compile(ctx context.Context, jdk classpath.JDK, dir string) (string, error) {
	if err := os.CopyFS(dir, sources); err != nil {
		return "", fmt.Errorf("cannot unpack the JVM worker: %w; set TMPDIR to a writable directory", err)
	}
	files, err := fs.Glob(sources, "java/*.java")
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, jdk.Tool("javac"), append([]string{
		"-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-J-Xms32m",
		// By default concatenation uses invokedynamic, which is slow to link.
		"-XDstringConcat=inline",
		// The fallback copies objects field by field.
		"--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED",
		"-proc:none", "-classpath", "classes", "-d", "classes",
	}, files...)...)
	cmd.Dir, cmd.Env = dir, environment(dir)
	detach(cmd)
	if out, err := cmd.CombinedOutput(); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s has no javac; set JAVA_HOME to a full JDK, version 17 or later", jdk.Home)
	} else if err != nil {
		return "", fmt.Errorf("%s cannot compile the JVM worker: %w\n%s", cmd.Path, err, out)
	}
	return filepath.Join(dir, "classes"), nil
}

// pack builds the JAR. Nothing is compressed, which spares each start the inflater.
func pack(classes fs.FS, patched []byte) ([]byte, error) {
	guard, err := fs.ReadFile(classes, guardClass+".class")
	if err != nil {
		return nil, err
	}
	names, err := fs.Glob(classes, "clew/worker/*.class")
	if err != nil {
		return nil, err
	}
	var jar bytes.Buffer
	archive := zip.NewWriter(&jar)
	add := func(name string, data []byte) error {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
	err = errors.Join(add("META-INF/MANIFEST.MF", []byte(manifest)), add("guard.bin", append(appendBytes(nil, guard), patched...)))
	for _, name := range names {
		data, readErr := fs.ReadFile(classes, name)
		err = errors.Join(err, readErr, add(name, data))
	}
	err = errors.Join(err, archive.Close())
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
