package pipeline

import (
	"os"
	"path/filepath"

	"clew/internal/platform/scratch"
	"clew/internal/project"
)

// sweep removes, in the background, the temporary files that killed runs have left where this one writes.
func (r *run) sweep() {
	dirs := map[string]bool{os.TempDir(): true}
	for _, part := range r.plan.parts {
		if part.Tests == "" {
			continue
		}
		dirs[part.Tests], dirs[recordDir{part.Tests, r.opts.FlatOutput}.file("")] = true, true
		for _, target := range part.targets {
			dirs[filepath.Dir(project.TestFile(part.Tests, target.Package+".Test"))] = true
		}
	}
	r.sweeping.Go(func() {
		for dir := range dirs {
			scratch.Sweep(dir)
		}
	})
}
