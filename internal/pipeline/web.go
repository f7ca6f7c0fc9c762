package pipeline

import (
	"maps"

	"clew/internal/input/web"
	"clew/internal/vm"
	"clew/internal/vm/jdk"
)

// intrinsics returns those of the JDK and, for tests that a team is to keep, those of Spring.
func (c *class) intrinsics() vm.Intrinsics {
	if !c.opts.isRealistic() {
		return jdk.Intrinsics()
	}
	all := jdk.RealisticIntrinsics()
	jdk.AddSurroundings(all)
	maps.Copy(all, web.Intrinsics())
	return all
}
