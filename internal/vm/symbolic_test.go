package vm_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"clew/internal/classpath"
	"clew/internal/input"
	"clew/internal/term"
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
	// course is the subject's branches and the exception, if any.
	course  string
	result  formula
	outcome testcase.Outcome
	// exact says that the decisions are all that the run depended on.
	exact bool
}

func (tr trace) broken(model *term.Evaluator) *term.Term {
	for _, d := range tr.decisions {
		if model.Eval(d.Condition) == 0 {
			return d.Condition
		}
	}
	return nil
}

// A tracer sees the results of targets by wrapping each in an intrinsic.
type tracer struct {
	*input.Executor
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
			if tr.result = (formula{}); m.Thrown() == nil && method.Result != "V" {
				tr.result = formulaOf(m, method.Result, v)
			}
			return v
		}
	}
	tr.Executor = input.NewExecutor(s.space, config)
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
		decisions: slices.Clone(r.Decisions), course: fmt.Sprint(r.Path, outcome.Exception), result: tr.result, outcome: outcome,
		exact: !r.Truncated && tr.Machine.Lost() == "",
	}
}

func TestTracesPredictOtherRuns(t *testing.T) {
	onEachBuild(t, func(t *testing.T, path *classpath.Path) {
		for _, s := range subjects(t, path) {
			t.Run(s.name, func(t *testing.T) {
				tr, predictions := newTracer(s), 0
				for _, target := range s.space.Targets {
					t.Run(target.Method.Name, func(t *testing.T) {
						fuzzer := s.fuzzer(target)
						for i := range 30 * *effort {
							predictions += tr.check(t, fuzzer, fuzzer.Random(target), 1+i%12)
						}
					})
				}
				if predictions == 0 {
					t.Error("no trace was tried on another input")
				}
			})
		}
	})
}

// check tests one input's trace, and returns on how many other inputs.
func (tr *tracer) check(t *testing.T, fuzzer *input.Fuzzer, in *input.Input, few int) (predictions int) {
	const many = 2000
	first, plain := tr.trace(t, in, many), tr.trace(t, in, 0)
	for _, traced := range []trace{first, tr.trace(t, in, few)} {
		if traced.course != plain.course || !traced.outcome.Value.Equal(plain.outcome.Value) {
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
	if !first.exact {
		return 0
	}

	for range 30 {
		other := fuzzer.Mutate(in)
		model := term.NewEvaluator(other.Model())
		if first.broken(model) != nil || maps.Equal(other.Model(), in.Model()) {
			continue
		}
		second := tr.trace(t, other, 0)
		if second.course != first.course {
			t.Fatalf("%v meets the path condition of %v, but takes another path: %v, not %v", other, in, second.outcome, first.outcome)
		}
		if got, want := first.result.under(model), second.result.under(nil); !slices.Equal(got, want) {
			t.Fatalf("the trace of %v predicts for %v\n got %x\nwant %x", in, other, got, want)
		}
		predictions++
	}
	return predictions
}
