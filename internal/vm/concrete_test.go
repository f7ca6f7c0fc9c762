package vm_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"clew/internal/input"
	"clew/internal/input/execute"
	"clew/internal/input/fuzz"
	"clew/internal/java/classpath"
	"clew/internal/jvm"
	"clew/internal/testcase"
	"clew/internal/vm"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the random inputs")
	effort = flag.Int("effort", 1, "multiplies the number of random inputs")
)

const ampleSteps = 5_000_000

func TestAgreesWithTheJVM(t *testing.T) {
	onEachBuild(t, func(t *testing.T, path *classpath.Path) {
		worker := jvm.Start(jvm.Options{Path: path})
		defer worker.Close()
		for _, s := range subjects(t, path) {
			t.Run(s.name, func(t *testing.T) {
				executor := execute.New(s.space, s.config)
				for _, target := range s.space.Targets {
					compareWithJVM(t, executor, worker, s.fuzzer(target), target)
				}
			})
		}
	})
}

func compareWithJVM(t *testing.T, executor *execute.Executor, worker *jvm.Worker, fuzzer *fuzz.Fuzzer, target *input.Target) {
	var tests []testcase.Test
	var predicted []testcase.Outcome
	var approximate []bool
	for range 200 * *effort {
		in := fuzzer.Random(target)
		r := executor.Run(t.Context(), in, vm.Limits{Steps: ampleSteps})
		if r.Status != vm.Finished || r.Fault != "" {
			t.Errorf("%v did not finish: %s", in, r.Reason)
			return
		}
		tests, predicted, approximate = append(tests, in.Test()), append(predicted, executor.Outcome()), append(approximate, r.Approximate)
	}
	observed, err := worker.Replay(t.Context(), tests, jvm.ReplayOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range observed {
		if !agree(predicted[i], want, tests[i], approximate[i]) {
			t.Errorf("%v\n got %v\nwant %v", tests[i], predicted[i], want)
			return
		}
	}
	if !slices.ContainsFunc(observed, func(o testcase.Outcome) bool { return o.Kind == testcase.Returned }) {
		t.Errorf("%v never returns, so nothing that it computes is compared: %v", target, observed[0])
	}
}

func agree(got, want testcase.Outcome, test testcase.Test, approximate bool) bool {
	if got.Kind != want.Kind || !slices.Equal(got.Exception, want.Exception) {
		return false
	}
	for i, after := range got.After {
		expected := test.Last().Args[i]
		if i < len(want.After) && !want.After[i].IsZero() {
			expected = want.After[i]
		}
		if after.Kind == testcase.Array && expected.Kind == testcase.Array && !after.Equal(expected) {
			return false
		}
	}
	if approximate && got.Value.Type == "D" && math.Abs(got.Value.Float()/want.Value.Float()-1) < 1e-9 {
		return true
	}
	return got.Value.Equal(want.Value)
}
