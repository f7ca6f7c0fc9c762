package suite

import (
	"context"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/java/classfile"
	"clew/internal/suite/condition"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// noteConditions gives each candidate the conditions that its call found to hold, the last first.
func (b *builder) noteConditions(ctx context.Context, candidates []*candidate) {
	taken, origins := make([][]int32, len(candidates)), make([]vm.Place, len(candidates))
	if mutants := b.Mutation.Mutants; mutants != nil {
		for _, w := range b.workers.Workers {
			w.Machine.WatchEdges()
			defer w.Machine.WatchMutants(mutants)
		}
	}
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) { taken[i], origins[i] = candidates[i].ownEdges(ctx, w) })

	owners, methods := map[*classfile.Method]*classfile.Class{}, map[*classfile.Method]condition.Method{}
	for goal := range b.Coverage.GoalCount() {
		class, method, _ := b.Coverage.Describe(goal)
		owners[method] = class
	}
	read := func(method *classfile.Method) condition.Method {
		if _, done := methods[method]; !done && owners[method] != nil {
			methods[method] = condition.Read(owners[method], method)
		}
		return methods[method]
	}
	for i, c := range candidates {
		c.conditions = []testcase.Condition{c.brokenConstraint(), read(origins[i].Method).Guards[origins[i].PC]}
		for _, id := range slices.Backward(taken[i]) {
			edge := b.Coverage.Edges()[id]
			// Nothing is true of a whole call in which a branch went both ways.
			if way := int(id) - edge.First; edge.Ways == 2 && edge.Counted && !slices.Contains(taken[i], int32(edge.First+1-way)) {
				c.conditions = append(c.conditions, seenFrom(c.Input.Target.Method, edge.Method, read(edge.Method).Branches[edge.Instr][way]))
			}
		}
		c.conditions = slices.DeleteFunc(c.conditions, func(c testcase.Condition) bool { return c.Words == "" })
	}
}

// seenFrom weighs a condition of some method for a test of the target. What another public method decides is in that
// method's terms, and has tests of its own.
func seenFrom(target, method *classfile.Method, c testcase.Condition) testcase.Condition {
	switch {
	case method.Name == target.Name || method.Name == "<init>" || !method.Flags.Has(classfile.Public):
	case method.Name == "equals" || method.Name == "compareTo":
		c.Words = ""
	default:
		c.Usual = true
	}
	return c
}

// ownEdges returns the edges that the call under test takes, without those of its set-up, and where the subject throws.
func (c *candidate) ownEdges(ctx context.Context, w *worker.Worker) (edges []int32, origin vm.Place) {
	if !c.finished {
		return nil, origin
	}
	limits := worker.RerunLimits(c.Steps)
	before := slices.Clone(w.RunAround(ctx, c.Input, limits, func(func()) {}).Hits)
	r := w.Executor.Run(ctx, c.Input, limits)
	if r.Thrown != nil {
		origin = r.Origin
	}
	return slices.DeleteFunc(slices.Clone(r.Taken), func(edge int32) bool { return r.Hits[edge] <= before[edge] }), origin
}
