// Package stats has the statistics by which papers compare randomized searches.
// None of them assumes a distribution. Every sample must have at least one value.
package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Median is the middle of a sample, with an interval for that of its population.
type Median struct {
	Value, Low, High float64
	// Level is the interval's confidence. It is at least 0.95, unless the
	// sample has fewer than six values; the interval is then its range.
	Level float64
}

// MedianOf takes the interval from the order statistics, as the sign test does.
func MedianOf(sample []float64) Median {
	sorted := slices.Sorted(slices.Values(sample))
	n := len(sorted)
	// tail is the chance that at most k values lie below the median.
	k, tail := 0, halfBinomial(n, 0)
	for tail+halfBinomial(n, k+1) <= 0.025 {
		k++
		tail += halfBinomial(n, k)
	}
	return Median{Value: (sorted[(n-1)/2] + sorted[n/2]) / 2, Low: sorted[k], High: sorted[n-1-k], Level: 1 - 2*tail}
}

// halfBinomial is the chance of k heads in n tosses of a fair coin.
func halfBinomial(n, k int) float64 {
	logFactorial := func(x int) float64 {
		value, _ := math.Lgamma(float64(x + 1))
		return value
	}
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
}

// A Difference compares a first sample with a second.
type Difference struct {
	// U counts the pairs in which the first sample's value is greater. A tie counts half.
	U float64
	// P is the two-sided p-value of the Mann-Whitney test.
	P float64
	// A12 is Vargha and Delaney's effect size: U as a share of all pairs.
	A12 float64
}

// exactUpTo is the size of the smaller sample up to which SciPy's mannwhitneyu is exact.
const exactUpTo = 8

// Compare follows SciPy's defaults. P is exact for a small sample without ties; otherwise
// it comes from the normal approximation, corrected for ties and for continuity.
func Compare(first, second []float64) Difference {
	u := 0.0
	for _, x := range first {
		for _, y := range second {
			u += float64(cmp.Compare(x, y)+1) / 2
		}
	}
	repeats := map[float64]float64{}
	for _, x := range slices.Concat(first, second) {
		repeats[x]++
	}
	ties := 0.0
	for _, t := range repeats {
		ties += t*t*t - t
	}

	pairs, n := float64(len(first)*len(second)), float64(len(first)+len(second))
	lesser, p := min(u, pairs-u), 1.0
	if small := min(len(first), len(second)); ties == 0 && small <= exactUpTo {
		p = 2 * exactTail(int(lesser), small, max(len(first), len(second)))
	} else if len(repeats) > 1 {
		deviation := math.Sqrt(pairs / 12 * (n + 1 - ties/(n*(n-1))))
		p = math.Erfc((pairs/2 - lesser - 0.5) / deviation / math.Sqrt2)
	}
	return Difference{U: u, P: min(p, 1), A12: u / pairs}
}

// exactTail is the chance that U is at most u, for samples of m and n values from one distribution.
func exactTail(u, m, n int) float64 {
	// The orders with each U are counted by the coefficients of the Gaussian binomial,
	// the product of (1 - q^(n+i)) / (1 - q^i) for i from 1 to m.
	orders, all := make([]float64, u+1), 1.0
	orders[0] = 1
	for i := 1; i <= m; i++ {
		for k := u; k >= n+i; k-- {
			orders[k] -= orders[k-n-i]
		}
		for k := i; k <= u; k++ {
			orders[k] += orders[k-i]
		}
		all *= float64(n+i) / float64(i)
	}
	sum := 0.0
	for _, count := range orders {
		sum += count
	}
	return sum / all
}

// Magnitude names the effect by Vargha and Delaney's thresholds of 0.56, 0.64 and 0.71.
func (d Difference) Magnitude() string {
	const rounding = 1e-9 // 1 - 0.29 is less than 0.71.
	switch a := max(d.A12, 1-d.A12) + rounding; {
	case a >= 0.71:
		return "large"
	case a >= 0.64:
		return "medium"
	case a >= 0.56:
		return "small"
	}
	return "negligible"
}

// Holm adjusts a family of p-values by the Holm-Bonferroni method.
func Holm(p []float64) []float64 {
	order := make([]int, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(p[a], p[b]) })
	adjusted, floor := make([]float64, len(p)), 0.0
	for rank, i := range order {
		floor = min(1, max(floor, float64(len(p)-rank)*p[i]))
		adjusted[i] = floor
	}
	return adjusted
}
