package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/project/buildtool"
	"clew/internal/project/format"
)

// A Session keeps what is slow to get from one run to the next: the build's description, open JARs, warm JVMs, the
// project's own tests in compiled form, and the formatter. Each of those checks for itself that it is still valid. All else, such as
// the classes and clew.toml, is read anew by each run, and so cannot go stale.
//
// Its runs must come one at a time, and share their working directory and their arguments for the build.
type Session struct {
	build buildtool.Cache
	jvms  jvm.Pool
	dir   string // "" until a run needs it
	// These may be nil in a session of one run.
	jars      *classpath.Shelf
	formatter *format.Resident
}

const (
	// warmModules is for how many modules JVMs stay. Each takes some hundred megabytes.
	warmModules = 2
	// idleRuns is how many runs a JAR stays open for, if none of them uses it.
	idleRuns = 8
)

// NewSession returns a session for many runs. The caller must close it.
func NewSession() *Session {
	return &Session{jvms: jvm.Pool{Size: warmModules}, jars: new(classpath.Shelf), formatter: new(format.Resident)}
}

// Close ends the session's processes, and removes its files. No run may be in progress.
func (s *Session) Close() {
	s.closeFormatter()
	s.jvms.Close()
	s.jars.Tidy(0)
	if s.dir != "" {
		_ = os.RemoveAll(s.dir) // A later run sweeps up what stays.
	}
}

func (s *Session) closeFormatter() {
	if s.formatter != nil {
		s.formatter.Close()
	}
}

// describeBuild returns the build in the working directory.
func (r *run) describeBuild(ctx context.Context) (*buildtool.Build, error) {
	build, asked, err := r.session.build.Describe(ctx, ".", r.opts.BuildArgs, r.jdk, r.opts.Log)
	if asked {
		r.session.closeFormatter() // It has read the POMs as they were.
	}
	if err != nil {
		return nil, err
	}
	for i := range build.Modules {
		build.Modules[i].Shelf = r.session.jars
	}
	if r.opts.RefuseStale {
		err = build.CheckFresh()
	}
	return build, err
}

// checkFresh is [buildtool.Build.CheckFresh] for a run without a build, which knows only the sources of its targets.
func (r *run) checkFresh() error {
	if !r.opts.RefuseStale || r.opts.Classpath == "" || len(r.plan.parts) == 0 {
		return nil
	}
	m := r.plan.only
	for _, target := range r.plan.parts[0].targets {
		if file := m.sources.Newer(target); file != "" {
			return fmt.Errorf("%w: %s\n  compile them first", buildtool.ErrStale, file)
		}
	}
	return nil
}

// scratchFor returns a directory that is the same for a name throughout the session.
func (s *Session) scratchFor(name string) (dir string, err error) {
	if s.dir == "" {
		s.dir, err = jvm.ScratchDir()
	}
	if err != nil {
		return "", err
	}
	dir = filepath.Join(s.dir, fmt.Sprintf("%.6x", sha256.Sum256([]byte(name))))
	return dir, os.MkdirAll(dir, 0o700)
}
