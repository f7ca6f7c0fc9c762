package buildtool

import (
	"context"
	"log/slog"
	"os"

	"clew/internal/jvm"
)

// MavenLibraries returns the classpath of the Maven that builds a directory, against which an extension can be compiled.
func MavenLibraries(ctx context.Context, dir string, log *slog.Logger) (string, error) {
	b, err := Find(dir)
	if err != nil {
		return "", err
	}
	scratch, err := jvm.ScratchDir()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	return mavenLibraries(ctx, query{Build: b, scratch: scratch, log: log})
}
