package term

// Substitute returns the terms with a value in place of a variable, simplified anew.
// The value must be of the variable's sort, and within its domain.
func (b *Builder) Substitute(ts []*Term, variable, value *Term) []*Term {
	s := substitution{b, map[ID]*Term{variable.id: value}}
	results := make([]*Term, len(ts))
	for i, t := range ts {
		results[i] = s.apply(t)
	}
	return results
}

type substitution struct {
	*Builder
	done map[ID]*Term
}

func (s substitution) apply(t *Term) *Term {
	result := s.done[t.id]
	if result == nil {
		result = s.rebuild(t)
		s.done[t.id] = result
	}
	return result
}

func (s substitution) rebuild(t *Term) *Term {
	if t.arity == 0 {
		return t
	}
	x := s.apply(t.args[0])
	switch {
	case t.op == Convert:
		return s.Convert(t.sort, x)
	case t.arity == 1:
		return s.unary(t.op, t.sort, x)
	case t.arity == 2:
		return s.Binary(t.op, x, s.apply(t.args[1]))
	case x.op == Const:
		return s.apply(t.args[2-x.bits])
	}
	return s.Ite(x, s.apply(t.args[1]), s.apply(t.args[2]))
}
