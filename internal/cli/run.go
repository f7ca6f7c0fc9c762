package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"clew/internal/report"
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
	stopProfiles, err := startProfiles(s.cpuProfile, s.heapProfile)
	if err != nil {
		return runError{err}
	}
	summary := report.NewSummary(stdout)
	if s.logLevel == levelOff {
		summary = report.NewSummary(io.Discard)
	}
	summary.Complete = s.logLevel <= slog.LevelDebug
	opts := s.Options
	opts.Log = slog.New(newLogHandler(stderr, s.logLevel))
	opts.Report = summary.Add

	noticed := make(chan struct{})
	dropNotice := context.AfterFunc(ctx, func() {
		opts.Log.Info("stopping to write the tests found so far; interrupt again to quit at once")
		close(noticed)
	})
	began := time.Now()
	err = run(ctx, opts)
	if !dropNotice() {
		<-noticed
	}

	switch {
	case ctx.Err() != nil && (err == nil || errors.Is(err, context.Canceled)):
		err = errors.New("interrupted")
	case err == nil && summary.Failed() > 0:
		err = fmt.Errorf("%d of the classes failed", summary.Failed())
	}
	if printErr := summary.Finish(time.Since(began)); printErr != nil {
		err = errors.Join(err, fmt.Errorf("cannot print the summary: %w", printErr))
	}
	if err = errors.Join(err, s.writeSARIF(summary.Verdicts(), err == nil), stopProfiles()); err != nil {
		return runError{err}
	}
	return s.conclude(stdout, summary.Verdicts())
}
