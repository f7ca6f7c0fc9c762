package shard

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, test := range []struct{ text, env, want string }{
		{"2/4", "", "2/4"},
		{"5/4", "", "from 1 to N"},
		{"1/0", "", "N from 1 to"},
		{"2", "", "use I/N"},
		{"auto", "", "neither"},
		{"auto", "ID=0 MIN=0 MAX=3 COUNT=4", "1/4"},
		{"auto", "ID=30 MIN=10 MAX=30 STEP=10 COUNT=3", "3/3"},
		{"auto", "ID=7 MIN=1 MAX=7 COUNT=2", "no gaps"},
		{"auto/4", "ID=2 MIN=2 MAX=2 COUNT=1", "one task for each shard"},
		{"auto", "ID=x MIN=1 COUNT=2", `SLURM_ARRAY_TASK_ID is "x"`},
		{"auto/3", "JOB_COMPLETION_INDEX=0", "1/3"},
		{"auto/3", "JOB_COMPLETION_INDEX=3", "shard 4 of 3"},
	} {
		spec, err := Parse(test.text, func(name string) string {
			for variable := range strings.FieldsSeq(test.env) {
				if value, ok := strings.CutPrefix(variable, strings.TrimPrefix(name, "SLURM_ARRAY_TASK_")+"="); ok {
					return value
				}
			}
			return ""
		})
		if got := fmt.Sprint(err); err == nil && spec.String() != test.want || err != nil && !strings.Contains(got, test.want) {
			t.Errorf("%s with %s: got %v, %v; want %s", test.text, test.env, spec, err, test.want)
		}
	}
}

func TestAssignBalancesBySize(t *testing.T) {
	if got, want := Assign([]int64{1, 9, 4, 4, 1}, 2), []int{2, 1, 2, 2, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The file in testdata was written by the first release with this format. Later ones must go on reading it.
func TestReadsFormat1(t *testing.T) {
	entries, err := Load([]string{"testdata"}, true)
	if err != nil || len(entries) != 1 {
		t.Fatalf("got %d entries, %v", len(entries), err)
	}
	if e := entries[0]; e.Class.Name != "shop.Coupon" || e.Class.BranchesCovered != 18 || len(e.Class.Lines) == 0 || !strings.Contains(e.TestText, "class CouponTest") {
		t.Errorf("got %+v", e)
	}
}
