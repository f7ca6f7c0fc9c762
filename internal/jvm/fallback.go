package jvm

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"clew/internal/platform/cpu"
	"clew/internal/platform/wire"
	"clew/internal/testcase/foreign"
)

const (
	// callLimit bounds a call that is busy, which allows for loading classes.
	// The JVM itself gives up much sooner on one that waits.
	callLimit = 1500 * time.Millisecond
	// maxHistory bounds the earlier calls that the JVM repeats to rebuild a call's handles.
	maxHistory = 200
	// maxLosses is how many JVMs one method may cost. After that it is not called again.
	maxLosses = 2
)

// A Fallback makes the calls that the interpreter cannot. It is safe for concurrent use.
//
// It has a guarded JVM of its own, started at the first call. So nothing that a call
// does can reach a replay, and a subject that needs no fallback pays nothing.
type Fallback struct {
	// Pool, if it is set before the first call, may have a JVM that has started already.
	Pool *Pool

	replays *Worker // the worker that replays tests, or nil
	options Options
	cache   replyCache
	// settingUp runs while calls wait for the first JVM, or for a static initializer there.
	settingUp cpu.Stopwatch

	mutex  sync.Mutex
	worker *Worker
	closed bool
	// failure is why the last call that found no JVM found none.
	failure error

	// The rest belongs to whoever has acquired the worker.
	process *process
	kept    map[uint64]bool // the lasting calls that process has made
	losses  map[string]loss // by method
}

// A loss counts the calls of a method that hung or killed the JVM.
type loss struct {
	count  int
	reason string
}

// NewFallback returns a fallback with the JDK and the classpath of a worker. The caller must call [Fallback.Close].
func NewFallback(replays *Worker) *Fallback {
	f := NewLoneFallback(replays.opts)
	f.replays = replays
	return f
}

// NewLoneFallback is [NewFallback] for a caller that replays nothing.
func NewLoneFallback(options Options) *Fallback {
	return &Fallback{options: options, losses: map[string]loss{}}
}

// Close kills the JVM, if there is one. With a pool, no call may be in progress.
func (f *Fallback) Close() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.worker != nil {
		f.Pool.renew(f.worker)
	}
	f.closed, f.worker = true, nil
}

// Recall returns the reply to an encoded request that was made before, or nil.
func (f *Fallback) Recall(request []byte) *foreign.Reply { return f.cache.get(request) }

// Call makes a call. It fails only if ctx ends or there is no JVM to be had.
func (f *Fallback) Call(ctx context.Context, call *foreign.Call) (*foreign.Reply, error) {
	reply, err := RetryIfKilled(func() (*foreign.Reply, error) { return f.try(ctx, call) })
	if err != nil && ctx.Err() == nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.failure = err
	}
	return reply, err
}

// try is Call, but fails with [ErrKilled] if the JVM is killed from outside.
func (f *Fallback) try(ctx context.Context, call *foreign.Call) (*foreign.Reply, error) {
	if strings.HasSuffix(call.Method, ".<clinit>") {
		f.settingUp.Start()
		defer f.settingUp.Stop()
	}
	w, err := f.start(ctx)
	if err == nil {
		err = w.acquire(ctx)
	}
	if err != nil {
		return nil, err
	}
	// Another interpreter may have asked the same meanwhile, and a lasting call must not be made twice.
	if reply := f.cache.get(call.Bytes); reply != nil {
		w.release(true)
		return reply, nil
	}
	// The exchange outlives ctx, so that the end of one class's search does not cost the next its JVM.
	done := make(chan *foreign.Reply, 1)
	go func() {
		reply, reusable := f.exchange(w.jvm, call)
		if reply != nil {
			f.cache.put(reply)
		}
		if reply != nil && !reusable {
			w.log.Debug("a fallback call cost a JVM", "method", call.Method, "reason", reply.Reason)
		}
		w.release(reusable)
		done <- reply
	}()
	select {
	case reply := <-done:
		if reply == nil {
			return nil, ErrKilled
		}
		return reply, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// start returns the worker, once its first JVM is up.
func (f *Fallback) start(ctx context.Context) (*Worker, error) {
	f.settingUp.Start()
	defer f.settingUp.Stop()
	// On first use the replays' worker is compiling the JAR that both run, so wait for it.
	if f.replays != nil {
		if err := f.replays.Ready(ctx); err != nil {
			return nil, err
		}
	}
	f.mutex.Lock()
	if f.worker == nil && !f.closed {
		f.worker = f.Pool.start(f.options, true)
	}
	w := f.worker
	f.mutex.Unlock()
	if w == nil {
		return nil, ErrClosed
	}
	return w, w.Ready(ctx)
}

// Stalled returns how long calls have waited, in all, for the first JVM to start, for static initializers, and for
// a JVM that a busy machine held up. That should not count against a search.
func (f *Fallback) Stalled() time.Duration {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.worker == nil {
		return f.settingUp.Total()
	}
	return f.settingUp.Total() + time.Duration(f.worker.troubles.lost.Load())
}

// Kills is [Worker.Kills] for the fallback's worker.
func (f *Fallback) Kills() int {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.worker == nil {
		return 0
	}
	return f.worker.Kills()
}

// TakeFailure returns why some call since the last use of this method found no JVM, or nil.
func (f *Fallback) TakeFailure() (err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	err, f.failure = f.failure, nil
	return err
}

// exchange sends a call and waits for its reply, which is nil if the JVM is killed from outside.
func (f *Fallback) exchange(jvm *process, call *foreign.Call) (reply *foreign.Reply, reusable bool) {
	if lost := f.losses[call.Method]; lost.count >= maxLosses {
		return stopped(call, lost.reason), true
	}
	if f.process != jvm {
		f.process, f.kept = jvm, map[uint64]bool{}
	}
	calls, repeated := f.history(call), 0
	for _, c := range calls {
		if !c.Lasting {
			repeated++
		}
	}
	if repeated > maxHistory {
		return &foreign.Reply{Call: call, Ending: foreign.Refused, Reason: "follows too many others on the same object"}, true
	}
	jvm.send(wire.PutList(wire.Message(requestCall), calls, func(w *wire.Writer, c *foreign.Call) {
		w.Long(int64(c.ID)).Bool(c.Lasting).Bytes(c.Bytes)
	}))

	reply, reusable = awaitCall(jvm, call)
	if reply == nil {
		return nil, false
	}
	if !reusable && reply.Ending == foreign.Stopped {
		f.losses[call.Method] = loss{f.losses[call.Method].count + 1, reply.Reason}
	}
	for _, c := range calls {
		if c.Lasting && (reply.Ending == foreign.Returned || reply.Ending == foreign.Threw) {
			f.kept[c.ID] = true
		}
	}
	return reply, reusable
}

// awaitCall waits for the reply to a call. If the JVM gives none, the call counts as stopped, unless the JVM was killed from outside.
func awaitCall(jvm *process, call *foreign.Call) (reply *foreign.Reply, reusable bool) {
	answer, err := jvm.await(context.Background(), callLimit)
	switch {
	case errors.Is(err, ErrSilent):
		return stopped(call, "does not finish in time"), false
	case errors.Is(err, ErrDied) && jvm.wasKilled:
		return nil, false
	case err != nil:
		return stopped(call, "kills the JVM"), false
	}
	reply, err = foreign.ReadReply(call, answer.Reader)
	if err != nil {
		return stopped(call, fmt.Sprintf("fails (%v)", err)), false
	}
	return reply, answer.kind == replyDone
}

func stopped(call *foreign.Call, reason string) *foreign.Reply {
	return &foreign.Reply{Call: call, Ending: foreign.Stopped, Reason: reason}
}

// history lists the earlier calls that rebuild the handles of a call, and then the call. It leaves out those that the JVM has kept.
func (f *Fallback) history(call *foreign.Call) (calls []*foreign.Call) {
	listed := map[uint64]bool{}
	var visit func(*foreign.Call)
	visit = func(c *foreign.Call) {
		listed[c.ID] = true
		for _, need := range c.Needs {
			if !listed[need.ID] && !f.kept[need.ID] {
				visit(need)
			}
		}
		calls = append(calls, c)
	}
	visit(call)
	return calls
}
