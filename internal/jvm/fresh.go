package jvm

import (
	"context"

	"clew/internal/testcase"
)

// ReplayFresh is Replay on a JVM of its own, which has run nothing else. A fresh class loader resets
// the user's statics, but not the JDK's, nor the pool of interned strings, nor what the JVM has compiled.
func (w *Worker) ReplayFresh(ctx context.Context, tests []testcase.Test, opts ReplayOptions) ([]testcase.Outcome, error) {
	fresh := Start(w.opts)
	defer fresh.Close()
	return fresh.Replay(ctx, tests, opts)
}
