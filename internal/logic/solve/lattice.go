package solve

import (
	"math"
	"slices"

	"clew/internal/logic/term"
)

// A lattice is the set of integer vectors point + any combination of basis.
//
// Every change to it is exact modulo 2^64. Floating point only chooses among
// such changes, so rounding can make the vectors long, but not wrong.
type lattice struct {
	*meter
	point  []int64
	basis  [][]int64
	scales []float64 // the length of a unit step along each axis
	// orthogonal is the Gram-Schmidt form of the scaled basis, after reduce.
	orthogonal [][]float64
	norms      []float64
}

// newLattice returns the lattice of all integer vectors.
func newLattice(m *meter, scales []float64) *lattice {
	n := len(scales)
	l := &lattice{meter: m, point: make([]int64, n), scales: scales, norms: make([]float64, n)}
	for k := range n {
		l.basis = append(l.basis, make([]int64, n))
		l.basis[k][k] = 1
		l.orthogonal = append(l.orthogonal, make([]float64, n))
	}
	return l
}

func (l *lattice) addMultiple(to, vector []int64, factor int64) {
	for k, v := range vector {
		to[k] += factor * v
	}
	l.work += 1 + len(to)/8
}

// impose keeps the vectors that meet the congruence. It reports false if there are none.
func (l *lattice) impose(c congruence) bool {
	m := c.modulus
	weigh := func(sum uint64, vector []int64) uint64 {
		for k, weight := range c.weights {
			sum = m.addProduct(sum, weight, vector[k])
		}
		l.work += len(c.weights) / 2
		return sum
	}
	missing := m.addProduct(0, weigh(c.constant, l.point), -1)
	sums := make([]uint64, len(l.basis), len(l.basis)+1)
	for k, vector := range l.basis {
		sums[k] = weigh(0, vector)
	}
	first := slices.IndexFunc(sums, func(sum uint64) bool { return sum != 0 })
	if first < 0 {
		return missing == 0
	}
	// Bring in the modulus as one more generator. Then run Euclid's algorithm on
	// the sums, always reducing the largest by the next, which keeps the
	// vectors short. In the end one sum is the divisor of all, and the rest are 0.
	negated := make([]int64, len(l.point))
	l.addMultiple(negated, l.basis[first], -1)
	l.basis, sums = append(l.basis, negated), append(sums, uint64(m)-sums[first])
	for {
		largest, next := twoLargest(sums)
		l.addMultiple(l.point, l.basis[largest], int64(missing/sums[largest]))
		missing %= sums[largest]
		if sums[next] == 0 {
			l.basis = slices.Delete(l.basis, largest, largest+1)
			break
		}
		l.addMultiple(l.basis[largest], l.basis[next], -int64(sums[largest]/sums[next]))
		sums[largest] %= sums[next]
	}
	// Long vectors could overflow in the next congruence.
	const long = 1 << 36
	isLong := func(vector []int64) bool { return slices.Max(vector) > long || slices.Min(vector) < -long }
	if slices.ContainsFunc(l.basis, isLong) || isLong(l.point) {
		l.reduce()
		l.approach(make([]int64, len(l.point)))
	}
	return missing == 0
}

func twoLargest(values []uint64) (largest, next int) {
	next = 1
	for k := 1; k < len(values); k++ {
		if values[k] > values[largest] {
			largest, next = k, largest
		} else if values[k] > values[next] {
			next = k
		}
	}
	return largest, next
}

// component returns how many times orthogonal vector j goes into the vector.
func (l *lattice) component(vector []int64, j int) float64 {
	l.work += 1 + len(vector)/8
	if l.norms[j] == 0 {
		return 0
	}
	sum := 0.0
	for k, v := range vector {
		sum += float64(float64(v) * l.scales[k] * l.orthogonal[j][k])
	}
	return sum / l.norms[j]
}

// shorten subtracts from the vector the nearest combination of the first n basis
// vectors, by Babai's rounding. A long vector takes several passes, because a
// double holds only its leading bits.
func (l *lattice) shorten(vector []int64, n int) {
	for range 4 {
		rough := false
		for j := n - 1; j >= 0; j-- {
			if times := math.Round(l.component(vector, j)); times != 0 {
				l.addMultiple(vector, l.basis[j], -term.F2L(times))
				rough = rough || math.Abs(times) > 1<<16
			}
		}
		if !rough {
			return
		}
	}
}

// reduce makes the basis short and nearly orthogonal, by the algorithm of
// Lenstra, Lenstra and Lovász.
func (l *lattice) reduce() {
	const slack = 0.9
	clear(l.norms)
	for k := 0; k < len(l.basis) && !l.spent(); {
		l.shorten(l.basis[k], k)
		own, last := l.orthogonal[k], 0.0
		for axis, v := range l.basis[k] {
			own[axis] = float64(v) * l.scales[axis]
		}
		for j := range k {
			last = l.component(l.basis[k], j)
			addScaled(own, l.orthogonal[j], -last)
		}
		l.norms[k] = dot(own, own)
		l.work += 2 + k*len(own)/8
		if k > 0 && l.norms[k] < (slack-float64(last*last))*l.norms[k-1] {
			l.basis[k], l.basis[k-1] = l.basis[k-1], l.basis[k]
			k--
		} else {
			k++
		}
	}
}

// approach moves the point, within the lattice, close to the target.
func (l *lattice) approach(target []int64) {
	l.addMultiple(l.point, target, -1)
	l.shorten(l.point, len(l.basis))
	l.addMultiple(l.point, target, 1)
}
