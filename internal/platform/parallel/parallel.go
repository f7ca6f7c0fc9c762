// Package parallel runs workers side by side, so that a panic in one of them reaches the goroutine that started them.
// A panic on any other goroutine would end the process, and with it the work on every other class.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// A Panic is what [Run] panics with.
type Panic struct {
	Value any
	// Stack is that of the worker.
	Stack []byte
}

func (p *Panic) String() string { return fmt.Sprint(p.Value) }

// grace is how long the other workers get to stop after a panic. They may be waiting for a lock that the failed one holds.
const grace = 5 * time.Second

// Run calls work with each number below workers, all at once, and waits for them.
// If one panics, Run calls stop, which should make the others return, and then panics with a [*Panic].
func Run(workers int, stop func(), work func(worker int)) {
	ended := make(chan *Panic, workers)
	for i := range workers {
		go func() { ended <- Catch(func() { work(i) }) }()
	}
	var first *Panic
	var overdue <-chan time.Time
	for range workers {
		select {
		case fault := <-ended:
			if fault != nil && first == nil {
				first, overdue = fault, time.After(grace)
				stop()
			}
		case <-overdue:
			panic(first)
		}
	}
	if first != nil {
		panic(first)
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
