package suite

import (
	"context"
	"slices"
	"strings"

	"clew/internal/explore/worker"
	"clew/internal/java/classfile"
	"clew/internal/java/cover"
	"clew/internal/java/syntax"
	"clew/internal/suite/condition"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A course is how the call under test went, without its set-up.
type course struct {
	// edges are those that it took, the last first.
	edges []int32
	// origin is where the subject threw, if it did, and message that of the exception.
	origin  vm.Place
	message string
}

// noteConditions gives each candidate the conditions that its call found to hold, the most telling first.
func (b *builder) noteConditions(ctx context.Context, candidates []*candidate) {
	courses := make([]course, len(candidates))
	if mutants := b.Mutation.Mutants; mutants != nil {
		for _, w := range b.workers.Workers {
			w.Machine.WatchEdges()
			defer w.Machine.WatchMutants(mutants)
		}
	}
	b.workers.Share(len(candidates), func(w *worker.Worker, i int) { courses[i] = candidates[i].follow(ctx, w) })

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
		origin := courses[i].origin
		last, others := c.branchConditions(courses[i], b.Coverage.Edges(), read)
		c.conditions = append([]testcase.Condition{c.brokenConstraint(), read(origin.Method).Guards[origin.PC], last, condition.OfMessage(courses[i].message)}, others...)
		c.conditions = slices.DeleteFunc(c.conditions, func(c testcase.Condition) bool { return c.Words == "" })
	}
}

// branchConditions words the branches of a course. If the call throws or returns false, the last branch before that is
// the reason, and the earlier ones of its method only led there.
func (c *candidate) branchConditions(of course, edges []cover.Edge, read func(*classfile.Method) condition.Method) (reason testcase.Condition, others []testcase.Condition) {
	target, decider := c.Input.Target.Method, of.origin.Method
	if result := c.predicted.Value; result.PrimitiveType() == 'Z' && result.Bits == 0 {
		decider = target
	}
	isFromCallee := of.origin.Method != nil && classfile.Opcode(of.origin.Method.Code.Bytes[of.origin.PC]) != classfile.OpAthrow
	// Nothing is true of a whole call in which a branch went both ways.
	ids := slices.DeleteFunc(slices.Clone(of.edges), func(id int32) bool {
		edge := edges[id]
		return !edge.Counted || edge.Ways == 2 && slices.Contains(of.edges, int32(2*edge.First+1)-id)
	})
	last := -1
	for _, id := range ids {
		if edges[id].Method == decider && !isFromCallee {
			last = max(last, edges[id].Instr)
		}
	}
	for _, id := range ids {
		edge := edges[id]
		if isSwitch(edge) {
			others = append(others, read(edge.Method).Switches...)
		}
		if edge.Ways != 2 {
			continue
		}
		held := read(edge.Method).Branches[edge.Instr][int(id)-edge.First]
		if edge.Method == decider && edge.Instr == last {
			reason = testcase.Condition{Words: held.Words, Usual: held.Usual && passesGuard(held.Words, of.origin.Method != nil)}
			continue
		}
		held.Usual = held.Usual || edge.Method == decider || of.origin.Method != nil
		others = append(others, seenFrom(target, edge.Method, held))
	}
	if target.Code == nil { // A subclass has the body.
		return reason, others
	}
	// A local is often null because an argument is, and a reader knows only the argument.
	var first []testcase.Condition
	for slot := range target.Code.MaxLocals {
		if name, _ := target.Local(slot, 0); name != "" {
			isOf := func(c testcase.Condition) bool {
				return c.Words == syntax.UpperCamel(name)+"IsNull" || c.Words == syntax.UpperCamel(name)+"IsNotNull"
			}
			if i := slices.IndexFunc(others, isOf); i >= 0 && slices.ContainsFunc(others[:i], func(c testcase.Condition) bool {
				return c.Usual == others[i].Usual && strings.HasSuffix(c.Words, "Null")
			}) {
				first, others = append(first, others[i]), slices.Concat(others[:i], others[i+1:])
			}
		}
	}
	return reason, append(first, others...)
}

func isSwitch(edge cover.Edge) bool {
	instrs, _ := edge.Method.Code.Decode() // It has been run.
	return instrs[edge.Instr].Op == classfile.OpSwitch
}

// passesGuard reports whether a last branch only let the call go on to what it returns, or to a throw with no branch of its own.
func passesGuard(words string, throws bool) bool {
	isThere := strings.HasSuffix(words, "IsFound") || strings.HasSuffix(words, "IsPresent")
	return strings.HasSuffix(words, "NotNull") || words == "GivenAnother" || isThere && !throws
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

// follow runs the candidate once more, to see its course and whether it throws on purpose.
func (c *candidate) follow(ctx context.Context, w *worker.Worker) (seen course) {
	if !c.finished {
		return seen
	}
	limits := worker.RerunLimits(c.Steps)
	before := slices.Clone(w.RunAround(ctx, c.Input, limits, func(func()) {}).Hits)
	r := w.Executor.Run(ctx, c.Input, limits)
	if r.Thrown != nil && !r.Supplied {
		seen.message, c.throwsOnPurpose = w.Machine.LastMessage(), r.ThrewOnPurpose()
	}
	if r.Thrown != nil {
		seen.origin = r.Origin
	}
	seen.edges = slices.DeleteFunc(slices.Clone(r.Taken), func(edge int32) bool { return r.Hits[edge] <= before[edge] })
	slices.Reverse(seen.edges)
	return seen
}
