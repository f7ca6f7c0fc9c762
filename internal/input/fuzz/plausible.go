package fuzz

import (
	"clew/internal/input"
	"clew/internal/input/plausible"
	"clew/internal/testcase"
)

type parameter struct {
	step  *input.Step
	index int
}

// plausibleText sometimes returns a string that suits a parameter's name and constraints, and otherwise nil.
// Random characters seldom pass for an email address, or match a pattern.
func (f *Fuzzer) plausibleText(s *input.Step, i int) *input.Node {
	t := s.Params[i]
	if !f.space.Realistic || t.Shape != input.String || t.IsConfined() || len(t.UserValues) > 0 {
		return nil
	}
	percent := 12
	if s.RuleOf(i) != nil {
		percent = 45
	}
	if !f.chance(percent) {
		return nil
	}
	groups, ok := f.texts[parameter{s, i}]
	if !ok {
		if f.texts == nil {
			f.texts = map[parameter][][]string{}
		}
		groups = plausible.Texts(s.Slot(i))
		f.texts[parameter{s, i}] = groups
	}
	if len(groups) == 0 {
		return nil
	}
	n := f.truncated(t, input.Chars(testcase.Text(pick(f, pick(f, groups))).Text))
	f.words = append(f.words, n.Values)
	return n
}
