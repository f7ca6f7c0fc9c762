package input

import (
	"context"
	"slices"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A Harm says what a test does to the state that it shares with others. Lower is better.
type Harm uint8

// The degrees of harm.
const (
	Harmless Harm = iota
	// Restorable is a change that a fixture puts back.
	Restorable
	Lasting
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

// Changes returns what the last run did to shared state. That run's result is no longer valid afterwards.
func (e *Executor) Changes(ctx context.Context) vm.StaticChanges {
	changes := e.Machine.StaticChanges(ctx)
	for _, owner := range changes.Owners {
		if changes.Spoiled == "" && !e.space.catalog.access.MayReflect(owner) {
			changes.Spoiled = "the state of " + classfile.JavaName(owner) + ", whose module is closed,"
		}
	}
	return changes
}

// WithoutConstants returns an input in which objects that came from static fields are made in some other way.
// It returns nil if the input has no such object.
func (f *Fuzzer) WithoutConstants(in *Input) *Input {
	f.begin()
	root := f.replaceConstants(in.root, 0)
	if root == in.root {
		return nil
	}
	return &Input{in.Target, root}
}

// replaceConstants returns the node itself if there is nothing to replace. The calls on a replaced object stay.
func (f *Fuzzer) replaceConstants(n *node, depth int) *node {
	isShared := func(a *Action) bool {
		return a.kind == testcase.GetField && !a.isLiteral() || a.kind == testcase.Call && len(a.params) == 0
	}
	if n.typ != nil && n.action != nil && isShared(n.action) && !n.action.enum {
		if others := slices.DeleteFunc(slices.Clone(n.typ.makers), isShared); len(others) > 0 {
			made := f.call(others[f.rand.IntN(len(others))], depth)
			made.typ, made.calls = n.typ, n.calls
			return made
		}
	}
	result := n
	for i, kid := range n.kids {
		if other := f.replaceConstants(kid, depth+1); other != kid {
			result = result.clone()
			result.kids = replaced(result.kids, i, other)
		}
	}
	return result
}
