package pipeline

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"

	"clew/internal/java/javatest"
	"clew/internal/report"
)

// A tripwire panics at the first record of a path or a query, which a worker of the search logs.
type tripwire struct {
	slog.Handler
	tripped *atomic.Bool
}

func (tripwire) Enabled(context.Context, slog.Level) bool { return true }

func (h tripwire) Handle(_ context.Context, record slog.Record) error {
	if record.Level == LevelTrace && !h.tripped.Swap(true) {
		panic("tripped")
	}
	return nil
}

func TestAPanicInAWorkerCostsOneClass(t *testing.T) {
	jdk := javatest.Default(t)
	t.Setenv("JAVA_HOME", jdk.Home)
	const body = " { public static boolean isKey(int n) { return n * 31 + 7 == 38308644; } }"
	classes := jdk.Compile(t, map[string]string{"A.java": "public class A" + body, "B.java": "public class B" + body})
	for _, strategy := range []string{StrategyAuto, "BFS"} {
		var results []report.Class
		err := Run(t.Context(), Options{
			Classpath: classes, Targets: []string{"A", "B"}, Output: t.TempDir(), Strategy: strategy, Workers: 2, MaxMemory: 1 << 30, MaxSteps: 1_000_000,
			Log: slog.New(tripwire{slog.DiscardHandler, new(atomic.Bool)}), Report: func(c report.Class) { results = append(results, c) },
		})
		if err != nil || len(results) != 2 {
			t.Fatalf("%s: got %v and %+v", strategy, err, results)
		}
		if failure := results[0].Err; failure == nil || !strings.Contains(failure.Error(), "internal error: tripped") {
			t.Errorf("%s: the first class ended with %v", strategy, failure)
		}
		if results[1].Err != nil || results[1].BranchesCovered != 2 {
			t.Errorf("%s: the second class gave %+v", strategy, results[1])
		}
	}
}
