package sharpen

import (
	"slices"

	"clew/internal/input/observe"
)

// withEssentials adds to some picks the readings that every test asserts, unless the call has left them as they were.
// It takes out the spare ones.
func withEssentials(picks []int, readings []observe.Reading) []int {
	for i, r := range readings {
		if r.Essential && (r.Role == observe.OfResult || r.Role == observe.OfArgument || r.Changed()) && !slices.Contains(picks, i) {
			picks = append(picks, i)
		}
	}
	return slices.DeleteFunc(picks, func(i int) bool { return readings[i].Spare })
}
