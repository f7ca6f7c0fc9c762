package hazard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"clew/internal/explore"
	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/input/observe"
	"clew/internal/java/classfile"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

const (
	runtimeException    = "java/lang/RuntimeException"
	arithmeticException = "java/lang/ArithmeticException"
)

// A harm is what an overflow does to the caller.
type harm uint8

const (
	harmless harm = iota
	// wrongAnswer is another result or state than exact arithmetic gives, though that fits its type.
	wrongAnswer
	// wrongSign is such an answer from a comparison.
	wrongSign
	// wronglyAccepted is a call that returns, where exact arithmetic leads to a refusal or to no array that there can be.
	wronglyAccepted
	// crash is an exception that nobody chose to throw, where exact arithmetic gives an answer.
	crash
)

// An overflow is the difference between the real run of an input and one with exact arithmetic.
type overflow struct {
	harm        harm
	cause       *vm.Wrap
	real, exact testcase.Outcome
	// remark says what exact arithmetic leads to, if the real run is wrongly accepted.
	remark string
	// hasWrapped says that there was an overflow which the code did not seem to expect, even if it was harmless.
	hasWrapped bool
}

func traced(limits vm.Limits) vm.Limits {
	return vm.Limits{Steps: limits.Steps, Decisions: int(limits.Steps)}
}

// overflowOf runs an input both ways.
func overflowOf(ctx context.Context, w *worker.Worker, in *input.Input, limits vm.Limits) (o overflow) {
	u := w.Machine.Unbounded(func() { w.Run(ctx, in, traced(limits)) })
	r := w.Result()
	if !u.HasWrapped || !r.Called || r.Truncated || r.Varies || r.Status != vm.Finished && u.Demands == "" {
		return o
	}
	o.hasWrapped, o.cause = true, u.Cause
	var digest uint64
	var wide *vm.Wide
	if u.Demands != "" {
		o.remark = "that number is " + u.Demands
	} else {
		o.exact, digest, wide = w.Outcome(), observe.Digest(w.Executor), u.Wide(r.Final())
	}
	if r.Thrown != nil && r.ThrewOnPurpose() && !r.Supplied {
		o.remark = "it should throw " + classfile.SimpleName(r.Thrown.Name)
	}
	if o.cause == nil && wide != nil {
		o.cause = wide.Origin
	}
	call := in.Root.Step.Member
	isComparison := vm.IsComparison(call.Name, call.Desc)
	if o.cause == nil || (o.cause.IsFarFetched || hasOddPosition(in)) && !isComparison {
		return o
	}

	r = w.Run(ctx, in, limits)
	if _, isTest := explore.EndingOf(r); !isTest || explore.GradeOf(r) == explore.Unsure {
		return o
	}
	o.real = w.Outcome()
	switch hasAnswer := o.exact.Kind == testcase.Returned && o.remark == "" && !u.IsBlurred; {
	case r.Thrown != nil:
		if hasAnswer && wide == nil && !r.ThrewOnPurpose() && !r.Supplied && !r.Thrown.Is(arithmeticException) && !hasExtremeReceiver(in) {
			o.harm = crash
		}
	case o.remark != "":
		o.harm = wronglyAccepted
	case !hasAnswer:
	case isComparison:
		if wide != nil {
			o.exact.Value = testcase.Int(int32(wide.Sign()))
		}
		if sign(o.exact.Value) != sign(o.real.Value) {
			o.harm = wrongSign
		}
	case wide != nil:
		if wide.Origin.IsGuarded {
			o.harm, o.remark = wronglyAccepted, "the method throws ArithmeticException in other such cases"
		}
	case observe.Digest(w.Executor) != digest:
		o.harm = wrongAnswer
	}
	return o
}

func sign(v testcase.Value) int32 { return int32(max(-1, min(int64(v.Bits), 1))) }

// seekOverflow looks for a harmful overflow in an input, and reports whether it has only a harmless one.
func (s *searcher) seekOverflow(in *input.Input, limits vm.Limits) (isNear bool) {
	o := overflowOf(s.ctx, s.Worker, in, limits)
	if o.harm == harmless {
		return o.hasWrapped
	}
	s.keep(cause{o.cause.Source.Method, testcase.Overflow}, func() *Hazard {
		in = s.simplify(in, func(in *input.Input) bool {
			other := overflowOf(s.ctx, s.Worker, in, limits)
			isAlike := other.harm == o.harm && other.cause.Place == o.cause.Place
			if isAlike {
				o = other
			}
			return isAlike
		})
		if in == nil || s.takesLettersForDigits(in, o, limits) {
			return nil
		}
		s.Run(s.ctx, in, limits)
		if observe.HarmOf(observe.Changes(s.ctx, s.Executor)) != observe.Harmless {
			return nil
		}
		return s.describe(in, o, limits)
	})
	return false
}

// takesLettersForDigits reports whether a sum or a product overflows only since the code trusts a text to be a number.
func (s *searcher) takesLettersForDigits(in *input.Input, o overflow, limits vm.Limits) bool {
	return (o.cause.Op == term.Add || o.cause.Op == term.Mul) && !overflowOf(s.ctx, s.Worker, withDigits(in), limits).hasWrapped && s.Result().Thrown == nil
}

// describe makes the test of an overflow. It returns nil if no caller can see the harm.
func (s *searcher) describe(in *input.Input, o overflow, limits vm.Limits) *Hazard {
	flaw := &testcase.Flaw{Kind: testcase.Overflow, Rule: "overflow", Place: o.cause.Source, Disabled: true, Refusals: []string{runtimeException}}
	h := &Hazard{Case: testcase.Case{Test: in.Test(), Flaw: flaw}, Seen: o.real, Place: o.cause.Place}
	c, last := &h.Case, len(h.Case.Test.Steps)-1
	var effect string
	switch o.harm {
	case harmless:
	case wronglyAccepted:
		// A fix may throw an exception of its own, as Math.addExact does.
		lineage := []string{runtimeException, "java/lang/Exception", "java/lang/Throwable"}
		if o.exact.Kind == testcase.Threw && !slices.Contains(o.exact.Exception, runtimeException) {
			lineage = lineage[1:]
		}
		c.Outcome, c.Expected, flaw.Refusals = testcase.Outcome{Kind: testcase.Threw, Step: last, Exception: lineage}, true, nil
		effect = "the call returns, though " + o.remark
	case crash:
		h.Seen.Step, c.Outcome.Value = last, o.exact.Value
		flaw.Refusals = slices.DeleteFunc([]string{arithmeticException, "java/lang/IllegalArgumentException"}, func(class string) bool {
			return slices.Contains(o.real.Exception, class)
		})
		effect = "the call throws " + classfile.SimpleName(o.real.Exception[0])
	case wrongSign:
		c.Outcome.Value, flaw.OnlySign = testcase.Int(sign(o.exact.Value)), true
		effect = "the result has the wrong sign"
	case wrongAnswer:
		if effect = s.contrast(h, in, o, limits); effect == "" {
			return nil
		}
	}
	flaw.Text = o.cause.Text + ", so " + effect
	return h
}

// contrast has a hazard's test assert the first thing that exact arithmetic changes, and words that. It returns "" if there is none.
func (s *searcher) contrast(h *Hazard, in *input.Input, o overflow, limits vm.Limits) string {
	c := &h.Case
	c.Outcome.Value = o.exact.Value
	if o.real.Value.Contradicts(o.exact.Value) {
		return insteadOf("the result", o.real.Value, o.exact.Value)
	}
	for i, after := range o.exact.After {
		if after.Kind == testcase.Array && after.Contradicts(o.real.After[i]) {
			c.Outcome.After = make([]testcase.Value, len(o.exact.After))
			c.Outcome.After[i] = after
			return insteadOf("the array", o.real.After[i], after)
		}
	}
	if s.surveyor == nil {
		s.surveyor = observe.NewSurveyor(s.Executor)
	}
	readings := slices.DeleteFunc(s.surveyor.Survey(s.ctx, in, limits), func(r observe.Reading) bool { return !r.Role.IsState() })
	slices.SortStableFunc(readings, func(a, b observe.Reading) int { return a.Rank - b.Rank })
	for i := range readings[:min(len(readings), 24)] {
		var values []testcase.Value
		u := s.Machine.Unbounded(func() { _, values = observe.Read(s.ctx, s.Executor, in, traced(limits), readings[i:i+1]) })
		if seen := readings[i].Value; len(values) == 1 && !u.IsBlurred && seen.Contradicts(values[0]) {
			readings[i].SetChanged()
			c.Test, c.Outcome.Checks, h.Seen.Checks = observe.Checked(in, readings[i:i+1]), values, []testcase.Value{seen}
			return insteadOf(strings.TrimPrefix(readings[i].Name(), "."), seen, values[0])
		}
	}
	return ""
}

func insteadOf(what string, seen, exact testcase.Value) string {
	const most = 60
	show := func(v testcase.Value) string {
		if primitive := v.PrimitiveType(); primitive != 0 {
			v.Kind, v.Type = testcase.Primitive, string(primitive)
		}
		return v.String()
	}
	if text := fmt.Sprintf("%s is %s, not %s", what, show(seen), show(exact)); len(text) <= most && what != "" {
		return text
	}
	return "the result is wrong"
}
