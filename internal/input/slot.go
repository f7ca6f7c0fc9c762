package input

import (
	"strings"

	"clew/internal/input/plausible"
	"clew/internal/java/classfile"
)

// RuleOf returns the constraints on a parameter, or nil if none are known.
func (s *Step) RuleOf(param int) *plausible.Rule {
	if s.HasReceiver {
		param--
	}
	if param < 0 || param >= len(s.Rules) {
		return nil
	}
	return s.Rules[param]
}

// Slot says what a parameter is for. A setter's goes by the property, and the replies of a stub or a mock by their method.
func (s *Step) Slot(param int) plausible.Slot {
	slot := plausible.Slot{Owner: s.ownerOfParams(), Name: s.ParamName(param), Rule: s.RuleOf(param)}
	switch property, isSetter := strings.CutPrefix(s.Member.Name, "set"); {
	case s.Params[param].Shape == Replies:
		method, _, _ := strings.Cut(s.labels()[param], "(")
		slot.Name = method[strings.LastIndexByte(method, '.')+1:]
	case slot.Name == "" && (isSetter || !strings.HasPrefix(s.Member.Desc, "(")):
		slot.Name = property
	}
	return slot
}

// ownerOfParams names what the step's arguments are properties of: its class, or else the method's own object, as in findPet(name).
func (s *Step) ownerOfParams() string {
	name := s.Member.Name
	if strings.ToLower(name) != name && !strings.HasPrefix(name, "set") && !strings.HasPrefix(name, "with") && name != "valueOf" && name != "fromString" {
		return name
	}
	return classfile.SimpleName(strings.TrimSuffix(strings.TrimSuffix(s.Member.Class, "Builder"), "$"))
}
