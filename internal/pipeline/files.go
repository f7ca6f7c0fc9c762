package pipeline

import (
	"strings"
	"sync"

	"clew/internal/project"
)

// testFiles gives out the names of a run's test files, so that no two classes get the same. It is safe for concurrent use.
type testFiles struct {
	opts  *Options
	mutex sync.Mutex
	taken map[string]bool // by path, in lower case
}

func newTestFiles(opts *Options) *testFiles { return &testFiles{opts: opts, taken: map[string]bool{}} }

// place names the file for a class's new tests.
func (f *testFiles) place(dir string, target project.Target) (project.Placement, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.opts.keepsTests() {
		return project.PlaceNew(dir, target, f.taken)
	}
	return project.Place(dir, target, f.opts.FlatOutput, f.taken)
}

// reserve keeps a file of an earlier run from being given out.
func (f *testFiles) reserve(path string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.taken[strings.ToLower(path)] = true
}
