package explore

import (
	"slices"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/java/cover"
)

// maxCutRuns bounds the runs of one target that are kept for having passed a limit.
const maxCutRuns = 6

// A cutRun has passed a limit, and may never end.
type cutRun struct {
	input  *input.Input
	probes cover.Set
}

// addCut keeps the smallest such input for each set of probes. A loop that is stuck mostly fires others than one that is slow.
func (a *archive) addCut(r *execute.Result) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	others := 0
	for i, c := range a.cut {
		if c.input.Target != r.Input.Target {
			continue
		}
		others++
		if slices.Equal(c.probes, r.Own) {
			if r.Input.Size() < c.input.Size() {
				a.cut[i].input = r.Input
			}
			return
		}
	}
	if others < maxCutRuns {
		a.cut = append(a.cut, cutRun{r.Input, r.Own.Clone()})
	}
}

func (a *archive) cutInputs() (inputs []*input.Input) {
	for _, c := range a.cut {
		inputs = append(inputs, c.input)
	}
	return inputs
}
