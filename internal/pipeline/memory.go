package pipeline

import (
	"fmt"
	"runtime/debug"

	"clew/internal/platform/memlimit"
)

// A heapLimit is how large Clew's own heap may grow.
type heapLimit struct {
	bytes int64
	// remedy says how to get more.
	remedy string
}

// newHeapLimit lowers --max-memory to what the system allows. It fails if that is too little to begin.
func newHeapLimit(maxMemory int64) (heapLimit, error) {
	// The collector's limit is soft, and Go takes address space in steps of 64 MB, so only half of the room is safe to plan on.
	const leastRoom = 384 << 20
	system, isLimited := memlimit.Tightest()
	if !isLimited || system.Free >= max(2*maxMemory, leastRoom) {
		return heapLimit{maxMemory, fmt.Sprintf("raise --max-memory, which is %dm", maxMemory>>20)}, nil
	}
	if system.Free < leastRoom {
		return heapLimit{}, fmt.Errorf("there is too little memory to run in; %s", system.Remedy())
	}
	return heapLimit{system.Free / 2, system.Remedy()}, nil
}

// tuneCollector lets the heap grow well past what is live, since a search makes
// much garbage and keeps little, but not past the limit.
func (h heapLimit) tuneCollector() (restore func()) {
	percent, old := debug.SetGCPercent(300), debug.SetMemoryLimit(h.bytes*3/4)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(old)
	}
}
