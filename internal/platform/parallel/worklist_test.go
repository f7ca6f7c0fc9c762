package parallel

import (
	"context"
	"sync"
	"testing"
	"time"
)

func TestIdleWorkersWaitForTheItemsThatBusyOnesAdd(t *testing.T) {
	// Each item above zero gives two smaller ones, so 5 is the root of a tree of 63.
	items, done := []int{5}, 0
	list := NewWorklist(new(sync.Mutex))
	Run(4, func() {}, func(int) {
		var item int
		take := func(bool) bool {
			if len(items) == 0 {
				return false
			}
			item, items = items[0], items[1:]
			return true
		}
		list.Work(t.Context(), take, func() { time.Sleep(100 * time.Microsecond) }, func() {
			done++
			if item > 0 {
				items = append(items, item-1, item-1)
			}
		})
		if done != 63 {
			t.Errorf("a worker returned after %d items", done)
		}
	})
}

func TestAPanicWakesTheWorkersThatWait(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	list, taken, start := NewWorklist(new(sync.Mutex)), false, time.Now()
	takeOnce := func(bool) bool {
		first := !taken
		taken = true
		return first
	}
	fail := func() {
		time.Sleep(10 * time.Millisecond)
		failingWorker()
	}
	fault := Catch(func() { Run(3, stop, func(int) { list.Work(ctx, takeOnce, fail, func() {}) }) })
	if took := time.Since(start); fault == nil || took >= stopTime {
		t.Errorf("got the panic %v after %v", fault, took)
	}
}
