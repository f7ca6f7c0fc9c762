package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"clew/internal/pipeline"
)

// start carries out the run that s describes, with its log, summary and profiles.
func (s *settings) start(cmd *cobra.Command, run Engine) error {
	ctx, stdout, stderr := cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	s.Extensions = extensionsOf(ctx)
	if err := s.checkSearch(); err != nil {
		return err
	}
	if err := s.checkVerification(); err != nil {
		return err
	}
	opts, hideBar := s.Options, func() {}
	progress := &bar{terminal: stderr}
	opts.Version, opts.Log = Version, slog.New(newLogHandler(progress.above(stderr), s.logLevel))
	out, err := newOutput(progress.above(stdout), s.projectSettings, s.logLevel, opts.Log)
	if err != nil {
		return runError{err}
	}
	out.Colour, opts.Report = wantsColour(stdout), out.addClass
	if s.reportDir != "" {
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
	hideBar()
	dropped := dropNotice()
	if !dropped {
		<-noticed
	}

	if ctx.Err() != nil && (err == nil || errors.Is(err, context.Canceled)) {
		err = errors.New("interrupted")
	}
	err = out.finish(time.Since(began), err)
	err = errors.Join(err, s.writeSARIF(out.Verdicts(), err == nil), stopProfiles())
	if err != nil {
		return runError{err}
	}
	if err := out.reportChanges(); err != nil {
		return err
	}
	if s.json {
		stdout = io.Discard
	}
	return s.printVerdict(stdout, out.Verdicts())
}
