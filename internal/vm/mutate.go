package vm

import (
	"math"

	"clew/internal/java/cover"
	"clew/internal/java/ir"
	"clew/internal/java/mutant"
	"clew/internal/logic/term"
	"clew/internal/testcase"
)

// Infection is what a run of the original code says about its mutants.
type Infection struct {
	// Reached holds the mutants whose instruction ran, and Infected those that would have done something else there.
	Reached, Infected cover.Set
	// Distance is how near the operands came to infecting the mutant in focus.
	Distance float64
	// Chances are the places in a traced run where another input might infect that mutant.
	Chances []Chance
	// Wraps says that arithmetic that has a mutant has overflowed.
	Wraps bool
}

// A Chance is a condition that infects a mutant, after a run has made some of its decisions.
type Chance struct {
	Condition *term.Term
	Decisions int
}

const maxChances = 16

type mutation struct {
	Infection
	set    *mutant.Set
	focus  int32
	active bool
}

func (u *mutation) reset() {
	u.Reached.Clear()
	u.Infected.Clear()
	u.Distance, u.Chances, u.Wraps = math.Inf(1), u.Chances[:0], false
}

// WatchMutants makes later runs report on mutants in place of edges.
func (m *Machine) WatchMutants(set *mutant.Set) {
	n := len(set.All)
	m.mutation = mutation{set: set, focus: -1, Infection: Infection{Reached: cover.NewSet(n), Infected: cover.NewSet(n)}}
	for _, c := range m.classes {
		for _, f := range c.methods {
			if f.subject {
				f.Func, f.links = nil, nil
			}
		}
	}
}

// WatchEdges undoes WatchMutants.
func (m *Machine) WatchEdges() {
	m.WatchMutants(&mutant.Set{})
	m.mutation.set = nil
}

// Focus names the mutant that later runs measure, or -1 for none. If it is active, they run it in place of the original.
func (m *Machine) Focus(id int, active bool) { m.mutation.focus, m.mutation.active = int32(id), active }

// Infection reports on the run in progress, or on the last one.
func (m *Machine) Infection() *Infection { return &m.mutation.Infection }

// checkInfection notes, for each mutant of the instruction that is about to run, whether it would behave differently.
func (m *Machine) checkInfection(f *frame, site *ir.Instr) {
	u, in := &m.mutation, &f.method.Code[f.ip]
	switch focused := u.focus >= site.C && u.focus < site.B; {
	case m.initializing:
		return // What an initializer builds outlasts the run.
	case u.active:
		if focused {
			m.runMutant(f, in, &u.set.All[u.focus])
		}
		return
	case focused:
		m.measure(f, in, u.set.All[u.focus].Kind)
	}
	u.Wraps = u.Wraps || wraps(in, m.regs[f.base:])
	for id := int(site.C); id < int(site.B); id++ {
		if mu := &u.set.All[id]; !u.Infected.Has(id) && !m.isMoot(f, in, mu) {
			u.Reached.Add(id)
			if m.infects(f, in, mu) {
				u.Infected.Add(id)
			}
		}
	}
}

// wraps reports whether the next instruction is arithmetic on whole numbers whose result does not fit.
func wraps(in *ir.Instr, r []uint64) bool {
	var exact float64
	switch in.Op {
	case ir.IAdd, ir.LAdd:
		exact = float64(int64(r[in.B])) + float64(int64(r[in.C]))
	case ir.ISub, ir.LSub:
		exact = float64(int64(r[in.B])) - float64(int64(r[in.C]))
	case ir.IMul, ir.LMul:
		exact = float64(int64(r[in.B])) * float64(int64(r[in.C]))
	case ir.IDiv, ir.LDiv:
		return int64(r[in.C]) == -1 && int64(r[in.B]) == SortOf(in.Type).Bounds().Lo
	case ir.Neg:
		return (in.Type == 'I' || in.Type == 'J') && r[in.B] != 0 && negate(in.Type, r[in.B]) == r[in.B]
	default:
		return false
	}
	// A result that wraps is off by the size of its type, which is far more than the rounding of exact.
	sort := SortOf(in.Type)
	result := int64(term.Apply(binaryOps[in.Op], sort, sort, r[in.B], r[in.C]))
	return math.Abs(exact-float64(result)) > float64(sort.Bounds().Hi)
}

// infects reports whether a mutant would behave differently at the next instruction. If only a call could tell, it says yes.
func (m *Machine) infects(f *frame, in *ir.Instr, mu *mutant.Mutant) bool {
	r := m.regs[f.base:]
	switch kind := mu.Kind; kind {
	case mutant.AlwaysJump, mutant.NeverJump:
		return m.jumps(in, r[in.A], r[in.B]) == (kind == mutant.NeverJump)
	case mutant.Boundary:
		return relate(in.Type, r[in.A], r[in.B]) == ir.Equal
	case mutant.OppositeBoundary:
		return int64(r[in.A])-int64(r[in.B]) == farSide(in)
	case mutant.Operator:
		mutated, ok := mutatedResult(in, r)
		if in.Op == ir.Neg {
			return mutated != negate(in.Type, r[in.B])
		}
		return !ok || m.givesOtherThan(f, in, mutated)
	case mutant.KeepOperand:
		return isCall(in) || m.givesOtherThan(f, in, r[operandOf(f, in, mu.Operand)])
	case mutant.NoWidening:
		return m.givesOtherThan(f, in, narrowResult(in, r))
	case mutant.SkipStore:
		return in.Op != ir.PutSlot || r[in.B] == 0 || m.objects[r[in.B]].Data[in.C] != r[in.A]
	case mutant.CapArgument:
		return r[operandOf(f, in, mu.Operand)] > 1
	case mutant.ReturnEmpty:
		return r[in.A] != 0
	case mutant.ReturnTrue:
		return r[in.A] == 0 || in.Type == 'L'
	case mutant.InclusiveTime, mutant.DayLater:
		return m.timeToEdge(f, in, kind) == 0
	case mutant.SkipCall, mutant.FirstElement, mutant.AlwaysDefault, mutant.NeverDefault, mutant.ExactText, mutant.OtherRounding, mutant.NoCopy:
	}
	return true
}

// givesOtherThan reports whether an arithmetic instruction would end otherwise than with some result.
func (m *Machine) givesOtherThan(f *frame, in *ir.Instr, result uint64) bool {
	r, sort := m.regs[f.base:], SortOf(in.Type)
	return m.dividesByZero(f, in) || result != term.Apply(binaryOps[in.Op], sort, sort, r[in.B], r[in.C])
}

// farSide is the difference between a comparison's operands at the first value past equality, on the side where the
// comparison changes its answer.
func farSide(in *ir.Instr) int64 {
	if (in.Arg&ir.Less != 0) == (in.Arg&ir.Equal != 0) {
		return 1
	}
	return -1
}

var mutatedOps = [...]term.Op{
	term.Add: term.Sub, term.Sub: term.Add, term.Mul: term.Div, term.Div: term.Mul, term.Rem: term.Mul,
	term.And: term.Or, term.Or: term.And, term.Xor: term.And, term.Shl: term.Shr, term.Shr: term.Shl, term.UShr: term.Shl,
}

// mutatedResult fails where the mutant divides by zero.
func mutatedResult(in *ir.Instr, r []uint64) (result uint64, ok bool) {
	if in.Op == ir.Neg {
		return r[in.B], true
	}
	if (in.Op == ir.IMul || in.Op == ir.LMul) && r[in.C] == 0 {
		return 0, false
	}
	sort := SortOf(in.Type)
	return term.Apply(mutatedOps[binaryOps[in.Op]], sort, sort, r[in.B], r[in.C]), true
}

// narrowResult is that of an arithmetic instruction, cut down to an int.
func narrowResult(in *ir.Instr, r []uint64) uint64 {
	sort := SortOf(in.Type)
	result := term.Apply(binaryOps[in.Op], sort, sort, r[in.B], r[in.C])
	return term.Apply(term.Convert, sort, term.Int, term.Apply(term.Convert, term.Int, sort, result, 0), 0)
}

// measure notes how far a comparison's operands are from values that infect the mutant. Other kinds of mutant are infected
// by most inputs that reach them.
func (m *Machine) measure(f *frame, in *ir.Instr, kind mutant.Kind) {
	if kind.ComparesTimes() {
		m.mutation.Distance = min(m.mutation.Distance, m.timeToEdge(f, in, kind))
	}
	if !kind.ChangesCondition() || in.Type == 'L' {
		return
	}
	u, b, sort := &m.mutation, m.Terms, SortOf(in.Type)
	x, y := m.register(f, in.A), m.register(f, in.B)
	var offset uint64
	wanted := ir.Equal
	switch kind { //nolint:exhaustive // Only those that change a condition get here, and Boundary wants equality.
	case mutant.AlwaysJump:
		wanted = ^in.Arg & (ir.Unordered - 1)
	case mutant.NeverJump:
		wanted = in.Arg & (ir.Unordered - 1)
	case mutant.OppositeBoundary:
		offset = uint64(farSide(in))
	}
	u.Distance = min(u.Distance, distance(in.Type, x.Bits, y.Bits+offset, wanted))
	if (x.Term != nil || y.Term != nil) && len(u.Chances) < maxChances {
		right := m.Lift(y, sort)
		if offset != 0 {
			right = b.Binary(term.Add, right, b.Const(sort, offset))
		}
		u.Chances = append(u.Chances, Chance{m.relationTerm(wanted, m.Lift(x, sort), right), len(m.run.Decisions)})
	}
}

// runMutant does what a mutant would in place of the next instruction.
func (m *Machine) runMutant(f *frame, in *ir.Instr, mu *mutant.Mutant) {
	const optional = "java/util/Optional"
	r := m.regs[f.base:]
	if !m.infects(f, in, mu) {
		return
	}
	switch kind := mu.Kind; kind {
	case mutant.Operator:
		f.ip++
		if result, ok := mutatedResult(in, r); ok {
			r[in.A] = result
		} else {
			m.Throw("java/lang/ArithmeticException", "/ by zero")
		}
	case mutant.SkipCall, mutant.SkipStore:
		f.ip++
		if kind == mutant.SkipCall && in.Type != 'V' {
			r[in.A] = 0
		}
	case mutant.NoWidening:
		f.ip++
		r[in.A] = narrowResult(in, r)
	case mutant.KeepOperand, mutant.NoCopy:
		f.ip++
		r[in.A] = r[operandOf(f, in, mu.Operand)]
	case mutant.CapArgument:
		m.callWith(f, in, mu.Operand, Int(1))
	case mutant.FirstElement:
		m.callWith(f, in, 0, m.firstOf(f.method.Refs[in.B].Class, m.register(f, operandOf(f, in, 0))))
	case mutant.AlwaysDefault:
		m.callWith(f, in, 0, Value{Bits: m.stockResult("L"+optional+";", false)})
	case mutant.NeverDefault:
		m.callInstead(f, in, "get", "()Ljava/lang/Object;")
	case mutant.InclusiveTime, mutant.DayLater:
		f.ip++
		r[in.A] = Bool(kind == mutant.InclusiveTime).Bits
	case mutant.ExactText:
		if f.method.Refs[in.B].Name == "isBlank" {
			m.callInstead(f, in, "isEmpty", "()Z")
		} else {
			m.callInstead(f, in, "equals", "(Ljava/lang/Object;)Z", m.register(f, operandOf(f, in, 1)))
		}
	case mutant.OtherRounding:
		m.callWith(f, in, mu.Operand, m.otherRounding(m.register(f, operandOf(f, in, mu.Operand))))
	case mutant.ReturnEmpty, mutant.ReturnTrue:
		if mu.Minor && m.isEmptyCollection(m.register(f, in.A)) {
			return
		}
		// The frame ends here, so even a constant's register may be overwritten.
		r[in.A] = m.stockResult(f.method.Result, kind == mutant.ReturnTrue)
	case mutant.AlwaysJump, mutant.NeverJump, mutant.Boundary, mutant.OppositeBoundary:
		f.ip++
		if !m.jumps(in, r[in.A], r[in.B]) {
			f.ip = in.C
		}
	}
}

// emptyMakers names a static method that gives an empty value of each type that has one.
var emptyMakers = map[string][3]string{
	"Ljava/util/List;":          {"java/util/Collections", "emptyList", "()Ljava/util/List;"},
	"Ljava/util/Collection;":    {"java/util/Collections", "emptyList", "()Ljava/util/List;"},
	"Ljava/lang/Iterable;":      {"java/util/Collections", "emptyList", "()Ljava/util/List;"},
	"Ljava/util/Set;":           {"java/util/Collections", "emptySet", "()Ljava/util/Set;"},
	"Ljava/util/Map;":           {"java/util/Collections", "emptyMap", "()Ljava/util/Map;"},
	"Ljava/util/Optional;":      {"java/util/Optional", "empty", "()Ljava/util/Optional;"},
	"Ljava/util/stream/Stream;": {"java/util/stream/Stream", "empty", "()Ljava/util/stream/Stream;"},
}

func (m *Machine) stockResult(desc string, truth bool) uint64 {
	maker, hasEmpty := emptyMakers[desc]
	switch primitive := testcase.Unbox(desc); {
	case len(desc) == 1:
		return Bool(truth).Bits
	case primitive != 0:
		return m.Call(m.ValueOf(primitive), Bool(truth)).Bits
	case desc == "Ljava/lang/String;":
		return m.NewString(Text{})
	case hasEmpty:
		return m.CallNamed(maker[0], maker[1], maker[2]).Bits
	}
	return 0
}
