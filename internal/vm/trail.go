package vm

import "clew/internal/java/flow"

// A Footprint is an event on a run's trail: a call of the subject got to a block, or a decision was recorded.
type Footprint struct {
	// At is AtDecision for a decision.
	At flow.Position
	// Frames counts the calls in progress.
	Frames int32
}

// AtDecision is the position of a decision's footprint.
const AtDecision flow.Position = -1

// visit runs at the start of each block, if the machine has a graph.
func (m *Machine) visit(f *frame, block int32) {
	m.run.Steps-- // Tracking positions must not count against the search's steps.
	graph := m.config.Flow
	f.position = graph.Step(f.position, block)
	m.run.Trail = append(m.run.Trail, Footprint{f.position, int32(len(m.frames))})
	if path, ok := graph.Completes(f.position); ok {
		m.run.Probes.Add(graph.FirstProbe + path)
	}
}
