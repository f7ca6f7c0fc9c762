// Package parallel runs workers side by side, so that a panic in one of them reaches the goroutine that started them.
// A panic on any other goroutine would end the process, and with it the work on every other class.
//
// [Run] starts the workers. [Share] divides a fixed number of pieces of work among them, and a [Worklist] divides
// work that gives rise to more work.
package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Panic is what [Run] panics with.
type Panic struct {
	Value any
	// Stack is that of the worker.
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprint(p.Value) }

// stopTime is how long the other workers get to stop after a panic. They may be waiting for a lock that the failed one holds.
const stopTime = 5 * time.Second

// Run calls work with each number below workers, all at once, and waits for them.
// If one panics, Run calls stop, which should make the others return, and then panics with a [*Panic].
func Run(workers int, stop func(), work func(worker int)) {
	group, ctx := errgroup.WithContext(context.Background())
	for i := range workers {
		group.Go(func() error {
			if fault := Catch(func() { work(i) }); fault != nil {
				return fault
			}
			return nil
		})
	}
	returned := make(chan struct{})
	go func() {
		_ = group.Wait() // The error is also the cause of ctx.
		close(returned)
	}()

	<-ctx.Done() // One worker has panicked, or all have returned.
	if fault, ok := errors.AsType[*Panic](context.Cause(ctx)); ok {
		stop()
		select {
		case <-returned:
		case <-time.After(stopTime):
		}
		panic(fault)
	}
}

// Share has the workers take turns at some pieces of work, in order. It treats a panic as [Run] does.
func Share(workers, pieces int, work func(worker, piece int)) {
	var next atomic.Int64
	Run(workers, func() { next.Store(int64(pieces)) }, func(worker int) {
		for piece := int(next.Add(1)) - 1; piece < pieces; piece = int(next.Add(1)) - 1 {
			work(worker, piece)
		}
	})
}

// Catch calls work, and returns its panic, or nil if it returns.
func Catch(work func()) (fault *Panic) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			fault = value
		default:
			fault = &Panic{value, debug.Stack()}
		}
	}()
	work()
	return nil
}
