package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"clew/internal/pipeline"
	"clew/internal/report"
)

// start carries out the run that s describes, and prints its summary.
func (s *settings) start(cmd *cobra.Command, run Engine) error {
	if err := s.checkRun(cmd); err != nil {
		return err
	}
	opts, stdout, finish, err := s.watch(cmd, "stopping to write the tests found so far")
	if err != nil {
		return err
	}
	out, err := newOutput(stdout, s.projectSettings, s.logLevel, opts.Log)
	if err != nil {
		return runError{finish(err)}
	}
	out.Colour, opts.Report = wantsColour(cmd.OutOrStdout()), out.addClass
	if s.reportDir != "" {
		opts.Page = out.addPage
	}
	began := time.Now()
	err = finish(run(cmd.Context(), opts))
	err = out.finish(time.Since(began), err)
	sarif := report.SARIF{Verdicts: out.Verdicts(), WithBounded: s.failOnBounded, Successful: err == nil}
	if !s.Verification.On {
		sarif.Findings = &out.Findings
	}
	err = errors.Join(err, writeSARIF(s.sarif, sarif))
	if err != nil {
		return runError{err}
	}
	if err := out.reportChanges(); err != nil {
		return err
	}
	if s.json {
		stdout = io.Discard
	}
	if err := s.printVerdict(stdout, out.Verdicts()); err != nil || out.Unreached() == 0 {
		return err
	}
	return exitBounded
}

// checkRun makes the checks that all commands which search have in common.
func (s *settings) checkRun(cmd *cobra.Command) error {
	s.Extensions = extensionsOf(cmd.Context())
	if err := s.checkSearch(); err != nil {
		return err
	}
	return s.checkVerification()
}

// watch starts a run's log, progress bar and profiles, and logs a notice if it is interrupted. It returns the run's options,
// and a standard output that keeps clear of the bar. The caller must pass the run's error through finish.
func (s *settings) watch(cmd *cobra.Command, notice string) (_ pipeline.Options, stdout io.Writer, finish func(error) error, _ error) {
	ctx, stderr := cmd.Context(), cmd.ErrOrStderr()
	opts, hideBar := s.Options, func() {}
	progress := &bar{terminal: stderr}
	opts.Version, opts.Log = Version, slog.New(newLogHandler(progress.above(stderr), s.logLevel))
	stopProfiles, err := startProfiles(s.cpuProfile, s.heapProfile)
	if err != nil {
		return opts, nil, nil, runError{err}
	}
	if terminalWidth(stderr) > 0 && s.logLevel <= slog.LevelInfo {
		opts.Meter = new(pipeline.Meter)
		hideBar = progress.show(opts.Meter)
	}
	noticed := make(chan struct{})
	dropNotice := context.AfterFunc(ctx, func() {
		opts.Log.Info(notice + "; interrupt again to quit at once")
		close(noticed)
	})
	return opts, progress.above(cmd.OutOrStdout()), func(err error) error {
		hideBar()
		dropped := dropNotice()
		if !dropped {
			<-noticed
		}
		if ctx.Err() != nil && (err == nil || errors.Is(err, context.Canceled)) {
			err = errors.New("interrupted")
		}
		return errors.Join(err, stopProfiles())
	}, nil
}
