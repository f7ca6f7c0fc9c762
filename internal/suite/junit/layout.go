package junit

import (
	"slices"
	"strings"

	"clew/internal/java/classfile"
	"clew/internal/testcase"
)

// valueMakers holds the prefixes of JDK classes whose constructors and factories depend only on their arguments.
const valueMakers = "java/math/ java/time/ java/util/Optional java/lang/String java/io/StringReader java/io/StringWriter " +
	"java/io/CharArray java/io/ByteArray java/util/ArrayList java/util/ArrayDeque java/util/HashMap java/util/HashSet " +
	"java/util/Linked java/util/Tree java/util/List java/util/Set java/util/Map java/util/Collections java/util/Arrays"

// A layout decides which steps become statements, and which become parts of a later step's expression.
type layout struct {
	steps  []testcase.Step
	checks []testcase.Check
	calls  []testcase.MockCall
	// references counts the uses of each step's result.
	references []int
	// fluent marks the calls that return their receiver. Later steps refer to such a call in place of that receiver, so
	// that a series of them becomes a chain.
	fluent []bool
	// movable marks the steps that make a value and have no effect, so that they may run later.
	movable []bool
	// pinned marks the steps that turned out to need a variable, and inline those that get none.
	pinned, inline []bool
	// asserted says that the last step goes into assertThrows, where nothing else should be able to throw.
	asserted bool
}

func (h *hierarchy) newLayout(c testcase.Case) *layout {
	n := len(c.Test.Steps)
	l := &layout{
		references: make([]int, n), fluent: make([]bool, n), movable: make([]bool, n), pinned: make([]bool, n),
		asserted: c.Outcome.Kind == testcase.Threw, calls: c.Outcome.Calls,
	}
	// The object that a step returns was first seen at its origin, and last returned by that origin's latest.
	origin, latest := make([]int, n), make([]int, n)
	for i, step := range c.Test.Steps {
		origin[i], latest[i] = i, i
		use := func(r int) int {
			if r < 0 || r >= i {
				return -1
			}
			l.references[latest[origin[r]]]++
			return latest[origin[r]]
		}
		step = redirect(step, use)
		l.steps = append(l.steps, step)
		if i == n-1 && !c.Unstable && len(c.Outcome.Checks) == len(c.Test.Checks) {
			l.addChecks(c.Test.Checks, use)
		}
		if r, ok := resultOf(step.Receiver); ok && step.Kind == testcase.Call && h.returnsReceiver(l.steps[origin[r]], step.Member) {
			l.fluent[i], origin[i], latest[origin[r]] = true, origin[r], i
		}
	}
	for i, step := range l.steps {
		l.movable[i] = makesValue(step) && !slices.ContainsFunc(step.Args, func(arg testcase.Value) bool {
			return holds(arg, func(v testcase.Value) bool {
				r, ok := resultOf(v)
				return ok && !(l.movable[r] && l.references[r] == 1)
			})
		})
	}
	return l
}

// addChecks gives a variable to each step of the set-up that a check starts from.
func (l *layout) addChecks(checks []testcase.Check, use func(step int) int) {
	for _, c := range checks {
		if c.Root != testcase.NoStep && c.Root < len(l.steps)-1 {
			c.Root = use(c.Root)
			l.pinned[c.Root] = true
		}
		if c.Kind == testcase.OfIdentity {
			c.Same = use(c.Same)
			l.pinned[c.Same] = true
		}
		for _, call := range l.calls {
			for _, arg := range call.Args {
				if r, ok := resultOf(arg); ok && isOfMock(c) && call.Mock == c.Root && call.Is(c.Path[0].Member.Name, c.Path[0].Member.Desc) {
					l.references[r], l.pinned[r] = l.references[r]+1, true
				}
			}
		}
		l.checks = append(l.checks, c)
	}
}

func resultOf(v testcase.Value) (step int, ok bool) {
	return v.Step, v.Kind == testcase.Result && v.Step >= 0
}

// redirect returns a copy of the step in which each reference to a step has been through to.
func redirect(step testcase.Step, to func(int) int) testcase.Step {
	var all func([]testcase.Value) []testcase.Value
	one := func(v testcase.Value) testcase.Value {
		if v.Kind == testcase.Result {
			v.Step = to(v.Step)
		}
		v.Elems = all(v.Elems)
		return v
	}
	all = func(values []testcase.Value) []testcase.Value {
		values = slices.Clone(values)
		for i, v := range values {
			values[i] = one(v)
		}
		return values
	}
	step.Receiver, step.Args, step.Answers = one(step.Receiver), all(step.Args), slices.Clone(step.Answers)
	for i, a := range step.Answers {
		step.Answers[i].Replies, step.Answers[i].Journal = slices.Clone(a.Replies), one(a.Journal)
		for j, r := range a.Replies {
			step.Answers[i].Replies[j].Value = one(r.Value)
		}
	}
	return step
}

func makesValue(step testcase.Step) bool {
	return (step.Kind == testcase.New || step.Kind == testcase.Call && step.Member.Static) &&
		slices.ContainsFunc(strings.Fields(valueMakers), func(prefix string) bool { return strings.HasPrefix(step.Member.Class, prefix) })
}

// plan chooses the steps to inline.
func (l *layout) plan(h *hierarchy) {
	l.inline = make([]bool, len(l.steps))
	for i := range slices.Backward(l.steps) {
		if !l.inline[i] || l.movable[i] {
			l.gather(h, i)
		}
	}
}

// gather inlines what it can into a step. Java evaluates operands from left to right, so they must be the steps just
// before it, in that order. It returns the latest step that it has not taken.
func (l *layout) gather(h *hierarchy, user int) (previous int) {
	step, last := l.steps[user], user == len(l.steps)-1
	previous = user - 1
	if step.Kind == testcase.Let {
		return previous
	}
	operands := step.Args
	if step.Kind == testcase.Mock {
		operands = l.inlinableReplies(step)
	}
	// The object under test keeps its name, and a chain must end in a value unless it only sets things.
	if r, ok := resultOf(step.Receiver); ok && step.Kind == testcase.Call && !last && (l.references[user] > 0 || l.fluent[r]) {
		operands = append([]testcase.Value{step.Receiver}, operands...)
	}
	for _, v := range slices.Backward(operands) {
		r, ok := resultOf(v)
		if !ok || l.references[r] != 1 || l.pinned[r] || l.steps[r].Kind != testcase.New && l.steps[r].Kind != testcase.Call {
			continue
		}
		for previous > r && l.inert(h, previous) {
			previous--
		}
		if l.movable[r] {
			l.inline[r] = true
		} else if r == previous && !(last && l.asserted) {
			l.inline[r], previous = true, l.gather(h, r)
		}
	}
	return previous
}

// inlinableReplies is none if the set-up calls a mock, which Mockito would take for a part of the stubbing.
func (l *layout) inlinableReplies(step testcase.Step) (values []testcase.Value) {
	if slices.ContainsFunc(l.calls, func(c testcase.MockCall) bool { return c.During < len(l.steps)-1 }) {
		return nil
	}
	for _, a := range step.Answers {
		for _, r := range a.Replies {
			values = append(values, r.Value)
		}
	}
	return values
}

// inert reports whether an earlier step may run after this one.
func (l *layout) inert(h *hierarchy, i int) bool {
	switch step := l.steps[i]; step.Kind {
	case testcase.Stub:
		c := h.load(step.Member.Class)
		return c != nil && c.Flags.Has(classfile.Interface)
	case testcase.GetField:
		field, _, ok := h.field(classType(step.Member.Class), step.Member.Name)
		return ok && field.Flags.Has(classfile.Final) || step.Member.Name == testcase.ClassLiteral
	default:
		return step.Kind == testcase.Let || l.movable[i]
	}
}

// returnsReceiver reports whether a method, called on what the maker made, is sure to return that same object, and as
// the same type. A builder's setter and an immutable class's wither differ only in their code.
func (h *hierarchy) returnsReceiver(maker testcase.Step, member testcase.Member) bool {
	class, exact := maker.Member.Class, maker.Kind == testcase.New
	_, result, _ := strings.Cut(maker.Member.Desc, ")")
	if maker.Kind == testcase.Call {
		class = classOf(result)
	}
	if !exact && maker.Kind != testcase.Call || !strings.HasSuffix(member.Desc, ")"+typeOf(class)) {
		return false
	}
	if !exact && maker.Member.Static {
		owner, factory := h.implementation(maker.Member.Class, maker.Member)
		exact = alwaysReturns(factory, func(in classfile.Instr) bool {
			if in.Op != classfile.OpInvokespecial {
				return false
			}
			made, err := owner.Pool.Member(int(in.A))
			return err == nil && made.Name == "<init>" && made.Class == class
		})
	}
	_, decl := h.implementation(class, member)
	return decl != nil && !member.Static && (exact || (decl.Flags | h.load(class).Flags).Has(classfile.Final)) &&
		alwaysReturns(decl, func(in classfile.Instr) bool { return in.Op == classfile.OpAload && in.A == 0 })
}

func (h *hierarchy) implementation(class string, member testcase.Member) (*classfile.Class, *classfile.Method) {
	for c, depth := h.load(class), 0; c != nil && depth < maxEnclosing; c, depth = h.load(c.Super), depth+1 {
		if decl := c.Method(member.Name, member.Desc); decl != nil {
			return c, decl
		}
	}
	return nil, nil
}

// alwaysReturns reports whether the only way to each of a method's returns is from an instruction that matches.
func alwaysReturns(decl *classfile.Method, matches func(classfile.Instr) bool) bool {
	if decl == nil || decl.Code == nil {
		return false
	}
	instrs, err := decl.Code.Decode()
	for i, in := range instrs {
		if err != nil || in.Op == classfile.OpAreturn && (i == 0 || !matches(instrs[i-1])) ||
			in.Op.IsJump() && instrs[in.Target].Op == classfile.OpAreturn {
			return false
		}
	}
	return err == nil
}
