package pipeline

import (
	"testing"
	"testing/synctest"
	"time"

	"clew/internal/project"
)

func TestTotalBudgetPassesOnWhatIsNotUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		targets := []project.Target{{Name: "large", Size: 7800}, {Name: "small", Size: 800}, {Name: "other", Size: 800}}
		start := time.Now()
		s := newSchedule(&Options{TotalBudget: 100 * time.Second}, start)
		s.add(targets)
		s.order(targets)

		first, _ := s.allow(targets[0])
		if targets[0].Name != "small" || first.guaranteed.Round(time.Second) != 5*time.Second || first.budget.Round(time.Second) != 30*time.Second {
			t.Errorf("%s gets %+v, want the small class to get half of a tenth for sure, and three tenths at most", targets[0].Name, first)
		}
		s.finish(targets[0])
		s.finish(targets[1])
		time.Sleep(time.Second)
		if last, _ := s.allow(targets[2]); last.budget.Round(time.Second) != 99*time.Second {
			t.Errorf("the last class gets %v, want all that is left", last.budget)
		}
		time.Sleep(time.Until(start.Add(s.total)))
		if _, ok := s.allow(targets[2]); ok {
			t.Error("a class starts after the budget is spent")
		}
	})
}
