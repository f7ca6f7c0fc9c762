package pipeline

import (
	"sync"
	"time"

	"clew/internal/java/cover"
	"clew/internal/report"
)

// A timeline notes when a search fires new probes. It counts the branches afterwards, so as not to slow the search.
type timeline struct {
	start, end time.Time // of the search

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
func (t *timeline) samples(s *scope, method string, initialized cover.Set) []report.Sample {
	var samples []report.Sample
	var last report.Sample
	probes := initialized.Clone()
	for _, m := range t.moments {
		probes.Union(m.probes)
		counts := report.Class{Method: method}
		s.countCoverage(&counts, probes)
		if counts.BranchesCovered > last.Branches {
			// Workers report their steps in batches, so a later moment may have seen fewer.
			last = report.Sample{Seconds: m.time.Seconds(), Steps: max(m.steps, last.Steps), Branches: counts.BranchesCovered}
			samples = append(samples, last)
		}
	}
	return samples
}
