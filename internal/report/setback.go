package report

import "fmt"

// A Setback is why a class is not done, though it has not failed: its search was starved, or an error kept every test from running.
type Setback struct {
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

func (s *Setback) String() string { return s.Cause + "; " + s.Remedy }

// Fruitless returns an error if no class has a test, and some class had a setback. It names the first.
func (s *Summary) Fruitless() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total.Tests > 0 || s.firstSetback == nil {
		return nil
	}
	return fmt.Errorf("no class has a test: %s", s.firstSetback)
}
