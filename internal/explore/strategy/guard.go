package strategy

import (
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"clew/search"
)

// A guard turns what an instance does wrong into a failure of the search, under the instance's name.
// After that, the instance gets no more calls.
type guard struct {
	name   string
	report func(error)
	failed atomic.Bool
}

func (g *guard) fail(err error) {
	if !g.failed.Swap(true) {
		g.report(fmt.Errorf("%s failed: %w", g.name, err))
	}
}

// catch, when deferred, hands on a panic as an error with the stack from the panic up to this package.
func catch(handle func(error)) {
	r := recover()
	if r == nil {
		return
	}
	stack := string(debug.Stack())
	if _, below, ok := strings.Cut(stack, "\npanic("); ok {
		stack = strings.SplitAfterN(below, "\n", 3)[2]
	}
	stack, _, _ = strings.Cut(stack, "\nclew/internal/explore/strategy.(*guarded")
	stack, _, _ = strings.Cut(stack, "\nclew/internal/explore/strategy.construct")
	handle(fmt.Errorf("panic: %v\n%s", r, strings.ReplaceAll(strings.TrimSpace(stack), "\t", "    ")))
}

// An engineTarget is what the engine's own targets have beyond the public interface.
type engineTarget interface {
	// Pending reports whether the target is on the frontier of a search that is still going.
	Pending() bool
}

type guardedStrategy struct {
	*guard
	inner search.Strategy
}

func (s *guardedStrategy) Add(t search.Target) {
	defer catch(s.fail)
	if !s.failed.Load() {
		s.inner.Add(t)
	}
}

func (s *guardedStrategy) Remove(t search.Target) {
	defer catch(s.fail)
	if !s.failed.Load() {
		s.inner.Remove(t)
	}
}

func (s *guardedStrategy) Reset() {
	defer catch(s.fail)
	if !s.failed.Load() {
		s.inner.Reset()
	}
}

func (s *guardedStrategy) Next() search.Target {
	defer catch(s.fail)
	if s.failed.Load() {
		return nil
	}
	next := s.inner.Next()
	own, ok := next.(engineTarget)
	switch {
	case next == nil || ok && own.Pending():
		return next
	case ok:
		s.fail(errors.New("it returned a target that is not pending\n  return each target once, and none after Remove or Reset has taken it"))
	default:
		s.fail(fmt.Errorf("it returned a foreign target, of type %T\n  return only the targets that were added", next))
	}
	return nil
}

type guardedHeuristic struct {
	*guard
	batch search.BatchHeuristic
	inner search.Heuristic
}

func (h *guardedHeuristic) Weight(t search.Target) float64 {
	defer catch(h.fail)
	if h.failed.Load() {
		return 0
	}
	if weight := h.inner.Weight(t); h.check(weight) {
		return weight
	}
	return 0
}

func (h *guardedHeuristic) check(weight float64) (valid bool) {
	valid = weight >= 0 && weight <= math.MaxFloat64
	if !valid {
		h.fail(fmt.Errorf("it gave the weight %v\n  a weight must be finite and not negative", weight))
	}
	return valid
}

func (h *guardedHeuristic) Weights(targets []search.Target, weights []float64) {
	defer func() {
		if h.failed.Load() {
			clear(weights)
		}
	}()
	defer catch(h.fail)
	if h.failed.Load() {
		return
	}
	h.batch.Weights(targets, weights)
	for _, weight := range weights {
		if !h.check(weight) {
			return
		}
	}
}

func (h *guardedHeuristic) Reset() {
	defer catch(h.fail)
	if !h.failed.Load() {
		reset(h.inner)
	}
}

func reset(h search.Heuristic) {
	if r, ok := h.(interface{ Reset() }); ok {
		r.Reset()
	}
}
