package jvm

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/jvm/guard"
	"clew/internal/platform/wire"
)

//go:embed java
var sources embed.FS

const manifest = `Manifest-Version: 1.0
Main-Class: clew.worker.Worker
Premain-Class: clew.worker.Worker
Can-Redefine-Classes: true
Add-Opens: java.base/jdk.internal.event
`

// These are in a worker's directory, with the files that protocol.go names.
const (
	// workerJar is a copy of the cached JAR, so that the cache may be cleared at any time.
	workerJar = "worker.jar"
	// patchedDir goes before the user's classpath. It holds the user's classes that have a forbidden method, with hooks.
	patchedDir = "patched"
)

// unpack fills the worker's directory with all that its JVMs need.
func (w *Worker) unpack() error {
	jar, err := w.buildJar()
	if err != nil {
		return err
	}
	patches, classes, err := guard.Forbid(w.opts.Path, w.opts.Forbidden)
	if err != nil {
		return err
	}
	files := map[string][]byte{workerJar: jar, forbiddenFile: encodePatches(patches)}
	for name, class := range classes {
		files[patchedDir+"/"+name] = class
	}
	if err := WriteFiles(w.dir, files); err != nil {
		return fmt.Errorf("cannot unpack the JVM worker: %w; set TMPDIR to a writable directory", err)
	}
	if w.opts.Service == nil {
		return nil
	}
	service, err := w.buildService(jar)
	if err != nil {
		return err
	}
	return WriteFiles(w.dir, map[string][]byte{serviceJar: service})
}

// buildJar returns a JAR that holds the compiled worker, the guard's checks and the patched JDK classes.
func (w *Worker) buildJar() ([]byte, error) {
	// Patching is quick, and with its result in the key no change to the JDK or to the hooks can leave a stale guard.
	patches, err := guard.PatchJDK(w.opts.Path)
	if err != nil {
		return nil, err
	}
	encoded := encodePatches(patches)
	return Program{
		Name: "worker", Sources: sources, Shared: []fs.FS{guard.Sources(), wire.Sources()}, Key: append([]byte(manifest), encoded...),
		// The fallback copies objects field by field, with Unsafe.
		Flags: []string{"--add-exports", "java.base/jdk.internal.misc=ALL-UNNAMED"},
		Pack: func(classes fs.FS) (map[string][]byte, error) {
			files, err := ReadFiles(classes)
			// The checks go into guardFile, because the worker defines them inside java.base.
			var checks [][]byte
			for _, name := range slices.Sorted(maps.Keys(files)) {
				if strings.HasPrefix(name, guard.ClassPrefix) {
					checks = append(checks, files[name])
					delete(files, name)
				}
			}
			list := wire.PutList(new(wire.Writer), checks, func(w *wire.Writer, class []byte) { w.Bytes(class) })
			files["META-INF/MANIFEST.MF"], files[guardFile] = []byte(manifest), append(*list, encoded...)
			return files, err
		},
	}.Jar(w.life, w.opts.Path.JDK(), w.dir, w.log)
}

// encodePatches writes what GuardInstaller.java reads.
func encodePatches(patches []guard.Patch) []byte {
	return *wire.PutList(new(wire.Writer), patches, func(w *wire.Writer, p guard.Patch) {
		w.Text(classfile.JavaName(p.Class)).Text(classfile.JavaName(p.Trigger)).Bytes(p.Bytes)
	})
}
