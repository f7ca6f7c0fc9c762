package suite

import (
	"testing"

	"clew/internal/testcase"
)

func TestADisputedValueCountsAsVarying(t *testing.T) {
	outcome := func(result, first, second int32) testcase.Outcome {
		return testcase.Outcome{Value: testcase.Int(result), Checks: []testcase.Value{testcase.Int(first), testcase.Int(second)}}
	}
	for _, result := range []int32{1, 9} {
		o := &observation{candidate: &candidate{predicted: outcome(1, 2, 3)}, outcome: outcome(result, 2, 4), checkVaries: map[int]bool{}}
		o.distrustDisputedValues()
		if o.checkVaries[0] || !o.checkVaries[1] || o.valueVaries != (result != 1) {
			t.Errorf("with the result %d, the checks that vary are %v, and valueVaries is %v", result, o.checkVaries, o.valueVaries)
		}
	}
}
