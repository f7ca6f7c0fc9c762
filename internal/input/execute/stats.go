package execute

import (
	"clew/internal/input"
	"clew/internal/vm"
)

// Stats say how a step has fared in the set-up of an executor's inputs. A fuzzer uses them to avoid the steps that
// only waste a run. To read the clock or the like counts as a failure, since that leaves a test with no assertions.
type Stats struct {
	// Tries counts the times that the step was taken, Failures those that failed, and Returns those that did not throw.
	Tries, Failures, Returns int32
	// Compared counts the calls of a modifier whose receiver was compared before and after, and Changes those that changed it.
	Compared, Changes int32

	// Work is how many of the interpreter's steps it has taken, in the tries that ended.
	Work int64

	// Builds counts the objects that a generator was to give, and FailedBuilds those for which it, one of its
	// arguments or a call that followed it failed.
	Builds, FailedBuilds int32
	// Example is an object that was built without a failure, and ExampleDepth is how deeply it was nested in its input.
	// That of a modifier has only Calls, which end with one of the modifier.
	Example      *input.Node
	ExampleDepth int

	// AskedBy has, for the first kind of reply of a double's method, the [TargetBit] of each target whose tests call the method.
	AskedBy uint64
}

// MaxCompared bounds [Stats.Compared], since to compare an object is slow.
const MaxCompared = 24

// Stats returns those of each step, by its ID. Later runs update them in place.
func (e *Executor) Stats() []Stats { return e.stats }

// performCounted is Perform, and updates the step's Stats.
func (e *Executor) performCounted(s *input.Step, args []vm.Value, isModifier bool) vm.Value {
	const maxObjects = 64
	stats, m := &e.stats[s.ID], e.Machine
	compare := isModifier && stats.Compared < MaxCompared
	var receiver vm.Value
	var before uint64
	if compare {
		receiver = args[0]
		before = m.Digest(maxObjects, receiver)
	}
	// It counts as failed until it returns, since the run may be stopped.
	stats.Tries++
	stats.Failures++
	varied, start := m.HasVaried(), m.Steps()
	v := e.Perform(s, args)
	stats.Work += m.Steps() - start
	if m.Thrown() != nil {
		return v
	}
	stats.Returns++
	if m.HasVaried() == varied {
		stats.Failures--
	}
	if compare {
		stats.Compared++
		if m.Digest(maxObjects, receiver) != before {
			stats.Changes++
		}
	}
	return v
}

// built notes that an object is complete. It becomes the example if it was nested more deeply than that, since it then
// fits in more places, and now and then if it was nested as deeply.
func (s *Stats) built(n *input.Node, depth int) {
	const period = 8
	s.FailedBuilds--
	if s.Example == nil || depth > s.ExampleDepth || depth == s.ExampleDepth && s.Builds%period == 0 {
		s.Example, s.ExampleDepth = n, depth
	}
}

// returned notes that some calls on an object have all returned. The example is the shortest of the most deeply nested.
func (s *Stats) returned(calls []*input.Node, depth int) {
	if s.Example == nil || depth > s.ExampleDepth || depth == s.ExampleDepth && len(calls) < len(s.Example.Calls) {
		s.Example, s.ExampleDepth = &input.Node{Calls: calls}, depth
	}
}
