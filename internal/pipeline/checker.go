package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"clew/internal/java/testfile"
	"clew/internal/project"
	"clew/internal/project/lastcheck"
	"clew/internal/report"
)

// prepareChecker lets the module's last check start when it is first needed. It returns the function that ends it.
func (r *run) prepareChecker(ctx context.Context) (stop func()) {
	module, worker := r.module, r.jvm
	if r.Release > 0 {
		// Tests need Java 8 at the least, and the flag overrides the build's level.
		module.Javac = append(withoutLevel(module.Javac), "--release="+strconv.Itoa(min(max(r.Release, 8), r.jdk.Version)))
	}
	args, _ := r.Steering.Options()
	opts := lastcheck.Options{Path: r.path, Module: module, Args: args, Forbidden: r.steering.Guarded, Log: r.Log}
	var started *lastcheck.Checker
	var once sync.Once
	var err error
	r.checker = func() (*lastcheck.Checker, error) {
		once.Do(func() {
			// On first use, the other JVM compiles the worker that both run.
			if err = worker.Ready(context.WithoutCancel(ctx)); err == nil {
				started = lastcheck.Start(ctx, opts)
			}
		})
		return started, err
	}
	return func() {
		once.Do(func() { err = context.Canceled })
		if started != nil {
			started.Close()
		}
	}
}

func withoutLevel(flags []string) (others []string) {
	for _, flag := range flags {
		if !strings.HasPrefix(flag, "--release=") && !strings.HasPrefix(flag, "--source=") {
			others = append(others, flag)
		}
	}
	return others
}

// warmChecker has the last check get ready while the first class is searched.
func (r *run) warmChecker(ctx context.Context) {
	go func(start func() (*lastcheck.Checker, error)) {
		if checker, err := start(); err == nil {
			checker.WarmUp(ctx)
		}
	}(r.checker)
}

func (r *run) check(ctx context.Context, file *testfile.File, author project.Author) (*lastcheck.Result, error) {
	checker, err := r.checker()
	if err != nil {
		return nil, err
	}
	return checker.Check(ctx, file, author)
}

// checkNew puts new tests through the last check, even after an interrupt, and notes those that it rejects.
func (r *run) checkNew(ctx context.Context, file *testfile.File, summary *report.Class) (*lastcheck.Result, error) {
	result, err := r.check(context.WithoutCancel(ctx), file, project.ByClew)
	if errors.Is(err, lastcheck.ErrCannotCompile) {
		return nil, fmt.Errorf("%w\n  mend the classpath or the build's flags, or give --last-check=false to write the tests unchecked", err)
	} else if err != nil {
		return nil, err
	}
	for _, fault := range result.Faults {
		reason := fault.Reason
		if fault.Kind != lastcheck.Stopped {
			reason = fault.Outcome()
		}
		if a := fault.Test.AssertionAt(fault.Line); fault.Kind == lastcheck.Fails {
			reason = fmt.Sprintf("%s: expected %s, got %s", abridge(a.Call), abridge(a.Expected), reason)
		}
		summary.Rejected = append(summary.Rejected, report.Dropped{Test: fault.Test.Name, Reason: abridge(reason)})
		r.Log.Debug("the last check rejects a test", "class", summary.Name, "reason", fault.Reason, "test", fault.Test.Source())
	}
	return result, nil
}

// abridge keeps the start of a long text.
func abridge(text string) string {
	const most = 300
	if chars := []rune(text); len(chars) > most {
		return string(chars[:most]) + "..."
	}
	return text
}
