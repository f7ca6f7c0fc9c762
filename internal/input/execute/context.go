package execute

import (
	"slices"

	"clew/internal/input"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// PreviousArgument returns, to a generator with no parameters, the argument before the one that it makes. There must be one.
func (e *Executor) PreviousArgument() vm.Value { return e.stack[len(e.stack)-1] }

// GaveSecondReply reports whether a stub or a mock has so far answered one method with two of its replies.
func (e *Executor) GaveSecondReply() bool {
	return slices.ContainsFunc(e.scripts, func(s Script) bool { return min(s.given, len(s.Replies)) > 1 })
}

// A Synthetic is a kind of step whose member is no real method.
type Synthetic interface {
	// StandIn returns a real one whose result has the step's type.
	StandIn() testcase.Member
}

// methodOf returns the member of a step that [Executor.Method] looks up.
func methodOf(s *input.Step) testcase.Member {
	if k, ok := s.Kind.(Synthetic); ok {
		return k.StandIn()
	}
	return s.Member
}
