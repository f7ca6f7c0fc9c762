package strategy

import "clew/search"

// farAway is the distance, in instructions, beyond which all targets weigh the same.
const farAway = 100

// distances measures how many instructions lie between a target and the nearest block that is not explored.
type distances struct {
	coverage search.Coverage
	blocks   []*search.Block
	// toExit is, by block, the distance to the end of its method. toNew is that to a block that is not
	// explored, in its method or in one that it calls, as of a version of the coverage.
	toExit, toNew []int
	version       int
}

func newDistanceToUncovered(env search.Env) (search.Heuristic, error) {
	d := &distances{coverage: env.Coverage, version: -1}
	for _, method := range env.Methods {
		d.blocks = append(d.blocks, method.Blocks...)
	}
	d.toExit = d.spread(func(b *search.Block) bool { return b.Kind == search.Exit }, false)
	return exponential{-0.1, d.measure}, nil
}

// spread finds each block's distance to a goal. Most edges lead forwards, so a few backward passes settle it.
func (d *distances) spread(isGoal func(*search.Block) bool, intoCalls bool) []int {
	distance := make([]int, len(d.blocks))
	for _, b := range d.blocks {
		if !isGoal(b) {
			distance[b.ID] = farAway
		}
	}
	for changed := true; changed; {
		changed = false
		for i := len(d.blocks) - 1; i >= 0; i-- {
			b := d.blocks[i]
			best := distance[b.ID]
			for _, next := range b.Successors {
				best = min(best, max(b.Instructions, 1)+distance[next.ID])
			}
			for _, callee := range b.Calls {
				if intoCalls {
					best = min(best, 1+distance[callee.Blocks[0].ID])
				}
			}
			changed, distance[b.ID] = changed || best < distance[b.ID], best
		}
	}
	return distance
}

// A stacked target can show its calls in progress without making a list of them.
type stacked interface {
	// Caller returns the block of the call that is n calls out from the innermost, or nil.
	Caller(n int) *search.Block
}

func caller(t search.Target, n int) *search.Block {
	if s, ok := t.(stacked); ok {
		return s.Caller(n)
	}
	if stack := t.CallStack(); n < len(stack) {
		return stack[len(stack)-1-n]
	}
	return nil
}

func (d *distances) measure(t search.Target) float64 {
	if version := d.coverage.Version(); version != d.version {
		d.version, d.toNew = version, d.spread(func(b *search.Block) bool { return !d.coverage.Explored(b) }, true)
	}
	const maxCallers = 8 // Deep recursion would only show the same blocks again.
	best, returned := farAway, 0
	for n := 0; n <= maxCallers && returned < best; n++ {
		b := caller(t, n)
		if b == nil {
			break
		}
		best, returned = min(best, returned+d.toNew[b.ID]), returned+d.toExit[b.ID]+1
	}
	return float64(best)
}
