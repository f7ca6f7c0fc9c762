package parallel

import (
	"context"
	"sync"
)

// A Worklist coordinates workers that take items from one collection and add further items to it, as a search does
// with its frontier. The collection and its order are the caller's. An empty collection is the end only once no
// worker is busy, so until then the idle workers wait.
type Worklist struct {
	changed sync.Cond
	busy    int
}

// NewWorklist returns a worklist for a collection that lock guards.
func NewWorklist(lock sync.Locker) *Worklist { return &Worklist{changed: sync.Cond{L: lock}} }

// Work is the loop of one worker. It returns when ctx ends, or when no item is left and no worker is busy.
//
// take picks the worker's next item and reports whether there was one; allIdle tells it that no worker can add more.
// process works on that item, and give adds what came of it. The lock is held during take and give, but not during process.
func (l *Worklist) Work(ctx context.Context, take func(allIdle bool) bool, process, give func()) {
	// A worker that panics stays busy for ever, so only the end of ctx can wake the others.
	defer context.AfterFunc(ctx, func() {
		l.changed.L.Lock()
		defer l.changed.L.Unlock()
		l.changed.Broadcast()
	})()
	for more := l.exchange(ctx, nil, take); more; more = l.exchange(ctx, give, take) {
		process()
	}
}

// exchange finishes a worker's item, unless give is nil, and waits for its next one.
func (l *Worklist) exchange(ctx context.Context, give func(), take func(allIdle bool) bool) bool {
	l.changed.L.Lock()
	defer l.changed.L.Unlock()
	defer l.changed.Broadcast()
	if give != nil {
		give()
		l.busy--
	}
	for ctx.Err() == nil {
		if take(l.busy == 0) {
			l.busy++
			return true
		}
		if l.busy == 0 || ctx.Err() != nil {
			break
		}
		l.changed.Wait()
	}
	return false
}
