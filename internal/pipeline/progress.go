package pipeline

import (
	"sync"
	"time"

	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/report"
)

// A timeline notes when a search fires new probes. It counts the branches afterwards, off the clock.
type timeline struct {
	start time.Time

	mutex   sync.Mutex
	moments []moment
}

type moment struct {
	time   time.Duration
	steps  int64
	probes cover.Set
}

func (t *timeline) note(probes cover.Set, steps int64) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.moments = append(t.moments, moment{time.Since(t.start), steps, probes.Clone()})
}

// samples lists the moments at which branch coverage grew. What static initializers cover counts from the first.
func (t *timeline) samples(method string, subject []*classfile.Class, coverage *cover.Map, initialized cover.Set) []report.Sample {
	var samples []report.Sample
	var last report.Sample
	probes := initialized.Clone()
	for _, m := range t.moments {
		probes.Union(m.probes)
		counts := report.Class{Method: method}
		if summarizeCoverage(&counts, subject, coverage, probes); counts.BranchesCovered > last.Branches {
			// Workers report their steps in batches, so a later moment may have seen fewer.
			last = report.Sample{Seconds: m.time.Seconds(), Steps: max(m.steps, last.Steps), Branches: counts.BranchesCovered}
			samples = append(samples, last)
		}
	}
	return samples
}
