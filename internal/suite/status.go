package suite

import (
	"slices"

	"clew/internal/testcase"
)

// checkStatuses gives each test that has thrown a JAX-RS exception a check of the status, which is what a client sees of it.
// Only the JVM can set up the library that holds it, so no survey reads it. It returns the tests that must start anew.
func checkStatuses(all []*observation) (changed []*observation) {
	for _, o := range usable(all) {
		for _, api := range []string{"jakarta/ws/rs/", "javax/ws/rs/"} {
			exception, response := api+"WebApplicationException", api+"core/Response"
			if !o.Input.Target.Realistic || !slices.Contains(o.outcome.Exception, exception) {
				continue
			}
			o.test.Checks = append(o.test.Checks, testcase.Check{Root: len(o.test.Steps) - 1, Path: []testcase.Access{
				{Member: testcase.Member{Class: exception, Name: "getResponse", Desc: "()L" + response + ";"}},
				{Member: testcase.Member{Class: response, Name: "getStatus", Desc: "()I"}},
			}})
			o.checksStatus, o.replays, changed = true, 0, append(changed, o)
		}
	}
	return changed
}
