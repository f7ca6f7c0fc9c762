package contract

import (
	"context"
	"slices"

	"clew/internal/explore/worker"
	"clew/internal/input"
	"clew/internal/java/classfile"
	"clew/internal/java/syntax"
	"clew/internal/testcase"
)

// A Breach is a test that asserts a law, and fails in the interpreter.
type Breach struct {
	law  *input.Law
	test testcase.Test
	// thrown is the class of the exception by which it fails, or "". Otherwise text says what is wrong.
	thrown, text string
}

// breach records the last trial.
func (s *search) breach(in *input.Input) *Breach {
	b := &Breach{law: s.Law, test: s.test(in, testName(s.Law), variables(s.Law)), text: s.text}
	if s.thrown != nil {
		b.thrown = s.thrown.Name
	}
	return b
}

// checksPerClaim is how many values a replay records of each claim: its operands, and whether they are equal as objects.
const checksPerClaim = 3

// Replay returns the test that a JVM has to run for [Breach.Case].
func (b *Breach) Replay() testcase.Test {
	test := b.test
	self := testcase.Member{Class: deepEquals.Class, Name: "requireNonNull", Desc: "(Ljava/lang/Object;)Ljava/lang/Object;", Static: true}
	call := func(member testcase.Member, args ...testcase.Value) testcase.Check {
		return testcase.Check{Root: testcase.NoStep, Path: []testcase.Access{{Member: member, Args: args}}}
	}
	for _, claim := range test.Law.Claims {
		x, y := claim.Expected.Value, claim.Actual.Value
		test.Checks = append(test.Checks, call(self, x), call(self, y), call(deepEquals, x, y))
	}
	return test
}

// Case returns the disabled test of the breach, if the outcome of its replay shows it.
func (b *Breach) Case(outcome testcase.Outcome) (c testcase.Case, ok bool) {
	flaw := &testcase.Flaw{Kind: testcase.BrokenContract, Rule: string(b.law.Rule), Text: b.text, Place: b.law.Place, Disabled: true}
	c = testcase.Case{Test: b.test, Flaw: flaw}
	if b.thrown != "" {
		flaw.Text = b.test.Last().Member.Name + " throws " + classfile.SimpleName(b.thrown)
		if b.law.Rule == input.RoundTrip {
			flaw.Text += " on the result of " + b.law.Calls[0].Name
		} else {
			flaw.Place = outcome.Thrower
		}
		return c, outcome.Kind == testcase.Threw && outcome.Step == len(b.test.Steps)-1 && outcome.Exception[0] == b.thrown
	}
	claims := b.test.Law.Claims
	if outcome.Kind != testcase.Returned || len(outcome.Checks) != checksPerClaim*len(claims) {
		return c, false
	}
	for i, claim := range claims {
		seen := outcome.Checks[checksPerClaim*i:]
		holds := seen[2].Bits != 0
		if claim.Expected.Relation != "" || claim.Actual.Relation != "" {
			holds = isTrue(claim.Expected, seen[0]) == isTrue(claim.Actual, seen[1])
		}
		if seen[2].IsZero() || holds == (i == len(claims)-1) {
			return c, false
		}
	}
	const longest = 40
	if result := outcome.Value; b.law.Rule == input.RoundTrip && result.Kind == testcase.String && len(result.Text) <= longest {
		flaw.Text += ": it gives " + syntax.ASCII(syntax.StringLiteral(result.Text))
	}
	return c, true
}

// isTrue evaluates a boolean operand, given its value.
func isTrue(o testcase.Operand, seen testcase.Value) bool {
	if o.Relation == "" {
		return seen.Bits != 0
	}
	return o.Relation.Holds(int32(seen.Bits), o.Bound)
}

// IsPinnedBy reports whether the test of an input would assert, as if it were right, what breaks the same law.
func (b *Breach) IsPinnedBy(ctx context.Context, w *worker.Worker, in *input.Input) bool {
	trial := recast(b.law, in)
	return trial != nil && newSearch(ctx, w, b.law).run(trial, 0) == broken
}

// recast returns an input of a law with the arguments of a call that the law is about, or nil for any other call.
func recast(law *input.Law, in *input.Input) *input.Input {
	name, args, params, calls := in.Target.Step.Member.Name, in.Root.Children, law.Target.Step.Params, law.Calls
	if law.Rule == input.RoundTrip {
		calls = calls[:1]
	}
	isCalled := name == rules[law.Rule].calls || slices.ContainsFunc(calls, func(call testcase.Member) bool { return call.Name == name })
	if !isCalled || len(args) < len(params) ||
		law.Rule == input.EqualsNull && !args[len(args)-1].Null || law.Rule == input.EqualsReflexive && !args[len(args)-1].IsAlias() {
		return nil
	}
	root := &input.Node{Step: law.Target.Step}
	for i, param := range params {
		arg := param.Convert(args[i])
		if n := args[i]; arg == nil && n.Step != nil && n.Step.Transparent && len(n.Children) == 1 {
			arg = param.Convert(n.Children[0])
		}
		if arg == nil {
			return nil
		}
		root.Children = append(root.Children, arg)
	}
	return (&input.Input{Target: law.Target, Root: root}).Mended()
}
