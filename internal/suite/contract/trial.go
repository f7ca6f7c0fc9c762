package contract

import (
	"slices"

	"clew/internal/input"
	"clew/internal/java/javatype"
	"clew/internal/logic/term"
	"clew/internal/testcase"
	"clew/internal/vm"
)

// A verdict is what a trial shows. The further that an input gets toward a breach, the greater it is.
type verdict uint8

const (
	// moot is for values that the law says nothing about.
	moot verdict = iota
	kept
	broken
)

// claimSite is the site of the decisions that claims and premises make.
const claimSite = 0xc1a1

// A trial checks a law for some values, in a run of the interpreter. It keeps a transcript of the calls and the claims,
// in which the values have the first numbers among the steps.
type trial struct {
	*input.Law
	m       *vm.Machine
	methods map[testcase.Member]*vm.Method

	values  []value
	calls   []testcase.Step
	claims  []testcase.Claim
	verdict verdict
	// thrown is the exception of a call, after which the calls are only recorded. blamed says which exceptions are breaches.
	thrown *vm.Class
	blamed blame
	// text says what is wrong if the law is broken, and no call has thrown.
	text string
}

type blame uint8

const (
	noException blame = iota
	// crashes are the exceptions that nobody chose to throw.
	crashes
	anyException
)

// A value is both that in the interpreter and the operand that a test has for it.
type value struct {
	vm.Value
	operand testcase.Operand
	desc    string
}

func truth(is bool) value {
	v := vm.Bool(is)
	return value{v, testcase.Operand{Value: testcase.Value{Kind: testcase.Primitive, Type: "Z", Bits: v.Bits}}, "Z"}
}

func null() value {
	return value{operand: testcase.Operand{Value: testcase.Value{Type: javatype.ObjectDesc}}, desc: javatype.ObjectDesc}
}

// begin forgets the last trial.
func (t *trial) begin(args []vm.Value) {
	*t = trial{Law: t.Law, m: t.m, methods: t.methods, values: t.values[:0], calls: t.calls[:0], claims: t.claims[:0]}
	for i, arg := range args {
		t.values = append(t.values, value{arg, testcase.Operand{Value: testcase.ResultOf(i)}, t.Target.Step.Params[i].Desc})
	}
}

// call calls a method or a constructor. A receiver is the first of args.
func (t *trial) call(member testcase.Member, args ...value) value {
	step, words := testcase.Step{Kind: testcase.Call, Member: member}, make([]vm.Value, len(args))
	for i, arg := range args {
		step.Args, words[i] = append(step.Args, arg.operand.Value), arg.Value
	}
	result := value{operand: testcase.Operand{Value: testcase.ResultOf(len(t.values) + len(t.calls))}, desc: javatype.ResultOf(member.Desc)}
	if member.Name == javatype.Constructor {
		step.Kind, result.desc = testcase.New, javatype.Descriptor(member.Class)
	} else if !member.Static {
		step.Receiver, step.Args = step.Args[0], step.Args[1:]
	}
	t.calls, result.Value = append(t.calls, step), t.invoke(member, words...)
	return result
}

// invoke is call without the transcript.
func (t *trial) invoke(member testcase.Member, args ...vm.Value) (result vm.Value) {
	m := t.m
	if t.thrown != nil {
		return result
	}
	if t.methods[member] == nil {
		t.methods[member] = m.Method(m.Class(member.Class), member.Name, member.Desc)
	}
	switch method := t.methods[member]; {
	case member.Name == javatype.Constructor:
		result = m.Construct(method, args...)
	case member.Static:
		result = m.Call(method, args...)
	default:
		result = m.CallVirtual(method, args...)
	}
	if thrown := m.Thrown(); thrown != nil {
		t.thrown, result = thrown.Class, vm.Value{}
		m.Catch()
	}
	return result
}

// is returns whether an int stands in a relation to a bound.
func (t *trial) is(v value, relation testcase.Relation, bound int) value {
	result := truth(relation.Holds(int32(v.Bits), int32(bound)))
	result.operand = testcase.Operand{Value: v.operand.Value, Relation: relation, Bound: int32(bound)}
	if b := t.m.Terms; v.Term != nil {
		x, y := v.Term, b.Int(int32(bound))
		conditions := map[testcase.Relation]*term.Term{testcase.Less: b.Lt(x, y), testcase.AtMost: b.Le(x, y), testcase.Equal: b.Eq(x, y), testcase.Greater: b.Lt(y, x)}
		result.Value = t.m.Truth(conditions[relation], result.Bits != 0)
	}
	return result
}

// equal reports whether two values are, and no call has thrown. In a traced run that is a decision, which the solver can flip.
func (t *trial) equal(x, y value) bool {
	if !javatype.IsPrimitive(x.desc) {
		x, y = truth(true), value{Value: t.invoke(deepEquals, x.Value, y.Value)}
	}
	if m, sort := t.m, vm.RegisterSort(x.desc[0]); t.thrown == nil && (x.Term != nil || y.Term != nil) {
		m.Decide(claimSite, m.Terms.Eq(m.Lift(x.Value, sort), m.Lift(y.Value, sort)), x.Bits == y.Bits)
	}
	return t.thrown == nil && x.Bits == y.Bits
}

// given records the premise that a boolean has some value, and reports whether it holds.
func (t *trial) given(is bool, premise value) bool {
	t.claims = append(t.claims, testcase.Claim{Expected: truth(is).operand, Actual: premise.operand})
	return t.equal(truth(is), premise)
}

// expect judges a claim, and reports whether it holds. The text says what is wrong otherwise.
func (t *trial) expect(expected, actual value, text string) bool {
	if t.equal(expected, actual) {
		t.verdict = kept
		return true
	}
	t.claims = append(t.claims, testcase.Claim{Expected: expected.operand, Actual: actual.operand})
	t.verdict, t.text = broken, text
	if t.thrown != nil && t.blamed == noException {
		t.verdict = moot
	}
	return false
}

// expectReturn judges the claim that no call has crashed.
func (t *trial) expectReturn() {
	t.verdict, t.blamed = kept, crashes
	if t.thrown != nil {
		t.verdict = broken
	}
}

// test returns the test of the trial, for the input that it had. It leaves out the calls that do not lead to the last claim.
func (t *trial) test(in *input.Input, name string, variables []string) testcase.Test {
	test, numbers := in.Test(), map[int]testcase.Value{}
	args := test.Last().Args
	test.Steps, test.Law = test.Steps[:len(test.Steps)-1], &testcase.Law{Name: name, Variables: map[int]string{}}
	add := func(step testcase.Step) testcase.Value {
		test.Steps = append(test.Steps, step)
		return testcase.ResultOf(len(test.Steps) - 1)
	}
	for i, arg := range args {
		if arg.Kind == testcase.Array || arg.Kind == testcase.String {
			arg = add(testcase.Step{Kind: testcase.Let, Args: []testcase.Value{arg}})
		}
		if arg.Kind == testcase.Result {
			test.Law.Variables[arg.Step] = variables[i]
		}
		numbers[i] = arg
	}
	test.Law.First = len(test.Steps)

	needed := make([]bool, len(args)+len(t.calls))
	need := func(values ...testcase.Value) {
		for _, v := range values {
			needed[v.Step] = needed[v.Step] || v.Kind == testcase.Result
		}
	}
	for _, claim := range t.claims {
		need(claim.Expected.Value, claim.Actual.Value)
	}
	for i, call := range slices.Backward(t.calls) {
		if n := len(args) + i; needed[n] || call.Member == next || len(t.claims) == 0 {
			needed[n] = true
			need(call.Receiver)
			need(call.Args...)
		}
	}
	renumbered := func(v testcase.Value) testcase.Value {
		if v.Kind == testcase.Result {
			return numbers[v.Step]
		}
		return v
	}
	for i, call := range t.calls {
		if needed[len(args)+i] {
			call.Receiver = renumbered(call.Receiver)
			for j, arg := range call.Args {
				call.Args[j] = renumbered(arg)
			}
			numbers[len(args)+i] = add(call)
		}
	}
	for _, claim := range t.claims {
		claim.Expected.Value, claim.Actual.Value = renumbered(claim.Expected.Value), renumbered(claim.Actual.Value)
		test.Law.Claims = append(test.Law.Claims, claim)
	}
	return test
}
