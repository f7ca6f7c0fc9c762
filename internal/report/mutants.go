package report

import "fmt"

// A Survivor is a mutant that no test kills: a small fault that could be put into the class unnoticed.
type Survivor struct {
	Method string `json:"method"`
	Line   int    `json:"line"` // 0 if the class has no line numbers
	Change string `json:"change"`
}

// Strength words what a class's tests notice, as in "11/12 mutants killed (91%)". It is "" if no mutant was tried.
func (c Class) Strength() string {
	if c.Mutants == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d mutants killed (%d%%)", c.MutantsKilled, c.Mutants, c.KilledPercent())
}

// KilledPercent is the share of mutants killed. It rounds down, so that 100 means all.
func (c Class) KilledPercent() int {
	if c.Mutants == 0 {
		return 100
	}
	return 100 * c.MutantsKilled / c.Mutants
}

// EmptyNote says how many tests check nothing, or is "" if there is no such test.
func (c Class) EmptyNote() string {
	switch c.TestsThatCheckNothing {
	case 0:
		return ""
	case 1:
		return "1 test checks nothing"
	}
	return fmt.Sprintf("%d tests check nothing", c.TestsThatCheckNothing)
}
