package pipeline

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"clew/internal/jvm"
	"clew/internal/project/buildtool"
	"clew/internal/project/format"
)

// A Session keeps what takes seconds to get from one run to the next: the build's description, warm JVMs, the project's
// own tests in compiled form, and the formatter. Each of those checks for itself that it is still valid. All else, such as
// the classes and clew.toml, is read anew by each run, and so cannot go stale.
//
// Its runs must come one at a time, and share their working directory and their arguments for the build.
type Session struct {
	build     buildtool.Cache
	jvms      jvm.Pool
	formatter *format.Resident // nil in a session of one run
	dir       string           // "" until a run needs it
}

// idleJVMs is enough for the replays and the last checks of two modules, and for verifying both.
const idleJVMs = 6

// NewSession returns a session for many runs. The caller must close it.
func NewSession() *Session {
	return &Session{jvms: jvm.Pool{Size: idleJVMs}, formatter: new(format.Resident)}
}

// Close ends the session's processes, and removes its files. No run may be in progress.
func (s *Session) Close() {
	s.closeFormatter()
	s.jvms.Close()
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
	if err == nil && r.opts.RefuseStale {
		err = build.CheckFresh()
	}
	return build, err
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
