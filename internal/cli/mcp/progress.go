package mcp

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"clew/internal/pipeline"
)

// A watcher follows one call. As a handler of its log, it keeps the warnings for the answer, and the latest notice for its progress.
type watcher struct {
	meter *pipeline.Meter

	mutex    sync.Mutex
	status   string
	warnings []string
}

func newWatcher() *watcher {
	return &watcher{meter: new(pipeline.Meter), status: "waiting for an earlier call"}
}

func (w *watcher) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (w *watcher) WithAttrs([]slog.Attr) slog.Handler               { return w }
func (w *watcher) WithGroup(string) slog.Handler                    { return w }

func (w *watcher) Handle(_ context.Context, record slog.Record) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if record.Level >= slog.LevelWarn {
		w.warnings = append(w.warnings, record.Message)
	} else {
		w.status = record.Message
	}
	return nil
}

func (w *watcher) setStatus(status string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.status = status
}

func (w *watcher) takeWarnings() (warnings []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	warnings, w.warnings = w.warnings, nil
	return warnings
}

// reportProgress notifies the client, if it has asked for that, until stop is called. Progress is in seconds, since it must
// grow with each notification, and a client may take silence for a hang.
func (w *watcher) reportProgress(ctx context.Context, request *sdk.CallToolRequest) (stop func()) {
	token, began := request.Params.GetProgressToken(), time.Now()
	if token == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	group.Go(func() {
		for wait := 20 * time.Millisecond; ; wait = min(2*wait, time.Second) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			message, left := w.describe()
			elapsed := time.Since(began).Round(time.Millisecond)
			note := &sdk.ProgressNotificationParams{ProgressToken: token, Progress: elapsed.Seconds(), Message: clip(message, maxWidth)}
			if left > 0 {
				note.Total = (elapsed + left.Round(time.Millisecond)).Seconds()
			}
			// To cancel a write would break the connection. If one fails, the call ends too.
			_ = request.Session.NotifyProgress(context.WithoutCancel(ctx), note)
		}
	})
	return func() {
		cancel()
		group.Wait()
	}
}

// describe says what the call is doing, and estimates the time that it has left, if it can.
func (w *watcher) describe() (message string, left time.Duration) {
	r := w.meter.Read()
	if r.Class == "" {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		return w.status, 0
	}
	w.setStatus("checking the results on a JVM") // That is what follows a search.
	message = fmt.Sprintf("searching %s, class %d of %d", r.Class, r.Done+1, r.Classes)
	if r.Branches > 0 {
		message += fmt.Sprintf("; %d/%d branches covered", r.BranchesCovered, r.Branches)
	}
	return message, r.Left
}
