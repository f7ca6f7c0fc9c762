package vm_test

import (
	"maps"
	"slices"
	"testing"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/java/classpath"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A formula is a result in terms of the input: a primitive, a box, a string or an array.
type formula struct {
	value          vm.Value // the length of a string or an array
	sort           term.Sort
	null, sequence bool
	cells          []formula
}

func formulaOf(m *vm.Machine, desc string, v vm.Value) (f formula) {
	if len(desc) == 1 {
		return formula{value: v, sort: vm.RegisterSort(desc[0])}
	}
	// A null has no contents to predict with, so this makes nullness part of the path.
	f.null, f.sort = m.IsNull(v), term.Int
	switch o := m.Object(v.Bits); {
	case o == nil:
	case m.IsString(o):
		text := m.Text(v.Bits)
		f.value, f.sequence = text.Len(), true
		for i := range text.Span() {
			f.cells = append(f.cells, formulaOf(m, "C", text.At(i)))
		}
	case o.Class.Elem != nil:
		f.value, f.sequence = m.Length(o), true
		if o.Class.Elem.Primitive == 0 {
			m.Pin(f.value)
		}
		_, longest := m.Lift(f.value, term.Int).Range()
		for i := range max(m.Span(o), int(min(longest, 256))) {
			f.cells = append(f.cells, formulaOf(m, o.Class.Elem.Descriptor(), m.Get(o, i)))
		}
	case testcase.Unbox(o.Class.Descriptor()) != 0:
		f.value, f.sort = m.Unbox(v), vm.RegisterSort(testcase.Unbox(o.Class.Descriptor()))
	}
	return f
}

// under flattens the result that a model gives, or with no model the concrete one.
func (f formula) under(model *term.Evaluator) []uint64 {
	eval := func(v vm.Value) uint64 {
		if v.Term == nil || model == nil {
			return v.Bits
		}
		return model.Eval(v.Term)
	}
	flat := []uint64{vm.Bool(f.null).Bits, f.sort.Canonical(eval(f.value))}
	for i := 0; f.sequence && i < int(flat[1]); i++ {
		var cell formula // A new array is zero beyond its terms.
		if i < len(f.cells) {
			cell = f.cells[i]
		}
		flat = append(flat, cell.under(model)...)
	}
	return flat
}

// A trace is a copy of what a traced run reported.
type trace struct {
	decisions []vm.Decision
	path      uint64
	result    formula
	outcome   testcase.Outcome
	// complete says that the decisions are all that the subject's branches depended on, and exact that no term was dropped at all.
	complete, exact bool
}

func (tr trace) endsLike(other trace) bool {
	return slices.Equal(tr.outcome.Exception, other.outcome.Exception)
}

func (tr trace) broken(model *term.Evaluator) *term.Term {
	for _, d := range tr.decisions {
		if model.Eval(d.Condition) == 0 {
			return d.Condition
		}
	}
	return nil
}

// checkWays tests that a model takes exactly one way of the first decision that it breaks.
func checkWays(t *testing.T, b *term.Builder, decisions []vm.Decision, model *term.Evaluator) {
	i := slices.IndexFunc(decisions, func(d vm.Decision) bool { return model.Eval(d.Condition) == 0 })
	if i < 0 || decisions[i].Kind == vm.Assume {
		return
	}
	d, open := decisions[i], uint64(0)
	for way := range d.Ways() {
		if way != d.Way {
			open += model.Eval(d.Otherwise(b, way))
		}
	}
	if open != 1 {
		t.Fatalf("an input that breaks %v takes %d of the other ways", d.Condition, open)
	}
}

// fork returns the index at which two lists of decisions part, or -1 if they are the same.
func fork(x, y []vm.Decision) int {
	for i := range max(len(x), len(y)) {
		if i >= min(len(x), len(y)) || x[i].Site != y[i].Site || x[i].Way != y[i].Way || !term.Same(x[i].Condition, y[i].Condition) {
			return i
		}
	}
	return -1
}

func conditions(decisions []vm.Decision) (terms []*term.Term) {
	for _, d := range decisions[:min(len(decisions), 2)] {
		terms = append(terms, d.Condition)
	}
	return terms
}

// A tracer sees the results of targets by wrapping each in an intrinsic.
type tracer struct {
	*execute.Executor
	result formula
}

func newTracer(s subject) *tracer {
	tr, config := &tracer{}, s.config
	config.Intrinsics = maps.Clone(config.Intrinsics)
	for _, target := range s.space.Targets {
		name, desc := target.Method.Name, target.Method.Desc
		config.Intrinsics[s.name+"."+name+desc] = func(m *vm.Machine, args []vm.Value) vm.Value {
			method := m.Method(m.Class(s.name), name, desc)
			v := m.CallBytecode(method, args...)
			tr.result = (formula{})
			if m.Thrown() == nil && method.Result != "V" {
				tr.result = formulaOf(m, method.Result, v)
			}
			return v
		}
	}
	tr.Executor = execute.New(s.space, config)
	return tr
}

func (tr *tracer) trace(t *testing.T, in *input.Input, decisions int) trace {
	tr.result = formula{}
	r := tr.Run(t.Context(), in, vm.Limits{Steps: ampleSteps, Decisions: decisions})
	if r.Status != vm.Finished {
		t.Fatalf("%v did not finish with %d decisions: %s", in, decisions, r.Reason)
	}
	outcome := tr.Outcome()
	return trace{
		decisions: slices.Clone(r.Decisions), path: r.Path, result: tr.result, outcome: outcome,
		complete: !r.Truncated && r.Concretized == "", exact: !r.Truncated && tr.Machine.Lost() == "",
	}
}

func TestTracesPredictOtherRuns(t *testing.T) {
	onEachBuild(t, func(t *testing.T, path *classpath.Path) {
		for _, s := range subjects(t, path) {
			t.Run(s.name, func(t *testing.T) {
				tr, tried, predicted := newTracer(s), 0, 0
				for _, target := range s.space.Targets {
					t.Run(target.Method.Name, func(t *testing.T) {
						fuzzer, predictions := s.fuzzer(target), 0
						for i := range 30 * *effort {
							predictions += tr.check(t, fuzzer, fuzzer.Random(target), 1+i%12)
						}
						tried, predicted = tried+1, predicted+min(predictions, 1)
					})
				}
				// Some methods always concretize, as those that print a number do, but most must not.
				if 2*predicted < tried {
					t.Errorf("only %d of %d methods had a trace that predicted another input", predicted, tried)
				}
			})
		}
	})
}

// check tests one input's trace, and returns on how many other inputs.
func (tr *tracer) check(t *testing.T, fuzzer *fuzz.Fuzzer, in *input.Input, few int) (predictions int) {
	const many = 2000
	first, plain := tr.trace(t, in, many), tr.trace(t, in, 0)
	for _, traced := range []trace{first, tr.trace(t, in, few)} {
		if traced.path != plain.path || !traced.endsLike(plain) || !traced.outcome.Value.Equal(plain.outcome.Value) {
			t.Fatalf("%v gives %v when traced, and otherwise %v", in, traced.outcome, plain.outcome)
		}
	}
	own := term.NewEvaluator(in.Model())
	if condition := first.broken(own); condition != nil {
		t.Fatalf("%v breaks its own condition %v", in, condition)
	}
	if got, want := first.result.under(own), first.result.under(nil); !slices.Equal(got, want) {
		t.Fatalf("%v: the result's terms give %x, not %x", in, got, want)
	}
	if !first.complete {
		return 0
	}

	for range 30 {
		other := fuzzer.Mutate(in)
		model := term.NewEvaluator(other.Model())
		checkWays(t, tr.Machine.Terms, first.decisions, model)
		if first.broken(model) != nil || maps.Equal(other.Model(), in.Model()) {
			continue
		}
		second := tr.trace(t, other, many)
		if !first.exact && !second.endsLike(first) {
			continue // The JDK may throw on a value whose term was dropped after the subject's last branch.
		}
		if second.path != first.path || !second.endsLike(first) {
			t.Fatalf("%v meets the path condition of %v, but takes another path: %v, not %v", other, in, second.outcome, first.outcome)
		}
		if !first.exact {
			continue
		}
		if i := fork(first.decisions, second.decisions); i >= 0 && second.exact {
			t.Fatalf("%v meets the path condition of %v, but their decisions differ from number %d:\n%v\n%v",
				other, in, i, conditions(second.decisions[i:]), conditions(first.decisions[i:]))
		}
		if got, want := first.result.under(model), second.result.under(nil); !slices.Equal(got, want) {
			t.Fatalf("the trace of %v predicts for %v\n got %x\nwant %x", in, other, got, want)
		}
		predictions++
	}
	return predictions
}
