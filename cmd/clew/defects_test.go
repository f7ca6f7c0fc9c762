package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"clew/internal/cli"
	"clew/internal/pipeline"
	"clew/internal/report"
	"clew/search"
)

// defectLogVariable names the file in which the scripts' clew notes its counts of defects. Only the tests read it.
const defectLogVariable = "TEST_DEFECT_LOG"

// clewWithDefectLog is the program that scripts run. It takes the counts from the pipeline, so no command,
// output format or log level can hide them. That makes every script a differential test of the interpreter
// against the JVM, and of the printer against javac.
func clewWithDefectLog() {
	run := pipeline.Run
	if file := os.Getenv(defectLogVariable); file != "" {
		run = withDefectLog(run, file)
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr, search.Extensions{}, run))
}

// withDefectLog appends a line to a file for each count of a class that is not zero.
func withDefectLog(run cli.Engine, file string) cli.Engine {
	return func(ctx context.Context, opts pipeline.Options) error {
		log, err := os.OpenFile(file, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		defer log.Close()
		next := opts.Report
		opts.Report = func(c report.Class) {
			for kind, count := range defectsOf(c) {
				if _, err := fmt.Fprintf(log, "%s: %d %q\n", c.Name, count, kind); err != nil {
					panic(err)
				}
			}
			next(c)
		}
		return run(ctx, opts)
	}
}

func defectsOf(c report.Class) map[string]int {
	counts := map[string]int{"disagreements": c.Disagreements, "rejections": len(c.Rejected), "faults": c.Faults}
	if errors.Is(c.Err, pipeline.ErrInternal) {
		counts["faults"]++
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
	return counts
}

// No input is known to cause a fault. The scripts gate and last_check trip the gate with real disagreements and rejections.
func TestFaultsAreLogged(t *testing.T) {
	file := filepath.Join(t.TempDir(), "log")
	run := withDefectLog(func(_ context.Context, opts pipeline.Options) error {
		opts.Report(report.Class{Name: "Sound", Err: errors.New("the disk is full")})
		opts.Report(report.Class{Name: "Faulty", Faults: 2})
		opts.Report(report.Class{Name: "Panicked", Err: fmt.Errorf("%w: index out of range", pipeline.ErrInternal)})
		return nil
	}, file)
	err := run(t.Context(), pipeline.Options{Report: func(report.Class) {}})
	if got, _ := os.ReadFile(file); err != nil || string(got) != "Faulty: 2 \"faults\"\nPanicked: 1 \"faults\"\n" {
		t.Errorf("got %v and the log %q", err, got)
	}
}
