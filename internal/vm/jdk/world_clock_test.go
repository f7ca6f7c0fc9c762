package jdk

import (
	"testing"
	"time"
)

func TestWorldsHaveEveryDay(t *testing.T) {
	weekdays, days, hours := map[time.Weekday]bool{}, map[string]bool{}, map[int]bool{}
	for world := range uint64(400) {
		start := startOf(world)
		if start.IsZero() {
			t.Fatalf("world %d has no time", world)
		}
		if world < uint64(len(firstWorlds)) {
			weekdays[start.Weekday()] = true
		}
		days[start.Format("01-02")], hours[start.Hour()] = true, true
		for _, at := range []time.Time{start, start.UTC()} {
			if at.Add(11*time.Second).Day() != at.Day() {
				t.Errorf("world %d passes midnight: %v", world, at)
			}
		}
	}
	if len(weekdays) != 7 || len(days) != 366 || len(hours) != 24 {
		t.Errorf("the worlds have %d weekdays, %d days of the year and %d hours", len(weekdays), len(days), len(hours))
	}
}
