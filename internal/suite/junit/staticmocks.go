package junit

import (
	"slices"

	"clew/internal/java/syntax"
	"clew/internal/suite/junit/layout"
	"clew/internal/testcase"
)

func isStaticMock(step testcase.Step) bool { return step.Kind == testcase.Mock && step.Member.Static }

// openStaticMocks begins a block for each static mock that a step is the first to need. One that no step calls and no
// check reads is left out.
func (m *mocker) openStaticMocks(step int) {
	for i, mock := range m.layout.Steps[:step] {
		if !isStaticMock(mock.Step) || m.Values.Results[i].Text != "" {
			continue
		}
		isCalled := slices.ContainsFunc(m.layout.Calls, func(c testcase.MockCall) bool { return c.Mock == i && c.During == step })
		isChecked := slices.ContainsFunc(m.layout.Checks, func(c testcase.Check) bool { return layout.IsOfMock(c) && c.Root == i })
		if isCalled || isChecked && step == len(m.layout.Steps)-1 {
			m.Values.Results[i] = m.library.OpenStatic(m.Body, mock.Member.Class)
			m.blocks = append(m.blocks, len(m.Lines))
		}
	}
}

// closeStaticMocks ends the blocks, at the end of the test.
func (m *mocker) closeStaticMocks() {
	for _, first := range slices.Backward(m.blocks) {
		for i, line := range m.Lines[first:] {
			if line != "" {
				m.Lines[first+i] = syntax.Indent + line
			}
		}
		m.Line("}")
		m.Arranged.Lines = min(m.Arranged.Lines, first-1)
	}
}
