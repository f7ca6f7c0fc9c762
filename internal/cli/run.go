package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"clew/internal/pipeline"
)

// start carries out the run that s describes, with its log, summary and profiles.
func (s *settings) start(ctx context.Context, stdout, stderr io.Writer, run engine) error {
	s.Extensions = extensionsOf(ctx)
	if err := s.checkSearch(); err != nil {
		return err
	}
	if err := s.checkVerification(); err != nil {
		return err
	}
	opts, colour, hideBar := s.Options, wantsColour(stdout), func() {}
	progress := &bar{terminal: stderr}
	opts.Version, opts.Log = Version, slog.New(newLogHandler(progress.above(stderr), s.logLevel))
	out, err := newOutput(progress.above(stdout), s.projectSettings, s.logLevel, opts.Log)
	if err != nil {
		return runError{err}
	}
	if out.Colour, opts.Report = colour, out.addClass; s.reportDir != "" {
		opts.Page = out.addPage
	}
	stopProfiles, err := startProfiles(s.cpuProfile, s.heapProfile)
	if err != nil {
		return runError{err}
	}
	if terminalWidth(stderr) > 0 && s.logLevel <= slog.LevelInfo {
		opts.Meter = new(pipeline.Meter)
		hideBar = progress.show(opts.Meter)
	}

	noticed := make(chan struct{})
	dropNotice := context.AfterFunc(ctx, func() {
		opts.Log.Info("stopping to write the tests found so far; interrupt again to quit at once")
		close(noticed)
	})
	began := time.Now()
	err = run(ctx, opts)
	if hideBar(); !dropNotice() {
		<-noticed
	}

	if ctx.Err() != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = errors.New("interrupted")
	}
	err = out.finish(time.Since(began), err)
	if err = errors.Join(err, s.writeSARIF(out.Verdicts(), err == nil), stopProfiles()); err != nil {
		return runError{err}
	}
	if err := out.changes(); err != nil {
		return err
	}
	if s.json {
		stdout = io.Discard
	}
	return s.conclude(stdout, out.Verdicts())
}
