package trace

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"clew/internal/input/program"
	"clew/internal/logic/smt"
	"clew/internal/logic/term"
	"clew/internal/vm"
)

// An Interpreter is the executor that runs a Java program in this process.
type Interpreter struct {
	// Base64 and Args affect only what CommandLine shows.
	Base64 bool
	Args   string

	runner     *program.Runner
	limits     vm.Limits
	longest    int // of strings
	scope      smt.Scope
	conditions map[term.ID]spelled
	facts      map[string]*Condition
}

// A spelled is a term as a condition, with the assumptions that must come before it.
type spelled struct {
	*Condition
	facts []*Condition
}

// NewInterpreter returns an executor, or an error for the user if there is no such program. The fallback may be nil.
func NewInterpreter(l *Launch, classes vm.Classes, fallback vm.Fallback) (*Interpreter, error) {
	in := &Interpreter{
		limits: vm.Limits{Steps: int64(l.MaxSteps), Decisions: l.MaxDecisions}, longest: l.MaxStringLength,
		conditions: map[term.ID]spelled{}, facts: map[string]*Condition{},
	}
	for _, seed := range l.Seeds[program.String] {
		in.longest = max(in.longest, len(seed.Text))
	}
	var err error
	in.runner, err = program.New(program.Options{
		Classes: classes, Fallback: fallback, Main: l.Main, Args: l.Args,
		DisableAssertions: l.DisableAssertions, MaxStringLength: in.longest, BisectPins: true,
	})
	return in, err
}

// CommandLine returns the command that would make the same run.
func (in *Interpreter) CommandLine(values Valuation) string {
	return "clew exec " + strings.Join(values.Arguments(in.Base64), " ") + " " + in.Args
}

// Run fails only if ctx ends. The trace declares nothing.
func (in *Interpreter) Run(ctx context.Context, values Valuation) (*Trace, error) {
	return in.traceOf(ctx, in.runner.Run(ctx, values.Model(), in.limits))
}

// Replay is Run for a launch's own seeds. The trace is fit to print.
func (in *Interpreter) Replay(ctx context.Context, l *Launch) (*Trace, error) {
	result := in.runner.Run(ctx, program.Model(slices.Concat(l.Seeds[:]...)), in.limits)
	t, err := in.traceOf(ctx, result)
	if err != nil {
		return nil, err
	}
	seen := map[smt.Variable]bool{}
	declare := func(v smt.Variable) {
		if !seen[v] {
			seen[v], t.Declared = true, append(t.Declared, v)
		}
	}
	// A loop may draw millions of values that no decision depends on.
	for _, value := range result.Drawn[:min(len(result.Drawn), maxDecisions)] {
		declare(variableOf(value.Draw))
	}
	for _, d := range t.Decisions {
		for _, v := range d.Condition.Variables {
			declare(v)
		}
	}
	return t, nil
}

func (in *Interpreter) traceOf(ctx context.Context, result *program.Result) (*Trace, error) {
	if result.Status == vm.Interrupted {
		return nil, ctx.Err()
	}
	t := &Trace{Decisions: make([]Decision, 0, len(result.Decisions))}
	var assumed []*Condition
	for _, d := range result.Decisions {
		s, err := in.spell(d.Condition)
		if err != nil {
			t.Ending, t.Cause = Abort, fmt.Sprintf("a condition that cannot be written (%v)", err)
			return t, nil
		}
		for _, fact := range s.facts {
			if !slices.Contains(assumed, fact) {
				assumed, t.Decisions = append(assumed, fact), append(t.Decisions, Decision{fact, 2, 1, true})
			}
		}
		decision := Decision{s.Condition, int(d.Ways()), int(d.Way), d.Kind == vm.Assume || d.Kind == vm.Avoid}
		if d.Kind == vm.Assume {
			decision.Ways, decision.Way = 2, 1
		}
		t.Decisions = append(t.Decisions, decision)
	}

	switch {
	case result.Ending == program.Threw:
		t.Ending, t.Cause = Error, result.Thrown.Name
	case result.Truncated:
		t.Ending, t.Cause = Abort, fmt.Sprintf("the limit of %d decisions (-D%s)", in.limits.Decisions, decisionsProperty)
	case result.Ending == program.Rejected:
		t.Ending, t.Cause = Abort, "assumption violation"
	case result.Ending == program.Stopped && result.Steps > in.limits.Steps:
		t.Ending, t.Cause = Abort, fmt.Sprintf("the limit of %d steps (-D%s)", in.limits.Steps, stepsProperty)
	case result.Ending == program.Stopped:
		t.Ending, t.Cause = Abort, result.Reason
	}
	for _, gap := range result.Gaps {
		switch {
		case gap == program.StringBound:
			t.Incomplete = append(t.Incomplete, fmt.Sprintf("%s of %d chars (-D%s)", StringLimit, in.longest, stringProperty))
		case gap != result.Reason:
			t.Incomplete = append(t.Incomplete, gap)
		}
	}
	return t, nil
}

// StringLimit starts the reason that every trace has which drew a string. It limits the inputs, not what is known of a path.
const StringLimit = "the limit on strings"

func (in *Interpreter) spell(t *term.Term) (s spelled, err error) {
	if s, ok := in.conditions[t.ID()]; ok {
		return s, nil
	}
	w := newSpeller(in.longest)
	text := w.closed(w.plain(t))
	for _, v := range w.variables {
		if _, err := in.scope.Declare(v.Declaration()); err != nil {
			return s, err
		}
	}
	s.Condition, err = in.parse(text)
	if err != nil {
		return s, err
	}
	for _, fact := range w.facts {
		if in.facts[fact] == nil {
			in.facts[fact], err = in.parse(fact)
			if err != nil {
				return s, err
			}
		}
		s.facts = append(s.facts, in.facts[fact])
	}
	s.Term = t
	in.conditions[t.ID()] = s
	return s, nil
}

func (in *Interpreter) parse(condition string) (*Condition, error) {
	e, err := in.scope.Assertion("(assert " + condition + ")")
	if err != nil {
		return nil, err
	}
	return newCondition(e), nil
}
