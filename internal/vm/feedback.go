package vm

import (
	"math"

	"clew/internal/java/cover"
	"clew/internal/java/ir"
)

// Feedback is what a run did in the subject's own code.
type Feedback struct {
	Probes cover.Set
	// Taken lists the branch edges that the run took, and Hits says, by edge, how often.
	Taken []int32
	Hits  []uint32
	// Missed lists the wanted edges that the run passed by, and Distance says,
	// by edge, how far the operands were from taking it at the closest.
	Missed   []int32
	Distance []float64
	// Path is a hash of the edges in the order taken.
	Path uint64

	wanted cover.Set
}

func newFeedback(coverage *cover.Map) Feedback {
	var probes, edges int
	if coverage != nil {
		probes, edges = coverage.Probes(), len(coverage.Edges())
	}
	return Feedback{
		Probes: cover.NewSet(probes), Hits: make([]uint32, edges), Distance: make([]float64, edges),
		wanted: cover.NewSet(edges),
	}
}

func (f *Feedback) reset() {
	f.Probes.Clear()
	for _, edge := range f.Taken {
		f.Hits[edge] = 0
	}
	for _, edge := range f.Missed {
		f.Distance[edge] = 0
	}
	f.Taken, f.Missed, f.Path = f.Taken[:0], f.Missed[:0], 0
}

// Want names the edges to which later runs measure their distance.
func (m *Machine) Want(edges cover.Set) { copy(m.run.wanted, edges) }

func (f *Feedback) take(edge int32) {
	if f.Hits[edge] == 0 {
		f.Taken = append(f.Taken, edge)
	}
	f.Hits[edge]++
	f.Path = (f.Path + uint64(edge) + 1) * 0x9e3779b97f4a7c15
	f.Path ^= f.Path >> 29
}

func (f *Feedback) miss(edge int32, distance float64) {
	if old := f.Distance[edge]; old == 0 {
		f.Missed = append(f.Missed, edge)
	} else if old <= distance {
		return
	}
	f.Distance[edge] = distance
}

// maxWatchedKeys keeps a huge switch from slowing every run. The solver finds its keys.
const maxWatchedKeys = 32

// watch records which way the next instruction will go.
func (m *Machine) watch(f *frame, in, next *ir.Instr, r []uint64) {
	feedback := &m.run.Feedback
	a := r[in.A]
	if next.Op == ir.Switch {
		table := &f.method.Tables[in.B]
		taken := table.Ways[table.Find(int32(a))]
		feedback.take(in.C + taken)
		for i, key := range table.Keys[:min(len(table.Keys), maxWatchedKeys)] {
			if way := table.Ways[i]; way != taken && feedback.wanted.Has(int(in.C+way)) {
				feedback.miss(in.C+way, distance('I', a, i32(key), ir.Equal))
			}
		}
		return
	}

	b := r[in.B]
	taken, other, wanted := in.C, in.C+1, in.Arg
	if m.jumps(next, a, b) {
		taken, other, wanted = other, taken, ^in.Arg
	}
	feedback.take(taken)
	if feedback.wanted.Has(int(other)) {
		feedback.miss(other, distance(in.Type, a, b, wanted))
	}
}

// jumps reports whether a conditional jump is taken.
func (m *Machine) jumps(in *ir.Instr, a, b uint64) bool {
	if in.Op == ir.IfSame {
		return m.Same(a, b) == (in.Arg == ir.Equal)
	}
	return relate(in.Type, a, b)&in.Arg != 0
}

// distance says how far a and b are from standing in a wanted relation. It is positive and finite.
func distance(typ byte, a, b uint64, wanted ir.Relation) float64 {
	var gap float64
	switch typ {
	case 'L':
		return 1
	case 'F':
		gap = math.Abs(float64(f32(a)) - float64(f32(b)))
	case 'D':
		gap = math.Abs(f64(a) - f64(b))
	default:
		if int64(a) < int64(b) {
			a, b = b, a
		}
		gap = float64(a - b)
		if wanted&ir.Equal == 0 {
			gap++
		}
	}
	if !(gap < math.MaxFloat64) { // Also true of NaN.
		return math.MaxFloat64
	}
	return max(gap, math.SmallestNonzeroFloat64)
}

// Probes returns the probes that the run in progress has fired. The caller may clear them.
func (m *Machine) Probes() cover.Set { return m.run.Probes }
