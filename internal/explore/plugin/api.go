package plugin

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/platform/scratch"
	"clew/internal/platform/wire"
)

//go:embed java/*.java
var sources embed.FS

// apiTypes are the public types among the sources. The rest is the host.
var apiTypes = []string{
	"Block", "CoverageTracker", "MethodGraph", "PathConstraint",
	"SearchHeuristic", "SearchMode", "SearchOptions", "SearchStrategy", "SearchTarget",
}

// buildHost returns the JAR of the host and the API.
func buildHost(ctx context.Context, jdk classpath.JDK, log *slog.Logger) ([]byte, error) {
	dir, err := jvm.ScratchDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	return jvm.Program{
		Name: "plugin-host", Sources: sources, Shared: []fs.FS{wire.Sources()},
		// The API must suit every JDK that Clew runs on. --release would need a file that trimmed JDKs lack.
		Flags: []string{"-source", "17", "-target", "17", "-parameters"},
	}.Jar(ctx, jdk, dir, log)
}

// unpackHost writes that JAR to a file of this run's own, so that the cache may be cleared at any time.
func unpackHost(ctx context.Context, jdk classpath.JDK, log *slog.Logger) (path string, err error) {
	jar, err := buildHost(ctx, jdk, log)
	if err != nil {
		return "", err
	}
	f, err := os.OpenFile(filepath.Join(os.TempDir(), scratch.Name()+".jar"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", fmt.Errorf("cannot unpack the plugin host: %w; set TMPDIR to a writable directory", err)
	}
	_, err = f.Write(jar)
	err = errors.Join(err, f.Close())
	if err != nil {
		return "", errors.Join(err, os.Remove(f.Name()))
	}
	return f.Name(), nil
}

// API returns the JAR that plugins are compiled against, and one with its sources.
func API(ctx context.Context, jdk classpath.JDK, log *slog.Logger) (classJar, sourceJar []byte, err error) {
	jar, err := buildHost(ctx, jdk, log)
	if err != nil {
		return nil, nil, err
	}
	compiled, err := jvm.Unzip(jar)
	if err != nil {
		return nil, nil, err
	}
	classes := map[string][]byte{"META-INF/MANIFEST.MF": []byte("Manifest-Version: 1.0\nAutomatic-Module-Name: clew.search\n")}
	texts := map[string][]byte{}
	for _, name := range apiTypes {
		path := "clew/search/" + name
		for file, class := range compiled {
			if file == path+".class" || strings.HasPrefix(file, path+"$") {
				classes[file] = class
			}
		}
		texts[path+".java"], err = sources.ReadFile("java/" + name + ".java")
		if err != nil {
			return nil, nil, err
		}
	}
	classJar, err = jvm.Zip(classes)
	if err != nil {
		return nil, nil, err
	}
	sourceJar, err = jvm.Zip(texts)
	return classJar, sourceJar, err
}
