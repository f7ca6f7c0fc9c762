package jdk

import (
	"maps"

	"clew/internal/vm"
)

// RealisticIntrinsics returns the table for tests that a team is to keep. It simulates what differs between real runs, so
// that a test loses only the assertions that depend on that, and it replaces the logging libraries.
func RealisticIntrinsics() vm.Intrinsics {
	all := Intrinsics()
	for _, table := range []vm.Intrinsics{clockIntrinsics(), chanceIntrinsics(all), localeIntrinsics(all), facadeIntrinsics(), xmlIntrinsics()} {
		maps.Copy(all, table)
	}
	return all
}
