package jvm

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"sync"
	"time"

	"clew/internal/testcase/foreign"
)

const (
	// callLimit bounds a call that is busy, which allows for loading classes on a loaded machine.
	// The JVM itself gives up much sooner on one that waits.
	callLimit = 1500 * time.Millisecond
	// maxHistory bounds the earlier calls that the JVM repeats to rebuild a call's handles.
	maxHistory = 200
	// maxLosses is how many JVMs one method may cost. After that it is not called again.
	maxLosses = 2
	// callMark opens a request for a call. No batch of tests starts with it.
	callMark = 0xff
)

// A Fallback makes the calls that the interpreter cannot. It is safe for concurrent use.
//
// It has a guarded JVM of its own, started at the first call. So nothing that a call
// does can reach a replay, and a subject that needs no fallback pays nothing.
type Fallback struct {
	replays *Worker // may be nil
	options Options
	cache   replyCache

	mutex  sync.Mutex
	worker *Worker
	closed bool
	// asked is when the first call came, and answerable when the other worker was ready for it.
	asked, answerable time.Time

	// The rest belongs to the holder of the worker's turn.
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

// Close kills the JVM, if there is one.
func (f *Fallback) Close() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed = true; f.worker != nil {
		f.worker.Close()
	}
}

// Recall returns the reply to an encoded request that was made before, or nil.
func (f *Fallback) Recall(request []byte) *foreign.Reply { return f.cache.get(request) }

// Call makes a call. It fails only if ctx ends or there is no JVM to be had.
func (f *Fallback) Call(ctx context.Context, call *foreign.Call) (*foreign.Reply, error) {
	w, err := f.start(ctx)
	if err == nil {
		err = w.acquire(ctx)
	}
	if err != nil {
		return nil, err
	}
	// Another machine may have asked the same meanwhile, and a lasting call must not be made twice.
	if reply := f.cache.get(call.Bytes); reply != nil {
		w.release()
		return reply, nil
	}
	// The exchange outlives ctx, so that the end of one class's search does not cost the next its JVM.
	done := make(chan *foreign.Reply, 1)
	go func() {
		reply, fit := f.exchange(w.jvm, call)
		f.cache.put(reply)
		if fit {
			w.release()
		} else {
			w.log.Debug("a fallback call cost a JVM", "method", call.Method, "reason", reply.Reason)
			w.replace()
		}
		done <- reply
	}()
	select {
	case reply := <-done:
		return reply, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f *Fallback) start(ctx context.Context) (*Worker, error) {
	// On first use the other worker compiles the JAR that both run.
	if f.replays != nil {
		f.stamp(&f.asked)
		if err := f.replays.Ready(ctx); err != nil {
			return nil, err
		}
		f.stamp(&f.answerable)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.closed {
		return nil, ErrClosed
	}
	if f.worker == nil {
		f.worker = Start(f.options)
	}
	return f.worker, nil
}

func (f *Fallback) stamp(first *time.Time) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	*first = cmp.Or(*first, time.Now())
}

// Stalled returns how long, since a given time, calls have waited for the other worker to start. On first use that is seconds.
func (f *Fallback) Stalled(since time.Time) time.Duration {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.asked.Before(since) {
		return 0
	}
	return cmp.Or(f.answerable, time.Now()).Sub(f.asked)
}

// exchange sends a call and waits for its reply. It reports whether the JVM is fit for another.
func (f *Fallback) exchange(jvm *process, call *foreign.Call) (reply *foreign.Reply, fit bool) {
	if lost := f.losses[call.Method]; lost.count >= maxLosses {
		return &foreign.Reply{Call: call, Ending: foreign.Stopped, Reason: lost.reason}, true
	}
	if f.process != jvm {
		f.process, f.kept = jvm, map[uint64]bool{}
	}
	calls := f.history(call)
	repeated := 0
	request := appendInt([]byte{callMark}, len(calls))
	for _, c := range calls {
		request = appendBytes(appendBool(binary.BigEndian.AppendUint64(request, c.ID), c.Lasting), c.Bytes)
		if !c.Lasting {
			repeated++
		}
	}
	if repeated > maxHistory {
		return &foreign.Reply{Call: call, Ending: foreign.Refused, Reason: "follows too many others on the same object"}, true
	}
	jvm.send(request)

	limit := time.NewTimer(callLimit)
	defer limit.Stop()
	reply = &foreign.Reply{Call: call, Ending: foreign.Stopped, Reason: "does not finish in time"}
	select {
	case <-limit.C:
	case frame, alive := <-jvm.replies:
		if !alive || len(frame) == 0 {
			reply.Reason = "kills the JVM"
		} else if parsed, err := foreign.ParseReply(call, frame[1:]); err != nil {
			reply.Reason = fmt.Sprintf("fails (%v)", err)
		} else {
			reply, fit = parsed, directive(frame[0]) == goOn
		}
	}
	if !fit && reply.Ending == foreign.Stopped {
		f.losses[call.Method] = loss{f.losses[call.Method].count + 1, reply.Reason}
	}
	for _, c := range calls {
		if c.Lasting && reply.Ending <= foreign.Threw {
			f.kept[c.ID] = true
		}
	}
	return reply, fit
}

// history lists a call after all that it needs, less what the JVM has kept.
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
