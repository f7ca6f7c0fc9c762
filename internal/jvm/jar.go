package jvm

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"runtime"
	"slices"

	"clew/internal/java/classpath"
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
	return Program{
		Name: "worker", Sources: sources, Key: append([]byte(manifest), patched...),
		// The fallback copies objects field by field.
		Flags: []string{"--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED"},
		Pack:  func(classes fs.FS) (map[string][]byte, error) { return pack(classes, patched) },
	}.Jar(ctx, path.JDK(), dir, log)
}

func pack(classes fs.FS, patched []byte) (map[string][]byte, error) {
	guards, guardErr := ReadFiles(classes, guardPrefix+"*.class")
	guard := appendInt(nil, len(guards))
	for _, name := range slices.Sorted(maps.Keys(guards)) {
		guard = appendBytes(guard, guards[name])
	}
	files, err := ReadFiles(classes, "clew/worker/*.class")
	files["META-INF/MANIFEST.MF"], files["guard.bin"] = []byte(manifest), append(guard, patched...)
	return files, errors.Join(guardErr, err)
}
