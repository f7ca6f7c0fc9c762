package suite

import (
	"log/slog"
	"testing"

	"clew/internal/input"
	"clew/internal/testcase"
)

func TestADisputedValueCountsAsVarying(t *testing.T) {
	outcome := func(result, first, second int32) testcase.Outcome {
		return testcase.Outcome{Value: testcase.Int(result), Checks: []testcase.Value{testcase.Int(first), testcase.Int(second)}}
	}
	space := &input.Space{}
	space.Realistic = true
	for _, result := range []int32{1, 9} {
		o := &observation{candidate: &candidate{predicted: outcome(1, 2, 3)}, outcome: outcome(result, 2, 4), checkVaries: map[int]bool{}}
		b := &builder{Options: Options{Space: space, Log: slog.New(slog.DiscardHandler)}, suite: &Suite{}}
		b.compare(o)
		if o.checkVaries[0] || !o.checkVaries[1] || o.valueVaries != (result != 1) {
			t.Errorf("with the result %d, the checks that vary are %v, and valueVaries is %v", result, o.checkVaries, o.valueVaries)
		}
	}
}
