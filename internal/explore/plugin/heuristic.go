package plugin

import "clew/search"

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
	// Nobody tells a heuristic when a target leaves the frontier.
	if h.live() > 2*h.kept+grace {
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
	h.orders.ints(orderWeigh, h.id)
	h.orders.list(h.scratch)
	for _, t := range targets {
		h.orders.ints(t.WaitingTime())
	}
	reply := h.call(h.instance)
	for i := range targets {
		weights[i] = reply.double()
	}
}

func (h *heuristic) Reset() {
	h.orders.ints(orderReset, h.id)
	h.call(h.instance)
}
