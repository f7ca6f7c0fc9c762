package observe

import (
	"context"

	"clew/internal/input/execute"
	"clew/internal/java/classfile"
	"clew/internal/vm"
)

// A Harm says what a test does to the state that it shares with other tests. Lower is better.
type Harm uint8

// The degrees of harm.
const (
	Harmless   Harm = iota
	Restorable      // a change that a fixture puts back
	Lasting         // one that no fixture can
)

// HarmOf grades a run's changes.
func HarmOf(changes vm.StaticChanges) Harm {
	switch {
	case changes.Spoiled != "":
		return Lasting
	case !changes.Fixture.IsZero():
		return Restorable
	}
	return Harmless
}

// Changes returns what an executor's last run did to shared state. That run's result is no longer valid afterwards.
func Changes(ctx context.Context, e *execute.Executor) vm.StaticChanges {
	changes := e.Machine.StaticChanges(ctx)
	for _, owner := range changes.Owners {
		if changes.Spoiled == "" && !e.Space.Scope.MayReflect(owner) {
			changes.Spoiled = "the state of " + classfile.JavaName(owner) + ", whose module is closed,"
		}
	}
	return changes
}
