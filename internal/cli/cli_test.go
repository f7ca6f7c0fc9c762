package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"clew/internal/pipeline"
	"clew/internal/report"
)

type outcome struct {
	code           int
	stdout, stderr string
}

func invoke(ctx context.Context, args []string, run Engine) outcome {
	var stdout, stderr strings.Builder
	code := execute(ctx, args, &stdout, &stderr, run)
	return outcome{code, stdout.String(), stderr.String()}
}

func generate(flags ...string) []string {
	return append([]string{"generate", "-c", "cp", "-o", "out", "a.B"}, flags...)
}

func TestOutcomes(t *testing.T) {
	const line = "a.B: 1 test, 2/2 branches (100%), 0.00 s -> BTest.java\n"
	finishing := func(err error) Engine {
		return func(_ context.Context, opts pipeline.Options) error {
			opts.Log.Warn("careful")
			opts.Report(report.Class{Name: "a.B", Tests: 1, Branches: 2, BranchesCovered: 2, File: "BTest.java"})
			return err
		}
	}
	failingClass := func(_ context.Context, opts pipeline.Options) error {
		opts.Report(report.Class{Name: "a.B", Err: errors.New("broken")})
		return nil
	}
	tests := map[string]struct {
		args []string
		run  Engine
		want outcome
	}{
		"success":           {generate(), finishing(nil), outcome{0, line, "clew: warning: careful\n"}},
		"summary at ERROR":  {generate("-l", "error"), finishing(nil), outcome{0, line, ""}},
		"OFF is silent":     {generate("-l", "off"), finishing(nil), outcome{0, "", ""}},
		"OFF shows failure": {generate("-l", "OFF"), finishing(errors.New("cause\x1b\nremedy")), outcome{1, "", "clew: cause\\x1b\n  remedy\n"}},
		"a class fails":     {generate(), failingClass, outcome{1, "a.B: failed: broken\n", "clew: 1 of the classes failed\n"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := invoke(t.Context(), test.args, test.run); got != test.want {
				t.Errorf("got %#v, want %#v", got, test.want)
			}
		})
	}
}

func TestInterruptKeepsTheSummary(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	got := invoke(ctx, generate(), func(ctx context.Context, opts pipeline.Options) error {
		interrupt()
		opts.Report(report.Class{Name: "a.B", Tests: 3})
		return fmt.Errorf("searching: %w", ctx.Err())
	})
	if got.code != 130 || !strings.Contains(got.stdout, "3 tests") || !strings.HasSuffix(got.stderr, "at once\nclew: interrupted\n") {
		t.Errorf("got %#v", got)
	}
}

func TestOnlyASecondSignalAbandonsTheRun(t *testing.T) {
	for pause, want := range map[time.Duration]int{time.Millisecond: 7, time.Second: 130} {
		synctest.Test(t, func(t *testing.T) {
			signals := make(chan os.Signal)
			go func() {
				signals <- os.Interrupt
				time.Sleep(pause)
				signals <- os.Interrupt
			}()
			got := interruptible(signals, func(ctx context.Context) int {
				<-ctx.Done()
				time.Sleep(time.Minute)
				return 7
			})
			if got != want {
				t.Errorf("signals %v apart: exit %d, want %d", pause, got, want)
			}
			time.Sleep(time.Hour) // lets the abandoned run end
		})
	}
}

func TestProfiles(t *testing.T) {
	cpu, heap := filepath.Join(t.TempDir(), "cpu"), filepath.Join(t.TempDir(), "heap")
	runs := 0
	run := func(context.Context, pipeline.Options) error { runs++; return nil }

	got := invoke(t.Context(), generate("--cpu-profile", cpu, "--heap-profile", filepath.Join(heap, "absent")), run)
	if got.code != 1 || runs != 0 || !strings.Contains(got.stderr, "cannot write the heap profile") {
		t.Errorf("bad path: %d runs, %#v", runs, got)
	}
	if got := invoke(t.Context(), generate("--cpu-profile", cpu, "--heap-profile", heap), run); got.code != 0 {
		t.Fatalf("got %#v", got)
	}
	for _, path := range []string{cpu, heap} {
		if data, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(data), "\x1f\x8b") {
			t.Errorf("%s is not a compressed profile: %v", path, err)
		}
	}
}

func TestLog(t *testing.T) {
	var out strings.Builder
	log := slog.New(newLogHandler(&out, pipeline.LevelTrace))
	log.With("class", "a.B").WithGroup("z3").Log(t.Context(), pipeline.LevelTrace, "query", "n", 3, slog.Group("in", "text", "a b"))
	log.Debug("d", "name", "\x1b[0m")
	log.Info("i")
	log.Error("cause\nremedy")
	log.Log(t.Context(), pipeline.LevelTrace-1, "hidden")
	const want = `clew: trace: query class=a.B z3.n=3 z3.in.text="a b"
clew: debug: d name=\x1b[0m
clew: i
clew: error: cause
  remedy
`
	if out.String() != want {
		t.Errorf("got:\n%swant:\n%s", out.String(), want)
	}
}
