package plugin

import (
	"clew/internal/platform/wire"
	"clew/search"
)

// A heuristic is a [search.BatchHeuristic] that a Java object decides for.
type heuristic struct {
	*instance
	// kept is the number of targets that the last sweep left.
	kept    int
	scratch []int
}

func (h *heuristic) Weight(t search.Target) float64 {
	var weight [1]float64
	h.Weights([]search.Target{t}, weight[:])
	return weight[0]
}

func (h *heuristic) Weights(targets []search.Target, weights []float64) {
	// Nobody tells a heuristic when a target leaves the frontier, so sweep the table each time that it has doubled.
	if h.live() > 2*h.kept+keptRetired {
		h.retireAll(func(t search.Target) bool {
			engine, ok := t.(interface{ Pending() bool })
			return !ok || !engine.Pending()
		})
		h.kept = h.live()
	}
	h.scratch = h.scratch[:0]
	for _, t := range targets {
		n, ok := h.slotOf(t)
		if !ok {
			n = h.sendTarget(t)
		}
		h.scratch = append(h.scratch, n)
	}
	h.sendCoverage()
	w := wire.PutNumbers(h.command(commandWeigh), h.scratch)
	for _, t := range targets {
		w.Int(t.WaitingTime())
	}
	reply := h.call(h.instance)
	for i := range targets {
		weights[i] = reply.Double()
	}
}

func (h *heuristic) Reset() {
	h.command(commandReset)
	h.call(h.instance)
}
