package fuzz

import (
	"testing"
	"time"
)

func TestThemesHaveValidTimes(t *testing.T) {
	for _, theme := range Themes() {
		for _, text := range theme.times {
			if _, err := time.Parse(time.RFC3339, text); err != nil {
				t.Error(err)
			}
		}
	}
}
