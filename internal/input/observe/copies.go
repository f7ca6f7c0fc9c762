package observe

import (
	"slices"
	"strings"

	"clew/internal/input/lookup"
	"clew/internal/java/classfile"
	"clew/internal/java/mutant"
	"clew/internal/testcase"
)

// copiersOf returns the methods of some classes that make a defensive copy.
func copiersOf(classes []*classfile.Class) map[*classfile.Method]bool {
	copiers := map[*classfile.Method]bool{}
	for _, class := range classes {
		for _, method := range class.Methods {
			if slices.ContainsFunc(lookup.Instructions(method), func(in classfile.Instr) bool { return mutant.Copies(class, in) }) {
				copiers[method] = true
			}
		}
	}
	return copiers
}

// copies reads what would be otherwise if the target made no copy: an array that a getter returns would be the same
// each time, and an argument might change. unchanged lists the products that the call has left alone.
func (s *survey) copies(unchanged []int) {
	r := s.Result()
	target, last := r.Input.Target, len(r.Products)-1
	if r.Thrown != nil || len(s.copiers) == 0 {
		return
	}
	isArrayGetter := target.Step.HasReceiver && strings.HasPrefix(target.Method.Desc, "()[") && r.Final().Bits != 0 &&
		len(s.Machine.Object(r.Final().Bits).Data) > 0
	for i, p := range r.Products[:last] {
		if isArrayGetter && s.copiers[target.Method] && p.Type != nil && p.Bits == r.Args[0].Bits && slices.Contains(unchanged, i) {
			again := Reading{check: testcase.Check{Kind: testcase.OfIdentity, Root: i, Path: []testcase.Access{{Member: target.Step.Member}}, Same: last}, Spare: true}
			if isSame := s.read(&again.check); !isSame.IsZero() && isSame.Bits == 0 {
				s.role = OfReceiver
				s.add(again, isSame)
			}
		}
	}
	first := len(s.readings)
	s.role = OfCollaborator
	for _, i := range unchanged {
		if p := r.Products[i]; slices.Index(r.Args, p.Value) > 0 || slices.Index(r.Args, p.Value) == 0 && !target.Step.HasReceiver {
			s.object(Reading{check: testcase.Check{Root: i}}, p.Value, p.Type.Desc)
		}
	}
	for i := range s.readings[first:] {
		s.readings[first+i].Spare = true
	}
}
