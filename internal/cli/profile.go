package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
)

// startProfiles creates the files that are named, so that a bad path fails
// before the run and not after it. The function that it returns completes them.
func startProfiles(cpuPath, heapPath string) (func() error, error) {
	stopCPU := func() error { return nil }
	if cpuPath != "" {
		cpu, err := os.Create(cpuPath)
		if err != nil {
			return nil, fmt.Errorf("cannot write the CPU profile: %w", err)
		}
		if err := pprof.StartCPUProfile(cpu); err != nil {
			return nil, errors.Join(fmt.Errorf("cannot start the CPU profile: %w", err), cpu.Close())
		}
		stopCPU = func() error {
			pprof.StopCPUProfile()
			return cpu.Close()
		}
	}
	if heapPath == "" {
		return stopCPU, nil
	}
	heap, err := os.Create(heapPath)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write the heap profile: %w", err), stopCPU())
	}
	return func() error {
		err := stopCPU()
		// The profile counts only up to the last collection.
		runtime.GC()
		return errors.Join(err, pprof.WriteHeapProfile(heap), heap.Close())
	}, nil
}
