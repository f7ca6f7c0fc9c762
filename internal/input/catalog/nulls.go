package catalog

import "clew/internal/input"

// markLight finds the types whose simplest value needs no null and is still small. A recursive type has no such value.
func (c *catalog) markLight(all []*input.Type) {
	const mostNodes = 40
	sizes := map[*input.Type]int{}
	var sizeOf func(t *input.Type) int
	sizeOf = func(t *input.Type) int {
		if t = t.Base; t.Shape != input.Object || len(t.Generators) == 0 {
			return 1
		}
		if sizes[t] == 0 {
			sizes[t] = mostNodes + 1 // That is its size if it turns out to contain itself.
			size := 1
			for _, p := range t.Generators[0].Params {
				size += sizeOf(p)
			}
			sizes[t] = min(size, sizes[t])
		}
		return sizes[t]
	}
	for _, t := range all {
		t.Base.Light = c.options.Realistic && sizeOf(t) <= mostNodes
	}
}
