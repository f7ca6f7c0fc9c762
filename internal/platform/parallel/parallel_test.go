package parallel

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func failingWorker() { panic("broken") }

func TestAPanicStopsTheOthersAndReachesTheCaller(t *testing.T) {
	stopped := make(chan struct{})
	var returned atomic.Int32
	fault := Catch(func() {
		Run(3, func() { close(stopped) }, func(worker int) {
			if worker == 1 {
				failingWorker()
			}
			<-stopped
			returned.Add(1)
		})
	})
	if fault == nil || fault.Value != "broken" || !strings.Contains(string(fault.Stack), "failingWorker") {
		t.Fatalf("got the panic %+v, want the worker's own, with its stack", fault)
	}
	if n := returned.Load(); n != 2 {
		t.Errorf("%d of the other 2 workers had returned", n)
	}
}

func TestShareDoesEachPieceOnce(t *testing.T) {
	counts := make([]int, 100)
	Share(3, len(counts), func(_, piece int) { counts[piece]++ })
	if !slices.Equal(counts, slices.Repeat([]int{1}, len(counts))) {
		t.Errorf("the pieces were done %v times", counts)
	}
}
