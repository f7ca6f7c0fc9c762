package stats

import (
	"math"
	"slices"
	"testing"
)

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-9*want }

// U and P are what scipy.stats.mannwhitneyu(first, second) gives in SciPy 1.17.1.
func TestCompareAgreesWithSciPy(t *testing.T) {
	tests := []struct {
		name          string
		first, second []float64
		u, p, a12     float64
	}{
		{"exact", []float64{19, 22, 16, 29, 24}, []float64{20, 11, 17, 12}, 17, 0.1111111111111111, 0.85},
		{"exact, apart", []float64{6, 7, 8, 9, 10}, []float64{1, 2, 3, 4, 5}, 25, 0.007936507936507936, 1},
		{"exact, one small sample", []float64{3, 14, 9}, []float64{1, 2, 4, 5, 6, 7, 8, 10, 11, 12, 13, 15}, 20, 0.8395604395604395, 5.0 / 9},
		{"exact, balanced", []float64{1, 4}, []float64{2, 3}, 2, 1, 0.5},
		{"one value each", []float64{1}, []float64{2}, 0, 1, 0},
		{"nine each", []float64{1, 3, 5, 7, 9, 11, 13, 15, 17}, []float64{6, 8, 10, 12, 14, 16, 18, 20, 22}, 21, 0.0933976745287926, 7.0 / 27},
		{"ties", []float64{90, 90, 95, 100, 100}, []float64{85, 90, 90, 90, 95}, 19.5, 0.14469800895151783, 0.78},
		{"two constants", slices.Repeat([]float64{100}, 10), slices.Repeat([]float64{95}, 10), 100, 1.5937911688066244e-05, 1},
		{"all equal", []float64{7, 7, 7}, []float64{7, 7, 7, 7}, 6, 1, 0.5},
	}
	for _, test := range tests {
		if got := Compare(test.first, test.second); got.U != test.u || !near(got.P, test.p) || !near(got.A12, test.a12) {
			t.Errorf("%s: got %+v, want U %v, P %v, A12 %v", test.name, got, test.u, test.p, test.a12)
		}
		if got := Compare(test.second, test.first); !near(got.P, test.p) || !near(got.A12, 1-test.a12) {
			t.Errorf("%s, swapped: got %+v", test.name, got)
		}
	}
}

// From six values on, the intervals are those of scipy.stats.quantile_test(1..n).confidence_interval(0.95).
func TestMedianAgreesWithSciPy(t *testing.T) {
	for n, want := range map[int]Median{
		1:    {1, 1, 1, 0},
		5:    {3, 1, 5, 0.9375},
		6:    {3.5, 1, 6, 0.96875},
		8:    {4.5, 1, 8, 0.9921875},
		9:    {5, 2, 8, 0.9609375},
		10:   {5.5, 2, 9, 0.978515625},
		30:   {15.5, 10, 21, 0.9572260547429323},
		2000: {1000.5, 956, 1045, 0.9534471795082164},
	} {
		var sample []float64
		for i := range n {
			sample = append(sample, float64(n-i))
		}
		if got := MedianOf(sample); got.Value != want.Value || got.Low != want.Low || got.High != want.High || !near(got.Level, want.Level) {
			t.Errorf("%d values: got %+v, want %+v", n, got, want)
		}
	}
}

func TestMagnitude(t *testing.T) {
	for a12, want := range map[float64]string{0.5: "negligible", 0.55: "negligible", 0.44: "small", 0.63: "small", 0.36: "medium", 0.7: "medium", 0.29: "large", 1: "large"} {
		if got := (Difference{A12: a12}).Magnitude(); got != want {
			t.Errorf("%v is %s, want %s", a12, got, want)
		}
	}
}

func TestHolm(t *testing.T) {
	got, want := Holm([]float64{0.04, 0.01, 0.6, 0.035, 0.7}), []float64{0.14, 0.05, 1, 0.14, 1}
	if !slices.EqualFunc(got, want, near) {
		t.Errorf("got %v, want %v", got, want)
	}
}
