package cli

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"clew/internal/project"
	"clew/internal/report"
	"clew/internal/report/htmlreport"
)

// An output is all the views of a run's classes that the user has asked for.
type output struct {
	*report.Summary
	stream    *report.Stream // nil without --json
	reportDir string
	pages     []report.Page
	log       *slog.Logger
}

func newOutput(stdout io.Writer, p projectSettings, level slog.Level, log *slog.Logger) (*output, error) {
	o := &output{reportDir: p.reportDir, log: log}
	if p.json {
		o.stream = report.NewStream(stdout)
	}
	if p.json || level == levelOff {
		stdout = io.Discard
	}
	o.Summary = report.NewSummary(stdout)
	o.Complete = level <= slog.LevelDebug
	if p.reportDir != "" {
		return o, htmlreport.Prepare(p.reportDir)
	}
	return o, nil
}

func (o *output) addClass(c report.Class) {
	c = o.Findings.Add(c)
	o.Add(c)
	if o.stream != nil {
		o.stream.Add(c)
	}
}

func (o *output) addPage(p report.Page) { o.pages = append(o.pages, p) }

// exitChanged is the exit code of a run in which earlier tests no longer hold.
const exitChanged = exitCode(10)

// reportChanges tells the user what to do if a class behaves otherwise than its tests say, and returns that exit code.
func (o *output) reportChanges() error {
	changed := o.Total().Changed
	if changed == 0 {
		return nil
	}
	o.log.Error(fmt.Sprintf("the behaviour of %d of the classes has changed, and their tests stay as they were\n"+
		"mend the code, or if the change is meant, run clew generate with --accept", changed))
	return exitChanged
}

// finish prints the totals and writes the report. It returns the run's failure, joined with any error of those.
// A class that failed fails the run, and so do setbacks that leave it without any test.
func (o *output) finish(elapsed time.Duration, failure error) error {
	total := o.Total()
	if failure == nil && total.Failed > 0 {
		failure = fmt.Errorf("%d of the classes failed", total.Failed)
	}
	if failure == nil {
		failure = o.Fruitless()
	}
	err := o.Finish(elapsed)
	if total.Unchanged > 0 && total.Unchanged == total.Classes-total.Skipped {
		o.log.Info("nothing has changed since the last run; --force searches again")
	}
	if o.reportDir != "" && (failure == nil || len(o.pages) > 0) && !project.IsFull(failure) {
		file, err := htmlreport.Write(o.reportDir, o.pages, Version, failure)
		failure = errors.Join(failure, err)
		if err == nil {
			o.log.Info("the report is " + file)
		}
	}
	if o.stream != nil {
		err = o.stream.Finish(total, elapsed, failure)
	}
	if err != nil {
		return errors.Join(failure, fmt.Errorf("cannot print the summary: %w", err))
	}
	return failure
}
